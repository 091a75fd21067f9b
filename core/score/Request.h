// What `score` is asked.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/io/Files.h"
#include "core/stats/Bootstrap.h"

namespace gatehouse::score {

/// Whatever is empty is proposed from the files' names and shapes.
struct Request {
    Path scores;
    Path key;
    std::string scoreField;
    std::string labelField;
    /// Names the id field in whichever of the files has it.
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
};

} // namespace gatehouse::score
