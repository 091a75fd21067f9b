// Goes wherever a curious user could on a page, without knowing the page, and collects all that is shown.
#pragma once

#include "tests/driver/Driver.h"

namespace gatehouse::test {

/// The words of every control, list and menu in it, shown or not.
std::string everythingShownIn(const QWidget& widget);

/// Presses each button, and takes each tab, choice and menu entry, that the page comes to offer. A file that a dialog
/// offers to save goes into `saved`; any other dialog is read and cancelled. Returns all that was shown on the way.
std::string wanderOver(Driver& driver, const QString& page, const Path& saved);

} // namespace gatehouse::test
