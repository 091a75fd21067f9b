// The ways in which a locked study leaves the window.
#pragma once

#include "ui/base/Session.h"

#include <QMenu>

namespace gatehouse::ui {

/// `session` is asked when an entry is chosen, and its study must have a report.
QMenu* exportMenu(QWidget* parent, const std::function<Session&()>& session);
/// In the format that the name's ending says.
void exportTo(Session& session, const Path& file);

} // namespace gatehouse::ui
