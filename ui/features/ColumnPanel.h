// One feature column beside the heat map: why it has its verdict, its distributions, and its rules.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"
#include "ui/features/RidgeChart.h"
#include "ui/widgets/Inspector.h"

namespace gatehouse::ui {

class ColumnPanel : public QFrame {
public:
    explicit ColumnPanel(Session& session);

    /// Reads the locked report's inputs in the background, unless they are in hand.
    void refresh();
    /// Null shows nothing.
    void inspect(const Row* row);

private:
    void drawDistribution();

    Session& session_;
    QLabel* name_ = paragraph({}, "heading");
    QLabel* verdict_ = label();
    QLabel* failures_ = paragraph({}, "fail");
    QLabel* cautions_ = paragraph({}, "warn");
    RidgeChart* ridges_ = new RidgeChart;
    Inspector* inspector_ = new Inspector;
    std::optional<std::string> column_;
    std::string reportOfData_;
    std::shared_ptr<const features::Data> data_;
    Worker reader_{nullptr};
    Worker binner_{nullptr};
};

} // namespace gatehouse::ui
