#include "core/io/Sha256.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/brief/BriefTable.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/brief/TableWords.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <QRegularExpression>

namespace gatehouse::test {
namespace {

/// Of 400 items, "old" gets 100 wrong. "good" fixes 80 and breaks 8, "cheap" fixes 2 and breaks 3, and "poor" breaks
/// 100.
class FourModels : public Scratch {
public:
    FourModels() {
        std::string items = "id,label,lang\n";
        for (int i = 0; i < count; ++i) {
            items += fmt::format("q{},c{},{}\n", i, i % 3, i % 50 == 0 ? "de" : "en");
        }
        write("data/items.csv", items);
        writeModel("old", 40, [](int i) { return i % 4 == 1; });
        writeModel("good", 100, [](int i) { return i % 20 == 1 || i % 50 == 0; });
        writeModel("cheap", 10, [](int i) { return (i % 4 == 1 && i > 5) || i == 2 || i == 6 || i == 10; });
        writeModel("poor", 5, [](int i) { return i % 2 == 1; });
    }

    void writeModel(const std::string& name, int cents, const std::function<bool(int)>& errs) const {
        std::string table = "id,answer,cents\n";
        for (int i = 0; i < count; ++i) {
            table += fmt::format("q{},c{},{}\n", i, (i + (errs(i) ? 1 : 0)) % 3, cents);
        }
        write("data/" + name + ".csv", table);
    }

    void set(const std::string& pointer, const std::string& json) {
        plan_[Json::json_pointer(pointer)] = parseJson(json, pointer);
    }
    /// Makes `model` the only candidate, under one gate of these rules.
    void gate(const std::string& model, const std::string& rules) {
        set("/candidates", fmt::format(R"({{"{0}": {{"column": "{0}", "gates": ["g"]}}}})", model));
        set("/gates/g/rules", rules);
    }

    std::string study() const { return path() / "study"; }
    CliResult check() const {
        write("study/plan.json", prettyJson(plan_));
        return runCli({"check", study()});
    }
    sweep::Brief lock() const {
        write("study/plan.json", prettyJson(plan_));
        Job job;
        freeze(sweep::kind(), study(), "Owner", Study(study()).isFrozen() ? "amended" : "", job);
        run(sweep::kind(), study(), job);
        return brief();
    }
    sweep::Brief brief() const {
        Job job;
        return sweep::briefOf(sweep::LockedSweep(Study(study()), job), "", job);
    }
    CliResult rule(Names command) const {
        command.insert(command.begin() + 1,
                       {study(), "--by", "Owner", "--report-sha256", Study(study()).recordedHash(reportFile)});
        return runCli(command);
    }

private:
    static constexpr int count = 400;

    Json plan_ = parseJson(R"({
        "format": 1, "kind": "sweep", "title": "Models", "data": "../data", "bootstrap": {"replicates": 400},
        "metrics": {"accuracy": {"accuracy": "answer"}, "price": {"mean": "cents", "better": "lower"}},
        "populations": {"test": {"rows": "items.csv", "slices": ["lang"]}},
        "columns": {"old": "old.csv", "good": "good.csv", "cheap": "cheap.csv", "poor": "poor.csv"},
        "current": {"column": "old"},
        "candidates": {"good": {"column": "good", "gates": ["g"]}, "poor": {"column": "poor", "gates": ["g"]}},
        "gates": {"g": {"rules": {"gain": "delta.test.accuracy >= 0.02", "fair": "test.price <= 3 * current.test.price"}}}
    })",
                           "the plan");
};

std::string cautionsInWords(const sweep::Brief& brief) {
    Names lines(brief.cautions.size());
    std::ranges::transform(brief.cautions, lines.begin(), sweep::cautionInWords);
    return joined(lines, "\n");
}

} // namespace

