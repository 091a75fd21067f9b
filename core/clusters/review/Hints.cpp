#include "core/clusters/review/Hints.h"

#include "core/stats/Kernels.h"
#include "core/stats/vectors/Spaces.h"

#include <QString>

#include <cmath>

namespace gatehouse::clusters {
namespace {

std::optional<Likeness> strongestInPlay(const ClusterReview& review, std::size_t entry,
                                        const ReviewDecisions& decisions) {
    for (const Likeness& likeness : review.facts(entry).likenesses) {
        const std::size_t home = review.homeOf(likeness.other, decisions);
        if (likeness.isStrong && home != review.homeOf(entry, decisions) && review.isInPlay(home, decisions)) {
            return likeness;
        }
    }
    return std::nullopt;
}

std::vector<double> sumOf(const Matrix& vectors, const Indexes& items) {
    std::vector<double> sum(vectors.columns());
    for (const std::uint32_t item : items) {
        addTo(sum, vectors.row(item));
    }
    return sum;
}

bool holdsFolded(std::string_view text, const std::string& wanted) {
    return wanted.empty() || folded(text).find(wanted) != std::string::npos;
}

} // namespace

std::string startOf(std::string_view text, std::size_t most) {
    const std::string_view enough = text.substr(0, 4 * most + 4);
    const std::u32string characters = QString::fromUtf8(QByteArrayView(enough)).toStdU32String();
    return QString::fromStdU32String(characters.substr(0, most)).simplified().toStdString() +
           (characters.size() > most ? "…" : "");
}

std::optional<Likeness> likeliestTwin(const ClusterReview& review, std::size_t entry,
                                      const ReviewDecisions& decisions) {
    auto twin = review.isInPlay(entry, decisions) ? strongestInPlay(review, entry, decisions) : std::nullopt;
    const auto back = twin ? strongestInPlay(review, twin->other, decisions) : std::nullopt;
    if (!back || review.homeOf(back->other, decisions) != entry) {
        return std::nullopt;
    }
    twin->other = review.homeOf(twin->other, decisions);
    return twin;
}

std::vector<Likeness> duplicatesOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions) {
    std::vector<Likeness> found;
    const std::string name = review.isInPlay(entry, decisions) ? folded(decisions[entry].name) : "";
    for (std::size_t other = 0; other < decisions.size() && !name.empty(); ++other) {
        if (other != entry && !decisions[other].name.empty() && namesAreAlike(name, folded(decisions[other].name)) &&
            review.isInPlay(other, decisions)) {
            found.push_back({other, "a like name", true});
        }
    }
    if (const auto twin = likeliestTwin(review, entry, decisions)) {
        if (const auto named = std::ranges::find(found, twin->other, &Likeness::other); named != found.end()) {
            named->why += ", " + twin->why;
        } else {
            found.push_back(*twin);
        }
    }
    return found;
}

std::vector<Likeness> mergeTargetsOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions) {
    std::vector<Likeness> targets;
    std::vector<bool> listed(decisions.size());
    listed[entry] = true;
    const auto offer = [&](Likeness target) {
        target.other = review.homeOf(target.other, decisions);
        if (!listed[target.other] && decisions[target.other].action != mergeAction) {
            listed[target.other] = true;
            targets.push_back(std::move(target));
        }
    };
    std::ranges::for_each(duplicatesOf(review, entry, decisions), offer);
    std::ranges::for_each(review.facts(entry).likenesses, offer);
    for (const std::size_t other : entriesNearest(review, review.membersOf({&entry, 1}, decisions), decisions)) {
        if (decisions[other].action == keepAction) {
            offer({other});
        }
    }
    return targets;
}

// One start of k-means often parts a stray text from the rest, so the tightest of several is taken.
Indexes smallerHalfOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions, Job& job) {
    constexpr std::uint64_t starts = 20;
    const Indexes members = review.membersOf({&entry, 1}, decisions);
    Indexes smaller;
    double tightest = 0;
    for (std::uint64_t seed = 1; seed <= starts && members.size() > 1; ++seed) {
        Partition halves = kMeansOfRows(review.vectors(), members, 2, seed, job);
        double tightness = 0;
        for (const Indexes& half : halves) {
            const std::vector<double> sum = sumOf(review.vectors(), half);
            tightness += dot(sum, sum) / static_cast<double>(half.size());
        }
        if (halves.size() == 2 && tightness > tightest) {
            tightest = tightness;
            smaller = std::move(halves[halves[0].size() < halves[1].size() ? 0 : 1]);
        }
    }
    return smaller;
}

Indexes neighboursOf(const ClusterReview& review, std::size_t entry, const std::string& query, std::size_t most,
                     const ReviewDecisions& decisions) {
    review.requireNoSheetOut();
    const Indexes members = review.membersOf(review.partsWith(entry, decisions), decisions);
    std::vector<Situation> situations = review.situationsOf(decisions);
    situations.push_back({{}, members});
    std::vector<bool> taken(review.items().size());
    for (const Situation& situation : situations) {
        for (const std::uint32_t item : situation.members) {
            taken[item] = true;
        }
    }
    const std::vector<double> centre = sumOf(review.vectors(), members);
    std::vector<double> remoteness(taken.size());
    for (std::size_t item = 0; item < taken.size(); ++item) {
        remoteness[item] = -dot(review.vectors().row(item), centre);
    }
    const std::string wanted = folded(query);
    Indexes nearest;
    for (const std::uint32_t item : risingOrder(remoteness)) {
        if (nearest.size() < most && !taken[item] && holdsFolded(review.items().texts[item], wanted)) {
            nearest.push_back(item);
        }
    }
    return nearest;
}

std::vector<std::size_t> entriesNearest(const ClusterReview& review, const Indexes& items,
                                        const ReviewDecisions& decisions) {
    const std::vector<double> centre = sumOf(review.vectors(), items);
    std::multimap<double, std::size_t> ranked;
    for (std::size_t entry = 0; entry < decisions.size(); ++entry) {
        if (review.isInPlay(entry, decisions)) {
            const std::vector<double> sum = sumOf(review.vectors(), review.membersOf({&entry, 1}, decisions));
            const double length = std::sqrt(dot(sum, sum));
            ranked.emplace(length > 0 ? -dot(sum, centre) / length : HUGE_VAL, entry);
        }
    }
    std::vector<std::size_t> entries;
    std::ranges::transform(ranked, std::back_inserter(entries), [](const auto& one) { return one.second; });
    return entries;
}

std::vector<std::size_t> entriesMatching(const ClusterReview& review, const std::string& query,
                                         const ReviewDecisions& decisions, const Job& job) {
    const std::string wanted = folded(query);
    const auto holds = [&](const std::string& text) { return holdsFolded(text, wanted); };
    std::vector<std::size_t> entries;
    for (std::size_t entry = 0; entry < decisions.size(); ++entry) {
        job.checkpoint();
        if (holds(idAt(review, decisions, entry)) || holds(decisions[entry].name) || holds(decisions[entry].note) ||
            std::ranges::any_of(review.facts(entry).keywords, holds) ||
            std::ranges::any_of(review.membersOf({&entry, 1}, decisions),
                                [&](std::uint32_t item) { return holds(review.items().texts[item]); })) {
            entries.push_back(entry);
        }
    }
    return entries;
}

} // namespace gatehouse::clusters
