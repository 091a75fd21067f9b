// What a reviewer can do to an entry's texts. Each edit gives the decisions that change, as one step to undo.
#pragma once

#include "core/clusters/review/ClusterReview.h"

namespace gatehouse::clusters {

/// One line of an entry as its reviewer sees it.
struct EntryText {
    enum class State { Member, Dropped, Added };

    std::string id;
    /// `StringIndex::none` for an added id that the items no longer have.
    std::uint32_t item = 0;
    State state = State::Member;
    /// Another entry that it has been added to.
    std::optional<std::size_t> addedTo;

    bool operator==(const EntryText&) const = default;
};

/// Its members, the most central first, and then what was added.
std::vector<EntryText> textsOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions);

/// `entry` goes into `into`, which is kept, with whatever had gone into it.
ReviewChanges merging(const ClusterReview& review, std::size_t entry, std::size_t into,
                      const ReviewDecisions& decisions);
/// `items` go to `target`, and leave every entry that is not merged with it. An undecided one that is left empty is
/// rejected. One past the last entry is a new situation.
ReviewChanges moving(const ClusterReview& review, const Indexes& items, std::size_t target,
                     const ReviewDecisions& decisions);
/// Takes out a member or an added text. One that was dropped comes back, from wherever it was moved to.
ReviewChanges toggling(const EntryText& text, std::size_t entry, const ReviewDecisions& decisions);

} // namespace gatehouse::clusters
