#include "core/clusters/sheet/LabelsFile.h"
#include "core/sweep/ruling/Predict.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"
#include "tests/support/Workbooks.h"

namespace gatehouse::test {
namespace {

/// Writes a line for each clip of these sets: {0} is its id, {1} its set, {2} its label, {3} its generator, and {4} to
/// {6} its scores.
void saveClips(const SmallSweep& sweep, const std::string& file, const Names& sets, std::string text,
               const std::string& line) {
    for (const SmallSweep::Clip& clip : sweep.clips) {
        if (contains(sets, clip.set)) {
            text += fmt::format(fmt::runtime(line + "\n"), clip.id, clip.set, clip.positive ? "fake" : "real",
                                clip.generator, clip.scores.at("a"), clip.scores.at("b"), clip.scores.at("c"));
        }
    }
    sweep.write("data/" + file, text);
}

double gainOf(const SmallSweep& sweep) {
    return valueOf(sweep.lock(), "good", "delta.hold.even");
}

double plainGain() {
    static const double gain = gainOf(SmallSweep());
    return gain;
}

/// Column c has no ids, and a file for each table of rows.
void pairByRow(SmallSweep& sweep) {
    saveClips(sweep, "c1.txt", {"fit", "hold"}, "label,score\n", "{2},{6}");
    saveClips(sweep, "c2.txt", {"test"}, "score\n", "{6}");
    sweep.set("/columns/c", R"({"file": "c1.txt", "id": null, "for": {"test": "c2.txt"}})");
}

Names sizesOf(const Report& report) {
    Names sizes;
    for (const Row& row : report.rows) {
        sizes.push_back(row.name + "=" + exact(valueOf(report, row.name, "size")));
    }
    return sizes;
}

} // namespace

class TablesInPlansTest : public QObject {
    Q_OBJECT

private slots:
    void aSweepReadsPairsAndARepeatedTrialOnce() {
        SmallSweep sweep;
        saveClips(sweep, "k.txt", {"fit", "hold"}, "side,set,clip,label\n", "x,{1},{0},{2}\nx,{1},{0},{2}");
        saveClips(sweep, "s.txt", {"fit", "hold"}, "clip,side,a,c\n", "{0},x,{4},{6}\n{0},x,{4},{6}");
        sweep.set("/fields", R"({"id": ["side", "clip"]})");
        sweep.set("/populations", R"({"fit": {"role": "fit", "rows": "k.txt", "where": {"set": "fit"}},
                                      "hold": {"rows": "k.txt", "where": {"set": "hold"}}})");
        sweep.set("/columns", R"({"a": {"file": "s.txt", "score": "a"}, "c": {"file": "s.txt", "score": "c"}})");
        sweep.remove("/steps");
        sweep.remove("/candidates/bad");
        QCOMPARE(gainOf(sweep), plainGain());
        sweep.set("/fields", R"({"id": "side"})");
        VERIFY_CONTAINS(sweep.problems(), "list every field that tells them apart");
    }

    void aSweepPairsScoresByRow() {
        SmallSweep sweep;
        pairByRow(sweep);
        QCOMPARE(gainOf(sweep), plainGain());
        sweep.edit("data/c1.txt", "real", "fake");
        VERIFY_CONTAINS(sweep.problems(), "is not that of key.csv, so they cannot pair by row");
        sweep.remove("/columns/c/for");
        VERIFY_CONTAINS(sweep.problems(), "fit and test have different tables");
    }

    void keysThatHoldTheirScoresNeedNoIds() {
        SmallSweep sweep;
        saveClips(sweep, "fit.txt", {"fit"}, "label,a,c\n", "{2},{4},{6}");
        saveClips(sweep, "hold.txt", {"hold"}, "label,a,c\n", "{2},{4},{6}");
        sweep.set("/populations", R"({"fit": {"role": "fit", "rows": "fit.txt"}, "hold": {"rows": "hold.txt"}})");
        sweep.set(
            "/columns",
            R"({"a": {"file": "{population}.txt", "score": "a"}, "c": {"file": "{population}.txt", "score": "c"}})");
        sweep.remove("/steps");
        sweep.remove("/candidates/bad");
        QCOMPARE(gainOf(sweep), plainGain());
        sweep.set("/columns/b", R"("b.csv")");
        VERIFY_CONTAINS(sweep.problems(), R"("id": null numbers the rows)");
        sweep.set("/populations/fit/rows", R"({"file": "fit.txt", "id": null})");
        sweep.set("/populations/hold/rows", R"({"file": "hold.txt", "id": null})");
        VERIFY_CONTAINS(sweep.problems(), R"(Give it "id": null too)");
    }

