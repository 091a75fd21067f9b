#include "core/clusters/ClusterKind.h"
#include "core/study/Lifecycle.h"
#include "tests/faults/TwoClones.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

/// Two clones of a study whose round is declared.
struct RoundClones : TwoClones<SmallClusters> {
    explicit RoundClones(bool drawn) {
        ours.addRound();
        ours.lock();
        if (drawn) {
            ours.sheet("first");
        }
        share();
    }

    void mergeAndJoin() const {
        merge();
        joinLedgers(clusters::kind(), ours.study(), {}, "Owner");
    }
};

void abandonFirst(const SmallClusters& small) {
    Job job;
    clusters::unblind(small.study(), {"first", "Owner", true, "no reader"}, job);
}

} // namespace

class ClusterClonesTest : public QObject {
    Q_OBJECT

private slots:
    void mergesReadersWithoutConflictAndWithoutTheMap() {
        const RoundClones clones(true);
        QVERIFY(!clones.theirs.has("study/sealed"));
        const clusters::Labels labels = clones.ours.trueLabels("first");
        const auto middle = std::next(labels.begin(), 5);
        clones.ours.handIn("first", "Ann", {labels.begin(), middle});
        clones.theirs.handIn("first", "ann", {middle, labels.end()});
        clones.theirs.handIn("first", "Bo", inOtherWords(labels));
        for (const SmallClusters* clone : {&clones.ours, &clones.theirs}) {
            std::filesystem::remove(*clone / "labels.csv");
        }
        QCOMPARE(clones.merge(), 0);
        clones.ours.unblind("first");
        QCOMPARE(clones.ours.json("study/rounds/first/labels.json").at("readers").at(0).at("labels").size(), 14U);
        QCOMPARE(clones.ours.value("first", "agreement.alpha"), 1);
        QCOMPARE(clones.ours.verified(), "");
    }

    void marksAGateThatAnotherCloneChangedWhileOneUnblinded() {
        const RoundClones clones(true);
        clones.ours.labelRound("first");
        clones.theirs.amend(R"({"gates": {"tight": {"rules": {"cohesion": "S1 >= 0.5"}}}})");
        clones.theirs.lock();
        clones.mergeAndJoin();
        QCOMPARE(runCli({"run", clones.ours.study()}).status, 0);
        QCOMPARE(verdictsInWords(clones.ours.result("first")), "PASS (post hoc)");
        VERIFY_CONTAINS(joined(clones.ours.result("first").row.remarks), "9 of 14 clusters"); // only the open twins
        QCOMPARE(clones.ours.verified(), "");
    }

    void refusesTwoSheetsOrTwoUnblindingsOfOneRound() {
        const RoundClones declared(false);
        declared.ours.sheet("first");
        declared.theirs.sheet("first");
        VERIFY_REFUSES(declared.mergeAndJoin(), "both sides have drawn");
        const RoundClones drawn(true);
        drawn.ours.labelRound("first");
        abandonFirst(drawn.theirs);
        VERIFY_REFUSES(drawn.mergeAndJoin(), "both sides have unblinded or abandoned");
    }

    void keepsTheSealOfASheetWhoseRoundAnotherCloneDropped() {
        const RoundClones clones(false);
        const SmallClusters& ours = clones.ours;
        ours.sheet("first");
        clones.theirs.amend(R"({"rounds": null})");
        clones.theirs.lock();
        clones.mergeAndJoin();
        VERIFY_CONTAINS(runCli({"show", ours.study()}).err, "withheld");
        VERIFY_REFUSES(clusters::kind().allowPackage(Study(ours.study())), "is sealed");
        ours.addRound();
        QCOMPARE(ours.lock().rows.size(), 3U);
        ours.labelRound("first");
        VERIFY_CONTAINS(joined(ours.result("first").row.remarks), "14 of 14 clusters: seen before labelling");
        QCOMPARE(ours.verified(), "");

        Job job;
        newStudyFrom(clusters::kind(), Study(ours.study()), ours / "next", job);
        freeze(clusters::kind(), ours / "next", "Owner", "", job);
        const Report next = run(clusters::kind(), ours / "next", job).report;
        QCOMPARE(clusters::roundResultsOf(next).at(0).row.remarks, ours.result("first").row.remarks);
    }

    void saysThatLabelsDoNotCountOnceAnotherCloneHasAbandonedTheRound() {
        const RoundClones clones(false);
        clones.ours.handIn("first", "Ann", clones.ours.trueLabels("first"));
        abandonFirst(clones.theirs);
        clones.mergeAndJoin();
        QCOMPARE(runCli({"run", clones.ours.study()}).status, 0);
        VERIFY_CONTAINS(clones.ours.verified(), "labels by Ann that came after the unblinding");
    }

    void unblindsInACheckoutThatChangesLineEndings() {
        const RoundClones clones(true);
        const SmallClusters& ours = clones.ours;
        const SmallClusters& theirs = clones.theirs;
        ours.handIn("first", "Ann", ours.trueLabels("first"));
        clones.share(true);
        VERIFY_CONTAINS(theirs.read("study/rounds/first/labels/ann.jsonl"), "\r\n");
        QCOMPARE(runCli({"verify", theirs.study()}).status, 0);
        std::filesystem::copy(ours / "study/sealed", theirs / "study/sealed");
        std::filesystem::remove(theirs / "study/sealed/.gitignore");
        VERIFY_CONTAINS(theirs.verified(), "git would hand the hidden map");
        theirs.unblind("first");
        ours.unblind("first");
        QCOMPARE(theirs.report().details.at("rounds"), ours.report().details.at("rounds"));
        QCOMPARE(theirs.verified(), "");
    }
};

GATEHOUSE_TEST(ClusterClonesTest)

} // namespace gatehouse::test

#include "ClusterClonesTest.moc"
