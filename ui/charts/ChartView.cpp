#include "ui/charts/ChartView.h"

#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"
#include "ui/charts/PlotPainter.h"

#include <QAction>
#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFontMetrics>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QSvgGenerator>
#include <QToolTip>

#include <set>

namespace gatehouse::ui {
namespace {

bool zooms(const PlotAxis& axis) {
    return axis.scale != PlotAxis::Scale::Named;
}

/// The values around the marks that contend, if that is a much closer look than the whole.
std::optional<QRectF> aroundContenders(const Plot& plot, const QRectF& whole) {
    QPolygonF points;
    std::set<std::string> rows; // one may have several marks
    for (const PlotMark& mark : plot.marks) {
        if (mark.contends) {
            points << mark.at;
            rows.insert(mark.key);
        }
    }
    const QRectF box = points.boundingRect();
    if (rows.size() < 2 || ((box.width() == 0 || !zooms(plot.x)) && (box.height() == 0 || !zooms(plot.y)))) {
        return std::nullopt;
    }
    const double across = zooms(plot.x) ? 0.15 * box.width() + 0.002 * whole.width() : whole.width();
    const double up = zooms(plot.y) ? 0.15 * box.height() + 0.002 * whole.height() : whole.height();
    const QRectF around = box.adjusted(-across, -up, across, up) & whole;
    const bool closer = around.width() < 0.6 * whole.width() || around.height() < 0.6 * whole.height();
    return closer ? std::optional(around) : std::nullopt;
}

bool hasManyRows(const Plot& plot) {
    constexpr std::size_t fewestInABlob = 10;
    std::set<std::string> rows;
    return std::ranges::any_of(plot.marks, [&](const PlotMark& mark) {
        return !mark.key.empty() && rows.insert(mark.key).second && rows.size() == fewestInABlob;
    });
}

const PlotMark* selectedMarkOf(const Plot& plot) {
    const auto found = std::ranges::find_if(plot.marks, &PlotMark::selected);
    return found == plot.marks.end() ? nullptr : &*found;
}

} // namespace

ChartView::ChartView(const char* objectName, const QString& accessibleName)
    : zoomButton_(button({}, "chartZoom", "small")) {
    nameControl(this, objectName, accessibleName);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction("Zoom to the contenders", Qt::Key_C, this, &ChartView::frameContenders)->setObjectName("contenders");
    addAction("Save as PNG or SVG…", QKeySequence::Save, this, &ChartView::saveAs);
    addAction("Copy picture", QKeySequence::Copy, this, [this] { QApplication::clipboard()->setImage(image()); });
    for (QAction* action : actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
    }
    zoomButton_->setParent(this);
    zoomButton_->setFocusPolicy(Qt::NoFocus); // 0 and C do the same
    zoomButton_->hide();
    connect(zoomButton_, &QPushButton::clicked, this,
            [this] { viewport_.isZoomed() ? viewport_.reset() : frameContenders(); });
    viewport_.changed = [this] { followViewport(); };
    viewport_.clicked = [this](QPointF place) {
        setFocus(Qt::MouseFocusReason);
        if (const PlotMark* mark = markNear(place); mark != nullptr && !mark->key.empty() && clicked) {
            const std::string key = mark->key; // the call may replace the plot
            clicked(key);
        }
    };
}

void ChartView::present(Plot plot, const Colours& palette) {
    const PlotMark* before = selectedMarkOf(plot_);
    const std::string selectedBefore = before == nullptr ? "" : before->key;
    plot_ = std::move(plot);
    palette_ = &palette;
    if (const PlotMark* now = selectedMarkOf(plot_);
        now != nullptr && now->key != selectedBefore && now->key != stopKey_) {
        stop_ = -1;
    }
    setAccessibleDescription(
        qs(plot_.message.empty() ? fmt::format("{} against {}", plot_.y.title, plot_.x.title) : plot_.message));
    if (plot_.message.empty()) {
        frameNewPlot(selectedBefore);
    }
    followViewport();
}

void ChartView::frameNewPlot(const std::string& selectedBefore) {
    const QRectF whole(QPointF(plot_.x.low, plot_.y.low), QPointF(plot_.x.high, plot_.y.high));
    const QRectF before = viewport_.shown();
    const std::string axes = plot_.x.title + "\n" + plot_.y.title;
    const bool isNew = std::exchange(framedAxes_, axes) != axes || !whole.intersects(before);
    viewport_.setWhole(whole);
    viewport_.setDirections(
        Qt::Orientations().setFlag(Qt::Horizontal, zooms(plot_.x)).setFlag(Qt::Vertical, zooms(plot_.y)));
    contenders_ = aroundContenders(plot_, whole);
    findChild<QAction*>("contenders")->setVisible(contenders_.has_value());
    const PlotMark* selected = selectedMarkOf(plot_);
    viewport_.setAnchor(selected == nullptr ? std::nullopt : std::optional(selected->at));
    if (isNew) {
        const bool isBlob = opensOnContenders_ && contenders_ && hasManyRows(plot_) &&
                            contenders_->width() / whole.width() * contenders_->height() / whole.height() < 0.03;
        viewport_.frame(isBlob && (selected == nullptr || contenders_->contains(selected->at)) ? *contenders_ : whole);
    } else if (viewport_.isZoomed()) {
        viewport_.frame(before);
        if (selected != nullptr && selected->key != selectedBefore && zooms(plot_.x) && zooms(plot_.y)) {
            viewport_.reveal(selected->at);
        }
    }
}

void ChartView::frameContenders() {
    if (contenders_) {
        viewport_.frame(*contenders_);
    }
}

void ChartView::followViewport() {
    std::set<std::string> hidden;
    std::set<std::string> inView; // a row may have several marks
    for (const PlotMark& mark : plot_.marks) {
        if (!mark.key.empty() && !mark.inACrowd) {
            (viewport_.shows(mark.at) ? inView : hidden).insert(mark.key);
        }
    }
    std::erase_if(hidden, [&](const std::string& key) { return inView.contains(key); });
    zoomButton_->setText(!viewport_.isZoomed() ? "Zoom to the contenders"
                         : hidden.empty()      ? "Show all"
                                               : QString("Show all (%1 more)").arg(hidden.size()));
    zoomButton_->setVisible(plot_.message.empty() && (viewport_.isZoomed() || contenders_));
    zoomButton_->resize(zoomButton_->sizeHint().width(), PlotLayout::stripHeight - 4);
    zoomButton_->move(width() - zoomButton_->width() - 12, height() - PlotLayout::stripHeight + 1);
    painted_ = {};
    update();
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    followViewport();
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
    paintHint(painter);
}

void ChartView::paintHint(QPainter& painter) const {
    const QString hint = viewport_.hint();
    const QRectF room(12, height() - PlotLayout::stripHeight, layout_.xTitle.box.left() - 24, PlotLayout::stripHeight);
    const bool hasFoot = layout_.area.bottom() < room.top() - fontMetrics().height();
    if (plot_.message.empty() && hasFoot && fontMetrics().horizontalAdvance(hint) <= room.width()) {
        painter.setPen(palette_->faint);
        painter.drawText(room, Qt::AlignVCenter, hint);
    }
}

void ChartView::paintPointer(QPainter& painter) const {
    if (pointer_ && plot_.message.empty()) {
        const QPointF inside(std::clamp(pointer_->x(), layout_.x.low, layout_.x.high),
                             std::clamp(pointer_->y(), layout_.y.low, layout_.y.high));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette_->text, 2, inside == *pointer_ ? Qt::SolidLine : Qt::DotLine));
        painter.drawRoundedRect(QRectF(layout_.placeOf(inside) - QPointF(8, 8), QSizeF(16, 16)), 2, 2);
    }
}

