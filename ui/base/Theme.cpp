#include "ui/base/Theme.h"

#include "core/io/Files.h"
#include "core/report/ReportText.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>
#include <QSettings>

namespace gatehouse::ui {
namespace {

const Colours& darkColours() {
    static const Colours dark{0x1a1c20, 0x22252a, 0x1e2025, 0x34383f, 0x4c525b, 0xe6e8eb, 0xa2a9b3, 0x6f7680,
                              0x7aa7ff, 0x0e1526, 0x2b3a57, 0x45c9ae, 0xff9166, 0xe8b84a, 0x402822, 0x3a3220};
    return dark;
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QPalette paletteOf(const Colours& c) {
    QPalette palette(c.surface, c.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, c.faint);
    }
    palette.setColor(QPalette::Base, c.surface);
    palette.setColor(QPalette::AlternateBase, c.window);
    palette.setColor(QPalette::ToolTipBase, c.surface);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::HighlightedText, c.onAccent);
    palette.setColor(QPalette::Link, c.accent);
    return palette;
}

QString styleSheetOf(const Colours& c) {
    QString sheet = QString::fromUtf8(readFile(":/styles/gatehouse.qss"));
    // Longer names come before the names that they start with.
    const std::initializer_list<std::pair<const char*, QColor>> named{
        {"@failWash", c.failWash}, {"@warnWash", c.warnWash}, {"@window", c.window},   {"@surface", c.surface},
        {"@sidebar", c.sidebar},   {"@border", c.border},     {"@control", c.control}, {"@text", c.text},
        {"@muted", c.muted},       {"@faint", c.faint},       {"@accent", c.accent},   {"@onAccent", c.onAccent},
        {"@pass", c.pass},         {"@fail", c.fail},         {"@warn", c.warn},       {"@selection", c.selection}};
    for (const auto& [name, colour] : named) {
        sheet.replace(name, colour.name());
    }
    return sheet.replace("@shade", &c == &darkColours() ? "dark" : "light");
}

} // namespace

const Colours& lightColours() {
    static const Colours light{0xf6f7f9, 0xffffff, 0xeef0f3, 0xdfe2e7, 0xc2c7cf, 0x1c2026, 0x5b636e, 0x969da7,
                               0x2458c6, 0xffffff, 0xe0eafc, 0x00785f, 0xc2410c, 0x8f6200, 0xfdece4, 0xfcf3d9};
    return light;
}

const Colours& colours() {
    return isDark(QApplication::palette()) ? darkColours() : lightColours();
}

Appearance savedAppearance() {
    return static_cast<Appearance>(std::clamp(QSettings().value("appearance").toInt(), 0, 2));
}

void applyTheme(Appearance appearance) {
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(QIcon(":/icons/gatehouse.svg"));
        QFont font = QApplication::font();
        font.setFamilies({"Roboto", "Helvetica Neue", font.family()}); // both have figures of equal width
        font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
        QApplication::setFont(font);
        return dark;
    }();
    if (appearance != savedAppearance()) {
        QSettings().setValue("appearance", static_cast<int>(appearance));
    }
    const Colours& chosen = (appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark)
                                ? darkColours()
                                : lightColours();
    QApplication::setPalette(paletteOf(chosen));
    qApp->setStyleSheet(styleSheetOf(chosen));
}

QColor colourOf(Ink ink, const Colours& palette) {
    const std::array inks{palette.text, palette.muted, palette.faint, palette.accent,
                          palette.pass, palette.fail,  palette.warn};
    return inks.at(static_cast<std::size_t>(ink));
}

QColor colourOf(Verdict verdict) {
    return colourOf(inkOf(verdict));
}

QColor colourOf(Severity severity) {
    return severity == Severity::Error ? colours().fail
                                       : (severity == Severity::Warning ? colours().warn : colours().muted);
}

const char* roleOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Pass: return "pass";
    case Verdict::Fail: return "fail";
    case Verdict::Invalid: return "warn";
    default: return "muted";
    }
}

QString markOf(Verdict verdict) {
    return symbolOf(verdict);
}

QString markOf(Severity severity) {
    return severity == Severity::Error ? "✗" : (severity == Severity::Warning ? "!" : "·");
}

} // namespace gatehouse::ui
