#include "core/features/ColumnReview.h"

#include "tests/core/features/SmallScreen.h"

namespace gatehouse::test {
namespace {

void editDecision(const SmallScreen& study, std::size_t position, const Json& patch) {
    Json review = study.json("review.json");
    review["reviewer"] = "Reviewer";
    review["decisions"][position].update(patch);
    study.write("review.json", review.dump(1));
}

} // namespace

class ColumnReviewTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromAReportToColumnsByHand() {
        SmallScreen study;
        study.plan["families"] = {{"sharp", "sharp"}};
        const std::string folder = study.path().string();
        study.check();
        VERIFY_CONTAINS(runCli({"review", folder}).err, "no locked report yet");
        study.screen();
        VERIFY_CONTAINS(runCli({"review", folder}).out, "for 4 candidates.");
        VERIFY_CONTAINS(study.read("REVIEW.md"), "## cue: does not survive (0 of 1 pass)");
        QCOMPARE(study.json("review.json").at("decisions").at(2).dump(),
                 R"({"id":"sharp3","action":"keep","reason":"","note":""})");

        editDecision(study, 0, {{"action", nullptr}});
        editDecision(study, 2, {{"action", "drop"}});
        editDecision(study, 3, {{"action", "keep"}, {"reason", " "}});
        const CliResult refused = runCli({"apply", folder});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, R"("sharp1" needs a decision)");
        VERIFY_CONTAINS(refused.err, R"("sharp3" is dropped although its family survives)");
        VERIFY_CONTAINS(refused.err, R"("cue" is kept although it fails)");
        QVERIFY(!study.has("columns.json"));

        editDecision(study, 0, {{"action", "keep"}});
        editDecision(study, 2, {{"reason", "constant"}});
        editDecision(study, 3, {{"action", "drop"}});
        VERIFY_CONTAINS(runCli({"apply", folder}).out, "2 of 4 columns kept, with 1 departure");
        const Json columns = study.json("columns.json");
        QCOMPARE(columns.at("keep").dump(), R"(["sharp1","sharp2"])");
        QCOMPARE(columns.at("drop").dump(), R"(["sharp3","cue"])");
        QCOMPARE(columns.at("flags").dump(), R"({"low":["sharp2"]})");
        QCOMPARE(columns.at("departures").dump(), R"([{"id":"sharp3","action":"drop","reason":"constant"}])");
        QCOMPARE(columns.at("families").size(), 2U);
        QCOMPARE(runCli({"verify", folder}).status, 0);
        study.edit("columns.json", "sharp2", "cue");
        QCOMPARE(runCli({"verify", folder}).status, 2);
    }

    void proposesAFailingColumnOnlyInAFamilyThatThePlanNames() {
        SmallScreen study;
        const auto proposed = [&] {
            const features::ColumnReview review(study.screen());
            Names actions;
            for (const ReviewCandidate& candidate : review.candidates()) {
                actions.push_back(candidate.proposed.action);
            }
            return joined(actions, " ");
        };
        QCOMPARE(proposed(), "keep keep drop drop");
        study.plan["families"] = {{"sharp", "cue"}};
        QCOMPARE(proposed(), "keep keep drop keep");
        study.plan["families"] = {{"sharp", "sharp"}, {"alone", "cue"}};
        QCOMPARE(proposed(), "keep keep keep drop");
        study.edit("rows.csv", "1.5", "text");
        QCOMPARE(proposed(), "keep keep drop drop");
    }

    void keepsTheProposalsOfAnAppliedReviewUntilTheNextReport() {
        const Scratch stored;
        std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1/features", stored.path(),
                              std::filesystem::copy_options::recursive);
        const std::string folder = stored.path().string();
        QCOMPARE(runCli({"review", folder}).err, "");
        QCOMPARE(textOf(stored.json("review.json"), "reviewer"), "Reader");
        runCli({"run", folder});
        VERIFY_CONTAINS(runCli({"review", folder}).err, "afresh from the report: sharp3 (drop).");
    }

    void namesAnInvalidColumnThatIsKept() {
        SmallScreen study;
        study.edit("rows.csv", "1.5", "inf");
        study.screen();
        runCli({"review", study.path().string()});
        editDecision(study, 2, {{"action", "keep"}});
        VERIFY_CONTAINS(runCli({"apply", study.path().string()}).err, "is kept although it is INVALID");
        editDecision(study, 2, {{"reason", "mended later"}});
        VERIFY_CONTAINS(runCli({"apply", study.path().string()}).out, "Kept although INVALID: sharp3.");
        QCOMPARE(study.json("columns.json").at("invalid").dump(), R"(["sharp3"])");

        study.plan["title"] = "Renamed";
        study.screen();
        runCli({"export", study.path().string(), "--to", study / "packet.md"});
        VERIFY_CONTAINS(study.read("packet.md"), "applied to an earlier report");
        VERIFY_CONTAINS(study.read("packet.md"), "Nobody has ruled on this report");
    }

    void carriesDeparturesOverAndProposesTheRestAfresh() {
        SmallScreen study;
        study.screen();
        runCli({"review", study.path().string()});
        editDecision(study, 2, {{"action", "drop"}, {"reason", "constant"}});
        study.plan["gates"]["keep"]["rules"].erase("corpus");
        study.screen();
        const CliResult again = runCli({"review", study.path().string()});
        VERIFY_CONTAINS(again.out, "carried over 1 decision.");
        VERIFY_CONTAINS(again.err, "afresh from the report: cue (keep).");
        VERIFY_CONTAINS(runCli({"apply", study.path().string()}).err, "there is no reviewer");
        editDecision(study, 0, Json::object());
        QCOMPARE(runCli({"apply", study.path().string()}).status, 0);
        QCOMPARE(study.json("columns.json").at("drop").dump(), R"(["sharp3"])");
        QCOMPARE(study.json("columns.json").at("post_hoc").size(), 4U);
    }
};

GATEHOUSE_TEST(ColumnReviewTest)

} // namespace gatehouse::test

#include "ColumnReviewTest.moc"
