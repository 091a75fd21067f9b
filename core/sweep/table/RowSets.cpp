#include "core/sweep/table/RowSets.h"

#include "core/sweep/table/Coverage.h"
#include "core/sweep/table/Scoring.h"

#include <cmath>
#include <set>

namespace gatehouse::sweep {

void RowSets::checkTripwires() {
    if (std::ranges::all_of(data_.plan.populations, [](const PopulationSpec& spec) { return spec.tripwire.empty(); })) {
        return;
    }
    const RowSet& rows = of(data_.plan.columnsOf(data_.plan.current));
    const Scored current = score(data_.plan.current, rows);
    constexpr double tolerance = 1e-9;
    for (const Population& population : data_.populations.list) {
        for (std::uint32_t i = 0; i < population.tripwire.size(); ++i) {
            const std::uint32_t row = population.begin + i;
            if (rows.has(row) && !(std::abs(current.scores[row] - population.tripwire[i]) <= tolerance)) {
                tripped_.try_emplace(population.spec,
                                     fmt::format("its tripwire {} differs from CURRENT, first at {}",
                                                 population.spec->tripwire,
                                                 inQuotes(data_.populations.ids[data_.populations.idOfRow[row]])));
            }
        }
    }
    byColumns_.clear();
}

std::string RowSets::cohortTrouble(const Population& population, const Names& columns) const {
    if (!population.spec->isInline || !population.defect.empty()) {
        return population.defect;
    }
    if (const auto tripped = tripped_.find(population.spec); tripped != tripped_.end()) {
        return tripped->second;
    }
    for (const Population& part : data_.populations.list) {
        for (const std::string& column : columns) {
            const bool isFlag = data_.column(column).spec->isFlag;
            if (part.spec == population.spec && !isFlag && !part.inlineScores.contains(column)) {
                return fmt::format("{} lacks scores for {}", population.spec->rows.file, column);
            }
            if (part.spec == population.spec && contains(part.unreadableColumns, column)) {
                return fmt::format("{} has a flag under {} that is neither 0 nor 1", population.spec->rows.file,
                                   column);
            }
        }
    }
    return "";
}

const RowSet& RowSets::of(const Names& columns) {
    Names key = columns;
    std::ranges::sort(key);
    const RowSet*& known = byColumns_[key];
    if (known != nullptr) {
        return *known;
    }
    std::vector<std::uint8_t> included(data_.populations.rowCount(), 1);
    for (const std::string& name : columns) {
        const std::vector<double>& scores = data_.column(name).scores;
        for (std::size_t row = 0; row < included.size(); ++row) {
            included[row] &= std::isnan(scores[row]) ? 0U : 1U;
        }
    }
    for (const Population& population : data_.populations.list) {
        if (!cohortTrouble(population, columns).empty()) {
            std::fill_n(included.begin() + population.begin, population.size(), 0);
        }
    }
    const auto same = std::ranges::find(sets_, included, &RowSet::included);
    known = same != sets_.end() ? &*same : &sets_.emplace_back(data_, std::move(included));
    return *known;
}

std::optional<Obstacle> obstacleTo(const Names& columns, const Data& data, RowSets& sets) {
    for (const auto state : {Column::State::Absent, Column::State::Invalid}) {
        for (const std::string& name : columns) {
            if (const Column& column = data.column(name); column.state == state) {
                return Obstacle{state == Column::State::Absent ? Verdict::NotRun : Verdict::Invalid,
                                column.cause.text()};
            }
        }
    }
    const RowSet& rows = sets.of(columns);
    if (const auto thin = thinPopulations(rows); !thin.empty()) {
        std::string reason = thin.front().words;
        for (const std::string& name : columns) {
            reason += data.column(name).joinHint.empty()
                          ? ""
                          : fmt::format(" Few rows of {} join. {}", name, data.column(name).joinHint);
        }
        return Obstacle{Verdict::Invalid, reason};
    }
    if (!rows.canBeFitted()) {
        return Obstacle{Verdict::Invalid,
                        fmt::format("its columns leave a single class of {}{}", data.populations.fit().name,
                                    rows.outOfFold().empty() ? " to fit on." : " to fit on, once a fold is held out.")};
    }
    return std::nullopt;
}

std::optional<Obstacle> obstacleTo(const Candidate& candidate, const ValueNames& names, const Data& data,
                                   RowSets& sets) {
    const Names columns = data.plan.columnsOf(candidate);
    if (auto obstacle = obstacleTo(columns, data, sets)) {
        return obstacle;
    }
    const std::vector<Shortfall> thin = thinSlices(sets.of(columns));
    std::set<ValueScope> deciding;
    for (const ValueKey& key : thin.empty() ? std::vector<ValueKey>{} : names.decidingFor(candidate)) {
        deciding.insert(key.scope);
    }
    const auto read =
        std::ranges::find_if(thin, [&](const Shortfall& slice) { return deciding.contains(slice.scope); });
    return read == thin.end() ? std::nullopt : std::optional(Obstacle{Verdict::Invalid, read->words});
}

} // namespace gatehouse::sweep
