#include "core/plots/Plot.h"

#include <cmath>

namespace gatehouse {

Ink inkOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Pass: return Ink::Pass;
    case Verdict::Fail: return Ink::Fail;
    case Verdict::Invalid: return Ink::Warn;
    case Verdict::Current: return Ink::Accent;
    default: return Ink::Muted;
    }
}

PlotAxis axisAround(const std::string& title, const std::vector<double>& values, double margin) {
    constexpr double farthest = 1e300;
    const double low = values.empty() ? 0 : std::clamp(std::ranges::min(values), -farthest, farthest);
    const double high = values.empty() ? 1 : std::clamp(std::ranges::max(values), -farthest, farthest);
    const bool flat = high - low <= 1e-12 * std::max(1.0, std::abs(high));
    const double room = flat ? std::max(0.01, std::abs(high) / 10) : (high - low) * margin;
    PlotAxis axis{title, low - room, high + room};

    const double rough = (axis.high - axis.low) / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : (rough > 2 * power ? 5 : 2));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    for (auto count = std::llround(std::ceil(axis.low / step)); static_cast<double>(count) * step <= axis.high;
         ++count) {
        const double at = static_cast<double>(count) * step;
        axis.ticks.push_back({at, step < 1e7 ? fixed(at, decimals) : fmt::format("{:g}", at)});
    }
    return axis;
}

Plot distributionPlot(const Histograms& histograms, std::vector<PlotLine> looks, const std::string& valueTitle) {
    Plot plot{.x = axisAround(valueTitle, {histograms.low, histograms.high}, 0.02), .lines = std::move(looks)};
    double tallest = 1;
    for (std::size_t sample = 0; sample < plot.lines.size(); ++sample) {
        PlotLine& line = plot.lines[sample];
        const std::vector<double>& shares = histograms.shares.at(sample);
        const auto edge = [&](std::size_t bin) {
            return std::lerp(histograms.low, histograms.high,
                             static_cast<double>(bin) / static_cast<double>(shares.size()));
        };
        line.points << QPointF(edge(0), 0);
        for (std::size_t bin = 0; bin < shares.size(); ++bin) {
            line.points << QPointF(edge(bin), 100 * shares[bin]) << QPointF(edge(bin + 1), 100 * shares[bin]);
            tallest = std::max(tallest, 100 * shares[bin]);
        }
        line.points << QPointF(edge(shares.size()), 0);
    }
    plot.y = axisAround({}, {0, 1.1 * tallest}, 0);
    for (Tick& tick : plot.y.ticks) {
        tick.text += '%';
    }
    return plot;
}

} // namespace gatehouse
