#include "core/exports/Packet.h"

#include "core/exports/Export.h"
#include "core/exports/ListedRows.h"
#include "core/plots/ReportPlots.h"
#include "core/study/Dossier.h"
#include "core/study/Verify.h"

namespace gatehouse {
namespace {

// Kept to what both browsers and QTextDocument understand, so that the page and the PDF are one document. The
// latter would obey a plain margin on the body, even under @media screen, and push the pictures off the paper.
// It is escaped like any text, so it can hold no quotes.
constexpr const char* packetStyle = R"(
body { font-family: Roboto, Helvetica Neue, sans-serif; font-size: 10pt; color: #1c2026; margin-inline: auto; padding: 32px; }
h1 { font-size: 19pt; font-weight: 500; margin-bottom: 4px; }
h2 { font-size: 13pt; font-weight: 500; margin-top: 26px; margin-bottom: 6px; }
h3 { font-size: 10.5pt; margin-top: 8px; margin-bottom: 4px; }
p { margin-top: 4px; margin-bottom: 4px; }
h4 { font-size: 10pt; font-weight: 500; margin-top: 22px; margin-bottom: 2px; }
table { border-collapse: collapse; }
.gap { font-size: 5pt; }
th { color: #5b636e; font-weight: 400; }
td, th { font-size: 9pt; padding: 3px 8px; border-bottom: 1px solid #dfe2e7; }
td.fact { font-size: 10pt; padding: 4px 12px 4px 0; }
.lead { font-size: 12pt; margin-bottom: 8px; }
td.title { padding: 8px 0 0 0; border-bottom: 0; }
.muted { color: #5b636e; } .accent { color: #2458c6; }
.pass { color: #00785f; } .fail { color: #c2410c; } .warn { color: #8f6200; }
)";

/// Nobody reads thousands of rows on paper. Up to `whole` are all shown, and of more only the `part` that tell most.
struct RowLimit {
    std::size_t whole = 0;
    std::size_t part = 0;

    std::vector<const Row*> rowsOf(const Report& report, const Names& needed) const {
        return mostTellingRows(report, needed, report.rows.size() <= whole ? whole : part);
    }
};

constexpr RowLimit rowsInTheTable{250, 50};
constexpr RowLimit rowsRuleByRule{60, 20};

constexpr const char* failingCheck = "✗ fails";

/// `position` counts the columns, of which the second may hold a verdict.
Html cellMarkup(const std::string& text, std::size_t position) {
    const auto verdict = spelledAs<Verdict>(position == 1 ? text : "");
    if (!verdict && text != failingCheck) {
        return Html("{}", text);
    }
    return Html("<span class={}>{}</span>", spellingOf(inkOf(verdict.value_or(Verdict::Fail))),
                replacedAll(verdict ? fmt::format("{} {}", symbolOf(*verdict), text) : text, " ", "\u00a0"));
}

/// `title` stands in the table's head, and so is repeated if the table runs on to another page.
Html tableMarkup(const TextTable& table, const Html& title = {}) {
    Html head =
        title.empty() ? Html() : Html("<tr><td class=title colspan={}>{}</td></tr>", table.numeric.size(), title);
    Html body;
    for (const Names& line : table.lines) {
        const bool heading = &line == &table.lines.front();
        Html cells;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const char* side = table.numeric[i] ? "right" : "left";
            cells += heading ? Html("<th align={} valign=bottom>{}</th>", side,
                                    Html::lines(replacedAll(line[i], "[", "\n[")))
                             : Html("<td align={}>{}</td>", side, cellMarkup(line[i], i));
        }
        (heading ? head : body) += Html("<tr>{}</tr>", cells);
    }
    // A margin would count as part of the table, and on reaching the next page would repeat its head there.
    return Html("<table width=100% cellspacing=0><thead>{}</thead>{}</table><p class=gap>&nbsp;</p>", head, body);
}

Html passageMarkup(const Passage& passage) {
    Html markup("<h2>{}</h2>", passage.heading);
    markup += passage.lead.empty() ? Html() : Html("<p class=lead>{}</p>", passage.lead);
    Html facts;
    for (const Passage::Fact& fact : passage.facts) {
        facts += Html("<tr><td class=fact width=18% valign=top><b class={}>{}</b></td><td class=fact>{}</td></tr>",
                      spellingOf(fact.ink), fact.label, Html::lines(fact.words));
    }
    markup += facts.empty() ? Html() : Html("<table width=100% cellspacing=0>{}</table>", facts);
    markup += passage.table.lines.empty() ? Html() : tableMarkup(passage.table);
    for (const std::string& note : passage.notes) {
        markup += Html("<p class=muted>{}</p>", note);
    }
    return markup;
}

Html omissionsMarkup(const Report& report, const std::vector<const Row*>& rows) {
    return rows.size() == report.rows.size()
               ? Html()
               : Html("<p>This packet lists {} of the {}. It takes some of each outcome below: those nearest to {}. "
                      "The export to CSV has every row, with its verdict and all its values.</p>{}",
                      rows.size(), counted(report.rows.size(), "row"),
                      report.pick() == nullptr ? "a bar" : "the pick or to a bar",
                      tableMarkup(outcomesOf(report, rows)));
}

/// In as many tables as it takes for no figure to be broken over two lines. A group's columns stay together if they
/// fit.
Html lockedTableMarkup(const Kind& kind, const Report& report, const std::vector<const Row*>& rows) {
    constexpr std::size_t mostAcross = 7;
    const Names columns = kind.shownColumns(report);
    const auto groupOf = [&](const std::string& name) { return kind.headingOf(report, ValueKey::parse(name)).group; };
    std::vector<Names> parts(1);
    for (auto name = columns.begin(); name != columns.end(); ++name) {
        const bool startsAGroup = !parts.back().empty() && groupOf(*name) != groupOf(parts.back().back());
        const auto isOfAnother = [&](const std::string& later) { return groupOf(later) != groupOf(*name); };
        const auto needed = startsAGroup ? std::find_if(name, columns.end(), isOfAnother) - name : 1;
        if (parts.back().size() + static_cast<std::size_t>(needed) > mostAcross) {
            parts.emplace_back();
        }
        parts.back().push_back(*name);
    }
    Html markup = omissionsMarkup(report, rows);
    for (const Names& part : parts) {
        TextTable table = tableOf(report, rows, part);
        for (std::size_t i = 0; i < part.size(); ++i) {
            const ColumnHeading heading = kind.headingOf(report, ValueKey::parse(part[i]));
            table.lines.front()[2 + i] = trimmed(heading.group + "\n" + heading.title);
        }
        for (std::size_t i = 0; i < table.lines.size(); ++i) {
            table.lines[i].pop_back();
            table.lines[i].front() += i > 0 && !rows[i - 1]->postHoc.empty() ? " (post hoc)" : "";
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

Html rulesMarkup(const Row& row) {
    TextTable table{{{"rule", "value", "found and needed", "margin", "outcome"}}, {false, false, false, true, false}};
    for (const GateResult& gate : row.gates) {
        for (const RuleResult& rule : gate.rules) {
            addRule(gate, rule, table);
        }
    }
    Names said{row.description, row.note, verdictReason(row), joined(row.postHoc, "; "), joined(row.remarks, " ")};
    std::erase(said, "");
    const Html title = (row.verdict == Verdict::Current ? Html("<h3>{}</h3>", row.name)
                                                        : Html("<h3>{}: {}</h3>", row.name, spellingOf(row.verdict))) +
                       (said.empty() ? Html() : Html("<p class=muted>{}</p>", joined(said, " · ")));
    return row.gates.empty() ? title : tableMarkup(table, title);
}

/// The rows in `detailed`, and a line for each other one of `rows`.
Html ruleByRuleMarkup(const Report& report, const std::vector<const Row*>& rows, const Names& detailed) {
    Html markup;
    TextTable rest{{{"row", "verdict", "what it is", "why"}}, std::vector(4, false)};
    for (const Row* row : rows) {
        if (contains(detailed, row->name)) {
            markup += rulesMarkup(*row);
        } else {
            rest.lines.push_back({row->name, std::string(spellingOf(row->verdict)),
                                  std::string(trimmed(row->description + " " + joined(row->remarks, " "))),
                                  verdictReason(*row)});
        }
    }
    if (const std::size_t shown = rows.size() + 1 - rest.lines.size(); shown < report.rows.size()) {
        markup = Html("<p class=muted>For {} of the {}. The export to Markdown has every row rule by rule.</p>{}",
                      shown, counted(report.rows.size(), "row"), markup);
    }
    return rest.lines.size() == 1 ? markup : markup + Html("<h2>The other rows</h2>{}", tableMarkup(rest));
}

/// The scatter and parallel axes that every report has. `row` may be null.
std::vector<Figure> commonFigures(const Kind& kind, const Report& report, const Row* row) {
    const std::string selected = row == nullptr ? "" : row->name;
    std::vector<Figure> figures;
    if (const Names names = mostGatedFirst(report); names.size() > 1 && report.sound) {
        figures = {
            {"The two values that the gates mention first",
             scatterPlot(report, measureOf(kind, report, names[0]), measureOf(kind, report, names[1]), selected)},
            {"All values, with rows as lines", parallelPlot(report, directedMeasures(kind, report), selected), 320}};
    }
    return figures;
}

} // namespace

Packet packetOf(const Kind& kind, const Study& study, const std::string& wanted, Job& job) {
    const auto shared = std::make_shared<const Report>(shownReport(kind, study));
    const Report& report = *shared;
    const Problems locks = checkLocks(kind, study, job, &report);
    Dossier dossier =
        kind.dossierOf(study, report, wanted, !hasErrors(locks) && !callsFor(locks, Remedy::Recompute), job);
    const Row* row = findNamed(report.rows, dossier.subject.empty() ? wanted : dossier.subject);
    row = row == nullptr ? mostTellingRow(report) : row;
    if (dossier.detailed.empty()) {
        for (const Row* detailed : rowsRuleByRule.rowsOf(report, row == nullptr ? Names{} : Names{row->name})) {
            dossier.detailed.push_back(detailed->name);
        }
    }
    const std::vector<const Row*> rows = rowsInTheTable.rowsOf(report, dossier.detailed);
    std::vector<Figure> figures = commonFigures(kind, report, row);
    std::ranges::move(dossier.figures, std::back_inserter(figures));

    Html opening("<h1>{}</h1><p><b>{}</b></p>", report.title, report.headline);
    for (const Names& lines : {statusLines(study, locks), report.warnings}) {
        for (const std::string& line : lines) {
            opening += Html("<p>{}</p>", line);
        }
    }
    for (const Passage& passage : dossier.opening) {
        opening += passageMarkup(passage);
    }
    return {shared, Html("{}<h2>The locked table</h2>{}", opening, lockedTableMarkup(kind, report, rows)),
            std::move(figures),
            Html("<h2>Rule by rule</h2>{}<h2>History</h2>{}<h2>Hashes</h2>{}",
                 ruleByRuleMarkup(report, rows, dossier.detailed), tableMarkup(historyOf(study)),
                 tableMarkup(hashesOf(report, study.recordedHash(reportFile))))};
}

Html Packet::page(const std::vector<QByteArray>& pictures) const {
    Html charts;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        charts += Html(R"(<h4>{0}</h4><p><img width={1} height={2} alt="{0}" src="data:image/png;base64,{3}"></p>)",
                       figures[i].caption, packetWidth, figures[i].height, viewOf(pictures.at(i).toBase64()));
    }
    return Html("<!DOCTYPE html><html lang=en><head><meta charset=utf-8><meta http-equiv=Content-Security-Policy "
                "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"><title>{}</title>"
                "<style>{}body {{ max-width: {}px; }}</style></head><body>{}{}{}</body></html>\n",
                report->title, packetStyle, packetWidth, beforeFigures, charts, afterFigures);
}

} // namespace gatehouse
