// The record of what a study's reports have shown. Whatever differs from it later is post hoc, even if it is undone.
#pragma once

#include "core/gate/Evaluate.h"
#include "core/ledger/Ledger.h"
#include "core/seen/Mark.h"

namespace gatehouse {

/// Fingerprints of one part of a plan, and of the files that it rests on.
struct SeenPart {
    /// A file is known by its role, not its name, so that moving it marks nothing.
    struct File {
        std::string name;
        /// One fingerprint, or one to each part of a cohort.
        Json content;

        friend void to_json(Json& json, const File& file) { json = file.content; }
        friend void from_json(const Json& json, File& file) { file.content = json; }
    };

    std::string name;
    std::string definition;
    std::vector<File> files;
    /// A print of what was read from each, by role, where that is known.
    std::map<std::string, std::string> cells;

    /// How it differs from what was seen of it. A file that has merely arrived is no difference, nor is one that was
    /// saved again with the same cells.
    std::optional<Mark> changeSince(const SeenPart& before) const;

    void jsonFields(auto& field) {
        field("definition", definition);
        field.byName("files", files);
        field.ifAny("cells", cells);
    }
};

struct SeenRow : SeenPart {
    /// What gives its numbers, by which a study knew it before ledgers held looks.
    std::string content;
    bool gated = false;
    Verdict verdict = Verdict::Readout;
    bool measured = false;
    /// The population on which all its columns had been seen before it, if any, and where.
    std::string seenOn;
    std::string seenIn;

    void jsonFields(auto& field) {
        SeenPart::jsonFields(field);
        field.ifAny("scored", content);
        field("gated", gated);
        field("verdict", verdict);
        field("measured", measured);
        field.ifAny("seen_on", seenOn);
        field.ifAny("seen_in", seenIn);
    }
};

/// What one report showed.
struct Seen {
    std::vector<SeenRow> rows;
    /// The content of rows that the plan does not list, such as ablations, in ledgers that hold no looks.
    Names otherContent;
    /// Whether a gate reads gaps or luck, which depend on the other rivals.
    bool rivalsDecide = false;
    bool orderDecides = false;
    /// The parts of the plan that judge every row.
    std::vector<SeenPart> frame;
    /// Whether the frame's gates have `fingerprintOfGate`. If not, a kind takes them from the plan of that time.
    bool canonicalGates = false;

    void jsonFields(auto& field) {
        field.byName("candidates", rows);
        field.ifAny("other_rules", otherContent);
        field("gaps_decide", rivalsDecide);
        field("order_decides", orderDecides);
        field.byName("frame", frame);
        field("canonical_gates", canonicalGates);
    }
};

/// The title of the study that showed each content.
using ShownIn = std::map<std::string, std::string>;

/// What an event adds to the record, in a kind's own forms.
template <typename Shown, typename Inherited>
struct SeenDetail {
    std::optional<Shown> seen;
    Inherited inherited;

    void jsonFields(auto& field) {
        field("seen", seen);
        field("inherited", inherited);
    }
};

/// All that was seen before the report in hand, in this study and in those that it follows.
class Memory {
public:
    void inherit(const ShownIn& shown) { inherited_.insert(shown.begin(), shown.end()); }
    /// Later studies know it by its looks, if it `hasLooks`, and otherwise by the content of its rows.
    void add(Seen report, bool hasLooks);

    /// `compare` says how a row differs from what was seen under its name.
    using Compare = std::function<std::optional<Mark>(const SeenRow& now, const SeenRow& before)>;
    Marks marksOn(const SeenRow& row, const Compare& compare = &SeenPart::changeSince) const;
    /// Changes to the frame, and to the rivals among which the pick is made.
    Marks marksOnFrame(const Seen& now) const;
    /// For the study that follows the one called `title`.
    ShownIn handedOn(const std::string& title) const;

private:
    ShownIn inherited_;
    Names contentWithoutLooks_;
    std::vector<Seen> reports_;
    std::vector<std::map<std::string, std::size_t>> positions_; // of each report's rows, by name
};

} // namespace gatehouse
