// What can be done with the situations once a review is finished.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

/// Shown only while a review of the latest report is applied.
QPushButton* useButton(Session& session);

} // namespace gatehouse::ui
