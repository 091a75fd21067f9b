#include "core/sweep/readouts/TwoRows.h"

#include "core/stats/Random.h"
#include "core/sweep/readouts/Subsets.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/HeldBackSweep.h"

namespace gatehouse::test {
namespace {

sweep::TwoRows drawnPair(const Path& study, const char* row, const char* against, const char* population) {
    Job job;
    return sweep::twoRowsOn(sweep::LockedSweep(Study(study), job), row, against, {population}, std::nullopt, job);
}

const sweep::PairedLine& lineFor(const sweep::TwoRows& both, const std::string& name) {
    return both.lines.at(static_cast<std::size_t>(
        std::ranges::find(both.lines, ValueKey::parse(name), &sweep::PairedLine::key) - both.lines.begin()));
}

} // namespace

class TwoRowsTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAStudyInWhichTheOtherIsCurrent() {
        SmallSweep sweep;
        SmallSweep swapped;
        for (SmallSweep* one : {&sweep, &swapped}) {
            one->clips[3].scores.erase("b");
            one->clips[130].scores.erase("b");
            one->clips[131].scores.erase("c");
            one->writeData();
            one->set("/gates/gain/rules/hold", R"("delta.hold[generator=*].even.p5 > -9")");
            one->set("/min_coverage", "0.5");
        }
        sweep.lock();
        swapped.set("/current", R"({"column": "b"})");
        const Report report = swapped.lock();
        const sweep::TwoRows both = drawnPair(sweep.study(), "good", "bad", "hold");
        QCOMPARE(both.lines.size(), 4U + 5 * 3);
        for (const sweep::PairedLine& line : both.lines) {
            QCOMPARE(line.own, valueOf(report, "good", line.key.text()));
            VERIFY_NEAR(line.gain, line.other - line.own, 1e-12);
            QVERIFY(line.isRate || line.gain == valueOf(report, "good", "delta." + line.key.text()));
        }
        for (const std::string cell : {"hold.brief", "hold[generator=g2].even"}) {
            VERIFY_NEAR(lineFor(both, cell).interval->p5, valueOf(report, "good", "delta." + cell + ".p5"), 1e-12);
        }
        QCOMPARE(both.measuresOfSlices(), (Names{"brief cost", "even cost", "false alarms", "misses"}));
        const auto byMisses = both.linesBy("misses");
        QCOMPARE(byMisses.size(), 4U + 3);
        QVERIFY(std::ranges::is_sorted(std::span(byMisses).subspan(4), {}, &sweep::PairedLine::gain));
        VERIFY_CONTAINS(both.answer, "On hold, good is better than bad in brief cost");
        VERIFY_CONTAINS(both.answer, "which is beyond noise");
        VERIFY_CONTAINS(both.notes, "on the 118 rows that both have, of 120");
        VERIFY_CONTAINS(drawnPair(sweep.study(), "bad", "good", "hold").answer, "bad is worse than good");
    }

    void pairsTheIntervalOfAnErrorRate() {
        SmallSweep sweep;
        sweep.set("/current/threshold", "0.2");
        sweep.set("/candidates/bad/threshold", "0.4");
        sweep.lock();
        Random random(3);
        std::vector<double> gains;
        for (int replicate = 0; replicate < 40; ++replicate) {
            double fewer = 0;
            double negatives = 0;
            for (int draw = 0; draw < 120; ++draw) {
                if (const SmallSweep::Clip& clip = sweep.clips[random.below(120)]; !clip.positive) {
                    fewer += (clip.scores.at("a") >= 0.2 ? 1 : 0) - (clip.scores.at("b") >= 0.4 ? 1 : 0);
                    ++negatives;
                }
            }
            gains.push_back(fewer / negatives);
        }
        std::ranges::sort(gains);
        const sweep::TwoRows both = drawnPair(sweep.study(), "bad", "CURRENT", "fit");
        VERIFY_NEAR(lineFor(both, "fit.p_fa").interval->p5, percentile(gains, 5), 1e-9);
        VERIFY_NEAR(lineFor(both, "fit.p_fa").interval->p95, percentile(gains, 95), 1e-9);
        QVERIFY(gains.front() < 0 && gains.back() > 0 && !lineFor(both, "fit.p_fa").isBeyondNoise());
    }

