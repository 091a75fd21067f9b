#include "core/sweep/table/PostHoc.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Neighbours.h"
#include "core/sweep/table/Metrics.h"

#include <set>

namespace gatehouse::sweep {
namespace {

constexpr const char* gatesPart = "the gates";

Json readingOf(const TableSpec& table) {
    Json reading = Json::array({table.header, folded(table.fields.id), folded(table.fields.score)});
    Json more;
    writeReading(more, table);
    if (!more.is_null()) {
        reading.push_back(std::move(more));
    }
    return reading;
}

SeenPart partOf(std::string name, const Json& definition, const Json& files = {}) {
    SeenPart part{std::move(name), fingerprintOfJson(definition)};
    for (const auto& [role, content] : files.items()) {
        part.files.push_back({role, content});
    }
    return part;
}

SeenPart partOfGates(const std::vector<Gate>& gates) {
    Json prints;
    for (const Gate& gate : gates) {
        appendMember(prints, gate.name, fingerprintOfGate(gate));
    }
    return partOf(gatesPart, prints);
}

/// Ledgers hold these fingerprints, so what goes into them must never change for a plan that could be written before.
class Fingerprints {
public:
    Fingerprints(const Data& data, const Recall& recall, const Basis& basis)
        : data_(data), plan_(data.plan), populations_(data.populations), recall_(recall), written_(basis.plan.root()),
          inputs_(basis.inputs) {}

    SeenRow of(Candidate candidate) const {
        candidate.rule = asWritten(candidate.rule);
        Json rule = {{"rule", toJson(candidate.rule)}};
        for (const std::string& step : candidate.rule.steps) {
            rule["steps"][step] = written_["steps"][step].json();
        }
        Json files = Json::object();
        addColumns(plan_.columnsOf(candidate.rule), rule, files);
        Json scoring = rule;
        scoring["rule"].erase("threshold"); // its cells are the same at any
        const std::string content = fingerprintOfJson({{"rule", scoring}, {"files", files}});
        addCohortScores(plan_.columnsOf(candidate.rule), files);
        rule["order"] = candidate.rule.columns;
        if (candidate.probe) {
            rule["probe"] = Json::array({candidate.probe->column, candidate.probe->against});
            addColumns({candidate.probe->column, candidate.probe->against}, rule, files);
        }
        addFile(files, "its evidence", candidate.evidence);
        rule["gates"] = std::set(candidate.gates.begin(), candidate.gates.end());
        SeenRow row{partOf(candidate.name, rule, files), content, !candidate.gates.empty()};
        for (const auto& [column, reading] : rule["columns"].items()) {
            addCellsOf(data_.column(column), row);
        }
        return row;
    }

    std::vector<SeenPart> ofFrame() const {
        const std::string& step = plan_.decision.thenStep;
        const Json costs =
            Json::array({written_[plan_.isOfItems() ? "metrics" : "costs"].json(), plan_.cellNames().front(),
                         plan_.decimals, plan_.bootstrap.replicates, std::to_string(plan_.bootstrap.seed)});
        return {partOfGates(plan_.gates),
                partOf("the decision", written_["decision"].json()),
                of({"the decision's step", {.base = Base::Min, .steps = step.empty() ? Names{} : Names{step}}}),
                partOf(plan_.isOfItems() ? "the metrics" : "the costs", costs),
                ofPopulations(),
                of(plan_.candidateOfRow(currentName))};
    }

private:
    SeenPart ofPopulations() const {
        Json definitions = written_["populations"].json();
        Json files = Json::object();
        for (const PopulationSpec& spec : plan_.populations) {
            if (spec.isCut()) {
                continue;
            }
            definitions[spec.name].erase("media");
            definitions[spec.name]["rows"] = Json::array({readingOf(spec.rows), folded(spec.rows.fields.label)});
            addFile(files, spec.name, spec.isInline ? "" : spec.rows.file);
            addFile(files, spec.name + " shipped", spec.shipped ? spec.shipped->table.file : "");
        }
        // A cohort's file gains a field when an export arrives, so it is known by its rows alone.
        for (const Population& cohort : populations_.list) {
            if (cohort.spec->isInline && cohort.defect.empty()) {
                Json rows = Json::array({cohort.part(populations_.positive), cohort.groups});
                for (const std::uint32_t id : cohort.part(populations_.idOfRow)) {
                    rows.push_back(populations_.ids[id]);
                }
                std::ranges::transform(cohort.slicings, std::back_inserter(rows), &Slicing::valueOfRow);
                files[cohort.name] = fingerprintOfJson(rows);
            }
        }
        SeenPart part = partOf(
            "the populations",
            Json::array({definitions, written_["classes"].json(), written_["ids"].json(), plan_.minCoverage}), files);
        for (const Population& population : populations_.list) {
            part.cells[population.name] = recall_.printOfPopulation(population);
        }
        return part;
    }

