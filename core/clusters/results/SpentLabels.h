// Labels that tuned a gate are spent: they may never validate it.
#pragma once

#include "core/clusters/results/Labelled.h"

namespace gatehouse::clusters {

/// Also names each FIT by its judge's definition, which outlasts renaming the judge.
Names withJudgesByDefinition(Names signalList, const Plan& plan);
/// The searches that may have shaped a gate: those that ran before it was frozen, on a signal that it uses.
std::vector<const TuneDetail*> searchesBehind(const Gate& gate, const Plan& plan, const History& history);
/// Sets each entry's `spent` and size. A cluster is spent if a twin is.
void markSpent(const LoadedStudy& loaded, std::vector<Entry>& entries);
/// Why a success rule is no test, if it judges a gate on nothing but labels that tuned it.
std::optional<std::string> spentUseIn(const Plan& plan, const History& history, const RoundSpec& round,
                                      const Gate& success, const NameList& names, const std::vector<Entry>& entries);

} // namespace gatehouse::clusters
