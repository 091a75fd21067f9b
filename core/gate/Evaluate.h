// The one gate evaluator.
#pragma once

#include "core/gate/Gate.h"

namespace gatehouse {

/// One comparison on one row, after wildcards and tightening.
struct Check {
    std::string name;
    Operator op = Operator::AtLeast;
    std::optional<double> value;
    std::optional<double> bar;
    std::string against; // "2 * B.all.accepted" where the bar comes from another value
    bool passed = false;

    /// How far the value lies on the passing side of the bar.
    std::optional<double> margin() const;

    void jsonFields(auto& field) {
        field("name", name);
        field("op", op);
        field.ifAny("value", value);
        field.ifAny("bar", bar);
        field.ifAny("against", against);
        if (value && bar) {
            field.derived("margin", [&] { return margin(); });
        }
        field("passed", passed);
    }
};

struct RuleResult {
    std::string name;
    bool passed = false;
    std::optional<std::size_t> atLeast;
    bool tightened = false;
    std::vector<Check> checks;

    void jsonFields(auto& field) {
        field("rule", name);
        field("passed", passed);
        field.ifAny("at_least", atLeast);
        field.ifAny("tightened", tightened);
        field("checks", checks);
    }
};

struct GateResult {
    std::string name;
    /// False for a gate that is only shown.
    bool decides = true;
    std::vector<RuleResult> rules;
    /// Values that a rule needs and the row lacks.
    Names missing;
    /// Why some bars were multiplied, in words.
    std::string tightening;

    bool passed() const;

    void jsonFields(auto& field) {
        field("gate", name);
        field("decides", decides);
        field.derived("passed", [&] { return passed(); });
        field.ifAny("missing", missing);
        field.ifAny("tightening", tightening);
        field("rules", rules);
    }
};

GateResult evaluate(const Gate& gate, const NameList& names, const Values& values);

enum class Verdict { Pass, Fail, NotRun, Invalid, Readout, Current };

constexpr auto spellingsOf(Verdict /*of*/) {
    return std::to_array<std::string_view>({"PASS", "FAIL", "NOT RUN", "INVALID", "READOUT", "CURRENT"});
}

struct Judgement {
    Verdict verdict = Verdict::Readout;
    Names failed; // "gate/rule"
    std::string reason;
};

/// What the deciding gates among `gates` say together.
Judgement judge(const std::vector<GateResult>& gates);

} // namespace gatehouse
