// Explore's chart: a cloud of blends, and the locked candidates among them.
#pragma once

#include "core/plots/Plot.h"
#include "core/sweep/readouts/Explorer.h"

namespace gatehouse::sweep {

Plot cloudPlot(const Explorer& explorer, const BlendCloud& cloud, const std::string& selected);

/// What a mark of that chart stands for. A row has a blend if the sliders can make its rule.
struct CloudPoint {
    std::string row;
    std::optional<Blend> blend;
};

CloudPoint pointOfKey(const Explorer& explorer, const BlendCloud& cloud, const std::string& key);

} // namespace gatehouse::sweep
