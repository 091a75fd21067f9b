#include "core/report/ReportText.h"

#include "core/io/Records.h"

#include <QByteArray>
#include <QLocale>

#include <array>
#include <cmath>

namespace gatehouse {
namespace {

std::size_t shownWidth(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U; }));
}

std::string markOf(bool passed) {
    return passed ? "✓" : "✗";
}

/// A row's story as an outline: each line with its depth.
std::vector<std::pair<int, std::string>> outlineOf(const Row& row) {
    std::vector<std::pair<int, std::string>> lines;
    for (const std::string& text : {row.description, row.note, row.reason}) {
        if (!text.empty()) {
            lines.emplace_back(0, text);
        }
    }
    for (const std::string& why : row.postHoc) {
        lines.emplace_back(0, "Post hoc: " + why);
    }
    for (const std::string& remark : row.remarks) {
        lines.emplace_back(0, remark);
    }
    for (const GateResult& gate : row.gates) {
        lines.emplace_back(
            0, fmt::format("{} {}{}", markOf(gate.passed()), gate.name, gate.decides ? "" : " (decides nothing)"));
        for (const RuleResult& rule : gate.rules) {
            std::string heading = markOf(rule.passed) + " " + rule.name;
            heading += rule.atLeast ? fmt::format(", at least {} of", *rule.atLeast) : "";
            lines.emplace_back(1, heading + (rule.tightened ? ", " + gate.tightening : ""));
            for (const Check& check : rule.checks) {
                const std::string margin = check.margin() ? ", margin " + compactFigure(*check.margin()) : "";
                lines.emplace_back(
                    2, fmt::format("{} {}: {}{}", markOf(check.passed), check.name, checkInWords(check), margin));
            }
        }
    }
    return lines;
}

} // namespace

std::string TextTable::aligned() const {
    std::vector<std::size_t> widths(numeric.size());
    for (const Names& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            widths[i] = std::max(widths[i], shownWidth(line[i]));
        }
    }
    std::string text;
    for (const Names& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            const std::string padding(widths[i] - shownWidth(line[i]), ' ');
            const std::string cell = terminalText(replacedAll(line[i], "\n", " "));
            text += (numeric[i] ? padding + cell : cell + padding) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::string TextTable::markdown() const {
    std::string text;
    for (const Names& line : lines) {
        for (const std::string& cell : line) {
            text += "| " + markdownText(cell) + " ";
        }
        text += "|\n";
        if (&line == &lines.front()) {
            for (const bool right : numeric) {
                text += right ? "|---:" : "|---";
            }
            text += "|\n";
        }
    }
    return text;
}

std::string TextTable::delimited(char separator) const {
    std::string text;
    for (const Names& line : lines) {
        Names cells;
        for (std::size_t i = 0; i < line.size(); ++i) {
            cells.push_back(numeric[i] && &line != &lines.front() ? line[i] : spreadsheetText(line[i]));
        }
        text += delimitedLine(cells, separator);
    }
    return text;
}

int decimalsFor(const Report& report, const std::string& name) {
    const bool whole = std::ranges::all_of(report.rows, [&](const Row& row) {
        const double value = row.values.find(name).value_or(0);
        return value == std::floor(value);
    });
    return whole ? 0 : report.decimals;
}

TextTable tableOf(const Report& report, const std::vector<const Row*>& rows, const Names& columns, Digits digits) {
    TextTable table{{{"row", "verdict"}}, {false, false}};
    for (const Row* row : rows) {
        table.lines.push_back({row->name, std::string(spellingOf(row->verdict))});
    }
    for (const std::string& name : columns) {
        const int decimals = decimalsFor(report, name);
        table.numeric.push_back(true);
        table.lines.front().push_back(name);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto value = rows[i]->values.find(name);
            table.lines[i + 1].push_back(
                !value ? "" : (digits == Digits::All ? exactFigure(*value) : fixedFigure(*value, decimals)));
        }
    }
    table.numeric.push_back(false);
    table.lines.front().emplace_back("why");
    for (std::size_t i = 0; i < rows.size(); ++i) {
        table.lines[i + 1].push_back(verdictReason(*rows[i]));
    }
    return table;
}

TextTable tableOf(const Report& report, const Names& columns, Digits digits) {
    std::vector<const Row*> rows(report.rows.size());
    std::ranges::transform(report.rows, rows.begin(), [](const Row& row) { return &row; });
    return tableOf(report, rows, columns, digits);
}

Names allValueNames(const Report& report) {
    NameList names;
    for (const Row& row : report.rows) {
        for (std::size_t i = 0; i < row.values.size(); ++i) {
            names.add(row.values.name(i));
        }
    }
    return names.all();
}

std::string verdictReason(const Row& row) {
    Names parts;
    if (!row.reason.empty()) {
        parts.push_back(row.reason);
    } else if (!row.failed.empty()) {
        parts.push_back("fails " + joined(row.failed));
    }
    if (!row.flags.empty()) {
        parts.push_back("flagged " + joined(row.flags));
    }
    if (!row.postHoc.empty()) {
        parts.emplace_back("post hoc");
    }
    if (!row.inSample.empty()) {
        parts.push_back("in sample on " + row.inSample);
    }
    return joined(parts, "; ");
}

