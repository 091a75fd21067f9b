// Call an example wanted if it has the label that the objective counts. Tightening a cut until it meets an accepted
// wanted example never hurts either objective, and ties go to the stricter cut. So only gates in which every cut rests
// on such an example are tried: far fewer than all combinations, and the best is always among them.
#include "core/clusters/tuning/Search.h"

#include "core/stats/Random.h"
#include "core/stats/vectors/KMeans.h"

#include <bit>
#include <cmath>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t leadersShown = 10;

struct Trial {
    /// By term, how many of its cuts an example must pass; 0 for a term that is left out.
    Indexes levels;
    std::int64_t accepted = 0;
    std::int64_t positives1 = 0;
    std::int64_t positives2 = 0;

    std::int64_t terms() const { return std::ssize(levels) - std::ranges::count(levels, 0U); }
};

/// A search's examples, with each value replaced by the number of cuts that it passes.
struct Grid {
    Grid(const TuningSpec& search, const std::vector<Example>& examples)
        : precise(search.objective.aim == Objective::Aim::HighestPrecision), floor(search.objective.floor) {
        for (std::size_t t = 0; t < search.terms.size(); ++t) {
            const auto& own = cuts.emplace_back(cutsOf(search.terms[t], t, examples));
            std::ranges::transform(examples, std::back_inserter(levels.emplace_back()), [&](const Example& example) {
                const auto passes = [&](double cut) {
                    return example.values[t] && holds(*example.values[t], search.terms[t].op, cut);
                };
                return static_cast<std::uint32_t>(std::ranges::partition_point(own, passes) - own.begin());
            });
        }
        for (const Example& example : examples) {
            labels.push_back(example.label);
            wanted += isWanted(example.label) ? 1 : 0;
        }
    }

    bool isWanted(int label) const { return label >= (precise ? 2 : 1); }
    std::int64_t wantedIn(const Trial& trial) const { return precise ? trial.positives2 : trial.positives1; }
    bool meetsFloor(std::int64_t found, std::int64_t accepted) const {
        return static_cast<double>(found) >= (floor - equalWithin) * static_cast<double>(precise ? wanted : accepted);
    }

    bool beats(const Trial& a, const Trial& b) const {
        const auto merit = [&](const Trial& own, const Trial& rival) {
            return precise ? std::array{own.positives2 * rival.accepted, -own.terms(), own.positives2,
                                        own.positives1 * rival.accepted}
                           : std::array{own.positives1, own.positives2, -own.terms(), -own.accepted};
        };
        return merit(a, b) != merit(b, a) ? merit(a, b) > merit(b, a) : a.levels > b.levels;
    }

    Cuts cutsAt(const Trial& trial) const {
        Cuts chosen(cuts.size());
        for (std::size_t t = 0; t < cuts.size(); ++t) {
            chosen[t] = trial.levels[t] == 0 ? std::nullopt : std::optional(cuts[t][trial.levels[t] - 1]);
        }
        return chosen;
    }

    bool precise;
    double floor;
    std::int64_t wanted = 0;
    std::vector<int> labels;
    std::vector<std::vector<double>> cuts;
    std::vector<Indexes> levels;
};

/// Tries every gate that has exactly these terms.
class TermSearch {
public:
    TermSearch(const Grid& grid, Indexes terms, bool wantsFrontier, const Job& job)
        : grid_(grid), terms_(std::move(terms)), wantsFrontier_(wantsFrontier), job_(job),
          lists_(terms_.size(), std::vector<Point>(grid.labels.size())), fewestAccepted_(grid.wanted + 1, unreached) {
        trial_.levels.resize(grid.cuts.size());
        frontier.resize(fewestAccepted_.size());
        mostWorthOffering_.resize(fewestAccepted_.size());
        frontierAllows_.resize(fewestAccepted_.size());
        atLevels_.resize(terms_.size());
        mostUnwanted_.resize(fewestAccepted_.size(), -unreached);
        narrowOffers();
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < grid.labels.size(); ++i) {
            if (std::ranges::all_of(terms_, [&](std::uint32_t t) { return grid.levels[t][i] > 0; })) {
                lists_[0][count++] = {i, grid.levels[terms_.back()][i], 0, static_cast<std::uint8_t>(grid.labels[i]),
                                      grid.isWanted(grid.labels[i])};
            }
        }
        const auto points = std::span(lists_[0]).first(count);
        std::ranges::sort(points, std::greater(), &Point::lastLevel);
        descend(0, points);
    }

    std::optional<Trial> best;
    /// By the number of wanted examples accepted, the gate that accepts the fewest in all.
    std::vector<std::optional<Trial>> frontier;

