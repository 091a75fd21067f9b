// Why something is post hoc.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

struct Mark {
    enum class Cause {
        // Of a row:
        Declared,
        SeenInAnotherStudy,
        ColumnsSeen,
        CellsSeen,
        Added,
        Changed,
        Reexported,
        LostFile,
        CellsChanged,
        ChangedFamily,
        // Of what judges or picks it:
        FrameChanged,
        RivalRemoved,
        PasserAltered,
        GapRivalAltered,
        PassersReordered,
        SteeredByLateRival,
        // Of a round's verdict:
        FrozenAfterUnblinding,
        VerdictRemoved,
        SuccessRulesRemoved
    };

    Cause cause = Cause::Declared;
    /// The study, file, part of the plan, rival or verdict concerned.
    std::string subject;
    /// The round, or the population.
    std::string place;

    /// Whether the row itself is new or different since this study showed numbers.
    bool isLateChange() const { return cause >= Cause::Added && cause <= Cause::ChangedFamily; }
    std::string words() const;
    bool operator==(const Mark&) const = default;
};

using Marks = std::vector<Mark>;

/// As a report holds them.
Names inWords(const Marks& marks);

} // namespace gatehouse
