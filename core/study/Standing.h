// Where one study stands: how it was ruled, what that did to CURRENT, and what it waits for.
#pragma once

#include "core/io/Files.h"
#include "core/io/JsonFields.h"

#include <array>

namespace gatehouse {

enum class Awaited { Freeze, Export, Run, Confirmation, Ruling, Sheet, Readers, Unblinding, Review };

constexpr auto spellingsOf(Awaited /*of*/) {
    return std::to_array<std::string_view>(
        {"freeze", "export", "run", "confirmation", "ruling", "sheet", "readers", "unblinding", "review"});
}

struct Wait {
    Awaited what = Awaited::Freeze;
    /// Empty if the study does not say.
    std::string who;
    /// The particulars, as a phrase.
    std::string detail;
    /// In ISO 8601.
    std::string deadline;

    void jsonFields(auto& field) {
        field("for", what);
        field.orNull("who", who);
        field("detail", detail);
        field.orNull("deadline", deadline);
    }
};

struct Standing {
    /// A sweep's ruling, or an applied review.
    struct Ruling {
        /// The ledger's word for it.
        std::string event;
        std::string words;
        std::string by;
        std::string time;
        std::string reason;
        /// Empty unless one was ratified.
        std::string candidate;

        void jsonFields(auto& field) {
            field("event", event);
            field.orNull("candidate", candidate);
            field("summary", words);
            field("by", by);
            field("time", time);
            field("reason", reason);
        }
    };

    /// One of CURRENT's cells, as the study found it and as it left it.
    struct Cell {
        std::string name;
        double before = 0;
        double after = 0;
        /// The study that this one follows left another value, so the rows or the scores have changed.
        bool remeasured = false;

        void jsonFields(auto& field) {
            field("before", before);
            field("after", after);
            field("remeasured", remeasured);
        }
    };

    /// Of its folder.
    std::string name;
    std::string title;
    std::string kind;
    /// The plan's owner, or else whoever froze it last.
    std::string owner;
    /// Empty for a draft that follows nothing.
    std::string started;
    /// The name of the study that it follows, if that is in the same folder.
    std::string follows;
    /// Why it cannot be read.
    std::string damage;
    std::optional<Ruling> ruling;
    /// The first is the next step.
    std::vector<Wait> waits;
    /// Those that decide come first.
    std::vector<Cell> cells;
    int decimals = 4;

    void jsonFields(auto& field) {
        field("folder", name);
        field("title", title);
        field.orNull("kind", kind);
        field.orNull("started", started);
        field.orNull("follows", follows);
        field.orNull("damage", damage);
        field("ruling", ruling);
        field("waiting", waits);
        field.byName("current", cells);
    }
};

} // namespace gatehouse
