// Which gates and success rules were frozen before a round's labels were known, and which came after.
#pragma once

#include "core/clusters/history/History.h"
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/sets/Fingerprints.h"

namespace gatehouse::clusters {

struct SuccessTiming {
    /// What the rule's wildcards range over. A gate that came later does not disturb a rule that came in time.
    NameList names;
    Marks marks;
};

class PostHoc {
public:
    PostHoc(const Plan& plan, const History& history, const Corpus& corpus, const FileSets& files)
        : plan_(plan), history_(history), prints_(plan, corpus, files, corpus.reading),
          literalPrints_(plan, corpus, files, InputRules::Literal) {}

    /// The plan's gates and success rules as they are now. Unblinding records this.
    RulesInForce rulesInForce() const;
    /// Whether the gate, or what its signals rest on, was frozen after one of the round's sources was unblinded.
    bool isLate(const RoundSpec& round, const Gate& gate) const;
    SuccessTiming timingOf(const RoundSpec& round, const Gate& success) const;
    /// Whether the round had success rules when its labels were unblinded.
    bool hadSuccessRules(const RoundSpec& round) const;

private:
    std::vector<const UnblindDetail*> unblindingsBehind(const RoundSpec& round) const;
    /// To compare with what that unblinding recorded.
    const Fingerprints& printsAt(const UnblindDetail& unblinding) const;

    const Plan& plan_;
    const History& history_;
    Fingerprints prints_;
    Fingerprints literalPrints_;
};

} // namespace gatehouse::clusters
