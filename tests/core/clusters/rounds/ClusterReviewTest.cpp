#include "core/clusters/review/ClusterReview.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/review/Hints.h"
#include "core/review/ReviewPass.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

/// review.json, edited as a person would: everything that needs a decision is kept under its own id.
struct HandReview {
    explicit HandReview(const Scratch& scratch, std::string folder = "study")
        : files(scratch), study(std::move(folder)) {
        Job job;
        writeReviewPackage(clusters::kind(), files / study, job);
        form = files.json(study + "/review.json");
        form["reviewer"] = "Rae";
        const Json candidates = files.json(study + "/candidates.json");
        for (const Json& candidate : candidates.at("candidates")) {
            if (candidate.at("verdict") == "PASS") {
                decide(candidate.at("id"), {{"action", "keep"}, {"name", candidate.at("id")}});
            }
        }
    }

    void decide(const std::string& id, const Json& keys) {
        std::ranges::find_if(form["decisions"], [&](const Json& entry) { return entry.at("id") == id; })->update(keys);
    }
    Json apply() const {
        files.write(study + "/review.json", form.dump(2));
        Job job;
        applyReview(clusters::kind(), files / study, job);
        return files.json(study + "/situations.json");
    }

    const Scratch& files;
    std::string study;
    Json form;
};

} // namespace

class ClusterReviewTest : public QObject {
    Q_OBJECT

private slots:
    void writesSituationsWithMergesDropsAndRescues() {
        const SmallClusters small;
        small.lock();
        HandReview review(small);
        QCOMPARE(review.form["decisions"][0]["id"], "made/1");
        QCOMPARE(review.form["decisions"].size(), 14U);
        review.decide("made/1", {{"name", " Debt "}, {"drop", {"item1040"}}, {"note", "clear"}});
        review.decide("made/2", {{"action", "merge"}, {"into", "made/1"}, {"drop", {"item1047"}}});
        review.decide("made/3", {{"action", "reject"}, {"reason", "register"}});
        review.decide("made/0", {{"action", "keep"}, {"name", "Rescued"}});
        const Json written = review.apply();
        const Json& first = written["situations"][0];
        QCOMPARE(first["id"], "S01");
        QCOMPARE(first["name"], "Debt");
        QCOMPARE(first["note"], "clear");
        QCOMPARE(first["from"], Json({"made/1", "made/2"}));
        QCOMPARE(first["members"].size(), 8U + 9U - 2U);
        QCOMPARE(first["members"][0],
                 Json({{"id", "item1039"}, {"story", small.scenes[39].story}, {"text", small.scenes[39].text}}));
        QCOMPARE(written["situations"].back()["name"], "Rescued");
        QCOMPARE(written["sufficiency"],
                 Json({{"wanted", 5}, {"have", 6}, {"enough", true}, {"coverage", rounded(54.0 / 134, 6)}}));
        QCOMPARE(small.verified(), "");
    }

    void refusesEachFault_data() {
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("message");
        for (const auto& [pointer, value, message] : std::vector<std::array<const char*, 3>>{
                 {"/reviewer", R"("")", "reviewer"},
                 {"/report_sha256", R"("00")", "report_sha256"},
                 {"/candidates_sha256", R"("00")", "candidates_sha256"},
                 {"/decisions/13/id", R"("made/99")", "made/99"},
                 {"/decisions/13/id", R"("made/1")", "\"made/1\""},
                 {"/decisions/0/action", "null", "needs a decision"},
                 {"/decisions/0/name", R"(" ")", "is kept without a name"},
                 {"/decisions/1/name", R"("MADE/1")", "has the same name as made/1"},
                 {"/decisions/0/action", R"("merge")", "is merged into nothing"},
                 {"/decisions/0", R"({"id": "made/1", "action": "merge", "into": "made/30"})",
                  "made/30, which is not kept"},
                 {"/decisions/0", R"({"id": "made/1", "action": "merge", "into": "made/1"})",
                  "made/1, which is not kept"},
                 {"/decisions/0/into", R"("made/2")", "its action is not \"merge\""},
                 {"/decisions/0/drop", R"(["item1000"])", "not one of its members"},
                 {"/decisions/0/drop", R"(["item1039", "item1040", "item1041", "item1042"])",
                  "no longer meets size >= 5"}}) {
            QTest::newRow(message) << pointer << value << message;
        }
    }

    void refusesEachFault() {
        QFETCH(const QString, pointer);
        QFETCH(const QString, value);
        QFETCH(const QString, message);
        const SmallClusters small;
        small.lock();
        HandReview review(small);
        review.form[Json::json_pointer(pointer.toStdString())] = Json::parse(value.toStdString());
        VERIFY_REFUSES(review.apply(), message.toStdString());
        QVERIFY(!small.has("study/situations.json"));
    }

