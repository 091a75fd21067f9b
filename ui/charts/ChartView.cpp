// Qt Charts lays out the axes, titles and grid. Its scatter series needs seconds for a few thousand points and cannot
// keep labels apart, so the data is painted over it.
#include "ui/charts/ChartView.h"

#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"
#include "ui/charts/PlotPainter.h"

#include <QAction>
#include <QApplication>
#include <QBuffer>
#include <QCategoryAxis>
#include <QChart>
#include <QClipboard>
#include <QFontMetrics>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QKeyEvent>
#include <QLineSeries>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QSvgGenerator>
#include <QToolTip>

namespace gatehouse::ui {
namespace {

/// Padded, to keep clear of the title and the axis. A name that is too wide breaks at its last dot or bracket.
Html tickMarkup(const std::string& text, const QFontMetrics& metrics, int widest) {
    if (metrics.horizontalAdvance(qs(text)) <= widest) {
        return Html("&nbsp;{}&nbsp;", text);
    }
    const std::size_t cut = text.find_last_of(".[");
    Names lines = cut > 0 && cut < text.size() ? Names{text.substr(0, cut), text.substr(cut)} : Names{text};
    for (std::string& line : lines) {
        line = metrics.elidedText(qs(line), Qt::ElideLeft, widest).toStdString();
    }
    return Html("<center>{}</center>", Html::lines(joined(lines, "\n")));
}

/// `widest` is the room for a tick's text.
QCategoryAxis* chartAxisOf(const PlotAxis& axis, int widest, const QFont& font, const Colours& palette) {
    auto* made = new QCategoryAxis;
    made->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    made->setTruncateLabels(false);
    made->setStartValue(axis.low - (axis.high - axis.low));
    for (const Tick& tick : axis.ticks) {
        QString text = qs(tickMarkup(tick.text, QFontMetrics(font), widest));
        while (made->categoriesLabels().contains(text)) {
            text += QChar(0x200b); // the axis drops a label that it has already
        }
        made->append(text, tick.at);
    }
    made->setRange(axis.low, axis.high);
    made->setTitleText(qs(Html("{}", axis.title)));
    made->setTitleFont(font);
    made->setTitleBrush(palette.text);
    made->setLabelsFont(font);
    made->setLabelsBrush(palette.muted);
    made->setLinePenColor(palette.border);
    made->setGridLineColor(palette.window == lightColours().window ? palette.sidebar : palette.border);
    return made;
}

} // namespace

ChartView::ChartView(const char* objectName, const QString& accessibleName) {
    nameControl(this, objectName, accessibleName);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction("Save as PNG or SVG…", QKeySequence::Save, this, &ChartView::saveAs);
    addAction("Copy picture", QKeySequence::Copy, this, [this] { QApplication::clipboard()->setImage(image()); });
    for (QAction* action : actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
    }
}

void ChartView::present(Plot plot, const Colours& palette) {
    plot_ = std::move(plot);
    palette_ = &palette;
    setAccessibleDescription(
        qs(plot_.message.empty() ? fmt::format("{} against {}", plot_.y.title, plot_.x.title) : plot_.message));
    painted_ = {};
    update();
}

// A chart that is kept lays out its axes late and leaves old ones behind, so each painting makes a new one.
QRectF ChartView::paintAxes(QPainter& painter) const {
    QGraphicsScene scene;
    auto* chart = new QChart;
    auto* anchor = new QLineSeries; // axes take their range only from a series
    scene.addItem(chart);
    chart->legend()->hide();
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setMargins({6, hasLegend(plot_) ? 28 : 8, 18, 4});
    chart->setBackgroundVisible(false);
    chart->addSeries(anchor);
    for (const auto& [axis, side] : {std::pair{&plot_.x, Qt::AlignBottom}, {&plot_.y, Qt::AlignLeft}}) {
        const int widest =
            axis->hasNamedTicks ? (width() - 100) / std::max(1, static_cast<int>(axis->ticks.size())) - 8 : width();
        QCategoryAxis* made = chartAxisOf(*axis, widest, font(), *palette_);
        chart->addAxis(made, side);
        anchor->attachAxis(made);
        made->setRange(axis->low, axis->high);
    }
    chart->resize(size());
    chart->layout()->activate();
    scene.render(&painter, rect(), rect());
    return chart->plotArea();
}

void ChartView::setPointer(std::optional<QPointF> value) {
    pointer_ = value;
    update();
}

void ChartView::paintIfStale() {
    if (painted_.size() != size() * devicePixelRatioF()) {
        painted_ = QPixmap(size() * devicePixelRatioF());
        painted_.setDevicePixelRatio(devicePixelRatioF());
        paintOn(painted_);
    }
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    paintIfStale();
    QPainter painter(this);
    painter.drawPixmap(0, 0, painted_);
    paintPointer(painter);
}

void ChartView::paintPointer(QPainter& painter) const {
    if (pointer_ && plot_.message.empty()) {
        const QPointF inside(std::clamp(pointer_->x(), plot_.x.low, plot_.x.high),
                             std::clamp(pointer_->y(), plot_.y.low, plot_.y.high));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette_->text, 2, inside == *pointer_ ? Qt::SolidLine : Qt::DotLine));
        painter.drawEllipse(placeOf(inside, plot_, area_), 10, 10);
    }
}

