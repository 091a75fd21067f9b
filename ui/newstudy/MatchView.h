// The matrix of systems and datasets, and under it why the chosen cell lacks rows.
#pragma once

#include "core/intake/assistant/MatchMatrix.h"
#include "ui/base/Controls.h"
#include "ui/widgets/HtmlView.h"

#include <QTableWidget>

namespace gatehouse::ui {

class MatchView : public QWidget {
public:
    MatchView();

    /// Selects the first cell that needs mending, unless the selected one does.
    void present(const MatchMatrix& matches);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();
    void showCell();

    MatchMatrix matches_;
    QLabel* headline_ = paragraph({}, "heading", "matchHeadline");
    QTableWidget* cells_ = new QTableWidget;
    HtmlView* detail_ = new HtmlView("matchDetail", "The chosen cell");
};

} // namespace gatehouse::ui
