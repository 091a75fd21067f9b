#include "tests/fuzz/targets/Targets.h"

#include "core/catalog/Kinds.h"
#include "core/clusters/models/Question.h"
#include "core/clusters/review/Edits.h"
#include "core/clusters/rounds/Roster.h"
#include "core/clusters/sheet/LabelsFile.h"
#include "core/intake/UsualReading.h"
#include "core/intake/next/Successor.h"
#include "core/io/EvalLog.h"
#include "core/io/Matrix.h"
#include "core/io/Unpack.h"
#include "core/io/Workbook.h"
#include "core/io/Zip.h"
#include "core/ledger/Journal.h"
#include "core/ledger/KeptCopies.h"
#include "core/report/ReportText.h"
#include "core/review/CarryOver.h"
#include "tests/support/Workbooks.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <fstream>
#include <stdexcept>

namespace gatehouse::test {
namespace {

const Path fixtures = Path(GATEHOUSE_SOURCE_DIR) / "tests/fixtures/format-1";
const Path laterFixtures = fixtures.parent_path() / "version-0.3";

/// A copy of one of those, which stays for as long as the program runs.
Path copyOfStored(const std::string& study, const Path& among = laterFixtures) {
    static const QTemporaryDir folder;
    Path copy = Path(folder.path().toStdString()) / study / study; // out of each other's sight
    if (std::filesystem::create_directory(copy.parent_path())) {
        std::filesystem::copy(among / study, copy, std::filesystem::copy_options::recursive);
    }
    return copy;
}

/// Without waiting for the disk.
Path holding(Path file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

const Study& emptyDraft() {
    static const QTemporaryDir folder;
    static const Study draft(holding(folder.filePath(planFile).toStdString(), "").parent_path());
    return draft;
}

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
    const Study& draft = emptyDraft();
    Document plan = planDocument(bytes);
    const Path data = fixtures / kind.name() /
                      textOf(planDocument(viewOf(readFile(fixtures / kind.name() / planFile))).json(), "data");
    const Path folder = bytes.find("scenes.csv") == std::string::npos
                            ? data
                            : laterFixtures / (bytes.find("themes.csv") == std::string::npos ? "built-in" : "long");
    Inputs inputs([&](const std::string& name) { return folder / std::string(baseName(name)); });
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
        // A checksum would stop most changes to a file inside a zip, so it is zipped here.
        const QByteArray zipped = zipOf([&](const AddZipEntry& add) { add("sheet/labels.csv", bytes); });
        Problems notInAZip;
        collectRefusal(notInAZip, [&] { intakeOf({}, parseLabelsFile(zipped, "labels.zip", stored), false); });
        intakeOf({}, parseLabelsFile(QByteArray::fromStdString(bytes), "labels", stored), false);
    }
}

void parseJournal(const std::string& bytes) {
    const Ledger ledger = Ledger::parse(bytes, Ledger::Forks::Allowed);
    for (const Event* tip : ledger.tips()) {
        ledger.ancestryOf(*tip);
    }
    clusters::readLabelJournal(holding(emptyDraft().folder() / "journal.jsonl", bytes));
}

void parseReview(const std::string& bytes) {
    static Job job(1);
    static const Study study(copyOfStored("built-in"));
    static const clusters::ClusterReview subject(study, job);
    WrittenReview written(bytes, subject.form());
    refuseOnErrors(written.document.problems());
    const auto noOlder = [] { return std::optional<EarlierReview>(); };
    Review review = carryReviewOver(earlierReview(written, subject.candidates()), noOlder, subject).review;
    const auto takeStock = [&] {
        for (std::size_t entry = 0; entry < review.decisions.size(); ++entry) {
            clusters::textsOf(subject, entry, review.decisions);
        }
        reviewText(subject, written.binding, review);
        if (decisionFaults(subject, review.decisions).empty()) {
            subject.outcomeOf(review.decisions);
        }
    };
    takeStock();
    applyChanges(subject, clusters::moving(subject, {0, 7}, 1, review.decisions), review.decisions);
    applyChanges(subject, clusters::moving(subject, {1, 8}, review.decisions.size(), review.decisions),
                 review.decisions);
    applyChanges(subject, clusters::merging(subject, 1, 0, review.decisions), review.decisions);
    takeStock();
}

void parseReaderActs(const std::string& bytes) {
    static const Study study(copyOfStored("served"));
    holding(study.folder() / "rounds/first/readers/absent.jsonl", bytes);
    for (const clusters::Reader& reader : clusters::rosterOf(clusters::History(study), "first").readers) {
        reader.inWords(9);
    }
}

/// Its header tells which table it stands in for: the signals of clusters, those of items, or overlapping sets.
void parseOwnTable(const std::string& bytes) {
    const std::string replaced = bytes.starts_with('r')                       ? "ratings.csv"
                                 : bytes.find("novelty") != std::string::npos ? "novelty.csv"
                                                                              : "themes.csv";
    const Path table = holding(emptyDraft().folder() / "table.csv", bytes);
    Inputs inputs([&](const std::string& name) { return name == replaced ? table : laterFixtures / "long" / name; });
    Json open = parseJson(viewOf(readFile(laterFixtures / "long" / planFile)), planFile);
    open.erase("rounds"); // whose sealed clusters would not be measured
    Document plan = planDocument(compactJson(open));
    Job job(1);
    kindNamed("clusters").compute({plan, inputs, {}, emptyDraft()}, job);
}

void parseKeptChanges(const std::string& bytes) {
    static const Study study(copyOfStored("long"));
    const std::string hash = study.recordedHash(reportFile);
    holding(study.folder() / keptChangesName(reportFile, hash), bytes);
    if (!KeptCopies(study).text(reportFile, hash)) {
        throw Refusal("This kept copy has changed.");
    }
}

/// As a model's answer, and then as the journal or the file that stores answers.
void parseReplies(const std::string& bytes) {
    const auto read = [](const std::string& text, std::size_t shown) {
        if (clusters::parseReply(clusters::afterThinking(text), shown).fits > shown) {
            throw std::logic_error("More members fit than were shown.");
        }
    };
    read(bytes, 6);
    for (const clusters::StoredReply& stored :
         bytes.starts_with("{\n")
             ? fromJson<clusters::RepliesFile>(parseJson(bytes, "replies"), "replies").replies
             : readJournalAs<clusters::StoredReply>(holding(emptyDraft().folder() / "replies.jsonl", bytes))) {
        read(stored.text(), stored.shown);
    }
}

void parseSlicesToGuard(const std::string& bytes) {
    static Job job(1);
    static const auto earlier =
        std::make_shared<const Groundwork>(kindNamed("sweep"), Study(copyOfStored("sweep", fixtures)), job);
    const Successor next(earlier, {}, {.found = parseJson(bytes, "found"), .keepsSpent = true});
    refuseOnErrors(next.check(job));
}

} // namespace

