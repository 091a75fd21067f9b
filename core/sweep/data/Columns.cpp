#include "core/sweep/data/Columns.h"

#include "core/sweep/data/Outputs.h"
#include "core/sweep/data/ScoreFile.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

void addTarget(std::vector<ScoreFile>& files, const TableSpec& table, Column& column, std::vector<bool> fills) {
    auto file = std::ranges::find_if(files, [&](const ScoreFile& other) { return other.table->readsLike(table); });
    if (file == files.end()) {
        file = files.insert(file, {.table = &table});
    }
    file->targets.push_back({&column, table.fields.score, std::move(fills)});
}

std::vector<ScoreFile> filesOf(std::vector<Column>& columns, const Populations& populations) {
    std::vector<ScoreFile> files;
    for (Column& column : columns) {
        std::vector<bool> rest(populations.list.size(), true);
        for (const auto& [name, table] : column.spec->replacements) {
            std::vector<bool> fills(rest.size());
            for (std::size_t p = 0; p < rest.size(); ++p) {
                fills[p] = populations.list[p].spec->exportedAs() == name && !populations.list[p].spec->isInline;
                rest[p] = rest[p] && !fills[p];
            }
            if (contains(fills, true)) {
                addTarget(files, table, column, std::move(fills));
            }
        }
        if (!column.spec->isPattern()) {
            addTarget(files, column.spec->table, column, std::move(rest));
        }
    }
    return files;
}

void invalidate(Column& column, const Problem& cause) {
    if (column.state == Column::State::Loaded) {
        column.state = Column::State::Invalid;
        column.cause = cause;
    }
}

/// Whether the column can be used without these rows. Predictions must never go unpinned for want of a flag.
bool mayLack(const Column& column, const PopulationSpec& spec) {
    return !spec.isFit && !spec.complete && (spec.labelled || !column.spec->isFlag);
}

/// The file gives the column no scores. `spoilsAll` is for a file that is there, and cannot be trusted.
void lose(const ScoreTarget& target, const Populations& populations, const Problem& cause, bool spoilsAll) {
    Column& column = *target.column;
    for (std::size_t p = 0; p < target.fills.size(); ++p) {
        const Population& population = populations.list[p];
        const PopulationSpec& spec = *population.spec;
        if (!target.fills[p] || spec.isInline) {
            continue;
        }
        // A reader's message may quote a row.
        const Problem told =
            spec.isHeldBack && spoilsAll ? Problem{cause.file, "cannot be read. Export it again.", cause.line} : cause;
        if (mayLack(column, spec) && (!spoilsAll || spec.isReportOnly || spec.isHeldBack)) {
            column.lacked.emplace(spec.name, told.text());
            std::fill_n(column.scores.begin() + population.begin, population.size(),
                        std::numeric_limits<double>::quiet_NaN());
        } else {
            invalidate(column, told);
        }
    }
}

void takeOutcome(const ScoreFile& file, const ScoreTarget& target, const Populations& populations) {
    Column& column = *target.column;
    const ColumnSpec& spec = *column.spec;
    const std::string& name = file.table->file;
    if (file.absent && name == (spec.isPattern() ? spec.tableFor(populations.fit().name) : spec.table).file) {
        column.state = Column::State::Absent;
        column.cause = {.message = name + " is absent"};
    } else if (file.absent) {
        lose(target, populations,
             spec.isPattern() ? Problem{.message = name + " is absent."}
                              : Problem{name, R"(is declared under "for" and is absent. Export it.)"},
             false);
    } else if (target.fault && !contains(target.fills, true)) {
        invalidate(column, *target.fault);
    } else if (target.fault) {
        lose(target, populations, *target.fault, true);
    }
}

void markAbsentIfAllAre(Column& column, const std::vector<ScoreFile>& files) {
    const auto isThere = [&](const ScoreFile& file) {
        return !file.absent && std::ranges::count(file.targets, &column, &ScoreTarget::column) > 0;
    };
    if (column.spec->isPattern() && !column.spec->replacements.empty() && std::ranges::none_of(files, isThere)) {
        column.state = Column::State::Absent;
        column.cause = {.message = column.spec->replacements.front().second.file + " is absent"};
    }
}

std::size_t gapsIn(const Column& column, const Population& population) {
    return static_cast<std::size_t>(
        std::ranges::count_if(population.part(column.scores), [](double x) { return std::isnan(x); }));
}

