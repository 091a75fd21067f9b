// Scores new files with a ratified rule, from its constants.json alone.
#pragma once

#include "core/sweep/ruling/Constants.h"

namespace gatehouse::sweep {

struct PredictRequest {
    Path constants;
    /// Each is COLUMN=FILE, or one table with a field for each column that has no file of its own.
    Names files;
    /// A table of the ids to score. Without it, every id that has a score is taken, in the files' order.
    std::string rows;
    // These replace what the constants say.
    Names idFields;
    /// Each is COLUMN=NAME, or a name for every COLUMN=FILE.
    Names scoreFields;
    IdRules ids;
    /// Its encoding, sheet and list, where they are set.
    TableOptions options;
    /// Pairs the files by the order of their rows.
    bool byRow = false;
};

struct Predicted {
    std::vector<Prediction> predictions;
    Problems warnings;
};

/// Refuses unless some row can be scored.
Predicted predict(const PredictRequest& request);

} // namespace gatehouse::sweep
