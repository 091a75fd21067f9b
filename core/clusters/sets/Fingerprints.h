// Short hashes that change exactly when what a gate or a set would give may change.
#pragma once

#include "core/clusters/sets/Partitions.h"

namespace gatehouse::clusters {

std::string fingerprintOf(const Json& json);
/// Of a gate's comparisons alone, whatever it and its rules are called.
std::string fingerprintOfRules(const Gate& gate);

class Fingerprints {
public:
    Fingerprints(const Plan& plan, const Corpus& corpus, const FileSets& files, InputReading reading)
        : plan_(plan), corpus_(corpus), files_(files), reading_(reading) {}

    /// With whatever its signals are computed from.
    std::string ofGate(const Gate& gate) const;
    std::string ofSet(const SetSpec& set) const;
    /// Of all that a round's sheet is drawn from.
    std::string ofRound(const RoundSpec& round) const;

private:
    Json ofRuns() const;
    const std::string& corpusId() const {
        return reading_ == InputReading::Usual ? corpus_.contentId : corpus_.literalId;
    }
    bool restsOnWordBreaks(const Gate& gate) const;

    const Plan& plan_;
    const Corpus& corpus_;
    const FileSets& files_;
    InputReading reading_;
    mutable std::map<std::string, std::string> sets_;
};

} // namespace gatehouse::clusters
