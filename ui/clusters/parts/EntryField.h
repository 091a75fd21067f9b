// A line of text beside keys that act: whatever is typed here stays text.
#pragma once

#include "core/io/Text.h"

#include <QLineEdit>
#include <QListWidget>

#include <functional>

namespace gatehouse::ui {

/// Leaves Enter and Escape to its page, and Undo too once it has nothing of its own to undo.
class EntryField : public QLineEdit {
public:
    EntryField(const QString& prompt, const char* objectName);

    /// Shows `text` unless it is there already, so that the cursor stays where it is.
    void follow(const std::string& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool leavesToPage(const QKeyEvent& event) const;

    bool typedIn_ = false;
};

/// Offers earlier names under the field. Enter takes the text as it stands, so nothing is ever completed unasked.
class NameEntry : public EntryField {
public:
    NameEntry(const QString& prompt, const char* objectName);

    /// For the page to place.
    QListWidget* offers() const { return offers_; }
    void setNames(Names names);

    /// Called when an offer is clicked, after `textEdited`.
    std::function<void()> picked;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showOffers();
    void take(int position);

    QListWidget* offers_ = new QListWidget;
    Names names_;
    bool taking_ = false;
};

} // namespace gatehouse::ui
