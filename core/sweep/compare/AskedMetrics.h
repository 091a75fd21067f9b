// A plan's metric, from the words of --metric.
#pragma once

#include "core/sweep/compare/Request.h"
#include "core/sweep/plan/UsualMetrics.h"

namespace gatehouse::sweep {

struct AskedMetrics {
    /// As a plan's "metrics".
    Json json = Json::object();
    Names fields;
    bool needTruth = false;
};

/// Those that the request names, or else the likeliest of `usual`. Refuses one whose direction is unknown.
AskedMetrics askedMetrics(const CompareRequest& request, const std::vector<UsualMetric>& usual);
/// As --metric takes it.
std::string optionFor(const UsualMetric& metric);

} // namespace gatehouse::sweep
