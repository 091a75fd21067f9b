#include "core/sweep/table/RowSet.h"

#include <numeric>

namespace gatehouse::sweep {

RowSet::RowSet(const Data& data, std::vector<std::uint8_t> included, std::uint32_t heldOut)
    : data_(data), included_(std::move(included)), isFit_(included_.size()), ranks_(data.columns.size()),
      draws_(data.populations.list.size()) {
    const Population& fit = data.populations.fit();
    const Slicing* folds = fit.folds();
    for (std::uint32_t row = fit.begin; row < fit.end; ++row) {
        if (has(row) && (folds == nullptr || folds->valueOfRow[row - fit.begin] != heldOut)) {
            fitRows_.push_back(row);
            isFit_[row] = 1;
        }
    }
    for (std::uint32_t fold = 0; folds != nullptr && heldOut == StringIndex::none && fold < folds->values.size();
         ++fold) {
        outOfFold_.emplace_back(data, included_, fold);
    }
}

std::uint32_t RowSet::countIn(const Population& population) const {
    const auto part = population.part(included_);
    return std::accumulate(part.begin(), part.end(), 0U);
}

bool RowSet::canBeFitted() const {
    const auto& positive = data_.populations.positive;
    if (data_.plan.isOfItems()) {
        return true;
    }
    return std::ranges::any_of(fitRows_,
                               [&](std::uint32_t row) { return positive[row] != positive[fitRows_.front()]; }) &&
           std::ranges::all_of(outOfFold_, &RowSet::canBeFitted);
}

const std::vector<double>& RowSet::ranks(const Column& column) const {
    CachedRanks& cached = ranks_[static_cast<std::size_t>(&column - data_.columns.data())];
    std::call_once(cached.once, [&] {
        cached.ranks.assign(included_.size(), std::numeric_limits<double>::quiet_NaN());
        const auto total = static_cast<double>(fitRows_.size());
        std::uint32_t passed = 0;
        std::uint32_t strictlyBelow = 0;
        double previous = 0;
        for (std::size_t i = 0; i < column.order.size(); ++i) {
            const std::uint32_t row = column.order[i];
            const std::uint32_t later = column.order[std::min(i + 48, column.order.size() - 1)];
            __builtin_prefetch(&column.scores[later]);
            __builtin_prefetch(&cached.ranks[later]);
            strictlyBelow = column.scores[row] != previous ? passed : strictlyBelow;
            previous = column.scores[row];
            cached.ranks[row] = strictlyBelow / total;
            passed += isFitRow(row) ? 1 : 0;
        }
    });
    return cached.ranks;
}

std::vector<double> RowSet::sortedFitScores(const Column& column, bool positivesOnly) const {
    std::vector<double> sorted;
    for (const std::uint32_t row : column.order) {
        if (isFitRow(row) && (!positivesOnly || data_.populations.positive[row] != 0)) {
            sorted.push_back(column.scores[row]);
        }
    }
    return sorted;
}

Trials RowSet::trials(const Population& population, const std::vector<double>& scores) const {
    std::vector<double> kept(population.size());
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        kept[row - population.begin] = has(row) ? scores[row] : std::numeric_limits<double>::quiet_NaN();
    }
    return sortedTrials(kept, population.part(data_.populations.positive));
}

Trials RowSet::items(const Population& population) const {
    Trials unscored;
    for (std::uint32_t row = population.begin; row < population.end; ++row) {
        if (has(row)) {
            unscored.add(0, data_.populations.positive[row] != 0, row - population.begin);
        }
    }
    return unscored;
}

const Draws& RowSet::sharedDraws(const Population& population, Job& job) const {
    CachedDraws& cached = draws_[static_cast<std::size_t>(&population - data_.populations.list.data())];
    job.checkpoint();
    std::call_once(cached.once, [&] {
        cached.draws = population.drawsOf(items(population), data_.plan.bootstrap);
        if (countIn(population) == population.size()) { // other sets serve few models each
            Job forEveryone(1); // others wait for these draws, so one caller's Cancel does not stop them
            cached.draws->keep(forEveryone);
        }
    });
    return *cached.draws;
}

std::string RowSet::whyNoInterval(const Population& population) const {
    if (population.spec->resample.empty() || (!population.hasCosts() && !population.spec->isOfItems) ||
        countIn(population) == 0) {
        return "";
    }
    const Trials unscored = items(population);
    const std::string why = gatehouse::whyNoInterval(unscored, groupsOf(unscored, population.groups, population.strata),
                                                     !population.spec->isOfItems);
    return why.empty()
               ? why
               : fmt::format("No interval on {} by {}: {}.", population.name, population.spec->resample.inWords(), why);
}

} // namespace gatehouse::sweep
