// The recommendation, what each ruling would write, and Ratify or Keep.
#pragma once

#include "core/sweep/Ruling.h"
#include "ui/base/Page.h"
#include "ui/widgets/EmptyState.h"

namespace gatehouse::ui {

class RulingPage : public Page {
public:
    explicit RulingPage(Session& session);

    void refresh() override;

private:
    /// One of the two rulings on offer.
    struct Choice {
        QLabel* title = paragraph({}, "heading");
        QLabel* effect = paragraph({}, "muted");
        QLabel* obstacles = paragraph({}, "fail");
        QPushButton* act = nullptr;

        QWidget* card() const;
        void offer(const Problems& against, bool recommended) const;
    };

    sweep::RulingRequest request() const;
    void showFragility();
    void showOutlook();
    void showRuling(const Event& ruling);
    void updateChoices();
    void rule(bool ratify);

    QLabel* title_ = paragraph({}, "title", "recommendation");
    QLabel* grounds_ = paragraph();
    QLabel* fragility_ = paragraph({}, "muted");
    QLabel* cautions_ = paragraph({}, "warn", "cautions");
    QLineEdit* name_ = nameField();
    QLineEdit* reason_ = field("Reason", "reason");
    Choice ratify_{.act = button("Ratify…", "ratify")};
    Choice keep_{.act = button("Keep…", "keep")};
    QLabel* written_ = paragraph({}, "muted");
    QWidget* form_;
    QWidget* afterwards_;
    EmptyState* empty_;
    sweep::RulingOutlook outlook_;
};

} // namespace gatehouse::ui
