// One item: its input, its truth, and what both models said, side by side.
#pragma once

#include "ui/sweep/CellRowsModel.h"

namespace gatehouse::ui {

/// For an HtmlView. `texts` is null until they are read.
Html itemMarkup(const OpenCell& cell, const CellTexts* texts, const sweep::ListedRow& item);

} // namespace gatehouse::ui
