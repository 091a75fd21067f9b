// One model against another without a study, by the very steps that a sweep takes.
#pragma once

#include "core/sweep/compare/Request.h"

namespace gatehouse::sweep {

/// One metric on all the rows, or on a slice.
struct MetricGain {
    std::string metric;
    /// Both are empty for all the rows.
    std::string field;
    std::string value;
    std::size_t rows = 0;
    double old = 0;
    double recent = 0;
    /// Above 0 is better.
    double gain = 0;
    /// The 5th and 95th percentiles.
    std::optional<std::array<double, 2>> interval;
    double luck = 1;
    double smallestGain = 0;
};

struct ModelComparison {
    enum class Finding { Better, Unclear, Worse };

    std::array<std::string, 2> names;
    /// Each metric's name, and what it means.
    std::vector<std::pair<std::string, std::string>> meanings;
    bool isOfItems = false;
    int decimals = 4;
    BootstrapPlan bootstrap;
    /// Empty for single rows.
    std::string resample;
    /// By model, the rows that it did not answer.
    std::array<std::size_t, 2> unanswered{};
    /// Rows that neither is measured on, since one lacks them.
    std::size_t leftOut = 0;
    /// The first metric's on all the rows comes first.
    std::vector<MetricGain> gains;
    Problems notes;

    /// By the first gain: better if its luck is at most 0.05, and worse if its whole interval is under 0.
    Finding finding() const;
};

/// Refuses a row that a model lacks, unless the request says what to do with it, and rows that a study holds back.
ModelComparison compareFiles(const CompareRequest& request, Job& job);

std::string comparisonText(const ModelComparison& comparison);
Json comparisonJson(const ModelComparison& comparison);

} // namespace gatehouse::sweep
