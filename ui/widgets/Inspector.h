// One row, rule by rule: each comparison's value, its bar and its margin.
#pragma once

#include "core/report/Report.h"
#include "core/report/RowTexts.h"
#include "ui/widgets/HtmlView.h"

namespace gatehouse::ui {

class Inspector : public HtmlView {
public:
    Inspector();

    /// Null shows a hint. `remark` and `texts` stand above the rules.
    void inspect(const Row* row, const std::string& remark = {}, const RowTexts* texts = nullptr);

private:
    Html gateMarkup(const GateResult& gate);
    Html ruleMarkup(const GateResult& gate, const RuleResult& rule);
    Html checkMarkup(const Check& check);

    int gauges_ = 0;
};

} // namespace gatehouse::ui
