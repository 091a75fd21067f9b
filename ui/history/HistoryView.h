// A folder's studies as a line of rulings, with what is waiting and how worn the rows are.
#pragma once

#include "core/study/FolderHistory.h"
#include "ui/base/Page.h"
#include "ui/widgets/Banner.h"

#include <QTableWidget>

namespace gatehouse::ui {

class HistoryView : public View {
    Q_OBJECT

public:
    explicit HistoryView(const Path& folder);

signals:
    void studyWanted(const QString& folder);
    void closed();

protected:
    void changeEvent(QEvent* event) override;

private:
    void read(const Path& folder);
    void present();
    /// The first column of both tables of studies holds the folder's name.
    void openStudyIn(const QTableWidget& table);

    FolderHistory history_;
    Banner* banner_ = new Banner("historyBanner");
    QLabel* place_ = label({}, "muted");
    QLabel* answer_ = paragraph({}, "title", "historyAnswer");
    QLabel* more_ = paragraph({}, "muted", "historyDetails");
    QTableWidget* studies_ = new QTableWidget;
    QTableWidget* waits_ = new QTableWidget;
    QTableWidget* wear_ = new QTableWidget;
    QWidget* studiesCard_ = nullptr;
    QWidget* waitsCard_ = nullptr;
    QWidget* wearCard_ = nullptr;
    QPushButton* open_ = button("Open study", "openStudy", "primary");
    Worker reader_{nullptr};
};

} // namespace gatehouse::ui