bool FuzzTarget::accepts(const std::string& bytes) const {
    Problems refused;
    return collectRefusal(refused, [&] { parse(bytes); });
}

Names FuzzTarget::seeds() const {
    std::map<Path, std::string> found;
    const Path findings = Path(GATEHOUSE_SOURCE_DIR) / "tests/fuzz/inputs";
    for (const Path& folder : {fixtures, laterFixtures, findings}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::string place = entry.path().lexically_relative(folder).generic_string();
            const auto named = [&](const std::string& part) { return place.find(part) != std::string::npos; };
            if (entry.is_regular_file() && (!named("kept/") || named(".changes")) &&
                (folder == findings ? place.starts_with(name) : std::ranges::any_of(seedNames, named))) {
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
        {"sheets", parseSheetOrLabels, {"sheet.json", "labels.", "SHEET.zip"}},
        {"journals", parseJournal, {"ledger.jsonl", "/labels/", "/settled/"}},
        {"reviews", parseReview, {"built-in/review.json", "clusters/review.json"}},
        {"readers", parseReaderActs, {"/readers/"}},
        {"signals", parseOwnTable, {"ratings.csv", "novelty.csv", "themes.csv"}},
        {"changes", parseKeptChanges, {".changes"}},
        {"replies", parseReplies, {"/judges/"}},
        {"guards", parseSlicesToGuard, {}},
    };
    return targets;
}

} // namespace gatehouse::test
