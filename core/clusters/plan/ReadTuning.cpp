#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/plan/Sections.h"

namespace gatehouse::clusters {
namespace {

TermSpec readTerm(const Node& node, const Names& signalList) {
    node.allowOnly({"signal", "direction", "cuts", "optional"});
    TermSpec term{.signal = node.required("signal").oneOf(signalList, "signal"), .optional = node["optional"].flag()};
    const std::string direction = node.required("direction").oneOf({">=", ">", "<=", "<"}, "direction");
    for (const Operator op : {Operator::Above, Operator::AtMost, Operator::Below}) {
        term.op = spellingOf(op) == direction ? op : term.op;
    }
    const Node cuts = node["cuts"];
    if (cuts.json().is_array() || cuts.json().is_number()) {
        term.cuts = TermSpec::Cuts::Listed;
        for (const Node& cut : cuts.items()) {
            term.listed.push_back(cut.number());
        }
        if (term.listed.empty()) {
            cuts.fault("is empty. List at least one cut.");
        }
    } else if (cuts.oneOf({"midpoints", "deciles"}, "way to cut") == "deciles") {
        term.cuts = TermSpec::Cuts::Deciles;
    }
    return term;
}

Objective readObjective(const Node& node) {
    const bool precise = node.required("maximise").oneOf({"positives1", "precision2"}, "objective") == "precision2";
    const std::string floor = precise ? "recall2" : "precision1";
    node.allowOnly({"maximise", floor});
    return {precise ? Objective::Aim::HighestPrecision : Objective::Aim::MostPositives,
            node.required(floor).number(0.8, 0, 1)};
}

} // namespace

void readTuning(const Node& section, Plan& plan) {
    constexpr std::size_t mostTerms = 12;
    const Names signalList = signalNames(plan).all();
    for (const Node& node : namedEntries(section, {acceptAll})) {
        node.allowOnly({"rounds", "terms", "objective", "max_terms", "folds", "seed", "bar"});
        TuningSpec search{.name = node.key(),
                          .rounds = readNames(node.required("rounds"), namesOf(plan.rounds), "round"),
                          .objective = readObjective(node.required("objective")),
                          .folds = node["folds"].whole(5, 2, 1000),
                          .seed = node["seed"].whole()};
        for (const Node& term : node.required("terms").items()) {
            search.terms.push_back(readTerm(term, signalList));
        }
        if (search.terms.empty() || search.terms.size() > mostTerms) {
            node["terms"].fault(fmt::format("give from 1 to {}.", counted(mostTerms, "term")));
        }
        const auto mandatory = static_cast<std::size_t>(std::ranges::count(search.terms, false, &TermSpec::optional));
        search.maxTerms = node["max_terms"].whole(search.terms.size(), std::max<std::size_t>(1, mandatory));
        search.bar = node["bar"].number(
            search.objective.aim == Objective::Aim::MostPositives ? search.objective.floor : 0.8, 0, 1);
        plan.tuning.push_back(std::move(search));
    }
}

} // namespace gatehouse::clusters
