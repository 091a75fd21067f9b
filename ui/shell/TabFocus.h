// Where Tab goes, and the ring that shows it on lists, tables, texts and charts.
#pragma once

#include <QWidget>

namespace gatehouse::ui {

/// Gives the focus to the window's next or previous control, in the order in which they are laid out. Qt's own order is
/// that in which they were made, and it skips whatever stands before a page's focus proxy.
bool tabOnwards(QWidget& window, bool forwards);

} // namespace gatehouse::ui
