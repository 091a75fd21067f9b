#include "core/clusters/sheet/Labels.h"

#include "core/io/Problem.h"
#include "core/study/Journal.h"

#include <QDateTime>

namespace gatehouse::clusters {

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

Json toJson(const std::string& id, const Label& label) {
    return {{"id", id},
            {"label", label.value ? Json(*label.value) : Json()},
            {"name", label.name},
            {"note", label.note},
            {"flag", label.flagged},
            {"time", label.time}};
}

Label labelFromJson(const Json& json) {
    const Json& value = memberOf(json, "label");
    const Json& time = memberOf(json, "time");
    if (!value.is_null() && !(value.is_number_unsigned() && value <= highestLabel)) {
        throw Refusal("the label of " + inQuotes(textOf(json, "id")) + " is " + inQuotes(compactJson(value)) +
                      ", which is not on the scale. Give 0, 1 or 2.");
    }
    constexpr std::uint64_t latest = std::uint64_t{1} << 53U;
    return {value.is_null() ? std::nullopt : std::optional(value.get<int>()), textOf(json, "name"),
            textOf(json, "note"), memberOf(json, "flag") == true,
            time.is_number_unsigned() ? static_cast<std::int64_t>(std::min(time.get<std::uint64_t>(), latest)) : 0};
}

LabelJournal readLabelJournal(const Path& file) {
    LabelJournal journal;
    for (const Json& entry : readJournal(file)) {
        Label label;
        try {
            label = labelFromJson(entry);
        } catch (const Refusal& refusal) {
            throw Refusal(file.filename().string(), refusal.what());
        }
        // Git may have joined two clones' lines in either order.
        keepLater(journal.labels, textOf(entry, "id"), label);
        journal.person = textOf(entry, "by");
    }
    return journal;
}

void LabelBook::save(const Labels& changes) const {
    std::error_code error;
    if (!fixedBy.empty() && std::filesystem::exists(fixedBy, error)) {
        throw Refusal("This round is no longer blind, so its labels are fixed. Overrule one from the results instead.");
    }
    std::vector<Json> entries;
    for (const auto& [id, label] : changes) {
        entries.push_back(toJson(id, label));
        entries.back()["by"] = person;
    }
    if (!entries.empty()) {
        appendToJournal(journal, entries);
    }
}

Labels LabelBook::readWith(const LabelEdits& edits) const {
    Labels labels = read();
    for (const auto& [id, edit] : edits) {
        labels[id] = replacing(labels[id], edit.appliedTo(labels[id]));
    }
    return labels;
}

Labels LabelBook::saveEdits(const LabelEdits& edits) const {
    Labels labels = readWith(edits);
    Labels changes;
    for (const auto& [id, edit] : edits) {
        changes[id] = labels.at(id);
    }
    if (!changes.empty()) {
        save(changes);
    }
    return labels;
}

LabelBook bookBesideSheet(const Path& folder, const Sheet& sheet, const std::string& reader) {
    const std::string person = requireReader(reader);
    return {journalOf(folder / fileNameFor(sheet.mapSha256.substr(0, 32)) / nameOf(sheet.pass), person), person};
}

std::string requireReader(const std::string& name) {
    if (trimmed(name).empty()) {
        throw Refusal("Give the reader's name: each reader's labels are kept apart.");
    }
    return std::string(trimmed(name));
}

} // namespace gatehouse::clusters
