#include "core/clusters/ClusterKind.h"
#include "core/clusters/corpus/WordBreaks.h"
#include "core/clusters/history/Traces.h"
#include "core/clusters/review/Edits.h"
#include "core/clusters/review/Hints.h"
#include "core/clusters/review/SituationList.h"
#include "core/exports/Packet.h"
#include "core/review/ReviewPass.h"
#include "core/stats/Random.h"
#include "core/study/Lifecycle.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

#include <numeric>

namespace gatehouse::test {
namespace {

/// The study's review as the window holds it. In `SmallClusters`, item 1039 is row 39.
struct Desk {
    explicit Desk(const Path& study) : open(clusters::kind(), Study(study), job), review(open.start().review) {
        review.reviewer = "Rae";
    }

    const clusters::ClusterReview& subject() const {
        return dynamic_cast<const clusters::ClusterReview&>(open.subject());
    }
    std::size_t at(const std::string& id) const { return subject().positionOf(id, review.decisions).value(); }
    ReviewDecision& operator[](const std::string& id) { return review.decisions[at(id)]; }
    void keep(const std::string& id, const std::string& name) {
        (*this)[id].action = "keep";
        (*this)[id].name = name;
    }
    /// To a new situation, without `id`.
    void move(const Indexes& items, const std::string& id = "") {
        const std::size_t target = id.empty() ? review.decisions.size() : at(id);
        applyChanges(subject(), clusters::moving(subject(), items, target, review.decisions), review.decisions);
    }
    void merge(const std::string& id, const std::string& into) {
        applyChanges(subject(), clusters::merging(subject(), at(id), at(into), review.decisions), review.decisions);
    }
    Indexes members(const std::string& id) const {
        return subject().membersOf(subject().partsWith(at(id), review.decisions), review.decisions);
    }
    std::string hintsOn(const std::string& id) const {
        Names hints;
        for (const clusters::Likeness& twin : clusters::duplicatesOf(subject(), at(id), review.decisions)) {
            hints.push_back(idAt(subject(), review.decisions, twin.other));
        }
        return joined(hints);
    }
    /// Rejects what is still undecided.
    void finish(const Path& study) {
        for (ReviewDecision& decision : review.decisions) {
            decision.action = decision.action.empty() ? "reject" : decision.action;
        }
        open.save(review);
        applyReview(clusters::kind(), study, job);
    }

    Job job;
    OpenReview open;
    Review review;
};

Indexes rowsFrom(std::uint32_t first, std::uint32_t last) {
    Indexes rows(last - first + 1);
    std::iota(rows.begin(), rows.end(), first);
    return rows;
}

/// Keeps made/1 with two more texts, and splits made/20.
void editAndSave(Desk& desk) {
    desk.keep("made/1", "Debt");
    desk.move({0, 47}, "made/1");
    desk.move(rowsFrom(98, 106));
    desk["new-1"].name = "Half";
    desk.open.save(desk.review);
}

std::string packetText(const ClusterStudy& study) {
    Job job;
    const Packet packet = packetOf(clusters::kind(), Study(study.study()), "", job);
    return (packet.beforeFigures + packet.afterFigures).markup();
}

} // namespace

class SituationsTest : public QObject {
    Q_OBJECT

private slots:
    void appliesEditsThatWereWrittenByHand() {
        const SmallClusters small;
        small.lock();
        Desk(small.study()).finish(small.study());
        Json form = small.json("study/review.json");
        form["decisions"][0].update(
            {{"action", "keep"}, {"name", "Debt"}, {"drop", {"item1040"}}, {"add", {"item1000"}}});
        form["decisions"][1].update({{"action", "merge"}, {"into", "new-mine"}});
        form["decisions"].push_back({{"id", "new-mine"}, {"action", "keep"}, {"name", "Mine"}, {"add", {"item1040"}}});
        const auto apply = [&](const std::string& pointer, const Json& value) {
            Json edited = form;
            edited[Json::json_pointer(pointer)] = value;
            small.write("study/review.json", edited.dump(1));
            Job job;
            applyReview(clusters::kind(), small.study(), job);
        };
        VERIFY_REFUSES(apply("/decisions/0/add", {"item9"}), R"("made/1" adds "item9", which is not one of the items)");
        VERIFY_REFUSES(apply("/decisions/14/action", nullptr), R"("new-mine" needs a decision)");
        VERIFY_REFUSES(apply("/decisions/14/id", "mine"), R"("mine" is unknown)");
        VERIFY_REFUSES(apply("/decisions/14/id", "new-set/4"), R"("new-set/4" is unknown)");
        VERIFY_REFUSES(apply("/decisions/14/name", "debt"), R"("new-mine" has the same name as made/1)");
        VERIFY_REFUSES(apply("/decisions/1/into", "made/1"), R"("new-mine" has 1 member, and does not meet size >= 5)");
        // One that fails the gate would otherwise count as rejected, with the texts that were put in it.
        VERIFY_REFUSES(apply("/decisions/13", {{"id", form["decisions"][13]["id"]}, {"add", {"item1090"}}}),
                       "needs a decision");
        apply("/reviewer", "Rae");
        const Json situations = small.json("study/situations.json")["situations"];
        QCOMPARE(situations[0]["members"].size(), 8U);
        QCOMPARE(situations[0]["members"][0]["id"], "item1000");
        QCOMPARE(situations[1]["from"], Json({"new-mine", "made/2"}));
        QCOMPARE(situations[1]["members"].size(), 10U);
        QCOMPARE(situations[1]["members"][0]["id"], "item1040");
        QCOMPARE(small.verified(), "");
    }

