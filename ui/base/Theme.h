// The window's colours and type, light and dark.
#pragma once

#include "core/plots/Plot.h"

#include <QColor>
#include <QString>

namespace gatehouse::ui {

/// Pass is blue-green and fail is vermilion, which colour-blind eyes tell apart; a mark always goes with them.
struct Colours {
    QColor window, surface, sidebar, border, control;
    QColor text, muted, faint;
    QColor accent, onAccent, selection;
    QColor pass, fail, warn, failWash, warnWash;
};

enum class Appearance { System, Light, Dark };

Appearance savedAppearance();
/// Also remembers the choice. Widgets that paint by hand read `colours` as they paint.
void applyTheme(Appearance appearance);
const Colours& colours();
/// For pages that are printed or sent.
const Colours& lightColours();

QColor colourOf(Ink ink, const Colours& palette = colours());
QColor colourOf(Verdict verdict);
QColor colourOf(Severity severity);
/// The label role that has the verdict's colour.
const char* roleOf(Verdict verdict);
QString markOf(Verdict verdict);
QString markOf(Severity severity);

} // namespace gatehouse::ui
