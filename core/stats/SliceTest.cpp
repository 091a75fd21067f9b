#include "core/stats/SliceTest.h"

#include "core/stats/Tails.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gatehouse {

SliceTest::SliceTest(const SliceQuestion& question) : question_(question) {
    double total = 0;
    for (const std::uint32_t row : question.rows) {
        const double loss = question.losses[row];
        total += loss;
        isRightOrWrong_ = isRightOrWrong_ && (loss == 0 || loss == 1 || (question.isPaired && loss == -1));
    }
    centre_ = question.isPaired ? 0 : total / static_cast<double>(question.rows.size());
    double squares = 0;
    double cubes = 0;
    for (const std::uint32_t row : question.rows) {
        all_.add(residual(row));
        const double above = std::max(0.0, residual(row));
        squares += above * above;
        cubes += above * above * above;
    }
    // Equal losses leave residuals of one rounding error each, which would look like a perfect agreement.
    variance_ = all_.squares / all_.rows > 1e-18 * centre_ * centre_ ? all_.squares / all_.rows : 0;
    jump_ = squares == 0 ? 1 : cubes / squares;
    measureGroups();
}

void SliceTest::measureGroups() {
    if (question_.groups.empty()) {
        groupCount_ = all_.rows;
        squared_ = {all_.rows, all_.squares};
        return;
    }
    groups_.resize(std::ranges::max(question_.groups) + 1);
    for (const std::uint32_t row : question_.rows) {
        groups_[groupOf(row)].rows += 1;
        groups_[groupOf(row)].sum += residual(row);
    }
    for (const Group& group : groups_) {
        groupCount_ += group.rows > 0 ? 1 : 0;
        squared_.rows += group.rows * group.rows;
        squared_.sum += group.sum * group.sum;
    }
    if (squared_.rows > all_.rows) {
        covariance_ = std::clamp((squared_.sum - all_.squares) / (squared_.rows - all_.rows), 0.0, variance_);
    }
}

double SliceTest::roughDeviations(const SliceSums& slice) const {
    const double variance = question_.isPaired ? slice.squares : varianceOf(slice.rows);
    return variance > 0 ? slice.sum / std::sqrt(variance) : 0;
}

double SliceTest::deviance(const SliceSums& slice) const {
    const double variance = varianceOf(slice.rows);
    const double rise = jump_ * slice.sum / variance;
    return 2 * variance / (jump_ * jump_) * ((1 + rise) * std::log1p(rise) - rise); // Bennett's
}

double SliceTest::logChance(const Indexes& rows) const {
    SliceSums slice;
    std::vector<Group> inside(groups_.size());
    for (const std::uint32_t row : rows) {
        slice.add(residual(row));
        Group& group = groups_.empty() ? inside.emplace_back() : inside[groupOf(row)];
        group.rows += 1;
        group.sum += residual(row);
    }
    if (isRightOrWrong_ && !question_.isPaired && groupCount_ == all_.rows) {
        const auto errors = [&](const SliceSums& of) {
            return static_cast<std::size_t>(std::llround(of.sum + centre_ * of.rows));
        };
        return logChanceOfHits(errors(slice), rows.size(), errors(all_), question_.rows.size());
    }
    // What a group adds is its excess in the slice over its excess everywhere, so a bad speaker alone adds nothing.
    const double share = shareOf(slice.rows);
    std::vector<double> terms;
    Group outside = squared_;
    double seen = 0;
    double imbalance = 0;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        if (inside[i].rows == 0) {
            continue;
        }
        const Group& whole = groups_.empty() ? inside[i] : groups_[i];
        if (const double term = inside[i].sum - share * whole.sum; term != 0) {
            terms.push_back(term);
            seen += term * term;
        }
        imbalance += std::pow(inside[i].rows - share * whole.rows, 2);
        outside.rows -= whole.rows * whole.rows;
        outside.sum -= whole.sum * whole.sum;
    }
    // Where nearly all rows fail, thirty failures agree perfectly by chance. So the variance is never taken to be
    // below what the rows as a whole lead one to expect.
    const double expected =
        (variance_ - covariance_) * slice.rows * (1 - share) + covariance_ * (imbalance + share * share * outside.rows);
    const double noise = question_.isPaired ? 0 : std::max({0.0, share * share * outside.sum, expected - seen});
    return logChanceOfFlips(terms, noise, slice.sum);
}

std::optional<ShownEffect> SliceTest::smallestShown(double deviations) const {
    const double needed = std::pow(deviations + deviationsOfChance(0.2), 2);
    const bool isExact = isRightOrWrong_ && !question_.isPaired && groupCount_ == all_.rows;
    const double most = isRightOrWrong_ ? 1 - centre_ : 10 * std::sqrt(variance_);
    for (const double share : {0.02, 0.1, 0.3}) {
        const double rows = std::max<double>(fewestRowsInSlice, std::round(share * all_.rows));
        // Flips take the effect itself for variance, so few groups show little however large it is.
        const double ownVariance = isExact ? 0 : rows / std::min(rows, groupCount_) / (2 * std::numbers::ln2);
        constexpr int steps = 2000;
        for (int step = 1; step <= steps && 2 * rows <= all_.rows && most > 0; ++step) {
            const double excess = most * step / steps;
            const double added = isRightOrWrong_ ? excess * (1 - 2 * centre_ - excess) : 0;
            const double variance = variance_ - covariance_ + (isExact ? added / 2 : std::max(0.0, added));
            if (rows * (1 - shareOf(rows)) * excess * excess >= needed * (variance + ownVariance * excess * excess)) {
                return ShownEffect{static_cast<std::size_t>(rows), excess};
            }
        }
    }
    return std::nullopt;
}

} // namespace gatehouse
