// What is suggested to a reviewer. Vectors only put things in order, so no cosine of one model decides anything.
#pragma once

#include "core/clusters/review/ClusterReview.h"

namespace gatehouse::clusters {

/// On one line, and cut short after that many characters.
std::string startOf(std::string_view text, std::size_t most);

/// The entry that is strongly like this one, if each is the other's likeliest among those still in play.
std::optional<Likeness> likeliestTwin(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions);
/// The duplicates that deserve a look: that twin, and the entries in play with a like name.
std::vector<Likeness> duplicatesOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions);
/// Those, then fainter likenesses, and then whatever else is kept.
std::vector<Likeness> mergeTargetsOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions);

/// The smaller of the two groups that the entry's texts fall into; none if they do not part.
Indexes smallerHalfOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions, Job& job);
/// The texts nearest to the entry that are in no situation yet, of those that hold `query`. Refuses while a sheet is
/// out, since it searches the whole corpus.
Indexes neighboursOf(const ClusterReview& review, std::size_t entry, const std::string& query, std::size_t most,
                     const ReviewDecisions& decisions);
/// The entries in play, the nearest to those items first.
std::vector<std::size_t> entriesNearest(const ClusterReview& review, const Indexes& items,
                                        const ReviewDecisions& decisions);
/// The entries that have `query` in their id, name, note, keywords or texts, whatever its case.
std::vector<std::size_t> entriesMatching(const ClusterReview& review, const std::string& query,
                                         const ReviewDecisions& decisions, const Job& job);

} // namespace gatehouse::clusters
