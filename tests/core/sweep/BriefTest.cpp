#include "core/sweep/brief/BriefWords.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

using Finding = sweep::Brief::Finding;

/// Enough rows and trials for "good" to be beyond doubt.
struct ClearSweep : SmallSweep {
    ClearSweep() : SmallSweep(1, 600) { set("/bootstrap/replicates", "200"); }

    void changeHeldOut(const std::function<void(Clip&)>& change) {
        for (Clip& clip : clips) {
            if (clip.set == "hold") {
                change(clip);
            }
        }
        writeData();
    }

    sweep::Brief brief(const std::string& candidate = "") const {
        lock();
        Job job;
        return sweep::briefOf(sweep::LockedSweep(Study(study()), job), candidate, job);
    }
};

void verifyOnlyCaution(const ClearSweep& sweep, const std::string& candidate, const std::string& caution) {
    sweep.lock();
    sweep::RulingRequest request = sweep.request(candidate);
    request.reason = "";
    VERIFY_REFUSES(sweep.ratify(request), "needs a reason. " + caution);
    request.reason = "weighed and accepted";
    sweep.ratify(request);
    QCOMPARE(sweep.json("study/review.json").at("cautions").get<Names>(), Names{caution});
    QCOMPARE(sweep.json("study/constants.json").at("final"), candidate);
    QCOMPARE(textOfProblems(sweep.verified()), "");
}

} // namespace

class BriefTest : public QObject {
    Q_OBJECT

private slots:
    void asksNoReasonForAClearPick() {
        const ClearSweep sweep;
        const sweep::Brief brief = sweep.brief();
        const Report report = Study(sweep.study()).lockedReport();
        QVERIFY(brief.isPick && brief.cautions.empty() && brief.worse.empty());
        QCOMPARE(brief.gain->cell.text(), "hold.even");
        VERIFY_NEAR(brief.gain->interval->p5, valueOf(report, "good", "delta.hold.even.p5"), 1e-12);
        const sweep::ShippedErrors& errors = brief.shipped.at(0);
        QCOMPARE(errors.population, "hold");
        VERIFY_NEAR(1.0 * errors.own.misses / errors.positives, valueOf(report, "good", "hold.p_miss"), 5.1e-5);
        VERIFY_NEAR(1.0 * errors.current.falseAlarms / errors.negatives, valueOf(report, "CURRENT", "hold.p_fa"),
                    5.1e-5);
        QCOMPARE(brief.runnerUp->name, "bad");
        const CliResult ratified = runCli({"ratify", sweep.study(), "--candidate", "good", "--by", "Owner",
                                           "--report-sha256", sweep.request().reportSha256});
        VERIFY_CONTAINS(ratified.out, sweep::briefForTerminal(brief));
        QCOMPARE(sweep.json("study/review.json").at("cautions"), Json::array());
    }

    void cautionsAgainstAPostHocPick() {
        ClearSweep sweep;
        sweep.lock();
        sweep.set("/candidates/good/blend/a", "0.2");
        verifyOnlyCaution(sweep, "good", "Post hoc");
    }

    void cautionsAgainstLuck() {
        ClearSweep sweep;
        sweep.set("/candidates/good", R"({"column": "a", "gates": ["gain"]})");
        sweep.set("/gates/gain/rules/hold", R"("delta.hold.even >= 0")");
        verifyOnlyCaution(sweep, "good", "May be luck");
    }

    void cautionsAgainstScoresThatShiftWhereTheyShip() {
        for (const double shift : {20.0, 2.2}) { // the first costs over 1, and the second only more than CURRENT
            ClearSweep sweep;
            sweep.set("/costs", R"({"even": {"prior": 0.5, "false_alarm": 1, "miss": 1}})");
            sweep.set("/candidates/good", R"({"column": "c", "gates": ["gain"]})");
            sweep.changeHeldOut([&](SmallSweep::Clip& clip) { clip.scores["c"] += shift; });
            VERIFY_CONTAINS(sweep.brief().cautions.at(0).words, shift > 10 ? "no better than" : "against CURRENT's");
            verifyOnlyCaution(sweep, "good", "Fails as shipped");
        }
    }

    void cautionsAgainstRowsLeftOut() {
        ClearSweep sweep;
        sweep.changeHeldOut([](SmallSweep::Clip& clip) { clip.scores.erase(clip.id == "hold-3" ? "c" : ""); });
        verifyOnlyCaution(sweep, "good", "Rows left out");
    }

    void cautionsAgainstARuleOnValuesInSample() {
        ClearSweep sweep;
        sweep.set("/candidates/good", R"({"stack": ["a", "c"], "gates": ["gain"]})");
        ClearSweep reading;
        reading.set("/candidates/good", R"({"stack": ["a", "c"], "gates": ["gain"]})");
        reading.set("/gates/gain/rules/fit", R"("delta.fit.even >= 0")");
        QVERIFY(sweep.brief().cautions.empty());
        verifyOnlyCaution(reading, "good", "In sample");
    }

    void ratifiesAnotherPasserWithAReasonButNoFailure() {
        ClearSweep sweep;
        sweep.set("/candidates/second", R"({"blend": {"a": 0.5, "c": 0.5}, "gates": ["gain"]})");
        sweep.set("/decision", R"({"lowest": "hold.even"})");
        QCOMPARE(sweep.lock().decision->pick, "good");
        sweep::RulingRequest failing = sweep.request("bad");
        failing.reason = "I like it";
        VERIFY_REFUSES(sweep.ratify(failing), "does not pass");
        verifyOnlyCaution(sweep, "second", "Not the pick");
        VERIFY_CONTAINS(runCli({"show", sweep.study()}).out, "RATIFIED second");
    }

    void marksWhicheverPasserIsChosenUnderAChangedGate() {
        ClearSweep sweep;
        sweep.set("/candidates/second", R"({"blend": {"a": 0.5, "c": 0.5}, "gates": ["gain"]})");
        sweep.lock();
        sweep.set("/gates/gain/rules/hold", R"("delta.hold.even >= 0.05")");
        QCOMPARE(sweep.brief("second").postHoc, Names{"the gates changed after numbers were seen"});
    }

    void tellsWhyNothingIsPicked() {
        const auto findingWith = [](const char* rival, const char* rule) {
            ClearSweep sweep;
            sweep.set("/candidates", fmt::format(R"({{"rival": {{"blend": {}, "gates": ["gain"]}}}})", rival));
            sweep.set("/gates/gain/rules/hold", rule);
            return sweep.brief().finding;
        };
        QCOMPARE(findingWith(R"({"c": 1})", R"("delta.hold.even >= 0.9")"), Finding::BetterButFails);
        QCOMPARE(findingWith(R"({"a": 1, "b": 1})", R"("delta.hold.even >= 0.4")"), Finding::NothingBetter);
        QCOMPARE(findingWith(R"({"a": 1, "b": 1})", R"(["delta.hold.even >= 0.001", "hold.rows < 0"])"),
                 Finding::TooFewRows);
    }

    void exitsWithThreeIfAPickIsRequiredAndThereIsNone() {
        SmallSweep sweep;
        sweep.freezePlan();
        QCOMPARE(runCli({"run", sweep.study(), "--require-pick"}).status, 0);
        sweep.remove("/candidates/good");
        sweep.freezePlan();
        QCOMPARE(runCli({"run", sweep.study(), "--require-pick"}).status, 3);
        QCOMPARE(runCli({"run", sweep.study()}).status, 0);
    }
};

GATEHOUSE_TEST(BriefTest)

} // namespace gatehouse::test

#include "BriefTest.moc"
