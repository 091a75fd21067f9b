#include "core/features/table/Measure.h"

#include <cmath>

namespace gatehouse::features {
namespace {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

/// All that the AUCs need, from one pass over a column in rising order.
struct Ranking {
    std::vector<double> negatives;
    std::vector<double> positives;
    /// By group: its cells, and twice the cells of the other class that lie below them, ties counting half.
    std::vector<std::uint64_t> cells;
    std::vector<std::uint64_t> twiceWins;
    /// By pair of sources: how often a cell of the first exceeds one of the second.
    std::vector<std::uint64_t> exceeds;
    std::size_t sources = 0;

    Ranking(const std::vector<double>& values, const Grouping& grouping)
        : cells(grouping.groups.size()), twiceWins(cells.size()),
          sources(static_cast<std::size_t>(std::ranges::count(grouping.groups, false, &Group::positive))) {
        exceeds.resize(sources * sources);
        negatives.reserve(grouping.rowsOfClass(false));
        positives.reserve(grouping.rowsOfClass(true));
        const Indexes order = risingOrder(values);
        for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
            while (last < order.size() && values[order[last]] == values[order[first]]) {
                ++last;
            }
            addTied(std::span(order).subspan(first, last - first), values[order[first]], grouping.groupOf);
        }
    }

    void addTied(std::span<const std::uint32_t> rows, double value, const Indexes& groupOf) {
        const std::size_t negativesBelow = negatives.size();
        const std::size_t positivesBelow = positives.size();
        for (const std::uint32_t row : rows) {
            const std::uint32_t group = groupOf[row];
            (group < sources ? negatives : positives).push_back(value);
            for (std::size_t other = 0; group < sources && other < sources; ++other) {
                exceeds[group * sources + other] += cells[other];
            }
        }
        for (const std::uint32_t row : rows) {
            const std::uint32_t group = groupOf[row];
            ++cells[group];
            twiceWins[group] += group < sources ? positivesBelow + positives.size() : negativesBelow + negatives.size();
        }
    }

    /// AUC(positives, negatives), with the group in place of its class. NaN if either side is empty.
    double aucWith(std::size_t group) const {
        const std::uint64_t twicePairs = 2 * cells[group] * (group < sources ? positives : negatives).size();
        return static_cast<double>(group < sources ? twicePairs - twiceWins[group] : twiceWins[group]) /
               static_cast<double>(twicePairs);
    }

    double auc() const {
        double wins = 0;
        for (std::size_t group = sources; group < cells.size(); ++group) {
            wins += static_cast<double>(twiceWins[group]);
        }
        return wins / (2.0 * static_cast<double>(positives.size()) * static_cast<double>(negatives.size()));
    }

    /// The distance from 0.5 of the AUC between two sources. Ties cancel out of it.
    double separation(std::size_t a, std::size_t b) const {
        return std::abs(static_cast<double>(exceeds[a * sources + b]) - static_cast<double>(exceeds[b * sources + a])) /
               static_cast<double>(2 * cells[a] * cells[b]);
    }
};

double overDeviation(double difference, const std::vector<double>& values) {
    const double deviation = spreadOf(values).deviation;
    if (!std::isfinite(deviation) || !std::isfinite(difference)) {
        return noValue;
    }
    if (deviation == 0) {
        return difference == 0 ? 0 : noValue; // any real shift is infinitely many SDs
    }
    return difference / deviation;
}

double kolmogorovSmirnov(const std::vector<double>& a, const std::vector<double>& b) {
    std::uint64_t widest = 0;
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
        const double at = std::min(a[i], b[j]);
        for (; i < a.size() && a[i] == at; ++i) {
        }
        for (; j < b.size() && b[j] == at; ++j) {
        }
        widest = std::max<std::uint64_t>(widest,
                                         std::max(i * b.size(), j * a.size()) - std::min(i * b.size(), j * a.size()));
    }
    return static_cast<double>(widest) / static_cast<double>(a.size() * b.size());
}

double twinShift(const ColumnCells& cells) {
    std::vector<double> clean;
    double total = 0;
    for (std::size_t i = 0; i < cells.twin.size(); ++i) {
        if (!std::isnan(cells.twin[i]) && !std::isnan(cells.clean[i])) {
            clean.push_back(cells.clean[i]);
            total += cells.twin[i] - cells.clean[i];
        }
    }
    return overDeviation(std::abs(total) / static_cast<double>(clean.size()), clean);
}

using SetValue = std::function<void(std::string_view, double)>;

void measureSources(const Ranking& ranking, const Plan& plan, const Grouping& grouping, const SetValue& set) {
    std::vector<double> aucs;
    double corpus = 0;
    const std::size_t first = grouping.groups.front().name.empty() ? 1 : 0; // rows without a source sort first
    for (std::size_t source = first; source < ranking.sources; ++source) {
        aucs.push_back(ranking.aucWith(source));
        set(cutName("auc", plan.source, grouping.groups[source].name), aucs.back());
        for (std::size_t other = first; other < source; ++other) {
            corpus = std::max(corpus, ranking.separation(source, other));
        }
    }
    if (aucs.size() > 1) {
        set("source_gap", std::ranges::max(aucs) - std::ranges::min(aucs));
        set("corpus", corpus);
    }
}

