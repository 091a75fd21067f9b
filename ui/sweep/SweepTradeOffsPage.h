// The Trade-offs page with a sweep's two further views: bootstrap intervals and, for detectors, DET curves.
#pragma once

#include "ui/tradeoffs/TradeOffsPage.h"

namespace gatehouse::ui {

class SweepTradeOffsPage : public TradeOffsPage {
public:
    explicit SweepTradeOffsPage(Session& session);

    void refresh() override;

private:
    enum Tab { Scatter, AllValues, Intervals, Curves };

    /// One choice of intervals: every row's in a cell, or the selected row's by a field or on whole populations.
    struct Scope {
        std::string cell;
        std::string field;
        std::string cost;
    };

    void offerScopes(const Report& report);
    void showRivals(const std::string& cell);
    void showIntervals();
    void showCurves();

    NameChooser* scope_ = new NameChooser("scope", "Which cells", 32);
    NameChooser* part_ = new NameChooser("part", "Population or slice", 30);
    std::vector<Scope> scopes_;
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