std::string hintAbout(std::string_view stray, const Populations& populations) {
    std::vector<bool> mayShow(populations.ids.size());
    for (std::uint32_t row = 0; row < populations.rowCount(); ++row) {
        mayShow[populations.idOfRow[row]] = !populations.isSecret(row);
    }
    return joinHint(stray, populations.ids, mayShow, populations.list.front().spec->rows.options.hints);
}

std::string hintFor(const ScoreFile& file, const ScoreTarget& target, const Populations& populations) {
    bool fewJoin = false;
    for (std::size_t p = 0; p < target.fills.size() && file.ignoredIds.size() > 0; ++p) {
        const Population& population = populations.list[p];
        fewJoin = fewJoin || (target.fills[p] && !population.spec->isInline && !population.spec->isHeldBack &&
                              !target.column->lacked.contains(population.name) &&
                              2 * gapsIn(*target.column, population) > population.size());
    }
    return fewJoin ? hintAbout(file.ignoredIds[0], populations) : "";
}

std::string gapInWords(const ScoreFile& file, const Column& column, const Population& population,
                       const Populations& populations) {
    std::string text =
        fmt::format("{} lacks {} of {}", file.table->file, counted(gapsIn(column, population), "row"), population.name);
    std::uint32_t row = population.begin;
    while (!std::isnan(column.scores[row])) {
        ++row;
    }
    text += populations.isSecret(row)
                ? "."
                : fmt::format(", such as {}.", inQuotes(populations.ids[populations.idOfRow[row]]));
    const auto stray = firstMisspelled(file.ignoredIds, populations.ids, {&populations.idOfRow[row], 1});
    return stray && column.joinHint.empty() ? text + " " + hintAbout(*stray, populations) : text;
}

void noteGapsIn(const Population& population, const ScoreFile& file, Column& column, const Populations& populations) {
    const PopulationSpec& spec = *population.spec;
    const std::size_t gaps = gapsIn(column, population);
    const bool lacksAll = gaps == population.size();
    if (gaps == 0 || column.lacked.contains(spec.name)) {
        return;
    }
    if (!column.spec->isFlag && !spec.isHeldBack) {
        column.gaps.push_back(gapInWords(file, column, population, populations));
        if (lacksAll && mayLack(column, spec)) {
            const bool hasStrays = file.ignoredIds.size() > 0;
            column.lacked[spec.name] = fmt::format(
                "{} covers 0 of the {} of {}.{}", file.table->file, counted(gaps, "row"), spec.name,
                hasStrays && !column.joinHint.empty() ? " " + hintAbout(file.ignoredIds[0], populations) : "");
        }
    } else if (!column.spec->isFlag && lacksAll && mayLack(column, spec)) { // the hint shows no held-back id
        if (const auto stray =
                firstMisspelled(file.ignoredIds, populations.ids, population.part(populations.idOfRow))) {
            column.lacked[spec.name] = hintAbout(*stray, populations);
        }
    } else if (column.spec->isFlag && lacksAll) {
        // A missing flag counts as 1, so ids that fail to join would quietly unpin a whole population.
        if (const auto stray =
                firstMisspelled(file.ignoredIds, populations.ids, population.part(populations.idOfRow))) {
            const Problem cause{file.table->file, fmt::format("none of its ids joins the rows of {}. {}",
                                                              population.name, hintAbout(*stray, populations))};
            if (spec.isReportOnly) {
                column.lacked[spec.name] = cause.text();
            } else {
                invalidate(column, cause);
            }
        }
    }
}

void noteGaps(const ScoreFile& file, const ScoreTarget& target, const Populations& populations) {
    Column& column = *target.column;
    for (std::size_t p = 0; p < target.fills.size() && column.state == Column::State::Loaded; ++p) {
        if (target.fills[p] && !populations.list[p].spec->isInline) {
            noteGapsIn(populations.list[p], file, column, populations);
        }
    }
}

Problem wrongWay(const ColumnSpec& spec, const std::string& fit) {
    const TableSpec& table = spec.tableFor(fit);
    const std::string reversal =
        R"(reverse its direction: "higher": )" + inQuotes(spec.negated ? "positive" : "negative");
    return {table.file, fmt::format("{} points the wrong way: its AUC on {} is under 0.5. {}.", spec.name, fit,
                                    &table == &spec.table || spec.isPattern()
                                        ? "If that is how it was exported, " + reversal
                                        : fmt::format("Export this file again; or, if {} points the same way, {}",
                                                      spec.table.file, reversal))};
}

