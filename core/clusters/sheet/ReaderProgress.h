// What a reader's screen says about the work in hand: where to go next, which names to offer, and the time left.
#pragma once

#include "core/clusters/sheet/Labels.h"

namespace gatehouse::clusters {

/// The first cluster without a label, from `position` on and round again from the start.
std::optional<std::size_t> nextUnlabelled(const Sheet& sheet, const Labels& labels, std::size_t position);
std::size_t countLabelled(const Sheet& sheet, const Labels& labels);

/// The positions of the clusters that hold `text` in a member, the id, or the reader's name or note, in any letter
/// case.
std::vector<std::size_t> searchSheet(const Sheet& sheet, const Labels& labels, const std::string& text);

/// The reader's own names, the latest first, and then those of earlier rounds. `except` is the cluster being named.
Names namesInUse(const Sheet& sheet, const Labels& labels, const std::string& except);
/// Those of `names` that hold every word of `typed`; the ones that start with it come first.
Names namesMatching(const Names& names, const std::string& typed);

/// From the reader's median pace, breaks aside. Nothing until there is a pace.
std::optional<double> secondsLeft(const Sheet& sheet, const Labels& labels);

} // namespace gatehouse::clusters
