// The names that a sweep's rows should have, from the plan and the populations' tables before any shrink.
#pragma once

#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {

/// Which comparisons a row carries.
enum class RowRole { Current, Compared, Competing };

class ValueNames {
public:
    explicit ValueNames(const Data& data);

    /// Every minimum cost: each population's and each slice's, under each cost.
    const std::vector<ValueKey>& cells() const { return cells_; }
    /// The cells of whole populations that are not cohorts.
    const Names& mainCells() const { return mainCells_; }
    /// The costs and error rates that a decision compares under this name, which may hold wildcards.
    Names comparedUnder(const std::string& pattern) const;
    /// The values that the plan's decision compares passers on.
    Names decisionCells() const;
    /// The values that a candidate's verdict, and its being picked, rest on.
    std::vector<ValueKey> decidingFor(const Candidate& candidate) const;
    NameList of(const Candidate& candidate, RowRole role) const;

private:
    void addPopulation(const Population& population);
    void addSubject(const Subject& subject);
    void addEvidence(const Candidate& candidate, NameList& names) const;

    const Data& data_;
    std::vector<Subject> populations_;
    std::vector<ValueKey> cells_;
    Names mainCells_;
    /// What any rule has by itself.
    NameList ranking_;
};

RowRole roleOf(const Candidate& candidate);

/// Records a fault for each name in a gate, self-check or decision that its rows cannot have. Returns all names.
Names checkValueNames(const Data& data, Document& plan);

} // namespace gatehouse::sweep
