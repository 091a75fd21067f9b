#include "core/sweep/data/Populations.h"

#include "core/data/Join.h"
#include "core/io/Sha256.h"
#include "core/sweep/data/Grouping.h"
#include "core/sweep/data/PopulationTables.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

constexpr std::uint32_t none = StringIndex::none;

void linkRow(Populations& all, const Population& population, std::uint32_t row) {
    const std::uint32_t id = all.idOfRow[row];
    const std::uint32_t other = all.firstRowOfId[id];
    if (other != none && other >= population.begin) {
        throw Refusal(
            population.spec->rows.file,
            fmt::format(
                R"({} appears twice in {}. If those are different trials, list every field that tells them apart, as in "id": ["model", "segment"]; otherwise keep one.)",
                population.spec->isSecret() ? "an id" : "the id " + inQuotes(all.ids[id]), population.name));
    }
    all.nextRowWithId[row] = other;
    all.firstRowOfId[id] = row;
}

void place(Populations& all, Draft draft) {
    Population& population = all.list.emplace_back(std::move(draft.population));
    population.begin = all.rowCount();
    all.positive.insert(all.positive.end(), draft.positive.begin(), draft.positive.end());
    const Indexes ids = all.ids.addAll(draft.ids);
    all.idOfRow.insert(all.idOfRow.end(), ids.begin(), ids.end());
    population.end = all.rowCount();
    all.firstRowOfId.resize(all.ids.size(), none);
    all.nextRowWithId.resize(all.rowCount(), none);
    for (const auto& [column, scores] : population.inlineScores) {
        if (std::ranges::any_of(scores, [](double x) { return std::isnan(x); })) {
            population.unreadableColumns.push_back(column);
        }
    }
    std::erase_if(population.inlineScores,
                  [&](const auto& column) { return contains(population.unreadableColumns, column.first); });
    const PopulationSpec& spec = *population.spec;
    if (!spec.resample.strata.empty() && population.defect.empty()) {
        stratify(population, draft.strata);
    }
    if (spec.isInline) {
        return;
    }
    if (population.size() == 0) {
        throw Refusal(spec.rows.file, fmt::format("has no rows for {}{}", spec.name,
                                                  spec.where.terms.empty() ? "." : R"(. Check its "where".)"));
    }
    if (population.size() > 1 && population.strata.empty() && population.groupNames.size() == 1) {
        if (spec.holdBack) {
            throw Refusal(
                spec.rows.file,
                fmt::format(
                    R"("hold_back" leaves {} a single {}, so any gain would look certain. Change its "share", or hold back other rows.)",
                    spec.name, inQuotes(spec.resample.groups)));
        }
        throw Refusal(spec.rows.file, fmt::format("{} has a single {}, so every replicate would be the same and any "
                                                  "gain would look certain. Remove \"resample\".",
                                                  spec.name, inQuotes(spec.resample.groups)));
    }
    if (spec.isFit && !population.hasCosts()) {
        throw Refusal(spec.rows.file,
                      fmt::format("the fit population {} has a single class. It needs both.", spec.name));
    }
    checkFolds(population);
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        linkRow(all, population, row);
    }
}

/// Fills in the predictions in use today, by base name. Refuses another file than the plan's, or rows that do not pair
/// up.
void joinShipped(Population& population, const IdRules& ids, Inputs& inputs) {
    const ShippedSpec& spec = *population.spec->shipped;
    const std::string& file = spec.table.file;
    const QByteArray bytes = inputs.read(file);
    if (compareWithHash(viewOf(bytes), spec.sha256) == HashMatch::Different) {
        throw Refusal(file, fmt::format("is not the shipped file that the plan names: its SHA-256 starts {}, not {}. "
                                        "Restore that file, or correct the plan.",
                                        shortHash(sha256(viewOf(bytes))), spec.sha256));
    }
    StringIndex rowOfName;
    for (const std::string& name : population.predictionNames) {
        rowOfName.add(baseName(ids.apply(name)));
    }
    if (rowOfName.size() != population.size()) {
        throw Refusal(
            population.spec->rows.file,
            fmt::format(
                "base names repeat across folders in {}, so its rows cannot be paired with {}. Make them distinct.",
                population.name, file));
    }
    TableReader table = spec.table.open(bytes, {spec.table.fields.id, spec.table.fields.score});
    const std::size_t idField = table.require(spec.table.fields.id);
    const std::size_t scoreField = table.require(spec.table.fields.score);
    population.shipped.assign(population.size(), std::numeric_limits<double>::quiet_NaN());
    std::size_t paired = 0;
    for (; table.next(); ++paired) {
        const std::uint32_t row = rowOfName.find(baseName(ids.require(table, idField)));
        if (row == StringIndex::none || !std::isnan(population.shipped[row])) {
            table.refuse(
                fmt::format("this row {}. The two must pair up one to one.",
                            row == StringIndex::none ? "is not in " + population.name : "repeats a base name"));
        }
        population.shipped[row] = ScoreForm{}.read(table, scoreField);
        if (std::isnan(population.shipped[row])) {
            table.refuse(inQuotes(table.cell(scoreField)) + " is not a finite score.");
        }
    }
    if (paired != population.size()) {
        table.refuse(fmt::format("lacks {} of {}. The two must pair up one to one.",
                                 counted(population.size() - paired, "row"), population.name));
    }
}

} // namespace

const Population& Populations::fit() const {
    static const PopulationSpec noSpec;
    static const Population noFit{Attributes(), {}, {}, &noSpec};
    const auto found = std::ranges::find_if(list, [](const Population& population) { return population.spec->isFit; });
    return found == list.end() ? noFit : *found;
}

const Population& Populations::holding(std::uint32_t row) const {
    return *std::ranges::upper_bound(list, row, {}, &Population::end);
}

bool Populations::isSecret(std::uint32_t row) const {
    for (std::uint32_t twin = firstRowOfId[idOfRow[row]]; twin != none; twin = nextRowWithId[twin]) {
        if (const Population& other = holding(twin);
            other.spec->isSecret() && !contains(holding(row).namesakes, other.name)) {
            return true;
        }
    }
    return false;
}

void Populations::dropHeldBack() {
    std::erase_if(list, [](const Population& population) { return population.spec->isHeldBack; });
    const std::uint32_t end = list.back().end;
    for (std::uint32_t row = rowCount(); row > end; --row) {
        firstRowOfId[idOfRow[row - 1]] = nextRowWithId[row - 1];
    }
    positive.resize(end);
    idOfRow.resize(end);
    nextRowWithId.resize(end);
}

Populations loadPopulations(const Plan& plan, Inputs& inputs, Job& job) {
    std::vector<DraftsOfSpec> read = readPopulationTables(plan, inputs, job);
    std::size_t rows = 0;
    for (const DraftsOfSpec& spec : read) {
        rows += spec.drafts.front().ids.size();
    }
    Populations all;
    all.ids.reserve(rows);
    Problems faults;
    Indexes order = firstIndexes(read.size());
    std::ranges::stable_partition(order, [&](std::uint32_t p) { return !plan.populations[p].isHeldBack; });
    for (const std::uint32_t p : order) {
        collectRefusal(faults, [&] {
            refuseOnErrors(read[p].faults);
            for (Draft& draft : read[p].drafts) {
                place(all, std::move(draft));
            }
            if (plan.populations[p].shipped) {
                joinShipped(all.list.back(), plan.basics.ids, inputs);
            }
        });
    }
    refuseOnErrors(faults);
    return all;
}

} // namespace gatehouse::sweep
