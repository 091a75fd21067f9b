// Under a sheet: the overview, how far the reader is, whether it is saved, and what to do if it cannot be.
#pragma once

#include "ui/base/Controls.h"
#include "ui/clusters/label/SheetOverview.h"

namespace gatehouse::ui {

class LabelFooter : public QFrame {
public:
    /// `finish` is the host's next step, which stands out once every cluster has a label.
    LabelFooter(LabelSession& labelling, SheetOverview* overview, QPushButton* finish);

    /// Asks where, and says what came of it.
    void saveCopy();

private:
    void showState();

    LabelSession& labelling_;
    QPushButton* finish_;
    QLabel* progress_ = label({}, "", "labelProgress");
    QLabel* outlook_ = paragraph({}, "muted", "labelOutlook");
    QLabel* saved_ = label({}, "", "labelSaved");
    QLabel* failure_ = paragraph({}, "fail", "labelFailure");
    QWidget* failed_;
};

} // namespace gatehouse::ui
