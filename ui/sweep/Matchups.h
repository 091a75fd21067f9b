// Which rows a row dominates, is dominated by, or trades with.
#pragma once

#include "core/report/TradeOffs.h"
#include "ui/widgets/HtmlView.h"

namespace gatehouse::ui {

/// Each rival links to "#N", where N is its position in `matchupsOf`.
Html matchupsMarkup(const Report& report, const Row* row, const std::vector<Measure>& measures);

} // namespace gatehouse::ui
