// Which gates and success rules were frozen before their labels were known, and which came after.
#pragma once

#include "core/clusters/rounds/Recollection.h"
#include "core/clusters/rounds/RulePrints.h"

namespace gatehouse::clusters {

struct SuccessTiming {
    /// What the rule's wildcards range over. A gate that came later does not disturb a rule that came in time.
    NameList names;
    Marks marks;
};

/// The distinct clusters whose labels something is judged on.
using JudgedOn = std::vector<const Cluster*>;

class PostHoc {
public:
    PostHoc(const Plan& plan, const History& history, const RulePrints& prints, const Recollection& memory)
        : plan_(plan), history_(history), prints_(prints), memory_(memory) {}

    /// Whether the gate, or what its signals rest on, was frozen after one of the round's sources was unblinded, or
    /// after any of those labels had become known in another way.
    bool isLate(const RoundSpec& round, const Gate& gate, const JudgedOn& clusters) const;
    /// Against the unblindings of the round's own sources.
    SuccessTiming timingOf(const RoundSpec& round, const Gate& success) const;
    /// Against whatever first made those labels known: why the verdict is post hoc, or nothing.
    Names whyLate(const RoundSpec& round, const Gate& success, const JudgedOn& clusters) const;
    /// Whether the round had success rules when its labels became known.
    bool hadSuccessRules(const RoundSpec& round, const JudgedOn& clusters) const;

    /// As `SuccessTiming::names` and `isLate`, for one of the round's predictions.
    NameList namesForPrediction(const RoundSpec& round, const Gate& prediction) const;
    bool isLatePrediction(const RoundSpec& round, const Gate& prediction, const JudgedOn& clusters) const;
    /// How many of those that it had at an unblinding it no longer has.
    std::size_t predictionsRemoved(const RoundSpec& round) const;

private:
    using TestOfRules = std::function<bool(const RulesInForce&, InputRules)>;

    /// Whether the rules in force passed the test each time that some of those labels became known.
    bool heldThroughout(const RoundSpec& round, const JudgedOn& clusters, const TestOfRules& test) const;
    bool predicted(const RulesInForce& then, InputRules reading, const RoundSpec& round, const Gate& prediction) const;
    enum class Standing { Late, InTime, OneOfMore };

    std::vector<const UnblindDetail*> unblindingsBehind(const RoundSpec& round) const;
    InputRules readingBehind(const Disclosure& disclosure) const;
    bool held(const RulesInForce& then, InputRules reading, const Gate& gate) const;
    NameList namesAt(const RulesInForce& then, InputRules reading, const RoundSpec& round) const;
    Standing standingIn(const RulesInForce& then, InputRules reading, const RoundSpec& round,
                        const Gate& success) const;

    const Plan& plan_;
    const History& history_;
    const RulePrints& prints_;
    const Recollection& memory_;
};

} // namespace gatehouse::clusters
