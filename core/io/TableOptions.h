// What a plan or a command may say about how a table is read, beyond the names of its fields.
#pragma once

#include "core/io/Text.h"

#include <array>
#include <optional>

namespace gatehouse {

/// What a message may advise: a plan's keys, a command's options, or only a change to the file.
enum class HintFor { Plan, Options, File };

/// What one field must hold: this very text, or else a number from `from` and under `under`.
struct FieldTerm {
    std::string field;
    std::string text;
    std::optional<double> from;
    std::optional<double> under;

    bool isRange() const { return from || under; }
    bool covers(double number) const { return (!from || number >= *from) && (!under || number < *under); }
    bool operator==(const FieldTerm&) const = default;
};

/// A field that is made from others: a part of a text, the band in which a number lies, or whether terms hold.
struct DerivedField {
    std::string name;
    std::string from;
    /// From 1, or from the end if negative. 0 for bands.
    int part = 0;
    /// What stands between parts; empty for a slash or a backslash.
    std::string split;
    /// Rising. A number on an edge lies in the band above it.
    std::vector<double> bands;
    /// If there are any, the field is `derivedYes` where they all hold, and otherwise "no".
    std::vector<FieldTerm> where;

    bool operator==(const DerivedField&) const = default;
};

constexpr const char* derivedYes = "yes";

/// Empty if `cell` has too few parts.
std::string_view derivedPart(std::string_view cell, const DerivedField& field);
/// "under_2", "2_to_5" or "from_5": words that can stand in a value's name.
std::string derivedBand(double number, const DerivedField& field);

enum class LogLayout { LmEval, Inspect, Promptfoo };

constexpr auto spellingsOf(LogLayout /*of*/) {
    return std::to_array<std::string_view>({"lm-eval", "inspect", "promptfoo"});
}

struct TableOptions {
    /// Of text without a byte-order mark; empty for UTF-8.
    std::string encoding;
    /// Of a workbook.
    std::string sheet;
    /// The dotted path of a list of objects in a JSON file.
    std::string list;
    std::vector<DerivedField> derived;
    HintFor hints = HintFor::Plan;
    /// The evaluation log that the file must be. One is recognised without this.
    std::optional<LogLayout> log;
    /// One of lm-eval's filters.
    std::string filter;
    /// One of promptfoo's pairs of a provider and a prompt.
    std::string variant;
    /// Chooses the variant if none is named and there are several: a column's name.
    std::string likelyVariant;
};

/// In single quotes, so that a shell takes it as it is.
std::string shellWord(std::string_view text);
/// `"key": "value"` for a plan, or `--key 'value'` for a command.
std::string settingInWords(HintFor use, std::string_view key, std::string_view value);

/// One of a workbook's sheets, a JSON file's lists, or a log's filters or variants.
struct InnerTable {
    std::string name;
    /// Whether it has every field that the caller needs.
    bool fits = false;
};

enum class Inner { Sheet, List, Filter, Variant };

/// The one that the options name, or else the only one, or else the only one that fits. Refuses any doubt.
std::size_t chooseInner(const std::vector<InnerTable>& tables, Inner kind, const std::string& file,
                        const TableOptions& options);

} // namespace gatehouse
