// Short hashes that change exactly when what a gate or a set would give may change.
#pragma once

#include "core/clusters/corpus/Partitions.h"
#include "core/clusters/history/Traces.h"
#include "core/seen/Fingerprint.h"

namespace gatehouse::clusters {

/// As `fingerprintOfGate`, but of the comparisons as they are printed. The names of stored sets hold it, and so do
/// events whose plan a later study does not have, so it can never change.
std::string fingerprintOfGateText(const Gate& gate);

/// Of its rules alone; empty if no gate decides.
std::string printOfDecidingGate(const Plan& plan);

class Fingerprints {
public:
    using OfRules = std::string (*)(const Gate&);

    Fingerprints(const Plan& plan, const Corpus& corpus, const FileSets& files, InputRules reading)
        : plan_(plan), corpus_(corpus), files_(files), reading_(reading) {}
    /// Blind to the names of sets, to the order of the items and to retouched texts. These name no stored set.
    Fingerprints(const Plan& plan, const Corpus& corpus, const FileSets& files, const Tracer& content)
        : plan_(plan), corpus_(corpus), files_(files), reading_(InputRules::Usual), content_(&content) {}

    /// With whatever its signals are computed from.
    std::string ofGate(const Gate& gate, OfRules ofRules) const;
    std::string ofSet(const SetSpec& set) const;
    /// Of all that a round's sheet is drawn from.
    std::string ofRound(const RoundSpec& round) const;

private:
    Json ofRuns() const;
    std::string corpusId() const;
    std::string ofFile(const SetSpec& set) const;
    bool restsOnWordBreaks(const Gate& gate) const;

    const Plan& plan_;
    const Corpus& corpus_;
    const FileSets& files_;
    InputRules reading_;
    const Tracer* content_ = nullptr;
    mutable std::map<std::string, std::string> sets_;
};

} // namespace gatehouse::clusters
