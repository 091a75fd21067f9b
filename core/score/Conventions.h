// How `score` reads its two files: as the request says, or else as their names and shapes suggest.
#pragma once

#include "core/data/Key.h"
#include "core/intake/UsualReading.h"
#include "core/io/Files.h"
#include "core/stats/Bootstrap.h"

namespace gatehouse::score {

/// What `score` is asked. Whatever is empty is proposed from the files' names and shapes.
struct Request {
    Path scores;
    Path key;
    std::string scoreField;
    std::string labelField;
    /// Each names the id field, or several with commas between, in whichever of the files has them.
    Names idFields;
    Names positive;
    /// "positive", "negative" or a label.
    std::string higher;
    /// A cost's name, or "PRIOR,FALSE_ALARM,MISS".
    std::string cost;
    /// A value of the key's subset field, or "all".
    std::string subset;
    /// "FIELD" or "FIELD=CUT"; "none" for no slices.
    Names slices;
    /// A field, or "trials".
    std::string resample;
    IdRules ids;
    bool likelihoodRatios = false;
    bool allowMissing = false;
    BootstrapPlan bootstrap{1000, 0};
    /// For both files, but only the key gets the derived fields.
    TableOptions options;
    /// Pairs the files by the order of their rows.
    bool byRow = false;
};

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
    SliceFields slices;
    /// Empty for single trials.
    std::string resample;

    const std::string& higherLabel() const { return (higherIsPositive ? classes.positive : classes.negative).front(); }
};

/// Refuses what is ambiguous, naming the option that settles it.
Conventions settleConventions(const Request& request, const TableSketch& scores, const TableSketch& key);

} // namespace gatehouse::score