    void waitsForTheRoundAndThenFillsInItsLabels() {
        const SmallClusters small;
        small.addRound();
        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        Job job;
        VERIFY_REFUSES(writeReviewPackage(clusters::kind(), small.study(), job), "is sealed by round \"first\"");
        small.amend(R"({"sets": {"copy": {"file": "partitions.csv", "field": "made"}}, "review": {"set": "copy"}})");
        small.lock();
        VERIFY_REFUSES(writeReviewPackage(clusters::kind(), small.study(), job), "has clusters that a round seals");
        small.labelRound("first");
        QCOMPARE(writeReviewPackage(clusters::kind(), small.study(), job).undecided, 1U);
        QCOMPARE(small.json("study/review.json")["decisions"][0]["name"], "want 2");
        VERIFY_CONTAINS(small.read("study/REVIEW.md"), "Dominant word: lantern");
    }

    void needsADecisionOnASituationThatFailsTheGate() {
        const SmallClusters small;
        small.addRound();
        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        small.labelRound("first");
        HandReview review(small);
        VERIFY_REFUSES(review.apply(), R"("made/0" needs a decision)");
        review.decide("made/0", {{"action", "reject"}});
        review.decide("made/1", {{"name", "want 2"}}); // as it was pre-filled
        QCOMPARE(review.apply()["situations"].size(), 7U);

        small.amend(R"({"gates": {"tight": {"rules": {"size": "size > 8"}}}})");
        small.lock();
        VERIFY_REFUSES(HandReview(small).apply(), R"("made/1" needs a decision)");
    }

    void bringsDecisionsBackWithTheirSet() {
        const SmallClusters small;
        const auto reviewOf = [&](const std::string& set) {
            small.amend(R"({"review": {"set": ")" + set + R"("}})");
            small.lock();
            Job job;
            writeReviewPackage(clusters::kind(), small.study(), job);
            return small.json("study/review.json");
        };
        std::map<std::string, Json> left;
        for (int turn = 0; turn < 6; ++turn) {
            const std::string set = turn % 2 == 0 ? "made" : "other";
            Json form = reviewOf(set);
            QVERIFY(turn < 2 || form["decisions"] == left[set]);
            form["decisions"][0].update({{"action", "keep"}, {"name", "Turn " + std::to_string(turn)}});
            form["decisions"][1].update({{"action", turn < 2 ? Json("reject") : Json()}});
            form["decisions"][2].update({{"action", "merge"}, {"into", form["decisions"][0]["id"]}});
            left[set] = form["decisions"];
            small.write("study/review.json", form.dump(1));
        }
    }

    void suggestsDuplicatesByMembersRunsAndNames() {
        const SmallClusters small;
        small.edit("study/partitions.csv", "item1039,1", "item1039,50");
        small.edit("study/partitions.csv", "item1040,1", "item1040,50");
        small.edit("study/partitions.csv", "item1041,1", "item1041,50");
        small.amend(
            R"({"candidate": null, "stability": ["other"], "sets": {"both": {"union": ["made", "other"]}}, "review": {"set": "both"}})");
        small.lock();
        Job job;
        const clusters::ClusterReview review(Study(small.study()), job);
        ReviewDecisions decisions = proposedReview(review).decisions;
        const std::size_t one = review.positionOf("both/made/1").value();
        decisions[one].name = "A debt is called in";
        decisions[review.positionOf("both/made/5").value()].name = "debt is called IN";
        std::map<std::string, std::string> found;
        decisions[review.positionOf("both/made/5").value()].action = "keep";
        decisions[one].action = "keep";
        for (const clusters::Likeness& target : clusters::mergeTargetsOf(review, one, decisions)) {
            found[review.candidates()[target.other].id] = target.why;
        }
        QCOMPARE(found, (decltype(found){{"both/made/5", "a like name"},
                                         {"both/other/2", "5 shared members"},
                                         {"both/made/50", "the stability runs join 67% of their pairs"}}));
    }

    void takesTheReferenceStudyToSituations() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("scene-signals")) {
            QSKIP("The reference studies are absent.");
        }
        const std::string study = "studies/scene-signals";
        Job job;
        freeze(clusters::kind(), scratch / study, "Owner", "", job);
        const Report report = run(clusters::kind(), scratch / study, job).report;
        const auto passing = std::ranges::count_if(
            report.rows, [](const Row& row) { return row.name.starts_with("dev/") && row.verdict == Verdict::Pass; });
        QCOMPARE(HandReview(scratch, study).apply()["sufficiency"]["have"], passing);
    }
};

GATEHOUSE_TEST(ClusterReviewTest)

} // namespace gatehouse::test

#include "ClusterReviewTest.moc"