const PlotLayout& ChartView::laidOut() {
    paintIfStale();
    return layout_;
}

const PlotMark* ChartView::markNear(QPointF position) const {
    const PlotMark* nearest = nullptr;
    double least = 14;
    for (const PlotMark& mark : plot_.marks) {
        // A mark in the crowd gives way to one that stands out of it.
        const double distance = QLineF(layout_.placeOf(mark.at), position).length() + (mark.inACrowd ? 5 : 0);
        if (!mark.tooltip.empty() && distance < least && layout_.shows(mark.at)) {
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
    if (const auto selected = std::ranges::find_if(stops, &PlotMark::selected); stop_ < 0 && selected != stops.end()) {
        stop_ = selected - stops.begin();
    }
    stop_ = std::clamp<std::ptrdiff_t>(stop_ + (event->key() == Qt::Key_Left ? -1 : 1), 0, std::ssize(stops) - 1);
    const PlotMark& mark = stops[static_cast<std::size_t>(stop_)];
    stopKey_ = mark.key;
    viewport_.reveal(mark.at);
    QToolTip::showText(mapToGlobal(positionOf(mark.at)), tooltipOf(qs(mark.tooltip)), this);
    if (!mark.key.empty() && clicked) {
        clicked(mark.key);
    }
}

void ChartView::paintOn(QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(rect(), palette_->surface);
    painter.setFont(font());
    painter.setPen(palette_->muted);
    if (plot_.message.empty()) {
        const QRectF shown = viewport_.shown();
        layout_ = layOut(plot_, viewport_.isZoomed() ? plot_.x.between(shown.left(), shown.right()) : plot_.x,
                         viewport_.isZoomed() ? plot_.y.between(shown.top(), shown.bottom()) : plot_.y, rect(),
                         fontMetrics(), zoomButton_->isVisible() ? zoomButton_->width() + 12 : 0);
        viewport_.setArea(layout_.area);
        paintPlot(painter, plot_, layout_, *palette_);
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
