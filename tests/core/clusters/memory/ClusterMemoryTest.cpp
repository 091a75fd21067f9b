#include "core/clusters/ClusterKind.h"
#include "core/clusters/actions/Unblind.h"
#include "core/clusters/tuning/Tune.h"
#include "tests/core/clusters/memory/ClusterSeries.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

constexpr const char* blindFirst =
    R"({"rounds": {"first": {"sets": ["s"], "success": {"rules": {"a": "s.g.precision1 >= 0.8"}}}}})";
constexpr const char* fromAFile = R"({"rounds": {"file": {"sets": ["s"], "labels": "labels-whole.csv",
    "success": {"rules": {"a": "s.g.precision1 >= 0.8"}}}}})";
constexpr const char* looserGate = R"({"gates": {"g": {"rules": {"tight": "S1 >= 0.5"}}}})";
constexpr const char* onTickets = R"({"data": "../data/tickets"})";

std::string setOf(const std::string& name, const std::string& partition) {
    return compactJson({{"sets", {{name, {{"file", "items.jsonl"}, {"field", partition}}}}}});
}

std::string roundOn(const std::string& round, const std::string& set) {
    Json patch;
    patch["rounds"][round] = {{"sets", Names{set}}, {"success", {{"rules", {{"a", set + ".g.recall1 >= 0"}}}}}};
    return compactJson(patch);
}

Names lateRows(const Report& report) {
    Names names;
    for (const Row& row : report.rows) {
        if (!row.postHoc.empty()) {
            names.push_back(row.name);
        }
    }
    return names;
}

int seenIn(const clusters::RoundResult& result) {
    return static_cast<int>(std::ranges::count(result.entries, true, &clusters::Entry::seenBefore));
}

/// The study "a" has the round "first" on the set "s".
struct FirstRound : ClusterSeries {
    FirstRound() {
        start("a", blindFirst);
        lock("a");
    }
};

} // namespace

class ClusterMemoryTest : public QObject {
    Q_OBJECT

private slots:
    void takesForTwinsOnlyClustersThatShareHalfOfEach() {
        clusters::Twins twins;
        twins.add(clusters::Recalled::of({0, 1, 2, 3}));
        twins.add({{8, 9}, 5}); // three of its items are gone
        QCOMPARE(twins.of(Indexes{2, 3, 4, 5}).size(), 1U);
        QVERIFY(twins.of(Indexes{0, 1, 2, 3}).at(0).hasSameMembers());
        QVERIFY(twins.of(Indexes{2, 3, 4, 5, 6}).empty());
        QVERIFY(twins.of(Indexes{0}).empty());
        QVERIFY(twins.of(Indexes{8, 9}).empty());
    }

    void showsTwinsUntilTheSheetIsOutAndSaysSo() {
        const FirstRound series;
        QCOMPARE(series.lock("a", setOf("t", "less")).rows.size(), 6U);
        series.draw("a", "first");
        series.label("a", "first");
        QCOMPARE(seenIn(series.result("a", "first")), 6);
    }

    void sealsTwinsInOtherSetsWhileTheSheetIsOut() {
        const FirstRound series;
        series.lock("a");
        series.draw("a", "first");
        QCOMPARE(series.lock("a", setOf("t", "less")).rows.size(), 0U);
        QCOMPARE(series.lock("a", setOf("t", "halves")).rows.size(), 0U);
        QCOMPARE(series.lock("a", setOf("t", "across")).rows.size(), 6U);
        series.amend("a", setOf("t", "less"));
        series.lock("a", roundOn("second", "t"));
        VERIFY_REFUSES(series.draw("a", "second"), "shares clusters with \"first\"");
        series.label("a", "first");
        QCOMPARE(seenIn(series.result("a", "first")), 0);
        series.label("a", "second");
        QCOMPARE(seenIn(series.result("a", "second")), 6); // the first round's map was open
        QCOMPARE(verdictsInWords(series.result("a", "second")), "PASS");
    }

    void handsOnASealThatNoReexportLifts() {
        FirstRound series;
        series.draw("a", "first");
        series.follow("b", "a", R"({"rounds": null})");
        std::filesystem::remove_all(series / "a");
        series.retouch("Scene: ", "");
        std::ranges::reverse(series.items.at("tales"));
        series.writeCorpus("tales");
        QCOMPARE(series.lock("b", setOf("t", "less")).rows.size(), 0U);
        for (ClusterSeries::Item& item : series.items.at("tales")) { // embedded again
            item.vector[0] += 0.01;
        }
        series.writeCorpus("tales");
        QCOMPARE(series.lock("b").rows.size(), 0U);
        QCOMPARE(series.lock("b", onTickets).rows.size(), 12U);
    }

