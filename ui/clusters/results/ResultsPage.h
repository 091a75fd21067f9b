// After unblinding: how each gate did on each set, the success rules, the signals by label, and the readers.
#pragma once

#include "core/clusters/method/Amendment.h"
#include "ui/base/Page.h"
#include "ui/charts/ChartView.h"
#include "ui/clusters/label/LabelView.h"
#include "ui/clusters/parts/FigureTable.h"
#include "ui/clusters/results/SpotCheck.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Inspector.h"

#include <QTabWidget>

namespace gatehouse::ui {

class ResultsPage : public Page {
public:
    explicit ResultsPage(Session& session);

    void refresh() override;
    QString unsavedWork() const override { return check_ == nullptr ? "" : check_->unsavedWork(); }

private:
    const clusters::RoundResult& current() const { return results_.at(chooser_->currentIndex()); }
    QWidget* tabs();
    /// `cell` is the column and line to go back to.
    void showRound(std::optional<QPoint> cell);
    void showBehind();
    void showSignal();
    void showReaders();
    void startCheck();
    /// Of the latest round only, since an earlier one has been followed up.
    void markNextStep(const clusters::Plan& plan);

    std::vector<clusters::RoundResult> results_;
    clusters::FigureGrid grid_;
    std::map<clusters::MethodStep, QPushButton*> steps_;
    QComboBox* chooser_ = new QComboBox;
    QLabel* finding_ = paragraph({}, "heading", "roundFinding");
    QLabel* context_ = paragraph({}, "muted", "roundContext");
    QLabel* unused_ = paragraph("The review does not use this yet.", "muted", "notAdopted");
    QLabel* verdict_ = paragraph({}, "heading", "roundVerdict");
    FigureTable* table_ = new FigureTable("resultsTable", "Gates by sets");
    QComboBox* signal_ = new QComboBox;
    ChartView* chart_ = new ChartView("signalChart", "A signal by label");
    HtmlView* readers_ = new HtmlView("readers", "Agreement between readers");
    QLineEdit* checker_ = nameField();
    QWidget* checkBar_ = nullptr;
    Inspector* inspector_ = new Inspector;
    SpotCheck* spotCheck_;
    QStackedWidget* stack_ = new QStackedWidget;
    QTabWidget* tabs_ = new QTabWidget;
    EmptyState* empty_;
    LabelView* check_ = nullptr;
    Worker checksReader_{nullptr};
};

} // namespace gatehouse::ui
