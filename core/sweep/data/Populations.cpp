#include "core/sweep/data/Populations.h"

#include "core/sweep/data/PopulationTables.h"
#include "core/sweep/data/Shipped.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

constexpr std::uint32_t none = StringIndex::none;

void linkRow(Populations& all, const Population& population, std::uint32_t row) {
    const std::uint32_t id = all.idOfRow[row];
    const std::uint32_t other = all.firstRowOfId[id];
    if (other != none) {
        const std::string name = inQuotes(all.ids[id]);
        const std::string& file = population.spec->rows.file;
        if (other >= population.begin) {
            throw Refusal(file, fmt::format("{} appears twice in {}. Keep one row for each id.",
                                            population.spec->labelled ? "the id " + name : "an id", population.name));
        }
        const Population& sharer = all.holding(other);
        if (sharer.spec->isFit || population.spec->isFit) {
            throw Refusal(file,
                          fmt::format("{} and {} share rows{}. Nothing may be judged on rows that the rules are fitted "
                                      "on: make them disjoint.",
                                      population.name, sharer.name,
                                      sharer.spec->labelled && population.spec->labelled ? ", such as " + name : ""));
        }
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
    if (spec.isInline) {
        return;
    }
    if (population.size() == 0) {
        throw Refusal(spec.rows.file, fmt::format("has no rows for {}{}", spec.name,
                                                  spec.where.terms.empty() ? "." : R"(. Check its "where".)"));
    }
    if (population.size() > 1 && draft.groups.size() == 1) {
        throw Refusal(spec.rows.file, fmt::format("{} has a single {}, so every replicate would be the same and any "
                                                  "gain would look certain. Remove \"resample\".",
                                                  spec.name, inQuotes(spec.resample)));
    }
    if (spec.isFit && !population.hasCosts()) {
        throw Refusal(spec.rows.file,
                      fmt::format("the fit population {} has a single class. It needs both.", spec.name));
    }
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        linkRow(all, population, row);
    }
}

} // namespace

const Population& Populations::fit() const {
    return *std::ranges::find_if(list, [](const Population& population) { return population.spec->isFit; });
}

const Population& Populations::holding(std::uint32_t row) const {
    return *std::ranges::upper_bound(list, row, {}, &Population::end);
}

bool Populations::isAlsoUnlabelled(std::uint32_t row) const {
    for (std::uint32_t twin = firstRowOfId[idOfRow[row]]; twin != none; twin = nextRowWithId[twin]) {
        if (!holding(twin).spec->labelled) {
            return true;
        }
    }
    return false;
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
    for (std::size_t p = 0; p < read.size(); ++p) {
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
