// What people found when they looked at single rows. Anyone may add one, before or after the ruling.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse::sweep {

constexpr const char* spotCheckFolder = "spot-checks";

struct SpotCheck {
    std::string population;
    std::string id;
    /// One of `spotCheckMarks`.
    std::string mark;
    std::string note;
    std::string by;
    std::string time;

    void jsonFields(auto& field) {
        field("population", population);
        field("id", id);
        field("mark", mark);
        field("note", note);
        field("by", by);
        field("time", time);
    }
};

/// "label right", "label wrong" and "unsure".
const Names& spotCheckMarks();

/// Returns it with its time, once it is in that person's journal on disk. Refuses the unlabelled population. `known`
/// were in the journals before: that person's are written again if the journal has lost them.
SpotCheck addSpotCheck(const Study& study, SpotCheck check, const std::vector<SpotCheck>& known = {});
/// Each person's latest word on each row, oldest first.
std::vector<SpotCheck> spotChecksOf(const Study& study);

} // namespace gatehouse::sweep
