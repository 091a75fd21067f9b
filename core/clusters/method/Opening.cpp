#include "core/clusters/method/Opening.h"

#include "core/clusters/method/Validation.h"

namespace gatehouse::clusters {
namespace {

std::vector<Check> checksOfRound(const RoundResult& result) {
    std::vector<Check> checks;
    for (const GateResult& gate : result.row.gates) {
        for (const RuleResult& rule : gate.rules) {
            std::ranges::copy_if(rule.checks, std::back_inserter(checks),
                                 [&](const Check& check) { return check.passed || !rule.passed; });
        }
    }
    std::ranges::stable_partition(checks, std::logical_not(), &Check::passed);
    return checks;
}

ValueKey withMetric(ValueKey key, std::string metric) {
    key.metric = std::move(metric);
    return key;
}

std::size_t countIn(const RoundResult& result, const ValueKey& key, const std::string& metric) {
    return static_cast<std::size_t>(result.row.values.find(withMetric(key, metric)).value_or(0));
}

std::string countsInWords(const RoundResult& result, const ValueKey& key, int level) {
    return fmt::format("{} of {}", countIn(result, key, valueAtLevel("positives", level).metric),
                       countIn(result, key, "accepted"));
}

/// Accepting everything; or, where that is what is tested, the round's other sets.
Names comparisonsFor(const RoundResult& result, const TestedPrecision& tested) {
    Names sentences;
    for (const ClusterGroup& group : result.groups) {
        const ValueKey key{group.scope, acceptAll, tested.key.metric};
        const bool isOwn = group.scope == tested.key.scope;
        const bool isOtherSet =
            !isOwn && !group.band && contains(group.sets, group.scope.name) && tested.key.scope.name != pooledScope;
        const auto precision = result.row.values.find(key);
        if (precision && (tested.key.parameter == acceptAll ? isOtherSet : isOwn)) {
            sentences.push_back(fmt::format("{} gives {} ({}).",
                                            isOwn ? "Accepting everything" : "The set " + group.scope.name,
                                            countsInWords(result, key, tested.level), fixed(*precision, 2)));
        }
    }
    return sentences;
}

/// If a rule asks whether the gate beats chance.
Names luckInWords(const RoundResult& result, const TestedPrecision& tested) {
    const std::string name = withMetric(tested.key, valueAtLevel("luck", tested.level).metric).text();
    const std::vector<Check> checks = checksOfRound(result);
    const auto check = std::ranges::find(checks, name, &Check::name);
    if (check == checks.end() || !check->value) {
        return {};
    }
    return {check->passed ? "The gate does better than that by more than luck."
                          : fmt::format("The gate is not shown to help: a random pick of as many does as well {}% of "
                                        "the time.",
                                        compact(100 * *check->value, 1))};
}

/// Where sets are compared by their samples, how much each has to give.
std::string yieldsInWords(const RoundResult& result, const Plan& plan, const std::vector<SetSummary>& sets) {
    Names yields;
    for (const std::string& name : result.groups.back().sets) {
        const SetSpec* sample = findNamed(plan.sets, name);
        const SetSummary* whole =
            sample != nullptr && sample->form == Form::Sample ? findNamed(sets, sample->parents.front()) : nullptr;
        if (whole != nullptr && !whole->file.empty()) {
            yields.push_back(fmt::format("{} has {} with {}% of the texts", whole->name,
                                         counted(whole->candidates, "cluster"), fixed(100 * whole->coverage, 0)));
        }
    }
    return yields.size() < 2 ? "" : fmt::format(" In all, {}.", joined(yields, ", and "));
}

struct Unread {
    std::string name;

