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

/// What becomes of the other dots when some are lit. The lit ones are rimmed if the others stay, or if they are few.
enum class Others { Stay, Fade };

class Dots {
public:
    Dots() = default;
    Dots(const clusters::Places& places, const clusters::Colouring& colouring, const Indexes& lit, Others others);

    /// `image` is RGB32, and `toPlaces` only scales and shifts. `room` is the area of the whole map at this scale.
    void paint(QImage& image, const QTransform& toPlaces, double room) const;

private:
    struct Dot {
        MapPoint place;
        QRgb colour = 0;
        Glyph::Shape shape = Glyph::Shape::Speck;
    };

    static void paintLayer(const std::vector<Dot>& dots, QImage& image, const QTransform& toPixels, double width);

    // From the bottom up.
    std::vector<Dot> rest_;
    std::vector<Dot> grouped_;
    std::vector<Dot> rims_;
    std::vector<Dot> lit_;
};

} // namespace gatehouse::ui
