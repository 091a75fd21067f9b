#include "core/sweep/readouts/Atlas.h"

#include "core/sweep/readouts/AtlasWords.h"
#include "core/sweep/readouts/KeyColumns.h"
#include "core/sweep/table/Measure.h"
#include "core/sweep/table/Metrics.h"

#include <set>

namespace gatehouse::sweep {
namespace {

/// By row from the population's start, whether a column errs. Nothing where it has no score.
using Errs = std::vector<std::optional<bool>>;

/// The measured rows that have values on the population, each with its rule.
std::vector<Candidate> rulesShownOn(const LockedSweep& sweep, const Population& population) {
    std::vector<Candidate> shown;
    for (const Row& row : sweep.report().rows) {
        if (row.values.find(rowsOf(population.scope))) {
            shown.push_back(sweep.data().plan.candidateOfRow(row.name));
        }
    }
    return shown;
}

/// With metrics, as every wrong item is a miss, all count as positives.
std::vector<ListedRow> errorsOfModel(const LockedSweep& sweep, const std::string& row, const ValueKey& cell) {
    const SubsetRows found = rowsOfSubset(sweep, {.row = row, .cell = cell});
    std::vector<ListedRow> rows;
    if (found.metric == nullptr || found.isRightOrWrong || found.metric->form == ItemMetric::Form::Wer) {
        rows = found.list(Listing::All);
    }
    for (ListedRow& item : found.metric == nullptr ? std::span<ListedRow>() : std::span(rows)) {
        item.positive = true;
        item.wrong = found.isRightOrWrong ? item.wrong : item.score > 0;
    }
    std::ranges::sort(rows, {}, &ListedRow::row);
    return rows;
}

/// Sets the atlas's metric to the first by which items are right or wrong.
std::vector<ListedRow> errorsOfCurrent(const LockedSweep& sweep, Atlas& atlas) {
    for (const std::string& metric : atlas.isOfItems ? sweep.data().plan.cellNames() : Names{""}) {
        atlas.cell.metric = metric;
        if (std::vector<ListedRow> rows = errorsOfModel(sweep, currentName, atlas.cell); !rows.empty()) {
            return rows;
        }
    }
    throw Refusal(atlas.isOfItems ? "An atlas needs a metric by which each item is right or wrong. Side by side shows "
                                    "which items improve and worsen."
                                  : fmt::format("CURRENT has no rows of {} to show.", atlas.cell.scope.text()));
}

Errs errorsOfColumn(const LockedSweep& sweep, const Atlas& atlas, const std::string& name,
                    const Population& population) {
    Errs errs(population.size());
    const Data& data = sweep.data();
    if (atlas.isOfItems) {
        for (const ListedRow& item : errorsOfModel(sweep, name, atlas.cell)) {
            errs[item.row - population.begin] = item.wrong;
        }
        return errs;
    }
    const Candidate alone = columnAlone(data.plan, name);
    const RowSet& rows = sweep.rowsOf(alone);
    const std::vector<double>& scores = data.column(name).scores;
    const double threshold = thresholdOf(alone.rule, scores, rows);
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        if (rows.has(row)) {
            errs[row - population.begin] = (scores[row] >= threshold) != (data.populations.positive[row] != 0);
        }
    }
    return errs;
}

std::vector<AtlasColumn> columnsShownOn(const LockedSweep& sweep, const Population& population) {
    const Plan& plan = sweep.data().plan;
    std::vector<AtlasColumn> columns;
    std::set<std::string> taken;
    for (const Candidate& shown : rulesShownOn(sweep, population)) {
        for (const std::string& name : plan.columnsOf(shown.rule)) {
            if (!sweep.data().column(name).spec->isFlag && !isColumnAlone(plan.current, name) &&
                taken.insert(name).second) {
                columns.push_back(
                    {plan.isOfItems() ? shown.name : name, !plan.trainedOn({name}, *population.spec).empty()});
            }
        }
    }
    return columns;
}

void countOverlaps(AtlasColumn& column, const Errs& errs, const std::vector<ListedRow>& current,
                   std::uint32_t firstRow) {
    for (const ListedRow& row : current) {
        const std::optional<bool> wrong = errs[row.row - firstRow];
        column.lacked += wrong ? 0 : 1;
        if (!wrong || (!*wrong && !row.wrong)) {
            continue;
        }
        const Overlap better = row.positive ? Overlap::Caught : Overlap::AlarmCleared;
        const Overlap worse = row.positive ? Overlap::MissAdded : Overlap::AlarmAdded;
        const Overlap changed = row.wrong ? better : worse;
        column.overlaps.at(static_cast<std::size_t>(*wrong == row.wrong ? Overlap::Shared : changed))
            .push_back(row.row);
    }
}

void groupErrors(Atlas& atlas, const std::vector<ListedRow>& current, const Population& population) {
    Indexes catchers(population.size());
    for (const AtlasColumn& column : atlas.columns) {
        for (const std::uint32_t row : column.rows(Overlap::Caught)) {
            catchers[row - population.begin] += column.isInSample ? 0 : 1;
        }
    }
    for (AtlasColumn& column : atlas.columns) {
        std::ranges::copy_if(
            column.rows(Overlap::Caught),
            std::back_inserter(column.overlaps.at(static_cast<std::size_t>(Overlap::CaughtAlone))),
            [&](std::uint32_t row) { return catchers[row - population.begin] == (column.isInSample ? 0 : 1); });
    }
    for (const ListedRow& row : current) {
        ErrorGroup& group = row.positive ? atlas.misses : atlas.falseAlarms;
        ++group.among;
        if (row.wrong) {
            group.rows.push_back(row.row);
        }
        if (row.wrong && row.positive && catchers[row.row - population.begin] == 0) {
            atlas.unseen.rows.push_back(row.row);
        }
    }
    atlas.unseen.among = atlas.misses.among;
}

/// Errors are held against their own class: a field that only tells the classes apart says nothing of errors.
std::optional<Contrast> contrastOfErrors(const ErrorGroup& group, bool positive, const KeyColumn& field,
                                         const std::vector<ListedRow>& current, const Population& population) {
    std::vector<double> numbers(population.size(), std::numeric_limits<double>::quiet_NaN());
    for (const ListedRow& row : current) {
        if (row.positive == positive) {
            numbers[row.row - population.begin] = field.numbers[row.row - population.begin];
        }
    }
    std::vector<std::uint8_t> marked(population.size());
    for (const std::uint32_t row : group.rows) {
        marked[row - population.begin] = 1;
    }
    return contrastOf(numbers, marked, population.groups);
}

void contrastErrors(Atlas& atlas, std::vector<KeyColumn> fields, const std::vector<ListedRow>& current,
                    const Population& population, Job& job) {
    const PopulationSpec& spec = *population.spec;
    std::erase_if(fields, [&](const KeyColumn& field) { // these may be numbered, but are no amounts
        return field.numbers.empty() ||
               spelledAmong({spec.resample.groups, spec.resample.strata, spec.folds, population.ignoredFolds},
                            field.name);
    });
    const std::array groups{&atlas.misses, &atlas.unseen, &atlas.falseAlarms};
    std::vector<std::array<std::optional<Contrast>, 3>> found(fields.size());
    job.forEach(fields.size() * groups.size(), [&](std::size_t task) {
        const ErrorGroup* group = groups.at(task % groups.size());
        found[task / groups.size()].at(task % groups.size()) =
            contrastOfErrors(*group, group != &atlas.falseAlarms, fields[task / groups.size()], current, population);
    });
    constexpr double none = 2;
    std::vector<double> leastLuck(fields.size(), none);
    for (std::size_t f = 0; f < fields.size(); ++f) {
        for (const std::optional<Contrast>& contrast : found[f]) {
            leastLuck[f] = std::min(leastLuck[f], contrast ? contrast->luck : none);
            atlas.contrastCount += contrast ? 1 : 0;
        }
    }
    for (const std::uint32_t f : risingOrder(leastLuck)) {
        if (leastLuck[f] < none) {
            atlas.fields.push_back(fields[f].name);
            for (std::size_t g = 0; g < groups.size(); ++g) {
                groups.at(g)->contrasts.push_back(found[f].at(g));
            }
        }
    }
}

std::string notesOnAtlas(const Atlas& atlas) {
    Names notes{atlas.isOfItems ? fmt::format("Right and wrong are by {}.", atlas.cell.metric)
                                : "Each column stands alone, at its own threshold."};
    if (atlas.columns.empty()) {
        notes = {"No other column has been measured on these rows."};
    }
    if (atlas.fields.empty()) {
        notes.emplace_back("The key has no numeric field on which errors could differ.");
    } else {
        notes.push_back(
            fmt::format("A field shows the errors' median against that of all {}; ▲ and ▼ are beyond noise.",
                        atlas.isOfItems ? "items" : "rows of their class"));
    }
    return joined(notes, " ");
}

} // namespace

