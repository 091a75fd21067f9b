#include "ui/widgets/Inspector.h"

#include "core/report/ReportText.h"
#include "core/report/TradeOffs.h"
#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QPainter>

namespace gatehouse::ui {
namespace {

constexpr QSize gaugeSize(64, 14);

/// The tick is the bar. The dot lies to its right by the margin if the check has room, and to its left if not.
QImage gaugeOf(const Check& check, qreal pixelRatio) {
    QImage image(gaugeSize * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    const double scale = std::max({std::abs(*check.value), std::abs(*check.bar), equalWithin});
    const QPointF bar(gaugeSize.width() / 2.0, gaugeSize.height() / 2.0);
    const QPointF reach(bar.x() - 5, 0);
    const QPointF value = bar + reach * std::clamp(*check.margin() / scale, -1.0, 1.0);
    const QColor colour = check.passed ? colours().pass : colours().fail;
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().border, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(bar - reach, bar + reach);
    painter.setPen(QPen(colour, 3));
    painter.drawLine(bar, value);
    painter.setPen(QPen(colours().muted, 1.5));
    painter.drawLine(bar - QPointF(0, 6), bar + QPointF(0, 6));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(value, 3.5, 3.5);
    return image;
}

std::string marginInWords(const Check& check) {
    const std::string size = compactFigure(std::abs(*check.margin()));
    if (check.passed) {
        return fmt::format("with {} to spare", size);
    }
    return *check.margin() == 0 ? "on the bar but not beyond it" : "short by " + size;
}

Html paragraphIfAny(Ink ink, const std::string& text) {
    return text.empty() ? Html() : Html("<p class={}>{}</p>", spellingOf(ink), text);
}

// Long texts are fewer, and cut short, so that the rules stay in sight.
Html textsMarkup(const RowTexts& texts) {
    constexpr qsizetype longest = 240;
    constexpr qsizetype enough = 330;
    Html members;
    qsizetype length = 0;
    std::size_t shown = 0;
    for (; shown < texts.central.size() && length < enough; ++shown) {
        const QString text = qs(texts.central[shown]).simplified();
        length += text.size();
        members += Html("<tr><td width=18 class=muted>–</td><td style='padding-bottom: 4px'>{}</td></tr>",
                        (text.size() > longest ? text.left(longest) + "…" : text).toStdString());
    }
    return (texts.name.empty() ? Html() : Html("<p><b>{}</b></p>", texts.name)) +
           paragraphIfAny(Ink::Text, texts.keywordsInLine()) +
           Html("<p class=muted>The {} most central of {}:</p>"
                "<table width=100% cellspacing=0 style='margin-bottom: 6px'>{}</table>",
                shown, counted(texts.members, "text"), members);
}

} // namespace

Inspector::Inspector() : HtmlView("inspector", "The selected row, rule by rule") {
    setMinimumWidth(280);
}

void Inspector::inspect(const Row* row, const std::string& remark, const RowTexts* texts) {
    if (row == nullptr) {
        present(Html("<p class=muted>Select a row to see why it has its verdict.</p>"));
        return;
    }
    gauges_ = 0;
    Html markup("<table width=100% cellspacing=0 style='margin-bottom: 4px'><tr><td><h3>{}</h3></td>"
                "<td align=right valign=middle class={} style='white-space: nowrap'><b>{} {}</b></td></tr></table>",
                row->name, spellingOf(inkOf(row->verdict)), symbolOf(row->verdict), spellingOf(row->verdict));
    markup += paragraphIfAny(Ink::Text, row->note) +
              paragraphIfAny(Ink::Muted, row->description == row->name ? "" : row->description) +
              paragraphIfAny(Ink::Warn, row->reason);
    markup += row->postHoc.empty() ? Html() : Html("<p class=warn>Post hoc: {}.</p>", joined(row->postHoc, "; "));
    markup += row->inSample.empty()
                  ? Html()
                  : Html("<p class=warn>In sample on {}: it was fitted on those very rows.</p>", row->inSample);
    markup += row->flags.empty() ? Html() : Html("<p class=warn>Flagged {}.</p>", joined(row->flags));
    for (const std::string& line : row->remarks) {
        markup += paragraphIfAny(Ink::Muted, line);
    }
    markup += texts == nullptr ? Html() : textsMarkup(*texts);
    if (const auto nearest = nearestRule(*row)) {
        markup += Html("<p>Nearest its bar: <b>{}</b>, {}.</p>", nearest->rule, marginInWords(nearest->check));
    }
    markup += paragraphIfAny(Ink::Muted, remark);
    for (const GateResult& gate : row->gates) {
        markup += gateMarkup(gate);
    }
    present(markup);
}

Html Inspector::gateMarkup(const GateResult& gate) {
    Html rules;
    // What failed comes first: it is what the reader came for.
    for (const bool passed : {false, true}) {
        for (const RuleResult& rule : gate.rules) {
            rules += rule.passed == passed ? ruleMarkup(gate, rule) : Html();
        }
    }
    return Html("<h4>{}{}</h4><table width=100% cellspacing=0>{}</table>", gate.name,
                gate.decides ? Html() : Html(" <span class=muted>· shown only, decides nothing</span>"), rules);
}

Html Inspector::ruleMarkup(const GateResult& gate, const RuleResult& rule) {
    const std::string held =
        fmt::format("{} of {} hold", std::ranges::count_if(rule.checks, &Check::passed), rule.checks.size());
    Html markup("<tr><td width=18 class={} style='padding-top: 6px'>{}</td>"
                "<td colspan=2 style='padding-top: 6px'><b>{}</b>{}{}</td></tr>",
                rule.passed ? "pass" : "fail", rule.passed ? "✓" : "✗", rule.name,
                rule.atLeast ? Html(" <span class=muted>· needs {}; {}</span>", *rule.atLeast, held) : Html(),
                rule.tightened ? Html("<br><span class=warn>{}</span>", gate.tightening) : Html());
    constexpr std::size_t most = 12;
    std::vector<Check> shown = rule.checks;
    if (shown.size() > most) {
        std::ranges::stable_sort(shown, {}, [](const Check& check) { return std::pair(check.passed, check.margin()); });
        shown.resize(most);
    }
    for (const Check& check : shown) {
        markup += checkMarkup(check);
    }
    if (shown.size() < rule.checks.size()) {
        markup += Html("<tr><td></td><td colspan=2 class=muted>and {} with more room; {}</td></tr>",
                       rule.checks.size() - most, held);
    }
    return markup;
}

Html Inspector::checkMarkup(const Check& check) {
    Html gauge;
    if (check.margin()) {
        const std::string name = fmt::format("gauge{}", gauges_++);
        addImage(qs(name), gaugeOf(check, devicePixelRatioF()));
        gauge = Html("<img src={} width={} height={}><br><span class=muted>{}{}</span>", name, gaugeSize.width(),
                     gaugeSize.height(), *check.margin() > 0 ? "+" : "", compactFigure(*check.margin()));
    }
    return Html("<tr><td></td><td style='padding-top: 2px'><span class=muted>{}</span><br>{}</td>"
                "<td width=70 align=right style='padding-top: 2px'>{}</td></tr>",
                replacedAll(check.name, "].", "].\u200b"), // a long name may wrap there
                check.passed ? Html("{}", checkInWords(check))
                             : Html("<span class=fail>✗ {}</span>", checkInWords(check)),
                gauge);
}

} // namespace gatehouse::ui
