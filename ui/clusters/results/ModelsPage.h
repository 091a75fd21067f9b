// The plan's models. Nothing is sent to a server until one of these buttons, beside its address, is pressed.
#pragma once

#include "core/clusters/plan/Plan.h"
#include "ui/base/Page.h"
#include "ui/widgets/EmptyState.h"

#include <QVBoxLayout>

namespace gatehouse::ui {

class ModelsPage : public Page {
public:
    explicit ModelsPage(Session& session);

    void refresh() override;

private:
    QWidget* judgeCard(const clusters::JudgeSpec& judge);
    QWidget* embeddingCard(const std::vector<clusters::VectorsSpec>& specs);
    void askJudge(const std::string& name, bool pilot);

    QVBoxLayout* cards_ = column({}, 12);
    QLabel* outcome_ = paragraph({}, "", "modelOutcome");
    EmptyState* empty_;
};

} // namespace gatehouse::ui
