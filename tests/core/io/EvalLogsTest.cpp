#include "tests/support/EvalLogs.h"

#include "core/io/EvalLog.h"
#include "core/io/TableReader.h"
#include "core/io/Zip.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {
namespace {

QByteArray seedLog(const std::string& name) {
    return readFile(sourceFolder() / "tests/fuzz/inputs" / ("logs-" + name));
}

QByteArray bytesOfLog(const Json& log) {
    return QByteArray::fromStdString(log.is_array() ? jsonLines(log) : prettyJson(log));
}

/// These fields of each row.
std::string cellsOfLog(const QByteArray& bytes, const Names& fields, const TableOptions& options = {}) {
    TableReader table(bytes, "log", {.expected = fields, .options = options});
    Names rows;
    while (table.next()) {
        Names cells;
        std::ranges::transform(fields, std::back_inserter(cells),
                               [&](const std::string& field) { return std::string(table.cell(table.require(field))); });
        rows.push_back(joined(cells, "|"));
    }
    return joined(rows, " / ");
}

Problem faultOfLog(const QByteArray& bytes, const Names& fields, const TableOptions& options = {}) {
    Problems faults;
    collectRefusal(faults, [&] { cellsOfLog(bytes, fields, options); });
    return faults.at(0);
}

QByteArray evalArchiveOf(Json log, bool isFinished = true) {
    return zipOf([&](const AddZipEntry& add) {
        add("_journal/start.json", "{}");
        for (const Json& sample : log["samples"]) {
            add(fmt::format("samples/{}_epoch_{}.json", sample["id"].dump(), sample["epoch"].dump()), sample.dump());
        }
        log.erase("samples");
        if (isFinished) {
            add("header.json", log.dump());
        }
    });
}

/// "+" for one that is better higher, "-" for lower, and "$" for a cost.
std::string metricsOfLog(const LogSummary& log) {
    Names words;
    for (const LogMetric& metric : log.metrics) {
        words.push_back(metric.field + (metric.higherIsBetter ? (*metric.higherIsBetter ? "+" : "-") : "") +
                        (metric.isCost ? "$" : ""));
    }
    return joined(words, " ");
}

/// As promptfoo 0.118 wrote it, with the echo provider under two labels and two prompts.
Json promptfooFile() {
    return parseJson(viewOf(seedLog("promptfoo")), "log");
}

constexpr const char* judged = "scores.judge.value";

} // namespace

class EvalLogsTest : public QObject {
    Q_OBJECT

private slots:
    void lmEvalKeepsItsFieldsAndGainsThoseForPeople() {
        const QByteArray log = bytesOfLog(Json::array({lmEvalSample(2, 1), lmEvalSample(3, 0)}));
        QCOMPARE(cellsOfLog(log, {"id", "doc_id", "doc.topic", "input", "target", "output", "doc_hash", "exact_match"}),
                 "2|2|even|What is 2 doubled?|4|It is 4|hash2|1.0 / 3|3|odd|What is 3 doubled?|6|It is 4|hash3|0.0");
        const LogSummary summary =
            summariseLog(log, "out/org__tiny/samples_gsm8k_cot_2026-01-21T03-44-18.4.jsonl").value();
        QCOMPARE(summary.layout, LogLayout::LmEval);
        QCOMPARE(summary.task, "gsm8k_cot");
        QCOMPARE(summary.models, Names{"org/tiny"});
        QCOMPARE(summary.items, 2U);
        QCOMPARE(metricsOfLog(summary), "exact_match+");
    }

    void aChoiceIsShownAsTheLikeliest() {
        QCOMPARE(cellsOfLog(seedLog("lm-eval"), {"input", "output"}, {.filter = "a"}),
                 "q0\n0. no\n1. yes|1. yes / q1\n0. no\n1. yes|1. yes");
    }

