#include "ui/charts/LabelPlacer.h"

#include <algorithm>

namespace gatehouse::ui {

std::optional<QRectF> LabelPlacer::place(const std::vector<QRectF>& choices) {
    for (const QRectF& box : choices) {
        const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
        if (bounds_.contains(box) && std::ranges::none_of(taken_, overlaps)) {
            return taken_.emplace_back(box);
        }
    }
    return std::nullopt;
}

std::vector<QRectF> boxesAround(QPointF at, QSizeF size, double gap) {
    const double w = size.width();
    const double h = size.height();
    const double slant = 0.75 * gap;
    return {{at + QPointF(gap, -h / 2), size},          {at + QPointF(-gap - w, -h / 2), size},
            {at + QPointF(-w / 2, -gap - h), size},     {at + QPointF(-w / 2, gap), size},
            {at + QPointF(slant, -slant - h), size},    {at + QPointF(slant, slant), size},
            {at - QPointF(slant + w, slant + h), size}, {at + QPointF(-slant - w, slant), size}};
}

} // namespace gatehouse::ui
