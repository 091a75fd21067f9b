#include "core/sweep/ruling/Predict.h"

#include "core/io/TableReader.h"
#include "core/stats/Random.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <cmath>

namespace gatehouse::test {
namespace {

/// Makes `rule` the only candidate, under a gate that anything passes.
void proposeOnly(SmallSweep& sweep, const std::string& rule) {
    sweep.set("/gates/gain/rules/hold", "\"hold.even <= 1\"");
    sweep.set("/candidates", R"({"good": {"gates": ["gain"], )" + rule + "}}");
}

Json ratifiedConstants(SmallSweep& sweep, const std::string& rule) {
    proposeOnly(sweep, rule);
    sweep.lock();
    sweep::RulingRequest request = sweep.request();
    request.reason = "some rows may lack scores";
    sweep.ratify(request);
    return sweep.json("study/constants.json");
}

/// `files` are as the command line gives them, but inside the data folder.
sweep::PredictRequest requestFor(const SmallSweep& sweep, const Names& files, const std::string& rows = "test.csv") {
    sweep::PredictRequest request{.constants = sweep / "study/constants.json",
                                  .rows = rows.empty() ? "" : (sweep / "data" / rows).string()};
    for (std::string file : files) {
        request.files.push_back(file.insert(file.find('=') + 1, (sweep / "data/").string()));
    }
    return request;
}

std::string predictedTable(const sweep::PredictRequest& request) {
    return sweep::predictionsTable(sweep::predict(request).predictions);
}

/// The owner's runner: it knows "weights", one tier of "e_rule" on a column of its own, and "platt".
std::optional<double> ownersRunner(const Json& constants, const std::map<std::string, double>& exported,
                                   const std::string& suppressor) {
    double score = 0;
    double sum = 0;
    for (const auto& [column, weight] : constants.at("weights").items()) {
        const auto reference = constants.at("rank_ref_inner_oof_sorted").at(column).get<std::vector<double>>();
        const auto below = std::ranges::count_if(reference, [at = exported.at(column)](double x) { return x < at; });
        score += weight.get<double>() * (static_cast<double>(below) / static_cast<double>(reference.size()));
        sum += weight > 0 ? weight.get<double>() : 99;
    }
    const Json& step = constants.at("e_rule");
    if (std::abs(sum - 1) > 1e-9 || (step.at("applied") == true && suppressor.empty())) {
        return std::nullopt;
    }
    if (step.at("applied") == true && score > step.at("base_rank_above").get<double>() &&
        exported.at(suppressor) < step.at("m3_logit_below").get<double>()) {
        score *= step.at("multiply_by").get<double>();
    }
    const auto platt = constants.at("platt").get<std::map<std::string, double>>();
    return 0.001 + 0.999 * (1 / (1 + std::exp(-(platt.at("a") * score + platt.at("b") + platt.at("prior_shift")))));
}

void addSingleTierSteps(SmallSweep& sweep) {
    sweep.set("/steps/onB", R"({"suppress": "b", "above": 0.3, "tiers": [{"below": 0, "times": 0.5}]})");
    sweep.set("/steps/onC", R"({"suppress": "c", "above": 0.2,
                                "tiers": [{"below": {"percentile_of_positives": 20}, "times": 0.4}]})");
}

void exportNegated(SmallSweep& sweep, const std::string& column) {
    for (SmallSweep::Clip& clip : sweep.clips) {
        clip.scores[column] *= -1;
    }
    sweep.writeData();
    sweep.set("/columns/" + column, R"({"higher": "negative", "file": )" + inQuotes(column + ".csv") + "}");
}

} // namespace

class PredictTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheRunnerItsKeysOnlyIfItWouldAgree() {
        const Names bases{R"("blend": {"a": 0.3, "c": 0.7})",
                          R"("blend": {"c": 0.7, "b": 0.2, "a": 0.1})",
                          R"("blend": {"a": 0, "c": 1})",
                          R"("blend": {"a": 1, "c": 2})",
                          R"("column": "c")",
                          R"("max": ["a", "c"])"};
        const Names steps{"", "", R"("onB")", R"("onB")", R"("onC")", R"("veto")", R"("floor")", R"("onB", "onC")"};
        const std::vector<std::pair<std::string, std::string>> currents{
            {R"("onB")", "b"}, {R"("veto")", "b"}, {R"("onC")", "c"}, {"", ""}};
        Random random(7);
        std::map<std::string, int> met;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            SmallSweep sweep(seed, 80);
            addSingleTierSteps(sweep);
            const auto& [currentSteps, suppressor] = currents[random.below(4)];
            sweep.set("/current/steps", "[" + currentSteps + "]");
            if (random.below(5) == 0) {
                exportNegated(sweep, random.below(2) == 0 ? "b" : "c");
            }
            const std::string& base = bases[random.below(6)];
            const std::string rule = base + R"(, "steps": [)" + steps[random.below(8)] + "]";
            proposeOnly(sweep, rule);
            const Report report = sweep.lock();
            if (rowOf(report, "good").verdict != Verdict::Pass) {
                continue; // the weak column came out the wrong way round
            }
            const bool warned = !sweep::presentStateOf(Study(sweep.study()), report, timeNow()).notes.empty();
            sweep.ratify(sweep.request());
            const Json constants = sweep.json("study/constants.json");
            QCOMPARE(constants.contains("weights"), !warned);
            QCOMPARE(constants.contains("e_rule"), !warned);
            ++met[warned ? "absent" : compactJson(constants.at("e_rule").at("applied"))];
            TableReader table(readFile(sweep / "study/predictions.tsv"), "predictions", {});
            for (const SmallSweep::Clip& clip : std::span(sweep.clips).last(warned ? 0 : 80)) {
                QVERIFY(table.next());
                QVERIFY2(table.number(1) == ownersRunner(constants, clip.scores, suppressor), rule.c_str());
            }
        }
        QVERIFY(met["absent"] >= 10 && met["true"] >= 3 && met["false"] >= 3);
    }

    void saysWhyTheRunnersKeysWillBeAbsent() {
        for (const auto& [rule, why] :
             {std::pair{R"("blend": {"a": 1, "c": 2})", "sum to 3, not 1"},
              {R"("column": "c")", "not a blend"},
              {R"("blend": {"c": 1}, "steps": ["veto"])", "veto has 2 tiers"},
              {R"("blend": {"c": 1}, "steps": ["floor"])", "floor pins"},
              {R"("blend": {"c": 1}, "steps": ["onB", "onC"])", "has 2 steps"},
              {R"("blend": {"c": 1}, "steps": ["onC"])", "suppresses with c and CURRENT with b"},
              {R"("blend": {"a": 1})", "a is negated"}}) {
            SmallSweep sweep;
            addSingleTierSteps(sweep);
            exportNegated(sweep, "a");
            sweep.set("/current/steps", R"(["onB"])");
            proposeOnly(sweep, rule);
            const Report report = sweep.lock();
            VERIFY_CONTAINS(sweep::outlookOf(Study(sweep.study()), report).runnerCaution, why);
        }
    }

    void leavesOutAColumnOfWeightZero() {
        SmallSweep without;
        const Json expected = ratifiedConstants(without, R"("blend": {"a": 0.3, "c": 0.7})");
        for (const char* file : {"late.csv", "short.csv"}) {
            SmallSweep sweep;
            sweep.write("data/short.csv", "id,score\nfit-0,1\n");
            sweep.set("/columns/b", inQuotes(file));
            const Json constants = ratifiedConstants(sweep, R"("blend": {"a": 0.3, "b": 0, "c": 0.7})");
            for (const char* key : {"weights", "rule", "rank_ref_inner_oof_sorted", "platt"}) {
                QCOMPARE(constants.at(key), expected.at(key));
            }
            QCOMPARE(sweep.read("study/predictions.tsv"), without.read("study/predictions.tsv"));
        }
    }

    void needsNoColumnThatAStackGaveNoWeight() {
        SmallSweep sweep;
        for (SmallSweep::Clip& clip : sweep.clips) { // b holds c's noise, which the regression would subtract
            clip.scores["b"] = clip.scores["c"] - (clip.positive ? 2.5 : 0);
        }
        sweep.clips.back().scores.erase("b");
        sweep.writeData();
        const Json constants = ratifiedConstants(sweep, R"("stack": ["b", "c"])");
        QCOMPARE(constants.at("rule").at("terms").size(), 1U);
        QCOMPARE(predictedTable(requestFor(sweep, {"c=c.csv"})), sweep.read("study/predictions.tsv"));
    }

    void reproducesThePredictionsOfEveryForm() {
        for (const std::string base :
             {R"("column": "c")", R"("blend": {"c": 2, "a": 0.3333333333333333})", R"("min": ["a", "c"])",
              R"("max": ["a", "c"])", R"("cascade": {"main": "a", "with": "c", "band": [20, 70]})",
              R"("stack": ["a", "b", "c"], "shrink": 0.2, "exclude": {"generator": ["g1"]})"}) {
            for (const char* steps : {"", R"("veto")", R"("floor", "onC")", R"("onC", "veto", "floor")"}) {
                SmallSweep sweep;
                addSingleTierSteps(sweep);
                sweep.clips[300].scores.erase("c");
                sweep.clips[301].scores.erase("ok");
                exportNegated(sweep, "c");
                ratifiedConstants(sweep, base + R"(, "steps": [)" + steps + "]");
                QCOMPARE(predictedTable(requestFor(sweep, {"ok=ok.csv", "a=a.csv", "b=b.csv", "c=c.csv"})),
                         sweep.read("study/predictions.tsv"));
            }
        }
    }

    void readsNewFilesAsTheStudyReadItsOwn() {
        SmallSweep sweep;
        std::string bare;
        std::string wide = "id,c,note,a\n";
        for (const SmallSweep::Clip& clip : std::span(sweep.clips).last(120)) {
            bare += "0 " + exact(clip.scores.at("c")) + " clips/" + clip.id + ".wav\n";
            wide += clip.id + "," + exact(clip.scores.at("c")) + ",x," + exact(clip.scores.at("a")) + "\n";
        }
        sweep.write("data/bare.txt", bare);
        sweep.write("data/wide.csv", wide);
        sweep.set("/ids", R"({"strip_prefixes": ["clips/"], "strip_suffixes": [".wav"]})");
        sweep.set("/columns/c", R"({"file": "c.csv", "for": {"test":
            {"file": "bare.txt", "header": ["score", "logit", "path"], "id": "path", "score": "logit"}}})");
        ratifiedConstants(sweep, R"("blend": {"a": 0.3, "c": 0.7})");
        const std::string expected = sweep.read("study/predictions.tsv");
        QCOMPARE(predictedTable(requestFor(sweep, {"a=a.csv", "c=bare.txt"})), expected);
        QCOMPARE(predictedTable(requestFor(sweep, {"wide.csv"}, "")), expected);
        const sweep::Predicted some = sweep::predict(requestFor(sweep, {"a=a.csv", "c=bare.txt", "b=b.csv"}, ""));
        QCOMPARE(sweep::predictionsTable(some.predictions), expected);
        VERIFY_CONTAINS(textOfProblems(some.warnings), "No prediction for 240 rows of 360");
        VERIFY_CONTAINS(textOfProblems(some.warnings), "does not use \"b\"");
    }

    void readsConstantsThatDoNotSayHowFilesWereRead() {
        const Path stored = sourceFolder() / "tests/fixtures/format-1/sweep";
        const Path data = stored / textOf(planDocument(viewOf(readFile(stored / planFile))).json(), "data");
        const Scratch scratch;
        sweep::PredictRequest request{stored / "constants.json",
                                      {"a=" + (data / "a.csv").string(), "c=" + (data / "c.csv").string()},
                                      data / "test.csv"};
        QCOMPARE(predictedTable(request), readFile(stored / "predictions.tsv").toStdString());

        scratch.write("c.csv", "path,score,logit\ntest-0.wav,0.9,2\n");
        request.files[1] = "c=" + (scratch / "c.csv").string();
        VERIFY_REFUSES(sweep::predict(request), "--id-field");
        request.idFields = {"id", "path"};
        VERIFY_REFUSES(sweep::predict(request), "--score-field c=NAME");
        request.scoreFields = {"c=logit"};
        VERIFY_REFUSES(sweep::predict(request), "--strip-suffix '.wav'");
        request.ids.suffixes = {".wav"};
        QCOMPARE(sweep::predict(request).predictions.size(), 1U);
    }

    void refusesWhatItCouldMisread() {
        SmallSweep sweep;
        ratifiedConstants(sweep, R"("blend": {"a": 0.3, "c": 0.7}, "steps": ["floor"])");
        const auto refusalWith = [&](const Names& files, const std::string& text = "") {
            sweep.write("data/new.csv", text);
            return refusalOf([&] { sweep::predict(requestFor(sweep, files)); });
        };
        const Names newC{"a=a.csv", "ok=ok.csv", "c=new.csv"};
        VERIFY_CONTAINS(refusalWith({"a=a.csv", "c=c.csv"}), "add ok=FILE");
        VERIFY_CONTAINS(refusalWith({"a=a.csv", "a=c.csv"}), "two files");
        VERIFY_CONTAINS(refusalWith({"a.csv", "c.csv"}), "Only one table");
        VERIFY_CONTAINS(refusalWith({"a=a.csv", "c=c.csv", "ok=ok.csv", "b.csv"}), "nothing to add");
        VERIFY_CONTAINS(refusalWith({"ok=ok.csv", "a.csv"}), "has no field \"a\"");
        VERIFY_CONTAINS(refusalWith({"a=a.csv", "ok=ok.csv", "new.csv"}, "id,c,score\ntest-1,1,2\n"), "could be");
        VERIFY_CONTAINS(refusalWith(newC, "id,score\ntest-1,high\n"), "new.csv:2: the score \"high\"");
        VERIFY_CONTAINS(refusalWith(newC, "id,score\ntest-1,1\ntest-1,2\n"), "appears twice");
        VERIFY_CONTAINS(refusalWith(newC, "id,score\ntest-1,\n"), "no score for c");
        VERIFY_CONTAINS(refusalWith({"a=a.csv", "c=c.csv", "ok=new.csv"}, "id,score\ntest-1.wav,0\n"), "none of its");

        const Json whole = sweep.json("study/constants.json");
        for (const auto& [pointer, fault] : {std::pair{"/platt/a", "platt"},
                                             {"/rule/steps/0/subtract", "subtract"},
                                             {"/rule/negated", "negated"},
                                             {"/rank_ref_inner_oof_sorted/a/3", "rising order"},
                                             {"/rule", "has no \"rule\""}}) {
            Json damaged = whole;
            damaged[Json::json_pointer(pointer)] = nullptr;
            sweep.write("study/constants.json", prettyJson(damaged));
            VERIFY_CONTAINS(refusalWith(newC), fault);
        }
    }

    void worksFromTheCommandLine() {
        SmallSweep sweep;
        proposeOnly(sweep, R"("column": "c")");
        sweep.lock();
        VERIFY_CONTAINS(runCli({"show", sweep.study(), "good"}).err, "not a blend");
        VERIFY_CONTAINS(runCli({"ratify", sweep.study(), "--candidate", "good", "--by", "Owner", "--report-sha256",
                                sweep.request().reportSha256, "--reason", "few rows"})
                            .err,
                        "not a blend");
        Names line{"predict", sweep / "study/constants.json", sweep / "data/c.csv", "--rows", sweep / "data/test.csv"};
        QCOMPARE(runCli(line).out, sweep.read("study/predictions.tsv"));
        line.insert(line.end(), {"--to", sweep / "again.tsv"});
        QCOMPARE(runCli(line).status, 0);
        QCOMPARE(sweep.read("again.tsv"), sweep.read("study/predictions.tsv"));
        VERIFY_CONTAINS(runCli(line).err, "exists already");
    }
};

GATEHOUSE_TEST(PredictTest)

} // namespace gatehouse::test

#include "PredictTest.moc"
