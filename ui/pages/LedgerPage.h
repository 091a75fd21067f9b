// The study's history in words, and Verify.
#pragma once

#include "ui/base/Page.h"
#include "ui/widgets/HtmlView.h"

namespace gatehouse::ui {

class LedgerPage : public Page {
public:
    explicit LedgerPage(Session& session);

    void refresh() override;

private:
    void showFindings(const Problems& findings, bool recomputed);

    QLabel* verdict_ = paragraph({}, "heading", "verifyVerdict");
    QLabel* findings_ = paragraph({}, "", "findings");
    HtmlView* history_ = new HtmlView("history", "The study's history");
};

} // namespace gatehouse::ui
