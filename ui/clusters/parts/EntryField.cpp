#include "ui/clusters/parts/EntryField.h"

#include "core/clusters/sheet/ReaderProgress.h"
#include "ui/base/Controls.h"
#include "ui/base/Keys.h"

#include <QKeyEvent>
#include <QListWidgetItem>
#include <QScopedValueRollback>

namespace gatehouse::ui {

EntryField::EntryField(const QString& prompt, const char* objectName) {
    setObjectName(objectName);
    setPlaceholderText(prompt);
    setAccessibleName(prompt);
}

void EntryField::follow(const std::string& text) {
    if (this->text() != qs(text)) {
        setText(qs(text));
    }
}

bool EntryField::leavesToPage(const QKeyEvent& event) const {
    return isEnter(event) || event.key() == Qt::Key_Escape ||
           (event.matches(QKeySequence::Undo) && !isUndoAvailable()) ||
           (event.matches(QKeySequence::Redo) && !isRedoAvailable());
}

bool EntryField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && leavesToPage(dynamic_cast<QKeyEvent&>(*event))) {
        return false;
    }
    typedIn_ = typedIn_ && event->type() != QEvent::FocusIn;
    return QLineEdit::event(event);
}

void EntryField::keyPressEvent(QKeyEvent* event) {
    if (leavesToPage(*event)) {
        event->ignore();
    } else if (!event->isAutoRepeat() || typedIn_) { // the key that led here may still be down
        typedIn_ = true;
        QLineEdit::keyPressEvent(event);
    }
}

NameEntry::NameEntry(const QString& prompt, const char* objectName) : EntryField(prompt, objectName) {
    nameControl(offers_, "nameOffers", "Earlier names");
    offers_->setFocusPolicy(Qt::NoFocus);
    offers_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(offers_, "offers");
    offers_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    connect(this, &QLineEdit::textEdited, this, &NameEntry::showOffers);
    connect(offers_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        take(offers_->row(item));
        if (picked) {
            picked();
        }
    });
}

void NameEntry::setNames(Names names) {
    names_ = std::move(names);
    showOffers();
}

void NameEntry::showOffers() {
    if (taking_) {
        return;
    }
    offers_->clear();
    for (const std::string& name :
         hasFocus() ? clusters::namesMatching(names_, hasSelectedText() ? "" : text().toStdString()) : Names{}) {
        offers_->addItem(qs(name));
    }
}

void NameEntry::take(int position) {
    const QScopedValueRollback taking(taking_, true);
    offers_->setCurrentRow(position);
    selectAll();
    insert(offers_->item(position)->text());
}

bool NameEntry::event(QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && key->key() == Qt::Key_Tab && offers_->count() > 0 && offers_->currentRow() < 0 &&
        !text().isEmpty() && !hasSelectedText() && offers_->item(0)->text() != text()) {
        take(0);
        return true;
    }
    const bool handled = EntryField::event(event);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        showOffers();
    }
    return handled;
}

void NameEntry::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up) {
        EntryField::keyPressEvent(event);
    } else if (offers_->count() > 0) {
        take(std::clamp(offers_->currentRow() + (event->key() == Qt::Key_Down ? 1 : -1), 0, offers_->count() - 1));
    }
}

} // namespace gatehouse::ui
