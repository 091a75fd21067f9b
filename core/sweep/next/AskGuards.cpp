#include "core/sweep/next/AskGuards.h"

#include "core/sweep/slices/FindingWords.h"

#include <QRegularExpression>

namespace gatehouse::sweep {
namespace {

struct Guard {
    std::vector<FieldTerm> where;
    /// "p_miss", "p_fa" or a metric's name.
    std::string value;
    double standardError = 0;
};

Cut classGuardedBy(const Guard& guard, const Plan& plan) {
    return plan.isOfItems() ? Cut::Both : (guard.value == "p_miss" ? Cut::Positive : Cut::Negative);
}

/// "codec_gsm_seconds_under_2": the slice in words that a value's name can hold.
std::string nameOfGuard(const Guard& guard) {
    static const QRegularExpression unfit(R"((\s(is|and)\s|[^\p{L}\p{N}])+)");
    static const QRegularExpression sign(R"( -(?=\d))");
    QString words = QString::fromStdString(termsInWords(guard.where));
    return words.replace(sign, " minus ").replace(unfit, "_").left(60).toStdString();
}

/// Replaces an earlier guard of the same value, and never one of another slice that has the same name.
void addGuardRule(std::string name, const ValueKey& gain, double allowed, Json& rules) {
    const std::string start = gain.text() + " >= ";
    while (rules.contains(name) && !(rules[name].is_string() && rules[name].get<std::string>().starts_with(start))) {
        name += '_';
    }
    rules[name] = start + (allowed == 0 ? "0" : exact(-allowed));
}

/// Adds what the population lacks, and returns the slice.
ValueScope declareSlice(const Guard& guard, const PopulationSpec& spec, const Plan& plan, Json& population) {
    const ValueScope whole{spec.name};
    if (guard.where.empty()) {
        return whole;
    }
    const Cut cut = classGuardedBy(guard, plan);
    const FieldTerm& first = guard.where.front();
    if (guard.where.size() == 1 && isPlainSegment(first.text) &&
        (contains(spec.slices, std::pair(first.field, cut)) ||
         contains(spec.slices, std::pair(first.field, Cut::Both)))) {
        return whole.slicedBy(first.field, first.text);
    }
    Json& rows = population["rows"];
    rows = rows.is_object() ? rows : Json{{"file", rows}};
    const Json derived = {{"where", toJson(guard.where)}};
    std::string field = nameOfGuard(guard);
    while (rows["derive"].contains(field) && rows["derive"][field] != derived) {
        field += '_';
    }
    rows["derive"][field] = derived;
    Json& sliced = population["slices"];
    if (plan.isOfItems()) {
        Names fields = sliced.is_string() ? Names{sliced} : (sliced.is_null() ? Names{} : sliced.get<Names>());
        addOnce(fields, field);
        sliced = fields;
    } else {
        sliced[field] =
            spellingOf(sliced.contains(field) && textOf(sliced, field) != spellingOf(cut) ? Cut::Both : cut);
    }
    return whole.slicedBy(field, derivedYes);
}

std::vector<Guard> readGuards(const Node& found, const Plan& plan) {
    std::vector<Guard> guards;
    for (const Node& slice : found["slices"].items()) {
        guards.push_back(
            {slice.required("terms").json().empty() ? std::vector<FieldTerm>{} : readFieldTerms(slice["terms"]),
             slice.required("value").oneOf(plan.isOfItems() ? plan.cellNames() : Names{"p_miss", "p_fa"}, "value"),
             slice["standard_error"].number(0, 0)});
    }
    return guards;
}

} // namespace

void askGuards(const Names& gates, NextDraft& draft) {
    Document planned = planDocument(compactJson(draft.plan));
    const Plan plan = readPlan(planned);
    Document found(compactJson(draft.request.found), "the slices to guard");
    const std::vector<Guard> guards = readGuards(found.root(), plan);
    const std::string name = found.root().required("population").text();
    refuseOnErrors(found.problems());
    draft.interview.section(Stage::Rules, "Guarded slices");
    const PopulationSpec* spec = findNamed(plan.populations, name);
    if (spec == nullptr || spec->isReportOnly || spec->isSecret() || gates.empty()) {
        draft.interview.stop("guard", name,
                             gates.empty() ? "The plan has no gate to hold a guard."
                                           : "No gate can read this population, so its slices cannot be guarded.");
        return;
    }
    for (std::size_t i = 0; i < guards.size(); ++i) {
        const Guard& guard = guards[i];
        const std::string what =
            plan.isOfItems() ? guard.value : (guard.value == "p_miss" ? "miss rate" : "false alarm rate");
        const double proposed = parseNumber(fmt::format("{:.1g}", guard.standardError)).value_or(0);
        const double allowed = draft.interview.number(fmt::format("guard:{}", i + 1), "Allowed loss", proposed, 0,
                                                      std::numeric_limits<double>::max());
        const ValueKey gain{.scope = declareSlice(guard, *spec, plan, draft.plan["populations"][name]),
                            .metric = guard.value,
                            .relation = Relation::Delta};
        draft.interview.explain(fmt::format("A candidate fails if its {} is worse than CURRENT's by more than this, on "
                                            "{}{}. The proposal is one standard error.",
                                            what, name,
                                            guard.where.empty() ? "" : " where " + termsInWords(guard.where)));
        for (const std::string& gate : gates) {
            addGuardRule(fmt::format("guard-{}-{}", nameOfGuard(guard), guard.value), gain, allowed,
                         draft.plan["gates"][gate]["rules"]);
        }
    }
}

} // namespace gatehouse::sweep
