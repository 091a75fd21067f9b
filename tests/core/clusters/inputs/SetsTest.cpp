#include "core/clusters/ClusterKind.h"
#include "core/clusters/sets/Reshape.h"
#include "core/stats/Kernels.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

Names labelsThatPass(const Report& report, const std::string& set) {
    Names labels;
    for (const Row& row : report.rows) {
        if (row.name.starts_with(set + "/") && row.verdict == Verdict::Pass) {
            labels.push_back(row.name.substr(set.size() + 1));
        }
    }
    return labels;
}

Names labelsOfSet(const std::map<std::string, Indexes>& set) {
    Names labels;
    std::ranges::transform(set, std::back_inserter(labels), [](const auto& entry) { return entry.first; });
    return labels;
}

std::uint32_t nearestOutsider(const Matrix& vectors, const Indexes& members) {
    std::vector<double> sum(vectors.columns());
    for (const std::uint32_t member : members) {
        addTo(sum, vectors.row(member));
    }
    return std::ranges::max(firstIndexes(vectors.rows()), {}, [&](std::uint32_t item) {
        return contains(members, item) ? -1e9 : dot(vectors.row(item), sum);
    });
}

double likenessAcrossStories(const clusters::Corpus& corpus, const Indexes& members, std::uint32_t member) {
    std::vector<double> cosines;
    for (const std::uint32_t other : members) {
        if (corpus.items.storyOf[other] != corpus.items.storyOf[member]) {
            cosines.push_back(dot(corpus.vectors.row(member), corpus.vectors.row(other)));
        }
    }
    return spreadOf(cosines).mean;
}

} // namespace

