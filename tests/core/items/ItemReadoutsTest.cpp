#include "core/plots/ReportPlots.h"
#include "core/stats/Random.h"
#include "core/stats/Words.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/readouts/Plots.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/readouts/WordMarks.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

/// With the marked words in brackets.
std::string spelledOut(const sweep::Excerpt& excerpt) {
    std::string text;
    for (const auto& run : excerpt.runs) {
        text += run.differs ? "[" + run.text + "]" : run.text;
    }
    return text;
}

Names unmarkedWordsOf(const sweep::Excerpt& excerpt) {
    Names words;
    for (const auto& run : excerpt.runs) {
        for (const std::string_view word : wordsOf(run.differs ? std::string_view() : run.text)) {
            words.emplace_back(word);
        }
    }
    return words;
}

std::size_t naiveCommonLength(std::string_view a, std::string_view b) {
    if (a.empty() || b.empty()) {
        return 0;
    }
    return a[0] == b[0] ? 1 + naiveCommonLength(a.substr(2), b.substr(2))
                        : std::max(naiveCommonLength(a.substr(2), b), naiveCommonLength(a, b.substr(2)));
}

std::string timesOver(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

} // namespace

class ItemReadoutsTest : public QObject {
    Q_OBJECT

    Job job_;

private slots:
    void countsWhatIsFixedAndBroken() {
        ComparedModels models;
        models.writeSolvers();
        models.lock();
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const auto words = [&](const char* cell) {
            return sweep::changesInWords(sweep::itemChangesOf(locked, "new", ValueKey::parse(cell)));
        };
        QCOMPARE(words("test.accuracy"), "fixes 20 items and breaks 10, of 60");
        QCOMPARE(words("test[topic=t0].accuracy"), "fixes 0 items and breaks 10, of 20");
        QCOMPARE(words("test.latency"), "improves 50 items and worsens 9, of 60");
        VERIFY_REFUSES(words("test.speed"), "not one of the plan's metrics");

        const sweep::SubsetRows right = sweep::rowsOfSubset(locked, "new", {"test"});
        QCOMPARE(right.list(sweep::Listing::Wrong).size(), 20U);
        QCOMPARE(right.mostTelling, sweep::Listing::Broken);
        QCOMPARE(sweep::rowsOfSubset(locked, "CURRENT", {"test"}).offered,
                 (std::vector{sweep::Listing::Wrong, sweep::Listing::All}));
        const sweep::SubsetRows quick = sweep::rowsOfSubset(locked, "new", {"test"}, "latency");
        QCOMPARE(quick.list(sweep::Listing::Improved).front().row, 0U);
        QCOMPARE(quick.list(sweep::Listing::Worsened).front().row, 59U);
        QCOMPARE(quick.list(sweep::Listing::All).front().row, 59U);
    }

