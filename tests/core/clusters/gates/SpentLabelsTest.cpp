#include "core/clusters/ClusterKind.h"
#include "core/clusters/tuning/Tune.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

struct Tuning : SmallClusters {
    Tuning() {
        addRound();
        amend(
            R"({"bands": {"small": [5, 8]}, "tuning": {"tuned": {"rounds": ["first"], "objective": {"maximise": "precision2", "recall2": 1},
            "terms": [{"signal": "S1", "direction": ">="}, {"signal": "MMIN", "direction": ">=", "optional": true}]}}})");
        lock();
    }

    clusters::Tuned tune() const {
        Job job;
        return clusters::tune(study(), "tuned", job);
    }
    std::string propose() const { return clusters::proposeGate(study(), "tuned", 0); }
};

} // namespace

class SpentLabelsTest : public QObject {
    Q_OBJECT

private slots:
    void runsOnlyAFrozenSearchOnUnblindedLabels() {
        const Tuning small;
        VERIFY_REFUSES(small.tune(), "round first is not unblinded yet");
        VERIFY_REFUSES(small.propose(), "has not been run");
        small.labelRound("first");
        small.amend(R"({"tuning": {"draft": {}}})");
        Job job;
        VERIFY_REFUSES(clusters::tune(small.study(), "draft", job), "The frozen plan has no search \"draft\"");
        const clusters::Tuned tuned = small.tune();
        QCOMPARE(tuned.leaders.at(0).rules.size(), 1U);
        QCOMPARE(tuned.leaders[0].values.find("accepted"), 8);
        QCOMPARE(tuned.baselines.at(0).values.find("accepted"), 14);
        QCOMPARE(tuned.baselines.at(1).values.find("accepted"), 7);
        QCOMPARE(tuned.bands.at(0).values.find("accepted"), 5);
        VERIFY_CONTAINS(joined(tuned.advice), "memorises");
        QVERIFY(tuned.freshLabels > 14U);
        const FolderContents before = small.contents();
        small.tune();
        QCOMPARE(small.contents(), before);
        QCOMPARE(Json(*clusters::recordedTuning(Study(small.study()), "tuned")), Json(tuned));
    }

    void tunesOnOverrules() {
        const Tuning small;
        small.labelRound("first");
        Job job;
        clusters::overrule(small.study(), {"first", "made/20", 2, "", "Cem", "one situation after all"}, job);
        QCOMPARE(small.tune().leaders.at(0).values.find("positives2"), 9);
    }

    void proposesIntoThePlansOwnText() {
        const Tuning small;
        small.labelRound("first");
        const std::string rule = small.tune().leaders[0].rules[0];
        small.edit("study/plan.json", "\"gates\"", "// \"gates\": { mine\n  /* } */ \"gates\"");
        QCOMPARE(small.propose(), "tuned");
        QCOMPARE(small.propose(), "tuned");
        VERIFY_CONTAINS(small.read("study/plan.json"), "// \"gates\": { mine");
        QCOMPARE(small.json("study/plan.json")["gates"]["tuned"]["rules"]["S1"], rule);
        small.amend(R"({"gates": {"tuned": {"rules": {"S1": "S1 > 0"}}}})");
        QCOMPARE(small.propose(), "tuned-2");
        for (const char* gates : {"null", "{}"}) {
            small.amend(R"({"gates": null, "gate": null, "rounds": {"first": {"success": null}}})");
            small.amend(std::string(R"({"gates": )") + gates + "}");
            QCOMPARE(small.propose(), "tuned");
            QCOMPARE(small.problems(), "");
        }
    }

    void refusesToValidateAGateOnTheLabelsThatTunedIt() {
        const Tuning small;
        small.labelRound("first");
        small.tune();
        small.propose();
        small.lock();
        QCOMPARE(small.value("first", "made.tuned.spent"), 14);
        QVERIFY(!small.result("first").row.values.find("made.tuned.precision1"));
        QCOMPARE(small.value("first", "made.tight.accepted"), 7); // it was frozen before the search
        const std::string plan = small.read("study/plan.json");
        for (
            const char* patch :
            {R"({"rounds": {"again": {"labels_from": ["first"], "success": {"rules": {"a": "made.tuned.precision1 > 0.5"}}}}})",
             R"({"rounds": {"first": {"success": {"rules": {"a": "pooled.tuned.precision1 > 0.5"}}}}})",
             R"({"rounds": {"blind": {"sets": ["made"], "success": {"rules": {"a": "made.tuned.precision1 > 0.5"}}}}})",
             R"({"gates": {"tuned": null, "mine": {"rules": {"round": "S1 >= 0.55"}}},
                     "rounds": {"again": {"labels_from": ["first"], "success": {"rules": {"a": "made.mine.accepted > 1"}}}}})",
             R"({"sets": {"kept": {"from": "made", "accept": "tuned"}},
                     "rounds": {"again": {"labels_from": ["first"], "sets": ["kept"], "success": {"rules": {"a": "kept.all.precision1 > 0.5"}}}}})"}) {
            small.amend(patch);
            VERIFY_REFUSES(small.lock(), "so they cannot validate it");
            small.write("study/plan.json", plan);
        }
        Job job;
        small.amend(R"({"gates": {"sized": {"rules": {"a": "size < 12"}}},
            "rounds": {"again": {"labels_from": ["first"], "success": {"rules": {"a": "made.sized.accepted > 1"}}}}})");
        VERIFY_CONTAINS(small.lock().headline, "Round again: PASS (post hoc)");

        newStudyFrom(clusters::kind(), Study(small.study()), small / "next", job);
        small.edit("next/plan.json", "made.sized", "made.tuned");
        VERIFY_REFUSES(freeze(clusters::kind(), small / "next", "Owner", "", job), "after the search \"tuned\"");
    }

    void keepsLabelsSpentWhenTextsAreRetouched() {
        Tuning small;
        small.labelRound("first");
        small.tune();
        small.propose();
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.text.pop_back();
        }
        small.writeCorpus();
        small.amend(
            R"({"rounds": {"again": {"sets": ["made"], "success": {"rules": {"a": "made.tuned.precision1 > 0.5"}}}}})");
        VERIFY_REFUSES(small.lock(), "so they cannot validate it");
    }

    void leavesSpentClustersOutOfAFreshRound() {
        const Tuning small;
        small.labelRound("first");
        small.tune();
        small.propose();
        small.amend(
            R"({"rounds": {"second": {"sets": ["made", "other"], "success": {"rules": {"a": "pooled.tuned.precision1 >= 0.8"}}}}})");
        small.lock();
        small.labelRound("second");
        QCOMPARE(verdictsInWords(small.result("second")), "PASS");
        QCOMPARE(small.value("second", "pooled.tuned.spent"), 14 + 9); // with their twins in "other"
        QCOMPARE(small.value("second", "pooled.tuned.accepted"), small.value("second", "other.tuned.accepted"));
        QCOMPARE(small.value("second", "pooled.all.accepted"), 26);
    }
};

GATEHOUSE_TEST(SpentLabelsTest)

} // namespace gatehouse::test

#include "SpentLabelsTest.moc"
