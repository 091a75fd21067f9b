#include "core/study/Kind.h"

namespace gatehouse {

std::shared_ptr<const ReviewSubject> Kind::reviewSubject(const Study& /*study*/, Job& /*job*/) const {
    throw Refusal(fmt::format("A {} has no review to fill in or apply. It ends with ratify or keep.", name()));
}

Report shownReport(const Kind& kind, const Study& study) {
    if (const std::string why = kind.whyWithheld(study); !why.empty()) {
        throw Refusal(why);
    }
    Report report = study.lockedReport();
    report.headline = kind.presentState(study, report, timeNow()).headline;
    return report;
}

std::vector<PlanSection> describeGates(const std::vector<Gate>& gates) {
    std::vector<PlanSection> sections;
    for (const Gate& gate : gates) {
        PlanSection& section = sections.emplace_back(PlanSection{.heading = "Gate " + gate.name});
        for (const GateRule& rule : gate.rules) {
            section.entries.emplace_back(rule.name, rule.condition.text());
        }
        if (gate.tighten) {
            section.entries.emplace_back(
                "tightened", fmt::format("when {}, the bars of {} are multiplied by {}", gate.tighten->when.text(),
                                         joined(gate.tighten->rules), exact(gate.tighten->factor)));
        }
    }
    return sections;
}

} // namespace gatehouse
