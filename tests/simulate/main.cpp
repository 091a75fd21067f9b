// Prints how often each of New Study's templates picks by luck, and how often it finds a real gain. Fails on a miss.
// With "slices", it does the same for the slice search.
#include "tests/support/PlantedErrors.h"
#include "tests/support/Simulation.h"

#include <QCoreApplication>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace {

bool simulateSliceSearches(std::size_t searches) {
    using namespace gatehouse;
    bool allMet = true;
    std::cout << "Errors  Speakers  Of " << searches
              << " searches: find in noise  Planted slice first, with two others at most\n";
    for (test::ErrorScenario scenario :
         {test::ErrorScenario{}, {.rate = 0.1}, {.speakers = 60}, {.rate = 0.1, .speakers = 60}}) {
        const std::size_t inNoise = searchesThatFind(scenario, searches);
        std::size_t first = 0;
        for (scenario.planted = 2; scenario.seed < searches / 4; ++scenario.seed) {
            const std::vector<FoundSlice> found = test::PlantedErrors(scenario).search();
            const auto others = std::ranges::count_if(
                found, [&](const FoundSlice& slice) { return slice.terms != found.front().terms; });
            first +=
                !found.empty() && found.front().terms == std::vector<SliceTerm>{{0, 0}, {1, 1}} && others <= 2 ? 1 : 0;
        }
        std::cout << fmt::format("{:6}  {:8}  {:30}  {} of {}\n", scenario.rate, scenario.speakers, inNoise, first,
                                 searches / 4)
                  << std::flush;
        allMet = allMet && 100 * inNoise <= 7 * searches;
    }
    return allMet;
}

} // namespace

int main(int argc, char** argv) try {
    using namespace gatehouse::test;
    const QCoreApplication application(argc, argv);
    constexpr std::size_t studies = 400;
    if (QCoreApplication::arguments().contains("slices")) {
        return simulateSliceSearches(studies) ? 0 : 1;
    }
    std::vector<Scenario> scenarios{{.rivals = 1},
                                    {.rivals = 4},
                                    {.rivals = 20},
                                    {.rivals = 1, .speakers = 8},
                                    {.rivals = 20, .speakers = 8},
                                    {.rivals = 20, .gain = 0.14}};
    const bool onlyModels = QCoreApplication::arguments().contains("models");
    std::cout << "Rivals  Speakers  Real gain  Template       Picks of " << studies << "\n";
    bool allMet = true;
    std::uint64_t seed = 0;
    for (Scenario& scenario : scenarios) {
        scenario.seed = std::exchange(seed, seed + studies);
        if (onlyModels) {
            continue;
        }
        for (const auto& [name, picks] : picksByTemplate(scenario, studies)) {
            const double percent = 100.0 * static_cast<double>(picks) / studies;
            const bool met = scenario.gain > 0 ? percent >= 80 : percent <= 7;
            std::cout << fmt::format("{:6}  {:8}  {:9}  {:13}  {:3}  {:6.2f}%  {}: {}\n", scenario.rivals,
                                     scenario.speakers, scenario.gain, name, picks, percent,
                                     scenario.gain > 0 ? "at least 80%" : "at most 7%", met ? "met" : "MISSED")
                      << std::flush;
            allMet = allMet && met;
        }
    }
    std::vector<ModelScenario> ofModels{{.items = 50},
                                        {.items = 1000},
                                        {.gain = 0.1},
                                        {.models = 2, .gain = -0.06, .margin = 0.06},
                                        {.models = 2, .margin = 0.06}};
    std::cout << "\nModels  Items  Real gain  Margin  Picks of " << studies << "\n";
    for (ModelScenario& scenario : ofModels) {
        scenario.seed = std::exchange(seed, seed + studies);
        const std::size_t picks = picksAmongModels(scenario, studies);
        const double percent = 100.0 * static_cast<double>(picks) / studies;
        const bool met = scenario.hasAWorthyModel() ? percent >= 80 : percent <= 7;
        std::cout << fmt::format("{:6}  {:5}  {:9}  {:6}  {:3}  {:6.2f}%  {}: {}\n", scenario.models, scenario.items,
                                 scenario.gain, scenario.margin, picks, percent,
                                 scenario.hasAWorthyModel() ? "at least 80%" : "at most 7%", met ? "met" : "MISSED")
                  << std::flush;
        allMet = allMet && met;
    }
    return allMet ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
}
