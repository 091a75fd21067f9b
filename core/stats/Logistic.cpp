#include "core/stats/Logistic.h"

#include "core/stats/vectors/Kernels.h"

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
};

template <typename Dense>
auto spanOf(Dense&& dense) {
    return std::span(dense.data(), static_cast<std::size_t>(dense.size()));
}

/// Every `stride`th row, centred so that Newton's steps stay well conditioned. The intercept comes last.
class LogisticProblem {
public:
    LogisticProblem(const std::vector<std::vector<double>>& features, std::span<const std::uint8_t> positive,
                    const VectorXd& centre, Index stride)
        : features_(features), positive_(positive), centre_(centre), stride_(stride) {
        const auto rows = static_cast<double>(positive.size());
        const double positives = std::accumulate(positive.begin(), positive.end(), 0.0);
        classWeights_[0] = rows / (2 * (rows - positives)) * static_cast<double>(stride);
        classWeights_[1] = rows / (2 * positives) * static_cast<double>(stride);
    }

    VectorXd solve(VectorXd weights) const {
        constexpr int mostSteps = 200;
        constexpr double settled = 1e-14; // loss still to gain for each row; the last step squares what is left
        Slope slope = slopeAt(weights);
        for (int round = 0; round < mostSteps; ++round) {
            VectorXd step = -slope.curvature.ldlt().solve(slope.gradient);
            const double gain = -step.dot(slope.gradient);
            if (!(gain > settled * static_cast<double>(positive_.size()))) {
                return weights + step;
            }
            // The loss is convex, so a step has gone too far only if the slope beyond it is steeply uphill.
            Slope next = slopeAt(weights + step);
            for (int halvings = 0; halvings < 40 && step.dot(next.gradient) > -step.dot(slope.gradient) / 2;
                 ++halvings) {
                step /= 2;
                next = slopeAt(weights + step);
            }
            weights += step;
            slope = std::move(next);
        }
        return weights;
    }

private:
    Slope slopeAt(const VectorXd& weights) const {
        constexpr Index block = 1024; // stays in cache
        const Index width = centre_.size();
        const Index rows = (std::ssize(positive_) + stride_ - 1) / stride_;
        Slope slope{weights, MatrixXd::Identity(width + 1, width + 1)};
        slope.gradient[width] = 0;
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
                const double chance = std::array{likelier, small[i] * likelier}[margin[i] < 0 ? 1 : 0];
                pull[i] = classWeights_[label] * (chance - label);
                bend[i] = classWeights_[label] * small[i] * likelier * likelier;
            }
            for (Index f = 0; f <= width; ++f) {
                slope.gradient[f] += dot(spanOf(x.col(f)), spanOf(pull));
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
    const VectorXd& centre_;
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
    VectorXd centre(width);
    for (Index f = 0; f < width; ++f) {
        centre[f] =
            Eigen::Map<const VectorXd>(features[static_cast<std::size_t>(f)].data(), std::ssize(positive)).mean();
    }
    // A fit on a thinned table leaves only two or three passes to make over the whole one.
    constexpr std::size_t thinning = 23;
    VectorXd weights = VectorXd::Zero(width + 1);
    if (positive.size() > 400 * thinning && bothClassesAtStride(positive, thinning)) {
        weights = LogisticProblem(features, positive, centre, thinning).solve(weights);
    }
    weights = LogisticProblem(features, positive, centre, 1).solve(weights);
    if (!weights.allFinite()) {
        return std::nullopt;
    }
    return LogisticFit{{weights.data(), weights.data() + width}, weights[width] - weights.head(width).dot(centre)};
}

} // namespace gatehouse
