#include "core/catalog/Kinds.h"
#include "core/intake/assistant/Assistant.h"
#include "core/stats/Random.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/Ruling.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {
namespace {

/// 400 rows each of dev and eval, with a weak detector in use and a strong rival.
struct TemplateVisit : Scratch {
    using Cells = std::function<std::string(int row)>;

    Answers answers{{"higher", "positive"}, {"current", "weak"}};
    Job job;

    /// Even rows are real. `shift` is added to the rival's scores on eval.
    TemplateVisit(const std::string& fields, const Cells& cells, double shift = 0) {
        Random random(3);
        std::string table = fmt::format("id,split,label,{},weak,strong\n", fields);
        for (int row = 0; row < 800; ++row) {
            const bool isEval = row >= 400;
            const double weak = random.bell() + row % 2;
            const double strong = random.bell() + 4 * (row % 2) + (isEval ? shift : 0);
            table += fmt::format("c{},{},{},{},{:.3f},{:.3f}\n", row, isEval ? "eval" : "dev",
                                 row % 2 == 0 ? "real" : "ai", cells(row), weak, strong);
        }
        write("exports/all.csv", table);
    }

    Proposal propose() { return {allAssistants(), surveyFiles({path() / "exports"}, job), answers, job}; }
    Json population(const std::string& name) {
        return parseJson(propose().planText(), planFile).at("populations").at(name);
    }
    std::string helpOn(const std::string& key) {
        const Proposal proposal = propose();
        return std::ranges::find(proposal.questions(), key, &Question::key)->help;
    }
    RunOutcome lock() {
        study = propose().create(job).folder;
        freeze(kindNamed("sweep"), study, "Owner", "", job);
        return run(kindNamed("sweep"), study, job);
    }

    Path study;
};

TemplateVisit::Cells inTurn(int values) {
    return [values](int row) { return "v" + std::to_string(row / 2 % values); };
}

} // namespace

class TemplatesTest : public QObject {
    Q_OBJECT

private slots:
    void picksAShiftedDetectorOnlyIfRankingIsAllThatMatters() {
        for (const char* name : {"standing", "strict"}) {
            TemplateVisit steady("speaker", inTurn(10));
            steady.answers["gate"] = name;
            QCOMPARE(steady.lock().report.decision->pick, "strong");

            TemplateVisit shifted("speaker", inTurn(10), 20);
            shifted.answers["gate"] = name;
            const Report report = shifted.lock().report;
            QCOMPARE(report.decision->pick, "");
            QCOMPARE(report.rows.at(1).failed, Names{name + std::string("/ships-eval")});

            shifted.answers["ships"] = "ranking";
            sweep::RulingRequest request{
                .by = "Owner", .reportSha256 = shifted.lock().reportSha256, .candidate = "strong"};
            QCOMPARE(Study(shifted.study).lockedReport().decision->pick, "strong");
            VERIFY_REFUSES(sweep::ratify(shifted.study, request, shifted.job), "needs a reason. Fails as shipped");
            request.reason = "we set the threshold on site";
            sweep::ratify(shifted.study, request, shifted.job);
        }
    }

    void proposesSpeakersOrElseSourcesAsGroups() {
        const auto groupsWith = [](int speakers, int sources) {
            TemplateVisit visit("speaker,source",
                                [&](int row) { return inTurn(speakers)(row) + "," + inTurn(sources)(row); });
            return textOf(visit.population("eval"), "resample");
        };
        QCOMPARE(groupsWith(5, 6), "speaker");
        QCOMPARE(groupsWith(4, 6), "source");
    }

    void leavesTooFewSpeakersToThePerson() {
        // Nine in the key, but only four where the gain is measured.
        TemplateVisit visit("speaker", [](int row) { return row < 400 ? "d" + inTurn(5)(row) : inTurn(4)(row); });
        VERIFY_REFUSES(visit.propose().create(visit.job), "Rows belong together by");
        VERIFY_CONTAINS(visit.helpOn("all.csv:resample"), R"("eval" has only 4 groups. Luck cannot reach 0.05)");
        visit.answers["all.csv:resample"] = "speaker";
        QCOMPARE(visit.lock().report.rows.at(1).failed, Names{"standing/not-luck"});
        visit.answers["all.csv:resample"] = "";
        VERIFY_CONTAINS(visit.helpOn("all.csv:resample"), "every row counts as independent");
        QCOMPARE(visit.lock().report.decision->pick, "strong");
    }

    void saysWhyAFieldIsNotProposedAsGroups() {
        const auto butFakes = [](const std::string& cell) {
            return [cell](int row) { return row % 2 == 0 ? inTurn(10)(row) : cell; };
        };
        for (const auto& [field, cells, why] : std::vector<std::tuple<std::string, TemplateVisit::Cells, std::string>>{
                 {"source", inTurn(3), "only 3 groups"},
                 {"source", butFakes("tts"), "fewer than 3 groups"},
                 {"speaker", butFakes(""), "Some rows have no speaker"}}) {
            TemplateVisit visit(field, cells);
            QVERIFY(!visit.population("eval").contains("resample"));
            VERIFY_CONTAINS(visit.helpOn("all.csv:resample"), why);
            QCOMPARE(visit.lock().report.decision->pick, "strong");
        }
    }

    void proposesAFoldFieldThatTheFitRowsCanUse() {
        TemplateVisit visit("CV_Fold", [](int row) { return row < 400 ? std::to_string(row / 2 % 4) : ""; });
        visit.answers["all.csv:slices"] = Names{"CV_Fold"};
        QCOMPARE(textOf(visit.population("dev"), "folds"), "CV_Fold");
        QCOMPARE(textOfProblems(visit.propose().check(visit.job)), "");
        QVERIFY(visit.lock().report.rows.at(1).values.find("dev.even.macro"));
        visit.answers["all.csv:folds"] = "";
        VERIFY_CONTAINS(textOfProblems(visit.propose().check(visit.job)), "its key has folds");

        for (const TemplateVisit::Cells& unusable :
             std::vector<TemplateVisit::Cells>{[](int row) { return row < 400 ? "0" : "1"; },
                                               [](int row) { return row == 7 ? "" : inTurn(4)(row); }, inTurn(101)}) {
            TemplateVisit other("kfold", unusable);
            QVERIFY(!other.population("dev").contains("folds"));
        }
    }

    void gatesTheExampleSoThatItsPickHasNoCaution() {
        const Scratch scratch;
        const Path study = scratch / "voices";
        Job job;
        newExample(exampleNamed("sweep"), study);
        freeze(kindNamed("sweep"), study, "Owner", "", job);
        const RunOutcome outcome = run(kindNamed("sweep"), study, job);
        QCOMPARE(outcome.report.decision->pick, "add selfsup");
        QVERIFY(outcome.report.pick()->values.find("delta.wild.cautious.luck").value() <= 0.05);
        QCOMPARE(findNamed(outcome.report.rows, "add prosody")->failed, Names{"standing/wild gain"});
        QCOMPARE(findNamed(outcome.report.rows, "add highband")->failed, Names{"bake-off/robust"});
        sweep::ratify(study, {.by = "Owner", .reportSha256 = outcome.reportSha256, .candidate = "add selfsup"}, job);
        QCOMPARE(scratch.json("voices/review.json").at("cautions"), Json::array());
    }
};

GATEHOUSE_TEST(TemplatesTest)

} // namespace gatehouse::test

#include "TemplatesTest.moc"
