#include "core/review/ReviewPass.h"

#include "core/io/Sha256.h"
#include "core/study/Lifecycle.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {
namespace {

/// Each row's description is its identity; rows called "spare…" need no decision.
class ToySubject final : public ReviewSubject {
public:
    explicit ToySubject(const Report& report) {
        for (const Row& row : report.rows) {
            candidates_.push_back({row.name, row.description, {.name = row.note}, !row.name.starts_with("spare")});
        }
    }

    ReviewForm form() const override { return {{"keep", "reject", "merge"}, {"name", "into", "drop", "reason"}}; }
    const std::vector<ReviewCandidate>& candidates() const override { return candidates_; }
    Json entryOf(std::size_t candidate) const override { return {{"position", candidate}}; }
    std::string page() const override { return "# Toys\n"; }

    std::vector<DecisionFault> faultsIn(const ReviewDecisions& decisions) const override {
        std::vector<DecisionFault> faults;
        for (std::size_t i = 0; i < decisions.size(); ++i) {
            if (decisions[i].action == "keep" && decisions[i].name.empty()) {
                faults.push_back({i, "name", "is kept without a name."});
            }
        }
        return faults;
    }

    ReviewOutcome outcomeOf(const ReviewDecisions& decisions) const override {
        Names actions;
        std::ranges::transform(decisions, std::back_inserter(actions), &ReviewDecision::action);
        return {"toys.json", {{"actions", actions}}, "done."};
    }

private:
    std::vector<ReviewCandidate> candidates_;
};

class ToyKind final : public Kind {
public:
    std::string name() const override { return "toys"; }
    Names check(const Basis& /*basis*/, Job& /*job*/) const override { return {}; }
    Computation compute(const Basis& basis, Job& /*job*/) const override {
        Computation computed;
        for (TableReader table(basis.inputs.read("toys.csv"), "toys.csv", {}); table.next();) {
            computed.report.rows.push_back({.name = std::string(table.cell(0)),
                                            .description = std::string(table.cell(1)),
                                            .note = std::string(table.cell(2))});
        }
        return computed;
    }
    Problems audit(const Study& study) const override { return auditReview(study); }
    std::shared_ptr<const ReviewSubject> reviewSubject(const Study& study, Job& /*job*/) const override {
        return std::make_shared<ToySubject>(study.lockedReport());
    }
    std::vector<PlanSection> describe(Document& /*plan*/) const override { return {}; }
    std::string meaningOf(std::string_view /*valueName*/) const override { return ""; }
    std::vector<Example> examples() const override { return {}; }
};

struct ToyStudy : Scratch {
    ToyKind kind;
    Job job;

    ToyStudy() {
        write("plan.json", R"({"kind": "toys"})");
        freeze(kind, path(), "Owner", "", job);
        runOn("a,apples,\nb,boats,\nspare,cats,\n");
    }
    void runOn(const std::string& rows) {
        write("toys.csv", "id,identity,name\n" + rows);
        run(kind, path(), job);
    }
    ReviewPackage review() { return writeReviewPackage(kind, path(), job); }
    AppliedReview apply() { return applyReview(kind, path(), job); }
    std::string findings() { return textOfProblems(verify(kind, Study(path()), job)); }
    void fillIn(const std::string& decisions, const std::string& reviewer = "Reviewer") const {
        Json form = json("review.json");
        form["reviewer"] = reviewer;
        form["decisions"] = Json::parse(decisions);
        write("review.json", form.dump(1));
    }
    Json decision(std::size_t position) const { return json("review.json").at("decisions").at(position); }
};

const char* const toyDecisions = R"([{"id": "a", "action": "keep", "name": "Apples", "drop": [7]},
                                     {"id": "b", "action": "merge", "into": "a"}])";

} // namespace

class ReviewPassTest : public QObject {
    Q_OBJECT

private slots:
    void takesNoEditsThatItsFormLacks() {
        ToyStudy study;
        study.review();
        study.fillIn(R"([{"id": "a", "action": "reject", "add": [7]}, {"id": "new-1", "action": "reject"}])");
        VERIFY_REFUSES(study.apply(), "add: unknown key");
        VERIFY_REFUSES(study.apply(), R"("new-1" is unknown)");
    }