private:
    struct Point {
        std::uint32_t example;
        std::uint32_t lastLevel;
        /// A bit for each cut so far that rests on it.
        std::uint16_t holds;
        std::uint8_t label;
        bool wanted;
    };

    struct AtLevel {
        std::uint32_t wanted;
        std::uint32_t unwanted;
    };

    static constexpr std::int64_t unreached = std::numeric_limits<std::int32_t>::max();

    /// Returns how many unwanted points must go before a part of these could be worth offering, as far as it knows.
    std::int64_t descend(std::size_t depth, std::span<const Point> points) {
        if (depth + 1 == terms_.size()) {
            return scanLastTerm(points);
        }
        job_.checkpoint();
        const Indexes& levels = grid_.levels[terms_[depth]];
        std::vector<AtLevel>& atLevel = atLevels_[depth];
        atLevel.assign(grid_.cuts[terms_[depth]].size() + 1, {});
        std::size_t wantedLeft = 0;
        for (const Point& point : points) {
            AtLevel& here = atLevel[levels[point.example]];
            here.wanted += static_cast<std::uint32_t>(point.wanted);
            here.unwanted += static_cast<std::uint32_t>(!point.wanted);
            wantedLeft += static_cast<std::size_t>(point.wanted);
        }
        std::int64_t mustGo = 0;
        for (std::uint32_t step = 0; mostUnwanted_[wantedLeft] >= 0 && mustGo < std::ssize(points); ++step) {
            if (mustGo <= 0 && atLevel[step].wanted > 0) {
                points = narrowed(depth, points, step);
                if (points.empty()) {
                    break;
                }
                trial_.levels[terms_[depth]] = step;
                mustGo = descend(depth + 1, points);
            }
            wantedLeft -= atLevel[step].wanted;
            mustGo -= atLevel[step].unwanted;
        }
        return 0;
    }

    /// Those that pass the cut; none if an earlier cut then rests on nothing, which tighter cuts will not mend.
    std::span<const Point> narrowed(std::size_t depth, std::span<const Point> points, std::uint32_t step) {
        const Indexes& levels = grid_.levels[terms_[depth]];
        Point* const kept = lists_[depth + 1].data();
        const unsigned bit = 1U << depth;
        std::size_t count = 0;
        unsigned held = 0;
        for (Point point : points) { // each step narrows the list that the step before left
            const std::uint32_t level = levels[point.example];
            const bool stays = level >= step;
            point.holds |= bit * static_cast<unsigned>(point.wanted && level == step);
            held |= point.holds * static_cast<unsigned>(stays);
            kept[count] = point;
            count += static_cast<std::size_t>(stays);
        }
        return {kept, held == 2 * bit - 1 ? count : 0};
    }

    std::int64_t scanLastTerm(std::span<const Point> points) {
        const unsigned everyCut = (1U << (terms_.size() - 1)) - 1;
        const std::size_t* const mostWorthOffering = mostWorthOffering_.data();
        unsigned held = 0;
        std::size_t found = 0;
        std::int64_t mustGo = unreached;
        for (std::size_t i = 0; i < points.size(); ++i) {
            held |= points[i].holds;
            found += static_cast<std::size_t>(points[i].wanted);
            mustGo = std::min(mustGo, static_cast<std::int64_t>(i + 1 - found) - mostUnwanted_[found]);
            if (i < mostWorthOffering[found] && held == everyCut &&
                (i + 1 == points.size() || points[i + 1].lastLevel != points[i].lastLevel)) {
                offer(points.first(i + 1));
            }
        }
        return mustGo;
    }

    /// Folds the floor, the best so far and the frontier into one table, so that the scan makes one comparison.
    void narrowOffers() {
        const auto examples = std::ssize(grid_.labels);
        // A gate joins the frontier only if it is more precise than all that find more.
        for (std::int64_t found = grid_.wanted, precisest = found; wantsFrontier_ && found > 0; --found) {
            if (found * fewestAccepted_[precisest] > precisest * fewestAccepted_[found]) {
                precisest = found;
            }
            frontierAllows_[found] =
                std::min<std::int64_t>(examples, (found * fewestAccepted_[precisest] - 1) / precisest);
        }
        for (std::int64_t found = 1, floorAllows = 0; found <= grid_.wanted; ++found) {
            while (floorAllows < examples && grid_.meetsFloor(found, floorAllows + 1)) {
                ++floorAllows;
            }
            const std::int64_t bestAllows =
                grid_.precise && best ? found * best->accepted / bestFound_ : (found >= bestFound_ ? examples : 0);
            const std::int64_t most = std::max(std::min(floorAllows, bestAllows), frontierAllows_[found]);
            mostWorthOffering_[found] = most;
            mostUnwanted_[found] = std::max(mostUnwanted_[found - 1], most >= found ? most - found : -unreached);
        }
    }

    void offer(std::span<const Point> accepted) {
        trial_.levels[terms_.back()] = accepted.back().lastLevel;
        trial_.accepted = std::ssize(accepted);
        trial_.positives2 = std::ranges::count(accepted, 2, &Point::label);
        trial_.positives1 = trial_.accepted - std::ranges::count(accepted, 0, &Point::label);
        const std::int64_t found = grid_.wantedIn(trial_);
        if (trial_.accepted < fewestAccepted_[found]) {
            fewestAccepted_[found] = trial_.accepted;
            frontier[found] = trial_;
        }
        if (grid_.meetsFloor(found, trial_.accepted) && (!best || grid_.beats(trial_, *best))) {
            best = trial_;
            bestFound_ = found;
        }
        narrowOffers();
    }

    const Grid& grid_;
    Indexes terms_;
    bool wantsFrontier_;
    const Job& job_;
    std::vector<std::vector<Point>> lists_;
    std::vector<std::int64_t> fewestAccepted_;
    /// By the number of wanted examples, the most that a gate may accept in all and still matter.
    std::vector<std::size_t> mostWorthOffering_;
    std::vector<std::int64_t> frontierAllows_;
    /// The most unwanted examples in a gate that matters and has up to so many wanted ones; negative if none can.
    std::vector<std::int64_t> mostUnwanted_;
    /// By depth and level.
    std::vector<std::vector<AtLevel>> atLevels_;
    Trial trial_;
    std::int64_t bestFound_ = 0;
};

