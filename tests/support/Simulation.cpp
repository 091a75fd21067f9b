#include "tests/support/Simulation.h"

#include "core/catalog/Kinds.h"
#include "core/intake/UsualReading.h"
#include "core/intake/assistant/Assistant.h"
#include "core/stats/Random.h"
#include "core/study/Lifecycle.h"
#include "tests/support/Scratch.h"

#include <atomic>
#include <mutex>
#include <numbers>

namespace gatehouse::test {
namespace {

constexpr double usualSeparation = 2;

/// Of two unit normals, at their Bayes threshold, under the cost that New Study proposes.
double trueLeastCost(double separation) {
    const Cost& cost = usualCostFor({{"spoof"}, {"bonafide"}});
    const auto shareAbove = [](double z) { return std::erfc(z / std::numbers::sqrt2) / 2; };
    const double threshold = separation / 2 + std::log(cost.at(1, 0) / cost.at(0, 1)) / separation;
    return cost.at(shareAbove(threshold), shareAbove(separation - threshold));
}

double separationThatGains(double gain) {
    double separation = usualSeparation;
    while (trueLeastCost(usualSeparation) - trueLeastCost(separation) < gain) {
        separation += 1e-4;
    }
    return separation;
}

std::string pickOf(const Proposal& proposal, std::size_t rivals, Job& job) {
    const Path study = proposal.create(job).folder;
    const Kind& kind = kindNamed("sweep");
    freeze(kind, study, "Owner", "", job);
    const Report report = run(kind, study, job).report;
    const auto isJudged = [](const Row& row) { return row.verdict == Verdict::Pass || row.verdict == Verdict::Fail; };
    if (std::cmp_not_equal(std::ranges::count_if(report.rows, isJudged), rivals)) {
        throw std::runtime_error("Not every rival was judged: " + report.headline);
    }
    return report.decision->pick;
}

void writeModels(const Scratch& scratch, const ModelScenario& scenario, std::uint64_t seed) {
    Random random(seed);
    std::vector<double> chances(scenario.items);
    std::ranges::generate(chances, [&] { return 0.6 + 0.2 * random.uniform(); });
    for (std::size_t m = 0; m < scenario.models; ++m) {
        const double gain = m + 1 == scenario.models ? scenario.gain : 0;
        std::string table = "id,correct,price\n";
        for (std::size_t item = 0; item < scenario.items; ++item) {
            const bool isRight = random.uniform() < chances[item] + gain;
            table += fmt::format("q{},{},{:.5f}\n", item, isRight, (m == 0 ? 0.002 : 0.001) * (1 + random.uniform()));
        }
        scratch.write(fmt::format("exports/m{}.csv", m), table);
    }
}

} // namespace

std::string simulatedTable(const Scenario& scenario) {
    Random random(scenario.seed);
    const double lastSeparation = separationThatGains(scenario.gain);
    const std::size_t detectors = scenario.rivals + 1;
    const std::size_t kindsOfRow = 2 * std::max<std::size_t>(1, scenario.speakers);
    std::vector<double> offsets(kindsOfRow * detectors);
    std::ranges::generate(offsets, [&] { return scenario.speakers == 0 ? 0 : 0.5 * random.bell(); });
    std::string table = scenario.speakers == 0 ? "id,label" : "id,label,speaker";
    for (std::size_t d = 0; d < detectors; ++d) {
        table += fmt::format(",d{}", d);
    }
    const auto end = std::back_inserter(table);
    for (std::size_t row = 0; row < scenario.rows; ++row) {
        const std::size_t kind = row % kindsOfRow;
        const bool spoof = kind % 2 == 1;
        fmt::format_to(end, "\nclip{},{}", row, spoof ? "spoof" : "bonafide");
        if (scenario.speakers > 0) {
            fmt::format_to(end, ",s{}", kind / 2);
        }
        for (std::size_t d = 0; d < detectors; ++d) {
            const double separation = d == scenario.rivals ? lastSeparation : usualSeparation;
            fmt::format_to(end, ",{:.4f}", (spoof ? separation : 0) + offsets[kind * detectors + d] + random.bell());
        }
    }
    return table + "\n";
}

std::map<std::string, std::size_t> picksByTemplate(const Scenario& scenario, std::size_t studies) {
    std::map<std::string, std::size_t> picks;
    std::mutex counting;
    Job().forEach(studies, [&](std::size_t study) {
        const Scratch scratch;
        Scenario own = scenario;
        own.seed += study;
        scratch.write("exports/all.csv", simulatedTable(own));
        Job job(1);
        const Survey survey = surveyFiles({scratch / "exports"}, job);
        Answers answers{{"kind", "sweep"}, {"higher", "positive"}, {"current", "d0"}};
        const Proposal first(allAssistants(), survey, answers, job);
        for (const Offer& offer : std::ranges::find(first.questions(), "gate", &Question::key)->offers) {
            answers["gate"] = offer.value;
            const std::string pick = pickOf({allAssistants(), survey, answers, job}, scenario.rivals, job);
            const bool counts = scenario.gain > 0 ? pick == fmt::format("d{}", scenario.rivals) : !pick.empty();
            const std::scoped_lock lock(counting);
            picks[offer.label] += counts ? 1 : 0;
        }
    });
    return picks;
}

std::size_t picksAmongModels(const ModelScenario& scenario, std::size_t studies) {
    std::atomic<std::size_t> picks = 0;
    Job().forEach(studies, [&](std::size_t study) {
        const Scratch scratch;
        writeModels(scratch, scenario, scenario.seed + study);
        Job job(1);
        Answers answers{{"current", "m0"}};
        if (scenario.margin > 0) {
            answers.insert({{"gate", "no-worse"}, {"margin", exact(scenario.margin)}});
        }
        const std::string pick =
            pickOf({allAssistants(), surveyFiles({scratch / "exports"}, job), answers, job}, scenario.models - 1, job);
        const bool counts =
            scenario.hasAWorthyModel() ? pick == fmt::format("m{}", scenario.models - 1) : !pick.empty();
        picks += counts ? 1 : 0;
    });
    return picks;
}

} // namespace gatehouse::test
