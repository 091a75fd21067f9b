// Columns by family as a heat map, the selected one's distributions, and keep or drop.
#pragma once

#include "ui/base/Page.h"
#include "ui/features/ColumnPanel.h"
#include "ui/features/ColumnTable.h"
#include "ui/widgets/EmptyState.h"

namespace gatehouse::ui {

class FeaturesPage : public Page {
public:
    explicit FeaturesPage(Session& session);

    void refresh() override;
    QString unsavedWork() const override { return desk_->unsavedWork(); }

private:
    QWidget* toolbar();
    QWidget* decisionBar();
    /// Selects the column, lifting any filter that hides it.
    void reveal(std::size_t column);
    void followSelection();
    void showSelection();
    void showDecision();
    void decide(const std::string& action);
    void giveReason(const QString& reason);

    ReviewSession* desk_;
    ColumnModel* model_;
    ColumnTable* table_;
    ColumnPanel* panel_;
    QLabel* headline_ = paragraph();
    QLineEdit* filter_ = field("Filter by name, verdict, rule or decision", "columnFilter");
    QPushButton* keep_ = button("Keep (K)", "keepColumn");
    QPushButton* drop_ = button("Drop (D)", "dropColumn");
    QLineEdit* reason_ = field("Reason", "columnReason");
    QLabel* tally_ = paragraph({}, "muted");
    EmptyState* empty_;
};

} // namespace gatehouse::ui
