#include "core/clusters/results/FigureGrid.h"

namespace gatehouse::clusters {

Figure Figure::ofShare(const Values& values, const ValueKey& key) {
    const auto share = values.find(key);
    const auto low = values.find(key.as(Statistic::Low));
    const auto high = values.find(key.as(Statistic::High));
    const char* const to = low.value_or(0) < 0 ? " to " : "–"; // a dash beside a minus reads as another
    return {share ? fixed(*share, 2) : "–", share && low && high ? fixed(*low, 2) + to + fixed(*high, 2) : "", "", key};
}

Figure Figure::of(const RoundMetric& metric, ValueKey key, const Values& values, const Values& overruled) {
    key.metric = metric.name;
    const auto count = metric.unit == RoundMetric::Unit::Count ? values.find(key) : std::nullopt;
    Figure figure = count ? Figure{.value = compact(*count), .key = key} : ofShare(values, key);
    if (const auto changed = overruled.find(key)) {
        figure.change = " → " + (count ? compact(*changed) : fixed(*changed, 2));
    }
    return figure;
}

TextTable FigureGrid::text() const {
    TextTable table{{headings}, std::vector(firstNumber, false)};
    table.numeric.resize(headings.size(), true);
    for (const auto& line : lines) {
        std::ranges::transform(line, std::back_inserter(table.lines.emplace_back()), &Figure::text);
    }
    return table;
}

} // namespace gatehouse::clusters
