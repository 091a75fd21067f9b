// A sheet opened by a reader who has no study: label it, stop anywhere, and save one file to send back.
#pragma once

#include "ui/base/Page.h"
#include "ui/clusters/label/LabelView.h"

#include <QStackedWidget>

namespace gatehouse::ui {

class SheetWindow : public View {
public:
    explicit SheetWindow(clusters::Sheet sheet);

    QString unsavedWork() const override { return view_ == nullptr ? "" : view_->unsavedWork(); }

private:
    QWidget* welcome();
    QString readerKey() const;
    void start();

    clusters::Sheet sheet_;
    QStackedWidget* stack_ = new QStackedWidget;
    QLineEdit* name_ = field("Your name", "name");
    QLabel* problem_ = paragraph({}, "fail", "sheetProblem");
    LabelView* view_ = nullptr;
};

} // namespace gatehouse::ui
