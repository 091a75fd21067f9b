#include "core/clusters/rounds/Copies.h"
#include "core/clusters/rounds/Levelling.h"
#include "core/io/Zip.h"
#include "core/stats/Agreement.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

#include <cmath>

namespace gatehouse::test {
namespace {

using Verb = clusters::ReaderAct::Verb;

struct ReadRound : SmallClusters {
    explicit ReadRound(const std::string& patch = "{}") {
        addRound();
        amend(R"({"owner": "Owner"})");
        amend(patch);
        lock();
        truth = trueLabels("first");
        ids = sheet("first").ids();
    }

    clusters::Tally tally() const {
        const Study opened(study());
        return tallyOf(clusters::History(opened), clusters::frozenPlanOf(opened).rounds.at(0));
    }
    std::string progress() const { return joined(progressInWords(tally()), "\n"); }
    double alpha() const { return tally().agreement().values.find("agreement.alpha").value_or(-9); }
    std::string remarks() const { return joined(result("first").row.remarks, "\n"); }
    void act(Verb verb, const std::string& reader, const std::string& newName = "") const {
        clusters::actOnReader(study(), {"first", verb, reader, newName}, "Owner", "a reason");
    }
    clusters::Sheet sheetOf(const std::string& person, clusters::Pass pass) const {
        return sheetFor(Study(study()), "first", pass, person);
    }
    clusters::TakenLabels take(const std::string& bytes, const std::string& reader = "") const {
        write("sent", bytes);
        return clusters::takeLabels(study(), {"first", path() / "sent", reader});
    }
    /// A second person's labels, which differ on the first cluster.
    clusters::Labels dissent() const {
        clusters::Labels labels = inOtherWords(truth);
        labels[ids[0]] = {(*labels[ids[0]].value + 1) % 3};
        return labels;
    }

    clusters::Labels truth;
    Names ids;
};

/// The share of clusters whose origin the best rule on their counts would get right.
double bestGuess(const std::vector<std::size_t>& counts, const clusters::Origin& origin) {
    std::map<std::size_t, std::array<double, 2>> sides;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        ++sides[counts[i]].at(origin[i] ? 1 : 0);
    }
    double right = 0;
    for (const auto& [count, side] : sides) {
        right += std::max(side[0], side[1]);
    }
    return right / static_cast<double>(counts.size());
}

} // namespace

class ReadersTest : public QObject {
    Q_OBJECT

private slots:
    void waitsForThoseWhoAreExpectedOrPartway() {
        const ReadRound small;
        Job job;
        clusters::sendSheet(small.study(), {.round = "first", .file = small / "bo.html", .reader = "Bo"}, job);
        small.act(Verb::Expect, "Cem");
        small.handIn("first", "Ann", small.truth);
        small.handIn("first", "cem", {*small.truth.begin()});
        VERIFY_CONTAINS(small.progress(), "Cem has labelled 1 of 14.\nBo is expected, and has not replied.");
        const FolderContents before = small.contents();
        VERIFY_REFUSES(clusters::unblind(small.study(), {"first", "Owner"}, job), "Cem (1 of 14), Bo (0 of 14)");
        QCOMPARE(small.contents(), before);
        QCOMPARE(runCli({"reader", small.study(), "Cem", "--round", "first", "--by", "Owner", "--withdraw", "--reason",
                         "ill"})
                     .out,
                 "Withdrew Cem from round first.\n");
        QCOMPARE(runCli({"unblind", small.study(), "--round", "first", "--by", "Owner", "--anyway"}).status, 0);
        VERIFY_CONTAINS(small.remarks(), "Withdrew Cem from round first. By Owner: ill\n"
                                         "The blind ended without waiting for Bo (0 of 14).");
        QCOMPARE(small.verified(), "");
    }

    void countsOneReadersAnswersOnce() {
        const ReadRound small(R"({"rounds": {"first": {"readers": 3}}})");
        small.handIn("first", "Zoe", small.truth);
        small.handIn("first", "Bo", small.dissent());
        const double alpha = small.alpha();
        small.handIn("first", "Ann", small.truth);
        QCOMPARE(small.alpha(), alpha);
        VERIFY_CONTAINS(small.progress(), "Ann gave the very same answers as Zoe");
        VERIFY_REFUSES(small.unblind("first"), "can mark Ann as distinct");

        small.act(Verb::Distinct, "Ann");
        QVERIFY(small.alpha() > alpha);
        bookOf(small.study(), "first", clusters::Pass::Settle, "Cem").save(small.truth);
        small.unblind("first");
        VERIFY_CONTAINS(small.remarks(), "Vouched that Ann is no copy");
    }

