#include "core/io/Sha256.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

Names namesCheckedBy(const std::string& rule) {
    SmallSweep sweep;
    sweep.set("/gates/gain/rules/hold", '"' + rule + '"');
    return namesOf(rowOf(sweep.lock(), "good").gates.at(0).rules.at(0).checks);
}

} // namespace

class AnyValueTest : public QObject {
    Q_OBJECT

private slots:
    void takesEachGainSoThatAboveZeroIsBetter() {
        SmallSweep sweep;
        const Names lower{"hold.eer", "hold.p_fa", "hold.even.actual", "hold.cllr", "hold[generator=g1].p_miss"};
        Json rules = Json::array({"delta.hold.auc > 0", "hold.rows == current.hold.rows"});
        std::ranges::transform(lower, std::back_inserter(rules),
                               [](const std::string& name) { return "delta." + name + " > -9"; });
        sweep.set("/gates/gain/rules/more", rules.dump());
        const Report report = sweep.lock();
        const auto excess = [&](const std::string& name) {
            return valueOf(report, "CURRENT", name) - valueOf(report, "good", name);
        };
        QCOMPARE(rowOf(report, "good").verdict, Verdict::Pass);
        VERIFY_NEAR(valueOf(report, "good", "delta.hold.auc"), -excess("hold.auc"), 1e-12);
        for (const std::string& name : lower) {
            VERIFY_NEAR(valueOf(report, "good", "delta." + name), excess(name), 1e-12);
        }
        sweep.set("/gates/gain/rules/more", R"("delta.hold.rows > 0")");
        VERIFY_CONTAINS(sweep.problems(), "matches no value");
    }

    void keepsTheNamesThatAWildcardMatched() {
        QCOMPARE(namesCheckedBy("delta.hold.* > 0"), (Names{"delta.hold.brief", "delta.hold.even"}));
        QCOMPARE(namesCheckedBy("delta.hold.even.* > 0"), (Names{"delta.hold.even.p5", "delta.hold.even.p95"}));
        QCOMPARE(namesCheckedBy("delta.*.even.p5 > 0"), Names{"delta.hold.even.p5"});
        QCOMPARE(namesCheckedBy("delta.hold[generator=*].even.p5 > 0").size(), 3U);
    }

    void computesNothingCostlyThatNoRuleReads() {
        const Report report = SmallSweep().lock();
        for (const char* name : {"delta.hold.even.luck", "delta.fit.even.p5", "hold.even.p50"}) {
            QVERIFY2(!rowOf(report, "good").values.find(name), name);
        }
    }

    void countsOnlyGatedCandidatesAsRivalsInLuck() {
        SmallSweep sweep;
        sweep.set("/bootstrap/replicates", "400");
        sweep.set("/gates/gain/rules/hold", R"("delta.fit.even.luck <= 0.05")");
        sweep.set(
            "/candidates",
            R"({"near": {"blend": {"a": 0.9, "c": 0.1}, "gates": ["gain"]}, "same": {"column": "a", "gates": ["gain"]}, "other": {"column": "b"}})");
        const Report alone = sweep.lock();
        QCOMPARE(valueOf(alone, "same", "delta.fit.even.luck"), 1);
        sweep.set("/candidates/other/gates", R"(["gain"])");
        QVERIFY(valueOf(sweep.lock(), "near", "delta.fit.even.luck") > valueOf(alone, "near", "delta.fit.even.luck"));
    }

    void marksAPickWhoseLuckWasImprovedByAlteringARival() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", R"("delta.fit.even.luck <= 0.05")");
        sweep.lock();
        sweep.set("/candidates/bad/column", R"("a")");
        VERIFY_CONTAINS(joined(sweep.lock().decision->postHoc), "the rival bad");
    }

    void readsCurrentsEvidence() {
        SmallSweep sweep;
        sweep.write("data/now.json", R"({"ms": 10})");
        sweep.write("data/new.json", R"({"ms": 24})");
        sweep.set("/current/evidence", R"("now.json")");
        sweep.set("/current/self_check", R"(["evidence.ms == 10", "hold.even.p95 > hold.even.p5"])");
        sweep.remove("/candidates/bad");
        sweep.set("/candidates/good/evidence", R"("new.json")");
        for (const auto& [slack, verdict] : {std::pair{"4", Verdict::Pass}, {"3", Verdict::Fail}}) {
            sweep.set("/gates/gain/rules/fast", fmt::format(R"("evidence.ms <= 2 * current.evidence.ms + {}")", slack));
            QCOMPARE(rowOf(sweep.lock(), "good").verdict, verdict);
        }
    }

    void picksTheBestInAValuesOwnDirection() {
        for (const char* value : {"hold.auc", "hold.eer", "hold.even.actual", "delta.hold.even"}) {
            SmallSweep sweep;
            sweep.set("/candidates",
                      R"({"bad": {"column": "b", "gates": ["gain"]}, "good": {"column": "c", "gates": ["gain"]}})");
            sweep.set("/gates/gain/rules/hold", R"("hold.rows > 0")");
            sweep.set("/decision", fmt::format(R"({{"best": "{}"}})", value));
            QCOMPARE(sweep.lock().decision->pick, "good");
        }
        SmallSweep sweep;
        for (const char* decision :
             {R"({"best": "hold.rows"})", R"({"lowest": "hold.auc"})", R"({"best": "delta.hold.even.luck"})"}) {
            sweep.set("/decision", decision);
            VERIFY_CONTAINS(sweep.problems(), "of this plan");
        }
    }

    void takesErrorsAndActualCostsAtADeclaredThreshold() {
        SmallSweep sweep;
        sweep.set("/candidates/good", R"({"column": "c", "threshold": 0.5, "gates": ["gain"]})");
        std::array<double, 2> rows{};
        std::array<double, 2> errors{};
        for (const SmallSweep::Clip& clip : sweep.clips) {
            rows.at(clip.positive) += clip.set == "hold";
            errors.at(clip.positive) += clip.set == "hold" && (clip.scores.at("c") >= 0.5) != clip.positive;
        }
        const Report report = sweep.lock();
        VERIFY_NEAR(valueOf(report, "good", "hold.p_fa"), errors[0] / rows[0], 5e-5);
        VERIFY_NEAR(valueOf(report, "good", "hold.even.actual"), errors[0] / rows[0] + errors[1] / rows[1], 5e-5);
        sweep::RulingRequest request = sweep.request();
        request.reason = "it is the vendor's threshold";
        sweep.ratify(request);
        QCOMPARE(sweep.json("study/constants.json").at("threshold"), 0.5);
    }

    void hashesAModelsFolder() {
        SmallSweep sweep;
        sweep.write("data/net/weights.bin", "1");
        sweep.write("data/net/a/config.json", "");
        sweep.set("/columns/c", R"({"file": "c.csv", "model": "net"})");
        const std::string listing =
            std::string("a/config.json") + '\0' + sha256("") + "\nweights.bin" + '\0' + sha256("1") + "\n";
        QCOMPARE(sweep.lock().inputs.at("net"), sha256(listing));
        QCOMPARE(runCli({"export", sweep.study(), "--to", sweep / "p.zip"}).status, 0);
        QCOMPARE(runCli({"verify", sweep / "p.zip"}).status, 0);
        sweep.write("data/net/weights.bin", "2");
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "net: this input has changed");
    }
};

GATEHOUSE_TEST(AnyValueTest)

} // namespace gatehouse::test

#include "AnyValueTest.moc"
