// The locked table beside the inspector.
#pragma once

#include "ui/base/Page.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Inspector.h"
#include "ui/widgets/ReportTable.h"

namespace gatehouse::ui {

class TablePage : public Page {
public:
    explicit TablePage(Session& session);

    void refresh() override;

protected:
    bool event(QEvent* event) override;

private:
    QWidget* toolbar();
    QPushButton* sortButton();
    void showTexts();
    void inspectSelection();
    void copy(bool asMarkdown);

    QLabel* headline_ = paragraph({}, "heading", "headline");
    QLabel* warnings_ = paragraph({}, "warn");
    QLabel* withoutTexts_ = paragraph({}, "muted", "withoutTexts");
    QLineEdit* filter_ = field("Filter by name, verdict or rule", "filter");
    QLabel* count_ = label({}, "muted");
    QWidget* legend_;
    ReportTable* table_;
    Inspector* inspector_ = new Inspector;
    EmptyState* sealed_;
    EmptyState* empty_;
    /// The one that the inspector shows, so that another row's findings do not scroll it back.
    std::string remark_;
};

} // namespace gatehouse::ui
