// What a study remembers of each cluster in hand and of its twins: who showed it, and when its label became known.
#pragma once

#include "core/clusters/history/History.h"
#include "core/clusters/history/Twins.h"

#include <deque>

namespace gatehouse::clusters {

/// Which clusters count as the same. A report that was locked without traces is recomputed as it was made, by keys.
enum class Sameness { ByKey, ByMembers };

/// For the report that the last of these events locked.
Sameness samenessBehind(Events history);

class Recollection {
public:
    Recollection(const History& history, const Tracer& tracer, Sameness sameness);
    Recollection(const Recollection&) = delete;
    Recollection& operator=(const Recollection&) = delete;

    /// What an event has learned came before it; what it has done itself did not.
    enum class Source { Learned, Done };

    /// For what the pending event is about to record.
    void add(Remembered more, const Event& event, Source source);

    bool wasSeen(const Indexes& members) const { return !seen_.of(members).empty(); }
    bool wasSeenBefore(const Indexes& members, const Event& unblinding) const;
    bool wasJudgedBy(const Indexes& members, const std::string& gate) const;
    /// Whether a report of this very study had a row with just these members, and with that verdict by that gate.
    bool hasListed(const Indexes& members) const;
    bool hasListed(const Indexes& members, const std::string& gate, Verdict verdict) const;
    /// Why that verdict by that gate is post hoc; empty if it is not.
    std::string whyLate(const Indexes& members, const std::string& gate, Verdict verdict) const;

    /// Those through which a label of the cluster or of a twin first became known.
    std::vector<const Disclosure*> firstDisclosuresOf(const Indexes& members) const;
    /// Whether this very study has disclosed a label for just these members.
    bool hasDisclosed(const Indexes& members) const;
    /// Whether labels have been taken from that recorded file, here or in another study.
    bool hasTaken(const std::string& origin) const;
    /// The keys that the twins had when they were labelled, for those that are at least that close.
    Names keysOfLabelledTwins(const Indexes& members, double closeness = 0) const;
    bool hasTraceOfLabelled(const std::string& key) const { return keysNow_.contains(key); }
    /// The key that a labelled cluster has now, if its texts were at most retouched; otherwise the key itself.
    const std::string& keyNow(const std::string& key) const;

private:
    struct Sighting {
        std::string study;
        std::string gate;
        Verdict verdict = Verdict::NotRun;
        const Event* event = nullptr;
        Source source = Source::Done;
    };
    struct Label {
        const Recorded<Disclosure>* disclosure = nullptr;
        std::string key;
    };

    void addUntraced(const Recorded<UnblindDetail>& unblinding);
    void addLabel(const std::string& key, const Recalled& cluster);
    bool anySighting(const Indexes& members, const std::function<bool(const Sighting&, const Twin&)>& test) const;
    bool isOwnRow(const Sighting& sighting, const Twin& twin) const;

    const History& history_;
    const Tracer& tracer_;
    /// Each index numbers the list beside it.
    Twins seen_;
    std::vector<Sighting> sightings_;
    Twins labelled_;
    std::vector<Label> labels_;
    std::deque<Recorded<Disclosure>> disclosures_;
    std::map<std::string, std::string> keysNow_;
};

} // namespace gatehouse::clusters
