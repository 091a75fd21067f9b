// The rows behind a locked table, read again from inputs whose hashes match the lock.
#pragma once

#include "core/study/Lifecycle.h"
#include "core/sweep/table/RowSets.h"
#include "core/sweep/table/RowSubset.h"
#include "core/sweep/table/Scoring.h"

#include <memory>

namespace gatehouse::sweep {

/// Safe to use from several threads.
class LockedSweep {
public:
    LockedSweep(const Study& study, Job& job);

    /// A row of the table, scored beside the rule that its deltas are against, on the same rows.
    struct Pair {
        Candidate candidate;
        const RowSet* rows = nullptr;
        std::vector<double> scores;
        std::string baselineName;
        Rule baselineRule;
        const RowSet* baselineRows = nullptr;
        std::vector<double> baseline;
    };

    const Data& data() const { return data_; }
    const Report& report() const { return locked_.report(); }
    Basis basis() const { return locked_.basis(); }
    /// The rows that a candidate is judged on. Refuses if one of its columns cannot be used.
    const RowSet& rowsOf(const Candidate& candidate) const;
    /// Beside `against`, if given, on the rows that both have. Refuses a row that the report shows no values for.
    Pair pairOf(const std::string& row, const std::string& against = "") const;
    /// A column by itself beside CURRENT, which keeps all its own rows, and so its threshold.
    Pair columnBesideCurrent(const std::string& column) const;
    /// Refuses a scope whose rows are never shown.
    RowSubset shownSubset(const ValueScope& scope) const;
    /// In a plan with metrics, the one column behind a row.
    const Column& modelOf(const std::string& row) const;
    /// A row's id, or only its number if its table has no ids.
    std::string_view nameOf(std::uint32_t row) const;
    /// The media file of a labelled row; empty if the plan names none or it is not there.
    Path mediaOf(std::uint32_t row) const;

private:
    const RowSet& rowsWith(const Names& columns) const;
    Candidate measuredRow(const std::string& row) const;

    mutable LockedBasis locked_;
    Data data_;
    Inputs::Locator locate_;
    mutable std::mutex mutex_;
    mutable RowSets sets_;
};

inline bool isColumnAlone(const Rule& rule, const std::string& column) {
    return rule.base == Base::Column && rule.steps.empty() && rule.columns == Names{column};
}
/// With the threshold that a candidate declares for it, if one does.
Candidate columnAlone(const Plan& plan, const std::string& column);

enum class Media { Unknown, Audio, Document };

/// By the ending of the file that `file` really is. Only these kinds are ever played or handed to another program.
Media mediaKindOf(const Path& file);

} // namespace gatehouse::sweep
