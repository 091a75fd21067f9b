// A step of the method: its questions, the amendment in words, and one button that freezes it.
#pragma once

#include "core/clusters/method/Amendment.h"
#include "ui/base/Controls.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

/// Returns at once. If the study is not ready for an amendment, the banner says why instead.
void startMethodStep(QWidget* parent, Session& session, clusters::MethodStep step, Answers answers = {});
/// A button that does so.
QPushButton* methodButton(Session& session, clusters::MethodStep step);

} // namespace gatehouse::ui
