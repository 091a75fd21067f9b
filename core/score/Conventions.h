// How `score` reads its two files: as the request says, or else as their names and shapes suggest.
#pragma once

#include "core/intake/UsualReading.h"
#include "core/score/Request.h"

namespace gatehouse::score {

struct Conventions {
    TableSpec scores;
    TableSpec key;
    std::string scoresLayout;
    std::string keyLayout;
    Classes classes;
    bool higherIsPositive = true;
    /// Why it takes that direction, in words.
    std::string directionCause;
    Cost cost;
    RowFilter subset;
    std::vector<std::pair<std::string, Cut>> slices;
    /// Empty for single trials.
    std::string resample;

    const std::string& higherLabel() const { return (higherIsPositive ? classes.positive : classes.negative).front(); }
};

/// Refuses what is ambiguous, naming the option that settles it.
Conventions settleConventions(const Request& request, const TableSketch& scores, const TableSketch& key);

} // namespace gatehouse::score
