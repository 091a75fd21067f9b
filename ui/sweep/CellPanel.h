// One cell of the heat map: its score distributions and its rows, which can be played and spot-checked.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"
#include "ui/charts/ChartView.h"
#include "ui/sweep/CellRowsModel.h"

#include <QTabBar>

class QMediaPlayer;

namespace gatehouse::ui {

class CellPanel : public QWidget {
public:
    explicit CellPanel(Session& session);

    void open(const std::string& candidate, const ValueScope& subset);

private:
    QWidget* checkingBar();
    void showCell(const std::shared_ptr<const OpenCell>& cell);
    void showListing();
    void updateControls();
    Path currentMedia() const;
    void play();
    void mark(const std::string& word);

    Session& session_;
    QLabel* title_ = paragraph({}, "heading", "cellTitle");
    ChartView* chart_ = new ChartView("distributions", "The scores of each class");
    QTabBar* listings_ = new QTabBar;
    QTableView* table_ = new QTableView;
    CellRowsModel* model_ = new CellRowsModel(this);
    QPushButton* play_ = button("Play", "play");
    QLineEdit* name_ = nameField();
    QLineEdit* note_ = field("Note (optional)", "note");
    QWidget* marks_ = nullptr;
    QMediaPlayer* player_ = nullptr;
    std::shared_ptr<const OpenCell> cell_;
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
