// Drop-down lists that pages share.
#pragma once

#include "ui/base/Session.h"

#include <QComboBox>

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
};

/// Follows and sets the session's selection, among the rows that have values.
NameChooser* rowChooser(Session& session);

} // namespace gatehouse::ui