void checkDirection(Column& column, const Populations& populations) {
    const Population& fit = populations.fit();
    Indexes rows(column.order.size());
    std::size_t count = 0;
    for (const std::uint32_t row : column.order) { // without a branch, which would be a coin toss
        rows[count] = row;
        count += row - fit.begin < fit.size() ? 1 : 0;
    }
    rows.resize(count);
    const Trials trials = trialsInOrder(std::move(rows), column.scores, populations.positive);
    if (trials.hasBothClasses() && areaUnderCurve(trials) < 0.5) {
        invalidate(column, wrongWay(*column.spec, fit.name));
    }
}

void finishColumn(Column& column, const Populations& populations, Inputs& inputs) {
    const ColumnSpec& spec = *column.spec;
    Problems faults;
    if (!spec.model.empty() && column.state != Column::State::Absent &&
        !collectRefusal(faults, [&] { inputs.read(spec.model, Inputs::Folders::Hashed); })) {
        invalidate(column, faults.front());
    }
    for (const Population& population : populations.list) {
        if (const auto own = population.inlineScores.find(column.name); own != population.inlineScores.end()) {
            std::ranges::copy(own->second, column.scores.begin() + population.begin);
        }
        if (population.spec->isHeldBack && (!spec.isFlag || column.lacked.contains(population.name)) &&
            gapsIn(column, population) > 0) {
            column.heldBackGaps[population.name] = gapsIn(column, population);
        }
        const std::size_t gaps =
            population.spec->complete && !population.spec->isInline && !spec.isFlag ? gapsIn(column, population) : 0;
        if (gaps > 0) {
            invalidate(column,
                       {spec.tableFor(population.spec->exportedAs()).file,
                        fmt::format("{} lacks {} of {}, which must be complete. {}", column.name, counted(gaps, "row"),
                                    population.name, column.joinHint.empty() ? "Export them." : column.joinHint)});
        }
    }
    if (column.state != Column::State::Loaded) {
        return;
    }
    if (spec.isFlag) {
        if (!column.joinHint.empty() && gapsIn(column, populations.fit()) == populations.fit().size()) {
            invalidate(column, {spec.tableFor(populations.fit().name).file,
                                "none of its ids joins the fit rows. " + column.joinHint});
        }
        std::ranges::replace_if(column.scores, [](double x) { return std::isnan(x); }, 1.0);
        return;
    }
    if (column.terms.empty()) {
        column.order = risingOrder(column.scores);
        checkDirection(column, populations);
    }
}

} // namespace

std::vector<Column> loadColumns(const Plan& plan, const Populations& populations, Inputs& inputs, Job& job) {
    std::vector<Column> columns;
    columns.reserve(plan.columns.size());
    for (const ColumnSpec& spec : plan.columns) {
        columns.push_back({.name = spec.name,
                           .spec = &spec,
                           .scores = std::vector(populations.rowCount(), std::numeric_limits<double>::quiet_NaN())});
    }
    std::vector<ScoreFile> files = filesOf(columns, populations);
    for (Column& column : plan.isOfItems() ? std::span(columns) : std::span<Column>()) {
        column.terms.assign(plan.metrics.size(), {column.scores, column.scores});
    }
    job.forEach(files.size(), [&](std::size_t i) { readScoreFile(files[i], plan, populations, inputs); });
    for (const ScoreFile& file : files) {
        for (const ScoreTarget& target : file.targets) {
            target.column->ignoredIds += file.ignoredIds.size();
        }
    }
    job.forEach(plan.isOfItems() ? columns.size() : 0,
                [&](std::size_t i) { settleOutputs(columns[i], plan, populations); });
    for (Column& column : columns) {
        markAbsentIfAllAre(column, files);
    }
    for (const ScoreFile& file : files) {
        for (const ScoreTarget& target : file.targets) {
            takeOutcome(file, target, populations);
            if (target.column->joinHint.empty()) {
                target.column->joinHint = hintFor(file, target, populations);
            }
            noteGaps(file, target, populations);
        }
    }
    job.forEach(columns.size(), [&](std::size_t i) { finishColumn(columns[i], populations, inputs); });
    return columns;
}

} // namespace gatehouse::sweep