class SetsTest : public QObject {
    Q_OBJECT

private slots:
    void samplesAcceptsAndUnites() {
        const SmallClusters small;
        small.amend(
            R"({"candidate": ["size >= 8"], "sets": {"few": {"from": "made", "sample": 4, "seed": 2}, "each": {"from": "made", "sample": 99},
            "good": {"from": "made", "accept": "tight"}, "both": {"union": ["few", "good"]}}})");
        const Report report = small.lock();
        QCOMPARE(small.stored("few").size(), 4U);
        QCOMPARE(small.stored("each").size(), report.details["sets"]["made"]["candidates"].get<std::size_t>());
        QVERIFY(small.stored("each").size() < small.stored("made").size());
        QCOMPARE(labelsOfSet(small.stored("good")), labelsThatPass(report, "made"));
        auto together = small.stored("few");
        together.merge(small.stored("good"));
        QCOMPARE(small.stored("both").size(), together.size());
        QCOMPARE(valueOf(report, "good/1", "coherence_gap"), valueOf(report, "made/1", "coherence_gap"));
    }

    void reclustersWhatTheGateLeaves() {
        const SmallClusters small;
        small.amend(R"({"sets": {"again": {"from": "made", "recluster": "tight", "mean_size": 7, "seed": 1}}})");
        const Report report = small.lock();
        const auto again = small.stored("again");
        const Names kept = labelsThatPass(report, "made");
        QVERIFY(again.size() >= kept.size() + 2);
        QCOMPARE(labelsThatPass(report, "again").size(), again.size());
        std::set<std::uint32_t> placed;
        for (const auto& [label, members] : again) {
            QVERIFY(contains(kept, label) ? members == small.stored("made").at(label) : label.starts_with('r'));
            QVERIFY(std::ranges::all_of(members, [&](std::uint32_t item) { return placed.insert(item).second; }));
        }
    }

    void prunesAndGrowsUnderTheGate() {
        const SmallClusters small;
        small.amend(
            R"({"sets": {"cut": {"from": "made", "prune": "tight", "floor": 5}, "big": {"from": "cut", "grow": "tight", "cap": 11}}})");
        const Report report = small.lock();
        QCOMPARE(small.stored("cut").at("1"), small.stored("made").at("1"));
        QVERIFY(small.stored("cut").at("20").size() < small.stored("made").at("20").size());
        QCOMPARE(report.details["sets"]["cut"]["gave_up"], 5); // the four heaps, and the cluster of one word
        QCOMPARE(labelsThatPass(report, "cut").size(), small.stored("cut").size());
        QCOMPARE(labelsThatPass(report, "big").size(), small.stored("big").size());
        std::set<std::string> stops;
        for (const auto& [label, members] : small.stored("big")) {
            const std::string stop = joined(rowOf(report, "big/" + label).remarks);
            if (members == small.stored("cut").at(label)) {
                QCOMPARE(stop, members.size() >= 11 ? "" : "Not grown: the gate refused the nearest item.");
            } else {
                QCOMPARE(stop, members.size() == 11 ? "Grown to the cap." : "Grown until the gate stopped it.");
            }
            stops.insert(stop);
        }
        QVERIFY(stops.size() >= 3 && stops.contains(""));
    }

    void countsOnlyClustersThatCouldGrowAsStopped() {
        const SmallClusters small;
        small.amend(R"({"gates": {"few": {"rules": {"size": "size <= 9"}}, "any": {"rules": {"size": "size <= 8"}}},
            "sets": {"big": {"from": "made", "grow": "few", "cap": 8}, "held": {"from": "made", "grow": "any", "cap": 9},
                     "some": {"from": "big", "sample": 99}},
            "rounds": {"first": {"sets": ["some", "held"]}}})");
        small.lock();
        small.labelRound("first");
        const Report report = small.report();
        QCOMPARE(rowOf(report, "some/0").remarks.at(0), "Grown to the cap.");
        QCOMPARE(rowOf(report, "held/0").remarks.at(0), "Grown until the gate stopped it.");
        QCOMPARE(rowOf(report, "held/1").remarks.at(0), "Not grown: the gate refused the nearest item.");
        QCOMPARE(small.value("first", "held.all.gate_stopped"), 1);
        for (const clusters::Entry& entry : small.result("first").entries) {
            if (entry.set == "some") {
                QCOMPARE(entry.cluster.stop == clusters::Stop::Cap,
                         small.stored("made").at(entry.cluster.label).size() < 8);
            }
        }
    }

    void countsAClusterOnceInTheHeadline() {
        const SmallClusters small;
        small.amend(R"({"sets": {"other": null}, "gates": {"none": {"rules": {"size": "size > 99"}}}})");
        QCOMPARE(small.lock().headline, "Gate tight accepts 7 of 14 candidates.");
        small.amend(R"({"sets": {"some": {"from": "made", "sample": 10}}})");
        const Report report = small.lock();
        QCOMPARE(report.headline, "Gate tight accepts 7 of 14 candidates, listed in 24 rows.");
        VERIFY_CONTAINS(joined(report.warnings), "accepts none of 14 candidates");
    }

    void takesEachStepAsAPlainSearchWould() {
        const SmallClusters small;
        small.lock();
        Job job;
        const Study study(small.study());
        clusters::FrozenStudy loaded(study, job);
        for (const clusters::Cluster& start : loaded->sets.require("made").clusters) {
            Indexes expected = start.members;
            const auto grows = [&](const clusters::Cluster& cluster) {
                expected.push_back(nearestOutsider(loaded->corpus.vectors, expected));
                return std::ranges::is_permutation(cluster.members, expected);
            };
            QCOMPARE(grown(start, loaded->corpus, grows, 25).members.size(), 25U);

            expected = start.members;
            while (expected.size() > 5) {
                std::erase(expected, std::ranges::min(expected, {}, [&](auto member) {
                               return likenessAcrossStories(loaded->corpus, expected, member);
                           }));
            }
            const auto isSmall = [](const clusters::Cluster& cluster) { return cluster.members.size() == 5; };
            QCOMPARE(pruned(start, loaded->corpus, isSmall, 5)->members, expected);
            QVERIFY(!pruned(start, loaded->corpus, isSmall, 6));
        }
    }

    void storesEachSetOnceAndReadsItBack() {
        const SmallClusters small;
        small.amend(
            R"({"stability": [{"kmeans": 12, "seed": 1}, {"kmeans": 16}], "sets": {"agreed": {"consensus": 14}}})");
        const Report report = small.lock();
        Job one(1);
        QVERIFY(!run(clusters::kind(), small.study(), one).recorded);
        QCOMPARE(Study(small.study()).events().back().files.size(), 4U + 5U);
        QCOMPARE(small.verified(), "");

        const std::string file = report.details["sets"]["agreed"]["file"];
        const std::string hash = Study(small.study()).recordedHash(file);
        std::filesystem::remove(small.study() / file);
        std::filesystem::remove(small.study() / keptName(file, hash));
        VERIFY_REFUSES(small.lock(), "neither it nor its copy");
    }
};

GATEHOUSE_TEST(SetsTest)

} // namespace gatehouse::test

#include "SetsTest.moc"
