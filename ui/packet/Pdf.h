// Our own HTML on numbered A4 pages.
#pragma once

#include <QByteArray>
#include <QString>

namespace gatehouse::ui {

/// Laid out `cssWidth` wide, and scaled to the paper.
QByteArray pdfOf(const QString& html, const QString& title, int cssWidth);

} // namespace gatehouse::ui
