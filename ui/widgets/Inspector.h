// One row, rule by rule: each comparison's value, its bar and its margin.
#pragma once

#include "core/report/Report.h"
#include "ui/widgets/HtmlView.h"

namespace gatehouse::ui {

class Inspector : public HtmlView {
public:
    Inspector();

    /// Null shows a hint. `extra` is our own HTML, placed under the heading.
    void inspect(const Row* row, const QString& extra = {});

private:
    QString gateMarkup(const GateResult& gate);
    QString ruleMarkup(const GateResult& gate, const RuleResult& rule);
    QString checkMarkup(const Check& check);

    int gauges_ = 0;
};

} // namespace gatehouse::ui
