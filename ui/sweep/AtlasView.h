// The error atlas: CURRENT's errors, what sets them apart, and which of them each column sees. Each count opens its
// rows.
#pragma once

#include "core/sweep/readouts/Atlas.h"
#include "ui/sweep/SourcesView.h"
#include "ui/widgets/HeatMap.h"

namespace gatehouse::ui {

class AtlasView : public SourcesView {
public:
    AtlasView(Session& session, CellPanel& panel);

    void present() override;
    void followSelection() override {}

private:
    void showAtlas();
    void openGroup(int down);
    void openCount(int down, int across);

    HeatMap* groups_ = new HeatMap("errorGroups", "CURRENT's errors, and how they differ on each numeric field");
    HeatMap* columns_ = new HeatMap("atlasColumns", "Each column against CURRENT, the best trade first");
    QBoxLayout* tables_;
    std::shared_ptr<const sweep::Atlas> atlas_;
    /// What `atlas_` is of.
    SharedSnapshot shown_;
};

} // namespace gatehouse::ui
