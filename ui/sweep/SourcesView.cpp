#include "ui/sweep/SourcesView.h"

#include <QHideEvent>

namespace gatehouse::ui {

SourcesView::SourcesView(Session& session, CellPanel& panel) : session_(session), panel_(panel) {
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        say(problems.front().text());
        panel_.showNothing();
    });
}

void SourcesView::layOut(QWidget* body) {
    setLayout(column({framed(row({answer_}), "header", {12, 10, 12, 10}), growing(body), footer_}, 0));
    setFocusProxy(body);
}

void SourcesView::say(const std::string& answer, const std::string& notes) {
    answer_->setText(qs(answer));
    notes_->setText(qs(notes));
    footer_->setVisible(!notes.empty());
}

void SourcesView::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    if (isHidden()) { // by another tab, which now has the panel
        worker_.abandon();
    }
}

} // namespace gatehouse::ui
