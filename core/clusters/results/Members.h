// The texts behind a report's results, for spot-checking their labels.
#pragma once

#include "core/clusters/signals/Corpus.h"
#include "core/ledger/Study.h"

namespace gatehouse::clusters {

struct LabelledMembers {
    Items items;
    /// Of the labelled clusters that are not sealed.
    std::map<std::string, Indexes> byKey;
};

LabelledMembers membersBehindResults(const Study& study, Job& job);

} // namespace gatehouse::clusters
