#include "core/sweep/table/RowSets.h"

#include "core/sweep/table/Coverage.h"
#include "core/sweep/table/Scoring.h"

#include <cmath>
#include <set>

namespace gatehouse::sweep {
namespace {

/// Why a deciding value cannot be had, or cannot be believed; empty if it can.
std::string flawIn(const ValueKey& key, const Candidate& candidate, const Rule& baseline, const Data& data) {
    const Plan& plan = data.plan;
    const PopulationSpec* population = findNamed(plan.populations, key.scope.name);
    if (population == nullptr) {
        return "";
    }
    const Names own = plan.columnsOf(candidate.rule);
    if (const Column* lacking = firstLacking(plan.columnsOf(candidate), *population, data)) {
        return fmt::format("{} It is judged on {}{}.", lacking->lacked.at(population->name), key.text(),
                           contains(own, lacking->name) ? "" : ", beside a rule that needs " + lacking->name);
    }
    const bool isProbed = candidate.probe && metricOf(key) != nullptr && metricOf(key)->family == Metric::Family::Probe;
    const Names read = isProbed ? plan.columnsOf(candidate) : (key.relation == Relation::Current ? Names{} : own);
    if (const std::string trained = plan.trainedOn(read, *population); !trained.empty()) {
        return fmt::format("it is judged on {}, but its column {} was trained on {}, so that value is in sample.",
                           key.text(), trained, population->exportedAs());
    }
    const bool readsBaseline = key.relation == Relation::Delta || key.relation == Relation::Current;
    const std::string trained = readsBaseline ? plan.trainedOn(plan.columnsOf(baseline), *population) : "";
    return trained.empty()
               ? ""
               : fmt::format(
                     "it is judged on {}, but {}'s column {} was trained on {}, so the comparison is in sample.",
                     key.text(), &baseline == &plan.current ? currentName : "the pick", trained,
                     population->exportedAs());
}

} // namespace

const Column* firstLacking(const Names& columns, const PopulationSpec& population, const Data& data) {
    const auto lacking = std::ranges::find_if(
        columns, [&](const std::string& name) { return data.column(name).lacked.contains(population.name); });
    return lacking == columns.end() ? nullptr : &data.column(*lacking);
}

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

std::string RowSets::troubleWith(const Population& population, const Names& columns) const {
    const Column* lacking = firstLacking(columns, *population.spec, data_);
    std::string trouble =
        lacking != nullptr ? lacking->lacked.at(population.spec->name) : cohortTrouble(population, columns);
    return trouble.ends_with('.') ? trouble.substr(0, trouble.size() - 1) : trouble;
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
            if (const auto own = population.troubleWithFile.find(column); own != population.troubleWithFile.end()) {
                return own->second;
            }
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
        if (!troubleWith(population, columns).empty()) {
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
    std::vector<Shortfall> thin = thinPopulations(rows);
    std::erase_if(thin, [&](const Shortfall& shortfall) {
        const PopulationSpec& spec = *findNamed(data.plan.populations, shortfall.scope.name);
        return spec.isReportOnly || firstLacking(columns, spec, data) != nullptr;
    });
    if (!thin.empty()) {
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

std::optional<Obstacle> obstacleTo(const Candidate& candidate, const Rule& baseline, const ValueNames& names,
                                   const Data& data, RowSets& sets) {
    const Names columns = data.plan.columnsOf(candidate);
    if (auto obstacle = obstacleTo(columns, data, sets)) {
        return obstacle;
    }
    const std::vector<Shortfall> thin = thinSlices(sets.of(columns));
    const bool mayBeFlawed = !thin.empty() || std::ranges::any_of(columns, [&](const std::string& name) {
        return !data.column(name).lacked.empty() || !data.column(name).spec->inSample.empty();
    });
    std::set<ValueScope> deciding;
    for (const ValueKey& key : mayBeFlawed ? names.decidingFor(candidate) : std::vector<ValueKey>{}) {
        if (std::string flaw = flawIn(key, candidate, baseline, data); !flaw.empty()) {
            return Obstacle{Verdict::Invalid, std::move(flaw)};
        }
        deciding.insert(key.scope);
    }
    const auto read =
        std::ranges::find_if(thin, [&](const Shortfall& slice) { return deciding.contains(slice.scope); });
    return read == thin.end() ? std::nullopt : std::optional(Obstacle{Verdict::Invalid, read->words});
}

std::optional<Obstacle> obstacleToCurrent(const ValueNames& names, const Data& data, RowSets& sets) {
    const Plan& plan = data.plan;
    const Names columns = plan.columnsOf(plan.current);
    if (auto obstacle = obstacleTo(columns, data, sets)) {
        return obstacle;
    }
    const auto isGated = [](const Candidate& candidate) { return !candidate.gates.empty(); };
    for (const PopulationSpec& spec : plan.populations) {
        const auto doesWithout = [&](const Candidate& candidate) {
            return isGated(candidate) && std::ranges::none_of(names.decidingFor(candidate), [&](const ValueKey& key) {
                       return key.scope.name == spec.name;
                   });
        };
        const Column* lacking = firstLacking(columns, spec, data);
        if (lacking != nullptr && std::ranges::any_of(plan.candidates, isGated) &&
            std::ranges::none_of(plan.candidates, doesWithout)) {
            return Obstacle{Verdict::Invalid, lacking->lacked.at(spec.name)};
        }
    }
    return std::nullopt;
}

} // namespace gatehouse::sweep
