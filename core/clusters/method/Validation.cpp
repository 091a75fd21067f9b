#include "core/clusters/method/Validation.h"

#include "core/clusters/plan/RoundMetrics.h"
#include "core/stats/Shares.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t mostLabelled = 1000;

bool reachesBar(std::size_t good, std::size_t accepted, double bar) {
    return wilsonInterval(static_cast<double>(good), static_cast<double>(accepted)).low >= bar;
}

} // namespace

ValueKey valueAtLevel(const char* metric, int level, const std::string& set, const std::string& gate) {
    return {{set}, gate, metric + std::to_string(level)};
}

std::string levelInWords(int level) {
    return level == 2 ? "labelled 2" : "labelled 1 or 2";
}

std::size_t Validation::needed() const {
    std::size_t count = 10; // with fewer, one label moves the precision by more than a tenth
    while (count < mostLabelled && !reachesBar(count, count, bar)) {
        ++count;
    }
    return count;
}

double Validation::chanceOfPassing(std::size_t accepted, double precision) const {
    const auto all = static_cast<double>(accepted);
    double chance = 0;
    double term = std::pow(precision, all); // binomial, from all good downwards
    for (std::size_t good = accepted; accepted >= needed() && good > 0 && reachesBar(good, accepted, bar); --good) {
        chance += term;
        term *= static_cast<double>(good) / static_cast<double>(accepted - good + 1) * (1 - precision) / precision;
    }
    return chance;
}

Json Validation::rules(const std::string& set, const std::string& gate) const {
    const ValueKey precision = valueAtLevel("precision", level, set, gate);
    Json byName = {{"enough", fmt::format("{} >= {}", ValueKey{{set}, gate, "accepted"}.text(), needed())},
                   {"precise", fmt::format("{} >= {}", precision.as(Statistic::Low).text(), exact(bar))}};
    if (gate != acceptAll) { // where most clusters are good, a useless gate would reach the bar too
        byName["helps"] = fmt::format("{} <= {}", valueAtLevel("luck", level, set, gate).text(), exact(mostLuck));
    }
    return {{"rules", byName}};
}

std::string Validation::inWords(const std::string& gate) const {
    return fmt::format("It passes if, with 95% confidence, at least {}% of the accepted clusters are {}{}. It fails "
                       "on fewer than {} accepted clusters.",
                       compact(100 * bar), levelInWords(level),
                       gate == acceptAll ? "" : ", and the gate does better than accepting everything", needed());
}

Validation askBar(Interview& interview, int level, double proposed) {
    constexpr double lowest = 0.05;
    constexpr double highest = 0.95;
    const Validation validation{
        level, interview.number("bar", "Precision, at least", std::clamp(proposed, lowest, highest), lowest, highest)};
    interview.explain("The low end of the 95% interval must reach it.");
    return validation;
}

std::size_t askLabelCount(Interview& interview, const Validation& validation, double share, std::size_t available) {
    constexpr double wantedChance = 0.8;
    constexpr std::size_t oneSitting = 80;
    constexpr std::size_t forComparing = 60;
    constexpr std::size_t step = 5;
    const double good = (1 + validation.bar) / 2;
    const auto acceptedOf = [&](std::size_t labels) {
        return static_cast<std::size_t>(share * static_cast<double>(std::min(labels, available)));
    };
    // To be compared with, the rejected clusters need labels too. Past one sitting, only what makes a pass possible.
    std::size_t proposed = share < 1 ? forComparing : step;
    while (proposed < std::min(available, mostLabelled) &&
           validation.chanceOfPassing(acceptedOf(proposed), good) < wantedChance &&
           (proposed < oneSitting || 2 * acceptedOf(proposed) < 3 * validation.needed())) {
        proposed += step;
    }
    const std::size_t labels = interview.whole("sample", "Clusters to label",
                                               std::clamp<std::size_t>(available, 1, proposed), 1, mostLabelled);
    const std::size_t accepted = acceptedOf(labels);
    if (accepted < validation.needed()) {
        interview.fault(fmt::format(
            "Too few: about {} would be accepted, and it needs {}. {}", accepted, validation.needed(),
            labels < available ? "Label more, or lower the bar." : "There are no more clusters than that."));
    } else {
        interview.explain(fmt::format("It needs {} accepted clusters, and about {} will be. If {}% are truly good, the "
                                      "chance of reaching the bar is {}%.",
                                      validation.needed(), accepted, compact(100 * good),
                                      fixed(100 * validation.chanceOfPassing(accepted, good), 0)));
    }
    return labels;
}

} // namespace gatehouse::clusters
