// Whether one slice's loss is higher than chance explains.
#pragma once

#include "core/stats/SliceSearch.h"

namespace gatehouse {

/// Of a slice's residuals.
struct SliceSums {
    double rows = 0;
    double sum = 0;
    double squares = 0;

    void add(double residual) {
        rows += 1;
        sum += residual;
        squares += residual * residual;
    }
};

class SliceTest {
public:
    explicit SliceTest(const SliceQuestion& question);

    double residual(std::uint32_t row) const { return question_.losses[row] - centre_; }
    /// The excess in standard deviations, were the rows independent. Quick, and never much too low.
    double roughDeviations(const SliceSums& slice) const;
    /// Twice the logarithm of a likelihood ratio, for ranking. A few errors in a small slice do not inflate it.
    double deviance(const SliceSums& slice) const;
    /// Of so high a loss on these rows, where nothing differs.
    double logChance(const Indexes& rows) const;
    /// For a search that demands this many standard deviations.
    std::optional<ShownEffect> smallestShown(double deviations) const;

private:
    struct Group {
        double rows = 0;
        double sum = 0;
    };

    double shareOf(double rows) const { return question_.isPaired ? 0 : rows / all_.rows; }
    double varianceOf(double rows) const { return rows * (1 - shareOf(rows)) * variance_; }
    std::uint32_t groupOf(std::uint32_t row) const { return question_.groups[row]; }
    void measureGroups();

    const SliceQuestion& question_;
    double centre_ = 0;
    SliceSums all_;
    double variance_ = 0;
    /// The usual size of the residuals that make a high sum.
    double jump_ = 0;
    bool isRightOrWrong_ = true;

    std::vector<Group> groups_;
    double groupCount_ = 0;
    /// The groups' squared sizes and squared sums, summed.
    Group squared_;
    /// Of two rows in one group.
    double covariance_ = 0;
};

} // namespace gatehouse
