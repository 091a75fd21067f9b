#include "core/clusters/plan/RoundMetrics.h"

#include "core/io/Limits.h"
#include "core/stats/Shares.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

using Unit = RoundMetric::Unit;
using Over = RoundMetric::Over;
using Column = RoundMetric::Column;
using Fraction = RoundMetric::Fraction;

Fraction inMillionths(double chance) {
    constexpr std::size_t million = 1'000'000;
    return {static_cast<std::size_t>(std::llround(chance * million)), million};
}

constexpr std::size_t labelMetricCount = 7; // they come first
constexpr std::array allRoundMetrics{
    RoundMetric{"accepted", Better::Unknown, Unit::Count, [](const GateCounts& of) { return Fraction{of.accepted}; },
                "Labelled clusters that the gate accepts."},
    RoundMetric{"positives1", Better::Higher, Unit::Count,
                [](const GateCounts& of) { return Fraction{of.positives[0]}; }, "Accepted clusters labelled 1 or 2.",
                Column::Never, 1},
    RoundMetric{"precision1", Better::Higher, Unit::ShareOfClusters,
                [](const GateCounts& of) { return Fraction{of.positives[0], of.accepted}; },
                "The share of accepted clusters that are labelled 1 or 2."},
    RoundMetric{"recall1", Better::Higher, Unit::ShareOfClusters,
                [](const GateCounts& of) { return Fraction{of.positives[0], of.available[0]}; },
                "The share of clusters labelled 1 or 2 that the gate accepts.", Column::Always, 1, Over::Labelled},
    RoundMetric{"positives2", Better::Higher, Unit::Count,
                [](const GateCounts& of) { return Fraction{of.positives[1]}; }, "Accepted clusters labelled 2.",
                Column::Never, 2},
    RoundMetric{"precision2", Better::Higher, Unit::ShareOfClusters,
                [](const GateCounts& of) { return Fraction{of.positives[1], of.accepted}; },
                "The share of accepted clusters that are labelled 2."},
    RoundMetric{"recall2", Better::Higher, Unit::ShareOfClusters,
                [](const GateCounts& of) { return Fraction{of.positives[1], of.available[1]}; },
                "The share of clusters labelled 2 that the gate accepts.", Column::Always, 2, Over::Labelled},
    RoundMetric{"situations", Better::Higher, Unit::Count, [](const GateCounts& of) { return Fraction{of.situations}; },
                "Distinct names among the accepted clusters labelled 1 or 2.", Column::Always, 1},
    RoundMetric{"coverage", Better::Higher, Unit::ShareOfItems,
                [](const GateCounts& of) { return Fraction{of.covered, of.items}; },
                "The share of all items that are in an accepted cluster."},
    RoundMetric{"overlap", Better::Lower, Unit::Count, [](const GateCounts& of) { return Fraction{of.overlap}; },
                "Items that are in more than one accepted cluster.", Column::IfAny},
    RoundMetric{"gate_stopped", Better::Unknown, Unit::ShareOfClusters,
                [](const GateCounts& of) { return Fraction{of.stopped, of.grown}; },
                "Of the accepted clusters that were grown, the share that the gate stopped before the cap.",
                Column::IfAny},
    RoundMetric{"spent", Better::Unknown, Unit::Count, [](const GateCounts& of) { return Fraction{of.spent}; },
                "Clusters left out because their labels tuned this gate, or one that shaped the set.", Column::IfAny, 0,
                Over::Spent},
    RoundMetric{"luck1", Better::Lower, Unit::Chance, [](const GateCounts& of) { return inMillionths(of.luck(1)); },
                "The chance that as many clusters, picked at random, hold as many labelled 1 or 2.", Column::Never},
    RoundMetric{"luck2", Better::Lower, Unit::Chance, [](const GateCounts& of) { return inMillionths(of.luck(2)); },
                "The chance that as many clusters, picked at random, hold as many labelled 2.", Column::Never},
};

