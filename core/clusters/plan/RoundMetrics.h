// The values of a round: what each is called, what it means, how it is counted, and over which clusters.
#pragma once

#include "core/clusters/plan/Signals.h"

namespace gatehouse::clusters {

/// The gate that accepts everything.
constexpr const char* acceptAll = "all";
constexpr const char* pooledScope = "pooled";
constexpr const char* agreementScope = "agreement";

/// What one gate did with some labelled clusters.
struct GateCounts {
    std::size_t accepted = 0;
    /// Clusters with a label of at least 1 and of 2: those that are accepted, and all.
    std::array<std::size_t, 2> positives{};
    std::array<std::size_t, 2> available{};
    std::size_t situations = 0;
    /// All items, those in an accepted cluster, and those in several.
    std::size_t items = 0;
    std::size_t covered = 0;
    std::size_t overlap = 0;
    /// Accepted clusters that were grown, and those of them that a gate stopped.
    std::size_t grown = 0;
    std::size_t stopped = 0;
    std::size_t spent = 0;
    std::size_t labelled = 0;

    void count(int label, bool isAccepted);
    /// The chance that as many clusters, picked at random, hold as many with at least that label: Fisher's exact test.
    double luck(int level) const;
};

struct RoundMetric {
    /// A share of clusters has an interval, and a rule on a share of nothing fails.
    enum class Unit { Count, ShareOfClusters, ShareOfItems, Chance };
    enum class Over { Accepted, Labelled, Spent };
    enum class Column { Always, IfAny, Never };
    struct Fraction {
        std::size_t part = 0;
        std::size_t whole = 1;
    };

    std::string_view name;
    Better better;
    Unit unit;
    Fraction (*measure)(const GateCounts&);
    std::string_view meaning;
    /// In a round's table.
    Column column = Column::Always;
    /// The clusters behind it.
    int leastLabel = 0;
    Over over = Over::Accepted;

    /// `key` says whose counts they are.
    void set(const GateCounts& counts, ValueKey key, Values& values) const;
};

std::span<const RoundMetric> roundMetrics();
/// Those that a round has. Luck is among them only where a rule names it, so reports that were locked without it
/// verify.
std::vector<RoundMetric> metricsOf(const RoundSpec& round);
/// Those that `GateCounts::count` is enough for, which a search reports.
std::span<const RoundMetric> labelMetrics();
/// A value about the readers, such as "agreement.alpha".
ValueKey agreementKey(std::string metric, std::optional<Slice> by = std::nullopt);

/// Some of a round's clusters, for which results are counted.
struct ClusterGroup {
    ValueScope scope;
    Names sets;
    std::optional<Band> band;

    void jsonFields(auto& field) {
        std::string name = scope.text();
        field("name", name);
        field("sets", sets);
        field.ifAny("sizes", band);
        if (scope.name.empty()) { // it is being read
            scope = ValueScope::parse(name);
        }
    }
};

void to_json(Json& json, const Band& band);
void from_json(const Json& json, Band& band);

/// Each set, `pooled`, the plan's unions of them and any "A+B" that a success rule spells; each also by band.
std::vector<ClusterGroup> groupsOf(const Plan& plan, const RoundSpec& round);
/// With the values of `gates` and of accept-all.
NameList roundNames(const Plan& plan, const RoundSpec& round, Names gates);
/// Each group and gate whose results a success rule reads, sorted by their names.
std::vector<std::pair<ClusterGroup, std::string>> resultsReadBy(const Gate& success, const NameList& names,
                                                                const std::vector<ClusterGroup>& groups);

std::string meaningOfValue(std::string_view name);

} // namespace gatehouse::clusters
