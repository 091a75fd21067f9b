// The pages that a study can have. Each is spelled as its title in the sidebar.
#pragma once

#include <array>

namespace gatehouse::ui {

enum class PageId {
    Plan,
    Table,
    Corpus,
    TradeOffs,
    Intervals,
    Sources,
    Explore,
    Ruling,
    Label,
    Results,
    Tune,
    Models,
    Review,
    Features,
    Ledger
};

constexpr auto spellingsOf(PageId /*page*/) {
    return std::array{"Plan",  "Table",   "Corpus", "Trade-offs", "Intervals", "Sources",  "Explore", "Ruling",
                      "Label", "Results", "Tune",   "Models",     "Review",    "Features", "Ledger"};
}

} // namespace gatehouse::ui
