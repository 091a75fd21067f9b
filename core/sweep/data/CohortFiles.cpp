#include "core/sweep/data/CohortFiles.h"

#include "core/data/Join.h"
#include "core/io/Cells.h"
#include "core/sweep/data/ScoreFile.h"

#include <cmath>
#include <deque>

namespace gatehouse::sweep {
namespace {

/// One column of one cohort, whose parts lie side by side.
struct CohortFile {
    const ColumnSpec* column = nullptr;
    TableSpec table;
    std::span<Population> parts;
    /// From the first part's first row.
    std::vector<double> scores;
    Problems faults;
};

/// Each id's row among these parts. Refuses an id that several of them have.
Indexes rowsByIdIn(std::span<const Population> parts, const CohortFile& file, const Populations& all) {
    Indexes rows(all.ids.size(), StringIndex::none);
    for (std::uint32_t row = parts.front().begin; row < parts.back().end; ++row) {
        if (std::exchange(rows[all.idOfRow[row]], row) != StringIndex::none) {
            throw Refusal(file.table.file,
                          fmt::format("has no field {}, and the cohort's parts share ids. Export it with that field.",
                                      inQuotes(parts.front().spec->by->field)));
        }
    }
    return rows;
}

void joinCohortFile(CohortFile& file, const IdRules& ids, const Populations& all, TableReader& table) {
    const std::optional<CohortCut>& by = file.parts.front().spec->by;
    const auto partField = by ? table.find(by->field) : std::nullopt;
    const std::size_t idField = table.require(file.table.fields.id);
    const std::size_t scoreField = table.require(file.table.fields.score);
    std::deque<Indexes> rowsById;
    std::deque<StringIndex> strays;
    std::deque<Join> joins;
    for (std::size_t part = 0; part < (partField ? file.parts.size() : 1); ++part) {
        rowsById.push_back(rowsByIdIn(partField ? file.parts.subspan(part, 1) : file.parts, file, all));
        joins.emplace_back(table, idField, ids, KeyIds{all.ids, &rowsById.back()}, strays.emplace_back());
        joins.back().allowEqualRepeats({scoreField});
    }
    const ScoreForm form{file.column->negated, file.column->isFlag};
    const auto isItsPart = [&](const std::string& value) { return sameCell(value, table.cell(*partField)); };
    while (table.next()) {
        const auto part = partField ? std::ranges::find_if(by->values, isItsPart) - by->values.begin() : 0;
        const std::uint32_t row =
            part < std::ssize(joins) ? joins[static_cast<std::size_t>(part)].joinRow() : StringIndex::none;
        if (row != StringIndex::none && !meansMissing(table.cell(scoreField))) {
            file.scores[row - file.parts.front().begin] = form.require(table, scoreField);
        }
    }
}

void readCohortFile(CohortFile& file, const PlanBasics& basics, const Populations& all, Inputs& inputs) {
    const auto bytes = inputs.readIfPresent(file.table.file);
    if (!bytes) {
        throw Refusal(file.table.file + " is absent");
    }
    file.scores.assign(file.parts.back().end - file.parts.front().begin, std::numeric_limits<double>::quiet_NaN());
    TableReader table = openScores(file.table, *bytes, {file.table.fields.id, file.table.fields.score},
                                   {file.parts.front().spec}, basics, inputs);
    joinCohortFile(file, basics.ids, all, table);
    const auto isMissing = [](double score) { return std::isnan(score); };
    const auto missing = static_cast<std::size_t>(std::ranges::count_if(file.scores, isMissing));
    if (file.column->isFlag ? missing == file.scores.size() : missing > 0) {
        throw Refusal(fmt::format("{} lacks {} of it", file.table.file, counted(missing, "row")));
    }
    std::ranges::replace_if(file.scores, isMissing, 1.0);
}

std::vector<CohortFile> filesOfCohorts(const Plan& plan, Populations& all) {
    std::vector<CohortFile> files;
    for (const PopulationSpec& spec : plan.populations) {
        const auto first = std::ranges::find(all.list, &spec, &Population::spec);
        if (!spec.isInline || !first->defect.empty()) {
            continue;
        }
        const std::span parts(first, spec.by ? spec.by->values.size() : 1);
        for (const ColumnSpec& column : plan.columns) {
            const bool isInTable =
                first->inlineScores.contains(column.name) || contains(first->unreadableColumns, column.name);
            if (column.hasFileFor(spec.name)) {
                files.push_back({&column, column.tableFor(spec.name), parts});
            } else if (column.isPattern() && !isInTable) {
                files.push_back({&column, column.patternFor(spec.name), parts});
            }
        }
    }
    return files;
}

} // namespace

void readCohortFiles(const Plan& plan, Populations& populations, Inputs& inputs, Job& job) {
    std::vector<CohortFile> files = filesOfCohorts(plan, populations);
    job.forEach(files.size(), [&](std::size_t i) {
        collectRefusal(files[i].faults, [&] { readCohortFile(files[i], plan.basics, populations, inputs); });
    });
    for (const CohortFile& file : files) {
        const std::string& name = file.column->name;
        for (Population& part : file.parts) {
            std::erase(part.unreadableColumns, name);
            if (file.faults.empty()) {
                const auto own = std::span(file.scores).subspan(part.begin - file.parts.front().begin, part.size());
                part.inlineScores[name].assign(own.begin(), own.end());
            } else {
                part.inlineScores.erase(name);
                part.troubleWithFile[name] = file.faults.front().text();
            }
        }
    }
}

} // namespace gatehouse::sweep