bool isMadeOf(const Plan& plan, const std::string& set, const Names& allowed, Names& parts, Names& visited) {
    if (contains(allowed, set)) {
        addOnce(parts, set);
        return true;
    }
    const SetSpec* spec = findNamed(plan.sets, set);
    if (contains(visited, set)) {
        return true;
    }
    visited.push_back(set);
    return spec != nullptr && spec->form == Form::Union && std::ranges::all_of(spec->parents, [&](const auto& parent) {
               return isMadeOf(plan, parent, allowed, parts, visited);
           });
}

void addSpelledUnions(const RoundSpec& round, std::vector<ClusterGroup>& groups) {
    for (const Gate& success : round.success) {
        for (const std::string& mention : success.mentions()) {
            const std::string name = mention.substr(0, mention.find_first_of(".["));
            const std::string lines = replacedAll(name, "+", "\n");
            const auto spelled = linesOf(lines);
            const Names parts(spelled.begin(), spelled.end());
            if (parts.size() > 1 && std::ranges::count(groups, ValueScope{name}, &ClusterGroup::scope) == 0 &&
                std::ranges::all_of(parts, [&](const std::string& part) { return contains(round.sets, part); })) {
                groups.push_back({{name}, parts});
            }
        }
    }
}

} // namespace

void GateCounts::count(int label, bool isAccepted) {
    ++labelled;
    accepted += isAccepted ? 1 : 0;
    for (int level = 0; level < label; ++level) {
        ++available.at(level);
        positives.at(level) += isAccepted ? 1 : 0;
    }
}

double GateCounts::luck(int level) const {
    const std::size_t good = available.at(level - 1);
    const std::size_t found = positives.at(level - 1);
    // The hypergeometric weights, outwards from the largest so that none overflows.
    const auto ratioToNext = [&](std::size_t hits) {
        return static_cast<double>((good - hits) * (accepted - hits)) /
               static_cast<double>((hits + 1) * (labelled + hits + 1 - good - accepted));
    };
    const std::size_t likeliest = (accepted + 1) * (good + 1) / (labelled + 2);
    double all = 0;
    double asMany = 0;
    const auto add = [&](std::size_t hits, double weight) {
        all += weight;
        asMany += hits >= found ? weight : 0;
        return weight;
    };
    double weight = add(likeliest, 1);
    for (std::size_t hits = likeliest; hits < std::min(good, accepted); ++hits) {
        weight = add(hits + 1, weight * ratioToNext(hits));
    }
    weight = 1;
    for (std::size_t hits = likeliest; hits > 0 && labelled + hits > good + accepted; --hits) {
        weight = add(hits - 1, weight / ratioToNext(hits - 1));
    }
    return asMany / all;
}

void RoundMetric::set(const GateCounts& counts, ValueKey key, Values& values) const {
    const auto part = static_cast<double>(measure(counts).part);
    const auto whole = static_cast<double>(measure(counts).whole);
    key.metric = name;
    values.set(key, rounded(part / whole, signalDecimals));
    if (unit == Unit::ShareOfClusters) {
        const Bounds interval = wilsonInterval(part, whole);
        values.set(key.as(Statistic::Low), rounded(interval.low, signalDecimals));
        values.set(key.as(Statistic::High), rounded(interval.high, signalDecimals));
    }
}

std::span<const RoundMetric> roundMetrics() {
    return allRoundMetrics;
}

std::vector<RoundMetric> metricsOf(const RoundSpec& round) {
    Names named;
    for (const Gate& claim : round.claims()) {
        for (const std::string& mention : claim.mentions()) {
            named.push_back(mention.substr(mention.rfind('.') + 1));
        }
    }
    std::vector<RoundMetric> metrics;
    std::ranges::copy_if(allRoundMetrics, std::back_inserter(metrics), [&](const RoundMetric& metric) {
        return metric.unit != Unit::Chance || contains(named, std::string(metric.name));
    });
    return metrics;
}

std::span<const RoundMetric> labelMetrics() {
    return roundMetrics().first(labelMetricCount);
}

ValueKey agreementKey(std::string metric, std::optional<Slice> by) {
    return {.scope = {agreementScope}, .metric = std::move(metric), .by = std::move(by)};
}

void to_json(Json& json, const Band& band) {
    json = {band.least, std::min(band.most, limits::vectorRows)};
}

