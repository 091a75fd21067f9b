// The map of a corpus. It shows what it is given, and says what was pointed at.
#pragma once

#include "core/clusters/atlas/Picks.h"
#include "ui/clusters/corpus/Dots.h"
#include "ui/clusters/corpus/MapLabels.h"

#include <QWidget>

namespace gatehouse::ui {

/// Jobs share these, and they never change.
struct MapContent {
    std::shared_ptr<const clusters::Atlas> atlas;
    std::shared_ptr<const clusters::Places> places;
    std::shared_ptr<const clusters::Colouring> colouring;
};

class MapView : public QWidget {
public:
    MapView();

    /// The zoom stays. Empty content clears the map.
    void present(MapContent content);
    void setPicked(const clusters::PickedTexts& picked, Others others);
    /// Marks the text that is being read, and brings it into view.
    void setCurrent(std::uint32_t item);
    /// Whether a plain drag is a lasso. With Shift it always is.
    void setLassoing(bool lassoing);

    const Viewport& viewport() const { return viewport_; }
    QPointF placeOf(std::uint32_t item) const;
    QStringList paintedLabels() const { return labels_.painted(); }

    std::function<void(std::uint32_t item)> textChosen;
    std::function<void(const Indexes& members, const QString& label)> labelChosen;
    /// `where` is "in the lasso" or "in view".
    std::function<void(const clusters::Places& outline, const char* where)> enclosed;
    std::function<void()> nothingChosen;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitWhole();
    void restyle();
    QTransform toPlaces() const;
    /// The item for which `distance` of its offset from `from` is least, and below `limit`.
    std::optional<std::uint32_t> closestTo(QPointF from, double limit,
                                           const std::function<double(QPointF)>& distance) const;
    std::optional<std::uint32_t> itemAt(QPointF place) const;
    void click(QPointF place);
    void step(QPointF direction);
    void enclose(const QPolygonF& outline, const char* where);
    void paintLinks(QPainter& painter) const;
    void paintHovered(QPainter& painter) const;
    void paintHint(QPainter& painter) const;

    MapContent content_;
    Viewport viewport_{this};
    Dots dots_;
    MapLabels labels_;
    QImage image_;
    Indexes picked_;
    bool areNeighbours_ = false;
    Others others_ = Others::Stay;
    std::optional<std::uint32_t> current_;
    std::optional<std::uint32_t> hovered_;
    bool lassoing_ = false;
    QPolygonF lasso_;
};

} // namespace gatehouse::ui
