// The rows that a set of columns all have, and ranks fitted on exactly those.
#pragma once

#include "core/sweep/data/Data.h"

#include <list>

namespace gatehouse::sweep {

/// Safe to use from several threads.
class RowSet {
public:
    /// Fits nothing on the rows of the fold `heldOut`.
    RowSet(const Data& data, std::vector<std::uint8_t> included, std::uint32_t heldOut = StringIndex::none);

    const Data& data() const { return data_; }
    bool has(std::uint32_t row) const { return included_[row] != 0; }
    const std::vector<std::uint8_t>& included() const { return included_; }
    std::uint32_t countIn(const Population& population) const;
    /// The fit population's rows that are in the set.
    const Indexes& fitRows() const { return fitRows_; }
    /// One to a fold: the same rows, fitted on the other folds. None if the plan has no folds.
    const std::list<RowSet>& outOfFold() const { return outOfFold_; }
    /// Whether the fit rows hold both classes, also without any one fold.
    bool canBeFitted() const;

    /// For every row that has a score, in the set or not: the share of the set's fit rows that score strictly lower.
    const std::vector<double>& ranks(const Column& column) const;
    /// The column's scores on the set's fit rows, rising.
    std::vector<double> sortedFitScores(const Column& column, bool positivesOnly = false) const;
    /// The set's rows of one population, numbered from its start.
    Trials trials(const Population& population, const std::vector<double>& scores) const;
    /// The same without scores, in the order of the rows.
    Trials items(const Population& population) const;
    /// The bootstrap of those rows, which every rule shares.
    const Draws& sharedDraws(const Population& population, Job& job) const;
    /// Why the bootstrap gives no interval on the set's rows of a population, in a sentence; empty if it gives one.
    std::string whyNoInterval(const Population& population) const;

private:
    struct CachedRanks {
        std::once_flag once;
        std::vector<double> ranks;
    };

    struct CachedDraws {
        std::once_flag once;
        std::optional<Draws> draws;
    };

    bool isFitRow(std::uint32_t row) const { return isFit_[row] != 0; }

    const Data& data_;
    std::vector<std::uint8_t> included_;
    std::vector<std::uint8_t> isFit_;
    Indexes fitRows_;
    std::list<RowSet> outOfFold_;
    mutable std::vector<CachedRanks> ranks_;
    mutable std::vector<CachedDraws> draws_;
};

} // namespace gatehouse::sweep
