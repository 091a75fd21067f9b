// The rows behind one figure of the Sources page, which can be played and spot-checked, with their scores or their
// texts.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"
#include "ui/charts/ChartView.h"
#include "ui/sweep/CellTables.h"
#include "ui/widgets/HtmlView.h"

#include <QTabBar>

class QMediaPlayer;

namespace gatehouse::ui {

class CellPanel : public QWidget {
public:
    explicit CellPanel(Session& session);

    /// Without a title, it is "ROW on SUBSET".
    void open(const sweep::RowQuery& query, const std::string& title = "");
    void showNothing();

private:
    QWidget* checkingBar();
    /// Keeps the tabs, so that they do not flicker from one cell to the next.
    void clearCell();
    void showCell(const std::shared_ptr<const OpenCell>& cell);
    void showTexts(const std::shared_ptr<const CellTexts>& texts);
    void showMessage(const std::string& message);
    void offerListings();
    /// None on the tab of confusions.
    std::optional<sweep::Listing> listing() const;
    void showListing();
    void showItem();
    void updateControls();
    Path currentMedia() const;
    void play();
    void mark(const std::string& word);

    Session& session_;
    QLabel* title_ = paragraph({}, "heading", "cellTitle");
    ChartView* chart_ = new ChartView("distributions", "The scores of each class");
    QTabBar* listings_ = new QTabBar;
    CellRowsModel* model_ = new CellRowsModel(this);
    QTableView* table_ = cellRowsTable(model_);
    ConfusionsModel* confusionsModel_ = new ConfusionsModel(this);
    QTableView* confusions_ = confusionsTable(confusionsModel_);
    HtmlView* item_ = new HtmlView("item", "The item, and what each model said");
    QPushButton* play_ = button("Play", "play");
    QLineEdit* name_ = nameField();
    QLineEdit* note_ = field("Note (optional)", "note");
    QWidget* marks_ = nullptr;
    QMediaPlayer* player_ = nullptr;
    std::shared_ptr<const OpenCell> cell_;
    std::shared_ptr<const CellTexts> texts_;
    /// Why they could not be read.
    std::string trouble_;
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
