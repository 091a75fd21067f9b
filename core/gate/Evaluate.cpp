#include "core/gate/Evaluate.h"

#include <array>
#include <cmath>

namespace gatehouse {
namespace {

class ConditionEvaluator {
public:
    ConditionEvaluator(const NameList& names, const Values& values, Names& missing)
        : names_(names), values_(values), missing_(missing) {}

    /// Evaluates every part, even once the outcome is known: the report shows them all.
    bool passes(const Condition& condition, double factor, std::vector<Check>& checks) {
        const Tally tally = count(condition, factor, checks);
        return tally.total > 0 && tally.passed >= condition.atLeast.value_or(tally.total);
    }

private:
    struct Tally {
        std::size_t passed = 0;
        std::size_t total = 0;

        void add(const Tally& other) {
            passed += other.passed;
            total += other.total;
        }
    };

    Tally count(const Condition& condition, double factor, std::vector<Check>& checks) {
        Tally tally;
        if (condition.comparison) {
            const Comparison& comparison = *condition.comparison;
            for (const std::string& name : expand(comparison.name)) {
                for (const std::string& other : expand(comparison.other)) {
                    checks.push_back(check({name, comparison.op, comparison.number, other, comparison.offset}, factor));
                    tally.add({checks.back().passed ? 1U : 0U, 1});
                }
            }
        }
        for (const Condition& part : condition.parts) {
            tally.add(part.comparison ? count(part, factor, checks) : Tally{passes(part, factor, checks) ? 1U : 0U, 1});
        }
        return tally;
    }

    // A wildcard that matches nothing stands for itself, and so is missing: nothing passes for lack of evidence.
    Names expand(const std::string& pattern) const {
        Names found = names_.matching(pattern);
        return found.empty() ? Names{pattern} : found;
    }

    std::optional<double> lookUp(const std::string& name) {
        const auto value = values_.find(name);
        if (!value && names_.absenceOf(name) == Absence::Invalidates) {
            addOnce(missing_, name);
        }
        return value;
    }

    Check check(const Comparison& one, double factor) {
        const Operator op = one.op;
        Check result{.name = one.name, .op = op, .value = lookUp(one.name), .bar = one.number * factor};
        if (!one.other.empty()) {
            const auto other = lookUp(one.other);
            result.bar = other ? std::optional(one.number * factor * *other + one.offset * factor) : std::nullopt;
            // A sum that should be 0 must not become a tiny bar.
            result.bar = other && one.offset != 0 ? rounded(*result.bar, 14) : result.bar;
            result.against = one.barText(factor);
        }
        result.passed = result.value && result.bar && holds(*result.value, op, *result.bar);
        return result;
    }

    const NameList& names_;
    const Values& values_;
    Names& missing_;
};

std::string tighteningInWords(const Tightening& tighten, const std::vector<Check>& causes) {
    Names facts;
    for (const Check& cause : causes) {
        if (cause.passed) {
            facts.push_back(fmt::format("{} is {} ({} {})", cause.name, compact(*cause.value), spellingOf(cause.op),
                                        compact(*cause.bar)));
        }
    }
    return fmt::format("bar × {} because {}", exact(tighten.factor), listed(facts, 3));
}

} // namespace

std::optional<double> Check::margin() const {
    if (!value || !bar) {
        return std::nullopt;
    }
    const double above = rounded(*value - *bar, 12);
    if (op == Operator::Equal) {
        return 0.0 - std::abs(above);
    }
    return op == Operator::AtLeast || op == Operator::Above ? above : 0.0 - above;
}

bool GateResult::passed() const {
    return missing.empty() && std::ranges::all_of(rules, &RuleResult::passed);
}

GateResult evaluate(const Gate& gate, const NameList& names, const Values& values) {
    GateResult result{.name = gate.name};
    ConditionEvaluator evaluator(names, values, result.missing);
    std::vector<Check> causes;
    const bool tighten = gate.tighten && evaluator.passes(gate.tighten->when, 1, causes);
    if (tighten) {
        result.tightening = tighteningInWords(*gate.tighten, causes);
    }
    for (const GateRule& rule : gate.rules) {
        RuleResult& outcome =
            result.rules.emplace_back(RuleResult{.name = rule.name, .atLeast = rule.condition.atLeast});
        outcome.tightened = tighten && contains(gate.tighten->rules, rule.name);
        outcome.passed = evaluator.passes(rule.condition, outcome.tightened ? gate.tighten->factor : 1, outcome.checks);
    }
    return result;
}

Judgement judge(const std::vector<GateResult>& gates) {
    Judgement judgement;
    for (const GateResult& gate : gates) {
        if (!gate.decides) {
            continue;
        }
        if (!gate.missing.empty()) {
            return {.verdict = Verdict::Invalid,
                    .reason =
                        fmt::format("gate {} needs {}, which this row lacks", gate.name, listed(gate.missing, 3))};
        }
        for (const RuleResult& rule : gate.rules) {
            if (!rule.passed) {
                judgement.failed.push_back(gate.name + "/" + rule.name);
            }
        }
        judgement.verdict = judgement.failed.empty() ? Verdict::Pass : Verdict::Fail;
    }
    return judgement;
}

} // namespace gatehouse