    void bindsThePackageToItsHashes() {
        ToyStudy study;
        const ReviewPackage package = study.review();
        QCOMPARE(package.undecided, 2U);
        QCOMPARE(package.backup, "");
        QCOMPARE(textOf(study.json("review.json"), "report_sha256"), sha256(study.read("report.json")));
        QCOMPARE(textOf(study.json("review.json"), "candidates_sha256"), sha256(study.read("candidates.json")));
        QCOMPARE(study.decision(1).dump(), R"({"id":"b","action":null,"name":"","into":null,"drop":[],"reason":""})");
        QCOMPARE(study.json("candidates.json").at("candidates").at(1).at("position").get<int>(), 1);
        const FolderContents before = study.contents();
        std::filesystem::remove(study / "candidates.json");
        study.review();
        QCOMPARE(study.contents(), before);
    }

    void appliesAndKeepsEveryVersion() {
        ToyStudy study;
        VERIFY_REFUSES(study.apply(), "Run review first");
        study.review();
        study.fillIn(toyDecisions);
        QVERIFY(!isReviewApplied(Study(study.path())));
        QVERIFY(study.apply().recorded);
        QVERIFY(!study.apply().recorded);
        QVERIFY(isReviewApplied(Study(study.path())));
        const std::string first = study.read("toys.json");
        QCOMPARE(textOf(study.json("toys.json"), "review_sha256"), sha256(study.read("review.json")));
        QCOMPARE(study.findings(), "");

        study.fillIn(R"([{"id": "b", "action": "reject"}, {"id": "a", "action": "keep", "name": "x"}])");
        VERIFY_CONTAINS(study.findings(), "revised after it was applied");
        QVERIFY(study.apply().recorded);
        QCOMPARE(study.json("toys.json").at("actions").dump(), R"(["keep","reject",""])");
        QCOMPARE(study.read(keptName("toys.json", sha256(first))), first);
        std::filesystem::remove(study / "toys.json");
        QVERIFY(study.apply().recorded);

        study.runOn("a,apples,\n");
        VERIFY_CONTAINS(study.findings(), "applied to an earlier report");
        QVERIFY(!isReviewApplied(Study(study.path())));
    }

