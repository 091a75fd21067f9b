// Rows whose errors have a known cause, or none, for the slice search.
#pragma once

#include "core/stats/SliceSearch.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {

struct ErrorScenario {
    std::uint32_t rows = 100'000;
    std::uint32_t fields = 10;
    double rate = 0.05;
    /// How many times the errors of the rest there are where f0 is v0 and f1 is v1: a fiftieth of the rows.
    double planted = 1;
    /// If any, each has a rate of its own, and every third field is the speaker's.
    std::uint32_t speakers = 0;
    std::uint64_t seed = 0;
};

/// Odd rows are the positives.
struct PlantedErrors {
    explicit PlantedErrors(const ErrorScenario& scenario);

    /// Of misses and of false alarms, as a sweep searches them.
    std::vector<FoundSlice> search() const;
    /// A frozen study in study/, whose CURRENT makes these errors; and errors.csv for the peers.
    void writeStudy(const Scratch& scratch) const;

    std::vector<SearchedField> fields;
    std::vector<double> errors;
    Indexes speakers;
};

/// In how many of so many searches, each with another seed, anything is found.
std::size_t searchesThatFind(ErrorScenario scenario, std::size_t searches);

} // namespace gatehouse::test
