// What a value is of. It becomes a name such as "delta.wild[generator=a].even.p5" only in files, rules and views.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

struct Slice {
    std::string field;
    /// Any text.
    std::string value;

    auto operator<=>(const Slice&) const = default;
};

/// What is measured: a population or a set of clusters, whole or sliced.
struct ValueScope {
    std::string name;
    std::vector<Slice> slices;

    ValueScope slicedBy(std::string_view field, std::string_view value) const;
    std::string text() const;
    static ValueScope parse(std::string_view text);
    auto operator<=>(const ValueScope&) const = default;
};

/// Whether a value is the row's own, its gain over the baseline, its distance from the best rival, or the baseline's.
enum class Relation { Own, Delta, Gap, Current };
/// Whether it is the estimate, a figure of its bootstrap or of its luck, or an end of a 95% interval.
enum class Statistic { Estimate, P5, P50, P95, ShareBetter, Luck, SmallestGain, Low, High };

struct ValueKey {
    /// Unnamed for a value of the row itself, such as "S1".
    ValueScope scope;
    /// The cost, step or gate under which the metric is taken, if it needs one.
    std::string parameter;
    std::string metric;
    /// Slices the metric, not the scope: "auc[source=studio]".
    std::optional<Slice> by;
    Relation relation = Relation::Own;
    Statistic statistic = Statistic::Estimate;

    ValueKey as(Relation other) const;
    ValueKey as(Statistic other) const;
    /// The row's own estimate, from which this is derived.
    ValueKey base() const { return as(Relation::Own).as(Statistic::Estimate); }

    std::string text() const;
    /// Takes any text, which `text` gives back.
    static ValueKey parse(std::string_view text);
    /// For kinds that compare no rows, where a scope may be called "delta".
    static ValueKey parseOwn(std::string_view text);
    auto operator<=>(const ValueKey&) const = default;
};

/// `*` stands for any text inside one segment. Dots part the segments, except between brackets.
bool nameMatches(std::string_view pattern, std::string_view name);
/// Whether no scope may be called so, since it starts derived values' names.
bool isRelation(std::string_view segment);
/// Whether a declared name can be a segment that a rule can spell.
bool isPlainSegment(std::string_view name);

enum class Better { Unknown, Lower, Higher };

} // namespace gatehouse
