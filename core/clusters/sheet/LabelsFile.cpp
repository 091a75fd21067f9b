#include "core/clusters/sheet/LabelsFile.h"

#include "core/io/Cells.h"
#include "core/io/Unpack.h"
#include "core/io/Version.h"
#include "core/io/Workbook.h"
#include "core/io/Zip.h"

namespace gatehouse::clusters {
namespace {

class LabelCollector {
public:
    LabelCollector(const Sheet& sheet, std::string file) : file_(std::move(file)), example_(sheet.clusters.front().id) {
        for (const SheetCluster& cluster : sheet.clusters) {
            ids_[folded(cluster.id)] = cluster.id;
        }
    }

    void add(std::string_view id, std::size_t line, const std::function<Label()>& read) {
        constexpr std::size_t mostFaults = 100;
        const std::size_t before = faults_.size();
        collectRefusal(faults_, [&] {
            const auto known = ids_.find(folded(id));
            if (known == ids_.end()) {
                refuseUnknown(id);
            }
            const Label label = read();
            const auto [held, isNew] = labels_.try_emplace(known->second, label);
            if (!isNew && !held->second.saysTheSameAs(label)) {
                throw Refusal(inQuotes(id) + " appears twice, with different answers. Keep one.");
            }
        });
        if (faults_.size() > before) {
            faults_.back().file = file_;
            faults_.back().line = line;
        }
        if (faults_.size() >= mostFaults || foreign_) {
            refuseOnErrors(faults_);
        }
    }

    Labels finish() {
        refuseOnErrors(faults_);
        return std::move(labels_);
    }

private:
    [[noreturn]] void refuseUnknown(std::string_view id) {
        const std::string tag = example_.substr(0, example_.find('-') + 1);
        foreign_ = labels_.empty() && id.find('-') + 1 == tag.size() && !folded(id).starts_with(folded(tag));
        throw Refusal(inQuotes(id) + (foreign_
                                          ? fmt::format(" is from another sheet: this round's ids start with {}. "
                                                        "Choose the round that the file was made for.",
                                                        tag)
                                          : fmt::format(" is not on the sheet, whose ids look like {}.", example_)));
    }

    std::string file_;
    std::string example_;
    std::map<std::string, std::string> ids_;
    Labels labels_;
    Problems faults_;
    bool foreign_ = false;
};

std::optional<std::size_t> firstField(const TableReader& table, const Names& spellings) {
    const auto found =
        std::ranges::find_if(spellings, [&](const std::string& name) { return table.find(name).has_value(); });
    return found == spellings.end() ? std::nullopt : table.find(*found);
}

/// The saved answers that `label` changes, rather than adds to, in words; empty if there are none.
std::string changeFrom(const Label& held, const Label& label) {
    if (held.value && held.value != label.value) {
        return fmt::format("from {} to {}", *held.value, *label.value);
    }
    if (!held.name.empty() && held.name != label.name) {
        return fmt::format("from {} to {}", inQuotes(held.name), inQuotes(label.name));
    }
    return !held.note.empty() && held.note != label.note ? "in its note" : "";
}

/// The file that the window or the page saves for a reader who has no study.
struct SentBack {
    std::string round;
    std::string mapSha256;
    Pass pass = Pass::Label;
    std::string reader;
    std::optional<std::vector<StoredLabel>> labels;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("round", round);
        field("map_sha256", mapSha256);
        field("pass", pass);
        field("reader", reader);
        field("labels", labels);
    }
};

LabelsFile parseSentBack(const Json& json, const std::string& name, const Sheet& sheet) {
    if (memberOf(json, "format") != storedFormat) {
        throw Refusal(name, "is not in a format that this version reads. Use a newer Gatehouse.");
    }
    const auto sent = fromJson<SentBack>(json, name);
    if (sent.mapSha256 != sheet.mapSha256) {
        throw Refusal(
            name,
            fmt::format(
                "is from another sheet, of a round called {}. Choose the study and the round that it was made for.",
                inQuotes(sent.round)));
    }
    if (!sent.labels) {
        throw Refusal(name, "holds no labels. Give the file that the reader saved, or the filled-in labels.csv.");
    }
    LabelCollector collector(sheet, name);
    for (const StoredLabel& entry : *sent.labels) {
        collector.add(entry.id, 0, [&] { return entry.label(); });
    }
    return {false, sent.reader, sent.pass, collector.finish()};
}

LabelsFile parseFilledForm(const QByteArray& bytes, const std::string& name, const Sheet& sheet) {
    TableReader table(bytes, name, {.expected = {"id", "label"}, .options = {.hints = HintFor::File}});
    const std::size_t id = table.require("id");
    const std::size_t label = table.require("label");
    const auto textIn = [&](const std::optional<std::size_t>& field) {
        return field ? std::string(unlessBlank(table.cell(*field))) : "";
    };
    const auto nameField = firstField(table, {"name", "names"});
    const auto noteField = firstField(table, {"note", "notes", "comment", "comments"});
    const auto passField = table.find("pass");
    std::optional<Pass> pass;
    LabelCollector collector(sheet, name);
    while (table.next()) {
        if (textIn(id).empty() && textIn(label).empty()) {
            continue; // an empty row, as R writes it back
        }
        pass = pass ? pass : spelledAs<Pass>(folded(textIn(passField)));
        collector.add(table.cell(id), table.line(),
                      [&] { return Label{labelIn(table, label), textIn(nameField), textIn(noteField)}; });
    }
    return {.isCsv = true, .pass = pass, .labels = collector.finish()};
}

LabelsFile parseText(const QByteArray& bytes, const std::string& name, const Sheet& sheet,
                     const std::string& encoding) {
    if (bytes.left(1000).toLower().contains("<!doctype html")) {
        throw Refusal(name, "is the page itself, which holds no labels. Ask the reader to open it again, press \"Save "
                            "the file to send back\", and send the file that this saves.");
    }
    Problems notText;
    const bool guess = encoding.empty() && !collectRefusal(notText, [&] { utf8Text(bytes, name); });
    const QByteArray text =
        tableText(bytes, name, {.encoding = guess ? "windows-1252" : encoding, .hints = HintFor::File});
    const bool isJson = trimmed(viewOf(text)).starts_with('{') && text.contains("\"map_sha256\"");
    if (isJson && viewOf(text).size() > limits::planBytes) { // only a form has texts to carry
        throw Refusal(name, fmt::format("is larger than the limit of {} MiB.", limits::planBytes / limits::mebibyte));
    }
    LabelsFile file =
        isJson ? parseSentBack(parseJson(viewOf(text), name), name, sheet) : parseFilledForm(text, name, sheet);
    // The guess matters only if a name or a note has a letter that depends on it.
    file.encodingIsGuessed = guess && std::ranges::any_of(file.labels, [](const auto& entry) {
                                 return std::ranges::any_of(entry.second.name + entry.second.note,
                                                            [](unsigned char byte) { return byte > 127; });
                             });
    return file;
}

/// The sheet's whole folder, zipped again, with the form filled in or with another file that was saved beside it.
LabelsFile parseZippedFolder(ZipReader& zip, const std::string& name, const Sheet& sheet, const std::string& encoding) {
    LabelsFile found;
    Names labelled;
    for (const std::string& entry : zip.names()) {
        const std::string own = folded(baseName(entry));
        const bool isWorkbook = own.ends_with(".xlsx");
        const bool isHidden = own.starts_with('.') || own.starts_with("~$"); // what macOS and Excel leave behind
        if (isHidden || own == sheetEntry || !(isWorkbook || own.ends_with(".csv") || own.ends_with(".json"))) {
            continue;
        }
        const QByteArray bytes = zip.read(entry, sheetBytes);
        const std::string place = fmt::format("{}/{}", name, entry);
        LabelsFile file = isWorkbook ? parseFilledForm(bytes, place, sheet) : parseText(bytes, place, sheet, encoding);
        if (std::ranges::any_of(file.labels, [](const auto& one) { return one.second.value.has_value(); })) {
            labelled.push_back(entry);
            found = std::move(file);
        }
    }
    if (labelled.empty()) {
        throw Refusal(
            name, "is a zip archive without labels. Give the file that the reader saved, or the filled-in labels.csv.");
    }
    if (labelled.size() > 1) {
        throw Refusal(name, fmt::format("has labels in several files: {}. Unpack it, and take them in one at a time.",
                                        listed(labelled)));
    }
    return found;
}

} // namespace