    void findsRenumberedItemsByTheirTexts() {
        FirstRound series;
        series.draw("a", "first");
        for (ClusterSeries::Item& item : series.items.at("tales")) {
            item.id = (5 * item.id + 1) % 36;
        }
        series.writeCorpus("tales");
        series.start("b", setOf("t", "across"));
        QCOMPARE(joined(namesOf(series.lock("b").rows)), "t/0, t/1, t/2, t/3, t/4, t/5");
    }

    void honoursANeighboursSheetUntilItIsIn() {
        const ClusterSeries series;
        series.start("a", setOf("s", "across"));
        series.lock("a");
        series.follow("far/draft", "a", setOf("s", "less"));
        series.amend("a", setOf("t", "whole"));
        series.lock("a", roundOn("first", "t"));
        series.draw("a", "first");
        std::filesystem::rename(series / "a/sealed", series / "aside"); // as in a clone
        series.start("sibling");
        series.start("unrelated", onTickets);
        QCOMPARE(series.lock("unrelated").rows.size(), 6U);
        for (const char* study : {"far/draft", "sibling"}) {
            const Report report = series.lock(study);
            QCOMPARE(report.rows.size(), 0U);
            VERIFY_CONTAINS(joined(report.warnings), "round first is out in the study \"a\", and seals 6 clusters");
            QVERIFY(!series.runRecords(study));
            VERIFY_REFUSES(clusters::kind().allowPackage(Study(series / study)), "is out in the study");
        }
        series.start("rival", blindFirst);
        series.lock("rival");
        const FolderContents before = series.contents();
        VERIFY_REFUSES(series.draw("rival", "first"), "whose sheet is out");
        QCOMPARE(series.contents(), before);

        std::filesystem::rename(series / "aside", series / "a/sealed");
        series.label("a", "first");
        QCOMPARE(seenIn(series.result("a", "first")), 0);
        QCOMPARE(series.lock("sibling").rows.size(), 6U);
    }

    void liftsAnInheritedSheetsSealWhenItsRoundIsAbandoned() {
        const FirstRound series;
        series.draw("a", "first");
        series.follow("b", "a", R"({"rounds": null})");
        QCOMPARE(series.lock("b").rows.size(), 0U);
        series.abandon("b", "first");
        QCOMPARE(series.lock("b").rows.size(), 6U);
    }

    void marksWhatANeighbourShowedBeforeLabelling() {
        const FirstRound series;
        series.start("unrelated", onTickets);
        series.lock("unrelated");
        std::filesystem::copy(series / "a", series / "copy", std::filesystem::copy_options::recursive);
        series.lock("copy", R"({"rounds": null})");
        series.label("a", "first");
        QCOMPARE(seenIn(series.result("a", "first")), 0);

        series.start("open", setOf("s", "across"));
        series.lock("open");
        series.start("b", setOf("s", "across"));
        series.lock("b", blindFirst);
        series.draw("b", "first");
        QVERIFY(!series.runRecords("open")); // hiding what it has shown would help nobody
        std::filesystem::remove_all(series / "open");
        series.label("b", "first");
        QCOMPARE(seenIn(series.result("b", "first")), 6);
    }

    void marksARuleThatCameAfterATwinsLabel() {
        const FirstRound series;
        series.label("a", "first");
        series.amend("a", looserGate);
        series.amend("a", setOf("t", "less"));
        series.amend("a", setOf("u", "across"));
        series.amend("a", roundOn("twins", "t"));
        series.lock("a", roundOn("fresh", "u"));
        series.label("a", "fresh");
        QCOMPARE(verdictsInWords(series.result("a", "fresh")), "PASS");
        QCOMPARE(series.result("a", "fresh").postHocGates, Names{});
        series.label("a", "twins");
        const clusters::RoundResult twins = series.result("a", "twins");
        VERIFY_CONTAINS(joined(twins.row.postHoc), "after round first had labelled 6 of its 6 clusters");
        QCOMPARE(twins.postHocGates, Names{"g"});
        QCOMPARE(twins.entries.at(0).given.round, "twins"); // a twin is read afresh
    }