    void tellsACopyFromAgreement() {
        const ReadRound small;
        small.handIn("first", "Ann", small.truth);
        small.handIn("first", "Bo", inOtherWords(small.truth));
        small.handIn("first", "Cem", {small.truth.begin(), std::next(small.truth.begin(), 5)});
        QCOMPARE(small.tally().readers.size(), 3U);
        QVERIFY(small.progress().find("same answers") == std::string::npos);
        clusters::Labels retouched = small.truth;
        retouched[small.ids[0]] = {1, "something else"};
        small.handIn("first", "Dee", retouched);
        VERIFY_CONTAINS(small.progress(), "Dee gave nearly the same answers as Ann");
        QCOMPARE(small.tally().readers.size(), 4U);
    }

    void letsNoRetouchedCopyStandForASecondReader() {
        const ReadRound small(R"({"rounds": {"first": {"readers": 2}}})");
        small.handIn("first", "Ann", small.truth);
        VERIFY_REFUSES(small.unblind("first"), "Each needs 2 readers.");
        clusters::Labels retouched = small.truth;
        std::ranges::find_if(retouched, [](const auto& entry) { return entry.second.value == 2; })->second.name = "new";
        small.handIn("first", "Ann Lee", retouched);
        VERIFY_REFUSES(small.unblind("first"), "nearly repeat those of Ann");
        small.act(Verb::Distinct, "Ann Lee");
        small.unblind("first");
        QCOMPARE(small.value("first", "agreement.alpha"), 1);
    }

    void takesNoSharedZerosForACopy() {
        std::vector<clusters::Reader> readers{{"Ann"}, {"Bo"}};
        for (clusters::Reader& reader : readers) {
            for (int i = 0; i < 80; ++i) {
                reader.independent[std::to_string(i)] = {i < 8 ? 2 : 0, i == 0 ? "a debt" : reader.name};
            }
        }
        markCopies(readers);
        QCOMPARE(readers[1].repeats, "");
    }

    void needsMoreEvidenceOfACopyWithoutNames() {
        const ReadRound small;
        for (const auto& [zeros, name, readers] :
             {std::tuple(3U, "", 2U), {3U, "x", 1U}, {0U, "x", 2U}, {5U, "", 1U}}) {
            clusters::Labels labels;
            for (std::size_t i = 0; i < small.ids.size(); ++i) {
                labels[small.ids[i]] = {i < zeros ? 0 : (i < 2UL * zeros ? 1 : 2), name};
            }
            std::filesystem::remove_all(small / "study/rounds/first/labels");
            small.handIn("first", "Ann", labels);
            small.handIn("first", "Bo", labels);
            QCOMPARE(small.tally().readers.size(), readers);
        }
    }

    void withdrawsAndRestoresWithoutLosingALabel() {
        const ReadRound small;
        small.handIn("first", "Ann", small.truth);
        small.handIn("first", "Bo", small.dissent());
        const auto withdraw = [&](const std::string& reader, const std::string& by, const std::string& reason) {
            clusters::actOnReader(small.study(), {"first", Verb::Withdraw, reader}, by, reason);
        };
        VERIFY_REFUSES(withdraw("Bo", "Ann", "wrong"), "Only the owner");
        VERIFY_REFUSES(withdraw("Bo", "Owner", " "), "Give a reason");
        VERIFY_REFUSES(withdraw("Anne", "Owner", "wrong"), "Did you mean \"Ann\"");
        small.act(Verb::Withdraw, "bo");
        QVERIFY(small.tally().disputed.empty());
        VERIFY_REFUSES(small.sheetOf("Bo", clusters::Pass::Label), "is withdrawn");
        VERIFY_REFUSES(small.act(Verb::Rename, "Ann", "Bo"), "Restore the reader first");
        small.act(Verb::Restore, "Bo");
        QCOMPARE(small.tally().unsettled, Names{small.ids[0]});
        small.act(Verb::Withdraw, "Bo");
        small.unblind("first");
        QCOMPARE(small.json("study/rounds/first/labels.json").at("as_received").at(0).at("labels").size(), 14U);
        QCOMPARE(small.verified(), "");
        VERIFY_REFUSES(small.act(Verb::Restore, "Bo"), "no longer blind");
    }

