#include "core/stats/Random.h"
#include "core/stats/Tails.h"
#include "tests/support/Check.h"
#include "tests/support/PlantedErrors.h"

#include <bit>
#include <cmath>
#include <map>

namespace gatehouse::test {
namespace {

using Terms = std::vector<SliceTerm>;

SliceSearch searchAll(const PlantedErrors& data, bool isPaired = false, unsigned threads = 0) {
    Job job(threads);
    return searchSlices({firstIndexes(data.errors.size()), data.errors, data.speakers, data.fields, isPaired}, job);
}

/// Counts each row into every combination of up to three of its fields.
std::size_t slicesCountedNaively(const PlantedErrors& data) {
    std::map<Terms, std::size_t> rows;
    for (std::size_t row = 0; row < data.errors.size(); ++row) {
        for (unsigned chosen = 1; chosen < 1U << data.fields.size(); ++chosen) {
            Terms terms;
            for (std::uint32_t f = 0; f < data.fields.size() && std::popcount(chosen) <= 3; ++f) {
                if ((chosen >> f & 1U) != 0) {
                    terms.push_back({f, data.fields[f].valueOfRow[row]});
                }
            }
            rows[terms] += terms.empty() ? 0 : 1;
        }
    }
    return static_cast<std::size_t>(std::ranges::count_if(rows, [](const auto& slice) { return slice.second >= 30; }));
}

} // namespace

class SliceSearchTest : public QObject {
    Q_OBJECT

private slots:
    void chancesOfHitsEqualThoseOfEveryDraw() {
        constexpr unsigned rows = 14;
        constexpr unsigned marked = 0b11111;
        for (int hits = 3; hits <= 5; ++hits) {
            double draws = 0;
            double asHigh = 0;
            for (unsigned draw = 0; draw < 1U << rows; ++draw) {
                draws += std::popcount(draw) == 6 ? 1 : 0;
                asHigh += std::popcount(draw) == 6 && std::popcount(draw & marked) >= hits ? 1 : 0;
            }
            VERIFY_NEAR(logChanceOfHits(static_cast<std::size_t>(hits), 6, 5, rows), std::log(asHigh / draws), 1e-9);
        }
    }

    void chancesOfFlipsLieCloseToThoseOfEveryFlip() {
        Random random(3);
        for (int round = 0; round < 12; ++round) {
            std::vector<double> terms(16);
            std::ranges::generate(terms, [&] { return round % 2 == 0 ? 0.2 + random.uniform() : 1; });
            const auto sumUnder = [&](unsigned flipped) {
                double sum = 0;
                for (unsigned i = 0; i < terms.size(); ++i) {
                    sum += (flipped >> i & 1U) != 0 ? -terms[i] : terms[i];
                }
                return sum;
            };
            const double seen = sumUnder((1U << (round / 2 % 4)) - 1);
            double asHigh = 0;
            for (unsigned flipped = 0; flipped < 1U << 16U; ++flipped) {
                asHigh += sumUnder(flipped) >= seen - 1e-9 ? 1 : 0;
            }
            const double ratio = std::exp(logChanceOfFlips(terms, 0, seen)) / (asHigh / 65536);
            QVERIFY2(ratio > 0.75 && ratio < 4, qPrintable(QString::number(ratio)));
        }
    }

    void triesEverySliceOfThirtyRowsAndUpToThreeFields() {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            const PlantedErrors data({.rows = 2500, .fields = 5, .seed = seed});
            QCOMPARE(searchAll(data).tried, slicesCountedNaively(data));
        }
    }

    void findsThePlantedSliceAndNeitherItsPartsNorItsParents() {
        for (const std::uint32_t speakers : {0U, 60U}) {
            const PlantedErrors data({.rate = 0.1, .planted = 2, .speakers = speakers, .seed = 1});
            const SliceSearch search = searchAll(data);
            QCOMPARE(search.found.size(), 1);
            QVERIFY((search.found.front().terms == Terms{{0, 0}, {1, 1}}));
            QCOMPARE(searchAll(data, false, 1).found.front().strength,
                     searchAll(data, false, 3).found.front().strength);
        }
    }

    void seldomFindsAnythingInNoise() {
        for (const ErrorScenario& noise : {ErrorScenario{.rows = 4000, .fields = 6},
                                           {.rows = 4000, .fields = 6, .speakers = 60},
                                           {.rows = 4000, .fields = 6, .rate = 0.95, .speakers = 400}}) {
            QVERIFY(searchesThatFind(noise, 150) <= 10);
        }
    }

