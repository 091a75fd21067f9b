// A study's situations, for whatever uses them once they are made.
#pragma once

#include "core/stats/Order.h"
#include "core/study/Kind.h"

namespace gatehouse::clusters {

struct NamedSituation {
    /// As in situations.json, such as "S01".
    std::string id;
    std::string name;
    /// Rows of the items, rising.
    Indexes members;
};

/// Of review.json as it stands. None if there is no review, or if it is sealed or cannot be read.
std::vector<NamedSituation> currentSituations(const Kind& kind, const Study& study, Job& job);
/// Of the review that was applied to the latest report. Refuses if there is none, if its set is sealed, and
/// while a sheet is out.
std::vector<NamedSituation> appliedSituations(const Kind& kind, const Study& study, Job& job);

struct SituationTable {
    std::size_t items = 0;
    std::size_t covered = 0;
    std::size_t situations = 0;
    /// That review.json has been revised since it was applied.
    Problems notes;

    std::string inWords(const Path& file) const;
};

/// Writes a CSV line for each item and applied situation that holds it, and one for an item that is in none.
SituationTable exportSituations(const Kind& kind, const Study& study, const Path& file, Job& job);

} // namespace gatehouse::clusters