    /// For each of the column's files that the part rests on.
    void addCellsOf(const Column& column, SeenPart& part) const {
        const auto roleOn = [&](const Population& population) {
            const PopulationSpec& spec = *population.spec;
            const bool hasOwnFile = &column.spec->tableFor(spec.name) != &column.spec->table;
            return hasOwnFile || spec.isInline
                       ? fmt::format("{} {} {}", column.name, hasOwnFile ? "for" : "in", spec.name)
                       : column.name;
        };
        for (const Population& population : populations_.list) {
            const std::string role = roleOn(population);
            if (column.state == Column::State::Loaded && !part.cells.contains(role) &&
                findNamed(part.files, role) != nullptr) {
                part.cells[role] =
                    recall_.printOfColumn(column.name, [&](const Population& other) { return roleOn(other) == role; });
            }
        }
    }

    void addFile(Json& files, const std::string& role, const std::string& name) const {
        if (const std::string id = inputs_.contentId(name); !id.empty()) {
            files[role] = id.substr(0, 16);
        }
    }

    void addCohortScores(const Names& columns, Json& files) const {
        for (const Population& cohort : populations_.list) {
            for (const auto& [column, scores] : cohort.inlineScores) {
                if (cohort.defect.empty() && contains(columns, column)) {
                    files[fmt::format("{} in {}", column, cohort.spec->name)][cohort.name] = fingerprintOfJson(scores);
                }
            }
        }
    }

    void addColumns(const Names& columns, Json& definition, Json& files) const {
        for (const std::string& name : columns) {
            const ColumnSpec& column = *findNamed(plan_.columns, name);
            Json& reading =
                definition["columns"][name] = {{"table", readingOf(column.table)}, {"negated", column.negated}};
            if (!column.inSample.empty()) {
                reading["in_sample"] = std::set(column.inSample.begin(), column.inSample.end());
            }
            addFile(files, name, column.table.file);
            addFile(files, name + "'s model", column.model);
            for (const auto& [population, table] : column.replacements) {
                reading["for"][population] = readingOf(table);
                addFile(files, fmt::format("{} for {}", name, population), table.file);
            }
        }
    }

