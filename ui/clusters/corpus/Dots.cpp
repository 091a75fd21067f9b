#include "ui/clusters/corpus/Dots.h"

#include "ui/base/Theme.h"

#include <array>
#include <cmath>

namespace gatehouse::ui {
namespace {

using Shape = Glyph::Shape;

constexpr std::size_t groupShapes = 5;
constexpr std::size_t easilyLost = 40;

/// How much of each pixel a shape covers.
QImage stencilOf(Shape shape, double width, int side) {
    QImage stencil(side, side, QImage::Format_Alpha8);
    stencil.fill(0);
    QPainter painter(&stencil);
    drawGlyph(painter, {Qt::black, shape}, QPointF(side, side) / 2, width);
    painter.end();
    return stencil;
}

/// `share` of 256.
QRgb blended(QRgb under, QRgb over, std::uint32_t share) {
    const auto part = [&](std::uint32_t mask) {
        return (((over & mask) * share + (under & mask) * (256 - share)) >> 8U) & mask;
    };
    return 0xff000000U | part(0xff00ffU) | part(0xff00U);
}

} // namespace

Glyph glyphOf(const clusters::Colouring& colouring, std::uint32_t group) {
    // None is the green of a pass or the vermilion of a failure. Eight hues and five shapes make forty glyphs.
    constexpr std::array<QRgb, 8> onLight{0x3b6fd4, 0xd99a00, 0xc23f8f, 0x1fa3c4,
                                          0x7a4fc9, 0x7f9422, 0x96603a, 0x27407a};
    constexpr std::array<QRgb, 8> onDark{0x6f9df5, 0xe9bd4b, 0xee7fbd, 0x5ccbe8,
                                         0xb08ff0, 0xb2c75a, 0xc99b77, 0xc5d3f2};
    const bool isDark = &colours() != &lightColours();
    if (group == StringIndex::none) {
        return {colours().faint};
    }
    if (const auto verdict = colouring.groups[group].verdict) {
        return {colourOf(*verdict),
                verdict == Verdict::Pass ? Shape::Disc : (verdict == Verdict::Fail ? Shape::Cross : Shape::Square)};
    }
    const auto shape = static_cast<Shape>(group % groupShapes);
    if (colouring.by == clusters::Colouring::By::Ranges) { // the higher, the further from the background
        const float height = static_cast<float>(group + 1) / static_cast<float>(colouring.groups.size());
        return {QColor::fromHslF(0.5F + 0.27F * height, 0.6F, isDark ? 0.25F + 0.6F * height : 0.8F - 0.52F * height),
                shape};
    }
    return {(isDark ? onDark : onLight).at(group % onLight.size()), shape};
}

void drawGlyph(QPainter& painter, const Glyph& glyph, QPointF centre, double width) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.scale(width / 2, width / 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(glyph.colour);
    const auto cross = [&](double degrees) {
        painter.rotate(degrees);
        painter.setPen(QPen(glyph.colour, 0.66, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(QList<QLineF>{{-1.1, 0, 1.1, 0}, {0, -1.1, 0, 1.1}});
    };
    switch (glyph.shape) {
    case Shape::Disc: painter.drawEllipse(QPointF(), 1, 1); break;
    case Shape::Square: painter.drawRect(QRectF(-0.85, -0.85, 1.7, 1.7)); break;
    case Shape::Triangle: painter.drawPolygon(QPolygonF({{0, -1.15}, {1.15, 0.9}, {-1.15, 0.9}})); break;
    case Shape::Diamond: painter.drawPolygon(QPolygonF({{0, -1.2}, {1.2, 0}, {0, 1.2}, {-1.2, 0}})); break;
    case Shape::Plus: cross(0); break;
    case Shape::Cross: cross(45); break;
    case Shape::Speck: painter.drawEllipse(QPointF(), 0.62, 0.62); break;
    }
    painter.restore();
}

Dots::Dots(const clusters::Places& places, const clusters::Colouring& colouring, const Indexes& lit, Others others) {
    std::vector<Dot> looks; // by group, and last the rest's
    looks.reserve(colouring.groups.size() + 1);
    for (std::uint32_t group = 0; group <= colouring.groups.size(); ++group) {
        const Glyph glyph = glyphOf(colouring, group < colouring.groups.size() ? group : StringIndex::none);
        looks.push_back({{}, glyph.colour.rgb(), glyph.shape});
    }
    const auto dotOf = [&](std::uint32_t item) {
        Dot dot = looks[std::min<std::size_t>(colouring.groupOf[item], looks.size() - 1)];
        dot.place = places[item];
        return dot;
    };
    const QRgb ground = colours().surface.rgb();
    const QRgb ink = colours().text.rgb();
    for (std::uint32_t item = 0; item < places.size(); ++item) {
        Dot& dot = (colouring.groupOf[item] == StringIndex::none ? rest_ : grouped_).emplace_back(dotOf(item));
        dot.colour = others == Others::Fade && !lit.empty() ? blended(ground, dot.colour, 84) : dot.colour;
    }
    for (const std::uint32_t item : lit) {
        Dot& dot = lit_.emplace_back(dotOf(item));
        if (others == Others::Stay || lit.size() <= easilyLost) {
            rims_.push_back({dot.place, ink, Shape::Disc});
        } else if (dot.shape == Shape::Speck) {
            dot.colour = ink;
        }
    }
}

// Dots grow more slowly than the gaps between them, so zooming parts them and then shows their shapes. A few among
// many are drawn larger, or they would be lost.
void Dots::paint(QImage& image, const QTransform& toPlaces, double room) const {
    const auto widthAmong = [room](std::size_t count, double widest) {
        return std::clamp(1.15 * std::pow(room / static_cast<double>(count + 1), 0.3), 2.0, widest);
    };
    const double usual = widthAmong(rest_.size() + grouped_.size(), 8);
    const double grouped = std::max(usual, widthAmong(4 * grouped_.size(), 5));
    const double lit = std::max(grouped, widthAmong(4 * lit_.size(), 6));
    const double ratio = image.devicePixelRatio();
    const QTransform toPixels = toPlaces * QTransform::fromScale(ratio, ratio);
    paintLayer(rest_, image, toPixels, usual * ratio);
    paintLayer(grouped_, image, toPixels, grouped * ratio);
    paintLayer(rims_, image, toPixels, (lit + 3.5) * ratio);
    paintLayer(lit_, image, toPixels, lit * ratio);
}

void Dots::paintLayer(const std::vector<Dot>& dots, QImage& image, const QTransform& toPixels, double width) {
    // Even, so that the dots of all layers have the same centre.
    const int side = 2 * static_cast<int>(std::ceil(width * 0.6));
    std::vector<std::uint8_t> stencils;
    for (int shape = 0; shape <= static_cast<int>(Shape::Speck); ++shape) {
        const QImage stencil = stencilOf(static_cast<Shape>(shape), width, side);
        for (int y = 0; y < side; ++y) {
            stencils.insert(stencils.end(), stencil.scanLine(y), stencil.scanLine(y) + side);
        }
    }
    auto* const pixels = reinterpret_cast<QRgb*>(image.bits());
    const int across = image.width();
    const int down = image.height();
    const QPointF scale(toPixels.m11(), toPixels.m22());
    const QPointF shift = QPointF(toPixels.dx(), toPixels.dy()) - QPointF(side - 1, side - 1) / 2;
    for (const Dot& dot : dots) {
        const double atX = dot.place.x * scale.x() + shift.x();
        const double atY = dot.place.y * scale.y() + shift.y();
        if (atX <= -side || atY <= -side || atX >= across || atY >= down) {
            continue;
        }
        const int left = static_cast<int>(atX + side) - side;
        const int top = static_cast<int>(atY + side) - side;
        const std::uint8_t* stencil = stencils.data() + std::ptrdiff_t{side} * side * static_cast<int>(dot.shape);
        const int right = std::min(side, across - left);
        for (int y = std::max(0, -top); y < std::min(side, down - top); ++y) {
            QRgb* line = pixels + std::ptrdiff_t{top + y} * across;
            for (int x = std::max(0, -left); x < right; ++x) {
                line[left + x] = blended(line[left + x], dot.colour, stencil[y * side + x] * 7U / 8);
            }
        }
    }
}

} // namespace gatehouse::ui
