#include "core/exports/Export.h"
#include "core/io/Sha256.h"
#include "core/io/TableReader.h"
#include "core/report/ReportText.h"
#include "core/stats/Logistic.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "tests/support/Check.h"
#include "tests/support/Naive.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

using ScoreOf = std::function<double(const std::string& column)>;

/// What a user's runner does with constants.json, for a blend and its steps.
double runnerProbability(const Json& constants, const ScoreOf& scoreOf) {
    double score = 0;
    for (const auto& [column, weight] : constants.at("rule").at("blend").items()) {
        const auto& reference = constants.at("rank_ref_inner_oof_sorted").at(column).get_ref<const Json::array_t&>();
        const auto below = std::ranges::lower_bound(reference, Json(scoreOf(column)), std::less()) - reference.begin();
        score += weight.get<double>() * (static_cast<double>(below) / static_cast<double>(reference.size()));
    }
    bool pinned = false;
    for (const Json& step : constants.at("rule").at("steps")) {
        if (step.contains("pin") && scoreOf(step.at("pin")) == 0) {
            pinned = true;
            score -= step.at("subtract").get<double>();
        } else if (step.contains("suppress") && score > step.at("above").get<double>()) {
            const auto tiers = step.at("tiers").get<std::map<double, double>>();
            const auto deepest = tiers.upper_bound(scoreOf(step.at("suppress")));
            score *= deepest == tiers.end() ? 1 : deepest->second;
        }
    }
    const auto platt = constants.at("platt").get<std::map<std::string, double>>();
    return pinned ? 0.001 * sigmoid(score)
                  : 0.001 + 0.999 * sigmoid(platt.at("a") * score + platt.at("b") + platt.at("prior_shift"));
}

std::map<std::string, double> scoresByBaseName(const Path& file, const char* id, const char* score) {
    TableReader table(readFile(file), file.string(), {});
    std::map<std::string, double> scores;
    for (const std::size_t idField = table.require(id), scoreField = table.require(score); table.next();) {
        scores.emplace(baseName(table.cell(idField)), table.number(scoreField).value_or(1));
    }
    return scores;
}

/// Why `rule` refuses; "(no refusal)" as well if it changes a file.
std::string harmlessRefusal(const SmallSweep& sweep, const std::function<void()>& rule) {
    const FolderContents before = sweep.contents();
    const std::string refusal = refusalOf(rule);
    return sweep.contents() == before ? refusal : "(no refusal)";
}

std::string ratifyRefusal(const SmallSweep& sweep, const sweep::RulingRequest& request) {
    return harmlessRefusal(sweep, [&] { sweep.ratify(request); });
}

std::string keepRefusal(const SmallSweep& sweep, const sweep::RulingRequest& request) {
    return harmlessRefusal(sweep, [&] { sweep::keep(sweep.study(), request); });
}

} // namespace

