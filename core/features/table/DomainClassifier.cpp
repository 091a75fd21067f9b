#include "core/features/table/DomainClassifier.h"

#include "core/features/table/SampledRanks.h"
#include "core/stats/Detection.h"
#include "core/stats/Logistic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace gatehouse::features {
namespace {

/// More clues than this are added up into one, so that the fit stays small for any number of columns.
constexpr std::size_t mostWeighedClues = 24;

/// By side: training, then test.
using BySide = std::array<double, 2>;

/// One way in which a column may give the side away.
struct Clue {
    enum Aspect { ByLevel, BySpread, ByGaps, Aspects };

    const std::vector<float>* ranks = nullptr;
    Aspect aspect = ByLevel;
    double mean = 0;
    double deviation = 0;
    /// Of its departures from the mean, by fold.
    std::array<BySide, domainFolds> sums{};
    /// Of each group's summed departure from the mean, so that a speaker counts once however many rows they have.
    std::array<BySide, domainFolds> squares{};

    double rawAt(std::size_t row) const {
        const double rank = (*ranks)[row];
        if (std::isnan(rank)) {
            return aspect == ByGaps ? 1 : 0;
        }
        return aspect == ByLevel ? rank : (aspect == BySpread ? rank * rank - 1.0 / 12 : 0);
    }
    void addTo(std::vector<double>& scores, double weight) const {
        for (std::size_t row = 0; row < scores.size(); ++row) {
            scores[row] += weight / deviation * (rawAt(row) - mean);
        }
    }
};

struct DealtFolds {
    std::vector<std::uint8_t> ofRow;
    std::vector<std::uint8_t> ofGroup;
    std::vector<BySide> groupSizes;
    std::array<BySide, domainFolds> sizes{};
};

/// The largest groups first, each to the fold that has the fewest rows of its sides.
DealtFolds dealFolds(const PooledRows& pooled) {
    DealtFolds folds{.ofGroup = std::vector<std::uint8_t>(pooled.groups),
                     .groupSizes = std::vector<BySide>(pooled.groups)};
    std::vector<BySide>& sizes = folds.groupSizes;
    for (std::size_t row = 0; row < pooled.groupOf.size(); ++row) {
        ++sizes[pooled.groupOf[row]][pooled.isTest[row]];
    }
    Indexes order = firstIndexes(pooled.groups);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t group) { return sizes[group][0] + sizes[group][1]; });
    for (const std::uint32_t group : order) {
        const BySide& own = sizes[group];
        BySide& fold = *std::ranges::min_element(folds.sizes, {},
                                                 [&](const BySide& has) { return has[0] * own[0] + has[1] * own[1]; });
        fold = {fold[0] + own[0], fold[1] + own[1]};
        folds.ofGroup[group] = static_cast<std::uint8_t>(&fold - folds.sizes.data());
    }
    folds.ofRow.reserve(pooled.groupOf.size());
    for (const std::uint32_t group : pooled.groupOf) {
        folds.ofRow.push_back(folds.ofGroup[group]);
    }
    return folds;
}

Clue clueOf(const std::vector<float>& ranks, Clue::Aspect aspect, const PooledRows& pooled, const DealtFolds& folds) {
    Clue clue{&ranks, aspect};
    double sum = 0;
    double squares = 0;
    std::vector<BySide> byGroup(pooled.groups);
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        const double raw = clue.rawAt(row);
        byGroup[pooled.groupOf[row]][pooled.isTest[row]] += raw;
        sum += raw;
        squares += raw * raw;
    }
    clue.mean = sum / static_cast<double>(ranks.size());
    clue.deviation = std::sqrt(std::max(0.0, squares / static_cast<double>(ranks.size()) - clue.mean * clue.mean));
    for (std::size_t group = 0; clue.deviation > 0 && group < pooled.groups; ++group) {
        for (const std::size_t side : {0, 1}) {
            const double departure = byGroup[group][side] - folds.groupSizes[group][side] * clue.mean;
            clue.sums[folds.ofGroup[group]][side] += departure;
            clue.squares[folds.ofGroup[group]][side] += departure * departure;
        }
    }
    return clue;
}

BySide totalWithout(const std::array<BySide, domainFolds>& byFold, std::size_t heldOut) {
    BySide total{};
    for (std::size_t fold = 0; fold < domainFolds; ++fold) {
        if (fold != heldOut) {
            total = {total[0] + byFold[fold][0], total[1] + byFold[fold][1]};
        }
    }
    return total;
}

/// A clue, and by how many standard errors it is higher on the test side.
using Strength = std::pair<double, const Clue*>;

/// How many of the clues, the strongest first, are worth using: few where noise would drown one real shift, and nearly
/// all where many columns have each moved a little.
std::size_t worthUsing(const std::vector<Strength>& strengths) {
    const auto count = static_cast<double>(strengths.size());
    if (strengths.size() <= mostWeighedClues) {
        return strengths.size();
    }
    std::size_t best = 0;
    double bestGain = 0;
    double squares = 0;
    for (std::size_t i = 0; i < strengths.size(); ++i) {
        const double z = std::abs(strengths[i].first);
        squares += z * z;
        // What pure noise would have added to `squares` by now. The rest is signal, and all of it adds variance.
        const double byChance = count * (std::erfc(z / std::numbers::sqrt2) +
                                         z * std::exp(-z * z / 2) * std::numbers::sqrt2 * std::numbers::inv_sqrtpi);
        if (const double gain = (squares - byChance) / std::sqrt(squares); i == 0 || gain > bestGain) {
            best = i + 1;
            bestGain = gain;
        }
    }
    return best;
}

