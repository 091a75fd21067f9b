// Shows a plot, and saves it as a picture. The only class that knows Qt Charts.
#pragma once

#include "core/io/Files.h"
#include "ui/base/Theme.h"

#include <QWidget>

namespace gatehouse::ui {

class ChartView : public QWidget {
public:
    ChartView(const char* objectName, const QString& accessibleName);

    void present(Plot plot, const Colours& palette = colours());
    /// A ring that moves over the plot without its being painted again. It stays at the edge if it lies beyond.
    void setPointer(std::optional<QPointF> value);
    const Plot& plot() const { return plot_; }
    /// Where a point of the plot lies in the widget.
    QPoint positionOf(QPointF value);

    /// PNG at twice the size, or SVG, by the name's ending.
    void save(const Path& file);
    /// Asks where, and reports a failure itself.
    void saveAs();
    QImage image();

    /// Called with the key of the mark that was clicked, or reached with ← and →.
    std::function<void(const std::string& key)> clicked;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const PlotMark* markNear(QPointF position) const;
    void paintIfStale();
    /// Returns what the axes enclose.
    QRectF paintAxes(QPainter& painter) const;
    void paintOn(QPaintDevice& device);
    void paintPointer(QPainter& painter) const;

    Plot plot_;
    std::optional<QPointF> pointer_;
    /// The plot as last painted; null once it is out of date.
    QPixmap painted_;
    QRectF area_;
    /// The mark that the arrow keys reached last, counted from the left.
    std::ptrdiff_t stop_ = -1;
    const Colours* palette_ = &colours();
};

} // namespace gatehouse::ui
