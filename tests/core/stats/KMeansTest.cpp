#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/Spaces.h"
#include "tests/support/Check.h"

#include <numbers>

namespace gatehouse::test {
namespace {

Matrix blobs(std::size_t rows, std::size_t columns, std::uint64_t seed) {
    Random random(seed);
    Matrix matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
        Random centre(seed + row % 9);
        std::ranges::generate(matrix.edit(row), [&] { return static_cast<float>(centre.bell() + random.bell()); });
    }
    return matrix;
}

/// The points that are nearer to another group's mean than to their own.
std::size_t misplaced(const Matrix& matrix, const Partition& groups) {
    std::vector<std::vector<double>> means;
    for (const Indexes& group : groups) {
        auto& mean = means.emplace_back(matrix.columns());
        for (const std::uint32_t row : group) {
            for (std::size_t at = 0; at < mean.size(); ++at) {
                mean[at] += matrix.row(row)[at] / static_cast<double>(group.size());
            }
        }
    }
    const auto distance = [&](std::uint32_t row, const std::vector<double>& mean) {
        return dot(mean, mean) - 2 * dot(matrix.row(row), mean);
    };
    std::size_t count = 0;
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (const std::uint32_t row : groups[g]) {
            count += std::ranges::any_of(
                         means, [&](const auto& mean) { return distance(row, mean) < distance(row, means[g]) - 1e-3; })
                         ? 1
                         : 0;
        }
    }
    return count;
}

} // namespace

class KMeansTest : public QObject {
    Q_OBJECT

private slots:
    void kernelsEqualPlainSums() {
        for (const std::size_t length : {1, 15, 16, 37}) {
            const Matrix matrix = blobs(7 + panelWidth, length, length);
            std::vector<float> panel(length * panelWidth);
            for (std::size_t i = 0; i < panel.size(); ++i) {
                panel[i] = matrix.row(7 + i % panelWidth)[i / panelWidth];
            }
            std::vector<const float*> rows(7);
            std::ranges::generate(rows, [&, row = 0]() mutable { return matrix.row(row++).data(); });
            std::vector<float> out(7 * panelWidth);
            panelDots(rows, panel, out.data(), panelWidth);
            for (std::size_t i = 0; i < out.size(); ++i) {
                const auto a = matrix.row(i / panelWidth);
                const auto b = matrix.row(7 + i % panelWidth);
                QCOMPARE(out[i], std::inner_product(a.begin(), a.end(), b.begin(), 0.0F));
                VERIFY_NEAR(dot(a, b), out[i], 1e-4);
            }
        }
    }

    void decayEqualsTheLibrarysExponential() {
        Random random(4);
        std::vector<double> inputs{0, 1e-300, -700, std::numbers::ln2 / 2};
        std::generate_n(std::back_inserter(inputs), 5000,
                        [&] { return random.bell() * std::pow(100, random.uniform()); });
        std::vector<double> decayed = inputs;
        decay(decayed);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            VERIFY_NEAR(decayed[i] / std::exp(-std::abs(inputs[i])), 1, 5e-16);
        }
        decayed = {std::numeric_limits<double>::infinity(), std::nan("")};
        decay(decayed);
        QVERIFY(decayed[0] > 0 && decayed[0] < 1e-300 && std::isnan(decayed[1]));
    }

    void endsWhereNoPointWouldMove() {
        for (const std::size_t k : {1, 2, 9, 40, 300}) {
            const Matrix matrix = blobs(700, 6, k);
            Job job;
            const Partition groups = kMeansOfRows(matrix, firstIndexes(700), k, 5, job);
            QCOMPARE(groups.size(), k);
            QCOMPARE(std::accumulate(groups.begin(), groups.end(), std::size_t{0},
                                     [](auto sum, const Indexes& group) { return sum + group.size(); }),
                     700U);
            QCOMPARE(misplaced(matrix, groups), 0U);
        }
    }

    void followsItsSeedAndNotItsThreads() {
        const Matrix matrix = blobs(900, 10, 1);
        Job one(1);
        Job five(5);
        const Partition groups = kMeansOfRows(matrix, firstIndexes(900), 30, 7, one);
        QCOMPARE(kMeansOfRows(matrix, firstIndexes(900), 30, 7, five), groups);
        QVERIFY(kMeansOfRows(matrix, firstIndexes(900), 30, 8, five) != groups);
    }

    void givesNoMoreGroupsThanDistinctPoints() {
        Matrix matrix(20, 3);
        for (std::size_t row = 0; row < 20; ++row) {
            std::ranges::fill(matrix.edit(row), row < 5 ? 0.1F : 0.7F);
        }
        Job job;
        QCOMPARE(kMeansOfRows(matrix, firstIndexes(20), 6, 0, job).size(), 2U);
        QCOMPARE(kMeansOfRows(matrix, {7}, 3, 0, job), Partition{{7}});
        QVERIFY(kMeansOfRows(matrix, {}, 3, 0, job).empty());
    }

    void consensusIsKMeansOnTheExplicitRows() {
        constexpr std::size_t points = 120;
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            Job job;
            const Matrix matrix = blobs(points, 5, seed);
            std::vector<Partition> runs;
            Matrix together(points, points);
            for (std::size_t run = 0; run < 5; ++run) {
                runs.push_back(kMeansOfRows(matrix, firstIndexes(points - 4 * run), 6 + 3 * run, run, job));
                for (const Indexes& cell : runs.back()) {
                    for (std::size_t pair = 0; pair < cell.size() * cell.size(); ++pair) {
                        ++together.edit(cell[pair / cell.size()])[cell[pair % cell.size()]];
                    }
                }
            }
            const std::size_t k = 3 + 4 * seed;
            QCOMPARE(kMeansOfCoassociation(runs, points, k, seed, job),
                     kMeansOfRows(together, firstIndexes(points), k, seed, job));
        }
    }
};

GATEHOUSE_TEST(KMeansTest)

} // namespace gatehouse::test

#include "KMeansTest.moc"
