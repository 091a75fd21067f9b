// One person's labels on one sheet, and the journal that keeps them.
#pragma once

#include "core/clusters/sheet/Sheet.h"

#include <map>

namespace gatehouse::clusters {

struct Label {
    /// Nothing while the cluster has only a flag or a note.
    std::optional<int> value;
    std::string name;
    std::string note;
    bool flagged = false;
    /// Milliseconds since 1970. Of two entries for one cluster, the later stands.
    std::int64_t time = 0;

    bool saysTheSameAs(const Label& other) const;
    bool lacksName() const { return value > 0 && trimmed(name).empty(); }
};

/// By the cluster's id on the sheet.
using Labels = std::map<std::string, Label>;

/// `label`, timed now, and in any case later than the one that it replaces.
Label replacing(const Label& earlier, Label label);
/// Takes `label` unless `labels` has a later one for that id.
void keepLater(Labels& labels, const std::string& id, const Label& label);
/// A label as files and journals hold it.
struct StoredLabel {
    std::string id;
    /// Unchecked, since it may have been edited by hand.
    Json value;
    std::string name;
    std::string note;
    bool flagged = false;
    Json time;
    /// Only in a journal.
    std::string by;

    static StoredLabel of(const std::string& id, const Label& label, const std::string& by = "");
    /// Refuses one that is off the scale.
    Label label() const;
    void jsonFields(auto& field) {
        field("id", id);
        field("label", value);
        field("name", name);
        field("note", note);
        field("flag", flagged);
        field("time", time);
        field.ifAny("by", by);
    }
};

/// What a person did to a label, as that person saw it.
struct LabelEdit {
    Label from;
    Label to;

    /// `label`, changed in just the fields that this edit changed.
    Label appliedTo(Label label) const;
};

using LabelEdits = std::map<std::string, LabelEdit>;

struct LabelJournal {
    std::string person;
    Labels labels;
};

LabelJournal readLabelJournal(const Path& file);

/// Where one person's labels on one sheet go.
struct LabelBook {
    Path journal;
    std::string person;
    /// Once this file exists the labels are fixed; empty if they never are.
    Path fixedBy;
    /// If given, nothing is saved unless this file is the sheet of that map.
    Path sheetFile;
    std::string mapSha256;

    Labels read() const { return readLabelJournal(journal).labels; }
    /// Returns once they are on disk.
    void save(const Labels& changes) const;
    /// The journal's labels with `edits` applied, field by field: another window or command may have written meanwhile.
    /// `known` were in the journal before. It only grows, so any that it lacks now were lost with the file, and come
    /// back.
    Labels readWith(const LabelEdits& edits, const Labels& known) const;
    /// Saves what the journal lacks of those, and returns all of them.
    Labels saveEdits(const LabelEdits& edits, const Labels& known) const;
};

/// The book of a reader who has the sheet but not the study, in that reader's own `folder`.
LabelBook bookBesideSheet(const Path& folder, const Sheet& sheet, const std::string& reader);
/// Refuses an empty name.
std::string requireReader(const std::string& name);

} // namespace gatehouse::clusters
