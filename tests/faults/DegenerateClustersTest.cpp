#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

/// Every form of set on k-means, and a round on it.
void useEveryForm(const SmallClusters& small, int clusters) {
    small.writeCorpus();
    small.amend(replacedAll(R"({"candidate": null, "review": null, "stability": [{"kmeans": #}],
        "sets": {"made": {"file": null, "field": null, "kmeans": #}, "other": {"file": null, "field": null, "consensus": #},
                 "cut": {"from": "made", "prune": "tight", "floor": 1}, "grown": {"from": "made", "grow": "tight", "cap": 99},
                 "again": {"from": "made", "recluster": "tight", "mean_size": 2}, "some": {"from": "made", "sample": 99}},
        "rounds": {"first": {"sets": ["made"], "repeats": 5, "success": {"rules": {"a": "made.tight.precision1 >= 0"}}}}})",
                            "#", std::to_string(clusters)));
}

/// Two readers give every cluster a 2.
clusters::RoundResult resultOfOneClass(const SmallClusters& small) {
    small.lock();
    clusters::Labels labels;
    for (const std::string& id : small.sheet("first").ids()) {
        labels[id] = {2, "the same"};
    }
    small.handIn("first", "Ann", labels);
    small.handIn("first", "Bo", labels);
    small.unblind("first");
    return small.result("first");
}

} // namespace

class DegenerateClustersTest : public QObject {
    Q_OBJECT

private slots:
    void passesNothingOnOneItemOrOneStory() {
        for (const int items : {1, 12}) {
            SmallClusters small;
            small.scenes.resize(items);
            for (SmallClusters::Scene& scene : small.scenes) {
                scene.story = "one";
            }
            useEveryForm(small, std::min(items, 3));
            QCOMPARE(resultOfOneClass(small).row.failed, Names{"success/a"});
            const Report report = small.report();
            QVERIFY(!report.rows.empty());
            for (const Row& row : report.rows) {
                VERIFY_CONTAINS(row.reason, "needs S1");
            }
            QCOMPARE(small.verified(), "");
        }
    }

    void findsOneClusterInIdenticalVectorsAndNoAgreementInOneClass() {
        SmallClusters small;
        small.scenes.resize(12);
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.vector = small.scenes[0].vector;
        }
        useEveryForm(small, 3);
        const clusters::RoundResult result = resultOfOneClass(small);
        QCOMPARE(result.row.values.find("made.all.accepted"), 1);
        QVERIFY(!result.row.values.find("agreement.alpha"));
        QCOMPARE(small.verified(), "");
    }

    void refusesMoreClustersThanItemsAndASheetOfNothing() {
        SmallClusters small;
        small.scenes.resize(4);
        useEveryForm(small, 5);
        VERIFY_REFUSES(small.lock(), "sets.made: asks for 5 clusters of only 4 items");
        useEveryForm(small, 4);
        small.amend(R"({"candidate": ["size > 4"]})");
        small.lock();
        VERIFY_REFUSES(small.sheet("first"), "has no candidate to label");
    }
};

GATEHOUSE_TEST(DegenerateClustersTest)

} // namespace gatehouse::test

#include "DegenerateClustersTest.moc"