    void takesSpeakersForFindingsUnlessToldOfThem() {
        PlantedErrors data({.rows = 20'000, .speakers = 60});
        QVERIFY(searchAll(data).found.empty());
        data.speakers.clear();
        QVERIFY(!searchAll(data).found.empty());
    }

    void doesNotTakeGroupsThatAllFailForAFindingWhereMostDo() {
        std::size_t finding = 0;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            PlantedErrors data({.rows = 6000, .fields = 9, .speakers = 600, .seed = seed});
            std::ranges::transform(data.speakers, data.errors.begin(),
                                   [](std::uint32_t speaker) { return speaker % 10 != 0; });
            finding += searchAll(data).found.size();
        }
        QVERIFY(finding <= 3);
    }

    void findsNothingWhereEveryLossIsTheSame() {
        PlantedErrors data({.rows = 3000, .fields = 3});
        for (const double loss : {0.0, 0.1, 1.0}) {
            std::ranges::fill(data.errors, loss);
            QVERIFY(searchAll(data).found.empty());
        }
    }

    void findsALesserCauseBehindAGreatOne() {
        PlantedErrors data({.rows = 20'000, .fields = 4, .rate = 0.002});
        for (std::size_t row = 0; row < data.errors.size(); ++row) {
            const std::uint32_t attack = data.fields[1].valueOfRow[row];
            data.errors[row] = (attack == 3 && row % 2 == 0) || (attack == 4 && row % 22 == 0) ? 1 : data.errors[row];
        }
        const SliceSearch search = searchAll(data);
        QCOMPARE(search.found.size(), 2);
        QVERIFY((search.found[0].terms == Terms{{1, 3}} && search.found[1].terms == Terms{{1, 4}}));
    }

    void doesNotListEveryValueButTheBest() {
        PlantedErrors data({.rows = 20'000, .fields = 2});
        for (std::size_t row = 0; row < data.errors.size(); ++row) {
            data.errors[row] =
                row % 9 < 2 * data.fields[0].valueOfRow[row] - (data.fields[0].valueOfRow[row] == 2 ? 1 : 0) ? 1 : 0;
        }
        QCOMPARE(searchAll(data).found.size(), 2);
    }

    void holdsPairedLossesAgainstZero() {
        PlantedErrors data({.rows = 20'000, .fields = 4, .rate = 0.2});
        const std::vector<double> errors = data.errors;
        const auto lossesAre = [&](double inside, double outside) {
            for (std::uint32_t row = 0; row < errors.size(); ++row) {
                data.errors[row] =
                    errors[row] * (FoundSlice{{{0, 0}, {1, 1}}}.holds(row, data.fields) ? inside : outside);
            }
            return searchAll(data, true).found;
        };
        QVERIFY(lossesAre(0, -1).empty()); // less better is not worse
        QCOMPARE(lossesAre(1, 0).size(), 1);
        QVERIFY((lossesAre(1, 0).front().terms == Terms{{0, 0}, {1, 1}}));
        QCOMPARE(lossesAre(1, 1).size(), 1);
        QVERIFY(lossesAre(1, 1).front().terms.empty());
    }

    void findsTheEffectThatItSaysWouldShow() {
        for (const std::uint32_t speakers : {0U, 60U}) {
            ErrorScenario scenario{.rows = 20'000, .fields = 5, .rate = 0.1, .speakers = speakers};
            const PlantedErrors noise(scenario);
            const ShownEffect effect = searchAll(noise).smallestShown.value();
            QCOMPARE(effect.rows, 400);
            scenario.planted = 1 + effect.excess * 20'000 / static_cast<double>(std::ranges::count(noise.errors, 1));
            int found = 0;
            for (; scenario.seed < 40; ++scenario.seed) {
                found += searchAll(PlantedErrors(scenario)).found.empty() ? 0 : 1;
            }
            QVERIFY2(found > (speakers == 0 ? 28 : 20) && found < 40, qPrintable(QString::number(found)));
        }
        QVERIFY(!searchAll(PlantedErrors({.rows = 5000, .fields = 5, .speakers = 5})).smallestShown);
    }
};

GATEHOUSE_TEST(SliceSearchTest)

} // namespace gatehouse::test

#include "SliceSearchTest.moc"