    void takesOneAsWrongWhereLowerIsBetter() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["metrics"]["accuracy"]["better"] = "lower";
        models.lock();
        const sweep::SubsetRows rows =
            sweep::rowsOfSubset(sweep::LockedSweep(Study(models.study()), job_), "new", {"test"});
        QCOMPARE(rows.list(sweep::Listing::Fixed).size(), 10U);
        QCOMPARE(rows.list(sweep::Listing::Wrong).size(), 40U);
    }

    void findsTextsBesideTheMetricsField() {
        ComparedModels models;
        models.writeSolvers();
        models.lock();
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const sweep::ItemTexts texts =
            sweep::ItemTextReader(locked).textsOf("new", ValueKey::parse("test.latency"), job_);
        QCOMPARE(texts.input().at(7), "What is 7 doubled?");
        QCOMPARE(texts.truth().at(7), "It is 14.");
        QCOMPARE(texts.baseline->output.at(7), "We add <b>7</b> twice.\nA: -1");
        QCOMPARE(texts.own->output.at(7), "We take <b>7</b> twice.\nA: 14");

        models.edit("data/solutions.jsonl", "What is 7", "What is 8");
        VERIFY_REFUSES(sweep::ItemTextReader(locked).textsOf("new", ValueKey::parse("test.latency"), job_),
                       "is not the file that the report was locked on");
    }

    void takesInputAndTruthFromAModelsTableIfTheKeyHasNone() {
        ComparedModels models;
        models.writeTranscribers();
        models.write("data/key.csv", "id\na\nb\nc\n");
        for (const std::string name : {"old", "new"}) {
            models.write("data/" + name + ".csv",
                         "id,input,target,output,ok\nc,3?,3,x,0\nb,2?,2," + name + ",1\na,1?,1,z,1\n");
        }
        models.plan["metrics"] = parseJson(R"({"wer": {"mean": "ok", "better": "higher"}})", "");
        models.lock();
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const sweep::ItemTexts texts = sweep::ItemTextReader(locked).textsOf("new", ValueKey::parse("test.wer"), job_);
        QCOMPARE(fmt::format("{} {} {} {}", texts.input().at(0), texts.truth().at(2), texts.baseline->output.at(1),
                             texts.own->output.at(1)),
                 "1? 3 old new");
    }

    void joinsTranscriptsByIdAndCountsWordErrors() {
        ComparedModels models;
        models.writeTranscribers();
        models.lock();
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const sweep::SubsetRows rows = sweep::rowsOfSubset(locked, "new", {"test"});
        QCOMPARE(rows.list(sweep::Listing::Improved).size(), 18U);
        Names worsened;
        for (const sweep::ListedRow& item : rows.list(sweep::Listing::Worsened)) {
            worsened.push_back(fmt::format("{}: {} to {}", item.row, item.baselineScore, item.score));
        }
        QCOMPARE(joined(worsened), "0: 0 to 4, 10: 1 to 4, 20: 2 to 4");
        const sweep::ItemTexts texts = sweep::ItemTextReader(locked).textsOf("new", ValueKey::parse("test.wer"), job_);
        QCOMPARE(texts.baseline->answer.at(20), "brown fox number 20");
        QCOMPARE(texts.truth().at(20), "the quick brown fox number 20");
        // The rule reads the baseline's own cell, which is resampled with it.
        QCOMPARE(sweep::uncertaintyOf(locked, "new", job_).cellRules, Names{"better/gain"});
    }

    void holdsNoTextOfAHeldBackItem() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["populations"]["test"]["hold_back"] = {{"name", "final"}, {"share", 0.4}, {"seed", 1}};
        models.plan["gates"]["holds"]["rules"]["gain"] = "delta.final.accuracy > 0";
        models.plan["decision"]["confirm"] = Names{"holds"};
        const auto shown = static_cast<std::uint32_t>(valueOf(models.lock(), "new", "test.rows"));
        QVERIFY(shown < 60);
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const sweep::ItemTextReader reader(locked);
        const sweep::ItemTexts texts = reader.textsOf("new", ValueKey::parse("test.accuracy"), job_);
        QCOMPARE(texts.input().cells.size(), shown);
        QCOMPARE(texts.own->output.cells.size(), shown);
        for (std::uint32_t row = 0; row < shown; ++row) {
            const sweep::Populations& all = locked.data().populations;
            QCOMPARE(texts.input().at(row),
                     fmt::format("What is {} doubled?", *parseNumber(all.ids[all.idOfRow[row]].substr(1))));
        }
        VERIFY_REFUSES(reader.textsOf("new", ValueKey::parse("final.accuracy"), job_),
                       "Held-back rows are never shown");
        VERIFY_REFUSES(sweep::rowsOfSubset(locked, "new", {"final"}), "Held-back rows are never shown");
    }

    void ranksConfusionsByTheirChange() {
        ComparedModels models;
        models.writeClassifiers();
        const Report report = models.lock();
        const sweep::LockedSweep locked(Study(models.study()), job_);
        for (const char* metric : {"top1", "f1"}) {
            Names found;
            for (const sweep::Confusion& confusion : sweep::confusionsAmong(
                     sweep::rowsOfSubset(locked, "new", {"test"}, metric).list(sweep::Listing::All),
                     sweep::ItemTextReader(locked).textsOf("new", {.scope = {"test"}, .metric = metric}, job_))) {
                found.push_back(fmt::format("{} {} {} ({} from {})", confusion.inWords(), confusion.baseline,
                                            confusion.own, confusion.items.size(), confusion.items.front().row));
            }
            QCOMPARE(joined(found), "cat → dog 12 2 (12 from 6), fox → cat 0 5 (5 from 77), dog → fox 4 4 (4 from 1)");
        }
        const std::vector<Figure> figures = sweep::packetFigures(locked, rowOf(report, "new"), job_);
        QCOMPARE(figures.size(), 3U);
        QCOMPARE(figures.back().plot.y.ticks.size(), 2U);
        QCOMPARE(figures.back().plot.y.ticks.back().text, "cat → dog");
        QVERIFY(!sweep::qualityAndExpense(locked.data().plan, report));
        VERIFY_REFUSES(sweep::Explorer(Study(models.study()), job_), "compares whole models");
    }

    void weighsEachMetricInItsOwnDirection() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["gates"]["better"]["rules"] = {{"gain", "delta.test.accuracy >= -0.4"},
                                                   {"low", "delta.test.accuracy.p5 > -1"},
                                                   {"quick", "delta.test.latency.p95 > 0"},
                                                   {"topic", "delta.test[topic=t1].accuracy > 0"}};
        const Report report = models.lock();
        const Row& row = rowOf(report, "new");
        const sweep::LockedSweep locked(Study(models.study()), job_);
        const sweep::Uncertainty found = sweep::uncertaintyOf(locked, "new", job_);
        const auto gain = [&](const char* cell) { return found.cells.at(ValueKey::parse(cell)).gain; };
        VERIFY_NEAR(gain("test.accuracy").p5, valueOf(report, "new", "delta.test.accuracy.p5"), 1e-9);
        VERIFY_NEAR(gain("test.latency").p95, valueOf(report, "new", "delta.test.latency.p95"), 1e-9);
        QVERIFY(gain("test[topic=t0].accuracy").p95 < 0);
        QCOMPARE(sweep::fragilityInWords(found), "Its 2 rules on the metrics themselves all hold in 100% of 64 "
                                                 "resamples. That does not allow for luck among rivals.");

        QCOMPARE(sweep::subsetsOf(report, row, {"accuracy"}).front().scope.text(), "test[topic=t0]");
        QCOMPARE(sweep::subsetsOf(report, row, {"accuracy", true}).front().scope.text(), "test[topic=t0]");
        QCOMPARE(sweep::subsetsOf(report, row, {"latency"}).front().scope.text(), "test[topic=t2]");
        const Bar bar = barsOn(row, "test.accuracy", Better::Higher).at(0);
        QCOMPARE(bar.op, Operator::AtLeast);
        VERIFY_NEAR(bar.at, 0.1, 1e-9);
    }

    void marksTheFewestWords() {
        const auto [first, second] =
            sweep::excerptsMarked("the quick  brown fox\njumps", "the slow red fox\njumps high");
        QCOMPARE(spelledOut(first), "the [quick  brown] fox\njumps");
        QCOMPARE(spelledOut(second), "the [slow red] fox\njumps [high]");
        QVERIFY(!sweep::excerptsMarked("cat", "dog")[0].isMarked());
        Random random(1);
        for (int trial = 0; trial < 200; ++trial) {
            std::array<std::string, 2> texts;
            for (std::string& text : texts) {
                for (auto words = random.below(7); words > 0; --words) {
                    text += fmt::format("{} ", random.below(3));
                }
            }
            texts[0] += "a b ";
            const auto marked = sweep::excerptsMarked(texts[0], texts[1]);
            QCOMPARE(unmarkedWordsOf(marked[0]), unmarkedWordsOf(marked[1]));
            QCOMPARE(unmarkedWordsOf(marked[0]).size(), naiveCommonLength(texts[0], texts[1]));
        }
    }

    void cutsLongTextsToWhereTheyDiffer() {
        const std::string same = timesOver("word ", 20'000);
        const auto [first, second] = sweep::excerptsMarked(same + "yes " + same, same + "no " + same);
        QCOMPARE(first.wordsBefore, 19'970U);
        QCOMPARE(first.wordsAfter, 19'231U);
        VERIFY_CONTAINS(spelledOut(second), "word [no] word");
        QCOMPARE(second.runs.size(), 3U);
        const sweep::Excerpt unbroken = sweep::excerptOf(timesOver("語", 100'000));
        QCOMPARE(spelledOut(unbroken), timesOver("語", 2666));
        QCOMPARE(unbroken.wordsAfter, 1U);
    }
};

GATEHOUSE_TEST(ItemReadoutsTest)

} // namespace gatehouse::test

#include "ItemReadoutsTest.moc"
