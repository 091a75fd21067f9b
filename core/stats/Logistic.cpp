#include "core/stats/Logistic.h"

#include "core/stats/Kernels.h"

#include <Eigen/Cholesky>

#include <array>
#include <numeric>

namespace gatehouse {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Slope {
    VectorXd gradient;
    MatrixXd curvature;
    /// The gradient's terms, added without their signs.
    VectorXd pulls;

    /// Far outliers can make the gain of a step tiny long before the minimum, where the terms cancel.
    bool isFlat() const { return (gradient.array().abs() <= 1e-5 * pulls.array()).all(); }
};

template <typename Dense>
auto spanOf(Dense&& dense) {
    return std::span(dense.data(), static_cast<std::size_t>(dense.size()));
}

/// Every `stride`th row, centred so that Newton's steps stay well conditioned. The intercept comes last.
class LogisticProblem {
public:
    LogisticProblem(const std::vector<std::vector<double>>& features, std::span<const std::uint8_t> positive,
                    VectorXd centre, Index stride)
        : features_(features), positive_(positive), centre_(std::move(centre)), stride_(stride) {
        const auto rows = static_cast<double>(positive.size());
        const double positives = std::accumulate(positive.begin(), positive.end(), 0.0);
        classWeights_[0] = rows / (2 * (rows - positives)) * static_cast<double>(stride);
        classWeights_[1] = rows / (2 * positives) * static_cast<double>(stride);
    }

    /// From and to weights on the features as given. Nothing if the minimum is not reached.
    std::optional<VectorXd> solve(VectorXd weights) {
        constexpr int mostPasses = 1500;  // an outlier of 1e150 takes a step for each factor of e
        constexpr double settled = 1e-14; // loss still to gain for each row; the last step squares what is left
        const Index width = centre_.size();
        weights[width] += weights.head(width).dot(centre_);
        Slope slope = slopeAt(weights);
        for (int passes = 0; passes < mostPasses && slope.curvature.allFinite(); ++passes) {
            if (recentre(slope, weights)) {
                slope = slopeAt(weights);
                continue;
            }
            VectorXd step = -slope.curvature.ldlt().solve(slope.gradient);
            const double gain = -step.dot(slope.gradient);
            if (std::abs(gain) <= settled * static_cast<double>(positive_.size()) && slope.isFlat()) {
                weights += step;
                weights[width] -= weights.head(width).dot(centre_);
                return weights.allFinite() ? std::optional(weights) : std::nullopt;
            }
            // The loss is convex, so a step has gone too far only if the slope beyond it is steeply uphill.
            const VectorXd rounding = 1e-12 * slope.pulls;
            const auto overshoots = [&](const Slope& beyond) {
                return step.dot(beyond.gradient) > -step.dot(slope.gradient) / 2 + step.cwiseAbs().dot(rounding);
            };
            Slope next = slopeAt(weights + step);
            for (; passes < mostPasses && overshoots(next); ++passes) {
                step /= 2;
                next = slopeAt(weights + step);
            }
            weights += step;
            slope = std::move(next);
        }
        return std::nullopt;
    }

private:
    /// Outliers drag the mean away from the rows that are still in doubt, whose differences then round away.
    bool recentre(const Slope& slope, VectorXd& weights) {
        const Index width = centre_.size();
        const ArrayXd offset = slope.curvature.row(width).head(width).transpose() / slope.curvature(width, width);
        const ArrayXd shift = (centre_.array() + offset) - centre_.array(); // as far as a double can move
        if (!(shift.abs() > 0.5 * slope.pulls.head(width).array() / slope.pulls[width]).any()) {
            return false;
        }
        centre_ += shift.matrix();
        weights[width] += weights.head(width).dot(shift.matrix());
        return true;
    }

