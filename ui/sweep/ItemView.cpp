#include "ui/sweep/ItemView.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/readouts/WordMarks.h"

namespace gatehouse::ui {
namespace {

Html excerptMarkup(const sweep::Excerpt& excerpt) {
    if (excerpt.runs.empty()) {
        return Html("<span class=muted>(nothing)</span>");
    }
    Html markup = excerpt.wordsBefore == 0
                      ? Html()
                      : Html("<span class=muted>({} alike) …</span> ", counted(excerpt.wordsBefore, "word"));
    for (const auto& [text, differs] : excerpt.runs) {
        markup += differs ? Html("<span class=marked>{}</span>", Html::lines(text)) : Html::lines(text);
    }
    if (excerpt.wordsAfter > 0) {
        markup += Html(" <span class=muted>… ({} not shown)</span>", counted(excerpt.wordsAfter, "word"));
    }
    return Html("<span style='white-space: pre-wrap'>{}</span>", markup);
}

Html givenMarkup(const char* heading, const sweep::FieldTexts& texts, std::uint32_t row) {
    return texts.at(row).empty() ? Html()
                                 : Html("<tr><td width=48 class=muted>{}</td><td>{}</td></tr>", heading,
                                        excerptMarkup(sweep::excerptOf(texts.at(row))));
}

Html sideBySide(const OpenCell& cell, const Html& baseline, const Html& own) {
    return cell.hasRival() ? Html("<tr><td width=50%>{}</td><td width=50%>{}</td></tr>", baseline, own)
                           : Html("<tr><td>{}</td></tr>", own);
}

Html modelHeading(const OpenCell& cell, const sweep::ListedRow& item, bool isBaselines) {
    const std::string& name = isBaselines ? cell.rows.baselineName : cell.name;
    const std::string figure = cell.figureOf(item, isBaselines);
    if (!cell.rows.isRightOrWrong) {
        return Html("<b>{}</b> &nbsp;<span class=muted>{}</span> {}", name, sweep::figureInWords(*cell.rows.metric),
                    figure);
    }
    return Html("<b>{}</b> &nbsp;<span class={}>{}</span>", name,
                (isBaselines ? item.baselineWrong : item.wrong) ? "fail" : "pass", figure);
}

} // namespace

Html itemMarkup(const OpenCell& cell, const CellTexts* texts, const sweep::ListedRow& item) {
    Html given;
    Html said = sideBySide(cell, modelHeading(cell, item, true), modelHeading(cell, item, false));
    Html note = texts == nullptr ? Html("Reading the texts…") : Html();
    if (texts != nullptr) {
        const sweep::ItemTexts& all = texts->texts;
        bool isMarked = false;
        given = givenMarkup("Input", all.input(), item.row) + givenMarkup("Truth", all.truth(), item.row);
        note = Html("To see what the models said, export it in a field named \"output\".");
        for (const auto part : {&sweep::TableTexts::answer, &sweep::TableTexts::output}) {
            const sweep::FieldTexts& before = (*all.baseline).*part;
            const sweep::FieldTexts& after = (*all.own).*part;
            if (!before.field.empty() || !after.field.empty()) {
                const auto [first, second] = sweep::excerptsMarked(before.at(item.row), after.at(item.row));
                said += sideBySide(cell, excerptMarkup(first), excerptMarkup(second));
                isMarked = isMarked || first.isMarked() || second.isMarked();
                note = isMarked ? Html("Underlined words differ between the two.") : Html();
            }
        }
    }
    return (given.empty()
                ? Html()
                : Html("<table width=100% cellspacing=0 cellpadding=3 style='margin-bottom: 8px'>{}</table>", given)) +
           Html("<table width=100% cellspacing=0 cellpadding=3>{}</table>"
                "<p class=muted style='margin: 8px 3px 0 3px'>{}</p>",
                said, note);
}

} // namespace gatehouse::ui