QPoint ChartView::positionOf(QPointF value) {
    paintIfStale();
    return placeOf(value, plot_, area_).toPoint();
}

const PlotMark* ChartView::markNear(QPointF position) const {
    const PlotMark* nearest = nullptr;
    double least = 14;
    for (const PlotMark& mark : plot_.marks) {
        const double distance = QLineF(placeOf(mark.at, plot_, area_), position).length();
        if (!mark.tooltip.empty() && distance < least) {
            nearest = &mark;
            least = distance;
        }
    }
    return nearest;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const PlotMark* mark = markNear(event->position());
    setCursor(mark != nullptr && !mark->key.empty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(event->globalPosition().toPoint(), mark == nullptr ? "" : tooltipOf(qs(mark->tooltip)), this);
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    const PlotMark* mark = markNear(event->position());
    if (event->button() == Qt::LeftButton && mark != nullptr && !mark->key.empty() && clicked) {
        const std::string key = mark->key; // the call may replace the plot
        clicked(key);
    }
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    std::vector<PlotMark> stops;
    std::ranges::copy_if(plot_.marks, std::back_inserter(stops),
                         [](const PlotMark& mark) { return !mark.tooltip.empty() && !mark.inACrowd; });
    if (stops.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        event->ignore();
        return;
    }
    // The order must not depend on the selection, which a step may change.
    std::ranges::sort(stops, {}, [](const PlotMark& mark) { return std::tuple(mark.at.x(), mark.at.y(), mark.key); });
    stop_ = std::clamp<std::ptrdiff_t>(stop_ + (event->key() == Qt::Key_Left ? -1 : 1), 0, std::ssize(stops) - 1);
    const PlotMark& mark = stops[static_cast<std::size_t>(stop_)];
    QToolTip::showText(mapToGlobal(positionOf(mark.at)), tooltipOf(qs(mark.tooltip)), this);
    if (!mark.key.empty() && clicked) {
        clicked(mark.key);
    }
}

void ChartView::paintOn(QPaintDevice& device) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), palette_->surface);
    painter.setFont(font());
    painter.setPen(palette_->muted);
    if (plot_.message.empty()) {
        area_ = paintAxes(painter);
        paintPlot(painter, plot_, area_, rect(), *palette_);
    } else {
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, qs(plot_.message));
    }
}

QImage ChartView::image() {
    QImage picture(2 * size(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(2);
    paintOn(picture);
    return picture;
}

void ChartView::save(const Path& file) {
    QBuffer bytes;
    if (folded(file.extension().string()) == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(logicalDpiX());
        svg.setViewBox(rect());
        svg.setTitle(accessibleName());
        paintOn(svg);
    } else if (folded(file.extension().string()) == ".png") {
        image().save(&bytes, "PNG");
    } else {
        throw Refusal(file.string(), "must end in .png or .svg.");
    }
    writeFile(file, viewOf(bytes.data()));
}

void ChartView::saveAs() {
    choosePath(this, Choose::NewFile, "Save the chart", objectName() + ".png", "Pictures (*.png *.svg)",
               [this](const Path& file) {
                   Problems failures;
                   if (!collectRefusal(failures, [&] { save(file); })) {
                       Plot failed = plot_;
                       failed.message = failures.front().text();
                       present(failed);
                   }
               });
}

} // namespace gatehouse::ui
