// The brief as cards: the cautions, the gain, both rules, and the errors as shipped.
#pragma once

#include "core/sweep/brief/Brief.h"

#include <QWidget>

namespace gatehouse::ui {

QWidget* briefView(const sweep::Brief& brief);
/// Stands in its place while it is computed, or says why it cannot be.
QWidget* briefPlaceholder(const QString& title, const QString& detail);

} // namespace gatehouse::ui