    void aSweepSlicesByADerivedFieldWhoseChangeIsPostHoc() {
        SmallSweep sweep;
        const double wanted = valueOf(sweep.lock(), "good", "hold[generator=g1].even");
        SmallSweep other;
        saveClips(other, "k.txt", {"fit", "hold"}, "id,set,label,path\n", "caf\xe9/{0},{1},{2},x/{3}/y/z");
        other.set("/encoding", R"("latin1")");
        other.set("/ids", R"({"replace": {"café/": ""}})");
        other.set("/populations/fit/rows", R"("k.txt")");
        other.set("/populations/hold", R"({"where": {"set": "hold"}, "slices": {"generator": "positive"},
            "rows": {"file": "k.txt", "derive": {"generator": {"from": "path", "part": 2}}}})");
        const Report first = other.lock();
        QCOMPARE(valueOf(first, "good", "hold[generator=g1].even"), wanted);
        QVERIFY(rowOf(first, "good").postHoc.empty());
        other.set("/populations/hold/rows/derive/generator/part", "3");
        QVERIFY(!rowOf(other.lock(), "good").postHoc.empty());
    }

    void namesEachFaultOfTheNewKeys() {
        for (const auto& [keys, fault] : {std::pair{R"("id": [])", "name the id's fields"},
                                          {R"("encoding": "klingon")", "there is no encoding"},
                                          {R"("derive": {"g": {"from": "id"}})", R"(either "part")"},
                                          {R"("derive": {"g": {"from": "id", "part": 0}})", "parts count from 1"},
                                          {R"("derive": {"g": {"from": "id", "bands": [2, 2]}})", "rising order"}}) {
            SmallSweep sweep;
            sweep.set("/columns/c", fmt::format(R"({{"file": "c.csv", {}}})", keys));
            VERIFY_CONTAINS(sweep.problems(), fault);
        }
    }

    void predictReadsAsTheStudyDid() {
        SmallSweep sweep;
        pairByRow(sweep);
        sweep.lock();
        sweep::RulingRequest ruling = sweep.request();
        ruling.reason = "For the test";
        sweep.ratify(ruling);
        const std::string data = (sweep / "data/").string();
        sweep::PredictRequest request{.constants = sweep / "study/constants.json",
                                      .files = {"a=" + data + "a.csv", "c=" + data + "c2.txt"},
                                      .rows = data + "test.csv"};
        QCOMPARE(sweep::predictionsTable(sweep::predict(request).predictions), sweep.read("study/predictions.tsv"));
        request.rows.clear();
        VERIFY_REFUSES(sweep::predict(request), "has 120 rows and the first table has 360");
    }

    void aScreenTakesNestedFieldsAndNoIds() {
        SmallScreen study;
        const Report plain = study.screen();
        SmallScreen nested;
        std::string lines;
        for (TableReader table(QByteArray::fromStdString(study.read("rows.csv")), "", {}); table.next();) {
            lines += compactJson({{"label", table.cell(1)},
                                  {"generator", table.cell(2)},
                                  {"source", table.cell(3)},
                                  {"f", {{"sharp", *table.number(4)}}},
                                  {"meta", {{"note", "x"}}}}) +
                     "\n";
        }
        nested.write("rows.csv", lines);
        nested.plan["ignore"] = "meta";
        nested.plan["rows"] =
            Json::parse(R"({"file": "rows.csv", "derive": {"b": {"from": "f.sharp", "bands": [2]}}})");
        const Report report = nested.screen();
        QCOMPARE(namesOf(report.rows), Names{"f.sharp"});
        QCOMPARE(valueOf(report, "f.sharp", "auc"), valueOf(plain, "sharp1", "auc"));
        nested.plan["twins"] = "rows.csv";
        VERIFY_CONTAINS(nested.check(), "has no field \"id\"");
        nested.plan["fields"] = {{"id", nullptr}};
        QCOMPARE(nested.check(), "");
    }

    void clusterItemsAndSetsNeedNoIds() {
        const SmallClusters plain;
        const SmallClusters bare;
        std::vector<Names> items{{"story", "text", "made"}};
        std::string others = "other\n";
        std::map<std::string, Names> labels;
        for (TableReader table(readFile(bare / "study/partitions.csv"), "", {}); table.next();) {
            labels[std::string(table.cell(table.require("id")))] = {std::string(table.cell(table.require("made"))),
                                                                    std::string(table.cell(table.require("other")))};
        }
        for (const SmallClusters::Scene& scene : bare.scenes) {
            items.push_back({scene.story, scene.text, labels.at(scene.id)[0]});
            others += (labels.at(scene.id)[1].empty() ? "-1" : labels.at(scene.id)[1]) + "\n";
        }
        bare.write("study/items.xlsx", viewOf(workbookOf({sheetOf(items)})));
        bare.write("study/other.csv", others);
        bare.amend(
            R"({"items": "items.xlsx", "sets": {"made": {"file": "items.xlsx"}, "other": {"file": "other.csv"}}})");
        VERIFY_CONTAINS(bare.problems(), "has no field \"id\"");
        bare.edit("study/plan.json", R"("other.csv")", R"("other.csv", "id": null)");
        QCOMPARE(sizesOf(bare.lock()), sizesOf(plain.lock()));
    }

    void labelsComeInAnyFormatWithAdviceThatNeedsNoPlan() {
        const SmallClusters study;
        study.addRound();
        study.lock();
        const clusters::Sheet sheet = study.sheet("first");
        const std::string id = sheet.clusters.front().id;
        const auto nameIn = [&](const QByteArray& bytes, const std::string& encoding) {
            return clusters::parseLabelsFile(bytes, "l", sheet, encoding).labels.at(id).name;
        };
        QCOMPARE(nameIn(workbookOf({sheetOf({{"notes"}}), sheetOf({{"id", "label", "name"}, {id, "2", "café"}})}), ""),
                 "café");
        QCOMPARE(nameIn(QByteArray::fromStdString("id,label,name\n" + id + ",2,caf\xe9\n"), "windows-1252"), "café");
        const std::string refusal = refusalOf([&] { nameIn(R"([{"id": 1, "annotations": []}])", ""); });
        VERIFY_CONTAINS(refusal, "has no field \"label\"");
        QVERIFY(refusal.find("plan") == std::string::npos);
    }
};

GATEHOUSE_TEST(TablesInPlansTest)

} // namespace gatehouse::test

#include "TablesInPlansTest.moc"
