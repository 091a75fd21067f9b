// The brief's one table: a detector's errors as shipped, or a model's metrics with the items that it fixes and breaks.
#pragma once

#include "core/report/ReportText.h"
#include "core/sweep/brief/Brief.h"

namespace gatehouse::sweep {

/// After the first, its columns come in pairs.
struct BriefTable {
    struct Pair {
        std::string heading;
        std::string left;
        std::string right;
        /// Whether the right one is CURRENT's, and so only there to compare with.
        bool endsInCurrent = true;
    };

    std::string title;
    std::string subtitle;
    std::vector<Pair> pairs;
    /// With a first line of headings that need no other.
    TextTable text;
    /// What it shows, in a sentence or two.
    std::string note;
};

/// Nothing if no candidate was measured.
std::optional<BriefTable> tableOfBrief(const Brief& brief);

} // namespace gatehouse::sweep