    void renamesAReaderAndJoinsTwoSpellings() {
        const ReadRound small;
        const auto middle = std::next(small.truth.begin(), 6);
        small.handIn("first", "Anne", {small.truth.begin(), middle});
        small.handIn("first", "A. Lee", {middle, small.truth.end()});
        small.act(Verb::Rename, "Anne", "A. Lee");
        QCOMPARE(small.tally().labelledBy("anne"), 14U);
        small.act(Verb::Rename, "Anne", "Anne");
        QCOMPARE(small.tally().labelledBy("Anne"), 6U);
        small.act(Verb::Rename, "Anne", "A. Lee");
        small.act(Verb::Rename, "A. Lee", "Ann");
        VERIFY_REFUSES(
            small.take(fmt::format("id,label\n{},{}\n", small.ids[0], *small.dissent()[small.ids[0]].value), "Ann"),
            "would change 1 saved answer");
        QCOMPARE(small.take(labelsFileText(small.sheet("first"), "Anne", {})).reader, "Ann");
        QCOMPARE(progressInWords(small.tally()).front(), "Ann has labelled 14 of 14.");
        QCOMPARE(small.tally().readers.size(), 1U);
        small.unblind("first");
        VERIFY_CONTAINS(small.remarks(), "Renamed A. Lee to Ann");
        QCOMPARE(small.verified(), "");
    }

    void freezesTheLabelsOfWhoeverSettles() {
        const ReadRound small;
        small.handIn("first", "Ann", small.truth);
        small.handIn("first", "Bo", small.dissent());
        const double alpha = small.alpha();
        small.sheetOf("Bo", clusters::Pass::Settle);
        small.handIn("first", "Bo", inOtherWords(small.truth));
        small.take(labelsFileText(small.sheetOf("Bo", clusters::Pass::Settle), "Cem", {*small.truth.begin()}));
        VERIFY_REFUSES(small.sheetOf("Cem", clusters::Pass::Label), "no longer independent");
        small.handIn("first", "Cem", inOtherWords(inOtherWords(small.truth)));
        QCOMPARE(small.alpha(), alpha);
        small.unblind("first");
        QCOMPARE(small.value("first", "agreement.alpha"), alpha);
        VERIFY_CONTAINS(small.remarks(), "Not counted: 1 label that Bo gave or changed after");
        VERIFY_CONTAINS(small.remarks(), "Not counted: 14 labels that Cem");
        QCOMPARE(small.verified(), "");
    }

    void freezesTheLabelsOfWhoeverSeesOthersNames() {
        const ReadRound small;
        const auto names = [&](const std::string& person) {
            clusters::showNames(Study(small.study()), "first", person);
        };
        small.handIn("first", "Ann", small.truth);
        names("Ann"); // only her own
        QVERIFY(!small.tally().roster.find("Ann")->sawOthers);
        small.handIn("first", "Bo", {*small.truth.begin()});
        VERIFY_REFUSES(names("Bo"), "must finish the sheet first");
        VERIFY_CONTAINS(runCli({"names", small.study(), "--round", "first"}).err, "Owner has now seen");
        small.handIn("first", "Owner", small.dissent());
        QVERIFY(small.tally().disputed.empty());

        names("Dee");
        clusters::Labels earlier = small.dissent();
        std::ranges::for_each(earlier, [](auto& entry) { entry.second.time = 1000; });
        small.take(labelsFileText(small.sheet("first"), "Dee", earlier));
        QCOMPARE(small.tally().disputed, Names{small.ids[0]});
    }

    void showsAModelsLabelsAsModelLabelled() {
        const ReadRound small(R"({"rounds": {"again": {"labels_from": ["first"]}}})");
        small.write("model.json", labelsFileText(small.sheet("first"), "Tiny", small.truth));
        VERIFY_CONTAINS(runCli({"labels", small.study(), small / "model.json", "--round", "first", "--model"}).out,
                        "Tiny is a model");
        small.handIn("first", "Ann",
                     {{small.ids[0], small.dissent()[small.ids[0]]}, {small.ids[1], small.truth.at(small.ids[1])}});
        const clusters::Sheet queue = small.sheetOf("Cem", clusters::Pass::Settle);
        QCOMPARE(std::ranges::count_if(queue.clusters.at(0).given, &clusters::SheetCluster::Given::byModel), 1);
        small.take(labelsFileText(queue, "Cem", {*small.truth.begin()}));
        small.unblind("first");
        VERIFY_CONTAINS(small.report().headline, "PASS, model-labelled");
        VERIFY_CONTAINS(joined(small.result("again").row.remarks), "Model-labelled in round first: 12 labels");
        VERIFY_CONTAINS(small.read("study/RESULTS.md"), "12 of 14 clusters: model-labelled");
        QCOMPARE(std::ranges::count_if(
                     small.report().rows,
                     [](const Row& row) { return joined(row.remarks).ends_with("model-labelled by Tiny."); }),
                 12);
        QCOMPARE(small.verified(), "");
    }

