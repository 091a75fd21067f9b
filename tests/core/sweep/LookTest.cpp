#include "core/intake/next/Successor.h"
#include "core/stats/Random.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/BlendPlot.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/readouts/Uncertainty.h"
#include "tests/support/Check.h"
#include "tests/support/Naive.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// For each of the plan's draws of single fit rows, CURRENT's cost less column b's on the generator g1.
std::vector<double> naiveSliceGains(const SmallSweep& sweep) {
    const Cost even{"even", 0.5, 1, 1};
    Random random(3);
    std::vector<double> gains;
    for (int replicate = 0; replicate < 40; ++replicate) {
        NaiveScores current;
        NaiveScores candidate;
        for (int draw = 0; draw < 120; ++draw) {
            if (const SmallSweep::Clip& clip = sweep.clips[random.below(120)];
                !clip.positive || clip.generator == "g1") {
                current.add(clip.scores.at("a"), clip.positive);
                candidate.add(clip.scores.at("b"), clip.positive);
            }
        }
        gains.push_back(current.minCost(even) - candidate.minCost(even));
    }
    std::ranges::sort(gains);
    return gains;
}

std::size_t countOf(const sweep::SubsetRows& rows, sweep::Listing listing) {
    return rows.lists.at(static_cast<std::size_t>(listing)).size();
}

} // namespace

class LookTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheErrorsThatTheTableCounts() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        const auto parts = sweep::subsetsOf(report, rowOf(report, "good"), {"brief"}, "generator");
        QCOMPARE(parts.size(), 3U);
        QVERIFY(std::ranges::is_sorted(parts, std::greater(), [&](const sweep::Subset& part) {
            return valueOf(report, "good", part.scope.text() + ".brief");
        }));
        for (const sweep::Subset& part : parts) {
            using enum sweep::Listing;
            const sweep::SubsetRows rows = sweep::rowsOfSubset(locked, "good", part.scope);
            const sweep::SubsetRows before = sweep::rowsOfSubset(locked, "CURRENT", part.scope);
            QCOMPARE(static_cast<double>(countOf(rows, All)), part.rows);
            VERIFY_NEAR(countOf(rows, Misses) / part.rows, valueOf(report, "good", part.scope.text() + ".p_miss"),
                        1e-4);
            QVERIFY(countOf(rows, Fixed) > 0);
            QCOMPARE(countOf(rows, Misses) + countOf(rows, FalseAlarms) + countOf(rows, Fixed),
                     countOf(before, Misses) + countOf(before, FalseAlarms) + countOf(rows, Broken));
        }
        const PlanePoint atThreshold = sweep::detOfSubset(locked, "good", {"hold"}).at(0).points.back().second;
        VERIFY_NEAR(atThreshold.y, probit(valueOf(report, "good", "hold.p_miss")), 1e-3);
    }

    void showsNoUnlabelledRowAndNoneOfAChangedInput() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        VERIFY_REFUSES(sweep::rowsOfSubset(locked, "good", {"test"}), "never shown");
        QCOMPARE(std::ranges::count(sweep::subsetsOf(report, report.rows[0], {"p_miss"}), ValueScope{"test"},
                                    &sweep::Subset::scope),
                 0);
        QVERIFY(sweep.read("study/report.json").find("test-1") == std::string::npos);
        sweep.edit("data/c.csv", "hold-7,", "hold-7,1");
        VERIFY_REFUSES(sweep::LockedSweep(Study(sweep.study()), job), "c.csv is not the file");
        VERIFY_REFUSES(sweep::Explorer(Study(sweep.study()), job), "c.csv is not the file");
    }

    void withholdsALabelledRowThatIsAlsoATestRow() {
        const SmallSweep sweep;
        sweep.write("data/test.csv", sweep.read("data/test.csv") + "hold-3\n");
        sweep.lock();
        Job job;
        const sweep::SubsetRows rows =
            sweep::rowsOfSubset(sweep::LockedSweep(Study(sweep.study()), job), "good", {"hold"});
        QCOMPARE(rows.withheld, 1U);
        QCOMPARE(countOf(rows, sweep::Listing::All), 119U);
    }

    void resamplesByRowWhereNoGroupIsNamed() {
        SmallSweep sweep;
        sweep.set("/decimals", "10");
        sweep.set("/populations/fit/slices", R"({"generator": "positive"})");
        sweep.set("/gates/gain/rules",
                  R"({"slice": "delta.fit[generator=g1].even >= -0.45", "other": "hold.auc > 1"})");
        const Report report = sweep.lock();
        Job job;
        const sweep::Uncertainty found =
            sweep::uncertaintyOf(sweep::LockedSweep(Study(sweep.study()), job), "bad", job);
        const auto gainIn = [&](const char* cell) { return found.cells.at(ValueKey::parse(cell)).gain; };
        const std::vector<double> gains = naiveSliceGains(sweep);
        VERIFY_NEAR(gainIn("fit[generator=g1].even").p95, percentile(gains, 95), 1e-12);
        VERIFY_NEAR(gainIn("hold.even").p5, valueOf(report, "bad", "delta.hold.even.p5"), 1e-12);
        QCOMPARE(found.cellRules, Names{"gain/slice"});
        QVERIFY(found.shareHolding > 0 && found.shareHolding < 1);
        VERIFY_NEAR(*found.shareHolding, 1 - shareBelow(gains, -0.45 - 1e-9), 1e-12);
    }

    void exploresNoColumnThatTheReportCouldNotUse() {
        const auto exploredWith = [](const char* column) {
            SmallSweep sweep;
            sweep.write("data/short.csv", "id,score\nhold-1,0\n");
            sweep.set("/columns/b", column);
            sweep.lock();
            Job job;
            return joined(sweep::Explorer(Study(sweep.study()), job).columns());
        };
        QCOMPARE(exploredWith(R"("b.csv")"), "a, b, c");
        QCOMPARE(exploredWith(R"({"file": "b.csv", "for": {"hold": "gone.csv"}})"), "a, c");
        QCOMPARE(exploredWith(R"({"file": "b.csv", "for": {"hold": "short.csv"}})"), "a, c");

        SmallSweep broken;
        broken.set("/columns/a", R"({"file": "a.csv", "for": {"hold": "gone.csv"}})");
        broken.lock();
        Job job;
        VERIFY_REFUSES(sweep::Explorer(Study(broken.study()), job), "CURRENT cannot be scored");
    }

    void givesExploredWeightsThatSumToOne() {
        QCOMPARE((sweep::Blend{{50, 0, 50, 50}}.weights()), (std::vector{0.333, 0.0, 0.334, 0.333}));
    }

    void exploresNoPopulationButTheFitOne() {
        SmallSweep sweep;
        sweep.write("data/c-hold.csv", sweep.read("data/c.csv"));
        sweep.set("/columns/c", R"({"file": "c.csv", "for": {"hold": "c-hold.csv"}})");
        const Report report = sweep.lock();
        std::filesystem::remove(sweep / "data/c-hold.csv");
        std::filesystem::remove(sweep / "data/test.csv");
        Job job;
        const sweep::Explorer explorer(Study(sweep.study()), job);
        QCOMPARE(namesOf(explorer.data().populations.list), Names{"fit"});
        QCOMPARE(explorer.data().populations.ids.size(), 120U);
        QCOMPARE(explorer.data().column("c").scores.size(), 120U);
        QCOMPARE(explorer.measures(), (Names{"fit.brief", "fit.even", "fit.eer"}));
        QCOMPARE(explorer.measure({{30, 0, 70}})[0], valueOf(report, "good", "fit.brief"));
        QCOMPARE(explorer.measure(explorer.startingBlend()), explorer.measureCurrent());
        VERIFY_REFUSES(explorer.measure({{0, 0, 0}}), "a weight");
    }

    void placesLockedRowsOnTheRowsThatTheBlendsHave() {
        SmallSweep sweep;
        for (std::size_t i = 0; i < 30; ++i) {
            sweep.clips[i].scores.erase("b");
        }
        sweep.set("/min_coverage", "0.5");
        sweep.writeData();
        const Report report = sweep.lock();
        Job job;
        const sweep::Explorer explorer(Study(sweep.study()), job);
        QCOMPARE(explorer.rowCount(), 90U);
        const double onTheseRows = explorer.measure({{30, 0, 70}})[0];
        QVERIFY(onTheseRows != valueOf(report, "good", "fit.brief"));
        const Plot plot = sweep::cloudPlot(explorer, explorer.cloud(true, 5, job), "good");
        QCOMPARE(plot.marks.front().at.x(), onTheseRows);
        VERIFY_CONTAINS(plot.marks.front().tooltip, "On the 90 rows explored here");
        const auto current = std::ranges::find(plot.marks, "CURRENT", &PlotMark::label);
        QVERIFY(current != plot.marks.end() && current->contends); // so the opening frame holds it
    }

    void turnsAPointOfTheCloudIntoACandidate() {
        const SmallSweep sweep;
        sweep.lock();
        Job job;
        const sweep::Explorer explorer(Study(sweep.study()), job);
        const sweep::BlendCloud cloud = explorer.cloud(true, 50, job);
        const std::size_t best = cloud.front.at(0);
        const std::string name = "explored";
        Successor(std::make_shared<Groundwork>(sweep::kind(), Study(sweep.study()), job), {},
                  {{{nextKeys::folder, "next"}}, Json{{"explored", toJson(explorer.ruleOf(cloud.blends[best]))}}})
            .create(false, job);
        freeze(sweep::kind(), sweep / "next", "Owner", "", job);
        const Report next = run(sweep::kind(), sweep / "next", job).report;
        QCOMPARE(valueOf(next, name, "fit.brief"), cloud.points[best].x);
        QCOMPARE(rowOf(next, name).gates.at(0).name, "gain");
    }

    void opensOnlyKnownMediaInsideItsFolder() {
        SmallSweep sweep;
        sweep.clips[121].id = "../secret";
        sweep.writeData();
        sweep.set("/populations/hold/media", R"({"folder": "clips", "suffix": ".png"})");
        for (const char* file : {"data/clips/hold-0.png", "data/secret.png", "data/run.sh"}) {
            sweep.write(file, "x");
        }
        std::filesystem::create_symlink(sweep / "data/run.sh", sweep / "data/clips/hold-2.png");
        sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        QCOMPARE(sweep::mediaKindOf(locked.mediaOf(120)), sweep::Media::Document);
        QVERIFY(locked.mediaOf(121).empty() && locked.mediaOf(123).empty());
        QCOMPARE(sweep::mediaKindOf(locked.mediaOf(122)), sweep::Media::Unknown);
        QCOMPARE(sweep::mediaKindOf("a.FLAC"), sweep::Media::Audio);
    }
};

GATEHOUSE_TEST(LookTest)

} // namespace gatehouse::test

#include "LookTest.moc"