/// Each choice of terms that the search allows, those with fewer terms first.
std::vector<Indexes> choicesOfTerms(const TuningSpec& search, const Grid& grid) {
    constexpr double mostWork = 2e10;
    std::vector<Indexes> choices;
    double work = 0;
    for (unsigned mask = 1; mask < 1U << search.terms.size(); ++mask) {
        Indexes terms;
        bool allowed = static_cast<std::size_t>(std::popcount(mask)) <= search.maxTerms;
        auto gates = static_cast<double>(grid.labels.size());
        for (std::uint32_t t = 0; t < search.terms.size(); ++t) {
            if ((mask >> t & 1U) == 0) {
                allowed = allowed && search.terms[t].optional;
                continue;
            }
            if (!terms.empty()) {
                const double room = static_cast<double>(grid.wanted) / static_cast<double>(terms.size());
                gates *= std::max(1.0, std::min(static_cast<double>(grid.cuts[terms.back()].size()), room));
            }
            terms.push_back(t);
        }
        if (allowed) {
            work += gates;
            choices.push_back(std::move(terms));
        }
    }
    if (work > mostWork) {
        throw Refusal(fmt::format("The search {} has too many gates to try on {}. Lower \"max_terms\", or cut some "
                                  "terms at \"deciles\" or at listed values.",
                                  inQuotes(search.name), counted(grid.labels.size(), "label")));
    }
    std::ranges::stable_sort(choices, {}, &Indexes::size);
    return choices;
}

