#include "core/clusters/results/RoundResult.h"
#include "core/clusters/sheet/ReaderProgress.h"
#include "core/io/Zip.h"
#include "core/ledger/Journal.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

#include <QRegularExpression>

namespace gatehouse::test {
namespace {

using clusters::Labels;
using clusters::Pass;

struct Labelling : SmallClusters {
    explicit Labelling(const std::string& patch = "{}") {
        addRound();
        amend(patch);
        lock();
        drawn = sheet("first");
        ids = drawn.ids();
    }

    clusters::TakenLabels take(const std::string& text, const std::string& reader = "Ann") const {
        write("sent", text);
        return clusters::takeLabels(study(), {"first", path() / "sent", reader});
    }
    clusters::LabelBook book(const std::string& person = "Ann", Pass pass = Pass::Label) const {
        return bookOf(study(), "first", pass, person);
    }
    clusters::Tally tally() const {
        return tallyOf(clusters::History(Study(study())), clusters::frozenPlanOf(Study(study())).rounds.at(0));
    }

    clusters::Sheet drawn;
    Names ids;
};

} // namespace

class LabelsTest : public QObject {
    Q_OBJECT

private slots:
    void writesAnIntervalFromBelowZeroWithoutADash() {
        Values values;
        values.set("alpha", 0.5);
        values.set("alpha.low", -0.1);
        values.set("alpha.high", 1);
        QCOMPARE(clusters::Figure::ofShare(values, {.metric = "alpha"}).text(), "0.50 (-0.10 to 1.00)");
    }

    void listsEveryFaultAndTakesNothing() {
        const Labelling small;
        const std::string faults = refusalOf([&] {
            small.take("id,label\n" + small.ids[0] + ",1\n" + small.ids[1] + ",3\nnobody,1\n" + small.ids[0] + ",2\n" +
                       small.ids[2] + ",yes\n");
        });
        for (const char* fault : {"sent:3: the label \"3\" is not on the scale",
                                  "sent:4: \"nobody\" is not on the sheet", "appears twice", "sent:6"}) {
            VERIFY_CONTAINS(faults, fault);
        }
        VERIFY_REFUSES(small.take("id,label\nE1E-001,1\n"), "is from another sheet");
        VERIFY_REFUSES(small.take(labelsFileText(Labelling().drawn, "Ann", {})), "is from another sheet");
        VERIFY_REFUSES(small.take(labelsFileText(small.drawn, "Bo", {})), "the labels of \"Bo\", not of \"Ann\"");
        VERIFY_REFUSES(small.take(labelsFileText(small.drawn, "Ann", {{small.ids[0], {7}}})), "not on the scale");
        VERIFY_REFUSES(small.take(sheetText(small.drawn)), "holds no labels");
        VERIFY_REFUSES(small.take(sheetZip(small.drawn).toStdString()), "is a zip archive");
        VERIFY_REFUSES(small.take("id,label\n", ""), "Give the reader's name");
        QVERIFY(small.book().read().empty());
    }

    void readsTheFormAsSpreadsheetsSaveIt() {
        const Labelling small;
        small.take("\xef\xbb\xbfRound one;;;\r\nID;Label;Name;Note\r\n" + folded(small.ids[0]) +
                   "; 2,0 ;\"a; b\";\r\n;;;\r\n" + small.ids[1] + ";;;\r\n");
        const Labels labels = small.book("ANN").read();
        QCOMPARE(labels.size(), 1U);
        QVERIFY(labels.at(small.ids[0]).saysTheSameAs({2, "a; b"}));
    }

    void readsTheFormAsRSavesIt() {
        const Labelling small;
        small.take("\"\",id,label,name,note\n1," + small.ids[0] + ",2,NA,NA\n2," + small.ids[1] + ",NA,NA,NA\n3," +
                   small.ids[2] + ",1,nan,#N/A\n4," + small.ids[3] + ",1,NATO,Na\n5,NA,NA,NA,NA\n");
        const Labels labels = small.book().read();
        QCOMPARE(labels.size(), 3U);
        QVERIFY(labels.at(small.ids[0]).saysTheSameAs({2}) && labels.at(small.ids[2]).saysTheSameAs({1}));
        QVERIFY(labels.at(small.ids[3]).saysTheSameAs({1, "NATO", "Na"}));
        small.book().save({{small.ids[1], {2, "NA"}}});
        QCOMPARE(small.tally().names().size(), 1U);
    }