class ModelsRulingTest : public QObject {
    Q_OBJECT

private slots:
    void tellsAPickInItsMetricsOwnNameAndDirection() {
        const FourModels models;
        const sweep::Brief brief = models.lock();
        QCOMPARE(sweep::findingInWords(brief), "good passes and is the pick, with no caution.");
        QVERIFY(!brief.held);
        QCOMPARE(sweep::gainFigure(*brief.gain, 2), "0.18");
        QCOMPARE(sweep::inkOfGain(*brief.gain), Ink::Pass);
        VERIFY_CONTAINS(sweep::gainInWords(*brief.gain, 2),
                        "test.accuracy is 0.93 against CURRENT's 0.75: a gain of 0.18");
        QVERIFY(brief.gain->interval->p5 > 0.12 && brief.gain->interval->p95 < 0.24);
        // 60 cents must not push the broken slice aside, nor be told again for each slice.
        QCOMPARE(sweep::worseInWords(brief),
                 "It is worse than CURRENT in test[lang=de].accuracy by 1, test.price by 60.");
        QCOMPARE(
            sweep::runnerUpInWords(brief),
            "poor fails g/gain. Beside good, it is better in test.price by 95, and worse in test.accuracy by 0.43.");
        const TextTable table = sweep::tableOfBrief(brief).value().text;
        QCOMPARE(joined(table.lines.at(1), "|"),
                 "test.accuracy|0.9300|0.7500|fixes 80 of 400 (20.0%)|breaks 8 of 400 (2.0%)");
        QCOMPARE(joined(table.lines.at(2), "|"), "test.price|100.0000|40.0000|0 of 400 (0.0%)|400 of 400 (100.0%)");
    }

    void ratifiesAModelByItsHashesAndPredictsNothing() {
        FourModels models;
        models.write("data/weights.bin", "weights");
        models.set("/columns/good", R"({"file": "good.csv", "model": "weights.bin"})");
        models.set("/carry", R"({"team": "search"})");
        const sweep::Brief brief = models.lock();
        const CliResult ratified = models.rule({"ratify", "--candidate", "good"});
        VERIFY_CONTAINS(ratified.out, sweep::briefForTerminal(brief));
        QCOMPARE(ratified.err, "");
        const auto hashed = [&](const std::string& file) { return Json{{file, sha256(models.read("data/" + file))}}; };
        const Json constants = models.json("study/constants.json");
        QCOMPARE(constants.at("model"), Json({{"name", "good"},
                                              {"outputs", hashed("good.csv")},
                                              {"items", hashed("items.csv")},
                                              {"weights", hashed("weights.bin")}}));
        QCOMPARE(constants.at("team"), "search");
        QCOMPARE(models.json("study/review.json").at("candidate"), "good");
        VERIFY_CONTAINS(
            runCli({"predict", models / "study/constants.json", models / "data/good.csv", "--to", models / "out.tsv"})
                .err,
            "names a whole model, \"good\"");
        QCOMPARE(runCli({"export", models.study(), "--to", models / "package.zip"}).status, 0);
        std::filesystem::remove_all(models / "data");
        QCOMPARE(runCli({"verify", models / "package.zip"}).status, 0);
    }

    void saysNothingOfDetectors() {
        const FourModels models;
        models.lock();
        const Report report = Study(models.study()).lockedReport();
        QCOMPARE(sweep::columnsForPeople(report), (Names{"test.accuracy", "test.price"}));
        QCOMPARE(sweep::headingInWords(report, ValueKey::parse("test.price")).title, "price\nlower is better");
        const CliResult kept = models.rule({"keep"});
        VERIFY_CONTAINS(kept.out, "Owner kept the current model");
        QCOMPARE(runCli({"export", models.study(), "--to", models / "packet.html"}).status, 0);
        const std::string packet =
            QString::fromStdString(models.read("packet.html")).remove(QRegularExpression("<[^>]*>")).toStdString();
        VERIFY_CONTAINS(packet, "fixes 80 of 400");
        Document plan = planDocument(models.read("study/plan.json"));
        std::string described;
        for (const PlanSection& section : sweep::kind().describe(plan)) {
            described += section.heading;
            for (const auto& [name, words] : section.entries) {
                described += words;
            }
        }
        VERIFY_CONTAINS(described, R"(The mean of "cents". Lower is better.)");
        VERIFY_CONTAINS(described, "the gain over CURRENT: above 0 is better");
        for (const char* word : {"cost", "threshold", "false alarm", "positive", "negative", "score", "detect"}) {
            for (const std::string& text : {kept.out, packet, described, models.read("study/REPORT.md")}) {
                QVERIFY2(folded(text).find(word) == std::string::npos, word);
            }
        }
    }