    Slope slopeAt(const VectorXd& weights) const {
        constexpr Index block = 1024; // stays in cache
        const Index width = centre_.size();
        const Index rows = (std::ssize(positive_) + stride_ - 1) / stride_;
        Slope slope{weights, MatrixXd::Identity(width + 1, width + 1)};
        slope.gradient[width] = 0;
        slope.pulls = slope.gradient.cwiseAbs();
        slope.curvature(width, width) = 0;
        MatrixXd x;
        ArrayXd margin;
        ArrayXd small;
        ArrayXd pull;
        ArrayXd bend;
        ArrayXd bent;
        for (Index first = 0; first < rows; first += block) {
            const Index count = std::min(block, rows - first);
            x.setOnes(count, width + 1);
            margin.setConstant(count, weights[width]);
            for (Index f = 0; f < width; ++f) {
                const double* const values = features_[static_cast<std::size_t>(f)].data() + first * stride_;
                x.col(f) =
                    Eigen::Map<const ArrayXd, 0, Eigen::InnerStride<>>(values, count, Eigen::InnerStride<>(stride_)) -
                    centre_[f];
                margin += weights[f] * x.col(f).array();
            }
            pull.resize(count);
            bend.resize(count);
            small = margin;
            decay(spanOf(small));
            for (Index i = 0; i < count; ++i) {
                const std::uint8_t label = positive_[static_cast<std::size_t>((first + i) * stride_)];
                const double likelier = 1 / (1 + small[i]);
                const bool isWrong = (margin[i] < 0) == (label != 0);
                const double error = std::array{small[i] * likelier, likelier}[isWrong ? 1 : 0];
                pull[i] = classWeights_[label] * error * (1 - 2 * label);
                bend[i] = classWeights_[label] * small[i] * likelier * likelier;
            }
            for (Index f = 0; f <= width; ++f) {
                slope.gradient[f] += dot(spanOf(x.col(f)), spanOf(pull));
                slope.pulls[f] += (x.col(f).array() * pull).abs().sum();
                bent = x.col(f).array() * bend;
                for (Index g = 0; g <= f; ++g) { // LDLT reads only the lower half
                    slope.curvature(f, g) += dot(spanOf(x.col(g)), spanOf(bent));
                }
            }
        }
        return slope;
    }

    const std::vector<std::vector<double>>& features_;
    std::span<const std::uint8_t> positive_;
    VectorXd centre_;
    Index stride_;
    std::array<double, 2> classWeights_{};
};

bool bothClassesAtStride(std::span<const std::uint8_t> positive, std::size_t stride) {
    for (std::size_t row = stride; row < positive.size(); row += stride) {
        if (positive[row] != positive[0]) {
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<LogisticFit> fitLogistic(const std::vector<std::vector<double>>& features,
                                       std::span<const std::uint8_t> positive) {
    if (!bothClassesAtStride(positive, 1)) {
        return std::nullopt;
    }
    const Index width = std::ssize(features);
    VectorXd means(width);
    for (Index f = 0; f < width; ++f) {
        means[f] =
            Eigen::Map<const VectorXd>(features[static_cast<std::size_t>(f)].data(), std::ssize(positive)).mean();
    }
    const auto solveFrom = [&](const VectorXd& start, Index stride) {
        return LogisticProblem(features, positive, means, stride).solve(start);
    };
    const VectorXd zero = VectorXd::Zero(width + 1);
    // A fit on a thinned table leaves only two or three passes to make over the whole one.
    constexpr std::size_t thinning = 23;
    const bool thins = positive.size() > 400 * thinning && bothClassesAtStride(positive, thinning);
    std::optional<VectorXd> weights;
    if (const auto rough = thins ? solveFrom(zero, thinning) : std::nullopt) {
        weights = solveFrom(*rough, 1);
    }
    if (!weights) {
        weights = solveFrom(zero, 1);
    }
    if (!weights) {
        return std::nullopt;
    }
    return LogisticFit{{weights->data(), weights->data() + width}, (*weights)[width]};
}

} // namespace gatehouse