    void listsEveryFaultAndWritesNothing() {
        ToyStudy study;
        study.review();
        study.fillIn(R"([{"id": "a", "action": "keep", "nmae": "x"}, {"id": "a"}, {"id": "bb"}, {"action": "keep"},
                         {"id": "spare", "action": "burn", "into": "z"}])",
                     " ");
        const FolderContents before = study.contents();
        const std::string faults = refusalOf([&] { study.apply(); });
        for (const char* fault :
             {"review.json:6: reviewer: there is no reviewer", R"(Did you mean "name"?)", R"("a" is repeated)",
              R"("bb" is unknown)", R"("id" is missing)", R"(no action "burn")", R"("z", which is not a candidate)",
              R"("a" is kept without a name)", R"("b" needs a decision)"}) {
            VERIFY_CONTAINS(faults, fault);
        }
        VERIFY_REFUSES(study.review(), R"("a" is repeated)");
        QCOMPARE(study.contents(), before);
    }

    void refusesStaleEvidence() {
        ToyStudy study;
        study.review();
        study.fillIn(toyDecisions);
        study.write("toys.json", "mine");
        VERIFY_REFUSES(study.apply(), "not one that this study wrote");
        study.edit("candidates.json", "apples", "pears");
        VERIFY_REFUSES(study.apply(), "candidates.json:");
        study.edit("toys.csv", "cats", "dogs");
        VERIFY_REFUSES(study.apply(), "this input has changed");
        VERIFY_REFUSES(study.review(), "this input has changed");
        run(study.kind, study.path(), study.job);
        VERIFY_REFUSES(study.apply(), "report_sha256: is stale");
        VERIFY_REFUSES(study.apply(), "candidates_sha256: is stale");
        study.edit("review.json", "toys", "clusters");
        VERIFY_REFUSES(study.apply(), "the kind of this study");
    }

    void readsAReviewAsPeopleTypeIt() {
        ToyStudy study;
        study.review();
        study.fillIn(R"([{"id": " a", "action": " Keep ", "name": "x", "into": "", "drop": ""},
                         {"id": "b", "action": "REJECT", "name": null}, {"id": "spare", "action": ""}])");
        study.write("review.json", "\xEF\xBB\xBF// mine\r\n" + replacedAll(study.read("review.json"), "\n", "\r\n"));
        study.apply();
        QCOMPARE(study.json("toys.json").at("actions").dump(), R"(["keep","reject",""])");
    }

    void carriesDecisionsOverByIdentity() {
        ToyStudy study;
        study.review();
        study.fillIn(toyDecisions);
        const std::string inProgress = study.read("review.json");
        study.runOn("a,boats,\nb,newts,\nc,apples,\nspare,cats,Cats\n");
        const ReviewPackage package = study.review();
        QCOMPARE(package.carried, 2U);
        QCOMPARE(study.read(package.backup), inProgress);
        QCOMPARE(textOf(study.decision(0), "into"), "c");
        QVERIFY(study.decision(1).at("action").is_null());
        QCOMPARE(study.decision(2).at("drop").dump(), R"(["7"])");
        QCOMPARE(textOf(study.json("review.json"), "reviewer"), "Reviewer");

        study.runOn("a,boats,\nc,other,\nspare,cats,Kittens\n");
        QCOMPARE(study.review().lost, (Names{"a", "c"}));
        QVERIFY(study.decision(0).at("action").is_null() && study.decision(0).at("into").is_null());
        QCOMPARE(textOf(study.decision(2), "name"), "Kittens");

        study.fillIn(R"([{"id": "spare", "action": "reject"}])", "Another");
        study.runOn("x,apples,\ny,boats,\nspare,cats,Kittens\n");
        QCOMPARE(study.review().carried, 3U);
        QCOMPARE(textOf(study.decision(0), "name"), "Apples");
        QCOMPARE(textOf(study.decision(1), "into"), "x");
        QCOMPARE(textOf(study.json("review.json"), "reviewer"), "");
    }

    void carriesNothingFromAnotherStudysReview() {
        ToyStudy study;
        study.review();
        study.fillIn(toyDecisions);
        study.edit("review.json", R"(candidates_sha256": ")", R"(candidates_sha256": "0)");
        QCOMPARE(study.review().carried, 2U);
        study.edit("review.json", R"(candidates_sha256": ")", R"(candidates_sha256": "0)");
        study.edit("review.json", R"(report_sha256": ")", R"(report_sha256": "0)");
        QCOMPARE(study.review().lost, (Names{"a", "b"}));
    }

    void writesAReviewThatIsGoneOnlyIntoItsOwnStudy() {
        ToyStudy study;
        OpenReview open(study.kind, Study(study.path()), study.job);
        Review review = open.start().review;
        review.decisions[1] = {.action = "reject"};
        open.save(review);
        const std::string saved = study.read("review.json");
        std::filesystem::remove(study / "review.json");
        QVERIFY(open.isGone());
        open.save(review);
        QCOMPARE(open.backUpIfReplaced(), "");
        study.write("review.json", "{}");
        QCOMPARE(study.read(open.backUpIfReplaced()), saved);

        std::filesystem::remove(study / "review.json");
        study.runOn("z,zebras,\n");
        VERIFY_REFUSES(open.save(review), "no longer the one that you were reviewing");
    }

    void savesWithoutOverwritingAnotherProgramsWork() {
        ToyStudy study;
        OpenReview open(study.kind, Study(study.path()), study.job);
        QVERIFY(!study.has("review.json"));
        Review review = open.start().review;
        review.decisions[1] = {.action = "reject", .reason = "other"};
        open.save(review);
        QVERIFY(study.has("candidates.json") && !study.has(reviewBackupFolder));

        const std::string commented = "// mine\n" + study.read("review.json");
        study.write("review.json", commented);
        VERIFY_REFUSES(open.save(review), "changed by another program");
        OpenReview again(study.kind, Study(study.path()), study.job);
        QCOMPARE(again.start().review, review);
        again.save(review);
        QCOMPARE(study.read("review-backups/review-" + shortHash(sha256(commented)) + ".json"), commented);
    }
};

GATEHOUSE_TEST(ReviewPassTest)

} // namespace gatehouse::test

#include "ReviewPassTest.moc"