    void severalFiltersNeedChoosingExceptForTheItems() {
        Json lines = Json::array({lmEvalSample(0, 0, "strict"), lmEvalSample(1, 0, "strict"),
                                  lmEvalSample(0, 1, "loose"), lmEvalSample(1, 0, "loose")});
        const Problem fault = faultOfLog(bytesOfLog(lines), {"id", "exact_match"});
        QCOMPARE(fault.remedy, Remedy::NameFilter);
        QCOMPARE(fault.choices, (Names{"strict", "loose"}));
        VERIFY_CONTAINS(fault.message, R"("filter": "strict")");
        QCOMPARE(faultOfLog(bytesOfLog(lines), {"exact_match"}, {.filter = "other"}).remedy, Remedy::NameFilter);
        QCOMPARE(cellsOfLog(bytesOfLog(lines), {"exact_match"}, {.filter = "loose"}), "1.0 / 0.0");
        QCOMPARE(cellsOfLog(bytesOfLog(lines), {"id", "doc.topic"}), "0|even / 1|odd");
        QCOMPARE(summariseLog(bytesOfLog(lines), "log")->filters, fault.choices);

        for (Json& line : lines) { // as older versions write them
            line.erase("filter");
            line.erase("metrics");
        }
        QCOMPARE(faultOfLog(bytesOfLog(lines), {"exact_match"}).choices, (Names{"1", "2"}));
        QCOMPARE(cellsOfLog(bytesOfLog(lines), {"exact_match"}, {.filter = "2"}), "1.0 / 0.0");
        lines.erase(3);
        VERIFY_CONTAINS(faultOfLog(bytesOfLog(lines), {"id"}).message, "is unfinished");
    }

    void pairsHaveNoMean() {
        VERIFY_CONTAINS(faultOfLog(seedLog("lm-eval"), {"acc", "f1"}, {.filter = "a"}).message, "\"f1\" holds a pair");
        QCOMPARE(cellsOfLog(seedLog("lm-eval"), {"f1.1"}, {.filter = "a"}), "1 / 1");
        QCOMPARE(metricsOfLog(*summariseLog(seedLog("lm-eval"), "log")), "acc+");
    }

    void twoTasksInOneFileAreRefused() {
        Json lines = Json::array({lmEvalSample(0, 1), lmEvalSample(0, 0)});
        QCOMPARE(cellsOfLog(bytesOfLog(lines), {"exact_match"}), "0.5");
        lines[1]["doc_hash"] = "other";
        VERIFY_CONTAINS(faultOfLog(bytesOfLog(lines), {"id"}).message, "one id to different items");
        lines[1] = {{"id", 1}};
        QCOMPARE(faultOfLog(bytesOfLog(lines), {"id"}).line, 2U);
    }

    void inspectGradesBecomeNumbersInBothFormats() {
        Json samples = Json::array();
        for (const Json& value :
             {Json("C"), Json("P"), Json("I"), Json("N"), Json("Yes"), Json("0.25"), Json(3), Json("good")}) {
            samples.insert(samples.begin(), inspectSample(static_cast<int>(samples.size()) + 5, value));
        }
        const Json log = inspectLog(samples);
        for (const QByteArray& bytes : {bytesOfLog(log), evalArchiveOf(log)}) {
            QCOMPARE(cellsOfLog(bytes, {"id", judged}),
                     "5|1.0 / 6|0.5 / 7|0.0 / 8|0.0 / 9|1.0 / 10|0.25 / 11|3 / 12|good");
        }
    }

    void epochsAreAveragedAndAnErrorIsNoAnswer() {
        const Json log =
            inspectLog(Json::array({inspectSample(1, "C"), inspectSample(1, "I", 2), inspectSample(2, nullptr),
                                    inspectSample(2, "C", 2), inspectSample(3, nullptr), inspectSample(3, nullptr, 2),
                                    inspectSample(4, "bare"), inspectSample(4, "P", 2)}));
        const QByteArray bytes = bytesOfLog(log).replace("\"bare\"", "NaN");
        QCOMPARE(cellsOfLog(bytes, {"id", "metadata.topic", judged, answersField, "error"}),
                 "1|odd|0.5|2| / 2|even|1.0|1| / 3|odd||0|timed out / 4|even|0.5|2|");
        const LogSummary summary = summariseLog(bytes, "log").value();
        QCOMPARE(summary.items, 4U);
        QCOMPARE(summary.task + " " + joined(summary.models), "sums mock/a");
        QCOMPARE(metricsOfLog(summary), "scores.judge.value+");
    }

