#include "core/sweep/brief/TableWords.h"

#include "core/report/TradeOffs.h"
#include "core/sweep/brief/Brief.h"
#include "core/sweep/table/Metrics.h"

namespace gatehouse::sweep {
namespace {

using Standing = Change::Standing;

std::string metricInWords(const Report& report, const ValueKey& key) {
    if (const DeclaredMetric* own = findNamed(report.metrics, key.metric)) {
        return own->name + (own->higherIsBetter ? "\nhigher is better" : "\nlower is better");
    }
    static const std::map<std::string, std::string> words{{"p_fa", "false alarms\nas shipped"},
                                                          {"p_miss", "misses\nas shipped"},
                                                          {"argmin_fa", "false alarms\nat least cost"},
                                                          {"argmin_miss", "misses\nat least cost"},
                                                          {"eer", "equal error\nrate"},
                                                          {"auc", "area under\nthe curve"},
                                                          {"actual", "actual cost\n"},
                                                          {"macro", "mean of folds\n"}};
    if (metricOf(key)->isCell()) {
        return "least cost\n" + key.metric;
    }
    return words.contains(key.metric) ? words.at(key.metric) + key.parameter : "";
}

/// Only where the baseline was measured on the same rows, as equal counts of them show.
std::optional<double> gainIn(const Report& report, const Row& row, const ValueKey& key) {
    if (const auto locked = row.values.find(key.as(Relation::Delta))) {
        return locked;
    }
    const std::string named = report.baselineOf(row);
    const Row* baseline = findNamed(report.rows, named.empty() ? currentName : named);
    if (baseline == nullptr || baseline == &row) {
        return std::nullopt;
    }
    // The threshold and the ranks come from the fit rows, so every population that it has must be whole.
    const bool sameRows = std::ranges::all_of(report.columns, [&](const std::string& cell) {
        const ValueKey rows = rowsOf(ValueKey::parse(cell).scope);
        return !row.values.find(rows) || row.values.find(rows) == baseline->values.find(rows);
    });
    const auto own = row.values.find(key);
    const auto other = baseline->values.find(key);
    return sameRows && own && other
               ? std::optional(rounded(asLoss(key, *other - *own, report.metrics), report.decimals))
               : std::nullopt;
}

std::optional<RowFindings::Range> rangeOfGain(const Row& row, const ValueKey& key, const RowFindings& found) {
    const auto low = row.values.find(key.as(Relation::Delta).as(Statistic::P5));
    const auto high = row.values.find(key.as(Relation::Delta).as(Statistic::P95));
    if (low && high) {
        return {{*low, *high}};
    }
    return found.gains.contains(key) ? std::optional(found.gains.at(key)) : std::nullopt;
}

std::pair<Standing, std::string> weighGain(double gain, const Row& row, const ValueKey& key, const RowFindings& found) {
    const char* way = gain > 0 ? "Better" : "Worse";
    if (gain > 0 &&
        fmt::format(", {}, ", row.inSample).find(fmt::format(", {}, ", key.scope.name)) != std::string::npos) {
        return {Standing::Unweighed, "Better, but in sample: it was fitted on these very rows."};
    }
    if (const auto luck = row.values.find(key.as(Relation::Delta).as(Statistic::Luck)); luck && gain > 0) {
        const bool beyond = holds(*luck, Operator::AtMost, mostLuck);
        return {beyond ? Standing::Better : Standing::WithinNoise,
                fmt::format("Better, {} noise: its luck is {}.", beyond ? "beyond" : "but within", compact(*luck, 4))};
    }
    const auto range = rangeOfGain(row, key, found);
    if (!range) {
        return {Standing::Unweighed, fmt::format("{}, but not weighed against noise.", way)};
    }
    const bool beyond = holds(gain > 0 ? range->low : -range->high, Operator::Above, 0);
    const Standing clear = gain > 0 ? Standing::Better : Standing::Worse;
    return {beyond ? clear : Standing::WithinNoise,
            fmt::format("{}, {} noise: the gain's 90% interval is {} to {}. That does not allow for other rivals.", way,
                        beyond ? "beyond" : "but within", compact(range->low, 4), compact(range->high, 4))};
}

} // namespace

Names columnsForPeople(const Report& report) {
    std::vector<ValueScope> populations;
    for (const Names& names : {mostGatedFirst(report), report.columns}) {
        for (const std::string& name : names) {
            if (const ValueScope scope = ValueKey::parse(name).scope; !contains(populations, scope)) {
                populations.push_back(scope);
            }
        }
    }
    Names columns;
    for (const ValueScope& population : populations) {
        const std::size_t before = columns.size();
        std::ranges::copy_if(report.columns, std::back_inserter(columns),
                             [&](const std::string& cell) { return ValueKey::parse(cell).scope == population; });
        for (const char* rate : {"p_fa", "p_miss"}) {
            if (columns.size() > before && report.metrics.empty()) {
                columns.push_back(ValueKey{.scope = population, .metric = rate}.text());
            }
        }
    }
    return columns;
}

ColumnHeading headingInWords(const Report& report, const ValueKey& key) {
    const std::string words = key == key.base() && metricOf(key) != nullptr ? metricInWords(report, key) : "";
    return words.empty() ? headingOf(key) : ColumnHeading{key.scope.text(), words};
}

std::optional<Change> changeIn(const Report& report, const Row& row, const ValueKey& key, const RowFindings& found) {
    const auto gain =
        key == key.base() && betterOf(key, report.metrics) != Better::Unknown ? gainIn(report, row, key) : std::nullopt;
    if (!gain || *gain == 0) {
        return gain ? std::optional(Change{}) : std::nullopt;
    }
    auto [standing, grounds] = weighGain(*gain, row, key, found);
    return Change{-asLoss(key, *gain, report.metrics), standing, std::move(grounds)};
}

} // namespace gatehouse::sweep
