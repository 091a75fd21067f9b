// Pairs of columns are compared on short sketches, and only each column's few closest pairs on the rows themselves.
#include "core/features/table/Redundancy.h"

#include "core/features/table/Metrics.h"
#include "core/features/table/SampledRanks.h"
#include "core/stats/Kernels.h"
#include "core/stats/Random.h"

#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace gatehouse::features {
namespace {

constexpr double redundantFrom = 0.95;
constexpr std::size_t rowsCorrelated = 4096;
/// With fewer, two of thousands of columns could agree by chance.
constexpr std::size_t fewestRowsCorrelated = 30;
constexpr std::size_t fewestRowsOffTheMode = 5;
constexpr std::size_t sketchLength = 128;

struct SketchedColumn {
    std::size_t column = 0;
    std::vector<float> ranks;
    /// The ranks, added into a few sums with random signs and scaled to length 1. That nearly keeps their correlations.
    std::array<float, sketchLength> sketch{};
    double presentShare = 0;
    /// Of the ranks. 0 for a column that is too nearly constant to be compared.
    double length = 0;
};

/// Whether nearly all of the numbers are one and the same, which is then also the commonest of the first few.
bool isNearlyConstant(const std::vector<double>& cells) {
    std::vector<double> present = cells;
    std::erase_if(present, [](double cell) { return std::isnan(cell); });
    return present.size() < fewestRowsCorrelated ||
           std::ranges::any_of(
               std::span(present).first(fewestRowsOffTheMode),
               [&](double value) {
                   return static_cast<std::size_t>(std::ranges::count(present, value)) + fewestRowsOffTheMode >
                          present.size();
               });
}

void sketchColumn(const std::vector<double>& cells, const std::vector<float>& signs, SketchedColumn& made) {
    if (isNearlyConstant(cells)) {
        return;
    }
    made.ranks = centredRanks(cells);
    double present = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (const float rank = made.ranks[i]; !std::isnan(rank)) {
            made.sketch[i % sketchLength] += signs[i] * rank;
            made.length += static_cast<double>(rank) * rank;
            ++present;
        }
    }
    made.length = std::sqrt(made.length);
    made.presentShare = present / static_cast<double>(cells.size());
    const auto size =
        static_cast<float>(std::sqrt(dot(std::span<const float>(made.sketch), std::span<const float>(made.sketch))));
    for (float& sum : made.sketch) {
        sum /= std::max(size, 1e-9F);
    }
}

/// Spearman's, on the rows that both have; 0 if those are too few.
double rankCorrelation(const SketchedColumn& a, const SketchedColumn& b) {
    if (a.presentShare == 1 && b.presentShare == 1) {
        return dot(a.ranks, b.ranks) / (a.length * b.length);
    }
    std::vector<double> x;
    std::vector<double> y;
    for (std::size_t i = 0; i < a.ranks.size(); ++i) {
        if (!std::isnan(a.ranks[i] + b.ranks[i])) {
            x.push_back(a.ranks[i]);
            y.push_back(b.ranks[i]);
        }
    }
    return isNearlyConstant(x) || isNearlyConstant(y) ? 0 : spearman(x, y);
}

/// The rank that most of the rows share, as the zeros of a sparse column do; NaN if there is none.
float rankOfMostRows(std::vector<float> ranks) {
    std::erase_if(ranks, [](float rank) { return std::isnan(rank); });
    const auto middle = ranks.begin() + std::ssize(ranks) / 2;
    std::ranges::nth_element(ranks, middle);
    return 2 * std::ranges::count(ranks, *middle) > std::ssize(ranks) ? *middle
                                                                      : std::numeric_limits<float>::quiet_NaN();
}

/// Shared zeros alone make ranks correlate, though the column's other values may say something new.
bool differsBeyondSharedTies(const SketchedColumn& column, const SketchedColumn& original) {
    const float tie = rankOfMostRows(column.ranks);
    const float originalTie = rankOfMostRows(original.ranks);
    if (std::isnan(tie + originalTie)) {
        return false;
    }
    std::vector<double> x;
    std::vector<double> y;
    for (std::size_t i = 0; i < column.ranks.size(); ++i) {
        const float own = column.ranks[i];
        if (const float other = original.ranks[i]; !std::isnan(own + other) && own != tie && other != originalTie) {
            x.push_back(own);
            y.push_back(other);
        }
    }
    if (spreadOf(x).deviation == 0) {
        return false;
    }
    const double correlation = spearman(x, y);
    return std::isnan(correlation) || std::abs(correlation) < redundantFrom;
}

