// Rows and columns are known again by their content, and strangers are not mistaken for them.
#include "core/seen/Samples.h"

#include "core/stats/Random.h"
#include "tests/support/Check.h"

#include <cmath>

namespace gatehouse::test {
namespace {

using Label = std::function<bool(int)>;

bool usualLabel(int row) {
    return hashOfText("label" + std::to_string(row)) % 3 == 0;
}

KnownRows rowsFrom(int first, int end, const Label& label = usualLabel) {
    std::vector<std::uint32_t> keys;
    keys.reserve(static_cast<std::size_t>(end - first));
    for (int row = first; row < end; ++row) {
        keys.push_back(KnownRows::keyOf(std::to_string(row), label(row)));
    }
    return {"rows", keys};
}

/// Through its stored bytes.
RowSample sampleOf(const KnownRows& rows) {
    Samples samples;
    samples.add(rows, risingOrder(std::vector<double>(rows.keys.begin(), rows.keys.end())), {});
    return Samples(QByteArray::fromStdString(samples.bytes())).rows(rows.print, rows.keys.size());
}

bool areSame(const KnownRows& a, const KnownRows& b) {
    const bool same = sharedRows(sampleOf(a), sampleOf(b)).isHalf;
    if (same != sharedRows(sampleOf(b), sampleOf(a)).isHalf) {
        throw std::logic_error("the order of the two mattered");
    }
    return same;
}

std::vector<double> detector(std::uint64_t seed, double strength) {
    Random random(seed);
    std::vector<double> scores(256);
    for (std::size_t row = 0; row < scores.size(); ++row) {
        scores[row] = random.bell() + (usualLabel(static_cast<int>(row)) ? strength : -strength);
    }
    return scores;
}

std::vector<double> mapped(std::vector<double> scores, const std::function<double(double)>& change) {
    std::ranges::transform(scores, scores.begin(), change);
    return scores;
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void printsNeverChange() {
        QCOMPARE(rowsFrom(0, 3).print, "5c37cb552f2a9e56");
        QCOMPARE(rowsFrom(0, 3).printOf(std::vector{0.5, -0.0, std::nan("")}), "f0197b1632b206bb");
    }

    void printsKnowNoOrder() {
        const KnownRows rows("a", {2, 5, 9});
        const KnownRows shuffled("b", {9, 2, 5});
        QCOMPARE(rows.print, shuffled.print);
        QCOMPARE(rows.printOf(std::vector{1.0, 2.0, 3.0}), shuffled.printOf(std::vector{3.0, 1.0, 2.0}));
        QVERIFY(rows.printOf(std::vector{1.0, 2.0, 3.0}) != shuffled.printOf(std::vector{1.0, 2.0, 3.0}));
        QVERIFY(rows.print != KnownRows("a", {3, 5, 9}).print);
    }

    void halfOfTheSmallerIsEnough() {
        QVERIFY(areSame(rowsFrom(0, 600), rowsFrom(500, 700)));
        QVERIFY(!areSame(rowsFrom(0, 600), rowsFrom(501, 701)));
        QVERIFY(areSame(rowsFrom(0, 20'000), rowsFrom(9'000, 29'000)));
        QVERIFY(!areSame(rowsFrom(0, 20'000), rowsFrom(11'000, 31'000)));
        QVERIFY(areSame(rowsFrom(0, 50'000), rowsFrom(700, 1'200)));
        QVERIFY(!areSame(rowsFrom(0, 50'000), rowsFrom(50'000, 50'500)));
    }

    void rowNumbersAloneDoNotMakeTablesTheSame() {
        for (std::uint32_t rarity = 2; rarity < 12; ++rarity) {
            const auto other = [&](int row) { return hashOfText("other" + std::to_string(row)) % rarity == 0; };
            QVERIFY(!areSame(rowsFrom(0, 400), rowsFrom(0, 400, other)));
        }
        QVERIFY(!areSame(rowsFrom(0, 40, [](int) { return true; }), rowsFrom(0, 40, [](int) { return false; })));
    }

    void mendedLabelsAndSwappedClassesAreTheSameRows() {
        QVERIFY(
            areSame(rowsFrom(0, 400), rowsFrom(0, 400, [](int row) { return usualLabel(row) != (row % 10 == 0); })));
        QVERIFY(areSame(rowsFrom(0, 10), rowsFrom(0, 10, [](int row) { return !usualLabel(row); })));
    }

    void aColumnIsKnownThroughRoundingScalingAndAFewChanges() {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const std::vector<double> scores = detector(seed, 1);
            QVERIFY(isSameColumn(scores, scores));
            QVERIFY(isSameColumn(scores, mapped(scores, [](double x) { return rounded(x, 1); })));
            QVERIFY(isSameColumn(scores, mapped(scores, [](double x) { return rounded(1 / (1 + std::exp(x)), 3); })));
            const std::vector<double> few(scores.begin(), scores.begin() + 10);
            QVERIFY(isSameColumn(few, mapped(few, [](double x) { return rounded(x, 3); })));
            std::vector<double> patched = scores;
            std::fill_n(patched.begin() + 3, 6, 9.0);
            std::fill_n(patched.begin() + 30, 40, std::nan(""));
            QVERIFY(isSameColumn(patched, scores));
            std::fill_n(patched.begin() + 70, 100, std::nan(""));
            QVERIFY(!isSameColumn(patched, scores));
        }
    }

    void otherDetectorsAreNotMistakenForIt() {
        const auto saturated = [](double x) { return rounded(1 / (1 + std::exp(-3 * x)), 3); };
        const auto decision = [](double x) { return x > 0 ? 1.0 : 0.0; };
        for (std::uint64_t seed = 0; seed < 40; seed += 2) {
            Random random(seed + 100);
            const std::vector<double> scores = detector(seed, 3);
            QVERIFY(!isSameColumn(scores, mapped(scores, [&](double x) { return x + 0.1 * random.bell(); })));
            QVERIFY(!isSameColumn(mapped(scores, saturated), mapped(detector(seed + 1, 3), saturated)));
            QVERIFY(!isSameColumn(mapped(scores, saturated), detector(seed + 1, 3)));
            QVERIFY(!isSameColumn(mapped(scores, decision), scores));
        }
        QVERIFY(
            !isSameColumn(std::vector{1e-5, 0.9999, 2e-5, 0.99995, 0.0}, std::vector{3e-5, 1.0, 0.0, 0.9999, 1e-6}));
        QVERIFY(!isSameColumn(std::vector{0.0, 0.0, 1.0, 0.0}, std::vector{0.0, 0.0, 1.0, 0.0}));
        QVERIFY(isSameColumn(std::vector{0.1, 0.7, 0.2, 0.4}, std::vector{0.1, 0.7, 0.2, 0.4}));
    }

    void damagedBytesGiveNoSample() {
        const KnownRows rows = rowsFrom(0, 10);
        const RowSample none = Samples(QByteArray("\xa5 not CBOR")).rows(rows.print, 10);
        QVERIFY(sharedRows(none, sampleOf(rows)).rows.empty());
    }
};

GATEHOUSE_TEST(SamplesTest)

} // namespace gatehouse::test

#include "SamplesTest.moc"