    void saysWhenAModelStandsForTheSecondReader() {
        const ReadRound small(
            R"({"rounds": {"first": {"readers": 2, "success": {"rules": {"agreed": "agreement.alpha > 0.8"}}}}})");
        small.handIn("first", "Ann", small.truth);
        small.handIn("first", "Tiny", inOtherWords(small.truth));
        small.act(Verb::Model, "Tiny");
        QVERIFY(small.progress().ends_with("), model-labelled."));
        small.unblind("first");
        VERIFY_CONTAINS(small.report().headline, "PASS, model-labelled");
        VERIFY_CONTAINS(resultsForTerminal(small.result("first")), "(unblinded, model-labelled)");
        QCOMPARE(small.verified(), "");
    }

    void carriesNotesAndFlagsToSettlingAndResults() {
        const ReadRound small;
        clusters::Labels ann = small.truth;
        ann[small.ids[0]].note = "two things";
        ann[small.ids[0]].flagged = true;
        small.take(labelsFileText(small.sheet("first"), "Ann", ann));
        small.handIn("first", "Bo", small.dissent());
        const clusters::Sheet queue = clusters::parseSheet(sheetText(small.sheetOf("Cem", clusters::Pass::Settle)), "");
        const auto& given = queue.clusters.at(0).given;
        QVERIFY(std::ranges::any_of(given, [](const auto& one) { return one.flagged && one.note == "two things"; }));
        small.take(labelsFileText(queue, "Cem", {{small.ids[0], {0, "", "neither"}}}));
        small.unblind("first");
        VERIFY_CONTAINS(resultsForTerminal(small.result("first")), "labelled 0 and flagged: two things | neither");
        QCOMPARE(notesInWords(small.result("first")).size(), 1U);
        QCOMPARE(small.verified(), "");
    }

