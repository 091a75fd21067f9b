#include "core/clusters/plan/Signals.h"

namespace gatehouse::clusters {
namespace {

constexpr std::array allSignals{
    Signal{"size", Better::Unknown, SignalSource::Counts, [](const ClusterFacts& of) { return of.size; },
           "The number of members."},
    Signal{"stories", Better::Higher, SignalSource::Counts, [](const ClusterFacts& of) { return of.stories; },
           "The number of distinct stories.", true},
    Signal{"dominant", Better::Lower, SignalSource::Counts, [](const ClusterFacts& of) { return of.largest / of.size; },
           "The largest story's share of the members.", true},
    Signal{"coherence", Better::Higher, SignalSource::Pairs, [](const ClusterFacts& of) { return of.all; },
           "The mean cosine over all pairs of members."},
    Signal{"coherence_gap", Better::Higher, SignalSource::Pairs,
           [](const ClusterFacts& of) { return of.all - of.baseline; },
           "Coherence less the median of the clusters of five or more in the partition it came from."},
    Signal{"S1", Better::Higher, SignalSource::Pairs, [](const ClusterFacts& of) { return of.across; },
           "Cohesion: the mean cosine over pairs of members from different stories."},
    Signal{"S2", Better::Higher, SignalSource::Pairs,
           [](const ClusterFacts& of) { return of.stories == of.size ? 1 : of.across / of.within; },
           "S1 over the mean cosine of pairs from the same story; 1 if there are none.", true},
    Signal{"S3", Better::Higher, SignalSource::Pairs, [](const ClusterFacts& of) { return of.size / of.sumOfSquares; },
           "How evenly stories are represented: the inverse Simpson index of their counts, over the size.", true},
    Signal{"S4", Better::Lower, SignalSource::Prose, [](const ClusterFacts& of) { return of.proseGain; },
           "The mean prose cosine over pairs from different stories, less the same over the whole corpus."},
    Signal{"S5", Better::Higher, SignalSource::StabilityRuns, [](const ClusterFacts& of) { return of.together; },
           "Stability: the share of runs that put two members together, averaged over pairs."},
    Signal{"S6", Better::Lower, SignalSource::Words, [](const ClusterFacts& of) { return of.tellingWord; },
           "The share of members with the word whose odds ratio against non-members is highest."},
    Signal{"W", Better::Lower, SignalSource::Words, [](const ClusterFacts& of) { return of.dominantWord; },
           "The largest share of members with one word that is far commoner here than chance allows."},
    Signal{"MMIN", Better::Higher, SignalSource::WeakestMember, [](const ClusterFacts& of) { return of.weakest; },
           "The weakest member's mean cosine to the members of other stories."},
    Signal{"Z1", Better::Higher, SignalSource::RandomSets, [](const ClusterFacts& of) { return of.zScore; },
           "S1 as a z-score against random sets of the same size that meet the candidate conditions."},
    Signal{"PCT", Better::Higher, SignalSource::RandomSets, [](const ClusterFacts& of) { return of.shareBelow; },
           "The share of those random sets whose S1 is lower."},
};

} // namespace

std::span<const Signal> signalTable() {
    return allSignals;
}

void setSignals(SignalSource source, const ClusterFacts& facts, Values& values) {
    for (const Signal& signal : allSignals) {
        if (signal.source == source) {
            values.set(signal.name, rounded(signal.measure(facts), signalDecimals));
        }
    }
}

bool drawsOn(const Names& signalList, SignalSource source) {
    return std::ranges::any_of(
        allSignals, [&](const Signal& signal) { return signal.source == source && contains(signalList, signal.name); });
}

NameList countNames() {
    NameList names;
    for (const Signal& signal : allSignals) {
        if (signal.source == SignalSource::Counts) {
            names.add(signal.name);
        }
    }
    return names;
}

NameList signalNames(const Plan& plan) {
    NameList names;
    for (const Signal& signal : allSignals) {
        if ((signal.source != SignalSource::Prose || plan.prose) &&
            (signal.source != SignalSource::StabilityRuns || !plan.stability.empty())) {
            names.add(signal.name);
        }
    }
    for (const OwnSignalSpec& own : plan.ownSignals) {
        names.add(own.name);
    }
    for (const JudgeSpec& judge : plan.judges) {
        names.add(std::string(fitPrefix) + judge.name);
    }
    return names;
}

Names signalsOf(const Gate& gate, const NameList& signalList) {
    Names found;
    for (const std::string& mention : gate.mentions()) {
        for (const std::string& name : signalList.matching(mention)) {
            addOnce(found, name);
        }
    }
    return found;
}

bool readsRowsOfATable(const Names& signalList, const Plan& plan) {
    return std::ranges::any_of(plan.ownSignals, [&](const OwnSignalSpec& own) {
        return !own.rowField.empty() && contains(signalList, own.name);
    });
}

Names judgesAmong(const Names& signalList) {
    Names judges;
    for (const std::string& name : signalList) {
        if (name.starts_with(fitPrefix)) {
            judges.push_back(name.substr(fitPrefix.size()));
        }
    }
    return judges;
}

} // namespace gatehouse::clusters
