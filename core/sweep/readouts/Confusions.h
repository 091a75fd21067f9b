// Which class a classifier takes for which, beside its baseline.
#pragma once

#include "core/sweep/readouts/ItemTexts.h"
#include "core/sweep/readouts/SubsetRows.h"

namespace gatehouse::sweep {

struct Confusion {
    std::string truth;
    /// Empty if the model gave no answer.
    std::string predicted;
    int own = 0;
    int baseline = 0;
    /// Those on which either model makes it.
    std::vector<ListedRow> items;

    /// Above 0 if the model makes it more often than its baseline.
    int change() const { return own - baseline; }
    std::string inWords() const { return truth + " → " + (predicted.empty() ? "no answer" : predicted); }
};

/// Among these items, the most changed first, and then the commonest.
std::vector<Confusion> confusionsAmong(const std::vector<ListedRow>& items, const ItemTexts& texts);

} // namespace gatehouse::sweep
