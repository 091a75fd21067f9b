// Prints how often each of New Study's templates picks by luck, and how often it finds a real gain. Fails on a miss.
#include "tests/support/Simulation.h"

#include <QCoreApplication>

#include <fmt/format.h>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace gatehouse::test;
    const QCoreApplication application(argc, argv);
    constexpr std::size_t studies = 400;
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