    void countsAnErrorThatFallsAsAGain() {
        FourModels models;
        std::string table = "id,label,old,good\n";
        for (int i = 0; i < 40; ++i) {
            table += fmt::format("s{},{},{},{}\n", i, 10 * i, 10 * i + 8, 10 * i - (i < 4 ? 12 : 2));
        }
        models.write("data/wide.csv", table);
        models.set("/metrics", R"({"mae": {"mae": "{column}"}})");
        models.set("/populations/test", R"({"rows": "wide.csv"})");
        models.set("/columns", R"({"old": "wide.csv", "good": "wide.csv"})");
        models.gate("good", R"({"gain": "test.mae <= 0.75 * current.test.mae"})");
        const sweep::Brief brief = models.lock();
        VERIFY_CONTAINS(sweep::gainInWords(*brief.gain, 0), "test.mae is 3 against CURRENT's 8: a gain of 5");
        QCOMPARE(brief.gainWorthHaving, 2);
        QCOMPARE(sweep::tableOfBrief(brief)->text.lines.at(1).back(), "4 of 40 (10.0%)");

        models.rule({"ratify", "--candidate", "good"});
        models.write("data/later.csv", replacedAll(table, "id,label,old,good", "id,label,newer,good"));
        QCOMPARE(runCli({"new", models / "next", "--from", models.study(), "--add", models / "data/later.csv"}).status,
                 0);
        QCOMPARE(compactJson(models.json("next/plan.json").at("columns")),
                 R"({"good":"wide.csv","newer":"later.csv"})");
    }

    void weighsACheaperModelByWhatItMayLose_data() {
        QTest::addColumn<QString>("saving");
        QTest::addColumn<QString>("decision");
        QTest::newRow("against CURRENT") << "test.price <= 0.5 * current.test.price" << "test.accuracy";
        QTest::newRow("a constant") << "test.price <= 20" << "test.price";
        QTest::newRow("a gain") << "delta.test.price > 0" << "test.accuracy";
    }

    void weighsACheaperModelByWhatItMayLose() {
        const QFETCH(QString, saving);
        const QFETCH(QString, decision);
        FourModels models;
        models.set("/metrics",
                   R"({"price": {"mean": "cents", "better": "lower"}, "accuracy": {"accuracy": "answer"}})");
        models.gate("cheap", fmt::format(R"({{"held": "delta.test.accuracy.p5 >= -0.02", "saves": "{}"}})",
                                         saving.toStdString()));
        models.set("/decision/best", inQuotes(decision.toStdString()));
        const sweep::Brief brief = models.lock();
        QCOMPARE(cautionsInWords(brief), "");
        QCOMPARE(brief.gain.value().cell.text(), "test.price");
        QCOMPARE(brief.gain->gain(), 30);
        QCOMPARE(sweep::gainFigure(brief.held.value(), 4), "−0.0025");
        VERIFY_NEAR(brief.held->interval->p5,
                    valueOf(Study(models.study()).lockedReport(), "cheap", "delta.test.accuracy.p5"), 1e-12);
        VERIFY_CONTAINS(sweep::briefForTerminal(brief), "allow a loss of 0.02, and the interval stays within that.");
    }

