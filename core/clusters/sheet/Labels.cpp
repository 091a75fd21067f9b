#include "core/clusters/sheet/Labels.h"

#include "core/ledger/Journal.h"

#include <QDateTime>
#include <QFile>

namespace gatehouse::clusters {
namespace {

/// Puts back what `labels` has lost of `known`, applies the edits, and returns the labels that changed.
Labels catchUp(Labels& labels, const LabelEdits& edits, const Labels& known) {
    Labels changes;
    for (const auto& [id, label] : known) {
        if (const auto held = labels.find(id); held == labels.end() || held->second.time < label.time) {
            changes[id] = labels[id] = label;
        }
    }
    for (const auto& [id, edit] : edits) {
        const Label before = labels[id];
        changes[id] = labels[id] = replacing(before, edit.appliedTo(before));
    }
    return changes;
}

// A sheet names its map before its clusters, which may be many.
bool isSheetOf(const Path& sheetFile, const std::string& mapSha256) {
    constexpr qint64 opening = 16'384;
    QFile file(QString::fromStdString(sheetFile.string()));
    return file.open(QIODevice::ReadOnly) && file.read(opening).contains(mapSha256.c_str());
}

} // namespace

bool Label::saysTheSameAs(const Label& other) const {
    return std::tie(value, name, note, flagged) == std::tie(other.value, other.name, other.note, other.flagged);
}

Label replacing(const Label& earlier, Label label) {
    label.time = std::max<std::int64_t>(QDateTime::currentMSecsSinceEpoch(), earlier.time + 1);
    return label;
}

void keepLater(Labels& labels, const std::string& id, const Label& label) {
    if (Label& held = labels[id]; label.time >= held.time) {
        held = label;
    }
}

Label LabelEdit::appliedTo(Label label) const {
    label.value = to.value != from.value ? to.value : label.value;
    label.name = to.name != from.name ? to.name : label.name;
    label.note = to.note != from.note ? to.note : label.note;
    label.flagged = to.flagged != from.flagged ? to.flagged : label.flagged;
    return label;
}

StoredLabel StoredLabel::of(const std::string& id, const Label& label, const std::string& by) {
    return {id, label.value, label.name, label.note, label.flagged, label.time, by};
}

Label StoredLabel::label() const {
    if (!value.is_null() && !(value.is_number_integer() && value >= 0 && value <= highestLabel)) {
        throw Refusal(fmt::format("the label of {} is {}, which is not on the scale. Give 0, 1 or 2.", inQuotes(id),
                                  inQuotes(compactJson(value))));
    }
    constexpr std::uint64_t latest = std::uint64_t{1} << 53U;
    return {value.get<std::optional<int>>(), name, note, flagged,
            time.is_number_unsigned() ? static_cast<std::int64_t>(std::min(time.get<std::uint64_t>(), latest)) : 0};
}

LabelJournal readLabelJournal(const Path& file) {
    LabelJournal journal;
    for (const StoredLabel& entry : readJournalAs<StoredLabel>(file)) {
        try {
            keepLater(journal.labels, entry.id, entry.label()); // git may have joined two clones' lines in either order
        } catch (const Refusal& refusal) {
            throw Refusal(file.filename().string(), refusal.what());
        }
        journal.person = entry.by;
    }
    return journal;
}

void LabelBook::save(const Labels& changes) const {
    std::error_code error;
    if (!fixedBy.empty() && std::filesystem::exists(fixedBy, error)) {
        throw Refusal("This round is no longer blind, so its labels are fixed. Overrule one from the results instead.");
    }
    if (!sheetFile.empty() && !isSheetOf(sheetFile, mapSha256)) {
        throw Refusal(sheetFile.string(), "is gone or has been replaced, so these labels would belong to nothing. Put "
                                          "the study back and try again, or save a copy.");
    }
    std::vector<Json> entries;
    for (const auto& [id, label] : changes) {
        entries.emplace_back(StoredLabel::of(id, label, person));
    }
    if (!entries.empty()) {
        appendToJournal(journal, entries);
    }
}

Labels LabelBook::readWith(const LabelEdits& edits, const Labels& known) const {
    Labels labels = read();
    catchUp(labels, edits, known);
    return labels;
}

Labels LabelBook::saveEdits(const LabelEdits& edits, const Labels& known) const {
    Labels labels = read();
    if (const Labels changes = catchUp(labels, edits, known); !changes.empty()) {
        save(changes);
    }
    return labels;
}

LabelBook bookBesideSheet(const Path& folder, const Sheet& sheet, const std::string& reader) {
    const std::string person = requireReader(reader);
    return {journalOf(folder / fileNameFor(sheet.mapSha256.substr(0, 32)) / spellingOf(sheet.pass), person), person};
}

std::string requireReader(const std::string& name) {
    if (trimmed(name).empty()) {
        throw Refusal("Give the reader's name: each reader's labels are kept apart.");
    }
    return std::string(trimmed(name));
}

} // namespace gatehouse::clusters