    void givesTheSameAgreementBeforeAndAfterUnblinding() {
        const Labelling small(R"({"rounds": {"first": {"repeats": 6}}})");
        Labels ann;
        Labels bo;
        for (std::size_t i = 0; i < small.ids.size(); ++i) {
            ann[small.ids[i]] = {static_cast<int>(i % 3)};
            bo[small.ids[i]] = {static_cast<int>((i + (i % 4 == 0 ? 1 : 0)) % 3)};
        }
        small.handIn("first", "Ann", ann);
        small.handIn("first", "Bo", bo);
        small.book("Cem", Pass::Settle).save(ann);
        const Values blind = small.tally().agreement().values;
        small.unblind("first");
        QCOMPARE(blind.size(), 4U);
        for (std::size_t i = 0; i < blind.size(); ++i) {
            QCOMPARE(small.value("first", std::string(blind.name(i))), blind.number(i));
        }
    }

    void saysWhyThereIsNoAgreement() {
        const Labelling small;
        small.handIn("first", "Ann", {{small.ids[0], {1}}});
        small.handIn("first", "Bo", {{small.ids[1], {1}}});
        VERIFY_CONTAINS(progressInWords(small.tally()).back(),
                        "no α or κ, since the readers have labelled no cluster in common");
        small.handIn("first", "Bo", {{small.ids[0], {1}}});
        VERIFY_CONTAINS(progressInWords(small.tally()).back(), "no α or κ, since the readers gave the same label");
        Labels all = small.trueLabels("first");
        all[small.ids[0]] = all[small.ids[1]] = {1};
        small.handIn("first", "Cem", all);
        small.handIn("first", "Dee", inOtherWords(all));
        small.unblind("first");
        QVERIFY(small.value("first", "agreement.alpha") == 1);
        VERIFY_CONTAINS(resultsForTerminal(small.result("first")),
                        "no κ for Ann and Bo, since the readers gave the same label");

        const Labelling alone(R"({"rounds": {"first": {"success": {"rules": {"agreed": "agreement.alpha > 0.6",
                                  "steady": "agreement.consistency > 0.6"}}}}})");
        alone.labelRound("first");
        QCOMPARE(alone.result("first").agreementGaps,
                 (Names{"There is no α, since it needs the labels of two readers.",
                        "There is no consistency, since nobody labelled a cluster twice."}));
    }

    void writesAgainWhatAJournalHasLost() {
        const Labelling small;
        const clusters::LabelBook book = bookOf(small.study(), small.drawn, "Ann");
        Labels known = book.saveEdits({{small.ids[0], {{}, {0}}}, {small.ids[1], {{}, {0}}}}, {});
        const std::string older = readFile(book.journal).toStdString();
        known = book.saveEdits({{small.ids[0], {{0}, {2, "debt"}}}, {small.ids[2], {{}, {1}}}}, known);
        writeFile(book.journal, older);
        book.saveEdits({}, known);
        QCOMPARE(book.read().size(), 3U);
        QVERIFY(book.read().at(small.ids[0]).saysTheSameAs({2, "debt"}));

        small.write("study/rounds/first/sheet.json", sheetText(Labelling().drawn));
        VERIFY_REFUSES(book.saveEdits({{small.ids[3], {{}, {0}}}}, known), "is gone or has been replaced");
    }

    void neverLetsABlankOrAnOlderFileEraseALabel() {
        const Labelling small;
        const std::string& id = small.ids[0];
        const std::string first = "id,label,name\n" + id + ",1,debt\n";
        small.take(first);
        small.take("id,label,name\n" + id + ",,\n");
        QVERIFY(small.book().read().at(id).saysTheSameAs({1, "debt"}));
        small.write("newer.csv", "id,label,Notes\n" + id + ",2,surer\n" + small.ids[1] + ",0,\n");
        clusters::LabelsArrival newer{"first", small / "newer.csv", "Ann"};
        VERIFY_REFUSES(takeLabels(small.study(), newer), "would change 1 saved answer: " + id + " from 1 to 2");
        QCOMPARE(small.book().read().size(), 1U);
        newer.replace = true;
        QCOMPARE(takeLabels(small.study(), newer).intake.added, 1U);
        VERIFY_REFUSES(small.take(first), "--replace");
        VERIFY_REFUSES(small.take("id,label,name\n" + id + ",2,loan\n"), "from \"debt\" to \"loan\"");
        QCOMPARE(small.take(labelsFileText(small.drawn, "Ann", {{id, {.value = 0, .time = 5}}})).intake.outdated,
                 Names{id});
        QVERIFY(small.book().read().at(id).saysTheSameAs({2, "debt", "surer"}));
        small.take(labelsFileText(small.drawn, "Ann", {{id, replacing(small.book().read().at(id), {0})}}), "");
        QVERIFY(small.book().read().at(id).saysTheSameAs({0, "", "surer"}));
    }

    void keepsAFlagAndANoteThroughACsv() {
        const Labelling small;
        small.book().save({{small.ids[0], {std::nullopt, "", "hard", true}}});
        small.take("id,label\n" + small.ids[0] + ",0\n");
        QVERIFY(small.book().read().at(small.ids[0]).saysTheSameAs({0, "", "hard", true}));
    }

    void takesTheLaterEntryWhateverOrderAMergeLeaves() {
        const Labelling small;
        small.book().save({{small.ids[0], {.value = 2, .time = 20}}});
        small.book().save({{small.ids[0], {.value = 1, .time = 10}}});
        appendToFile(small.book().journal, "{\"id");
        std::filesystem::copy(small.book().journal, small / "study/rounds/first/labels/ann (conflicted copy).jsonl");
        QCOMPARE(small.tally().readers.size(), 1U);
        QCOMPARE(small.tally().settled.at(small.ids[0]).value, 2);
        QCOMPARE(small.read("study/rounds/first/.gitattributes"), "*.jsonl merge=union\n");
    }

    void givesEachReaderAnOwnOrderWithRepeatsApart() {
        const Labelling small(R"({"rounds": {"first": {"repeats": 3}}})");
        QCOMPARE(small.ids.size(), 17U);
        const clusters::Sheet ann = sheetFor(Study(small.study()), "first", Pass::Label, "Ann");
        QCOMPARE(orderedFor(orderedFor(small.drawn, "Bo"), "ANN ").ids(), ann.ids());
        QVERIFY(orderedFor(small.drawn, "Bo").ids() != ann.ids());
        QVERIFY(std::ranges::is_permutation(ann.ids(), small.ids));
        for (std::size_t i = 1; i < ann.clusters.size(); ++i) {
            QVERIFY(!std::ranges::is_permutation(ann.clusters[i - 1].members, ann.clusters[i].members));
        }
    }

    void measuresConsistencyAndCountsARepeatOnce() {
        const Labelling small(R"({"rounds": {"first": {"repeats": 4}}})");
        Labels labels = small.trueLabels("first");
        const auto twice = std::ranges::find_if(small.drawn.clusters, [&](const auto& one) {
            return std::ranges::count_if(small.drawn.clusters, [&](const auto& other) {
                       return std::ranges::is_permutation(one.members, other.members);
                   }) == 2;
        });
        labels[twice->id].value = (*labels[twice->id].value + 1) % 3;
        small.handIn("first", "Ann", labels);
        small.unblind("first");
        QCOMPARE(small.value("first", "agreement.consistency[reader=Ann]"), 0.75);
        QCOMPARE(small.value("first", "made.all.accepted"), 14);
    }

    void settlesDisagreementsBlindAndWithoutNames() {
        const Labelling small(
            R"({"rounds": {"first": {"readers": 2, "success": {"rules": {"agreed": "agreement.alpha > 0.999"}}}}})");
        const Labels truth = small.trueLabels("first");
        small.handIn("first", "Ann", truth);
        VERIFY_REFUSES(small.unblind("first"), "Labels are missing for 14 clusters");
        const std::string id =
            std::ranges::find_if(truth, [](const auto& entry) { return entry.second.value == 2; })->first;
        small.handIn("first", "Bo", {{id, {0}}});
        VERIFY_REFUSES(sheetFor(Study(small.study()), "first", Pass::Settle, "bo"), "finish your own sheet first");
        Labels bos = inOtherWords(truth);
        bos[id] = {0};
        small.handIn("first", "Bo", bos);
        VERIFY_REFUSES(small.unblind("first"), "The readers disagree on 1 cluster");

        const clusters::Sheet queue = sheetFor(Study(small.study()), "first", Pass::Settle, "Cem");
        QCOMPARE(queue.ids(), Names{id});
        QCOMPARE(queue.clusters[0].given,
                 (std::vector<clusters::SheetCluster::Given>{{0, ""}, {2, truth.at(id).name}}));
        QVERIFY(!QString::fromStdString(sheetText(queue)).contains(QRegularExpression("\"(Ann|Bo)\"")));
        small.take(labelsFileText(clusters::parseSheet(sheetText(queue), ""), "Cem", {{id, {.value = 0, .time = 1}}}),
                   "");
        // The form itself says that it settles, so Ann's own label stays as she gave it.
        saveSheet(queue, small / "queue.zip");
        small.take(replacedAll(viewOf(ZipReader(small / "queue.zip").read("labels.csv")), ",,,,", ",1,a theme,,"),
                   "Ann");
        QCOMPARE(small.book().read().at(id).value, 2);
        small.unblind("first");
        QCOMPARE(small.value("first", "made.all.positives2"), 7);
        QCOMPARE(small.value("first", "made.all.positives1"), 10);
        VERIFY_NEAR(small.value("first", "agreement.kappa[readers=Ann + Bo]"), 1 - 14.0 * 2 / 184, 1e-6);
        QVERIFY(small.value("first", "agreement.alpha.low") < small.value("first", "agreement.alpha"));
        QCOMPARE(small.result("first").row.failed, Names{"success/agreed"});
    }

    void mergesNamesBeforeUnblinding() {
        const Labelling small;
        small.handIn("first", "Ann", small.trueLabels("first"));
        const auto merge = [&](const std::string& from, const std::string& into) {
            clusters::mergeNames(Study(small.study()), "first", from, into, "Ann");
        };
        VERIFY_REFUSES(merge("wnat 1", "x"), "Did you mean \"want 1\"");
        merge("WANT  1", "want 2");
        merge("want 2", "want 3");
        merge("want 4", "want 5");
        QCOMPARE(small.tally().names().size(), 7U);
        merge("want 4", "want 4");
        small.unblind("first");
        QCOMPARE(small.value("first", "made.all.situations"), 8);
        VERIFY_REFUSES(merge("want 3", "want 5"), "its labels are fixed");
    }

    void comparesACheckersSampleWithTheFixedLabels() {
        const Labelling small;
        VERIFY_REFUSES(sheetFor(Study(small.study()), "first", Pass::Check, "Cem"), "still blind");
        const Labels truth = small.trueLabels("first");
        small.labelRound("first");
        const Names sample = sheetFor(Study(small.study()), "first", Pass::Check, "Cem").ids();
        QCOMPARE(sample.size(), 10U);
        small.book("Cem", Pass::Check)
            .save({{sample[0], truth.at(sample[0])}, {sample[1], {(*truth.at(sample[1]).value + 1) % 3}}});
        VERIFY_CONTAINS(clusters::checksInWords(Study(small.study()), "first").at(0),
                        "Cem relabelled 2 clusters blind, and agrees on 1; not on " + sample[1]);
    }

    void estimatesTheTimeLeftWithoutTheBreaks() {
        const Labelling small;
        Labels labels;
        for (const std::int64_t second : {1000, 1020, 1040, 9000, 9020}) {
            QCOMPARE(secondsLeft(small.drawn, labels), std::nullopt);
            const std::string& id = small.ids[labels.size()];
            labels[id] = {.value = 0, .time = 1000 * second};
        }
        QCOMPARE(secondsLeft(small.drawn, labels), 9 * 20);
    }

    void refusesADamagedSheet() {
        const std::string text = sheetText(Labelling().drawn);
        VERIFY_REFUSES(clusters::parseSheet(replacedAll(text, "-002", "-001"), "s"), "repeats an id");
        VERIFY_REFUSES(clusters::parseSheet(replacedAll(text, "\"members\"", "\"story\""), "s"), "unknown key");
        VERIFY_REFUSES(clusters::parseSheet(replacedAll(text, "\"format\": 1", "\"format\": 2"), "s"),
                       "newer Gatehouse");
    }

    void showsNamesOnlyToThoseWhomTheyCannotSway() {
        const Labelling small;
        clusters::Labels labels = small.trueLabels("first");
        const clusters::Labels last{*labels.rbegin()};
        labels.erase(last.begin()->first);
        small.handIn("first", "Ann", labels);
        QVERIFY(!small.tally().names().empty());
        QVERIFY(small.tally().namesShownTo("Ann").empty());
        QVERIFY(small.tally().namesShownTo("Owner").empty());
        small.handIn("first", "Ann", last);
        small.handIn("first", "Bo", last);
        QCOMPARE(small.tally().namesShownTo("ann"), small.tally().names());
        QCOMPARE(small.tally().namesShownTo("Owner"), small.tally().names());
        QVERIFY(small.tally().namesShownTo("Bo").empty());
    }
};

GATEHOUSE_TEST(LabelsTest)

} // namespace gatehouse::test

#include "LabelsTest.moc"