/// The classifier's inputs for every row, chosen without a look at the held-out fold's sides.
std::vector<std::vector<double>> inputsWithout(std::size_t heldOut, const std::vector<Clue>& clues,
                                               const DealtFolds& folds) {
    const BySide rows = totalWithout(folds.sizes, heldOut);
    std::vector<Strength> strengths;
    strengths.reserve(clues.size());
    for (const Clue& clue : clues) {
        const BySide sums = totalWithout(clue.sums, heldOut);
        const BySide squares = totalWithout(clue.squares, heldOut);
        const double error = std::sqrt(squares[0] / (rows[0] * rows[0]) + squares[1] / (rows[1] * rows[1]));
        strengths.emplace_back(error > 0 ? (sums[1] / rows[1] - sums[0] / rows[0]) / error : 0, &clue);
    }
    std::ranges::stable_sort(strengths, std::greater(),
                             [](const Strength& strength) { return std::abs(strength.first); });
    strengths.resize(worthUsing(strengths));
    std::vector<std::vector<double>> inputs;
    for (const auto& [strength, clue] : strengths) {
        if (inputs.size() <= mostWeighedClues) {
            inputs.emplace_back(folds.ofRow.size());
        }
        clue->addTo(inputs.back(), strength / 4); // about 1 for a clear one, which suits the fit's penalty
    }
    return inputs;
}

/// Of the AUC of one fold's scores, if the sides were alike. Each group counts once.
double varianceByChance(const std::vector<double>& scores, const BySide& sizes, const PooledRows& pooled) {
    const std::vector<float> ranks = centredRanks(scores);
    std::vector<double> parts(pooled.groups);
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        if (!std::isnan(ranks[row])) {
            parts[pooled.groupOf[row]] += ranks[row] / (pooled.isTest[row] != 0 ? sizes[1] : -sizes[0]);
        }
    }
    return std::inner_product(parts.begin(), parts.end(), parts.begin(), 0.0);
}

struct FoldAuc {
    double auc = 0;
    double variance = 0;
};

/// Nothing unless the fold, and the rest, have both sides.
std::optional<FoldAuc> aucOfFold(std::size_t fold, const std::vector<Clue>& clues, const PooledRows& pooled,
                                 const DealtFolds& folds) {
    if (std::ranges::min(folds.sizes[fold]) == 0 || std::ranges::min(totalWithout(folds.sizes, fold)) == 0) {
        return std::nullopt;
    }
    const auto others = [&]<typename Cell>(const std::vector<Cell>& cells) {
        std::vector<Cell> kept;
        for (std::size_t row = 0; row < cells.size(); ++row) {
            if (folds.ofRow[row] != fold) {
                kept.push_back(cells[row]);
            }
        }
        return kept;
    };
    const std::vector<std::vector<double>> inputs = inputsWithout(fold, clues, folds);
    std::vector<std::vector<double>> fitted(inputs.size());
    std::ranges::transform(inputs, fitted.begin(), others);
    const std::optional<LogisticFit> fit = fitLogistic(fitted, others(pooled.isTest));
    std::vector<double> scores(folds.ofRow.size());
    for (std::size_t row = 0; row < scores.size(); ++row) {
        scores[row] = folds.ofRow[row] == fold ? 0 : std::nan("");
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            scores[row] += (fit ? fit->slopes[input] : 1) * inputs[input][row]; // every input rises with the test side
        }
    }
    return FoldAuc{areaUnderCurve(sortedTrials(scores, pooled.isTest)),
                   varianceByChance(scores, folds.sizes[fold], pooled)};
}

} // namespace

FoldedAucs crossValidatedAucs(const std::vector<std::vector<float>>& ranks, const PooledRows& pooled, Job& job) {
    const DealtFolds folds = dealFolds(pooled);
    std::vector<Clue> clues(ranks.size() * Clue::Aspects);
    job.forEach(clues.size(), [&](std::size_t i) {
        clues[i] = clueOf(ranks[i / Clue::Aspects], static_cast<Clue::Aspect>(i % Clue::Aspects), pooled, folds);
    });
    std::erase_if(clues, [](const Clue& clue) { return clue.deviation < 1e-6; });
    // Folds are scored apart: their classifiers' scores have no scale in common.
    std::vector<std::optional<FoldAuc>> aucs(domainFolds);
    job.forEach(aucs.size(), [&](std::size_t fold) { aucs[fold] = aucOfFold(fold, clues, pooled, folds); });
    FoldedAucs folded;
    double variance = 0;
    for (const std::optional<FoldAuc>& fold : aucs) {
        if (fold) {
            folded.byFold.push_back(fold->auc);
            variance += fold->variance;
        }
    }
    // Two standard errors. Any two folds teach each other's classifier, which can double the variance.
    folded.mostByChance += 2 * std::sqrt(2 * variance) / std::max(1.0, static_cast<double>(folded.byFold.size()));
    return folded;
}

} // namespace gatehouse::features