    void opensTheRowsThatEachLineCounts() {
        const SmallSweep sweep;
        sweep.write("data/test.csv", sweep.read("data/test.csv") + "hold-1\nhold-2\nhold-3\nhold-4\nhold-5\nhold-6\n");
        sweep.lock();
        Job job;
        const sweep::LockedSweep locked(Study(sweep.study()), job);
        const sweep::TwoRows both = sweep::twoRowsOn(locked, "bad", "good", {"hold"}, std::set<ValueScope>(), job);
        for (const sweep::PairedLine& line : both.lines) {
            const sweep::SubsetRows rows = sweep::rowsOfSubset(locked, both.queryOf(line, true));
            QCOMPARE(rows.baselineName, "good");
            QCOMPARE(rows.list(sweep::Listing::Fixed).size(), line.better);
            QCOMPARE(rows.list(sweep::Listing::Broken).size(), line.worse);
            QVERIFY(line.worse == 0 || rows.mostTelling == sweep::Listing::Broken);
            QVERIFY(!line.interval);
        }
        QVERIFY(both.lines.front().worse > 10);
    }

    void resamplesOnlyTheSubsetsAskedFor() {
        const SmallSweep sweep;
        sweep.lock();
        const sweep::TwoRows all = drawnPair(sweep.study(), "good", "bad", "hold");
        Job job;
        const ValueScope slice = ValueScope::parse("hold[generator=g1]");
        const sweep::TwoRows some = sweep::twoRowsOn(sweep::LockedSweep(Study(sweep.study()), job), "good", "bad",
                                                     {"hold"}, std::set{slice}, job);
        for (const sweep::PairedLine& line : some.lines) {
            QCOMPARE(line.isResampled, line.key.scope == slice);
            QCOMPARE(line.interval.has_value(), line.isResampled);
            QVERIFY(!line.interval || line.interval->p5 == lineFor(all, line.key.text()).interval->p5);
        }
    }

    void comparesAnyTwoModels() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["candidates"]["again"] = {{"column", "old"}};
        models.lock();
        const sweep::TwoRows both = drawnPair(models.study(), "again", "new", "test");
        VERIFY_CONTAINS(both.answer, "again is worse than new in accuracy: 0.5000 against 0.6667");
        VERIFY_CONTAINS(both.answer, "It fixes 10 items and breaks 20, of 60.");
        const sweep::PairedLine& slice = lineFor(both, "test[topic=t0].accuracy");
        QCOMPARE(std::tuple(slice.gain, slice.better, slice.worse), std::tuple(0.5, 10U, 0U));
        QVERIFY(slice.isBeyondNoise());
        QCOMPARE(lineFor(both, "test.latency").worse, 50U);
    }

    void offersOnlyRowsThatMayBeShown() {
        HeldBackSweep sweep;
        sweep.set("/columns/late", R"("late.csv")");
        sweep.set("/candidates/late", R"({"column": "late"})");
        sweep.lock();
        QCOMPARE(sweep::shownPopulations(sweep.confirm()), (std::vector<ValueScope>{{"hold"}, {"fit"}}));
        VERIFY_REFUSES(drawnPair(sweep.study(), "good", "bad", "final"), "never shown");
        VERIFY_REFUSES(drawnPair(sweep.study(), "good", "bad", "test"), "never shown");
        VERIFY_REFUSES(drawnPair(sweep.study(), "good", "late", "hold"), "has no values");
    }

    void saysHowFarErrorRatesLieApart() {
        const Report report = SmallSweep(1, 300).lock();
        const Row& row = rowOf(report, "CURRENT");
        const auto [low, high] = std::minmax(
            {valueOf(report, "CURRENT", "hold[source=s0].p_fa"), valueOf(report, "CURRENT", "hold[source=s1].p_fa")});
        const auto subsets = sweep::subsetsOf(report, row, {"even"});
        const std::string words = sweep::sourcesInWords(report, row, subsets, {"even"});
        VERIFY_CONTAINS(words, "CURRENT does worst on " + subsets.front().scope.text());
        VERIFY_CONTAINS(words, fmt::format("false alarms on hold run from {} to {} by source", sweep::percentOf(low),
                                           sweep::percentOf(high)));
        VERIFY_CONTAINS(
            sweep::sourcesInWords(report, row, {{{"fit"}, 300}}, {"even"}),
            fmt::format("On fit, CURRENT has {:.4f} in even cost.", valueOf(report, "CURRENT", "fit.even")));
    }
};

GATEHOUSE_TEST(TwoRowsTest)

} // namespace gatehouse::test

#include "TwoRowsTest.moc"
