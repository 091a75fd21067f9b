#include "core/stats/vectors/Nearest.h"

#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/Belonging.h"
#include "core/stats/vectors/Layout.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

#include <cmath>

namespace gatehouse::test {
namespace {

/// Row r lies about centre r % `centres`. The centres are the same for any seed.
Matrix unitBlobs(std::size_t rows, std::size_t columns, std::size_t centres, double noise, std::uint64_t seed = 1) {
    Random random(seed);
    Matrix matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
        Random centre(1000 + row % centres);
        std::ranges::generate(matrix.edit(row),
                              [&] { return static_cast<float>(centre.bell() + noise * random.bell()); });
        scaleToUnit(matrix.edit(row));
    }
    return matrix;
}

std::vector<double> cosinesTo(const Matrix& matrix, std::size_t row, const Indexes& others) {
    std::vector<double> cosines(others.size());
    std::ranges::transform(others, cosines.begin(),
                           [&](std::uint32_t other) { return dot(matrix.row(row), matrix.row(other)); });
    return cosines;
}

Indexes nearestOnPlane(const std::vector<MapPoint>& places, std::size_t point, std::size_t count) {
    std::vector<double> distances(places.size());
    std::ranges::transform(places, distances.begin(), [&](const MapPoint& place) {
        return std::hypot(place.x - places[point].x, place.y - places[point].y);
    });
    distances[point] = std::nan("");
    Indexes order = risingOrder(distances);
    order.resize(count);
    return order;
}

/// Venna and Kaski's measure at 15 neighbours, on every `step`th point.
double trustworthiness(const Matrix& matrix, const std::vector<MapPoint>& places, std::size_t step) {
    const Indexes all = firstIndexes(matrix.rows());
    double penalty = 0;
    double worst = 0;
    for (std::size_t point = 0; point < all.size(); point += step) {
        const std::vector<double> cosines = cosinesTo(matrix, point, all);
        for (const std::uint32_t near : nearestOnPlane(places, point, 15)) {
            const auto rank = std::ranges::count_if(cosines, [bar = cosines[near]](double c) { return c > bar; });
            penalty += std::max(0.0, static_cast<double>(rank) - 15);
        }
        worst += 15 * (2 * static_cast<double>(all.size()) - 46) / 2;
    }
    return 1 - penalty / worst;
}

std::vector<Indexes> blobGroups(std::size_t rows, std::size_t centres, std::size_t taken) {
    std::vector<Indexes> groups(taken);
    for (std::uint32_t row = 0; row < rows; ++row) {
        if (row % centres < taken) {
            groups[row % centres].push_back(row);
        }
    }
    return groups;
}

} // namespace

class NearestTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatSortingFinds() {
        Job job;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const Matrix matrix = unitBlobs(2 + random.below(90), 2 + random.below(40), 5, 1, seed);
            Indexes rows = firstIndexes(matrix.rows());
            random.shuffle(rows);
            rows.resize(1 + random.below(rows.size()));
            const std::size_t count = random.below(20);
            const std::vector<NearRows> found = nearestOthers(matrix, rows, count, job);
            for (std::size_t r = 0; r < rows.size(); ++r) {
                std::vector<double> cosines = cosinesTo(matrix, rows[r], rows);
                std::ranges::sort(cosines, std::greater());
                QCOMPARE(found[r].size(), std::min(count, rows.size() - 1));
                for (std::size_t n = 0; n < found[r].size(); ++n) {
                    const NearRow near = found[r][n];
                    QVERIFY(near.row != rows[r] && contains(rows, near.row));
                    VERIFY_NEAR(near.cosine, cosines[n + 1], 1e-5);
                    VERIFY_NEAR(near.cosine, dot(matrix.row(rows[r]), matrix.row(near.row)), 1e-5);
                }
            }
        }
    }

    void findsNearlyAllAmongManyRows() {
        const Matrix matrix = unitBlobs(3 * exactlySearchedRows, 24, 60, 1);
        const Indexes all = firstIndexes(matrix.rows());
        Job job;
        const std::vector<NearRows> found = nearestRows(matrix, all, matrix, all, 10, job);
        const std::vector<NearRows> exact = nearestRows(matrix, firstIndexes(300), matrix, all, 10, job);
        std::ptrdiff_t recalled = 0;
        for (std::size_t q = 0; q < exact.size(); ++q) {
            recalled += std::ranges::count_if(found[q], [&](NearRow n) { return n.cosine >= exact[q].back().cosine; });
        }
        QVERIFY2(recalled >= 2940, qPrintable(QString::number(recalled)));
    }

    void mapsAlikeOnAnyNumberOfThreads() {
        const Matrix matrix = unitBlobs(exactlySearchedRows + 1100, 16, 30, 0.6);
        const Indexes all = firstIndexes(matrix.rows());
        Job one(1);
        Job many(5);
        const std::vector<MapPoint> places = layOutRows(matrix, all, 7, one);
        QVERIFY(places == layOutRows(matrix, all, 7, many));
        QVERIFY(trustworthiness(matrix, places, 60) > 0.96);
    }

    void mapsOnlyTheGivenRowsBySeed() {
        const Matrix matrix = unitBlobs(400, 32, 8, 0.5);
        Indexes rows = firstIndexes(400);
        Random(1).shuffle(rows);
        rows.resize(200);
        Job job;
        const std::vector<MapPoint> places = layOutRows(matrix, rows, 0, job);
        QCOMPARE(places.size(), rows.size());
        for (std::size_t point = 0; point < rows.size(); ++point) {
            QCOMPARE(rows[nearestOnPlane(places, point, 1).front()] % 8, rows[point] % 8);
        }
        QVERIFY(places != layOutRows(matrix, rows, 1, job));
    }

    void mapsFewOrEqualVectors() {
        Job job;
        for (const std::size_t rows : {0, 1, 2, 3, 17, 65, 500}) {
            for (const std::size_t centres : {1, 3}) {
                const auto places = layOutRows(unitBlobs(rows, centres, centres, 0), firstIndexes(rows), 0, job);
                QCOMPARE(places.size(), rows);
                QVERIFY(std::ranges::all_of(places, [](MapPoint at) { return std::hypot(at.x, at.y) < 1000; }));
                QVERIFY(rows < 2 || places.front() != places.back());
            }
        }
    }

    void reportsProgressAndStops() {
        std::size_t furthest = 0;
        Job job(1, [&](const std::string&, std::size_t done, std::size_t) {
            furthest = std::max(furthest, done);
            if (done == 100) {
                job.cancel();
            }
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, layOutRows(unitBlobs(100, 8, 4, 1), firstIndexes(100), 0, job));
        QCOMPARE(furthest, std::size_t{100});
    }

    void mapsTheReferenceVectorsFaithfully() {
        const Path file = referenceFolder() / "data/intents/vectors.npy";
        if (!std::filesystem::exists(file)) {
            QSKIP("The reference data is not beside the project.");
        }
        const Matrix matrix = parseUnitVectors(readFile(file), "");
        Job job;
        const double trust = trustworthiness(matrix, layOutRows(matrix, firstIndexes(matrix.rows()), 0, job), 25);
        QVERIFY2(trust >= 0.975, qPrintable(QString::number(trust)));
    }

    void groupsSetTheirOwnBar_data() {
        QTest::addColumn<double>("noise");
        QTest::newRow("cosines near 1") << 0.05;
        QTest::newRow("cosines near 0.6") << 0.8;
    }

    void groupsSetTheirOwnBar() {
        QFETCH(const double, noise);
        const Matrix members = unitBlobs(400, 96, 10, noise);
        const Matrix fresh = unitBlobs(1000, 96, 10, noise, 2);
        Job job;
        const auto found = belongingOf(fresh, firstIndexes(1000), members, blobGroups(400, 10, 5), job);
        std::size_t placed = 0;
        for (std::size_t row = 0; row < found.size(); ++row) {
            QVERIFY(!found[row].belongs() || found[row].nearestGroup == row % 10);
            placed += found[row].belongs() ? 1 : 0;
        }
        QVERIFY2(placed > 440 && placed < 495, qPrintable(QString::number(placed)));
        QVERIFY(belongingOf(fresh, {777}, members, blobGroups(400, 10, 5), job).front() == found[777]);
    }

    void oneLooseGroupDoesNotTakeEveryStranger() {
        Matrix members = unitBlobs(3000, 32, 150, 0.3);
        const Matrix scattered = unitBlobs(3000, 32, 150, 100, 2);
        const std::vector<Indexes> groups = blobGroups(3000, 150, 150);
        std::ranges::for_each(groups[0],
                              [&](auto row) { std::ranges::copy(scattered.row(row), members.edit(row).begin()); });
        Job job;
        const auto found = belongingOf(members, {0, 1}, members, groups, job);
        VERIFY_NEAR(found[0].needed, found[1].needed, 0.1);
    }

    void aTightGroupAsksMoreAndALoneMemberBorrows() {
        Matrix members = unitBlobs(120, 64, 3, 0.8);
        const Matrix tight = unitBlobs(120, 64, 3, 0.1);
        std::vector<Indexes> groups = blobGroups(120, 3, 3);
        std::ranges::for_each(groups[0],
                              [&](auto row) { std::ranges::copy(tight.row(row), members.edit(row).begin()); });
        groups[2].resize(1);
        Job job;
        const auto found = belongingOf(members, {0, 1, 2}, members, groups, job);
        QVERIFY(found[0].needed > found[1].needed + 0.2);
        VERIFY_NEAR(found[2].needed, found[1].needed, 0.05);
        QVERIFY(found[2].belongs() && found[2].nearestGroup == 2);
    }
};

GATEHOUSE_TEST(NearestTest)

} // namespace gatehouse::test

#include "NearestTest.moc"
