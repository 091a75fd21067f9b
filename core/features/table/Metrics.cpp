#include "core/features/table/Metrics.h"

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

/// One column, ready to be measured.
struct Sample {
    const ColumnCells& cells;
    Ranking ranking;
    /// The test domain's numbers, rising.
    std::vector<double> domain;
    /// Rows without a source are a group that sorts first, and that no metric compares.
    std::size_t firstSource = 0;
    /// The generator or source in hand.
    std::size_t group = 0;
};

double twinShift(const Sample& sample) {
    const ColumnCells& cells = sample.cells;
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

double sourceGap(const Sample& sample) {
    std::vector<double> aucs;
    for (std::size_t source = sample.firstSource; source < sample.ranking.sources; ++source) {
        aucs.push_back(sample.ranking.aucWith(source));
    }
    return std::ranges::max(aucs) - std::ranges::min(aucs);
}

double corpusCue(const Sample& sample) {
    double widest = 0;
    for (std::size_t source = sample.firstSource; source < sample.ranking.sources; ++source) {
        for (std::size_t other = sample.firstSource; other < source; ++other) {
            widest = std::max(widest, sample.ranking.separation(source, other));
        }
    }
    return widest;
}

double medianShift(const Sample& sample) {
    const std::vector<double>& negatives = sample.ranking.negatives;
    return overDeviation(percentile(sample.domain, 50) - percentile(negatives, 50), negatives);
}

double beyondBoth(const Sample& sample) {
    const double median = percentile(sample.domain, 50);
    const double negative = percentile(sample.ranking.negatives, 50);
    const double positive = percentile(sample.ranking.positives, 50);
    const bool beyond = median < std::min(negative, positive) || median > std::max(negative, positive);
    return std::isnan(median + negative + positive) ? noValue : static_cast<double>(beyond);
}

/// What a metric needs. The first two give it once for each such group.
enum class Needs { Generator, Source, Nothing, TwoSources, Twins, TestDomain };

struct Metric {
    ValueKey key;
    Needs needs;
    Better better;
    /// NaN where there is no value.
    double (*measure)(const Sample&);
    std::string_view meaning;

    bool isByGroup() const { return needs == Needs::Generator || needs == Needs::Source; }
};

constexpr std::string_view groupAucMeaning =
    "The AUC with only this generator's positives, or only this source's negatives. 0.5 is blind.";
const ValueKey separationKey{.metric = "separation"};

/// In the report's order.
const std::vector<Metric> metrics{
    {keys::auc, Needs::Nothing, Better::Unknown, [](auto& it) { return it.ranking.auc(); },
     "The chance that a positive's value exceeds a negative's, ties counting half. 0.5 is blind."},
    {keys::auc, Needs::Generator, Better::Unknown, [](auto& it) { return it.ranking.aucWith(it.group); },
     groupAucMeaning},
    {separationKey, Needs::Generator, Better::Higher,
     [](auto& it) { return std::abs(it.ranking.aucWith(it.group) - 0.5); },
     "How far this generator's AUC against all negatives lies from 0.5: 0 is blind, 0.5 is perfect."},
    {keys::auc, Needs::Source, Better::Unknown, [](auto& it) { return it.ranking.aucWith(it.group); }, groupAucMeaning},
    {keys::sourceGap, Needs::TwoSources, Better::Lower, sourceGap,
     "The highest AUC against one source minus the lowest. High means the sources disagree."},
    {keys::corpus, Needs::TwoSources, Better::Lower, corpusCue,
     "How well the column tells two real sources apart, from 0 to 0.5. High means a corpus cue."},
    {keys::twinShift, Needs::Twins, Better::Lower, twinShift,
     "The mean change through the codec, in SDs of the clean rows. High means a codec cue."},
    {keys::ksPositive, Needs::TestDomain, Better::Lower,
     [](auto& it) { return kolmogorovSmirnov(it.domain, it.ranking.positives); },
     "The Kolmogorov–Smirnov distance of the test domain from the positives, from 0 to 1."},
    {keys::ksNegative, Needs::TestDomain, Better::Lower,
     [](auto& it) { return kolmogorovSmirnov(it.domain, it.ranking.negatives); },
     "The Kolmogorov–Smirnov distance of the test domain from the negatives, from 0 to 1."},
    {keys::medianShift, Needs::TestDomain, Better::Unknown, medianShift,
     "The test domain's median minus the negatives', in SDs of the negatives."},
    {{.metric = "beyond_both"},
     Needs::TestDomain,
     Better::Lower,
     beyondBoth,
     "1 if the test domain's median lies outside the two class medians, else 0."},
    {keys::missing, Needs::Nothing, Better::Lower,
     [](auto& it) {
         return static_cast<double>(it.cells.labelled.size() - it.ranking.positives.size() -
                                    it.ranking.negatives.size());
     },
     "How many of the rows have no number in this column."}};

const Metric* metricOf(ValueKey key) {
    const bool byGroup = std::exchange(key.by, std::nullopt).has_value();
    const auto found = std::ranges::find_if(
        metrics, [&](const Metric& metric) { return metric.key == key && metric.isByGroup() == byGroup; });
    return found == metrics.end() ? nullptr : &*found;
}

/// The groups for which a metric has a value. One that is not by group has a single entry, or none if its need is
/// unmet.
Indexes groupsWith(Needs needs, const Plan& plan, const Grouping& grouping) {
    Indexes groups;
    switch (needs) {
    case Needs::Nothing: return {0};
    case Needs::TwoSources: return Indexes(grouping.namesOfClass(false).size() > 1 ? 1 : 0);
    case Needs::Twins: return Indexes(plan.twins ? 1 : 0);
    case Needs::TestDomain: return Indexes(plan.unlabelled ? 1 : 0);
    case Needs::Generator:
    case Needs::Source: groups = firstIndexes(grouping.groups.size());
    }
    std::erase_if(groups, [&](std::uint32_t i) {
        return grouping.groups[i].name.empty() || grouping.groups[i].positive != (needs == Needs::Generator);
    });
    return groups;
}

/// Visits each value that a column should have. Neighbours in the table that need the same go group by group.
template <typename Visit>
void forEachValue(const Plan& plan, const Grouping& grouping, Visit visit) {
    for (auto first = metrics.begin(), last = first; first != metrics.end(); first = last) {
        last = std::find_if(first, metrics.end(), [&](const Metric& metric) { return metric.needs != first->needs; });
        for (const std::uint32_t group : groupsWith(first->needs, plan, grouping)) {
            for (const Metric& metric : std::span(first, last)) {
                ValueKey key = metric.key;
                if (metric.isByGroup()) {
                    key.by = {metric.needs == Needs::Generator ? plan.generator : plan.source,
                              grouping.groups[group].name};
                }
                visit(metric, key, group);
            }
        }
    }
}

} // namespace

ValueKey separationOf(const std::string& field, const std::string& generator) {
    return {.metric = separationKey.metric, .by = Slice{field, generator}};
}

Better betterOf(const ValueKey& key) {
    const Metric* metric = metricOf(key);
    return metric == nullptr ? Better::Unknown : metric->better;
}

std::string meaningOfValue(const ValueKey& key) {
    const Metric* metric = metricOf(key);
    return std::string(metric == nullptr ? "" : metric->meaning);
}

NameList valueNames(const Plan& plan, const Grouping& grouping) {
    NameList names;
    forEachValue(plan, grouping, [&](const Metric&, const ValueKey& key, std::size_t) { names.add(key); });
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
    Sample sample{cells,
                  {cells.labelled, grouping},
                  presentInOrder(cells.unlabelled),
                  grouping.groups.front().name.empty() ? 1U : 0U};
    Values values;
    forEachValue(plan, grouping, [&](const Metric& metric, const ValueKey& key, std::size_t group) {
        sample.group = group;
        values.set(key, rounded(metric.measure(sample), valueDecimals));
    });
    return values;
}

} // namespace gatehouse::features