const char* symbolOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Pass: return "✓";
    case Verdict::Fail: return "✗";
    case Verdict::Invalid: return "!";
    case Verdict::Current: return "◆";
    case Verdict::Readout: return "○";
    default: return "–";
    }
}

const char* symbolOf(Operator op) {
    return std::array{"≥", "≤", "=", ">", "<"}.at(static_cast<std::size_t>(op));
}

ColumnHeading headingOf(const ValueKey& key) {
    if (key.by) {
        return {fmt::format("{} by {}", key.metric, key.by->field), key.by->value};
    }
    const std::string name = key.text();
    const std::string last = key.statistic == Statistic::Estimate ? key.metric : name.substr(name.rfind('.') + 1);
    return {name.substr(0, name.size() - std::min(name.size(), last.size() + 1)), last};
}

std::string checkInWords(const Check& check) {
    // A value that misses its bar must not look equal to it.
    const bool close = check.value && check.bar && compactFigure(*check.value) == compactFigure(*check.bar);
    const int decimals = close ? 12 : 6;
    return fmt::format("{}, needs {} {}{}", check.value ? compactFigure(*check.value, decimals) : "absent",
                       symbolOf(check.op), check.bar ? compactFigure(*check.bar, decimals) : "an absent value",
                       check.against.empty() ? "" : " (" + check.against + ")");
}

std::string markdownText(std::string_view text) {
    static constexpr auto special = [] {
        std::array<bool, 256> table{};
        for (const char c : std::string_view("<>&\\`*_[]|#~$\n\r")) {
            table.at(static_cast<unsigned char>(c)) = true;
        }
        return table;
    }();
    std::string escaped;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (!special[static_cast<unsigned char>(c)]) {
            continue;
        }
        escaped += text.substr(copied, at - copied);
        copied = at + 1;
        if (c == '<' || c == '>' || c == '&') {
            escaped += c == '<' ? "&lt;" : (c == '>' ? "&gt;" : "&amp;");
        } else {
            escaped += c == '\n' || c == '\r' ? std::string(" ") : std::string{'\\', c};
        }
    }
    escaped += text.substr(copied);
    return escaped;
}

std::string terminalText(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n'; }, ' ');
    return shown;
}

std::string reportForTerminal(const Report& report) {
    std::string text =
        terminalText(report.title + "\n" + report.headline) + "\n\n" + tableOf(report, report.columns).aligned();
    for (const std::string& warning : report.warnings) {
        text += fmt::format("warning: {}\n", terminalText(warning));
    }
    return text;
}

std::string rowForTerminal(const Row& row) {
    std::string text = row.name + ": " + std::string(spellingOf(row.verdict)) + "\n";
    for (const auto& [depth, line] : outlineOf(row)) {
        text += std::string(2 * static_cast<std::size_t>(depth) + 2, ' ') + line + "\n";
    }
    TextTable values{{{"value", ""}}, {false, true}};
    for (std::size_t i = 0; i < row.values.size(); ++i) {
        values.lines.push_back({std::string(row.values.name(i)), compactFigure(row.values.number(i))});
    }
    return terminalText(text) + (row.values.empty() ? "" : "\n" + values.aligned());
}

TextTable hashesOf(const Report& report, const std::string& reportSha256) {
    TextTable hashes{{{"file", "SHA-256"}, {reportFile, reportSha256}, {"plan.json", report.planSha256}},
                     {false, false}};
    for (const auto& [name, hash] : report.inputs) {
        hashes.lines.push_back({name, hash});
    }
    for (const std::string& name : report.absentInputs) {
        hashes.lines.push_back({name, "absent"});
    }
    return hashes;
}

std::string reportAsMarkdown(const Report& report, const std::string& reportSha256) {
    std::string text = fmt::format("# {}\n\n{}\n\n{}", markdownText(report.title), markdownText(report.headline),
                                   tableOf(report, report.columns).markdown());
    for (const std::string& warning : report.warnings) {
        text += fmt::format("\n**Warning:** {}\n", markdownText(warning));
    }
    for (const Row& row : report.rows) {
        text += "\n## " + markdownText(row.name) + ": " + std::string(spellingOf(row.verdict)) + "\n\n";
        for (const auto& [depth, line] : outlineOf(row)) {
            text += std::string(2 * static_cast<std::size_t>(depth), ' ') + "- " + markdownText(line) + "\n";
        }
    }
    return fmt::format("{}\n## Hashes\n\n{}", text, hashesOf(report, reportSha256).markdown());
}

namespace {

std::string unlessItVanishes(double value, std::string text) {
    const bool vanishes = value != 0 && parseNumber(text) == 0;
    return vanishes ? QByteArray::number(value, 'g', 3).toStdString() : std::move(text);
}

} // namespace

std::string fixedFigure(double value, int decimals) {
    return unlessItVanishes(value, fixed(value, decimals));
}

std::string compactFigure(double value, int decimals) {
    return unlessItVanishes(value, compact(value, decimals));
}

std::string exactFigure(double value) {
    if (value == 0) {
        return "0"; // of either sign
    }
    const bool everyday = std::abs(value) >= 1e-6 && std::abs(value) < 1e15;
    return everyday ? QByteArray::number(value, 'f', QLocale::FloatingPointShortest).toStdString() : exact(value);
}

} // namespace gatehouse
