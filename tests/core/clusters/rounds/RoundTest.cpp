#include "core/clusters/ClusterKind.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/io/Zip.h"
#include "core/stats/Random.h"
#include "core/stats/Shares.h"
#include "core/study/Package.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

struct DrawnRound : SmallClusters {
    explicit DrawnRound(const std::string& patch = "{}") {
        addRound();
        amend(patch);
        lock();
        drawn = sheet("first");
    }

    std::string mapFile() const { return inStudy(clusters::sealedFileOf(drawn.mapSha256)); }
    void abandon(const std::string& reason) const {
        Job job;
        clusters::unblind(study(), {"first", "Owner", true, reason}, job);
    }
    void overrule(const std::string& cluster, int label, const std::string& reason = "read again") const {
        Job job;
        clusters::overrule(study(), {"first", cluster, label, "", "Cem", reason}, job);
    }

    clusters::Sheet drawn;
};

} // namespace

class RoundTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromASheetToAVerdict() {
        const DrawnRound small(R"({"bands": {"small": [5, 8], "large": [9]}})");
        QCOMPARE(small.drawn.clusters.size(), 14U);
        QCOMPARE(small.result("first").row.verdict, Verdict::NotRun);
        small.labelRound("first");
        QCOMPARE(small.result("first").row.verdict, Verdict::Pass);
        // Of eight situations, two mixtures and four heaps, the gate takes the seven situations that share no word.
        for (const auto& [name, expected] :
             std::map<std::string, double>{{"made.all.accepted", 14},
                                           {"made.all.positives1", 10},
                                           {"made.all.positives2", 8},
                                           {"made.all.precision1", 10.0 / 14},
                                           {"made.all.situations", 10},
                                           {"made.all.coverage", 1},
                                           {"made.all.overlap", 0},
                                           {"pooled.tight.accepted", 7},
                                           {"made.tight.precision2", 1},
                                           {"made.tight.recall1", 0.7},
                                           {"made.tight.recall2", 7.0 / 8},
                                           {"made.tight.coverage", 59.0 / 134},
                                           {"made.tight.recall1.low", wilsonInterval(7, 10).low},
                                           {"made[size=small].tight.accepted", 4},
                                           {"made[size=large].all.positives1", 5}}) {
            VERIFY_NEAR(small.value("first", name), expected, 1e-6);
        }
        QCOMPARE(valueOf(small.report(), "made/20", "label"), 1);
        QCOMPARE(clustersBehind(small.result("first"), {{"made"}, "tight", "recall2"}).size(), 8U);
        QCOMPARE(clustersBehind(small.result("first"), {{"made"}, "tight", "precision2"}).size(), 7U);
        VERIFY_CONTAINS(small.read("study/RESULTS.md"), "| made | tight | 7 |");
        QCOMPARE(small.verified(), "");
        Job job;
        QVERIFY(!run(clusters::kind(), small.study(), job).recorded);
    }

    void poolsIdenticalClustersAndGivesAVerdictToEachName() {
        const DrawnRound small(
            R"({"sets": {"good": {"from": "made", "accept": "tight"}, "both": {"union": ["good", "other"]}},
            "rounds": {"first": {"sets": ["made", "good", "other"], "show": 6, "success": {"rules": null,
              "A": {"rules": {"twice": "made.all.accepted >= 2 * good.all.accepted"}},
              "B": {"rules": {"apart": "good+other.all.overlap == 0"}}}}}})");
        QCOMPARE(small.drawn.clusters.size(), 26U);
        QVERIFY(
            std::ranges::all_of(small.drawn.clusters, [](const auto& cluster) { return cluster.members.size() <= 6; }));
        small.labelRound("first");
        QCOMPARE(verdictsInWords(small.result("first")), "A PASS, B FAIL");
        QCOMPARE(small.result("first").row.failed, Names{"B/apart"});
        QCOMPARE(small.value("first", "pooled.all.accepted"), 26);
        QCOMPARE(small.value("first", "both.all.overlap"), 52);
    }

    void failsAPrecisionWithNothingAccepted() {
        const DrawnRound small(R"({"gates": {"tight": {"rules": {"cohesion": "S1 > 2"}}}})");
        small.labelRound("first");
        QCOMPARE(small.result("first").row.failed, Names{"success/precise"});
    }

    void drawsOnceAndWritesThreeFiles() {
        const DrawnRound small(R"({"scale": {"2": "One intent."}})");
        const FolderContents before = small.contents();
        QCOMPARE(small.sheet("first").mapSha256, small.drawn.mapSha256);
        QCOMPARE(small.contents(), before);
        saveSheet(small.drawn, small / "sheet.zip");
        QCOMPARE(ZipReader(small / "sheet.zip").names(), (Names{"sheet.json", "sheet.html", "labels.csv"}));
        QCOMPARE(clusters::openSheetZip(small / "sheet.zip")->scale[2], "One intent.");
        QCOMPARE(small.read("study/sealed/.gitignore"), "*\n");
        VERIFY_REFUSES(saveSheet(small.drawn, small / "study/plan.json"), "ends in .html or .zip");
        VERIFY_REFUSES(small.sheet("frist"), "Choose from first");
    }

    void unblindsOnlyOnceAndOnlyWhenEverythingIsLabelled() {
        const DrawnRound small(R"({"owner": "Owner"})");
        clusters::Labels labels = small.trueLabels("first");
        const auto last = labels.extract(labels.begin());
        small.handIn("first", "Ann", labels);
        const FolderContents before = small.contents();
        VERIFY_REFUSES(small.unblind("first"), "Labels are missing for 1 cluster: " + last.key());
        QCOMPARE(small.contents(), before);
        small.handIn("first", "Ann", {{last.key(), last.mapped()}});
        Job job;
        VERIFY_REFUSES(clusters::unblind(small.study(), {"first", "Ann"}, job), "Only the owner");
        small.unblind("first");
        VERIFY_REFUSES(small.unblind("first"), "cannot be done twice");
        VERIFY_REFUSES(small.handIn("first", "Ann", labels), "its labels are fixed");
        VERIFY_REFUSES(bookOf(small.study(), "first", clusters::Pass::Label, "Ann").save(labels),
                       "its labels are fixed");
        small.write("study/rounds/first/labels/bo.jsonl", R"({"id": ")" + last.key() +
                                                              R"(", "label": 1, "by": "Bo"})"
                                                              "\n");
        VERIFY_CONTAINS(small.verified(), "labels by Bo that came after the unblinding");
    }

    void abandonsWithoutAVerdictAndKeepsTheLabels() {
        const DrawnRound small;
        clusters::Labels labels = small.trueLabels("first");
        labels.erase(std::next(labels.begin(), 3), labels.end());
        small.handIn("first", "Ann", labels);
        VERIFY_REFUSES(small.abandon(" "), "Give a reason");
        small.abandon("the reader left");
        QCOMPARE(small.result("first").row.verdict, Verdict::NotRun);
        QCOMPARE(small.result("first").entries.size(), 3U);
        QCOMPARE(small.report().rows.size(), 26U);
        small.amend(R"({"rounds": {"second": {"sets": ["made"]}}})");
        small.lock();
        QCOMPARE(small.sheet("second").clusters.size(), 11U);
        small.labelRound("second");
        QCOMPARE(small.value("second", "made.all.accepted"), 14);
        VERIFY_CONTAINS(joined(small.result("second").row.remarks), "11 of 14 clusters: seen before labelling");
        VERIFY_CONTAINS(joined(small.result("second").row.remarks), "3 of 14 clusters: labelled in an earlier round");
        // Any of the first round's three, which are drawn at random, may have had a twin in the open set.
        QVERIFY(std::ranges::count_if(small.report().rows, [](const Row& row) { return !row.flags.empty(); }) >= 11);
    }

    void refusesASheetThatWouldTestNothingOrBreakAnother() {
        const DrawnRound small(R"({"rounds": {"second": {"sets": ["made", "other"]}, "third": {"sets": ["made"]}}})");
        VERIFY_REFUSES(small.sheet("second"), "shares clusters with \"first\"");
        small.labelRound("first");
        VERIFY_REFUSES(small.sheet("third"), "labelled already");
        QCOMPARE(small.sheet("second").clusters.size(), 12U);
        QCOMPARE(small.sheet("second").names.size(), 10U);
        QVERIFY(small.result("first").entries.empty());
        QCOMPARE(small.value("first", "made.tight.accepted"), 7);
    }

    void countsAnAbandonedRoundsMapAsSeen() {
        const DrawnRound small(R"({"rounds": {"second": {"sets": ["made"]}}})");
        small.abandon("start again");
        small.labelRound("second");
        VERIFY_CONTAINS(joined(small.result("second").row.remarks), "14 of 14 clusters: seen before labelling");
    }

    void keepsWhatASheetWasDrawnFrom() {
        DrawnRound small;
        const std::string plan = small.read("study/plan.json");
        for (const char* patch : {R"({"sets": {"made": {"field": "other"}}})", R"({"candidate": ["size >= 9"]})",
                                  R"({"rounds": {"first": {"show": 3}}})"}) {
            small.amend(patch);
            VERIFY_REFUSES(small.lock(), "this round's sheet is out");
            small.write("study/plan.json", plan);
        }
        small.amend(R"({"rounds": null})");
        VERIFY_REFUSES(small.lock(), "so it stays in the plan");
        small.write("study/plan.json", plan);
        small.amend(R"({"gates": {"tight": {"rules": {"cohesion": "S1 >= 0.5"}}}})");
        small.lock();
        small.handIn("first", "Ann", small.trueLabels("first"));

        const std::string text = std::exchange(small.scenes[40].text, "Another text.");
        small.writeCorpus();
        VERIFY_REFUSES(small.unblind("first"), "have changed since its sheet was drawn");
        small.scenes[40].text = text;
        small.writeCorpus();
        small.unblind("first");
        QVERIFY(small.result("first").row.postHoc.empty());
        small.scenes[40].text = "Another text.";
        small.writeCorpus();
        small.lock();
        QCOMPARE(small.result("first").row.verdict, Verdict::Invalid);
    }

    void namesAHiddenMapThatIsEditedOrGone() {
        const DrawnRound small;
        small.handIn("first", "Ann", small.trueLabels("first"));
        std::string map = small.read(small.mapFile());
        map[200] = map[200] == 'A' ? 'B' : 'A';
        small.write(small.mapFile(), map);
        VERIFY_CONTAINS(small.verified(), "has changed since it was drawn");
        VERIFY_REFUSES(small.unblind("first"), "has changed since it was drawn");
        std::filesystem::remove(small / small.mapFile());
        VERIFY_CONTAINS(small.verified(), "the hidden map of round \"first\" is absent");
        VERIFY_REFUSES(small.unblind("first"), "the hidden map is absent");
        small.write("study/sealed/0123.map", "");
        VERIFY_CONTAINS(small.verified(), "a sheet that the ledger does not record");
        small.abandon("the map is lost");
        VERIFY_CONTAINS(Study(small.study()).events().back().summary, "belong to no cluster");
    }

    void letsACloneLabelAndVerifyWithoutTheMap() {
        const DrawnRound small;
        std::filesystem::rename(small / "study/sealed", small / "aside");
        QCOMPARE(linesOf(small.verified()).size(), 1U);
        VERIFY_CONTAINS(small.verified(), "You can label here");
        QCOMPARE(small.handIn("first", "Ann", small.trueLabels("first")).intake.added, 14U);
        std::filesystem::rename(small / "aside", small / "study/sealed");
        small.unblind("first");
        std::filesystem::remove_all(small / "study/sealed");
        QCOMPARE(small.verified(), "");
    }

    void showsAnOverruleBesideTheBlindLabel() {
        const DrawnRound small;
        VERIFY_REFUSES(small.overrule("made/1", 0), "nothing to overrule");
        small.labelRound("first");
        VERIFY_REFUSES(small.overrule("made/1", 0, ""), "who made it and why");
        VERIFY_REFUSES(small.overrule("made/99", 0), "list no cluster");
        small.overrule("made/1", 0);
        small.overrule("made/2", 0);
        QCOMPARE(small.result("first").row.verdict, Verdict::Pass);
        QCOMPARE(small.value("first", "made.tight.precision1"), 1);
        QCOMPARE(small.result("first").overruled.find("made.tight.positives1"), 5);
        VERIFY_CONTAINS(joined(rowOf(small.report(), "made/1").remarks), "Overruled to 0 by Cem: read again");
        QCOMPARE(small.verified(), "");
    }

    void marksWhatWasFrozenAfterUnblinding() {
        const DrawnRound small(R"({"rounds": {"first": {"success": {"rules": {"each": "made.*.accepted >= 1"}}},
            "early": {"labels_from": ["first"], "success": {"rules": {"a": "made.tight.accepted > 1"}}}}})");
        QCOMPARE(small.result("early").row.verdict, Verdict::NotRun);
        small.labelRound("first");
        small.amend(R"({"gates": {"late": {"rules": {"a": "S1 > 2"}}}, "bands": {"small": [5, 8]},
            "rounds": {"again": {"labels_from": ["first"], "success": {"rules": {"a": "made.tight.accepted > 1"}}}}})");
        small.lock();
        QCOMPARE(verdictsInWords(small.result("first")), "PASS");
        QCOMPARE(small.result("first").postHocGates, Names{"late"});
        QCOMPARE(verdictsInWords(small.result("early")), "PASS");
        QCOMPARE(verdictsInWords(small.result("again")), "PASS (post hoc)");
        small.amend(R"({"gates": {"late": null, "tight": {"rules": {"word": "W < 0.7"}}}})");
        VERIFY_CONTAINS(small.lock().headline, "Round first: PASS (post hoc).");
        small.amend(R"({"rounds": {"first": {"success": null}}})");
        VERIFY_CONTAINS(small.lock().headline, "its success rules were removed after unblinding");
    }

    void travelsAsAPackageOnceItIsUnblinded() {
        const DrawnRound small(R"({"sets": {"k": {"kmeans": 9}}})");
        Job job;
        VERIFY_REFUSES(packageOf(clusters::kind(), Study(small.study()), small.report(), job),
                       "Round \"first\" is sealed");
        small.labelRound("first");
        small.write("package.zip", viewOf(packageOf(clusters::kind(), Study(small.study()), small.report(), job)));
        unpackPackage(small / "package.zip", small / "unpacked", job);
        QCOMPARE(textOfProblems(verify(clusters::kind(), Study(small / "unpacked"), job)), "");
        QVERIFY(!small.has("unpacked/sealed"));
    }

    void takesLabelsMadeElsewhere() {
        const SmallClusters small;
        small.write("study/theirs.csv",
                    "Row;Label;Name\nmade/1;2;Debt\nmade/2;1.0; debt \nmade/30;0;\nmade/31;;\nother/1;2;x\n");
        small.amend(
            R"({"rounds": {"theirs": {"sets": ["made"], "labels": {"file": "theirs.csv", "model": "a model"}}}})");
        VERIFY_CONTAINS(small.lock().headline, "not blind here");
        QCOMPARE(small.value("theirs", "made.tight.precision2"), 0.5);
        QCOMPARE(small.value("theirs", "made.all.situations"), 1);
        VERIFY_CONTAINS(joined(small.result("theirs").row.remarks), "model-labelled by a model");
        VERIFY_CONTAINS(joined(small.result("theirs").row.remarks), "lack of a label: 11 candidates");
        VERIFY_REFUSES(small.sheet("theirs"), "has no sheet");
        small.edit("study/partitions.csv", "item1000,30", "item1000,1");
        small.lock();
        VERIFY_CONTAINS(small.result("theirs").row.reason, "other members than when it was first used");
        small.write("study/theirs.csv", "row,label\nmade/77,1\n");
        VERIFY_CONTAINS(small.problems(), "theirs.csv:2: there is no row \"made/77\"");
    }

    void handsLabelsAndSealsToTheNextStudy() {
        const DrawnRound small(R"({"rounds": {"second": {"sets": ["other"]}}})");
        small.labelRound("first");
        Job job;
        newStudyFrom(clusters::kind(), Study(small.study()), small / "next", job);
        Json plan = small.json("next/plan.json");
        plan["rounds"].erase("second");
        small.write("next/plan.json", prettyJson(plan));
        freeze(clusters::kind(), small / "next", "Owner", "", job);
        const Report report = run(clusters::kind(), small / "next", job).report;
        QCOMPARE(report.rows.size(), 5U); // nine of "made" have twins in "other"
        QCOMPARE(valueOf(report, "made/30", "label"), 0);
        VERIFY_CONTAINS(report.headline, "Round first: PASS.");
        VERIFY_REFUSES(clusters::kind().allowPackage(Study(small / "next")), "\"second\" is sealed");
        QCOMPARE(clusters::unblind(small / "next", {"second", "Owner", true, "over elsewhere"}, job).report.rows.size(),
                 26U);
    }

    void marksNothingForEditsThatChangeNoMeaning() {
        const DrawnRound small(R"({"gates": {"tight": {"rules": {"cohesion": ["S1 >= 0.6", "size >= 5"]}}}})");
        small.labelRound("first");
        Random random(15);
        const auto pick = [&](const Names& choices) { return choices[random.below(choices.size())]; };
        const auto rule = [&](const char* name, const char* op, const Names& bars) {
            const Names gaps{"", " ", "   "};
            return fmt::format("{}{}{}{}{}{}", pick(gaps), name, pick(gaps), op, pick(gaps), pick(bars));
        };
        const Names sixTenths{"0.6", "0.60", "6e-1", "60E-2"};
        for (int edit = 0; edit < 8; ++edit) {
            Names cohesion{rule("S1", ">=", sixTenths), rule("size", ">=", {"5", "5.0", "0.5e1"})};
            random.shuffle(cohesion);
            Json patch;
            patch["gates"]["tight"]["rules"] = {{"cohesion", cohesion}, {"word", rule("W", "<", sixTenths)}};
            patch["rounds"]["first"]["success"]["rules"]["precise"] =
                rule("made.tight.precision1", ">=", {"0.8", "0.800", "8e-1"});
            small.amend(compactJson(patch));
            small.edit("study/plan.json", "\"gates\"", pick({"// tidied\n", "/* tidied */ ", "\n\n"}) + "\"gates\"");
            small.lock();
            QCOMPARE(verdictsInWords(small.result("first")), "PASS");
            QCOMPARE(small.result("first").postHocGates, Names{});
        }
        small.amend(R"({"gates": {"tight": {"rules": {"word": "W < 0.6000001"}}}})");
        VERIFY_CONTAINS(small.lock().headline, "Round first: PASS (post hoc).");
    }
};

GATEHOUSE_TEST(RoundTest)

} // namespace gatehouse::test

#include "RoundTest.moc"
