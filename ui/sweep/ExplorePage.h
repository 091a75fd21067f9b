// Weight sliders and a cloud of blends, on the fit population only.
#pragma once

#include "core/sweep/readouts/Explorer.h"
#include "ui/base/Page.h"
#include "ui/charts/ChartView.h"
#include "ui/widgets/EmptyState.h"

#include <QCheckBox>
#include <QSlider>

namespace gatehouse::ui {

class ExplorePage : public Page {
public:
    explicit ExplorePage(Session& session);

    void refresh() override;

private:
    void adopt(std::shared_ptr<const sweep::Explorer> explorer, std::vector<double> current);
    sweep::Blend blend() const;
    void setBlend(const sweep::Blend& wanted);
    void measureBlend();
    void showCosts(const std::vector<double>& values);
    void drawCloud();
    void showChart();
    void startDraft();

    QLabel* scope_ = paragraph({}, "muted");
    QScrollArea* weights_ = scroller();
    std::vector<std::pair<QSlider*, QLabel*>> sliders_;
    QCheckBox* withSteps_ = new QCheckBox;
    QLabel* costs_ = label({}, "", "blendCosts");
    QPushButton* draft_ = button("Add to a new draft…", "draft", "primary");
    ChartView* chart_ = new ChartView("blends", "Blends on the fit rows");
    EmptyState* empty_;
    std::shared_ptr<const sweep::Explorer> explorer_;
    std::string exploredReport_;
    std::vector<double> current_;
    sweep::BlendCloud cloud_;
    Worker loader_{nullptr};
    Worker measurer_{nullptr};
};

} // namespace gatehouse::ui