class RulingTest : public QObject {
    Q_OBJECT

private slots:
    void writesConstantsThatGiveThePredictions() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", "\"hold.even <= 1\"");
        sweep.remove("/candidates/bad");
        sweep.set("/candidates/good/steps", R"(["veto", "floor"])");
        sweep.set("/carry", R"({"sample_rate": 16000})");
        sweep.lock();
        sweep.ratify(sweep.request());
        const Json constants = sweep.json("study/constants.json");
        QVERIFY(constants.at("sample_rate") == 16000);
        QVERIFY2(!constants.contains("weights") && !constants.contains("e_rule"), "those cannot describe a pin");
        const auto predictions = scoresByBaseName(sweep / "study/predictions.tsv", "filename", "cm-score");
        QCOMPARE(predictions.size(), 120U);
        for (const SmallSweep::Clip& clip : std::span(sweep.clips).last(120)) {
            VERIFY_NEAR(predictions.at(clip.id),
                        runnerProbability(constants, [&](const std::string& column) { return clip.scores.at(column); }),
                        1e-15);
            QCOMPARE(predictions.at(clip.id) < 0.001, clip.scores.at("ok") == 0);
        }
    }

    void ratifiesTheStandingRuleOnRealScores() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("standing-rule")) {
            QSKIP("The reference studies are not beside the project.");
        }
        const Path study = scratch / "studies/standing-rule";
        const Json plan = scratch.json("studies/standing-rule/plan.json");
        const std::string owner = plan.value("owner", "Owner");
        Job job;
        freeze(sweep::kind(), study, owner, "", job);
        const RunOutcome outcome = run(sweep::kind(), study, job);
        sweep::ratify(study, {owner, outcome.reportSha256, "as planned", outcome.report.decision->pick}, job);
        QCOMPARE(scratch.json("studies/standing-rule/review.json").at("ruling"), "ratify");

        std::map<std::string, std::map<std::string, double>> columns;
        const Json constants = scratch.json("studies/standing-rule/constants.json");
        const auto predictions = scoresByBaseName(study / "predictions.tsv", "filename", "cm-score");
        QCOMPARE(static_cast<double>(predictions.size()), valueOf(outcome.report, constants.at("final"), "test.rows"));
        for (const auto& prediction : predictions) {
            const auto scoreOf = [&](const std::string& column) {
                if (!columns.contains(column)) {
                    const Json& spec = plan.at("columns").at(column);
                    const std::string file = spec.is_string() ? spec : spec.at("file");
                    const std::string field = textOf(spec, "score").empty() ? "logit" : textOf(spec, "score");
                    columns[column] = scoresByBaseName(study / textOf(plan, "data") / file, "path", field.c_str());
                }
                return columns[column].at(prediction.first);
            };
            VERIFY_NEAR(prediction.second, runnerProbability(constants, scoreOf), 1e-15);
        }
    }

    void givesRunnersTheirKeysForAWholeRule() {
        SmallSweep sweep;
        sweep.set("/gates/gain/rules/hold", "\"hold.even <= 1\"");
        sweep.set("/steps/veto/tiers", R"([{"below": -0.2, "times": 0.5}])");
        sweep.set("/current/steps", R"(["veto"])");
        sweep.set("/candidates/good/steps", R"(["veto"])");
        sweep.set("/columns/c", R"({"file": "c.csv", "model": "model.bin"})");
        sweep.write("data/model.bin", "weights");
        sweep.remove("/candidates/bad");
        sweep.lock();
        sweep.ratify(sweep.request());
        const Json constants = sweep.json("study/constants.json");
        QCOMPARE(compactJson(constants.at("weights")), R"({"a":0.3,"c":0.7})");
        QCOMPARE(compactJson(constants.at("e_rule").at("tiers")), "[[-0.2,0.5]]");
        QCOMPARE(textOf(constants.at("models"), "c"), sha256("weights"));
    }

    void refusesEitherRulingWithoutTheOwnerAndTheLatestReport() {
        for (const auto refusal : {ratifyRefusal, keepRefusal}) {
            SmallSweep sweep;
            sweep.freezePlan();
            VERIFY_CONTAINS(refusal(sweep, sweep.request()), "no locked report");
            sweep.lock();
            const sweep::RulingRequest first = sweep.request();
            VERIFY_CONTAINS(refusal(sweep, {"Guest", first.reportSha256, "", "good"}), "Only the owner");
            VERIFY_CONTAINS(refusal(sweep, {"", first.reportSha256, "", "good"}), "Give your name");
            VERIFY_CONTAINS(refusal(sweep, {"Owner", "", "", "good"}), "latest report");
            sweep.set("/title", "\"Again\"");
            sweep.lock();
            VERIFY_CONTAINS(refusal(sweep, first), "latest report");
        }
    }

    void ratifiesOnlyACleanPick() {
        SmallSweep sweep;
        sweep.lock();
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request("bad")), "does not pass");
        sweep.write("study/constants.json", "{}");
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request()), "constants.json: exists already");
        std::filesystem::remove(sweep / "study/constants.json");
        sweep.set("/gates/gain/rules/hold", "\"delta.hold.even >= 1\"");
        sweep.freezePlan();
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request()), "amended after the report");
        sweep.lock();
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request()), "no pick");
        sweep.set("/gates/gain/rules/hold", "\"delta.hold.even >= 0.1\"");
        sweep.lock();
        sweep::RulingRequest request = sweep.request();
        request.reason = "";
        VERIFY_CONTAINS(ratifyRefusal(sweep, request), "needs a reason. Post hoc");
        request.reason = "the first bar stands";
        VERIFY_CONTAINS(sweep.ratify(request).summary, "ratified good (post hoc, fails as shipped)");
    }

    void ratifiesNothingThatARecomputationDisputes() {
        const SmallSweep sweep;
        Report forged = sweep.lock();
        forged.decision->pick = "bad";
        std::ranges::find(forged.rows, "bad", &Row::name)->verdict = Verdict::Pass;
        StudyWriter(sweep.study()).commit({.type = "run"}, {{reportFile, prettyJson(toJson(forged))}});
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request("bad")), "a recomputation disagrees");
        VERIFY_CONTAINS(textOfProblems(sweep.verified()), "a recomputation disagrees");
    }

    void keepsWithWhatIsKnownAndThenIsFinal() {
        SmallSweep sweep;
        sweep.set("/columns/b", "\"late.csv\"");
        sweep.lock();
        const auto lost = sweep::addSpotCheck(Study(sweep.study()), {"hold", "hold-1", "unsure", "", "Checker"});
        std::filesystem::remove_all(sweep.study() / sweep::spotCheckFolder);
        sweep::addSpotCheck(Study(sweep.study()), {"hold", "hold-2", "unsure", "", "Checker"}, {lost});
        QCOMPARE(sweep::spotChecksOf(Study(sweep.study())).size(), 2U);
        std::filesystem::remove_all(sweep.study() / sweep::spotCheckFolder);
        sweep::addSpotCheck(Study(sweep.study()), {"hold", "hold-1", "unsure", "", "Checker"});
        sweep::addSpotCheck(Study(sweep.study()), {"hold", "hold-1", "label wrong", "hum", "checker"});
        VERIFY_REFUSES(sweep::addSpotCheck(Study(sweep.study()), {"test", "test-1", "unsure", "", "Checker"}),
                       "not a labelled");
        sweep.edit("data/c.csv", "fit-1,", "fit-1,1");
        VERIFY_CONTAINS(sweep::keep(sweep.study(), sweep.request()).summary, "Still NOT RUN: bad");
        const Json review = sweep.json("study/review.json");
        QCOMPARE(review.at("spot_checks").size(), 1U);
        QCOMPARE(textOf(review.at("spot_checks")[0], "mark"), "label wrong");
        QVERIFY(!sweep.has("study/constants.json"));

        Job job;
        VERIFY_CONTAINS(keepRefusal(sweep, sweep.request()), "final");
        VERIFY_CONTAINS(ratifyRefusal(sweep, sweep.request()), "final");
        VERIFY_CONTAINS(harmlessRefusal(sweep, [&] { sweep.freezePlan(); }), "final");
        VERIFY_CONTAINS(harmlessRefusal(sweep, [&] { run(sweep::kind(), sweep.study(), job); }), "final");
    }

    void writesShortPredictionsOnlyWithAReason() {
        SmallSweep sweep;
        sweep.clips.back().scores.erase("c");
        sweep.writeData();
        sweep.set("/populations/again", R"({"rows": "test.csv", "labelled": false})");
        sweep.lock();
        sweep.write("study/review.json", "my notes");
        sweep::RulingRequest request = sweep.request();
        request.reason = "";
        VERIFY_CONTAINS(ratifyRefusal(sweep, request), "missing for 1 row of test and 1 row of again");
        request.reason = "that clip is corrupt";
        VERIFY_CONTAINS(sweep.ratify(request).summary, "missing for 1 row of test");
        QCOMPARE(sweep.read("study/review-backups/review.json"), "my notes");
    }

    void startsTheNextStudyAfterInputsHaveMovedOn() {
        SmallSweep sweep;
        sweep.set("/candidates/bad", R"({"blend": {"a": 0.1, "b": 0.9}})");
        sweep.lock();
        sweep.ratify(sweep.request());
        sweep.write("data/c.csv", sweep.read("data/c.csv") + "new,1\n");
        Job job;
        newStudyFrom(sweep::kind(), Study(sweep.study()), sweep / "next", job);
        sweep.edit("next/plan.json", R"("a": 0.1, "b": 0.9)", R"("b": 0.9, "a": 0.1)");
        freeze(sweep::kind(), sweep / "next", "Owner", "", job);
        VERIFY_CONTAINS(joined(rowOf(run(sweep::kind(), sweep / "next", job).report, "bad").postHoc), "had been seen");
    }

    void keepsByDefaultAfterTheDeadline() {
        SmallSweep sweep;
        sweep.set("/deadline", "\"2090-01-01T12:00:00+02:00\"");
        sweep.lock();
        sweep::RulingRequest late = sweep.request();
        late.now = parseTime("2090-01-01T10:00:01Z").value();
        VERIFY_CONTAINS(ratifyRefusal(sweep, late), "keep, by default");
        sweep.set("/deadline", "\"2091-01-01T12:00:00+02:00\"");
        VERIFY_REFUSES(sweep.freezePlan(late.now), "cannot move");
        VERIFY_CONTAINS(sweep::keep(sweep.study(), late).summary, "by default");
    }

    void showsNoPickThatCannotBeRatified() {
        SmallSweep late;
        late.set("/deadline", "\"2001-01-01T12:00:00Z\"");
        late.freezePlan();
        for (const char* command : {"run", "show"}) {
            const std::string shown = runCli({command, late.study()}).out;
            VERIFY_CONTAINS(shown, "KEEP · by default");
            QVERIFY(shown.find("PICK") == std::string::npos);
        }
        Job job;
        exportStudy(sweep::kind(), Study(late.study()), late / "late.md", job);
        VERIFY_CONTAINS(late.read("late.md"), "# Small\n\nKEEP · by default");
        QCOMPARE(textOfProblems(late.verified()), "");

        const SmallSweep kept;
        kept.lock();
        VERIFY_CONTAINS(shownReport(sweep::kind(), Study(kept.study())).headline, "PICK good");
        sweep::keep(kept.study(), kept.request());
        VERIFY_CONTAINS(shownReport(sweep::kind(), Study(kept.study())).headline, "KEEP · Owner kept");

        SmallSweep ratified;
        ratified.set("/deadline", "\"2090-01-01T12:00:00Z\"");
        const Report report = ratified.lock();
        ratified.ratify(ratified.request());
        QCOMPARE(sweep::presentStateOf(Study(ratified.study()), report, *parseTime("2091-01-01T12:00:00Z")).headline,
                 report.headline);
    }

    void losesNoValueInAnExport() {
        SmallSweep sweep;
        sweep.write("data/lab.json", R"({"p": 3e-18, "long": 0.00012345678901234567, "n": 100000})");
        sweep.set("/candidates/good/evidence", "\"lab.json\"");
        sweep.set("/candidates/good/known", R"(["evidence.p <= 1e-9"])");
        const Report report = sweep.lock();
        Job job;
        exportStudy(sweep::kind(), Study(sweep.study()), sweep / "all.csv", job);
        VERIFY_CONTAINS(sweep.read("all.csv"), ",3e-18,0.00012345678901234567,100000");
        const Row& good = rowOf(report, "good");
        const Names columns{"evidence.p", "evidence.long"};
        VERIFY_CONTAINS(tableOf(report, {&good}, columns).markdown(), "| 3e-18 | 0.0001 |");
        VERIFY_CONTAINS(tableOf(report, {&good}, columns, Digits::All).delimited(';'), "0.00012345678901234567");
        VERIFY_CONTAINS(sweep.read("study/REPORT.md"), "3e-18, needs ≤ 1e-09");
        VERIFY_CONTAINS(rowForTerminal(good), " 3e-18\n");
    }

    void recordsAPageThatIsWordedAnew() {
        const SmallSweep sweep;
        sweep.lock();
        StudyWriter(sweep.study()).commit({.type = "run"}, {{reportPageFile, "as an earlier version put it"}});
        sweep.lock();
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void startsTheNextStudyFromTheRatifiedRule() {
        const SmallSweep sweep;
        const Report first = sweep.lock();
        sweep.ratify(sweep.request());
        Job job;
        newStudyFrom(sweep::kind(), Study(sweep.study()), sweep / "later/next", job);
        freeze(sweep::kind(), sweep / "later/next", "Owner", "", job);
        const Report next = run(sweep::kind(), sweep / "later/next", job).report;
        QVERIFY(next.sound && !rowOf(next, "CURRENT").gates.empty());
        QCOMPARE(valueOf(next, "CURRENT", "hold.even"), valueOf(first, "good", "hold.even"));
        VERIFY_CONTAINS(joined(rowOf(next, "bad").postHoc), "on hold, in \"Small\"");
    }
};

GATEHOUSE_TEST(RulingTest)

} // namespace gatehouse::test

#include "RulingTest.moc"
