// The words on a map: the names of situations, and the keywords of the regions that suit its magnification.
#pragma once

#include "core/clusters/atlas/Colourings.h"
#include "ui/charts/Viewport.h"

#include <QPainter>
#include <QPixmap>

namespace gatehouse::ui {

class MapLabels {
public:
    struct Label {
        QString text;
        QPointF value;
        /// As a region's; −1 for a situation, which is always shown.
        int level = 0;
        const Indexes* members = nullptr;
        QPixmap picture;
    };

    MapLabels() = default;
    /// `colouring` must outlive it.
    MapLabels(const clusters::Places& places, const clusters::Colouring& colouring);

    void paint(QPainter& painter, const Viewport& viewport);
    /// Among those last painted; null if there is none.
    const Label* labelAt(QPointF place) const;
    QStringList painted() const;

private:
    std::vector<Label> labels_;
    std::vector<std::pair<QRectF, const Label*>> placed_;
};

} // namespace gatehouse::ui
