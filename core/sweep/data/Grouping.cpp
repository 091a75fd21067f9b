#include "core/sweep/data/Grouping.h"

#include "core/io/Sha256.h"

namespace gatehouse::sweep {
namespace {

void requireOnEveryRow(const Population& population, const Slicing& field) {
    if (contains(field.valueOfRow, StringIndex::none)) {
        throw Refusal(population.spec->rows.file,
                      fmt::format("a row of {} has no {}. Fill it in.", population.name, inQuotes(field.field)));
    }
}

} // namespace

void checkFolds(const Population& population) {
    const Slicing* folds = population.folds();
    if (folds == nullptr) {
        return;
    }
    requireOnEveryRow(population, *folds);
    if (folds->values.size() < 2 || folds->values.size() > limits::folds) {
        const std::string what = folds->values.size() < 2 ? "a single fold, so nothing is left to fit on"
                                                          : "more than the limit of " + counted(limits::folds, "fold");
        throw Refusal(population.spec->rows.file,
                      fmt::format(R"({} has {}. Check its "folds".)", population.name, what));
    }
}

void stratify(Population& population, const Slicing& strata) {
    requireOnEveryRow(population, strata);
    const StringIndex& groupNames = population.groupNames;
    const auto keyOf = [&](std::uint32_t row) {
        const bool byRow = groupNames.size() == 0;
        return std::tuple(strata.values[strata.valueOfRow[row]], byRow ? "" : groupNames[population.groups[row]],
                          byRow ? row : 0);
    };
    Indexes order = firstIndexes(strata.valueOfRow.size());
    std::ranges::sort(order, {}, keyOf);
    const Names& fixed = population.spec->resample.fixed;
    Indexes groups(order.size());
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::string_view stratum = std::get<0>(keyOf(order[i]));
        if (i == 0 || stratum != population.strata.back().name) {
            population.strata.push_back({std::string(stratum), 0, spelledAmong(fixed, stratum)});
        }
        if (i == 0 || keyOf(order[i]) != keyOf(order[i - 1])) {
            ++population.strata.back().groups;
            ++count;
        }
        groups[order[i]] = count - 1;
    }
    population.groups = std::move(groups);
    for (const std::string& name : order.empty() ? Names{} : fixed) {
        if (const Names known = namesOf(population.strata); !spelledAmong(known, name)) {
            throw Refusal(population.spec->rows.file,
                          fmt::format("the fixed stratum {} is not a {} of {}.{}", inQuotes(name), strata.field,
                                      population.name, suggestion(name, known)));
        }
    }
}

std::vector<bool> rowsHeldBack(const PopulationSpec& spec, const Attributes& read) {
    const std::uint32_t count = read.groupNames.size();
    if (count == 1) {
        throw Refusal(spec.rows.file,
                      fmt::format(R"({} has a single {}, so "hold_back" cannot cut it in two.)", spec.exportedAs(),
                                  spec.resample.groups.empty() ? "row" : inQuotes(spec.resample.groups)));
    }
    Indexes sizes(count);
    for (const std::uint32_t group : read.groups) {
        ++sizes[group];
    }
    std::vector<std::pair<std::uint64_t, std::uint32_t>> drawn(count);
    for (std::uint32_t group = 0; group < count; ++group) {
        const std::string hash = sha256(fmt::format("{}:{}", spec.holdBack->seed, read.groupNames[group]));
        drawn[group] = {std::stoull(hash.substr(0, 16), nullptr, 16), group};
    }
    std::ranges::sort(drawn);
    std::vector<bool> isTaken(count);
    double wanted = spec.holdBack->share * static_cast<double>(read.groups.size());
    for (std::uint32_t i = 0; i + 1 < count && (i == 0 || sizes[drawn[i].second] < 2 * wanted); ++i) {
        isTaken[drawn[i].second] = true;
        wanted -= sizes[drawn[i].second];
    }
    std::vector<bool> held(read.groups.size());
    for (std::size_t row = 0; row < held.size(); ++row) {
        held[row] = isTaken[read.groups[row]];
    }
    return held;
}

} // namespace gatehouse::sweep