    void marksLabelsThatComeBackInAFile() {
        const FirstRound series;
        series.start("early", setOf("s", "across"));
        series.lock("early", looserGate);
        series.label("a", "first");
        series.follow("next", "a", fromAFile);
        series.start("sibling", R"({"gates": {"g": {"rules": {"tight": "S1 >= 0.7"}}}})");
        series.lock("sibling", fromAFile);
        VERIFY_CONTAINS(joined(series.result("sibling", "file").row.postHoc), "round first in the study \"a\"");
        QCOMPARE(series.result("sibling", "file").postHocGates, Names{"g"});
        series.amend("early", setOf("s", "whole"));
        series.lock("early", fromAFile);
        QCOMPARE(series.result("early", "file").row.postHoc.size(), 1U);
        series.start("unrelated", onTickets);
        series.lock("unrelated", fromAFile);
        QCOMPARE(series.result("unrelated", "file").row.postHoc, Names{});

        std::filesystem::remove_all(series / "a");
        series.lock("next");
        VERIFY_CONTAINS(joined(series.result("next", "file").row.postHoc), "after round first had");
        QCOMPARE(series.result("next", "file").postHocGates, Names{});
        QCOMPARE(verdictsInWords(series.result("next", "first")), "PASS");
        QVERIFY(!series.runRecords("sibling"));
    }

    void marksNoRuleThatWasFrozenBeforeANeighboursLabels() {
        const FirstRound series;
        series.start("b", looserGate);
        series.amend("b", setOf("s", "less"));
        series.lock("b", blindFirst);
        series.label("a", "first");
        series.label("b", "first");
        QCOMPARE(verdictsInWords(series.result("b", "first")), "PASS");
        QCOMPARE(series.result("b", "first").postHocGates, Names{});
    }

    void marksAnEarlyRuleThatIsMovedOntoLabelledItems() {
        const FirstRound series;
        series.start("b", looserGate);
        series.amend("b", onTickets);
        series.lock("b", fromAFile);
        series.label("a", "first");
        series.write("data/tales/labels-whole.csv", "row,label\ns/0,2\n");
        series.lock("b", R"({"data": "../data/tales"})");
        VERIFY_CONTAINS(joined(series.result("b", "file").row.postHoc), "round first in the study");
    }

    void marksAChangeToARoundOnAFileButNoRenaming() {
        const ClusterSeries series;
        series.start("a", fromAFile);
        series.lock("a");
        series.write("data/tales/renamed.csv", replacedAll(series.read("data/tales/labels-whole.csv"), "s/", "t/"));
        series.amend("a", setOf("t", "whole"));
        const Report renamed = series.lock("a", R"({"sets": {"s": null}, "gate": "h",
            "gates": {"g": null, "h": {"rules": {"close": "S1 >= 0.60"}}},
            "rounds": {"file": null, "theirs": {"sets": ["t"], "labels": "renamed.csv",
                "success": {"rules": {"b": "t.h.precision1 >= 0.8"}}}}})");
        QCOMPARE(renamed.headline, "Gate h accepts 3 of 6 candidates. Round theirs: PASS, not blind here.");
        series.lock("a", R"({"rounds": {"theirs": {"success": {"rules": {"b": "t.h.precision1 >= 0.3"}}}}})");
        VERIFY_CONTAINS(joined(series.result("a", "theirs").row.postHoc), "after labels-whole.csv had");

