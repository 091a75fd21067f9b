// Where Tab goes, and the ring that shows it on lists, tables, texts and charts.
#pragma once

#include <QWidget>

namespace gatehouse::ui {

/// Gives the focus to the window's next or previous control. Qt's own search jumps from a page to the page's focus
/// proxy, and so would never reach the controls that come before the proxy.
bool tabOnwards(QWidget& window, bool forwards);

} // namespace gatehouse::ui
