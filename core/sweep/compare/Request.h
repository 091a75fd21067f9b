// What `compare` is asked, and the sweep's plan that would give the same answer.
#pragma once

#include "core/score/Conventions.h"

#include <array>

namespace gatehouse::sweep {

/// The plan's one population.
constexpr const char* comparedRows = "all";

struct CompareRequest {
    /// The old model's and the new one's.
    std::array<Path, 2> files;
    /// What `score` is asked too. Its `scores` and `higher` are not read, and without a key the old file lists the
    /// rows.
    score::Request common{.bootstrap = BootstrapPlan()};
    /// "FIELD" for its mean, or "FORM=FIELD". Empty for the likeliest.
    Names metrics;
    /// "higher" or "lower", for means, ratios and quantiles.
    std::string better;
    /// What an unanswered item counts as.
    std::optional<double> missing;
    /// One for both files, or the old one's and the new one's. Two also stand for {column} in a metric's field.
    Names variants;
    /// What a higher score means, in the same way.
    Names higher;
    int decimals = 4;
    /// Remembers the look, as does any sweep that one of the files lies inside.
    Path study;

    const Path& key() const { return common.key.empty() ? files[0] : common.key; }
    /// The sweeps that must be told.
    std::vector<Path> studies() const;
};

struct ComparePlan {
    /// Its columns are the old model and the new, in that order.
    Json json;
    /// The two models, for people.
    std::array<std::string, 2> names;
    Problems notes;
};

/// Refuses what is ambiguous, naming the option that settles it. Detectors' scores are read as `score` reads them, and
/// so their look is recorded here.
ComparePlan planComparison(const CompareRequest& request, Job& job);
/// As a plan may name the file.
std::string relativeName(const Path& file);

} // namespace gatehouse::sweep
