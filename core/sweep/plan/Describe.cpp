#include "core/sweep/plan/Describe.h"

namespace gatehouse::sweep {
namespace {

void addIf(Names& parts, bool holds, const std::string& text) {
    if (holds) {
        parts.push_back(text);
    }
}

std::string populationInWords(const PopulationSpec& spec) {
    Names parts{spec.rows.file};
    for (const RowFilter::Term& term : spec.where.terms) {
        parts.front() += fmt::format(" where {} is {}", term.name, joined(term.values, " or "));
    }
    addIf(parts, spec.isFit, "ranks, thresholds and calibration are fitted here");
    if (const auto& cut = spec.holdBack) {
        parts.push_back(spec.isCut()
                            ? fmt::format("about {}% of {}, drawn by {} with seed {}", compact(100 * cut->share),
                                          cut->source, spec.resample.groups.empty() ? "row" : spec.resample.groups,
                                          cut->seed)
                            : "without the rows of " + cut->name);
    }
    addIf(parts, spec.isHeldBack, "held back: read once, to confirm the pick, and never listed");
    addIf(parts, spec.isReportOnly, "shown, and decides nothing");
    addIf(parts, !spec.labelled, "unlabelled, and never listed");
    addIf(parts, spec.complete, "every row must be scored");
    addIf(parts, spec.isInline, "a cohort that holds its own scores");
    if (spec.by) {
        parts.push_back(fmt::format("cut by {} into {}", spec.by->field, joined(spec.by->values)));
    }
    for (const auto& [field, cut] : spec.slices) {
        parts.push_back("sliced by " + field);
    }
    addIf(parts, !spec.resample.empty(), "resampled by " + spec.resample.inWords());
    addIf(parts, !spec.resample.fixed.empty(), joined(spec.resample.fixed) + " held fixed");
    addIf(parts, !spec.folds.empty(), "scored out of fold, by " + spec.folds);
    if (spec.shipped) {
        parts.push_back("compared with " + spec.shipped->table.file);
    }
    return joined(parts, "; ");
}

std::string columnInWords(const ColumnSpec& column, const Plan& plan) {
    const Names& higher = column.negated ? plan.basics.classes.negative : plan.basics.classes.positive;
    Names parts{column.table.file};
    addIf(parts, !plan.isOfItems(), column.isFlag ? "a flag, 0 or 1" : "higher means " + joined(higher, " or "));
    addIf(parts, !column.inSample.empty(), "trained on " + joined(column.inSample, " and "));
    return joined(parts, "; ");
}

std::string candidateInWords(const Candidate& candidate) {
    Names parts;
    addIf(parts, inWords(candidate.rule) != candidate.name, inWords(candidate.rule));
    parts.push_back(candidate.gates.empty()
                        ? "A readout: no gate applies"
                        : fmt::format("Must pass the gate{} {}", candidate.gates.size() > 1 ? "s" : "",
                                      joined(candidate.gates, " and ")));
    addIf(parts, !candidate.recorded.empty(), "Also shown: " + joined(candidate.recorded));
    addIf(parts, !candidate.note.empty(), "Note: " + candidate.note);
    return joined(parts, ". ");
}

std::string defaultCellsInWords(const Plan& plan) {
    Names leftOut;
    for (const PopulationSpec& spec : plan.populations) {
        addIf(leftOut, spec.labelled && !spec.isInline && !plan.decidesByDefault(spec), spec.name);
    }
    const char* cells = plan.isOfItems() ? "metrics" : "costs";
    return leftOut.empty() ? fmt::format("every population's {}", cells)
                           : fmt::format("the {} of every population but {}", cells, joined(leftOut, " and "));
}

PlanSection decisionInWords(const Plan& plan) {
    const DecisionPlan& decision = plan.decision;
    PlanSection section{"Decision"};
    const std::string cells = decision.pareto.empty() ? defaultCellsInWords(plan) : joined(decision.pareto);
    section.entries.emplace_back(
        "pick", decision.best.empty()
                    ? fmt::format("the passer that is no worse than every other in {}, and better in one", cells)
                    : (decision.asksForLowest ? "the passer with the lowest " : "the passer with the best ") +
                          decision.best +
                          (decision.tie > 0 ? fmt::format("; the first within {} of it", exact(decision.tie)) : ""));
    if (!decision.thenStep.empty()) {
        section.entries.emplace_back(
            "then", fmt::format("add {} if that passes {}", decision.thenStep, joined(decision.thenGates, " and ")));
    }
    if (!decision.confirmGates.empty()) {
        section.entries.emplace_back("confirm", fmt::format("the pick alone is measured against CURRENT on {}, once, "
                                                            "and must pass {}; otherwise the ruling is keep",
                                                            joined(plan.heldBack(), " and "),
                                                            joined(decision.confirmGates, " and ")));
    }
    section.entries.emplace_back("ruled by",
                                 plan.basics.owner.empty() ? "anyone who gives their name" : plan.basics.owner);
    if (plan.deadline) {
        section.entries.emplace_back("deadline", isoTime(*plan.deadline) + "; after it, the ruling is keep");
    }
    return section;
}

} // namespace

std::string metricInPlanWords(const ItemMetric& metric) {
    if (!metric.missing) {
        return metric.meaning;
    }
    return fmt::format("{} An item without an answer counts as {}.", metric.meaning,
                       metric.isOfClasses() && *metric.missing == 0 ? "wrong" : exact(*metric.missing));
}

std::vector<PlanSection> describePlan(const Plan& plan) {
    PlanSection rules{plan.isOfItems() ? "Current model and candidates" : "Current rule and candidates",
                      {{currentName, inWords(plan.current)}}};
    for (const auto* list : {&plan.candidates, &plan.ablations}) {
        for (const Candidate& candidate : *list) {
            rules.entries.emplace_back(candidate.name, candidateInWords(candidate));
        }
    }
    PlanSection costs{plan.isOfItems() ? "Metrics" : "Costs"};
    for (const ItemMetric& metric : plan.metrics) {
        costs.entries.emplace_back(metric.name, metricInPlanWords(metric));
    }
    for (const Cost& cost : plan.costs) {
        costs.entries.emplace_back(cost.name,
                                   fmt::format("a false alarm costs {}, a miss {}, and {}% of rows are positive",
                                               exact(cost.falseAlarm), exact(cost.miss), compact(100 * cost.prior)));
    }
    PlanSection populations{"Populations"};
    for (const PopulationSpec& spec : plan.populations) {
        populations.entries.emplace_back(spec.name, populationInWords(spec));
    }
    PlanSection columns{plan.isOfItems() ? "Models" : "Columns and steps"};
    for (const ColumnSpec& column : plan.columns) {
        columns.entries.emplace_back(column.name, columnInWords(column, plan));
    }
    for (const Step& step : plan.steps) {
        columns.entries.emplace_back(step.name, inWords(step));
    }
    std::vector<PlanSection> sections{rules};
    std::ranges::move(describeGates(plan.gates), std::back_inserter(sections));
    if (!plan.gates.empty()) {
        sections.push_back({"In a rule",
                            {{"delta", "the gain over CURRENT: above 0 is better, whichever way the value runs"},
                             {"luck", "how often the luckiest candidate would look this good if none were better"}}});
    }
    sections.insert(sections.end(), {decisionInWords(plan), costs, populations, columns});
    return sections;
}

} // namespace gatehouse::sweep
