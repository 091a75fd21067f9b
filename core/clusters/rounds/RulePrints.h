// Fingerprints of a plan's gates and success rules, in each of the forms that ledgers hold.
#pragma once

#include "core/clusters/history/History.h"
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/sets/Fingerprints.h"

namespace gatehouse::clusters {

class RulePrints {
public:
    RulePrints(const Plan& plan, const History& history, const Corpus& corpus, const FileSets& files,
               const Tracer& tracer)
        : plan_(plan), history_(history), corpus_(corpus), files_(files), tracer_(tracer),
          byContent_(plan, corpus, files, tracer), usual_(plan, corpus, files, corpus.reading),
          literal_(plan, corpus, files, InputRules::Literal) {}

    /// The plan's gates and success rules as they are now. Whatever makes labels known records this.
    RulesInForce inForce() const;
    /// Those of an earlier plan of this study, on the inputs as they are now.
    RulesInForce inForceUnder(const Plan& earlier) const;

    /// These are in the form of `then`, which was recorded under those input rules.
    std::string ofGate(const Gate& gate, const RulesInForce& then, InputRules reading) const;
    std::string ofSuccess(const RoundSpec& round, const Gate& success, const NameList& names, const RulesInForce& then,
                          InputRules reading) const;

private:
    const Fingerprints& printsLike(const RulesInForce& then, InputRules reading) const;
    std::string ofSetIn(const RoundSpec& round, const std::string& set) const;
    std::string ofValues(const RoundSpec& round, const Names& values) const;
    void replaceNames(const RoundSpec& round, const NameList& names, Condition& condition) const;

    const Plan& plan_;
    const History& history_;
    const Corpus& corpus_;
    const FileSets& files_;
    const Tracer& tracer_;
    Fingerprints byContent_;
    Fingerprints usual_;
    Fingerprints literal_;
    mutable std::map<std::string, std::string> gatesByContent_;
};

} // namespace gatehouse::clusters
