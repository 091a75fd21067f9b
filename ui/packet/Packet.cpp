#include "ui/packet/Packet.h"

#include "core/exports/Export.h"
#include "core/report/Figures.h"
#include "core/report/ReportText.h"
#include "ui/base/Controls.h"
#include "ui/charts/ChartView.h"
#include "ui/tradeoffs/ReportPlots.h"

#include <QBuffer>

namespace gatehouse::ui {
namespace {

// Kept to what both browsers and QTextDocument understand, so that the page and the PDF are one document. The
// latter would obey a plain margin on the body, even under @media screen, and push the pictures off the paper.
constexpr const char* packetStyle = R"(
body { font-family: Roboto, 'Helvetica Neue', sans-serif; font-size: 10pt; color: #1c2026; margin-inline: auto; padding: 32px; }
h1 { font-size: 19pt; font-weight: 500; margin-bottom: 4px; }
h2 { font-size: 13pt; font-weight: 500; margin-top: 26px; margin-bottom: 6px; }
h3 { font-size: 10.5pt; margin-top: 8px; margin-bottom: 4px; }
p { margin-top: 4px; margin-bottom: 4px; }
h4 { font-size: 10pt; font-weight: 500; margin-top: 22px; margin-bottom: 2px; }
table { border-collapse: collapse; }
.gap { font-size: 5pt; }
th { color: #5b636e; font-weight: 400; }
td, th { font-size: 9pt; padding: 3px 8px; border-bottom: 1px solid #dfe2e7; }
td.title { padding: 8px 0 0 0; border-bottom: 0; }
.muted { color: #5b636e; }
)";

constexpr const char* failingCheck = "✗ fails";

/// `position` counts the columns, of which the second may hold a verdict.
QString cellMarkup(const std::string& text, std::size_t position) {
    const auto verdict = spelledAs<Verdict>(position == 1 ? text : "");
    if (!verdict && text != failingCheck) {
        return html(text);
    }
    return "<span style='color: " + colourOf(verdict.value_or(Verdict::Fail), lightColours()).name() + "'>" +
           QString((verdict ? markOf(*verdict) + " " : "") + html(text)).replace(' ', "&nbsp;") + "</span>";
}

/// `title` is our own HTML. It stands in the table's head, and so is repeated if the table runs on to another page.
QString tableMarkup(const TextTable& table, const QString& title = {}) {
    QString markup = "<table width=100% cellspacing=0><thead>";
    if (!title.isEmpty()) {
        markup += QString("<tr><td class=title colspan=%1>").arg(table.numeric.size()) + title + "</td></tr>";
    }
    for (const Names& line : table.lines) {
        const bool heading = &line == &table.lines.front();
        markup += "<tr>";
        for (std::size_t i = 0; i < line.size(); ++i) {
            const QString alignment = table.numeric[i] ? " align=right" : " align=left";
            markup += heading
                          ? "<th" + alignment + ">" + html(line[i]).replace('.', "<br>").replace('[', "<br>[") + "</th>"
                          : "<td" + alignment + ">" + cellMarkup(line[i], i) + "</td>";
        }
        markup += heading ? "</tr></thead>" : "</tr>";
    }
    // A margin would count as part of the table, and on reaching the next page would repeat its head there.
    return markup + "</table><p class=gap>&nbsp;</p>";
}

/// In as many tables as it takes for no figure to be broken over two lines. The verdicts' reasons are too long for a
/// page, and stand under "Rule by rule".
QString figuresMarkup(const Report& report) {
    constexpr std::ptrdiff_t mostAcross = 7;
    std::vector<const Row*> rows(report.rows.size());
    std::ranges::transform(report.rows, rows.begin(), [](const Row& row) { return &row; });
    const std::ptrdiff_t count = std::ssize(report.columns);
    const std::ptrdiff_t parts = std::max<std::ptrdiff_t>(1, (count + mostAcross - 1) / mostAcross);
    QString markup;
    for (std::ptrdiff_t part = 0; part < parts; ++part) {
        const auto columns = report.columns.begin();
        TextTable table =
            tableOf(report, rows, Names(columns + count * part / parts, columns + count * (part + 1) / parts));
        for (std::size_t i = 0; i < table.lines.size(); ++i) {
            table.lines[i].pop_back();
            table.lines[i].front() += i > 0 && !report.rows[i - 1].postHoc.empty() ? " (post hoc)" : "";
        }
        markup += tableMarkup(table);
    }
    return markup;
}

void addRule(const GateResult& gate, const RuleResult& rule, TextTable& table) {
    const std::string name = fmt::format("{}/{}{}{}", gate.name, rule.name,
                                         rule.atLeast ? ", at least " + std::to_string(*rule.atLeast) : "",
                                         rule.tightened ? ", tightened" : "");
    for (const Check& check : rule.checks) {
        table.lines.push_back(
            {&check == &rule.checks.front() ? name : "", check.name, checkInWords(check),
             check.margin() ? compactFigure(*check.margin()) : "",
             std::string(check.passed ? "✓ holds" : failingCheck) + (gate.decides ? "" : " (decides nothing)")});
    }
}

QString rulesMarkup(const Row& row) {
    TextTable table{{{"rule", "value", "found and needed", "margin", "outcome"}}, {false, false, false, true, false}};
    for (const GateResult& gate : row.gates) {
        for (const RuleResult& rule : gate.rules) {
            addRule(gate, rule, table);
        }
    }
    Names said{row.description, row.note, verdictReason(row), joined(row.postHoc, "; "), joined(row.remarks, " ")};
    std::erase(said, "");
    const QString title = "<h3>" + html(row.name) +
                          (row.verdict == Verdict::Current ? "" : ": " + html(spellingOf(row.verdict))) + "</h3>" +
                          (said.empty() ? "" : "<p class=muted>" + html(joined(said, " · ")) + "</p>");
    return row.gates.empty() ? title : tableMarkup(table, title);
}

QString pictureMarkup(const PacketPicture& picture) {
    QBuffer png;
    picture.image.save(&png, "PNG");
    const QString caption = picture.caption.toHtmlEscaped();
    return "<h4>" + caption + "</h4><p><img width=" + QString::number(packetWidth) +
           " height=" + QString::number(picture.image.height() * packetWidth / picture.image.width()) + " alt=\"" +
           caption + "\" src=\"data:image/png;base64," + QString::fromLatin1(png.data().toBase64()) + "\"></p>";
}

} // namespace

std::vector<Figure> packetFigures(const Snapshot& snapshot, const KindPages* kind, const std::string& row, Job& job) {
    const Report& report = *snapshot.report;
    const Row* shown = findNamed(report.rows, row);
    const Names names = mostGatedFirst(report);
    const BetterByName byName = kind == nullptr ? nullptr : kind->betterByName;
    std::vector<Figure> figures;
    if (names.size() > 1 && report.sound) {
        figures.push_back({"The two values that the gates mention first",
                           scatterPlot(report, measureOf(report, names[0], byName), measureOf(report, names[1], byName),
                                       row, lightColours())});
        figures.push_back({"All values, with a line for each row",
                           parallelPlot(report, directedMeasures(report, byName), row, lightColours()), 320});
    }
    if (kind != nullptr && kind->figures && shown != nullptr && !shown->values.empty()) {
        std::ranges::move(kind->figures(snapshot, row, job), std::back_inserter(figures));
    }
    return figures;
}

std::vector<PacketPicture> picturesOf(const std::vector<Figure>& figures) {
    std::vector<PacketPicture> pictures(figures.size());
    std::ranges::transform(figures, pictures.begin(), [](const Figure& figure) {
        return PacketPicture{figure.caption, imageOf(figure.plot, {packetWidth, figure.height})};
    });
    return pictures;
}

QString packetHtml(const Snapshot& snapshot, const Problems& locks, const std::vector<PacketPicture>& pictures) {
    const Report& report = *snapshot.report;
    QString body = "<h1>" + html(report.title) + "</h1><p><b>" + html(report.headline) + "</b></p>";
    for (const Names& lines : {statusLines(snapshot.study, locks), report.warnings}) {
        for (const std::string& line : lines) {
            body += "<p>" + html(line) + "</p>";
        }
    }
    body += "<h2>The locked table</h2>" + figuresMarkup(report);
    for (const PacketPicture& picture : pictures) {
        body += pictureMarkup(picture);
    }
    body += "<h2>Rule by rule</h2>";
    for (const Row& row : report.rows) {
        body += rulesMarkup(row);
    }
    body += "<h2>History</h2>" + tableMarkup(historyOf(snapshot.study)) + "<h2>Hashes</h2>" +
            tableMarkup(hashesOf(report, snapshot.reportSha256));
    return "<!DOCTYPE html><html lang=en><head><meta charset=utf-8><meta http-equiv=Content-Security-Policy "
           "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"><title>" +
           html(report.title) + "</title><style>" + packetStyle + "body { max-width: " + QString::number(packetWidth) +
           "px; }</style></head><body>" + body + "</body></html>\n";
}

} // namespace gatehouse::ui
