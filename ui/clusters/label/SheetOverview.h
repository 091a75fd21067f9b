// The whole sheet as a strip of cells: what is labelled and saved, what is flagged, and where the reader is.
#pragma once

#include "ui/clusters/label/LabelSession.h"

#include <QWidget>

namespace gatehouse::ui {

class SheetOverview : public QWidget {
public:
    SheetOverview(const LabelSession& labelling, std::function<void(std::size_t)> chosen);

    void setCurrent(std::size_t position);
    void setMatches(std::vector<std::size_t> positions);
    QRectF cellAt(std::size_t position) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::size_t cellsToARow() const;
    std::optional<std::size_t> positionAt(QPointF point) const;

    const LabelSession& labelling_;
    std::function<void(std::size_t)> chosen_;
    std::size_t current_ = 0;
    std::vector<std::size_t> matches_;
};

} // namespace gatehouse::ui
