// A round's labels.json: the labels as they stood when it was unblinded.
#pragma once

#include "core/clusters/rounds/Tally.h"

namespace gatehouse::clusters {

struct FixedLabels {
    Labels settled;
    std::vector<LabelJournal> readers;
};

std::string fixedLabelsText(const Tally& tally);
/// Empty for a round that has none.
FixedLabels fixedLabelsOf(const History& history, const std::string& round);

} // namespace gatehouse::clusters