    void movesATextOutOfOverlappingClustersAndKeepsItThroughAMerge() {
        const SmallClusters small;
        small.amend(R"({"sets": {"both": {"union": ["made", "other"]}}, "review": {"set": "both"}})");
        small.lock();
        Desk desk(small.study());
        desk.move({41}, "both/made/2");
        QCOMPARE(desk["both/made/1"].drop, Names{"item1041"});
        QCOMPARE(desk["both/other/2"].drop, Names{"item1041"});
        desk.merge("both/made/2", "both/made/1");
        QCOMPARE(desk.members("both/made/1"), rowsFrom(39, 55));

        desk.keep("both/made/3", "Emptied");
        desk.move(rowsFrom(56, 67));
        QCOMPARE(desk["both/other/4"].reason, "duplicate");
        QCOMPARE(desk["both/made/3"].action, "keep");
        QCOMPARE(desk["both/made/4"].action, "");
    }

    void writesWhatTheReleasedVersionDidWithoutEdits() {
        const Scratch stored;
        std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1/clusters", stored.path(),
                              std::filesystem::copy_options::recursive);
        const std::string candidates = stored.read("candidates.json");
        const Json review = stored.json("review.json");
        const std::string situations = stored.read("situations.json");
        Job job;
        std::filesystem::remove(stored / "situations.json");
        applyReview(clusters::kind(), stored.path(), job);
        QCOMPARE(stored.read("situations.json"), situations);
        QVERIFY(writeReviewPackage(clusters::kind(), stored.path(), job).lost.empty());
        QCOMPARE(stored.read("candidates.json"), candidates);
        QCOMPARE(stored.read("review.json"), prettyJson(review));
    }

    void carriesEditsOverAndBringsThemBackWithTheirSet() {
        const SmallClusters small;
        small.lock();
        Desk first(small.study());
        first.keep("made/3", "Third");
        editAndSave(first);
        first.move(rowsFrom(1, 6));
        first.merge("new-2", "made/3");
        first.merge("made/4", "new-1");
        first.open.save(first.review);

        small.amend(R"({"title": "Again"})");
        small.lock();
        QVERIFY(Desk(small.study()).review.decisions == first.review.decisions);

        small.amend(R"({"review": {"set": "other"}})");
        small.lock();
        Desk away(small.study());
        QVERIFY(away["new-1"] == first["new-1"]);
        QCOMPARE(away["new-2"].action, "");
        QVERIFY(contains(away.open.start().lost, "made/1"));
        away.move({7}, "new-2");
        away.open.save(away.review);

        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        first["new-2"].add.emplace_back("item1007");
        QVERIFY(Desk(small.study()).review.decisions == first.review.decisions);
    }

