// Gives new texts one of a study's situations, or none.
#pragma once

#include "core/io/TableOptions.h"
#include "core/study/Kind.h"

namespace gatehouse::clusters {

struct AssignRequest {
    /// A table, or a .txt file with a text to a line.
    Path texts;
    Path to;
    /// A row to a text, from the model that made the study's. Empty to use the plan's model.
    Path vectors;
    /// Empty for the study's own.
    std::string textField;
    TableOptions options{.hints = HintFor::File};
};

struct Assigned {
    std::size_t texts = 0;
    std::size_t placed = 0;
    /// Such as that the review has changed since it was applied.
    Problems notes;

    std::string inWords() const;
};

/// Whether the study's vectors came from no model that its plan names, so that new texts must bring theirs.
bool needsVectorsToAssign(const Study& study);

/// Uses the applied review, and changes nothing in the study. Refuses while a sheet is out.
Assigned assignTexts(const Kind& kind, const Study& study, const AssignRequest& request, Job& job);

} // namespace gatehouse::clusters
