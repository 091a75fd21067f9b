#include "core/clusters/ClusterKind.h"
#include "core/clusters/tuning/Tune.h"
#include "core/data/PlanBasics.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// The signal "mine" is each item's position, and "rated" is 1 for the situations of "made" and 0 for most others.
struct OwnStudy : SmallClusters {
    OwnStudy() {
        std::string items = "id,mine\n";
        for (std::size_t i = 0; i < scenes.size(); ++i) {
            items += fmt::format("{},{}\n", scenes[i].id, i);
        }
        write("study/items.csv", items);
        std::string rows = "row,score\nmade/20,0\nmade/21,0\nmade/30,0\nmade/31,0\nmade/32,2e-9\nmade/33,NA\n";
        for (int label = 0; label < 8; ++label) {
            rows += fmt::format("made/{},1\n", label);
        }
        write("study/rows.csv", rows);
        // Not a raw string, in which moc would take this key for its own keyword.
        amend(compactJson({{"signals",
                            {{"mine", {{"file", "items.csv"}}},
                             {"rated", {{"file", "rows.csv"}, {"field", "score"}, {"row", "row"}}}}}}));
        amend(R"({"gates": {"own": {"rules": {"good": "rated >= 0.5"}}, "late": {"rules": {"far": "mine >= 60"}}}})");
        amend(R"({"gate": "own"})");
    }
};

std::string remarksOf(const ClusterStudy& small, const std::string& round) {
    return joined(small.result(round).row.remarks, "\n");
}

} // namespace

class OwnWorkTest : public QObject {
    Q_OBJECT

private slots:
    void averagesATableOfItemsOverTheMembers() {
        const OwnStudy small;
        small.amend(R"({"sets": {"more": {"from": "made", "grow": "late", "cap": 14}}})");
        const Report report = small.lock();
        for (const std::string set : {"made", "other", "more"}) {
            QVERIFY(!small.stored(set).empty());
            for (const auto& [label, members] : small.stored(set)) {
                double sum = 0;
                for (const std::uint32_t item : members) {
                    sum += item;
                }
                VERIFY_NEAR(valueOf(report, fmt::format("{}/{}", set, label), "mine"),
                            sum / static_cast<double>(members.size()), 1e-9);
            }
        }
        QCOMPARE(small.verified(), "");
        small.edit("study/items.csv", fmt::format(",{}\n", small.stored("made").at("3").front()), ",\n");
        QVERIFY(!rowOf(small.lock(), "made/3").values.find("mine"));
    }

    void givesAClusterItsRowsNumberInEverySet() {
        const OwnStudy small;
        small.amend(R"({"sets": {"kept": {"from": "made", "accept": "own"}}})");
        const Report report = small.lock();
        QCOMPARE(small.stored("kept").size(), 8U);
        QCOMPARE(valueOf(report, "kept/3", "rated"), 1);
        QCOMPARE(valueOf(report, "made/32", "rated"), 2e-9);
        QCOMPARE(rowOf(report, "made/20").verdict, Verdict::Fail);
        QCOMPARE(rowOf(report, "made/33").verdict, Verdict::Invalid);
        QCOMPARE(small.verified(), "");
        small.edit("study/rows.csv", "made/3,1", "made/3,0");
        small.lock();
        QCOMPARE(small.stored("kept").size(), 7U);
    }

