// The readers of a plan's sections. Each may rely on those above it.
#pragma once

#include "core/clusters/plan/Plan.h"

namespace gatehouse::clusters {

/// The members of a section, each of whose names must be able to stand in a value's name and differ from `reserved`.
std::vector<Node> namedEntries(const Node& section, const Names& reserved = {});
/// One name or a list, each among `known` and given once.
Names readNames(const Node& node, const Names& known, std::string_view what);
ModelServer readServer(const Node& node);

void readOwnSignals(const Node& section, Plan& plan);
void readSets(const Node& root, Plan& plan);
void readJudges(const Node& section, Plan& plan);
void readRounds(const Node& root, Plan& plan);
void readTuning(const Node& section, Plan& plan);

} // namespace gatehouse::clusters
