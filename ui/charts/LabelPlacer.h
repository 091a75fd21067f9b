// Finds room for labels, so that none covers another. Those placed first have the first choice.
#pragma once

#include <QRectF>

#include <optional>
#include <vector>

namespace gatehouse::ui {

class LabelPlacer {
public:
    /// No label leaves `bounds`.
    explicit LabelPlacer(const QRectF& bounds) : bounds_(bounds) {}

    /// Keeps later labels off something else.
    void avoid(const QRectF& box) { taken_.push_back(box); }
    /// Takes the first of the boxes that is free. With none, the label is to be left out.
    std::optional<QRectF> place(const std::vector<QRectF>& choices);

private:
    QRectF bounds_;
    std::vector<QRectF> taken_;
};

/// Eight boxes around a point and `gap` from it, the most readable first.
std::vector<QRectF> boxesAround(QPointF at, QSizeF size, double gap);

} // namespace gatehouse::ui