    void asksAgainWhenAnAddedIdStandsForAnotherText() {
        SmallClusters small;
        small.lock();
        Desk first(small.study());
        editAndSave(first);
        // A list that a person has lengthened no longer fits its mark, and means what it says.
        Json form = small.json("study/review.json");
        form["decisions"][14]["add"].push_back("item1001");
        small.write("study/review.json", form.dump());
        small.scenes[0].text = "Something else altogether.";
        small.writeCorpus();
        small.lock();
        Desk second(small.study());
        QCOMPARE(second.open.start().reopened, Names{"made/1"});
        VERIFY_CONTAINS(textOfProblems(warningsAbout(second.open.start())), "you added to made/1 have changed");
        QCOMPARE(second["made/1"].action, "");
        QCOMPARE(second["made/1"].add, first["made/1"].add);
        QCOMPARE(second["new-1"].action, "keep");
    }

    void proposesHalvesNeighboursAndTargets() {
        const SmallClusters small;
        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        Desk desk(small.study());
        const auto& review = desk.subject();
        const ReviewDecisions& decisions = desk.review.decisions;
        QCOMPARE(clusters::smallerHalfOf(review, desk.at("made/20"), decisions, desk.job), rowsFrom(98, 106));
        desk.move(rowsFrom(39, 44));
        const auto neighbours = [&](const std::string& query) {
            Indexes found = clusters::neighboursOf(review, desk.at("new-1"), query, 2, decisions);
            std::ranges::sort(found);
            return found;
        };
        QCOMPARE(neighbours(""), rowsFrom(45, 46));
        QVERIFY(neighbours("The LANTERN").front() >= 32 && neighbours("The LANTERN").back() <= 38);
        desk.keep("made/1", "Debt");
        QVERIFY(!contains(neighbours(""), 45U));
        QCOMPARE(clusters::entriesNearest(review, {50}, decisions).front(), desk.at("made/2"));
        const auto matching = [&](const std::string& query) {
            return clusters::entriesMatching(review, query, decisions, desk.job);
        };
        QCOMPARE(matching("DEBT"), std::vector{desk.at("made/1")});
        QCOMPARE(matching("lantern"), std::vector{desk.at("made/0")});
        QCOMPARE(matching(small.scenes[40].text), std::vector{desk.at("new-1")});
    }

    void splitsTwoSituationsApartWhateverStrayTextIsAmongThem() {
        const SmallClusters small;
        small.lock();
        for (std::uint32_t stray = 0; stray < 32; ++stray) {
            Desk desk(small.study());
            desk.move({stray}, "made/20");
            Indexes half = clusters::smallerHalfOf(desk.subject(), desk.at("made/20"), desk.review.decisions, desk.job);
            std::erase(half, stray);
            QVERIFY2(half == rowsFrom(98, 106) || half == rowsFrom(107, 116), qPrintable(QString::number(stray)));
        }
    }

    void hintsOnlyAtStrongMutualDuplicatesInPlay() {
        const SmallClusters small;
        std::string partitions = "id,made,other\n";
        for (std::size_t row = 32; row < 80; ++row) {
            // b has all of a and more; c has 6 of a's 10; d has 4 of e's 10.
            const char* made = row < 42 ? "a" : (row >= 60 && row < 70 ? "e" : "-1");
            partitions += fmt::format("item{},{},{}\n", 1000 + row, made, row < 44 ? "b" : (row >= 66 ? "d" : "-1"));
        }
        std::string third = "id,third\n";
        for (const int row : {36, 37, 38, 39, 40, 41, 50, 51, 52, 53}) {
            third += fmt::format("item{},c\n", 1000 + row);
        }
        small.write("study/partitions.csv", partitions);
        small.write("study/third.csv", third);
        small.amend(R"({"candidate": null, "gates": null, "gate": null, "review": {"set": "all3"},
            "sets": {"third": {"file": "third.csv", "field": "third"}, "all3": {"union": ["made", "other", "third"]}}})");
        small.lock();
        Desk desk(small.study());
        QCOMPARE(desk.hintsOn("all3/made/a"), "all3/other/b");
        QCOMPARE(desk.hintsOn("all3/third/c"), "");
        QCOMPARE(desk.hintsOn("all3/made/e"), "");
        QCOMPARE(clusters::mergeTargetsOf(desk.subject(), desk.at("all3/made/e"), desk.review.decisions).at(0).why,
                 "4 shared members");
        QCOMPARE(QString::fromStdString(desk.subject().page()).count("May duplicate"), 2);
        desk["all3/other/b"].action = "reject";
        QCOMPARE(desk.hintsOn("all3/other/b"), "");
        QCOMPARE(desk.hintsOn("all3/made/a"), "all3/third/c");
        desk.merge("all3/third/c", "all3/made/a");
        QCOMPARE(desk.hintsOn("all3/made/a"), "");

