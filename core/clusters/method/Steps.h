// The questions of each step of the method.
#pragma once

#include "core/clusters/method/Amendment.h"

namespace gatehouse::clusters {

/// Each edits `change`, and may stop early once a question has a fault.
void askTuning(const Evidence& evidence, Interview& interview, PlanChange& change);
void askValidation(const Evidence& evidence, Interview& interview, PlanChange& change);
void askRecovery(const Evidence& evidence, Interview& interview, PlanChange& change);
void askAdoption(const Evidence& evidence, Interview& interview, PlanChange& change);

struct ChosenGate {
    /// Empty while the question is open.
    std::string name;
    /// If it was taken from a leaderboard.
    const Tuned* search = nullptr;
};

/// Among the plan's gates and the searches' leaders. Adds a leader to the plan.
ChosenGate askWhichGate(const Evidence& evidence, const std::string& proposed, Interview& interview,
                        PlanChange& change);

} // namespace gatehouse::clusters
