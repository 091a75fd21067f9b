// A round's labels.json: the labels as they stood when it was unblinded.
#pragma once

#include "core/clusters/rounds/Tally.h"

namespace gatehouse::clusters {

struct FixedLabels {
    Labels settled;
    std::vector<LabelJournal> readers;
    /// The journals that do not count just as they were received, or not under that name.
    std::vector<LabelJournal> received;
    /// As in `Tally`.
    std::map<std::string, std::string> models;
    /// Ids. Unlike the flags in `settled`, absent from rounds whose reports had no flags.
    Names flagged;
    /// What a reader of the results must know about the readers.
    Names remarks;
    Names modelReaders;
};

std::string fixedLabelsText(const Tally& tally);
/// Empty for a round that has none.
FixedLabels fixedLabelsOf(const History& history, const std::string& round);

} // namespace gatehouse::clusters
