// A table of results whose cells keep their parts, so that the window can set them apart.
#pragma once

#include "core/clusters/plan/RoundMetrics.h"
#include "core/report/ReportText.h"

namespace gatehouse::clusters {

struct Figure {
    std::string value;
    /// Its interval, or a remark.
    std::string aside;
    /// " → 0.70", if overrules change it.
    std::string change;
    ValueKey key;

    /// With two decimals and any interval, or a dash.
    static Figure ofShare(const Values& values, const ValueKey& key);
    /// In the metric's unit. `key` says whose it is.
    static Figure of(const RoundMetric& metric, ValueKey key, const Values& values, const Values& overruled = {});
    /// "0.80 (0.55–0.93) → 0.70".
    std::string text() const { return value + (aside.empty() ? "" : " (" + aside + ")") + change; }
};

struct FigureGrid {
    /// The columns before this one name the line.
    static constexpr int firstNumber = 2;

    Names headings;
    std::vector<std::vector<Figure>> lines;

    TextTable text() const;
};

} // namespace gatehouse::clusters
