// A metric over what a model outputs for each item, as a plan declares it.
#pragma once

#include "core/io/Document.h"
#include "core/io/Spelling.h"
#include "core/report/Report.h"

#include <array>

namespace gatehouse::sweep {

struct ItemMetric : DeclaredMetric {
    enum class Form { Mean, Ratio, Quantile, Accuracy, MacroF1, Mae, Rmse, Wer };

    Form form = Form::Mean;
    /// Of the column's table, as written. A ratio has two.
    Names fields;
    double quantile = 0.5;
    /// What an item counts as that the model did not answer.
    std::optional<double> missing;

    bool needsTruth() const { return form >= Form::Accuracy; }
    /// Whether the outputs are classes, which are right or wrong.
    bool isOfClasses() const { return form == Form::Accuracy || form == Form::MacroF1; }
    std::string fieldFor(const std::string& column, std::size_t which = 0) const;
};

constexpr auto spellingsOf(ItemMetric::Form /*of*/) {
    return std::to_array<std::string_view>({"mean", "ratio", "quantile", "accuracy", "macro_f1", "mae", "rmse", "wer"});
}

ItemMetric readItemMetric(const Node& node);

} // namespace gatehouse::sweep