    void jsonFields(auto& /*field*/) {}
};

} // namespace

std::optional<TestedPrecision> testedBy(const RoundResult& result) {
    for (const Check& check : checksOfRound(result)) {
        const ValueKey key = ValueKey::parseOwn(check.name).base();
        const bool isFloor = check.against.empty() && (check.op == Operator::AtLeast || check.op == Operator::Above);
        for (const int level : {1, 2}) {
            if (key.metric == valueAtLevel("precision", level).metric) {
                return TestedPrecision{key, level, isFloor ? check.bar : std::nullopt};
            }
        }
    }
    return std::nullopt;
}

bool testsASet(const RoundResult& result) {
    const auto tested = testedBy(result);
    return tested && tested->key.parameter == acceptAll;
}

Adoption adoptionAfter(const RoundResult& result, const Plan& plan) {
    Adoption adoption;
    const auto tested = testedBy(result);
    if (result.row.verdict != Verdict::Pass || !result.row.postHoc.empty() || !tested || !tested->bar) {
        return adoption;
    }
    const SetSpec* sample = findNamed(plan.sets, tested->key.scope.name);
    if (tested->key.parameter != acceptAll) {
        adoption.gate = tested->key.parameter;
    } else if (sample != nullptr && sample->form == Form::Sample) {
        adoption.set = sample->parents.front();
    }
    return adoption;
}

std::vector<SetSummary> setSummariesOf(const Report& report) {
    return report.detailsAs<ReportDetails<Unread>>().sets;
}

Opening openingOf(const RoundResult& result, const Plan& plan, const std::vector<SetSummary>& sets) {
    const std::string& gate = plan.gate;
    const Values& values = result.row.values;
    const bool isScored = values.find(ValueKey{{pooledScope}, gate, "accepted"}).has_value();
    const TestedPrecision tested = testedBy(result).value_or(
        TestedPrecision{valueAtLevel("precision", 2, pooledScope, isScored ? gate : acceptAll)});
    const ValueKey& key = tested.key;
    if (!values.find(withMetric(key, "accepted"))) {
        return {result.row.reason.empty() ? "This round has no precision to give."
                                          : "No result: " + result.row.reason + "."};
    }
    const bool isWhole =
        key.scope.slices.empty() && (key.scope.name == pooledScope || result.groups.back().sets.size() == 1);
    const std::string where = isWhole ? "" : " in " + key.scope.text();
    const auto precision = values.find(key);
    const double low = values.find(key.as(Statistic::Low)).value_or(0);
    const double high = values.find(key.as(Statistic::High)).value_or(1);
    Opening opening{fmt::format("Gate {} accepts none of the labelled clusters{}.", key.parameter, where)};
    Names context;
    if (precision) {
        opening.finding =
            fmt::format("{} clusters{}{} {} {}: a precision of {}, with a 95% interval of {} to {}.",
                        countsInWords(result, key, tested.level), where,
                        key.parameter == acceptAll ? "" : " that gate " + key.parameter + " accepts",
                        countIn(result, key, valueAtLevel("positives", tested.level).metric) == 1 ? "was" : "were",
                        levelInWords(tested.level), fixed(*precision, 2), fixed(low, 2), fixed(high, 2));
    }
    if (precision && tested.bar) {
        const bool isOpen = low < *tested.bar && high >= *tested.bar;
        opening.isShaky = isOpen && result.row.verdict == Verdict::Pass;
        const std::string bar = "the bar of " + exact(*tested.bar);
        context.push_back(
            isOpen ? fmt::format("{} interval includes {}, so these labels are too few to settle it.",
                                 opening.isShaky ? "Not a comfortable pass: the" : "The", bar)
                   : fmt::format("The whole interval lies {} {}.", low < *tested.bar ? "below" : "above", bar));
    }
    for (const Check& check : checksOfRound(result)) {
        if (!check.passed && check.bar && check.value < check.bar && check.name == withMetric(key, "accepted").text()) {
            context.push_back(
                fmt::format("It fails on too few labels: it needs {} accepted clusters.", compact(*check.bar)));
        }
    }
    std::ranges::move(comparisonsFor(result, tested), std::back_inserter(context));
    std::ranges::move(luckInWords(result, tested), std::back_inserter(context));
    opening.context = joined(context, " ") + (key.parameter == acceptAll ? yieldsInWords(result, plan, sets) : "");
    return opening;
}

} // namespace gatehouse::clusters
