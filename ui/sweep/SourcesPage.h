// Where rules go wrong: several views of a locked table's errors, beside the rows of whatever is chosen in them.
#pragma once

#include "ui/base/Page.h"
#include "ui/sweep/SourcesView.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/EmptyState.h"

namespace gatehouse::ui {

class SourcesPage : public Page {
public:
    explicit SourcesPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addView(const QString& title, SourcesView* view);
    SourcesView& front() const { return *views_.at(static_cast<std::size_t>(tabs_->currentIndex())).view; }
    void presentFront();
    /// Items' texts need the page's width, so their panel stands under the view.
    void arrange(bool isOfItems);

    struct Tab {
        SourcesView* view = nullptr;
        QWidget* controls = nullptr;
    };

    QTabBar* tabs_ = new QTabBar;
    QHBoxLayout* controls_ = row({});
    NameChooser* population_ = new NameChooser("population", "The population", 12);
    QWidget* populationControls_ = boxed(row({label("on", "muted"), population_}));
    QStackedWidget* stack_ = new QStackedWidget;
    CellPanel* panel_;
    QSplitter* split_;
    EmptyState* empty_;
    std::vector<Tab> views_;
    bool isMeasured_ = false;
    /// Something changed while the page was hidden.
    bool isStale_ = true;
};

} // namespace gatehouse::ui