void measureDomain(const Ranking& ranking, const std::vector<double>& cells, const SetValue& set) {
    const std::vector<double> sorted = presentInOrder(cells);
    set("ks.positive", kolmogorovSmirnov(sorted, ranking.positives));
    set("ks.negative", kolmogorovSmirnov(sorted, ranking.negatives));
    const double median = percentile(sorted, 50);
    const double negative = percentile(ranking.negatives, 50);
    const double positive = percentile(ranking.positives, 50);
    set("median_shift", overDeviation(median - negative, ranking.negatives));
    if (!std::isnan(median + negative + positive)) {
        set("beyond_both", median < std::min(negative, positive) || median > std::max(negative, positive) ? 1 : 0);
    }
}

} // namespace

NameList valueNames(const Plan& plan, const Grouping& grouping) {
    NameList names;
    const auto addIf = [&](bool exists, const Names& added) {
        for (const std::string& name : exists ? added : Names{}) {
            names.add(name);
        }
    };
    names.add("auc");
    for (const std::string& generator : grouping.namesOfClass(true)) {
        names.add(cutName("auc", plan.generator, generator));
        names.add(cutName("separation", plan.generator, generator));
    }
    const Names sources = grouping.namesOfClass(false);
    for (const std::string& source : sources) {
        names.add(cutName("auc", plan.source, source));
    }
    addIf(sources.size() > 1, {"source_gap", "corpus"});
    addIf(plan.twins.has_value(), {"twin_shift"});
    addIf(plan.unlabelled.has_value(), {"ks.positive", "ks.negative", "median_shift", "beyond_both"});
    names.add("missing");
    return names;
}

std::string shortageIn(const ColumnCells& cells, const Grouping& grouping) {
    std::string shortage;
    const auto require = [&](std::size_t numbers, std::size_t rows, const std::string& noun, const std::string& group) {
        if (shortage.empty() && rows > 0 && 2 * numbers <= rows) {
            shortage = fmt::format("it has numbers in {} of {}{}, and needs them in most", numbers, counted(rows, noun),
                                   group.empty() ? "" : " of " + inQuotes(group));
        }
    };
    std::vector<std::size_t> ofGroup(grouping.groups.size());
    for (std::size_t row = 0; row < cells.labelled.size(); ++row) {
        ofGroup[grouping.groupOf[row]] += std::isnan(cells.labelled[row]) ? 0 : 1;
    }
    std::array<std::size_t, 2> ofClass{};
    for (std::size_t group = 0; group < ofGroup.size(); ++group) {
        ofClass.at(grouping.groups[group].positive ? 1 : 0) += ofGroup[group];
    }
    require(ofClass[0], grouping.rowsOfClass(false), "negative row", "");
    require(ofClass[1], grouping.rowsOfClass(true), "positive row", "");
    for (std::size_t group = 0; group < ofGroup.size(); ++group) {
        if (const Group& own = grouping.groups[group]; !own.name.empty()) {
            require(ofGroup[group], own.rows, "row", own.name);
        }
    }
    std::size_t pairs = 0;
    for (std::size_t i = 0; i < cells.twin.size(); ++i) {
        pairs += std::isnan(cells.twin[i]) || std::isnan(cells.clean[i]) ? 0 : 1;
    }
    require(pairs, cells.twin.size(), "twin pair", "");
    const auto present = std::ranges::count_if(cells.unlabelled, [](double cell) { return !std::isnan(cell); });
    require(static_cast<std::size_t>(present), cells.unlabelled.size(), "unlabelled row", "");
    return shortage;
}

Values measure(const ColumnCells& cells, const Plan& plan, const Grouping& grouping) {
    Values values;
    const SetValue set = [&](std::string_view name, double value) { values.set(name, rounded(value, valueDecimals)); };
    const Ranking ranking(cells.labelled, grouping);
    set("auc", ranking.auc());
    for (std::size_t group = ranking.sources; group < grouping.groups.size(); ++group) {
        if (const std::string& generator = grouping.groups[group].name; !generator.empty()) {
            set(cutName("auc", plan.generator, generator), ranking.aucWith(group));
            set(cutName("separation", plan.generator, generator), std::abs(ranking.aucWith(group) - 0.5));
        }
    }
    measureSources(ranking, plan, grouping, set);
    set("twin_shift", twinShift(cells));
    measureDomain(ranking, cells.unlabelled, set);
    set("missing", static_cast<double>(cells.labelled.size() - ranking.positives.size() - ranking.negatives.size()));
    return values;
}

} // namespace gatehouse::features