double AtlasColumn::sharedShare() const {
    std::size_t either = 0;
    for (const Indexes& part : overlaps) {
        either += &part == &rows(Overlap::CaughtAlone) ? 0 : part.size();
    }
    return either == 0 ? 0 : static_cast<double>(rows(Overlap::Shared).size()) / static_cast<double>(either);
}

RowQuery Atlas::queryOf(const ErrorGroup& group) const {
    return {.row = currentName, .cell = cell, .only = group.rows};
}

RowQuery Atlas::queryOf(const AtlasColumn& column, Overlap overlap) const {
    return {.row = column.name,
            .cell = cell,
            .only = column.rows(overlap),
            .preferred = {Listing::All},
            .isColumn = !isOfItems};
}

Atlas atlasOf(const LockedSweep& sweep, const ValueScope& population, Job& job) {
    const Plan& plan = sweep.data().plan;
    const Population& whole = *sweep.shownSubset(population).population;
    Atlas atlas{.cell = {.scope = whole.scope}, .isOfItems = plan.isOfItems(), .columns = columnsShownOn(sweep, whole)};
    const std::vector<ListedRow> current = errorsOfCurrent(sweep, atlas);
    job.forEach(atlas.columns.size(), [&](std::size_t c) {
        AtlasColumn& column = atlas.columns[c];
        countOverlaps(column, errorsOfColumn(sweep, atlas, column.name, whole), current, whole.begin);
    });
    groupErrors(atlas, current, whole);
    std::ranges::stable_sort(atlas.columns, {}, [&](const AtlasColumn& column) {
        return std::pair(column.isInSample, changeInCost(atlas, column, plan));
    });
    contrastErrors(atlas, keyColumnsOf(sweep, whole, job).columns, current, whole, job);
    atlas.answer = atlasInWords(atlas, current, whole, plan);
    atlas.notes = notesOnAtlas(atlas);
    return atlas;
}

} // namespace gatehouse::sweep
