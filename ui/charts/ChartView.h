// Shows a plot to zoom and pan in, and saves it as a picture.
#pragma once

#include "core/io/Files.h"
#include "ui/base/Theme.h"
#include "ui/charts/PlotLayout.h"
#include "ui/charts/Viewport.h"

#include <QPushButton>

namespace gatehouse::ui {

class ChartView : public QWidget {
public:
    ChartView(const char* objectName, const QString& accessibleName);

    /// The zoom stays if the axes have the same titles as before.
    void present(Plot plot, const Colours& palette = colours());
    /// Each new plot whose contenders would be one blob starts zoomed in on them.
    void openOnContenders() { opensOnContenders_ = true; }
    /// A square, unlike the selection's ring, that moves over the plot without its being painted again. It stays at the
    /// edge if it lies beyond.
    void setPointer(std::optional<QPointF> value);
    const Plot& plot() const { return plot_; }
    /// As it is shown now.
    const PlotLayout& laidOut();
    /// Where a point of the plot lies in the widget.
    QPoint positionOf(QPointF value) { return laidOut().placeOf(value).toPoint(); }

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
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const PlotMark* markNear(QPointF position) const;
    void paintIfStale();
    void frameNewPlot(const std::string& selectedBefore);
    void frameContenders();
    void followViewport();
    void paintOn(QPaintDevice& device);
    void paintPointer(QPainter& painter) const;
    void paintHint(QPainter& painter) const;

    Plot plot_;
    std::optional<QPointF> pointer_;
    /// The plot as last painted; null once it is out of date.
    QPixmap painted_;
    PlotLayout layout_;
    Viewport viewport_{this};
    /// The titles of the axes that the viewport is on, which outlast a message.
    std::optional<std::string> framedAxes_;
    /// The values around the contenders, unless they fill most of the plot.
    std::optional<QRectF> contenders_;
    bool opensOnContenders_ = false;
    QPushButton* zoomButton_;
    /// The mark that the arrow keys reached last, counted from the left. At -1 they start from the selection.
    std::ptrdiff_t stop_ = -1;
    std::string stopKey_;
    const Colours* palette_ = &colours();
};

} // namespace gatehouse::ui
