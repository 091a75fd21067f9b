#include "core/study/Kind.h"

#include "core/report/Change.h"
#include "core/report/ReportText.h"
#include "core/report/RowTexts.h"
#include "core/report/TradeOffs.h"
#include "core/study/Dossier.h"

namespace gatehouse {

std::shared_ptr<const ReviewSubject> Kind::reviewSubject(const Study& /*study*/, Job& /*job*/) const {
    throw Refusal(fmt::format("A {} has no review to fill in or apply. It ends with ratify or keep.", name()));
}

TextsByRow Kind::textsOfRows(const Study& /*study*/, Job& /*job*/) const {
    return {};
}

ColumnHeading Kind::headingOf(const Report& /*report*/, const ValueKey& key) const {
    return gatehouse::headingOf(key);
}

std::optional<Change> Kind::changeOf(const Report& /*report*/, const Row& /*row*/, const ValueKey& /*key*/,
                                     const RowFindings& /*found*/) const {
    return std::nullopt;
}

Dossier Kind::dossierOf(const Study& /*study*/, const Report& /*report*/, const std::string& /*wanted*/,
                        bool /*locksHold*/, Job& /*job*/) const {
    return {};
}

Report shownReport(const Kind& kind, const Study& study) {
    if (const std::string why = kind.whyWithheld(study); !why.empty()) {
        throw Refusal(why);
    }
    Report report = study.lockedReport();
    report.headline = kind.presentState(study, report, timeNow()).headline;
    return report;
}

Measure measureOf(const Kind& kind, const Report& report, const std::string& name) {
    const Better known = kind.betterOf(report, ValueKey::parse(name));
    return {name, known == Better::Unknown ? betterByGates(report, name) : known};
}

std::vector<Measure> directedMeasures(const Kind& kind, const Report& report) {
    std::vector<Measure> measures;
    for (const std::string& name : report.columns) {
        if (Measure measure = measureOf(kind, report, name); measure.better != Better::Unknown) {
            measures.push_back(std::move(measure));
        }
    }
    return measures;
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