    void takesASavingFromEvidence() {
        FourModels models;
        models.write("data/cheap.json", R"({"price": 3})");
        models.gate("cheap", R"({"held": "delta.test.accuracy.p5 >= -0.02", "saves": "evidence.price <= 5"})");
        models.set("/candidates/cheap/evidence", R"("cheap.json")");
        const sweep::Brief brief = models.lock();
        QVERIFY(brief.isPick && brief.held && !brief.gain && brief.cautions.empty());
        QCOMPARE(sweep::returnInWords(brief), "evidence.price is 3, needs ≤ 5.");
    }

    void cautionsWhereTheLossCouldBeMoreThanIsAllowed() {
        FourModels models;
        models.gate("cheap", R"({"held": "delta.test.accuracy >= -0.003", "saves": "test.price <= 20"})");
        VERIFY_CONTAINS(cautionsInWords(models.lock()),
                        "May be luck: its gates allow a loss of 0.003 on test.accuracy, but the true loss may be 0.01");
        VERIFY_CONTAINS(models.rule({"ratify", "--candidate", "cheap"}).err, "needs a reason");
    }

    void cautionsAgainstLuckWhereALaxGateAsksNothingInReturn() {
        FourModels models;
        models.gate("cheap", R"({"lax": "delta.test.accuracy >= -0.5"})");
        VERIFY_CONTAINS(cautionsInWords(models.lock()), "May be luck: its luck on test.accuracy is");
    }

