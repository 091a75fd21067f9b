// The signals of a cluster: what each is called, what it means, and how it is measured.
#pragma once

#include "core/clusters/plan/Plan.h"

namespace gatehouse::clusters {

/// Every signal is rounded to this many decimals before any gate sees it.
constexpr int signalDecimals = 6;

/// The work that a signal needs. A row lists its signals in this order.
enum class SignalSource { Counts, Pairs, WeakestMember, RandomSets, Prose, StabilityRuns, Words };

/// What that work finds out about one cluster. A number that is not finite gives no signal.
struct ClusterFacts {
    double size = 0;
    double stories = 0;
    /// Of the stories' numbers of members.
    double largest = 0;
    double sumOfSquares = 0;
    /// Mean cosines over pairs of members.
    double all = 0;
    double across = 0;
    double within = 0;
    double baseline = 0;
    double weakest = 0;
    double zScore = 0;
    double shareBelow = 0;
    double proseGain = 0;
    double together = 0;
    double tellingWord = 0;
    double dominantWord = 0;
};

struct Signal {
    std::string_view name;
    Better better;
    SignalSource source;
    double (*measure)(const ClusterFacts&);
    std::string_view meaning;
    /// Whether it says nothing when each item is its own story.
    bool needsStories = false;
};

/// All but the judges' FIT and the plan's own.
std::span<const Signal> signalTable();
/// Sets the signals of that source.
void setSignals(SignalSource source, const ClusterFacts& facts, Values& values);
bool drawsOn(const Names& signalList, SignalSource source);

/// What `candidate` may use.
NameList countNames();
NameList signalNames(const Plan& plan);
/// The names that a gate reads, with its wildcards spelled out.
Names signalsOf(const Gate& gate, const NameList& signalList);
/// Whether one of those signals comes from a table of clusters, so that no other cluster has it.
bool readsRowsOfATable(const Names& signalList, const Plan& plan);
constexpr std::string_view fitPrefix = "FIT.";
/// The judges whose FIT is among those signals.
Names judgesAmong(const Names& signalList);

} // namespace gatehouse::clusters
