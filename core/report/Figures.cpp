#include "core/report/Figures.h"

#include "core/io/Text.h"

#include <QByteArray>
#include <QLocale>

#include <cmath>

namespace gatehouse {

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