        desk.keep("all3/made/e", "Top up failed");
        desk.keep("all3/other/d", "top up pending");
        QCOMPARE(desk.hintsOn("all3/made/e"), "");
        desk.keep("all3/other/d", "a top up FAILED");
        QCOMPARE(desk.hintsOn("all3/made/e"), "all3/other/d");
    }

    void findsTheSameKeywordsInTextsThatArePartlyAscii() {
        const Names pieces{"a", "b", "Z", "qu", "Rs", " ", " ", "-", "@", "[", "7", "É", "e\u0301", "’", "猫", "Я"};
        const auto keywordsOf = [](const std::string& text) {
            Job job;
            return clusters::Words({text, text, "", "", "", ""}, "", job).keywordsOf({0, 1}, 1000);
        };
        Random random(1);
        for (int turn = 0; turn < 100; ++turn) {
            std::string text;
            for (int i = 0; i < 200; ++i) {
                text += pieces[random.below(random.below(8) == 0 ? 16 : 11)];
            }
            std::string words;
            clusters::forEachWord(QString::fromStdString(text).normalized(QString::NormalizationForm_C).toLower(),
                                  [&](QStringView word) { words += word.toString().toStdString() + " "; });
            QVERIFY(keywordsOf(text).size() > 3);
            QCOMPARE(keywordsOf(text), keywordsOf(words));
        }
    }

    void tracesLongTextsAsItWouldTheirFoldedLetters() {
        const Names pieces{"a", "Z", " ", " ", "-", "$", "\t", "7", "_", "É", "ẞ", "’", "猫", "\u00a0", " \ufeff", "𐐀"};
        Random random(1);
        for (int turn = 0; turn < 100; ++turn) {
            std::string text = "É";
            for (int i = 0; i < 600; ++i) {
                text += pieces[random.below(random.below(50) == 0 ? 16 : 9)];
            }
            QString letters = QString::fromStdString(text).toCaseFolded();
            letters.removeIf([](QChar c) { return c.isSpace() || c.isPunct(); });
            QCOMPARE(clusters::traceOfTexts({text}).members, clusters::traceOfTexts({letters.toStdString()}).members);
        }
    }

    void exportsATableOfTheAppliedReview() {
        SmallClusters small;
        small.scenes[0].text = "=SUM(A1), \"quoted\"";
        small.writeCorpus();
        small.lock();
        const auto exportTo = [&](const std::string& file) {
            return runCli({"situations", small.study(), "--to", small / file});
        };
        Desk desk(small.study());
        editAndSave(desk);
        QCOMPARE(clusters::currentSituations(clusters::kind(), Study(small.study()), desk.job).at(1).members,
                 rowsFrom(98, 106));
        VERIFY_CONTAINS(exportTo("table.csv").err, "No review of the latest report has been applied");
        desk["made/1"].name = "@Debt";
        desk.finish(small.study());
        VERIFY_CONTAINS(exportTo("table.txt").err, "must end in .csv");
        VERIFY_CONTAINS(exportTo("study/partitions.csv").err, "one of the study's own files");
        desk["new-1"].name = "Not applied";
        desk.open.save(desk.review);
        const CliResult result = exportTo("table.csv");
        VERIFY_CONTAINS(result.out, "19 texts in 2 situations");
        VERIFY_CONTAINS(result.err, "was revised after it was applied");
        const std::string table = small.read("table.csv");
        const auto lines = linesOf(table);
        QCOMPARE(std::ranges::count(table, '\n'), 135);
        QCOMPARE(trimmed(lines[0]), "id,situation,name,story,text");
        QCOMPARE(trimmed(lines[1]), "item1000,S01,'@Debt," + small.scenes[0].story + ",\"'=SUM(A1), \"\"quoted\"\"\"");
        QVERIFY(lines[2].starts_with("item1001,,,"));
        QVERIFY(lines[99].starts_with("item1098,S02,Half,"));
    }

    void waitsForASheetThatANeighbourDrawsAfterTheReview() {
        const SmallClusters small;
        small.lock();
        Desk desk(small.study());
        editAndSave(desk);
        desk.finish(small.study());
        Json plan = small.json("study/plan.json");
        plan.update({{"title", "Beside"}, {"data", "../study"}, {"rounds", {{"first", {{"sets", {"made"}}}}}}});
        small.write("beside/plan.json", plan.dump());
        freeze(clusters::kind(), small / "beside", "Owner", "", desk.job);
        QCOMPARE(runCli({"sheet", small / "beside", "--round", "first", "--to", small / "sheet.zip"}).status, 0);

        const Names exporting{"situations", small.study(), "--to", small / "table.csv"};
        VERIFY_CONTAINS(runCli(exporting).err, R"(is out in the study "beside")");
        VERIFY_CONTAINS(packetText(small), "withheld while a blind sheet is out");
        const Desk during(small.study());
        VERIFY_REFUSES(clusters::neighboursOf(during.subject(), 0, "", 5, during.review.decisions), "is out");

        runCli({"unblind", small / "beside", "--round", "first", "--by", "Owner", "--abandon", "--reason", "None"});
        QCOMPARE(runCli(exporting).status, 0);
        VERIFY_CONTAINS(packetText(small), "S02 Half");
    }

    void showsSituationsAndRoundsInThePacketUnlessASheetIsOut() {
        const SmallClusters small;
        small.amend(
            R"({"sets": {"heaps": {"file": "heaps.csv", "field": "heap"}}, "rounds": {"first": {"sets": ["heaps"]}}})");
        std::string heaps = "id,heap\n";
        for (int row = 0; row < 130; ++row) {
            heaps += fmt::format("item{},{}\n", 1000 + row, row % 10);
        }
        small.write("study/heaps.csv", heaps);
        small.lock();
        VERIFY_CONTAINS(packetText(small), "No review of this report has been applied");
        const clusters::Sheet sheet = small.sheet("first");
        Desk during(small.study());
        editAndSave(during);
        during["new-1"].name = "<b>Half</b>";
        during.finish(small.study());
        const std::string blind = packetText(small);
        VERIFY_CONTAINS(blind, "withheld while a blind sheet is out");
        QVERIFY(blind.find("Someone asks") == std::string::npos && blind.find("Half") == std::string::npos);
        VERIFY_REFUSES(clusters::neighboursOf(during.subject(), 0, "", 5, during.review.decisions), "is out");
        VERIFY_REFUSES(clusters::exportSituations(clusters::kind(), Study(small.study()), small / "a.csv", during.job),
                       "is out");

        for (const char* reader : {"Ann", "Bo"}) {
            clusters::Labels labels;
            for (const std::string& id : sheet.ids()) {
                labels[id] = {labels.size() < 4 ? 2 : 0, reader + id};
            }
            small.handIn("first", reader, labels);
        }
        small.unblind("first");
        Desk(small.study()).finish(small.study());
        const std::string page = packetText(small);
        for (const std::string& part :
             Names{"S02 &lt;b&gt;Half&lt;/b&gt;", small.scenes[102].text, "precision2", "agreement.alpha = 1.00"}) {
            VERIFY_CONTAINS(page, part);
        }
    }
};

GATEHOUSE_TEST(SituationsTest)

} // namespace gatehouse::test

#include "SituationsTest.moc"