        series.start("b", onTickets);
        series.lock("b", fromAFile);
        VERIFY_CONTAINS(series.lock("b", R"({"rounds": {"file": {"success": null}}})").headline, "rules were removed");
    }

    void attachesAFilesLabelsToNoOtherMembersInTheNextStudy() {
        const ClusterSeries series;
        series.start("a", fromAFile);
        series.lock("a");
        series.follow("b", "a", setOf("s", "across"));
        series.lock("b");
        QCOMPARE(series.result("b", "file").row.verdict, Verdict::Invalid);
    }

    void keepsLabelsThroughARetouchButNotARewrite() {
        FirstRound series;
        series.lock("a", R"({"gates": {"gap": {"rules": {"a": "coherence_gap >= 0"}}}})");
        series.label("a", "first");
        series.retouch("“", "”");
        series.lock("a");
        Job job;
        clusters::overrule(series / "a", {"first", "s/1", 0, "", "Cem", "a mood"}, job);
        series.retouch(" ", " …");
        std::ranges::reverse(series.items.at("tales"));
        series.writeCorpus("tales");
        const Report report = series.lock("a");
        QCOMPARE(report.headline, "Gate g accepts 3 of 6 candidates. Round first: PASS.");
        QCOMPARE(valueOf(report, "s/1", "label"), 2);
        VERIFY_CONTAINS(joined(rowOf(report, "s/1").remarks), "Overruled to 0");
        QCOMPARE(series.result("a", "first").row.values.find("s.gap.accepted"), 3);
        QCOMPARE(series.result("a", "first").postHocGates, Names{});

        series.retouch("Not ", "");
        QVERIFY(!rowOf(series.lock("a"), "s/1").values.find("label"));
        QCOMPARE(series.result("a", "first").row.verdict, Verdict::Invalid);
    }

    void spendsTwinsButNothingInAnotherCorpus() {
        FirstRound series;
        series.lock("a", R"({"tuning": {"t": {"rounds": ["first"], "terms": [{"signal": "S1", "direction": ">="}],
            "objective": {"maximise": "positives1", "precision1": 0.8}}}})");
        series.label("a", "first");
        series.retouch("", "!");
        Job job;
        clusters::tune(series / "a", "t", job);
        series.follow("b", "a", R"({"rounds": {"first": null}, "tuning": null})");
        series.amend("b", looserGate);
        series.amend("b", setOf("t", "less"));
        VERIFY_REFUSES(series.lock("b", roundOn("second", "t")), "so they cannot validate it");
        series.amend("b", setOf("t", "whole"));
        series.lock("b", onTickets);
        series.label("b", "second");
        QCOMPARE(series.result("b", "second").row.values.find("t.g.spent"), 0);
        QCOMPARE(verdictsInWords(series.result("b", "second")), "PASS");
    }

    void marksTheRowsWhoseVerdictAnotherGateChanges() {
        const ClusterSeries series;
        series.start("a");
        series.lock("a");
        const Report looser = series.lock("a", looserGate);
        QCOMPARE(looser.headline, "Gate g accepts 4 of 6 candidates (1 verdict post hoc).");
        QCOMPARE(rowOf(looser, "s/3").postHoc, Names{"the deciding gate changed after it was shown as FAIL"});
        QCOMPARE(lateRows(series.lock("a", setOf("s", "less"))), Names{"s/3"});

        series.start("b", R"({"gates": {"g": {"rules": {"tight": "S1 >= 0.7"}}}})");
        const Report sibling = series.lock("b");
        QCOMPARE(lateRows(sibling), (Names{"s/2", "s/3"}));
        VERIFY_CONTAINS(rowOf(sibling, "s/2").postHoc.at(0), "as PASS in the study \"a\"");
        QCOMPARE(lateRows(series.lock("a", R"({"title": "It came first"})")), Names{"s/3"});

        series.start("c", onTickets);
        series.lock("c", R"({"gate": null, "gates": null})");
        QCOMPARE(lateRows(series.lock("c", R"({"gates": {"g": {"rules": {"a": "S1 > 0.6"}}}, "gate": "g"})")).size(),
                 6U);
    }

    void marksAndSealsNothingForAnExampleOpenedTwice() {
        const ClusterSeries series;
        for (const char* study : {"one", "two"}) {
            series.start(study, blindFirst);
            series.amend(study, setOf("t", "across"));
            QCOMPARE(series.lock(study, R"({"title": "Example"})").rows.size(), 6U);
            series.draw(study, "first");
        }
        series.label("one", "first");
        QCOMPARE(series.label("two", "first").rows.size(), 12U);
        QCOMPARE(seenIn(series.result("two", "first")), 0);
    }

    void ignoresANeighbourWhoseFilesAreLost() {
        const FirstRound series;
        series.label("a", "first");
        std::filesystem::remove_all(series / "a/kept");
        series.start("b", looserGate);
        QCOMPARE(series.lock("b").rows.size(), 6U);
    }

    void remembersWhatStoredStudiesShowedLabelledAndSealed() {
        for (const std::string stored : {"clusters", "sealed"}) {
            const ClusterSeries series;
            std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1" / stored, series / stored,
                                  std::filesystem::copy_options::recursive);
            series.write("new/plan.json", series.read(stored + "/plan.json"));
            series.amend("new", compactJson({{"data", "../" + stored}, {"rounds", nullptr}}));
            const std::string stricter = R"({"gates": {"tight": {"rules": {"cohesion": "S1 >= 2"}}}})";
            const Report report = series.lock("new", stricter);
            if (stored == "sealed") {
                QCOMPARE(report.rows.size(), 3U);
                QCOMPARE(series.lock(stored).rows.size(), 3U);
                series.label(stored, "first");
                QCOMPARE(seenIn(series.result(stored, "first")), 9);
                continue;
            }
            QCOMPARE(lateRows(report).size(), 17U);
            series.write(stored + "/theirs.csv", "row,label\nother/2,2\n");
            series.lock("new", R"({"rounds": {"file": {"sets": ["other"], "labels": "theirs.csv"}}})");
            QCOMPARE(series.result("new", "file").postHocGates, Names{"tight"});
            QCOMPARE(lateRows(series.lock(stored, stricter)).size(), 17U);
        }
    }
};

GATEHOUSE_TEST(ClusterMemoryTest)

} // namespace gatehouse::test

#include "ClusterMemoryTest.moc"
