#include "core/plots/Plot.h"

#include "core/stats/DetCurve.h"

#include <cmath>
#include <numbers>

namespace gatehouse {
namespace {

std::vector<Tick> roundTicks(double low, double high, const char* unit) {
    std::vector<Tick> ticks;
    const double rough = (high - low) / 7;
    if (rough <= 1e-15 * std::abs(high)) { // doubles have no finer steps
        return ticks;
    }
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : (rough > 2 * power ? 5 : 2));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    for (auto count = std::llround(std::ceil(low / step)); static_cast<double>(count) * step <= high; ++count) {
        const double at = static_cast<double>(count) * step;
        ticks.push_back({at, (step < 1e7 ? fixed(at, decimals) : fmt::format("{:.12g}", at)) + unit});
    }
    return ticks;
}

std::vector<Tick> ticksAtRates(double low, double high) {
    const auto percentAt = [](double at) { return 50 * std::erfc(-at / std::numbers::sqrt2); };
    const double least = 100 * leastShownRate;
    std::vector<Tick> ticks;
    const auto tickAt = [&](std::initializer_list<double> percents) {
        ticks.clear();
        for (const double percent : percents) {
            if (percent >= percentAt(low) && percent <= percentAt(high)) {
                ticks.push_back({percent, (percent == least ? "≤" : "") + compact(percent) + "%"});
            }
        }
    };
    tickAt({0.01, 0.1, 0.5, 2, 5, 10, 20, 40, 60, 80, 95, 99});
    if (ticks.size() < 6) {
        tickAt({0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 40, 60, 80, 90, 95, 98, 99, 99.9});
    }
    if (ticks.size() < 4) {
        ticks = roundTicks(std::max(least, percentAt(low)), std::min(100 - least, percentAt(high)), "%");
    }
    for (Tick& tick : ticks) {
        tick.at = probit(tick.at / 100);
    }
    return ticks;
}

} // namespace

PlotAxis PlotAxis::between(double from, double to) const {
    switch (scale) {
    case Scale::Numbers: return {title, from, to, roundTicks(from, to, ""), scale};
    case Scale::Percents: return {title, from, to, roundTicks(from, to, "%"), scale};
    case Scale::ProbitRates: return {title, from, to, ticksAtRates(from, to), scale};
    case Scale::Named: break;
    }
    return *this;
}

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
    return PlotAxis{.title = title, .scale = PlotAxis::Scale::Numbers}.between(low - room, high + room);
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
    plot.y = PlotAxis{.scale = PlotAxis::Scale::Percents}.between(0, 1.1 * tallest);
    return plot;
}

} // namespace gatehouse