void from_json(const Json& json, Band& band) {
    std::tie(band.least, band.most) = json.get<std::pair<std::size_t, std::size_t>>();
}

std::vector<ClusterGroup> groupsOf(const Plan& plan, const RoundSpec& round) {
    std::vector<ClusterGroup> whole;
    for (const SetSpec& set : plan.sets) {
        Names parts;
        Names visited;
        if (isMadeOf(plan, set.name, round.sets, parts, visited)) {
            whole.push_back({{set.name}, parts});
        }
    }
    addSpelledUnions(round, whole);
    whole.push_back({{pooledScope}, round.sets});
    std::vector<ClusterGroup> groups;
    for (const ClusterGroup& group : whole) {
        groups.push_back(group);
        for (const Band& band : plan.bands) {
            groups.push_back({group.scope.slicedBy("size", band.name), group.sets, band});
        }
    }
    return groups;
}

NameList roundNames(const Plan& plan, const RoundSpec& round, Names gates) {
    gates.insert(gates.begin(), acceptAll);
    NameList names;
    const auto add = [&](const ValueKey& key, bool hasInterval, Absence absence) {
        names.add(key, absence);
        if (hasInterval) {
            names.add(key.as(Statistic::Low), absence);
            names.add(key.as(Statistic::High), absence);
        }
    };
    const std::vector<RoundMetric> metrics = metricsOf(round);
    for (const ClusterGroup& group : groupsOf(plan, round)) {
        for (const std::string& gate : gates) {
            for (const RoundMetric& metric : metrics) {
                const bool isShare = metric.unit == Unit::ShareOfClusters;
                add({group.scope, gate, std::string(metric.name)}, isShare,
                    isShare ? Absence::Fails : Absence::Invalidates);
            }
        }
    }
    if (round.isBlind()) {
        add(agreementKey("alpha"), true, Absence::Invalidates);
        add(agreementKey("consistency"), false, Absence::Invalidates);
    }
    return names;
}

std::vector<std::pair<ClusterGroup, std::string>> resultsReadBy(const Gate& success, const NameList& names,
                                                                const std::vector<ClusterGroup>& groups) {
    std::vector<std::pair<ClusterGroup, std::string>> read;
    for (const std::string& name : signalsOf(success, names)) {
        const ValueKey key = ValueKey::parseOwn(name);
        if (const RoundMetric* metric = findNamed(allRoundMetrics, key.metric);
            metric != nullptr && metric->over != Over::Spent) {
            read.emplace_back(*std::ranges::find(groups, key.scope, &ClusterGroup::scope), key.parameter);
        }
    }
    const auto byName = [](const auto& one) { return std::pair(one.first.scope.text(), one.second); };
    std::ranges::sort(read, {}, byName);
    read.erase(std::ranges::unique(read, {}, byName).begin(), read.end());
    return read;
}

std::string meaningOfValue(std::string_view name) {
    static const std::map<std::string, std::string_view> ofLabels{
        {"label", "The label that a reader gave: 2 a situation, 1 a theme, 0 nothing nameable."},
        {"alpha", "Krippendorff's ordinal α between the readers: 1 is full agreement, 0 is chance."},
        {"kappa", "Cohen's κ with linear weights between two readers."},
        {"consistency", "The share of repeated clusters to which a reader gave the same label both times."}};
    if (name.starts_with(fitPrefix)) {
        return "Model-labelled: the share of the members shown that this judge says fit one situation.";
    }
    const ValueKey key = ValueKey::parseOwn(name);
    const auto signalList = signalTable();
    if (const Signal* signal = findNamed(signalList, key.metric)) {
        return std::string(signal->meaning);
    }
    const RoundMetric* metric = findNamed(allRoundMetrics, key.metric);
    if (metric == nullptr && !ofLabels.contains(key.metric)) {
        return "";
    }
    return fmt::format("{}{}", metric != nullptr ? metric->meaning : ofLabels.at(key.metric),
                       key.statistic == Statistic::Estimate ? "" : " This is one end of its 95% interval.");
}

} // namespace gatehouse::clusters
