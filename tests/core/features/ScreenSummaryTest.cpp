#include "core/data/PlanBasics.h"
#include "core/features/ColumnReview.h"
#include "core/stats/Order.h"
#include "core/stats/Random.h"
#include "core/study/Verify.h"
#include "tests/core/features/SmallScreen.h"

#include <cmath>

namespace gatehouse::test {
namespace {

struct DrawnRow {
    bool isTest = false;
    bool positive = false;
    std::size_t number = 0;
    /// The same for all rows of a speaker, of whom each table has its own.
    std::vector<double> voice;
};

/// A screen of simulated columns, which pass if their AUC is at least 0.6.
struct DrawnScreen : SmallScreen {
    Random random{7};
    std::size_t speakers = 25;

    DrawnScreen() {
        plan = Json::parse(R"({"format": 1, "kind": "features", "title": "Drawn", "rows": "rows.csv",
            "classes": {"positive": "fake", "negative": "real"}, "ignore": ["speaker"], "unlabelled": "test.csv",
            "gates": {"keep": {"rules": {"sees": "auc >= 0.6"}}}, "gate": "keep"})");
    }

    /// One row in four is positive, and NaN is a gap.
    void draw(const Names& columns, std::size_t rows,
              const std::function<std::vector<double>(const DrawnRow&)>& cells) {
        for (const bool isTest : {false, true}) {
            std::vector voices(speakers, std::vector<double>(columns.size()));
            for (auto& voice : voices) {
                std::ranges::generate(voice, [&] { return random.bell(); });
            }
            std::string text = "id,label,speaker," + joined(columns, ",");
            for (std::size_t row = 0; row < rows; ++row) {
                text += fmt::format("\n{0}{1},{2},{0}{3}", isTest ? "t" : "r", row, row % 4 == 0 ? "fake" : "real",
                                    row % speakers);
                for (const double cell : cells({isTest, row % 4 == 0, row, voices[row % speakers]})) {
                    text += "," + (std::isnan(cell) ? "" : fixed(cell, 4));
                }
            }
            write(isTest ? "test.csv" : "rows.csv", text + "\n");
        }
    }
    std::vector<double> noise(std::size_t count) {
        std::vector<double> cells(count);
        std::ranges::generate(cells, [&] { return random.bell(); });
        return cells;
    }
    features::Screen summary() { return screen().detailsAs<features::Screen>(); }
    features::DomainShift shift() { return summary().domainShift.value(); }
};

Names numberedColumns(std::size_t count) {
    Names names(count);
    std::ranges::transform(firstIndexes(count), names.begin(), [](std::uint32_t i) { return fmt::format("c{}", i); });
    return names;
}

std::string repeatsInWords(const features::Screen& screen) {
    Names pairs(screen.redundant.size());
    std::ranges::transform(screen.redundant, pairs.begin(), [](const auto& it) { return it.name + "=" + it.with; });
    return joined(pairs, " ");
}

} // namespace

class ScreenSummaryTest : public QObject {
    Q_OBJECT

private slots:
    void flagsWhatRepeatsABetterColumn() {
        DrawnScreen study;
        study.draw({"holed", "mirror", "best", "bent", "cousin", "other", "flat", "flat2", "rare", "rare2"}, 400,
                   [&](const DrawnRow& row) -> std::vector<double> {
                       const double x = study.random.bell() + (row.positive ? 1 : 0);
                       const double rare = row.number == 3 ? 2 : 0;
                       return {row.number % 3 == 0 ? std::nan("") : x,
                               -x,
                               x,
                               std::pow(x, 3) + 30 * x,
                               x + 0.6 * study.random.bell(),
                               study.random.bell(),
                               1.5,
                               1.5,
                               rare,
                               rare};
                   });
        const Report report = study.screen();
        const auto screen = report.detailsAs<features::Screen>();
        QCOMPARE(repeatsInWords(screen), "holed=best mirror=best bent=best");
        QCOMPARE(screen.redundant[1].correlation, -1.0);
        VERIFY_CONTAINS(report.headline, "Redundant: holed, mirror");
        VERIFY_CONTAINS(joined(report.rows[3].remarks), "Redundant with best: their rank correlation is 1.000.");
        QCOMPARE(textOfProblems(verify(features::kind(), Study(study.path()), study.job)), "");

        const features::ColumnReview review(report);
        ReviewDecisions decisions;
        for (const ReviewCandidate& candidate : review.candidates()) {
            decisions.push_back(candidate.proposed);
        }
        QCOMPARE(decisions[3].action, "keep"); // a flag drops nothing
        QCOMPARE(textOf(review.entryOf(3), "redundant_with"), "best");
        QCOMPARE(textOf(review.outcomeOf(decisions).content.at("redundant"), "bent"), "best");
        VERIFY_CONTAINS(review.page(), "## Redundant columns");
    }

