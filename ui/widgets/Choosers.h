// Lists from which a row or a value is chosen.
#pragma once

#include "ui/base/Session.h"

#include <QComboBox>
#include <QFrame>

namespace gatehouse::ui {

/// A list of names whose width does not grow with them.
class NameChooser : public QComboBox {
public:
    NameChooser(const char* objectName, const QString& accessibleName, int characters = 18);

    /// Keeps the choice if it is still on offer, and otherwise takes `preferred` or the first. Emits no `activated`.
    void offer(const Names& names, const std::string& preferred = "");
    void choose(const std::string& name);
    std::string chosen() const { return currentText().toStdString(); }

    /// It gives way in a narrow window.
    QSize minimumSizeHint() const override { return {120, QComboBox::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Follows and sets the session's selection, among the rows that have values.
NameChooser* rowChooser(Session& session);

/// A pop-up of the values that a table can show. It deletes itself when closed, and `chosen` runs after each change.
QFrame* columnChooser(const Report& report, const Kind& kind, const Names& shown,
                      const std::function<void(const Names&)>& chosen, QWidget* parent);

} // namespace gatehouse::ui