    void levelsCountsThatTellOfAnOrigin() {
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            Random random(seed);
            std::vector<std::size_t> counts;
            clusters::Origin grown;
            for (std::size_t i = 0; i < 200; ++i) {
                grown.push_back(i % 2 == 0);
                counts.push_back(grown.back() && random.below(4) <= seed % 4
                                     ? 20
                                     : 8 + random.below(8) + seed % 2 * 13 * random.below(2));
            }
            const auto shown = clusters::levelledCounts(counts, {grown}, random);
            QVERIFY(bestGuess(counts, grown) > 0.55);
            QCOMPARE(bestGuess(shown, grown), 0.5);
            QVERIFY(std::ranges::equal(shown, counts, std::less_equal()));
        }
    }

    void samplesNoMoreThanItMust() {
        Random random(1);
        const std::vector<std::size_t> mixed{5, 5, 9, 12, 30, 9, 14, 45};
        const clusters::Origin half{true, false, true, false, true, false, true, false};
        QCOMPARE(clusters::levelledCounts(mixed, {half, clusters::Origin(8, true)}, random), mixed);
        const auto shown = clusters::levelledCounts({40, 5, 40, 5, 40, 6, 40, 5}, {half}, random);
        for (std::size_t i = 0; i < shown.size(); i += 2) {
            QVERIFY(shown[i] >= clusters::fewestShown && shown[i] <= 10 && shown[i + 1] <= 6);
        }
    }

    void hidesTheCapOfAGrownSetInsideAUnion() {
        const ReadRound small(R"({"gates": {"any": {"rules": {"some": "size >= 2"}}},
            "sets": {"grown": {"from": "made", "grow": "any", "cap": 25}, "both": {"union": ["grown", "other"]}},
            "rounds": {"first": {"sets": ["both"], "success": null}}})");
        for (const clusters::SheetCluster& cluster : small.sheet("first").clusters) {
            QVERIFY(cluster.members.size() <= 10);
        }
        small.labelRound("first");
        QVERIFY(std::ranges::count(small.result("first").entries, 25U, &clusters::Entry::size) > 5);
        VERIFY_CONTAINS(small.remarks(), "labelled on a sample of their texts");
    }

    void writesAFormThatSpreadsheetsOpenAndSendBack() {
        const ReadRound small;
        clusters::Sheet sheet = small.sheet("first");
        sheet.clusters[0].members = {"=1+1", "a \"quoted\", broken\r\nline; ü", std::string(70'000, 'x')};
        const QByteArray zip = sheetZip(sheet);
        QCOMPARE(static_cast<int>(zip[4]), 20); // the version needed, which zip64 makes 45
        QVERIFY(!zip.contains("PK\x06\x06"));
        const QByteArray accented = zipOf([](const AddZipEntry& add) { add("zoë", "x"); });
        QVERIFY((accented[7] & 8) != 0); // its name is marked as UTF-8
        const QByteArray form = ZipReader(zip, "", limits::planBytes).read("labels.csv");
        QVERIFY(form.startsWith("\xef\xbb\xbfid,label,name,note,texts,texts 2,texts 3,texts 4,how to label\r\n"));
        TableReader table(form, "", {});
        QVERIFY(table.next());
        QCOMPARE(table.cell(4), "• =1+1\n• a \"quoted\", broken line; ü");
        QVERIFY(table.cell(5).size() < 32'767);
        VERIFY_CONTAINS(table.cell(8), "2 = One situation");

        const auto filled = [&](std::size_t row, const std::string& answer) {
            return replacedAll(viewOf(form), small.ids[row] + ",,,", small.ids[row] + answer);
        };
        small.take(zipOf([&](const AddZipEntry& add) { add("sheet/labels.csv", filled(0, ",0,,")); }).toStdString(),
                   "Ann");
        VERIFY_CONTAINS(joined(small.take(filled(1, ",2,caf\xe9,").substr(3), "Ann").inWords()),
                        "read as windows-1252");
        QCOMPARE(small.tally().settled.size(), 2U);
        QCOMPARE(small.tally().settled.at(small.ids[1]).name, "café");
        VERIFY_REFUSES(small.take(sheetPage(sheet), "Ann"), "is the page itself");
    }

    void findsTheLabelsInAFolderThatWasZippedAgain() {
        const ReadRound small;
        const clusters::Sheet sheet = small.sheet("first");
        const auto folderWith = [&](const std::string& rows) {
            return zipOf([&](const AddZipEntry& add) {
                       add("sheet/sheet.json", sheetText(sheet));
                       add("sheet/labels.csv", "id,label\n" + rows);
                       add("sheet/~$labels.xlsx", "a lock");
                       add("sheet/first-labels-bo.json", labelsFileText(sheet, "Bo", small.truth));
                   })
                .toStdString();
        };
        VERIFY_REFUSES(small.take(folderWith(small.ids[0] + ",1\n"), "Bo"), "has labels in several files");
        VERIFY_REFUSES(small.take(sheetZip(sheet).toStdString(), "Bo"), "without labels");
        QCOMPARE(small.take(folderWith(small.ids[0] + ",\n")).intake.added, 14U);
    }

    void putsTheSheetInThePageAndNothingElse() {
        clusters::Sheet sheet{
            .round = "</title>{script}", .mapSha256 = "ab", .clusters = {{"A-1", {"</script><!--<script>"}}}};
        const auto partsOf = [](const clusters::Sheet& of) {
            const QString page = QString::fromStdString(sheetPage(of));
            const QString data =
                page.section(R"(<script id="sheet" type="application/json">)", 1).section("</script>", 0, 0);
            return std::pair(data.toStdString(), QString(page).remove(data));
        };
        const auto [data, rest] = partsOf(sheet);
        QCOMPARE(sheetText(clusters::parseSheet(data, "")), sheetText(sheet));
        QVERIFY(data.find('<') == std::string::npos);
        QCOMPARE(partsOf({.round = "other", .clusters = {{"B-1", {"text"}}}}).second, rest);
    }

    void computesAlphaForManyReadersAsItsDefinitionDoes() {
        Random random(3);
        std::vector<Grades> units(30);
        std::vector<int> all;
        for (Grades& unit : units) {
            unit.resize(2 + random.below(9));
            std::ranges::generate(unit,
                                  [&, most = 1 + random.below(3)] { return static_cast<int>(random.below(most)); });
            all.insert(all.end(), unit.begin(), unit.end());
        }
        const auto rank = [&](int grade) {
            return static_cast<double>(std::ranges::count_if(all, [&](int one) { return one < grade; })) +
                   static_cast<double>(std::ranges::count(all, grade)) / 2;
        };
        const std::array ranks{rank(0), rank(1), rank(2)};
        const auto spread = [&](const Grades& grades) {
            double sum = 0;
            for (const int a : grades) {
                for (const int b : grades) {
                    sum += std::pow(ranks.at(a) - ranks.at(b), 2) / static_cast<double>(grades.size() - 1);
                }
            }
            return sum;
        };
        double within = 0;
        std::ranges::for_each(units, [&](const Grades& unit) { within += spread(unit); });
        VERIFY_NEAR(ordinalAlpha(units), 1 - within / spread(all), 1e-12);
    }
};

GATEHOUSE_TEST(ReadersTest)

} // namespace gatehouse::test

#include "ReadersTest.moc"
