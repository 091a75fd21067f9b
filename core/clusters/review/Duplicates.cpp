#include "core/clusters/review/Duplicates.h"

#include "core/stats/SparseCounts.h"

#include <cmath>
#include <map>
#include <unordered_map>

namespace gatehouse::clusters {
namespace {

struct Count {
    std::size_t of = 0;
    double count = 0;
};

/// Counts the pairs of two clusters' members that fall in one cell, over several ways of putting items in cells.
class PairCounter {
public:
    explicit PairCounter(const std::vector<const Cluster*>& clusters)
        : clusters_(clusters), cellsOfCluster_(clusters.size()), sums_(clusters.size()) {}

    template <typename CellOf>
    void addCells(const CellOf& cellOf) {
        std::unordered_map<std::uint32_t, std::size_t> numbers;
        for (std::size_t i = 0; i < clusters_.size(); ++i) {
            std::map<std::uint32_t, double> counts;
            for (const std::uint32_t item : clusters_[i]->members) {
                ++counts[cellOf(item)];
            }
            counts.erase(StringIndex::none);
            for (const auto& [cell, count] : counts) {
                const std::size_t number = numbers.try_emplace(cell, clustersOfCell_.size()).first->second;
                clustersOfCell_.resize(std::max(clustersOfCell_.size(), number + 1));
                clustersOfCell_[number].push_back({i, count});
                cellsOfCluster_[i].push_back({number, count});
            }
        }
    }

    double pairsWithin(std::size_t cluster) const {
        double pairs = 0;
        for (const auto& [cell, count] : cellsOfCluster_[cluster]) {
            pairs += count * count;
        }
        return pairs;
    }

    /// Each cluster that has pairs with this one, in order.
    std::vector<Count> pairsWith(std::size_t cluster) {
        for (const auto& [cell, own] : cellsOfCluster_[cluster]) {
            for (const auto& [other, theirs] : clustersOfCell_[cell]) {
                sums_.add(static_cast<std::uint32_t>(other), own * theirs);
            }
        }
        std::vector<Count> found;
        sums_.drain([&](std::uint32_t other, double pairs) { found.push_back({other, pairs}); });
        std::ranges::sort(found, {}, &Count::of);
        return found;
    }

private:
    const std::vector<const Cluster*>& clusters_;
    std::vector<std::vector<Count>> cellsOfCluster_;
    std::vector<std::vector<Count>> clustersOfCell_;
    SparseCounts<double> sums_;
};

bool hasWord(std::string_view name, std::string_view word) {
    for (std::size_t at = name.find(word); at != std::string_view::npos; at = name.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || name[at - 1] == ' ') && (end == name.size() || name[end] == ' ')) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<std::vector<Likeness>> likenessesAmong(const std::vector<const Cluster*>& clusters, const RunLabels& runs) {
    constexpr double leastLikeness = 0.3;
    constexpr double strongLikeness = 0.6;
    constexpr std::size_t mostOffered = 3;
    PairCounter shared(clusters);
    PairCounter together(clusters);
    shared.addCells(std::identity());
    for (const Indexes& run : runs) {
        together.addCells([&](std::uint32_t item) { return run[item]; });
    }
    std::vector<double> within(clusters.size());
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        within[i] = together.pairsWithin(i);
    }
    std::vector<std::vector<Likeness>> all(clusters.size());
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        const auto size = [&](std::size_t cluster) { return static_cast<double>(clusters[cluster]->members.size()); };
        std::multimap<double, Likeness, std::greater<>> ranked;
        for (const auto& [other, count] : shared.pairsWith(i)) {
            if (const double share = count / std::min(size(i), size(other)); share >= leastLikeness) {
                ranked.insert(
                    {1 + share,
                     {other, counted(static_cast<std::size_t>(count), "shared member"), share >= strongLikeness}});
            }
        }
        for (const auto& [other, count] : together.pairsWith(i)) {
            // Against how well each holds together itself, since a run's k decides how many pairs it can join.
            if (const double relative = count / std::sqrt(within[i] * within[other]); relative >= leastLikeness) {
                const double share = count / (size(i) * size(other) * static_cast<double>(runs.size()));
                ranked.insert({relative,
                               {other, fmt::format("the stability runs join {}% of their pairs", fixed(100 * share, 0)),
                                relative >= strongLikeness}});
            }
        }
        for (const auto& [strength, likeness] : ranked) {
            if (likeness.other != i && all[i].size() < mostOffered &&
                std::ranges::count(all[i], likeness.other, &Likeness::other) == 0) {
                all[i].push_back(likeness);
            }
        }
    }
    return all;
}

bool namesAreAlike(std::string_view a, std::string_view b) {
    std::size_t shared = 0;
    auto words = static_cast<std::size_t>(std::ranges::count(b, ' ')) + 1;
    for (std::size_t start = 0, end = 0; start < a.size(); start = end + 1) {
        end = std::min(a.find(' ', start), a.size());
        const std::string_view word = a.substr(start, end - start);
        if (!hasWord(a.substr(0, start), word)) {
            ++(hasWord(b, word) ? shared : words);
        }
    }
    return a == b ? !a.empty() : 3 * shared > 2 * words;
}

} // namespace gatehouse::clusters
