#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// On the population "aside", column c points the wrong way, so whatever reads it fails "good".
struct SweepWithAside : SmallSweep {
    SweepWithAside() : SmallSweep(1, 200) {
        for (Clip& clip : std::span(clips).subspan(320, 80)) {
            clip.set = "aside";
            clip.scores["c"] *= -1;
        }
        writeData();
        set("/populations/aside", R"({"role": "report", "rows": "key.csv", "where": {"set": "aside"}})");
    }
};

std::string reasonWhenTrained(const char* column, const char* rule) {
    SmallSweep sweep;
    sweep.set(fmt::format("/columns/{}", column),
              fmt::format(R"({{"file": "{}.csv", "in_sample": ["hold"]}})", column));
    sweep.set("/candidates/good", R"({"column": "c", "gates": ["gain"]})");
    sweep.set("/gates/gain/rules/hold", inQuotes(rule));
    const Row row = rowOf(sweep.lock(), "good");
    return std::string(spellingOf(row.verdict)) + " " + row.reason;
}

} // namespace

class RolesTest : public QObject {
    Q_OBJECT

private slots:
    void showsAReportedPopulationAndLetsNoWildcardDecideOnIt() {
        SweepWithAside sweep;
        sweep.set("/gates/gain/rules/hold", R"("delta.*.even > 0")");
        sweep.set("/candidates/good/known", R"(["delta.*.even > 0", "aside.auc > 0"])");
        sweep.set("/candidates/weaker", R"({"blend": {"a": 0.75, "c": 0.25}, "gates": ["gain"]})");
        for (const char* decision : {"null", R"({"pareto": ["*.even"]})"}) {
            sweep.set("/decision", decision);
            const Report report = sweep.lock();
            QCOMPARE(rowOf(report, "weaker").verdict, Verdict::Pass);
            QCOMPARE(report.decision->pick, "good");
            QVERIFY(valueOf(report, "good", "aside.even") > valueOf(report, "weaker", "aside.even"));
            QVERIFY(contains(report.columns, "aside.even") && !rowOf(report, "good").gates.back().passed());
        }
    }

    void refusesARuleThatWouldDecideOnIt() {
        for (const auto& [pointer, json] :
             {std::pair{"/gates/gain/rules/more", R"("hold.even < 2 * aside.even")"},
              {"/gates/gain/tighten", R"({"when": "aside.auc < 1", "rules": ["hold"], "factor": 2})"},
              {"/decision", R"({"lowest": "aside.even"})"},
              {"/decision", R"({"pareto": ["hold.even", "aside.*"]})"},
              {"/populations/aside/complete", "true"}}) {
            SweepWithAside sweep;
            sweep.set(pointer, json);
            VERIFY_REFUSES(sweep.freezePlan(), "may decide nothing");
        }
    }

    void letsNeitherItsCoverageNorItsFileDecide() {
        SweepWithAside sweep;
        for (SmallSweep::Clip& clip : std::span(sweep.clips).subspan(320, 40)) {
            clip.scores.erase("c");
        }
        sweep.writeData();
        QCOMPARE(valueOf(sweep.lock(), "good", "aside.rows"), 40);
        sweep.write("data/broken.csv", "id,score\nhold-130,high\n");
        sweep.set("/columns/c", R"({"file": "c.csv", "for": {"aside": "broken.csv"}})");
        const Report report = sweep.lock();
        QCOMPARE(report.decision->pick, "good");
        VERIFY_CONTAINS(joined(rowOf(report, "good").remarks), "No values for aside: broken.csv:2");
    }

    void judgesNoRuleOnRowsThatItWasTrainedOn() {
        VERIFY_CONTAINS(reasonWhenTrained("c", "delta.hold.even > 0"),
                        "INVALID it is judged on delta.hold.even, but its column c was trained on hold");
        VERIFY_CONTAINS(reasonWhenTrained("c", "hold[generator=*].even < 1"), "its column c was trained on hold");
        VERIFY_CONTAINS(reasonWhenTrained("a", "delta.*.even > 0"), "but CURRENT's column a was trained on hold");
        VERIFY_CONTAINS(reasonWhenTrained("a", "fit.even < current.hold.even"), "CURRENT's column a");
        QCOMPARE(reasonWhenTrained("a", "hold.even < 1"), "PASS ");
        QCOMPARE(reasonWhenTrained("c", "delta.fit.even > 0"), "PASS ");
    }

    void marksWhatIsInSampleAndComparesOnTheRest() {
        SmallSweep sweep;
        sweep.set("/columns/c", R"({"file": "c.csv", "in_sample": ["fit"]})");
        sweep.set("/candidates/weaker", R"({"blend": {"a": 0.6, "c": 0.4}, "gates": ["gain"]})");
        const Report report = sweep.lock();
        QCOMPARE(rowOf(report, "good").inSample, "fit");
        QCOMPARE(rowOf(report, "bad").inSample, "");
        QVERIFY(report.decision->compared.at(0).values.find("hold.even") &&
                !report.decision->compared.at(0).values.find("fit.even"));
        QCOMPARE(valueOf(report, "bad", "gap.fit.even"), 0);

        sweep.set("/decision", R"({"lowest": "fit.even"})");
        VERIFY_CONTAINS(sweep.problems(), "will be INVALID: it is judged on fit.even");
        sweep.set("/columns/c/in_sample", R"(["fitt"])");
        VERIFY_REFUSES(sweep.freezePlan(), "fitt");
    }
};

GATEHOUSE_TEST(RolesTest)

} // namespace gatehouse::test

#include "RolesTest.moc"