    void anInvalidatedSampleIsNoAnswer() {
        Json samples = Json::array({inspectSample(1, "C"), inspectSample(2, "C")});
        samples[1]["invalidation"]["author"] = "someone";
        QCOMPARE(cellsOfLog(bytesOfLog(inspectLog(samples)), {judged}), "1.0 / ");
    }

    void zstdEntriesAreReadAndTheLastOfANameCounts() {
        QCOMPARE(cellsOfLog(seedLog("zstd"), {"id", "input", judged}),
                 "1|1 + 1?\nA) 2\nB) 3|1.0 / é|1 + 1?\nA) 2\nB) 3|0.5");
        QCOMPARE(cellsOfLog(seedLog("inspect"), {"scores.judge.value.a"}), " / 1.0");
    }

    void anItemsHashFollowsItsInputAndWhatItsTargetMeans() {
        const auto hashWith = [](const Json& changes) {
            Json sample = inspectSample(1, "C");
            sample.update({{"choices", Json::array({"red", "blue"})}, {"target", "A"}});
            sample.update(changes);
            return cellsOfLog(bytesOfLog(inspectLog(Json::array({sample}))), {"doc_hash"});
        };
        const std::string usual = hashWith(Json::object());
        QCOMPARE(hashWith({{"choices", Json::array({"blue", "red"})}, {"target", "B"}}), usual);
        QCOMPARE(hashWith({{"input", Json::array({{{"id", "random"}, {"content", "Say 1"}}})}}), usual);
        QVERIFY(hashWith({{"target", "B"}}) != usual);
        QVERIFY(hashWith({{"input", "Say 2"}}) != usual);
    }

    void anUnfinishedInspectLogIsRefused() {
        const Json whole = inspectLog(Json::array({inspectSample(1, "C")}));
        const auto faultWith = [&](const char* place, const Json& value) {
            Json log = whole;
            log[Json::json_pointer(place)] = value;
            return faultOfLog(bytesOfLog(log), {"id"}).message;
        };
        VERIFY_CONTAINS(faultWith("/status", "cancelled"), "is unfinished");
        VERIFY_CONTAINS(faultWith("/eval/dataset/sample_ids", {1, 2}), "lacks some of the samples");
        VERIFY_CONTAINS(faultWith("/samples", nullptr), "has no samples");
        VERIFY_CONTAINS(faultWith("/samples/0/id", nullptr), "without an id");
        VERIFY_REFUSES(summariseLog(evalArchiveOf(whole, false), "log"), "is unfinished");
        VERIFY_REFUSES(summariseLog(evalArchiveOf(whole).chopped(60), "log"), "damaged or cut short");
        QByteArray changed = seedLog("zstd");
        changed[changed.indexOf("header.json") + 30] ^= 1;
        VERIFY_REFUSES(summariseLog(changed, "log"), "damaged or cut short");
    }

    void theLimitIsOnAllThatIsUnpacked() {
        Json samples = Json::array({inspectSample(1, "C"), inspectSample(2, "C")});
        samples[0]["events"] = samples[1]["events"] = std::string(3000, 'x');
        const QByteArray zip = evalArchiveOf(inspectLog(samples));
        QVERIFY(openLog(zip, "log", {}, 8000) != nullptr);
        VERIFY_REFUSES(openLog(zip, "log", {}, 5000), "unpacks to more than the limit");
    }