std::string labelsFileText(const Sheet& sheet, const std::string& reader, const Labels& labels) {
    std::vector<StoredLabel> entries;
    for (const SheetCluster& cluster : sheet.clusters) {
        if (const auto label = labels.find(cluster.id); label != labels.end()) {
            entries.push_back(StoredLabel::of(cluster.id, label->second));
        }
    }
    return prettyJson(SentBack{sheet.round, sheet.mapSha256, sheet.pass, reader, entries});
}

LabelsFile parseLabelsFile(const QByteArray& bytes, const std::string& name, const Sheet& sheet,
                           const std::string& encoding) {
    const QByteArray plain = unpacked(bytes, name, sheetBytes);
    refuseOtherFormats(viewOf(plain), name);
    if (isZip(plain)) {
        ZipReader zip(plain, name, limits::zipBytes);
        return contains(zip.names(), "xl/workbook.xml") ? parseFilledForm(plain, name, sheet)
                                                        : parseZippedFolder(zip, name, sheet, encoding);
    }
    return parseText(plain, name, sheet, encoding);
}

std::optional<int> labelIn(TableReader& table, std::size_t field) {
    if (unlessBlank(table.cell(field)).empty()) {
        return std::nullopt;
    }
    for (int label = 0; label <= highestLabel; ++label) {
        if (table.number(field) == label) {
            return label;
        }
    }
    table.refuse(fmt::format("the label {} is not on the scale. Give 0, 1 or 2, or leave it blank.",
                             inQuotes(table.cell(field))));
}

Intake intakeOf(const Labels& saved, const LabelsFile& file, bool replace) {
    Intake intake;
    for (auto [id, label] : file.labels) {
        const Label held = saved.contains(id) ? saved.at(id) : Label{};
        label.value = label.value ? label.value : held.value;
        label.name = label.name.empty() && label.value != 0 ? held.name : label.name;
        label.note = label.note.empty() ? held.note : label.note;
        label.flagged = file.isCsv ? held.flagged : label.flagged;
        if (label.saysTheSameAs(held)) {
            continue;
        }
        if (!file.isCsv && !replace && held.value && label.time < held.time) {
            intake.outdated.push_back(id);
            continue;
        }
        if (const std::string change = changeFrom(held, label); !change.empty()) {
            intake.relabelled.push_back(id + " " + change);
        }
        intake.added += label.value && !held.value ? 1 : 0;
        label.time = std::max(label.time, held.time);
        intake.changes[id] = file.isCsv && label.value != held.value ? replacing(held, label) : label;
    }
    if (file.isCsv && !replace && !intake.relabelled.empty()) {
        throw WouldReplace(fmt::format("This file would change {}: {}.",
                                       counted(intake.relabelled.size(), "saved answer"), listed(intake.relabelled)));
    }
    return intake;
}

} // namespace gatehouse::clusters
