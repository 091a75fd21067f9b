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
/// Every row, with the report's first columns.
TextTable tableOf(const Report& report);
TextTable hashesOf(const Report& report, const std::string& reportSha256);
/// Every value that some row has.
Names allValueNames(const Report& report);

/// Why the row has its verdict, in a few words.
std::string verdictReason(const Row& row);
/// "0.025, needs ≥ 0.04".
std::string checkInWords(const Check& check);

std::string markdownText(std::string_view text);
/// Without control characters, which could rewrite what a terminal shows.
std::string terminalText(std::string_view text);

std::string reportForTerminal(const Report& report);
/// One row, rule by rule.
std::string rowForTerminal(const Row& row);
std::string reportAsMarkdown(const Report& report, const std::string& reportSha256);

} // namespace gatehouse
