#include "tests/faults/FaultTrial.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

#include <QSysInfo>

namespace gatehouse::test {

class ClusterFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Faults are injected through Linux's loader.");
        }
    }

    void leavesNoStepHalfDone() {
        const SmallClusters clusters;
        clusters.addRound();
        clusters.amend(R"({"review": {"set": "made"}})");
        clusters.lock();
        const std::string study = clusters.study();
        QCOMPARE(firstDamageBy(clusters, study, {"sheet", study, "--round", "first", "--to", clusters / "SHEET.zip"}),
                 "");
        std::string labels = "id,label,name\n";
        for (const auto& [id, label] : clusters.trueLabels("first")) {
            labels += id + "," + std::to_string(*label.value) + "," + label.name + "\n";
        }
        clusters.write("labels.csv", labels);
        QCOMPARE(firstDamageBy(clusters, study,
                               {"labels", study, "--round", "first", "--reader", "Reader", clusters / "labels.csv"}),
                 "");
        QCOMPARE(firstDamageBy(clusters, study, {"unblind", study, "--round", "first", "--by", "Owner"}), "");
        QCOMPARE(runCli({"review", study}).status, 0);
        Json review = clusters.json(clusters.inStudy("review.json"));
        review["reviewer"] = "Reader";
        for (Json& decision : review.at("decisions")) {
            decision.update({{"action", "keep"}, {"name", decision.at("id")}});
        }
        clusters.write(clusters.inStudy("review.json"), prettyJson(review));
        QCOMPARE(firstDamageBy(clusters, study, {"apply", study}), "");
    }
};

GATEHOUSE_TEST(ClusterFaultsTest)

} // namespace gatehouse::test

#include "ClusterFaultsTest.moc"
