// A map's points, drawn straight into an image: QPainter takes too long over 100,000 shapes.
#pragma once

#include "core/clusters/atlas/Colourings.h"

#include <QImage>
#include <QPainter>
#include <QTransform>

namespace gatehouse::ui {

/// A group has a shape as well as a colour, so that colour is never the only signal.
struct Glyph {
    enum class Shape : std::uint8_t { Disc, Square, Triangle, Diamond, Plus, Cross, Speck };

    QColor colour;
    Shape shape = Shape::Speck;

    bool operator==(const Glyph&) const = default;
};

/// `StringIndex::none` is the rest.
Glyph glyphOf(const clusters::Colouring& colouring, std::uint32_t group);
void drawGlyph(QPainter& painter, const Glyph& glyph, QPointF centre, double width);

class Dots {
public:
    Dots() = default;
    /// If there are any `lit` items, all others fade.
    Dots(const clusters::Places& places, const clusters::Colouring& colouring, const Indexes& lit);

    /// `toPixels` only scales and shifts. `width` is a dot's, in the pixels of `image`, which is RGB32.
    void paint(QImage& image, const QTransform& toPixels, double width) const;

private:
    struct Dot {
        MapPoint place;
        QRgb colour = 0;
        Glyph::Shape shape = Glyph::Shape::Speck;
    };

    /// From the bottom up.
    std::vector<Dot> dots_;
};

} // namespace gatehouse::ui