    void refusesFaultyTables() {
        for (const auto& [file, from, to, message] : std::vector<std::array<std::string, 4>>{
                 {"items.csv", "item1003,3", "nobody,3", "is not among the items"},
                 {"items.csv", "item1003,3", "item1003,high", "items.csv:5: \"high\" is not a finite number"},
                 {"items.csv", "item1003,3", "item1002,3", "appears twice, with different numbers"},
                 {"rows.csv", "made/20", "mad/20", "rows.csv:2: there is no row \"mad/20\""},
                 {"rows.csv", "made/20", "made/99", "there is no row \"made/99\""},
                 {"rows.csv", "made/20", "both/made/1", "the same members as another row"},
                 {"rows.csv", "made/20", "some/1", "rests on gate own"}}) {
            const OwnStudy small;
            small.amend(R"({"sets": {"both": {"union": ["made"]}, "kept": {"from": "made", "accept": "own"},
                                     "some": {"from": "kept", "sample": 3}}})");
            small.edit("study/" + file, from, to);
            VERIFY_CONTAINS(small.problems(), message);
        }
        const OwnStudy small;
        small.write("study/rows.csv", "row,score\nmade/1,NA\n");
        VERIFY_CONTAINS(small.problems(), "has no number");
        small.amend(R"({"signals": {"S1": {"file": "items.csv"}, "bare": "items.csv", "rated": {"id": "id"}},
                        "sets": {"less": {"from": "made", "prune": "own", "floor": 5}}})");
        for (const char* message :
             {"for something else", "signals.bare", "Remove one of the two", "no number for the new"}) {
            VERIFY_CONTAINS(small.problems(), message);
        }
    }

    void refusesItemsThatWereSortedWithoutATableOfNumberedRows() {
        OwnStudy small;
        Json plan = small.json("study/plan.json");
        plan["signals"]["mine"]["id"] = nullptr;
        small.write("study/plan.json", plan.dump());
        std::string numbers = "mine,unused\n";
        for (std::size_t i = 0; i < small.scenes.size(); ++i) {
            numbers += fmt::format("{},x\n", i);
        }
        small.write("study/items.csv", numbers);
        small.lock();
        std::ranges::reverse(small.scenes);
        small.writeCorpus();
        VERIFY_CONTAINS(small.problems(), "items.csv and scenes.jsonl no longer line up");
    }

    void refusesRowsWhoseMembersHaveChanged() {
        const OwnStudy small;
        small.write("study/rows.csv", "row,score\nmeans/1,1\nmeans/2,0\n");
        small.amend(R"({"sets": {"means": {"kmeans": 12}}})");
        small.lock();
        small.amend(R"({"sets": {"means": {"kmeans": 5}}})");
        VERIFY_CONTAINS(small.problems(), "have other members than when it was first used");
    }

    void aSearchSpendsLabelsOnEveryTableAndAnEditIsPostHoc() {
        const OwnStudy small;
        small.amend(
            R"({"rounds": {"first": {"sets": "made", "success": {"rules": {"p": "made.own.precision2 >= 0.8"}}}},
            "tuning": {"cut": {"rounds": "first", "terms": {"signal": "rated", "direction": ">="},
                               "objective": {"maximise": "precision2", "recall2": 1}}}})");
        small.lock();
        small.labelRound("first");
        QVERIFY(small.result("first").row.postHoc.empty());
        Job job;
        const clusters::Tuned tuned = clusters::tune(small.study(), "cut", job);
        QCOMPARE(tuned.leaders.at(0).values.find("accepted"), 8);
        VERIFY_CONTAINS(tuned.advice.back(), "or on any other from a table");
        small.amend(R"({"signals": {"copy": {"file": "rows.csv", "field": "score", "row": "row"}},
                        "gates": {"renamed": {"rules": {"a": "copy > 0.4"}}}})");
        small.edit("study/rows.csv", "made/20,0\nmade/21,0", "made/21,0.0\nmade/20,0");
        small.lock();
        QCOMPARE(small.value("first", "made.renamed.spent"), 14);
        QVERIFY(small.result("first").row.postHoc.empty());
        small.edit("study/rows.csv", "made/20,0", "made/20,0.1");
        small.lock();
        QVERIFY(!small.result("first").row.postHoc.empty());
    }

    void readsOverlappingClustersOnlyWhenTold() {
        const SmallClusters small;
        std::string table = "id,cluster\nitem1005,1.0\nitem1005,-1\n";
        for (int item = 1009; item >= 1000; --item) {
            table += fmt::format("item{0},1\nitem{1},2\n", item, item + 5);
        }
        small.write("study/topics.csv", table);
        small.amend(R"({"sets": {"topics": {"file": "topics.csv"}}})");
        VERIFY_CONTAINS(small.problems(), R"(give the set "overlapping": true)");
        small.amend(R"({"sets": {"topics": {"overlapping": true}}})");
        small.lock();
        QCOMPARE(small.stored("topics").at("1"), firstIndexes(10));
        QCOMPARE(small.stored("topics").at("2"), (Indexes{5, 6, 7, 8, 9, 10, 11, 12, 13, 14}));
        QCOMPARE(small.verified(), "");
        small.amend(R"({"stability": ["topics"]})");
        VERIFY_CONTAINS(small.problems(), "must be a partition");
    }

    void saysOnceWhatEachBuiltInSignalOfAGateMeans() {
        const OwnStudy small;
        Json plan = Json::parse(small.read("study/plan.json"));
        plan["gates"] = Json::parse(R"({"own": {"rules": {"a": "S1 >= 0.5", "b": "mine >= 1"}},
                                        "other": {"rules": {"a": "S1 >= 0.6"}}})");
        Document document = planDocument(plan.dump());
        const auto sections = clusters::kind().describe(document);
        const auto read = std::ranges::find(sections, "What the gates read", &PlanSection::heading);
        QVERIFY(read != sections.end());
        QCOMPARE(read->entries.size(), 1U);
        VERIFY_CONTAINS(read->entries[0].second, "Cohesion");
    }

    void makesNoClusterOfASpreadsheetsErrors() {
        const SmallClusters small;
        small.write("study/topics.csv", "id,cluster\nitem1000,#1\nitem1001,#N/A\nitem1002,#REF!\n");
        small.amend(R"({"sets": {"topics": {"file": "topics.csv"}}})");
        VERIFY_CONTAINS(small.problems(), R"(topics.csv:4: "#REF!" is a spreadsheet's error)");
    }

    void offersImportedNamesThatGiveNothingAway() {
        const auto offered = [](const std::string& labels) {
            const SmallClusters small;
            // other/3 is on the sheet. made/1 is only a twin of one that is, as in any earlier round.
            small.write("study/old.csv", "row,label,name\nmade/31,2,a quarrel\nmade/30,1,a debt\nmade/32,0,noise\n"
                                         "other/3,2,the answer\nmade/1,2,its twin\n");
            small.amend(R"({"rounds": {"old": {"sets": ["made"], "labels": )" + labels + R"(},
                "same": {"sets": ["other"], "labels": "old.csv"}, "next": {"sets": ["other"]}}})");
            small.lock();
            return joined(small.sheet("next").names);
        };
        QCOMPARE(offered(R"("old.csv")"), "a debt, a quarrel, its twin");
        QCOMPARE(offered(R"({"file": "old.csv", "model": "some model"})"), "");
    }

    void tellsHowPredictionsFaredAndLetsThemDecideNothing() {
        const SmallClusters small;
        small.addRound();
        small.amend(
            R"({"rounds": {"first": {"note": "Lantern hunch.", "known": ["made.all.accepted == 14", "made.all.accepted < 3"]}}})");
        small.lock();
        QVERIFY(sheetText(small.sheet("first")).find("hunch") == std::string::npos);
        small.labelRound("first");
        QCOMPARE(small.result("first").row.verdict, Verdict::Pass);
        VERIFY_CONTAINS(remarksOf(small, "first"), "Note: Lantern hunch.\n"
                                                   "The prediction made.all.accepted == 14 held: it is 14.\n"
                                                   "The prediction made.all.accepted < 3 did not hold: it is 14.");
        small.amend(R"({"rounds": {"first": {"known": ["made.all.accepted == 14", "made.all.accepted > 3"]}}})");
        small.lock();
        VERIFY_CONTAINS(remarksOf(small, "first"), "== 14 held: it is 14.\n"
                                                   "The prediction made.all.accepted > 3 held (post hoc): it is 14.\n"
                                                   "Changed or removed after unblinding: 1 prediction.");
        QVERIFY(small.result("first").row.postHoc.empty());
        QCOMPARE(small.verified(), "");
        // A prediction that came true is still not a rule that came in time.
        small.amend(R"({"rounds": {"first": {"success": {"rules": {"precise": "made.all.accepted == 14"}}}}})");
        small.lock();
        QVERIFY(!small.result("first").row.postHoc.empty());
        small.amend(R"({"rounds": {"first": {"known": "made.all.acepted > 3"}}})");
        VERIFY_CONTAINS(small.problems(), "matches no value of round first");
    }

    void aChangeToAnIncludedGateChangesTheOneThatIncludesIt() {
        const SmallClusters small;
        small.amend(R"({"gates": {"large": {"include": "tight", "rules": {"size": "size >= 9"}}}, "gate": "large",
            "rounds": {"first": {"sets": "made", "success": {"rules": {"p": "made.large.precision1 >= 0.8"}}}}})");
        small.lock();
        small.labelRound("first");
        VERIFY_CONTAINS(joined(rowOf(small.report(), "made/30").failed), "large/tight/cohesion");
        QVERIFY(small.result("first").row.postHoc.empty());
        small.amend(R"({"gates": {"tight": {"rules": {"cohesion": "S1 >= 0.61"}}}})");
        small.lock();
        QVERIFY(!small.result("first").row.postHoc.empty());
    }
};

GATEHOUSE_TEST(OwnWorkTest)

} // namespace gatehouse::test

#include "OwnWorkTest.moc"
