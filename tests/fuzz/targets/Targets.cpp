#include "tests/fuzz/targets/Targets.h"

#include "core/catalog/Kinds.h"
#include "core/clusters/sheet/LabelsFile.h"
#include "core/intake/UsualReading.h"
#include "core/io/EvalLog.h"
#include "core/io/Matrix.h"
#include "core/io/Unpack.h"
#include "core/io/Workbook.h"
#include "core/ledger/Journal.h"
#include "core/report/ReportText.h"
#include "tests/support/Workbooks.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <fstream>

namespace gatehouse::test {
namespace {

const Path fixtures = Path(GATEHOUSE_SOURCE_DIR) / "tests/fixtures/format-1";

void readEveryCell(const QByteArray& bytes, const TableLayout& layout) {
    TableReader table(bytes, "table", layout);
    table.find("id");
    while (table.next()) {
        for (std::size_t field = 0; field < table.fields().size(); ++field) {
            table.number(field);
        }
    }
}

void parseTable(const std::string& text) {
    const QByteArray bytes = QByteArray::fromStdString(text);
    const TableLayout made{
        .expected = {"out.p.1"},
        .pair = {"score", "score"},
        .pairName = "both",
        .numbered = "row",
        .options = {.encoding = "shift_jis",
                    .derived = {{"part", "both", -2}, {.name = "band", .from = "score", .bands = {0, 1}}}}};
    Problems refused;
    collectRefusal(refused, [&] { readEveryCell(bytes, made); });
    collectRefusal(refused, [&] { readEveryCell(bytes, {{"id", "score"}, {"id"}}); });
    collectRefusal(refused, [&] {
        Job job(1);
        const TableSketch sketch = sketchTable(bytes, "table", job);
        specBeside(sketch, sketch);
    });
    readEveryCell(bytes, {{}, {"id", "score"}});
}

void parsePacked(const std::string& bytes) {
    readEveryCell(unpacked(QByteArray::fromStdString(bytes), "table", limits::mebibyte), {});
}

/// Anything but a zip is taken for a sheet's XML, since a checksum would stop most changes to that inside one.
void parseWorkbook(const std::string& text) {
    const QByteArray bytes = QByteArray::fromStdString(text);
    readEveryCell(isZip(bytes) ? bytes : workbookOf({text}, "<si><t>id</t></si>"), {{}, {"id", "score"}});
}

void parseLog(const std::string& text) {
    const QByteArray bytes = unpacked(QByteArray::fromStdString(text), "log", limits::mebibyte);
    openLog(bytes, "log", {.expected = {"id"}}, limits::mebibyte);
    const LogSummary log = summariseLog(bytes, "log").value_or(LogSummary());
    readEveryCell(bytes, {.options = {.log = log.layout,
                                      .filter = log.filters.empty() ? "" : log.filters.back(),
                                      .variant = log.models.empty() ? "" : log.models.back()}});
}

void parseRules(const std::string& bytes) {
    Document document(bytes.starts_with('{') ? bytes : compactJson({{"gates", {{"g", {{"rules", {{"r", bytes}}}}}}}}),
                      "rules");
    NameList names;
    Values values;
    for (const char* name : {"size", "S1", "delta.hold.even", "hold[source=s.1].brief", "auc"}) {
        names.add(name);
        values.set(name, 0.5);
    }
    const std::vector<Gate> gates = readGates(document.root()["gates"]);
    refuseOnErrors(document.problems());
    for (const Gate& gate : gates) {
        checkNames(gate, names, "the row", document);
        rowForTerminal({.gates = {Json(evaluate(gate, names, values)).get<GateResult>()}});
    }
}

void parsePlan(const std::string& bytes) {
    const Kind& kind = kindOfPlan(bytes);
    static const QTemporaryDir empty;
    static const Study draft =
        (std::ofstream(empty.filePath(planFile).toStdString()), Study(empty.path().toStdString()));
    Document plan = planDocument(bytes);
    const Path data = fixtures / kind.name() /
                      textOf(planDocument(viewOf(readFile(fixtures / kind.name() / planFile))).json(), "data");
    Inputs inputs([&](const std::string& name) { return data / std::string(baseName(name)); });
    Job job(1);
    kind.check({plan, inputs, {}, draft}, job);
    refuseOnErrors(plan.problems());
    kind.describe(plan);
    // A plan may fairly ask for a million replicates, which is slow and no finding.
    static const QRegularExpression largeNumber(R"([\s:\[,]\d{3}|\d[eE])");
    if (!QString::fromStdString(bytes).contains(largeNumber)) {
        kind.compute({plan, inputs, {}, draft}, job);
    }
}

void parseSheetOrLabels(const std::string& bytes) {
    static const clusters::Sheet stored = clusters::openSheetZip(fixtures / "SHEET.zip").value();
    Problems notASheet;
    if (!collectRefusal(notASheet, [&] { sheetText(orderedFor(clusters::parseSheet(bytes, "sheet"), "Reader")); })) {
        intakeOf({}, parseLabelsFile(QByteArray::fromStdString(bytes), "labels", stored), false);
    }
}

void parseJournal(const std::string& bytes) {
    const Ledger ledger = Ledger::parse(bytes, Ledger::Forks::Allowed);
    for (const Event* tip : ledger.tips()) {
        ledger.ancestryOf(*tip);
    }
    static const QTemporaryDir folder;
    const Path file = folder.filePath("journal.jsonl").toStdString();
    std::ofstream(file, std::ios::binary) << bytes;
    clusters::readLabelJournal(file);
}

} // namespace

bool FuzzTarget::accepts(const std::string& bytes) const {
    Problems refused;
    return collectRefusal(refused, [&] { parse(bytes); });
}

Names FuzzTarget::seeds() const {
    std::map<Path, std::string> found;
    for (const Path& folder : {fixtures, Path(GATEHOUSE_SOURCE_DIR) / "tests/fuzz/inputs"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::string place = entry.path().lexically_relative(folder).generic_string();
            const auto named = [&](const std::string& part) { return place.find(part) != std::string::npos; };
            if (entry.is_regular_file() && !named("kept/") &&
                (folder == fixtures ? std::ranges::any_of(seedNames, named) : place.starts_with(name))) {
                found[entry.path()] = readFile(entry.path()).toStdString();
            }
        }
    }
    Names inputs;
    std::ranges::transform(found, std::back_inserter(inputs), [](const auto& file) { return file.second; });
    return inputs;
}

const std::vector<FuzzTarget>& fuzzTargets() {
    static const std::vector<FuzzTarget> targets{
        {"tables", parseTable, {".csv", "scenes.jsonl"}},
        {"packed", parsePacked, {}},
        {"workbooks", parseWorkbook, {}},
        {"logs", parseLog, {}},
        {"npy",
         [](const std::string& bytes) { parseUnitVectors(QByteArray::fromStdString(bytes), "vectors"); },
         {"vectors"}},
        {"rules", parseRules, {"plan.json"}},
        {"plans", parsePlan, {"plan.json"}},
        {"sheets", parseSheetOrLabels, {"sheet.json", "labels."}},
        {"journals", parseJournal, {"ledger.jsonl", "/labels/"}},
    };
    return targets;
}

} // namespace gatehouse::test
