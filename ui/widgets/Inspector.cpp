#include "ui/widgets/Inspector.h"

#include "core/report/Figures.h"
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

QString outcomeMark(bool passed) {
    return passed ? "<span class=pass>✓</span>" : "<span class=fail>✗</span>";
}

QString marginInWords(const Check& check) {
    const QString size = qs(compactFigure(std::abs(*check.margin())));
    if (check.passed) {
        return fmt::format("with {} to spare", size);
    }
    return *check.margin() == 0 ? "on the bar but not beyond it" : "short by " + size;
}

QString paragraphIfAny(const char* style, const std::string& text) {
    return text.empty() ? "" : QString("<p class=%1>").arg(style) + html(text) + "</p>";
}

} // namespace

Inspector::Inspector() : HtmlView("inspector", "The selected row, rule by rule") {
    setMinimumWidth(280);
}

void Inspector::inspect(const Row* row, const QString& extra) {
    if (row == nullptr) {
        present("<p class=muted>Select a row to see why it has its verdict.</p>");
        return;
    }
    gauges_ = 0;
    QString markup =
        "<table width=100% cellspacing=0 style='margin-bottom: 4px'><tr><td><h3>" + html(row->name) +
        "</h3></td><td align=right valign=middle style='white-space: nowrap; color: " + colourOf(row->verdict).name() +
        "'><b>" + markOf(row->verdict) + " " + html(spellingOf(row->verdict)) + "</b></td></tr></table>";
    markup += paragraphIfAny("plain", row->note) + paragraphIfAny("muted", row->description) +
              paragraphIfAny("warn", row->reason);
    markup +=
        row->postHoc.empty() ? "" : paragraphIfAny("warn", fmt::format("Post hoc: {}.", joined(row->postHoc, "; ")));
    markup += row->flags.empty() ? "" : paragraphIfAny("warn", fmt::format("Flagged {}.", joined(row->flags)));
    markup += paragraphIfAny("muted", joined(row->remarks, " "));
    if (const auto nearest = nearestRule(*row)) {
        markup += "<p>Nearest its bar: <b>" + html(nearest->rule) + "</b>, " + marginInWords(nearest->check) + ".</p>";
    }
    markup += extra;
    for (const GateResult& gate : row->gates) {
        markup += gateMarkup(gate);
    }
    present(markup);
}

QString Inspector::gateMarkup(const GateResult& gate) {
    QString markup = "<h4>" + html(gate.name) +
                     (gate.decides ? "" : " <span class=muted>· shown only, decides nothing</span>") +
                     "</h4><table width=100% cellspacing=0>";
    // What failed comes first: it is what the reader came for.
    for (const bool passed : {false, true}) {
        for (const RuleResult& rule : gate.rules) {
            markup += rule.passed == passed ? ruleMarkup(gate, rule) : "";
        }
    }
    return markup + "</table>";
}

QString Inspector::ruleMarkup(const GateResult& gate, const RuleResult& rule) {
    const auto met = std::ranges::count_if(rule.checks, &Check::passed);
    QString markup = "<tr><td width=18 style='padding-top: 6px'>" + outcomeMark(rule.passed) +
                     "</td><td colspan=2 style='padding-top: 6px'><b>" + html(rule.name) + "</b>";
    markup += rule.atLeast ? QString(" <span class=muted>· needs %1; %2 of %3 hold</span>")
                                 .arg(*rule.atLeast)
                                 .arg(met)
                                 .arg(rule.checks.size())
                           : "";
    markup += (rule.tightened ? "<br><span class=warn>" + html(gate.tightening) + "</span>" : "") + "</td></tr>";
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
        markup += QString("<tr><td></td><td colspan=2 class=muted>and %1 with more room; %2 of %3 hold</td></tr>")
                      .arg(rule.checks.size() - most)
                      .arg(met)
                      .arg(rule.checks.size());
    }
    return markup;
}

QString Inspector::checkMarkup(const Check& check) {
    QString gauge;
    if (check.margin()) {
        const QString name = QString("gauge%1").arg(gauges_++);
        addImage(name, gaugeOf(check, devicePixelRatioF()));
        gauge = QString("<img src=%1 width=%2 height=%3><br><span class=muted>%4%5</span>")
                    .arg(name)
                    .arg(gaugeSize.width())
                    .arg(gaugeSize.height())
                    .arg(*check.margin() > 0 ? "+" : "", qs(compactFigure(*check.margin())));
    }
    return "<tr><td></td><td style='padding-top: 2px'><span class=muted>" +
           html(check.name).replace("].", "].&#8203;") + "</span><br>" +
           (check.passed ? "<span>" : "<span class=fail>✗ ") + html(checkInWords(check)) +
           "</span></td><td width=70 align=right style='padding-top: 2px'>" + gauge + "</td></tr>";
}

} // namespace gatehouse::ui