    void promptfooHoldsSeveralVariants() {
        const QByteArray log = seedLog("promptfoo");
        const LogSummary summary = summariseLog(log, "log").value();
        QCOMPARE(summary.models, (Names{"first / plain", "first / loud", "second / plain", "second / loud"}));
        QCOMPARE(metricsOfLog(summary), "success+ score+ namedScores.exact+ namedScores.loose+ latencyMs-$ cost-$");
        const Problem fault = faultOfLog(log, {"id", "success"});
        QCOMPARE(fault.remedy, Remedy::NameVariant);
        QCOMPARE(fault.choices, summary.models);
        QCOMPARE(cellsOfLog(log, {"id", "input", "metadata.topic"}),
                 "0|paris|west / 1|ROME|south / 2|oslo|north / 3|bern|west");
        QCOMPARE(cellsOfLog(log, {"success", "score", "output"}, {.variant = "first / loud"}),
                 "false|0.5|Answer: PARIS / true|1|Answer: ROME / false|0|Answer: OSLO / false|0|Answer: BERN");
        QCOMPARE(cellsOfLog(log, {"success", "failureReason"}, {.likelyVariant = "second-plain"}),
                 "true|0 / true|0 / |2 / false|1");
        QCOMPARE(faultOfLog(log, {"success"}, {.likelyVariant = "second"}).remedy, Remedy::NameVariant);
        QCOMPARE(faultOfLog(log, {"success"}, {.variant = "third", .likelyVariant = "first-loud"}).remedy,
                 Remedy::NameVariant);
        const QByteArray lines = bytesOfLog(promptfooFile()["results"]["results"]);
        QCOMPARE(cellsOfLog(lines, {"success"}, {.variant = "first / plain"}), "true / true / true / false");
    }

    void promptfoosRepeatsAreOneItemAndAGapIsNoticed() {
        Json repeated = Json::array();
        const Json file = promptfooFile();
        for (Json result : file["results"]["results"]) {
            result["testIdx"] = 2 * result["testIdx"].get<unsigned>();
            repeated.push_back(result);
            result.update({{"testIdx", result["testIdx"].get<unsigned>() + 1}, {"success", false}});
            result["testCase"]["vars"]["__repeatIndex"] = 1;
            repeated.push_back(result);
        }
        const TableOptions plain{.variant = "first / plain"};
        QCOMPARE(cellsOfLog(bytesOfLog(repeated), {"id", "success"}, plain), "0|0.5 / 1|0.5 / 2|0.5 / 3|0.0");
        auto& results = repeated.get_ref<Json::array_t&>();
        std::erase_if(results, [](const Json& result) { return result["testIdx"] > 5 && result["promptIdx"] == 0; });
        QCOMPARE(cellsOfLog(bytesOfLog(repeated), {"success", answersField}, plain), "0.5|2 / 0.5|2 / 0.5|2 / |0");
        std::erase_if(results, [](const Json& result) { return result["testIdx"] == 2; });
        VERIFY_CONTAINS(faultOfLog(bytesOfLog(repeated), {"id"}).message, "is unfinished");
    }

    void aNamedLayoutMustBeTrueAndOtherTablesStayAsTheyAre() {
        VERIFY_CONTAINS(faultOfLog(seedLog("inspect"), {"id"}, {.log = LogLayout::LmEval}).message,
                        "is a log of inspect");
        VERIFY_CONTAINS(faultOfLog("id,score\na,1\n", {"id"}, {.log = LogLayout::Inspect}).message,
                        "is no evaluation log");
        const QByteArray lookalike =
            bytesOfLog(Json::array({{{"id", "a"}, {"status", "eval"}, {"promptIdx", 0}, {"filtered_resps", 1}}}));
        QVERIFY(!summariseLog(lookalike, "log"));
        QCOMPARE(cellsOfLog(lookalike, {"id", "status"}), "a|eval");
        QCOMPARE(cellsOfLog(seedLog("inspect"), {"epoch"}, {.list = "samples"}), "1 / 2 / 1 / 2");
    }
};

GATEHOUSE_TEST(EvalLogsTest)

} // namespace gatehouse::test

#include "EvalLogsTest.moc"
