// The locked table: read-only, with grouped headers, and with CURRENT and the names pinned in view.
#pragma once

#include "ui/widgets/ReportModel.h"

#include <QTableView>

namespace gatehouse::ui {

/// Follows and sets the session's selection.
class ReportTable : public QTableView {
public:
    explicit ReportTable(Session& session);

    ReportModel& report() { return model_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void layOut();
    void fitColumns();
    void followSelection();

    Session& session_;
    ReportModel model_;
};

} // namespace gatehouse::ui
