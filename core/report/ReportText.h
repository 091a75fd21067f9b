// A report as text: for a terminal, Markdown, or a spreadsheet. Users' names stay text in each.
#pragma once

#include "core/report/Report.h"

namespace gatehouse {

/// Cells as they are shown; the first line holds the headings.
struct TextTable {
    std::vector<Names> lines;
    std::vector<bool> numeric; // by column

    std::string aligned() const;
    std::string markdown() const;
    std::string delimited(char separator) const;
};

/// How many decimals the value `name` is shown with: none where every row has a whole number, as counts do.
int decimalsFor(const Report& report, const std::string& name);
/// A table for people rounds; one for a spreadsheet holds each value as the report does.
enum class Digits { Shown, All };
/// The given rows and values, with each row's verdict and the reason for it.
TextTable tableOf(const Report& report, const std::vector<const Row*>& rows, const Names& columns,
                  Digits digits = Digits::Shown);
/// Every row.
TextTable tableOf(const Report& report, const Names& columns, Digits digits = Digits::Shown);
TextTable hashesOf(const Report& report, const std::string& reportSha256);
/// Every value that some row has.
Names allValueNames(const Report& report);

/// Why the row has its verdict, in a few words.
std::string verdictReason(const Row& row);
/// The sign that goes with a verdict, so that colour is never the only cue.
const char* symbolOf(Verdict verdict);
const char* symbolOf(Operator op);

/// A value's name over two lines of a table's head: "wild" over "eer", or "auc by source" over "studio".
struct ColumnHeading {
    std::string group;
    std::string title;
};

ColumnHeading headingOf(const ValueKey& key);

/// "0.025, needs ≥ 0.04".
std::string checkInWords(const Check& check);

std::string markdownText(std::string_view text);
/// Without control characters, which could rewrite what a terminal shows.
std::string terminalText(std::string_view text);

std::string reportForTerminal(const Report& report);
/// One row, rule by rule.
std::string rowForTerminal(const Row& row);
std::string reportAsMarkdown(const Report& report, const std::string& reportSha256);

// A number that is not 0 never reads as 0.
/// As `fixed`; a value too small for those decimals gets an exponent, as in 3e-18.
std::string fixedFigure(double value, int decimals);
/// As `compact`, with the same exception.
std::string compactFigure(double value, int decimals = 6);
/// For programs: reads back as the same double, and has an exponent only if it is very small or large.
std::string exactFigure(double value);

} // namespace gatehouse