/// The measured columns, the better first: passing, then with fewer gaps, then with the AUC farther from 0.5.
std::vector<SketchedColumn> sketchesByMerit(const Data& data, const std::vector<Row>& rows, Job& job) {
    std::vector<SketchedColumn> columns;
    std::vector<std::tuple<bool, double, double, std::size_t>> merits;
    for (std::size_t column = 0; column < rows.size(); ++column) {
        if (const Row& row = rows[column]; row.verdict != Verdict::Invalid) {
            merits.emplace_back(row.verdict != Verdict::Pass, row.values.find(keys::missing).value_or(0),
                                -rounded(std::abs(row.values.find(keys::auc).value_or(0.5) - 0.5), valueDecimals),
                                column);
        }
    }
    std::ranges::sort(merits);
    const Indexes sample = sampleOfRows(data.grouping.rows, rowsCorrelated);
    std::vector<float> signs(sample.size());
    std::ranges::generate(signs, [random = Random(0)]() mutable { return random.below(2) == 0 ? -1.0F : 1.0F; });
    columns.resize(merits.size());
    job.forEach(columns.size(), [&](std::size_t i) {
        columns[i].column = std::get<std::size_t>(merits[i]);
        sketchColumn(data.labelled().cellsAt(sample, columns[i].column), signs, columns[i]);
    });
    std::erase_if(columns, [](const SketchedColumn& column) { return column.length == 0; });
    return columns;
}

/// Pairs of the sketches' likeness and a column. Returns the one that it best repeats, if any, and how closely.
std::pair<const SketchedColumn*, double> closestTo(const SketchedColumn& column,
                                                   std::vector<std::pair<float, const SketchedColumn*>> alike) {
    constexpr std::size_t mostTried = 8;
    const auto tried = alike.begin() + static_cast<std::ptrdiff_t>(std::min(alike.size(), mostTried));
    std::ranges::partial_sort(alike, tried, std::greater());
    std::pair<const SketchedColumn*, double> closest{nullptr, 0};
    for (const auto& [likeness, other] : std::span(alike.begin(), tried)) {
        if (const double correlation = rankCorrelation(column, *other);
            std::abs(correlation) >= redundantFrom && std::abs(correlation) > std::abs(closest.second) &&
            !differsBeyondSharedTies(column, *other)) {
            closest = {other, correlation};
        }
    }
    return closest;
}

/// The columns that are not redundant so far, to which others are compared a panel at a time.
class Originals {
public:
    /// Adds to `found` those of the panel that repeat an original, and takes the rest as originals.
    void sift(std::span<const SketchedColumn> panel, const Names& names, std::map<std::size_t, Redundancy>& found) {
        std::vector<float> across(sketchLength * panelWidth);
        for (std::size_t lane = 0; lane < panel.size(); ++lane) {
            for (std::size_t at = 0; at < sketchLength; ++at) {
                across[at * panelWidth + lane] = panel[lane].sketch[at];
            }
        }
        dots_.resize((columns_.size() + panelWidth) * panelWidth);
        panelDots(sketches_, across, dots_.data(), panelWidth);
        for (std::size_t lane = 0; lane < panel.size(); ++lane) {
            const SketchedColumn& column = panel[lane];
            if (const auto [other, correlation] = closestTo(column, alikeIn(lane, column)); other != nullptr) {
                found[column.column] = {names[column.column], names[other->column],
                                        rounded(correlation, valueDecimals)};
                continue;
            }
            sketches_.push_back(column.sketch.data());
            panelDots(std::span(sketches_).last(1), across, &dots_[columns_.size() * panelWidth], panelWidth);
            columns_.push_back(&column);
        }
    }

private:
    std::vector<std::pair<float, const SketchedColumn*>> alikeIn(std::size_t lane, const SketchedColumn& column) const {
        std::vector<std::pair<float, const SketchedColumn*>> alike;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            // Gaps weaken a sketch's likeness. The bar leaves room for that, and for the sketch's own error.
            if (const float likeness = std::abs(dots_[i * panelWidth + lane]);
                likeness > 0.4F && likeness * likeness > 0.6 * column.presentShare * columns_[i]->presentShare) {
                alike.emplace_back(likeness, columns_[i]);
            }
        }
        return alike;
    }

    std::vector<const SketchedColumn*> columns_;
    std::vector<const float*> sketches_;
    /// By original, then by lane of the panel in hand.
    std::vector<float> dots_;
};

} // namespace

std::vector<Redundancy> findRedundant(const Data& data, std::vector<Row>& rows, Job& job) {
    job.stage("Finding redundant columns");
    const std::vector<SketchedColumn> columns = sketchesByMerit(data, rows, job);
    Originals originals;
    std::map<std::size_t, Redundancy> found;
    for (std::size_t first = 0; first < columns.size(); first += panelWidth) {
        job.checkpoint();
        originals.sift(std::span(columns).subspan(first, std::min(panelWidth, columns.size() - first)), data.columns,
                       found);
    }
    std::vector<Redundancy> redundant;
    redundant.reserve(found.size());
    for (const auto& [column, redundancy] : found) {
        redundant.push_back(redundancy);
        rows[column].remarks.push_back(fmt::format("Redundant with {}: their rank correlation is {}.", redundancy.with,
                                                   fixed(redundancy.correlation, 3)));
    }
    return redundant;
}

} // namespace gatehouse::features