Found explore(const TuningSpec& search, const std::vector<Example>& examples, bool wantsFrontier, Job& job) {
    const Grid grid(search, examples);
    const std::vector<Indexes> choices = choicesOfTerms(search, grid);
    std::vector<std::optional<Trial>> bests(choices.size());
    std::vector<std::vector<std::optional<Trial>>> frontiers(choices.size());
    job.forEach(choices.size(), [&](std::size_t i) {
        TermSearch done(grid, choices[i], wantsFrontier, job);
        bests[i] = std::move(done.best);
        frontiers[i] = std::move(done.frontier);
    });
    Found found;
    std::vector<Trial> leaders;
    for (auto& best : bests) {
        if (best) {
            leaders.push_back(std::move(*best));
        }
    }
    const Trial* previous = nullptr;
    for (std::int64_t count = wantsFrontier ? grid.wanted : 0; count > 0; --count) {
        const Trial* fewest = nullptr;
        for (const auto& frontier : frontiers) {
            fewest = frontier[count] && (fewest == nullptr || frontier[count]->accepted < fewest->accepted)
                         ? &*frontier[count]
                         : fewest;
        }
        if (fewest != nullptr &&
            (previous == nullptr || count * previous->accepted > grid.wantedIn(*previous) * fewest->accepted)) {
            previous = fewest;
            found.frontier.insert(found.frontier.begin(), grid.cutsAt(*fewest));
            if (grid.meetsFloor(count, fewest->accepted)) {
                leaders.push_back(*fewest);
            }
        }
    }
    std::ranges::sort(leaders, [&](const Trial& a, const Trial& b) { return grid.beats(a, b); });
    for (const Trial& leader : leaders) {
        if (found.leaders.size() < leadersShown && !contains(found.leaders, grid.cutsAt(leader))) {
            found.leaders.push_back(grid.cutsAt(leader));
        }
    }
    return found;
}

} // namespace

bool accepts(const std::vector<TermSpec>& terms, const Cuts& cuts, const Example& example) {
    for (std::size_t t = 0; t < terms.size(); ++t) {
        if (cuts[t] && !(example.values[t] && holds(*example.values[t], terms[t].op, *cuts[t]))) {
            return false;
        }
    }
    return true;
}

std::vector<double> cutsOf(const TermSpec& term, std::size_t position, const std::vector<Example>& examples) {
    constexpr int cutDecimals = 7; // one more than a signal has, so that a midpoint is exact
    std::vector<double> values;
    for (const Example& example : examples) {
        if (example.values[position]) {
            values.push_back(*example.values[position]);
        }
    }
    std::ranges::sort(values);
    std::vector<double> cuts = term.listed;
    for (std::size_t i = 1; term.cuts == TermSpec::Cuts::Midpoints && i < values.size(); ++i) {
        if (values[i] != values[i - 1]) {
            cuts.push_back(rounded((values[i - 1] + values[i]) / 2, cutDecimals));
        }
    }
    for (int decile = 1; term.cuts == TermSpec::Cuts::Deciles && !values.empty() && decile < 10; ++decile) {
        cuts.push_back(rounded(percentile(values, 10 * decile), cutDecimals));
    }
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
    if (term.op == Operator::AtMost || term.op == Operator::Below) {
        std::ranges::reverse(cuts);
    }
    return cuts;
}

Found searchGates(const TuningSpec& search, const std::vector<Example>& examples, Job& job) {
    return explore(search, examples, true, job);
}

std::optional<Cuts> bestGate(const TuningSpec& search, const std::vector<Example>& examples, Job& job) {
    const Found found = explore(search, examples, false, job);
    return found.leaders.empty() ? std::nullopt : std::optional(found.leaders.front());
}

std::vector<bool> crossValidate(const TuningSpec& search, const std::vector<Example>& examples, Job& job) {
    Indexes order = firstIndexes(examples.size());
    Random(search.seed).shuffle(order);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return examples[i].label; });
    std::vector<std::optional<Cuts>> gates(std::min(search.folds, examples.size()));
    job.forEach(gates.size(), [&](std::size_t fold) {
        std::vector<Example> training;
        for (std::size_t i = 0; i < order.size(); ++i) {
            if (i % gates.size() != fold) {
                training.push_back(examples[order[i]]);
            }
        }
        gates[fold] = bestGate(search, training, job);
    });
    std::vector<bool> accepted(examples.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const auto& gate = gates[i % gates.size()];
        accepted[order[i]] = gate && accepts(search.terms, *gate, examples[order[i]]);
    }
    return accepted;
}

std::pair<Found, std::vector<bool>> searchAndValidate(const TuningSpec& search, const std::vector<Example>& examples,
                                                      Job& job) {
    std::pair<Found, std::vector<bool>> both;
    job.runAll({[&] { both.first = searchGates(search, examples, job); },
                [&] { both.second = crossValidate(search, examples, job); }});
    return both;
}

} // namespace gatehouse::clusters