    void saysOnceWhatEachGatedValueMeans() {
        DrawnScreen study;
        study.plan["gates"][study.plan.at("gate").get<std::string>()]["rules"] = Json::parse(R"({"shift": "ks.* < 0.3",
            "a": "separation[generator=a] >= 0.1", "b": "separation[generator=b] >= 0.1"})");
        Document document = planDocument(study.plan.dump());
        const PlanSection read = features::kind().describe(document).back();
        Names names;
        for (const auto& [name, meaning] : read.entries) {
            names.push_back(name);
        }
        std::ranges::sort(names);
        QCOMPARE(joined(names), "ks.negative, ks.positive, separation");
    }

    void takesSharedZerosAloneForNoRepeat() {
        DrawnScreen study;
        study.draw({"burst", "unrelated", "tripled"}, 600, [&](const DrawnRow& row) -> std::vector<double> {
            const double isOn = row.number % 7 == 0 ? 1 : 0;
            const double burst = isOn * (1 + study.random.below(1000));
            return {burst, isOn * (1 + study.random.below(1000)), 3 * burst};
        });
        QCOMPARE(repeatsInWords(study.summary()), "tripled=burst");
    }

    void takesSparseIndicatorsThatAgreeForARepeat() {
        DrawnScreen study;
        study.draw({"clipped", "overloaded"}, 600,
                   [](const DrawnRow& row) { return std::vector<double>(2, row.number % 7 == 0 ? 1 : 0); });
        QCOMPARE(repeatsInWords(study.summary()), "overloaded=clipped");
    }

    // Each column is a step from the last, so that near neighbours repeat each other and far ones do not.
    void agreesWithComparingEveryPair() {
        constexpr std::size_t count = 70;
        DrawnScreen study;
        study.plan.erase("unlabelled");
        std::vector<std::vector<double>> columns(count);
        study.draw(numberedColumns(count), 500, [&](const DrawnRow& row) {
            std::vector<double> cells = study.noise(count);
            for (std::size_t i = 0; i < count; ++i) {
                cells[i] = rounded(i == 0 ? cells[i] : 0.985 * cells[i - 1] + 0.17 * cells[i], 4);
                if (!row.isTest) {
                    columns[i].push_back(cells[i]);
                }
            }
            return cells;
        });
        const features::Screen screen = study.summary();
        const auto cellsOf = [&](const std::string& name) { return columns.at(std::stoul(name.substr(1))); };
        Names originals = numberedColumns(count);
        for (const auto& [name, with, correlation] : screen.redundant) {
            VERIFY_NEAR(correlation, spearman(cellsOf(name), cellsOf(with)), 2e-6);
            QVERIFY(correlation >= 0.95 && findNamed(screen.redundant, with) == nullptr);
            std::erase(originals, name);
        }
        QVERIFY(originals.size() > 8 && originals.size() < 30);
        for (const std::string& a : originals) {
            QVERIFY(std::ranges::all_of(
                originals, [&](const auto& b) { return a == b || spearman(cellsOf(a), cellsOf(b)) < 0.95; }));
        }
        QVERIFY(!screen.domainShift);
    }

    void findsNoShiftInManyColumnsOfNoise() {
        DrawnScreen study;
        study.draw(numberedColumns(300), 200, [&](const DrawnRow&) { return study.noise(300); });
        const Report report = study.screen();
        const auto screen = report.detailsAs<features::Screen>();
        VERIFY_NEAR(screen.domainShift.value().auc, 0.5, 0.08);
        QCOMPARE(repeatsInWords(screen), "");
        VERIFY_CONTAINS(report.headline, "No clear domain shift: AUC 0.");
        QVERIFY(report.headline.ends_with("folds by speaker)."));
    }

    // Five speakers and 40 rows to a side, each speaker with a voice of their own.
    void seldomSeesAShiftInFewRowsOfFewSpeakers() {
        int shifts = 0;
        int named = 0;
        for (std::uint64_t trial = 0; trial < 20; ++trial) {
            DrawnScreen study;
            study.random = Random(trial);
            study.speakers = 5;
            study.draw(numberedColumns(30), 40, [&](const DrawnRow& row) {
                std::vector<double> cells = study.noise(30);
                std::ranges::transform(cells, row.voice, cells.begin(), std::plus());
                return cells;
            });
            const features::DomainShift shift = study.shift();
            shifts += shift.auc > shift.mostByChance ? 1 : 0;
            named += shift.shifted.empty() && shift.reshaped.empty() ? 0 : 1;
        }
        QVERIFY2(shifts <= 2 && named <= 2, qPrintable(QString("%1 and %2").arg(shifts).arg(named)));
    }

    void namesWhatChangesWithoutMovingAndWhatIsLeftOut() {
        DrawnScreen study;
        study.draw({"stuck", "wide", "holed", "gone", "flat", "same"}, 600, [&](const DrawnRow& row) {
            const std::vector<double> x = study.noise(6);
            const double gap = std::nan("");
            return row.isTest ? std::vector{0.0, 3 * x[1], row.number % 4 == 1 ? gap : x[2], gap, 1.5, x[5]}
                              : std::vector{x[0], x[1], x[2], x[3], 1.5, x[5]};
        });
        const Report report = study.screen();
        VERIFY_CONTAINS(report.headline, "Domain shift, leaving out 1 invalid column: AUC 1.00");
        VERIFY_CONTAINS(report.headline, "Changed in spread or gaps: stuck, wide, holed.");
        VERIFY_CONTAINS(joined(report.rows[0].remarks), "less spread out");
        VERIFY_CONTAINS(joined(report.rows[1].remarks), "more spread out");
        VERIFY_CONTAINS(joined(report.rows[2].remarks), "more gaps");
    }

    void nearsTheBestAucThatAShiftAllows_data() {
        QTest::addColumn<int>("moved");
        QTest::addColumn<double>("by");
        QTest::addColumn<double>("stretch");
        QTest::addColumn<double>("gaps");
        QTest::addColumn<double>("best");
        QTest::newRow("one column") << 1 << 1.0 << 1.0 << 0.0 << 0.760;
        QTest::newRow("more columns than are weighed") << 60 << 0.25 << 1.0 << 0.0 << 0.915;
        QTest::newRow("only the spread") << 1 << 0.0 << 3.0 << 0.0 << 0.795;
        QTest::newRow("only the gaps") << 1 << 0.0 << 1.0 << 0.4 << 0.7;
    }
    void nearsTheBestAucThatAShiftAllows() {
        QFETCH(int, moved);
        QFETCH(double, by);
        QFETCH(double, stretch);
        QFETCH(double, gaps);
        QFETCH(double, best);
        DrawnScreen study;
        study.draw(numberedColumns(60), 600, [&](const DrawnRow& row) {
            std::vector<double> cells = study.noise(60);
            for (double& cell : std::span(cells).first(row.isTest ? moved : 0)) {
                cell = study.random.uniform() < gaps ? std::nan("") : stretch * cell + by;
            }
            return cells;
        });
        VERIFY_NEAR(study.shift().auc, best - 0.01, 0.05);
    }

    void doesNotTakeNewSpeakersForAShift() {
        DrawnScreen study;
        study.draw(numberedColumns(20), 500, [&](const DrawnRow& row) {
            std::vector<double> cells = study.noise(20);
            std::ranges::transform(cells, row.voice, cells.begin(),
                                   [](double own, double voice) { return 0.3 * own + voice; });
            return cells;
        });
        const features::DomainShift honest = study.shift();
        QVERIFY(honest.auc < 0.68 && honest.shifted.empty());
        QCOMPARE(honest.trainingGroups + honest.testGroups, "speakerspeaker");

        study.edit("rows.csv", "speaker", "voice");
        study.edit("test.csv", "speaker", "voice");
        study.plan["ignore"] = Names{"voice"};
        const features::DomainShift byRow = study.shift();
        QVERIFY(byRow.auc > 0.8 && !byRow.shifted.empty() && byRow.trainingGroups.empty());

        study.plan.erase("ignore");
        study.plan["groups"] = "voice";
        QCOMPARE(study.shift().auc, honest.auc);
        QCOMPARE(study.screen().rows.size(), 20U);
        study.edit("test.csv", "voice", "other");
        VERIFY_CONTAINS(study.check(), "can overstate a shift");
        VERIFY_CONTAINS(study.screen().headline, "folds by voice where known");
        study.plan["groups"] = "voices";
        VERIFY_CONTAINS(study.check(), "voices");
    }

    void seesManySlightShiftsAndOneAmongSpeakers() {
        DrawnScreen study;
        study.draw(numberedColumns(300), 300, [&](const DrawnRow& row) {
            std::vector<double> cells = study.noise(300);
            std::ranges::transform(cells, cells.begin(), [&](double cell) { return cell + (row.isTest ? 0.13 : 0); });
            return cells;
        });
        QVERIFY(study.shift().auc > 0.73);
        study.draw(numberedColumns(300), 300, [&](const DrawnRow& row) {
            std::vector<double> cells = row.voice;
            cells[0] = study.random.bell() + (row.isTest ? 2 : 0);
            return cells;
        });
        QVERIFY(study.shift().auc > 0.78);
    }

    void countsTheColumnsThatMoveTowardsThePositives() {
        DrawnScreen study;
        study.draw({"up", "down", "away", "blind", "still"}, 1200, [&](const DrawnRow& row) {
            const double label = row.positive ? 1 : 0;
            const double test = row.isTest ? 1 : 0;
            std::vector<double> cells{label + 2 * test, -label - 0.5 * test, label - test, test, label};
            std::ranges::transform(cells, cells.begin(), [&](double cell) { return cell + study.random.bell(); });
            return cells;
        });
        const Report report = study.screen();
        const features::DomainShift shift = report.detailsAs<features::Screen>().domainShift.value();
        QCOMPARE(shift.shifted, (Names{"up", "down", "away", "blind"}));
        QCOMPARE(shift.towardsPositive, (Names{"up", "down"}));
        VERIFY_CONTAINS(report.headline, "move: 4, of which 2 (50%) towards the positive class; another mix");
        QCOMPARE(shift.betweenClasses, Names{"down"});
        VERIFY_CONTAINS(joined(report.rows[2].remarks), "towards the negative class");
        VERIFY_CONTAINS(joined(report.rows[3].remarks), "towards neither class");
    }

    void doesNotTakeThePlansSampleForAShift() {
        DrawnScreen study;
        study.plan["sample"] = {{"per_group", 200}};
        study.draw({"x"}, 800,
                   [&](const DrawnRow& row) { return std::vector{study.random.bell() + (row.positive ? 5 : 0)}; });
        VERIFY_NEAR(study.shift().auc, 0.5, 0.05);
    }

    void saysNothingOfTooFewRows() {
        DrawnScreen study;
        study.draw({"a", "b"}, 29, [&](const DrawnRow&) { return std::vector(2, study.random.bell()); });
        const features::Screen screen = study.summary();
        QVERIFY(screen.redundant.empty() && !screen.domainShift);
    }
};

GATEHOUSE_TEST(ScreenSummaryTest)

} // namespace gatehouse::test

#include "ScreenSummaryTest.moc"