    void tellsWhyNoModelPasses_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("finding");
        QTest::newRow("dear") << "good" << R"("delta.test.accuracy > 0", "b": "test.price <= 50")"
                              << "good has a gain that is not luck, but it fails g/b.";
        QTest::newRow("equal") << "cheap" << R"("delta.test.accuracy >= 0.1")"
                               << "Nothing is better: these items would have shown a gain of 0.1,";
        QTest::newRow("a tenth of the errors")
            << "poor" << R"("delta.test.accuracy.luck <= 0.05")" << "a gain of 0.025,";
        QTest::newRow("few") << "cheap" << R"("delta.test.accuracy >= 0.001")"
                             << "too few items to tell: a gain of 0.001";
        QTest::newRow("held") << "cheap" << R"("delta.test.accuracy.p5 >= -0.02", "b": "test.price <= 1")"
                              << "cheap is within 0.02 of CURRENT on test.accuracy, but it fails g/b.";
        QTest::newRow("perhaps held") << "cheap" << R"("delta.test.accuracy.p5 >= -0.003", "b": "test.price <= 20")"
                                      << "too few items to tell whether cheap is within 0.003";
        QTest::newRow("lost") << "poor" << R"("test.accuracy >= 0.7", "b": "test.price <= 20")"
                              << "poor is not within 0.05 of CURRENT on test.accuracy";
    }

    void tellsWhyNoModelPasses() {
        const QFETCH(QString, model);
        const QFETCH(QString, rules);
        const QFETCH(QString, finding);
        FourModels models;
        models.gate(model.toStdString(), R"({"a": )" + rules.toStdString() + "}");
        VERIFY_CONTAINS(sweep::findingInWords(models.lock()), finding.toStdString());
    }

    void tellsOfUnansweredItems() {
        for (const bool countsAsWrong : {false, true}) {
            FourModels models;
            models.edit("data/good.csv", "q3,c0,", "q3,,");
            if (countsAsWrong) {
                models.set("/metrics/accuracy/missing", "0");
            }
            const sweep::Brief brief = models.lock();
            QCOMPARE(sweep::unansweredInWords(brief),
                     fmt::format("good gave no answer to 1 item of test ({}).",
                                 countsAsWrong ? "counted as the plan says" : "left out for both"));
            QCOMPARE(brief.changes.front().worse, countsAsWrong ? 9U : 8U);
            QCOMPARE(cautionsInWords(brief),
                     countsAsWrong ? "" : "Rows left out: it lacks 1 item of test that CURRENT answers.");
        }
    }

    void cautionsAgainstAGateThatChanged() {
        FourModels models;
        models.lock();
        models.set("/gates/g/rules/gain", R"("delta.test.accuracy >= 0.1")");
        VERIFY_CONTAINS(cautionsInWords(models.lock()), "Post hoc");
    }

    void confirmsOnHeldBackItems() {
        FourModels models;
        models.set("/populations/test/hold_back", R"({"name": "final", "share": 0.5, "seed": 1})");
        models.set("/gates/last/rules/gain", R"("delta.final.accuracy.p5 > 0")");
        models.set("/decision", R"({"confirm": ["last"]})");
        QCOMPARE(sweep::findingInWords(models.lock()), "good is the pick, and awaits confirmation.");
        VERIFY_CONTAINS(models.rule({"ratify", "--candidate", "good"}).err, "until it is confirmed");
        QCOMPARE(runCli({"confirm", models.study(), "--by", "Owner"}).status, 0);
        const Report report = Study(models.study()).lockedReport();
        const sweep::Brief brief = models.brief();
        QCOMPARE(brief.heldBack->cells.size(), 2U);
        for (const sweep::CellPair& pair : brief.heldBack->cells) {
            VERIFY_NEAR(pair.other, valueOf(report, "CURRENT", pair.cell.text()), 1e-9);
        }
        QCOMPARE(brief.changes.size(), 2U); // none of the held-back items
        QCOMPARE(models.rule({"ratify", "--candidate", "good"}).status, 0);
        QCOMPARE(runCli({"verify", models.study()}).status, 0);
    }

    void makesTheRatifiedModelCurrentAndANewExportACandidate() {
        const FourModels models;
        models.lock();
        models.rule({"ratify", "--candidate", "good"});
        const std::string next = models / "next";
        models.write("data/odd.csv", "id,answer\nq0,c0\n");
        VERIFY_CONTAINS(runCli({"new", next, "--from", models.study(), "--add", models / "data/odd.csv"}).err,
                        "It lacks cents");
        models.writeModel("best", 90, [](int) { return false; });
        QCOMPARE(runCli({"new", next, "--from", models.study(), "--add", models / "data/best.csv"}).status, 0);
        const Json plan = models.json("next/plan.json");
        QCOMPARE(plan.at("current").at("column"), "good");
        QCOMPARE(compactJson(plan.at("candidates")), R"({"best":{"column":"best","gates":["g"]}})");
        runCli({"freeze", next, "--by", "Owner"});
        VERIFY_CONTAINS(runCli({"run", next}).out, "PICK best");
        VERIFY_CONTAINS(runCli({"ratify", next, "--candidate", "best", "--by", "Owner", "--report-sha256",
                                Study(next).recordedHash(reportFile)})
                            .err,
                        "Rows used before");
        VERIFY_CONTAINS(runCli({"history", models.path()}).out, "test.accuracy went from 0.7500 to 0.9300");
    }

    void refusesInTheWordsOfMetrics() {
        FourModels models;
        models.set("/decision", R"({"lowest": "test.accuracy"})");
        models.set("/carry", R"({"model": "mine"})");
        const CliResult checked = models.check();
        VERIFY_CONTAINS(checked.out + checked.err, R"(is better higher. Write "best".)");
        VERIFY_CONTAINS(checked.out + checked.err, "constants.json has a key of this name");
    }

    void hidesABrokenSliceBehindTheExamplesBestAverage() {
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", "models", study});
        runCli({"freeze", study, "--by", "Owner"});
        runCli({"run", study});
        const Report report = Study(study).lockedReport();
        QCOMPARE(report.decision->pick, "heron-3");
        QVERIFY(valueOf(report, "kestrel", "test.accuracy") > valueOf(report, "heron-3", "test.accuracy"));
        QCOMPARE(rowOf(report, "kestrel").failed, Names{"better/every language"});
        QCOMPARE(rowOf(report, "new-prompt").failed, Names{"better/not luck"});
        QCOMPARE(rowOf(report, "heron-mini").verdict, Verdict::Pass);
    }
};

GATEHOUSE_TEST(ModelsRulingTest)

} // namespace gatehouse::test

#include "ModelsRulingTest.moc"