    const Data& data_;
    const Plan& plan_;
    const Populations& populations_;
    const Recall& recall_;
    Node written_;
    const Inputs& inputs_;
};

bool readsRivals(const Gate& gate) {
    return std::ranges::any_of(gate.mentions(), [](const std::string& pattern) {
        const ValueKey key = ValueKey::parse(pattern);
        // A leading wildcard parses as the scope.
        return key.relation == Relation::Gap || key.statistic == Statistic::Luck ||
               (!key.parameter.empty() && nameMatches(key.scope.text(), "gap"));
    });
}

/// Whether this row can decide which of the others is picked.
bool maySteer(const Row& rival, const Seen& seen, const Plan& plan, const Report& report) {
    if (seen.rivalsDecide) {
        return !rival.values.empty();
    }
    if (rival.verdict != Verdict::Pass) {
        return false;
    }
    const bool shrinksCommonRows = std::ranges::any_of(plan.populations, [&](const PopulationSpec& spec) {
        return !spec.isSecret() &&
               rival.values.find(rowsOf({spec.name})) < report.rows.front().values.find(rowsOf({spec.name}));
    });
    const auto& compared = report.decision->compared;
    const auto cost = [&](const Decision::Compared& passer) {
        return asLoss(ValueKey::parse(passer.values.name(0)), passer.values.number(0), plan.declared);
    };
    const Decision::Compared* own = findNamed(compared, rival.name);
    return shrinksCommonRows ||
           (plan.decision.tie > 0 && own != nullptr && cost(*own) == cost(std::ranges::min(compared, {}, cost)));
}

} // namespace

Seen whatIsSeen(const Data& data, const Recall& recall, const Basis& basis, const std::vector<Row>& rows) {
    const Fingerprints prints(data, recall, basis);
    const auto weighsRivals = [&](const Gate& gate) { // a pick is confirmed alone
        return !contains(data.plan.decision.confirmGates, gate.name) && readsRivals(gate);
    };
    Seen seen{.rivalsDecide = std::ranges::any_of(data.plan.gates, weighsRivals),
              .orderDecides = !data.plan.decision.best.empty(),
              .frame = prints.ofFrame(),
              .canonicalGates = true};
    // CURRENT comes first, and the plan's candidates next.
    for (const Candidate& candidate : data.plan.candidates) {
        const Row& row = rows.at(seen.rows.size() + 1);
        SeenRow& shown = seen.rows.emplace_back(prints.of(candidate));
        shown.verdict = row.verdict;
        shown.measured = !row.values.empty();
        if (const auto mark = recall.markOn(candidate, row)) {
            shown.seenOn = mark->place;
            shown.seenIn = mark->subject;
        }
    }
    return seen;
}

std::optional<Seen> seenAt(const Study& study, const Event& event) {
    std::optional<Seen> seen = event.detailAs<SeenDetail<Seen, Inherited>>().seen;
    if (SeenPart* gates = seen && !seen->canonicalGates ? findNamed(seen->frame, gatesPart) : nullptr) {
        *gates = partOfGates(readGates(study.planAt(event).root()["gates"]));
    }
    return seen;
}

Memory memoryOf(const Study& study, Events history) {
    Memory memory;
    for (const Event& event : history) {
        if (auto seen = seenAt(study, event)) {
            memory.add(std::move(*seen), !predatesLooks(event));
        } else {
            memory.inherit(event.detailAs<SeenDetail<Seen, Inherited>>().inherited.rules);
        }
    }
    return memory;
}

void markPostHoc(const Seen& seen, const Memory& memory, const Plan& plan, Report& report) {
    Marks ofPick;
    std::vector<const Row*> lateRivals;
    for (std::size_t i = 0; i < plan.candidates.size(); ++i) {
        Marks marks = memory.marksOn(seen.rows.at(i));
        if (plan.candidates[i].declaredPostHoc) {
            marks.insert(marks.begin(), Mark{Mark::Cause::Declared});
        }
        for (Row* row : {&report.rows.at(i + 1), &report.rows.back()}) {
            // The last row may be the pick with its added step.
            if (row->name == seen.rows[i].name || report.baselineOf(*row) == seen.rows[i].name) {
                row->postHoc = inWords(marks);
                ofPick = row->name == report.decision->pick ? marks : ofPick;
            }
        }
        if (seen.rows[i].gated && std::ranges::any_of(marks, &Mark::isLateChange)) {
            lateRivals.push_back(&report.rows[i + 1]);
        }
    }
    if (report.pick() == nullptr) {
        return;
    }
    const bool isLateItself = std::ranges::any_of(ofPick, &Mark::isLateChange);
    std::ranges::copy(memory.marksOnFrame(seen), std::back_inserter(ofPick));
    for (const Row* rival : lateRivals) {
        if (!isLateItself && maySteer(*rival, seen, plan, report)) {
            ofPick.push_back({Mark::Cause::SteeredByLateRival, rival->name});
        }
    }
    report.decision->postHoc = findNamed(report.rows, report.decision->pick)->postHoc = inWords(ofPick);
}

} // namespace gatehouse::sweep
