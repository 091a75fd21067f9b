#include "core/features/table/Compute.h"

#include "core/features/table/DomainShift.h"
#include "core/features/table/Metrics.h"
#include "core/features/table/PostHoc.h"
#include "core/features/table/Redundancy.h"
#include "core/features/table/Screen.h"

#include <cmath>

namespace gatehouse::features {
namespace {

void remarkOnGaps(Row& row, const std::vector<double>& cells, const char* noun) {
    const auto gaps =
        static_cast<std::size_t>(std::ranges::count_if(cells, [](double cell) { return std::isnan(cell); }));
    if (gaps > 0) {
        row.remarks.push_back(fmt::format("Missing in {} of {}.", gaps, counted(cells.size(), noun)));
    }
}

void judgeColumn(Row& row, const Plan& plan, const NameList& names) {
    row.gates.push_back(evaluate(*findNamed(plan.gates, plan.gate), names, row.values));
    for (const Gate& gate : plan.gates) {
        if (gate.name == plan.gate) {
            continue;
        }
        GateResult result = evaluate(gate, names, row.values);
        result.decides = false;
        const bool isFlag = contains(plan.flags, gate.name);
        if (isFlag && result.passed()) {
            row.flags.push_back(gate.name);
        } else if (isFlag && !result.missing.empty()) {
            row.remarks.push_back(
                fmt::format("The flag {} could not be tested without {}.", gate.name, listed(result.missing, 3)));
        }
        // A flag that is not raised is good news, which a list of failed rules would make look bad.
        if (!isFlag || result.passed()) {
            row.gates.push_back(std::move(result));
        }
    }
    row.judgeByGates();
}

void explainAbsentShifts(Row& row, const ColumnCells& cells) {
    if (!cells.twin.empty() && !row.values.find(keys::twinShift)) {
        row.remarks.emplace_back("The codec moves it, but its clean rows have no SD to measure twin_shift in.");
    }
    if (!cells.unlabelled.empty() && !row.values.find(keys::medianShift)) {
        row.remarks.emplace_back("The test domain differs, but the negatives have no SD to measure median_shift in.");
    }
}

std::vector<Family> gatherFamilies(const Plan& plan, std::vector<Row>& rows) {
    std::vector<Family> families;
    StringIndex names;
    for (Row& row : rows) {
        const std::string name = plan.familyOf(row.name);
        const std::uint32_t position = names.add(name);
        Family& family = position == families.size() ? families.emplace_back(Family{name}) : families[position];
        family.columnNames.push_back(row.name);
        family.passing += row.verdict == Verdict::Pass ? 1 : 0;
        row.description = fmt::format("A column of the family {}.", name);
    }
    return families;
}

std::string headlineOf(const std::vector<Row>& rows, const Screen& screen) {
    const std::vector<Family>& families = screen.families;
    const auto outOf = [](std::ptrdiff_t part, std::size_t whole) { return fmt::format("{} of {}", part, whole); };
    std::string text = fmt::format("Columns that pass: {}. Families that survive: {}.",
                                   outOf(std::ranges::count(rows, Verdict::Pass, &Row::verdict), rows.size()),
                                   outOf(std::ranges::count_if(families, &Family::survives), families.size()));
    const auto mention = [&](const std::string& what, const auto& test) {
        Names columns;
        for (const Row& row : rows) {
            if (test(row)) {
                columns.push_back(row.name);
            }
        }
        text += columns.empty() ? "" : " " + what + ": " + listed(columns, 3) + ".";
    };
    for (const std::string& flag : screen.flags) {
        mention("Flagged " + flag, [&](const Row& row) { return contains(row.flags, flag); });
    }
    text += screen.redundant.empty() ? "" : " Redundant: " + listed(namesOf(screen.redundant), 3) + ".";
    mention("Invalid", [](const Row& row) { return row.verdict == Verdict::Invalid; });
    mention("Post hoc", [](const Row& row) { return !row.postHoc.empty(); });
    return text + (screen.domainShift ? " " + inWords(*screen.domainShift) : "");
}

/// The AUC, and what the gate and the flags look at.
Names leadingValues(const Plan& plan, const NameList& names) {
    constexpr std::size_t most = 14;
    Names leading{keys::auc.text()};
    Names gates{plan.gate};
    gates.insert(gates.end(), plan.flags.begin(), plan.flags.end());
    for (const std::string& gate : gates) {
        for (const std::string& pattern : findNamed(plan.gates, gate)->mentions()) {
            for (const std::string& name : names.matching(pattern)) {
                addOnce(leading, name);
            }
        }
    }
    // With many generators, their separations give way to the other rules.
    for (auto name = leading.end(); leading.size() > most && name != leading.begin();) {
        name = ValueKey::parseOwn(*--name).by ? leading.erase(name) : name;
    }
    return leading;
}

GroupSizes groupSizesOf(const Data& data, bool positive) {
    GroupSizes groups{positive ? data.plan.generator : data.plan.source};
    for (const Group& group : data.grouping.groups) {
        if (group.positive == positive && !group.name.empty()) {
            groups.sizes.push_back({group.name, group.rows});
        }
    }
    return groups;
}

} // namespace

NameList checkValueNames(const Data& data, Document& plan) {
    NameList names = valueNames(data.plan, data.grouping);
    for (const Gate& gate : data.plan.gates) {
        checkNames(gate, names, "a feature column", plan);
    }
    return names;
}

Problems warningsAbout(const Data& data) {
    Problems found = data.warnings;
    Names columns;
    for (std::size_t i = 0; i < data.columns.size(); ++i) {
        columns.push_back(folded(data.columns[i]));
        if (const Problem* fault = data.faultOf(i)) {
            found.push_back({"", "a column will be INVALID: " + fault->text(), 0, "rows", Severity::Warning});
        } else if (const std::string shortage = shortageIn(data.cellsOf(i), data.grouping); !shortage.empty()) {
            found.push_back({"", fmt::format("{} will be INVALID: {}.", inQuotes(data.columns[i]), shortage), 0, "rows",
                             Severity::Warning});
        }
    }
    for (const FamilySpec& family : data.plan.families) {
        for (const std::string& prefix : family.prefixes) {
            if (std::ranges::none_of(columns,
                                     [plain = folded(prefix)](const auto& name) { return name.starts_with(plain); })) {
                found.push_back({"", fmt::format("no column starts with {}.", inQuotes(prefix)), 0,
                                 "families." + family.name, Severity::Warning});
            }
        }
    }
    return found;
}

Computation computeReport(const Data& data, const NameList& names, const Basis& basis, Job& job) {
    job.stage("Measuring columns");
    const Plan& plan = data.plan;
    Computation result;
    Report& report = result.report;
    report.rows.resize(data.columns.size());
    KnownRows known = knownRowsOf(data);
    std::vector<ColumnPrints> prints(data.columns.size());
    job.forEach(data.columns.size(), [&](std::size_t column) {
        Row& row = report.rows[column];
        row.name = data.columns[column];
        if (const Problem* fault = data.faultOf(column)) {
            row.verdict = Verdict::Invalid;
            row.reason = fault->text();
            return;
        }
        const ColumnCells cells = data.cellsOf(column);
        prints[column] = printsOf(cells, known);
        row.reason = contains(data.labelCopies, row.name) ? "it only repeats the label, so it is a leak or a pure cue"
                                                          : shortageIn(cells, data.grouping);
        if (!row.reason.empty()) {
            row.verdict = Verdict::Invalid;
            return;
        }
        row.values = measure(cells, plan, data.grouping);
        remarkOnGaps(row, cells.labelled, "row");
        remarkOnGaps(row, cells.twin, "twin");
        remarkOnGaps(row, cells.unlabelled, "unlabelled row");
        judgeColumn(row, plan, names);
        explainAbsentShifts(row, cells);
    });
    markPostHoc(data, std::move(known), prints, basis, result, job);
    const std::vector<Family> families = gatherFamilies(plan, report.rows);
    std::ranges::transform(data.warnings, std::back_inserter(report.warnings), &Problem::text);
    report.columns = leadingValues(plan, names);
    report.decimals = valueDecimals;
    Names declared = data.columns;
    std::erase_if(declared, [&](const std::string& column) { return plan.declaredFamilyOf(column) == nullptr; });
    const Screen screen{groupSizesOf(data, true),
                        groupSizesOf(data, false),
                        data.twinRows(),
                        data.unlabelledRows(),
                        plan.flags,
                        families,
                        declared,
                        findRedundant(data, report.rows, job),
                        measureDomainShift(data, report.rows, job)};
    report.headline = headlineOf(report.rows, screen);
    report.details = screen;
    return result;
}

} // namespace gatehouse::features
