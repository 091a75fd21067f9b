// Studies whose truth is known, taken through New Study, freeze and run, to count what the templates pick.
#pragma once

#include "core/io/Text.h"

#include <cstdint>
#include <map>

namespace gatehouse::test {

/// One population, half of it spoof. Each detector's scores are normal and independent of the others', with its classes
/// two standard deviations apart.
struct Scenario {
    std::size_t rivals = 1;
    std::size_t rows = 3000;
    /// If any, each detector has its own offset for each speaker and class, with a standard deviation of 0.5.
    std::size_t speakers = 0;
    /// How far the last rival's true least cost lies under CURRENT's, without speakers.
    double gain = 0;
    /// Of the first study. The others count up from it.
    std::uint64_t seed = 0;
};

/// The fields are id, label, speaker if there are any, d0 for CURRENT, and d1 onwards for the rivals.
std::string simulatedTable(const Scenario& scenario);

/// For each template on offer, how many studies end in a pick: with a gain, in that of the better rival.
/// Every other question keeps its proposal. Throws if a candidate is not judged.
std::map<std::string, std::size_t> picksByTemplate(const Scenario& scenario, std::size_t studies);

/// A model is right on an item by a chance that depends on the item, 0.7 on average. Each rival costs half as much.
struct ModelScenario {
    /// With CURRENT.
    std::size_t models = 10;
    std::size_t items = 1000;
    /// How far the last model's true accuracy lies above CURRENT's, within 0.2.
    double gain = 0;
    /// If above 0, the gate is "no worse than" with this margin.
    double margin = 0;
    std::uint64_t seed = 0;

    bool hasAWorthyModel() const { return gain > -margin; }
};

/// How many studies end in a pick: if the last model is worthy, in that one. Other questions keep their proposals.
std::size_t picksAmongModels(const ModelScenario& scenario, std::size_t studies);

} // namespace gatehouse::test
