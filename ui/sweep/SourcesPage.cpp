#include "ui/sweep/SourcesPage.h"

#include "core/sweep/readouts/Subsets.h"
#include "ui/sweep/AtlasView.h"
#include "ui/sweep/FindingsView.h"
#include "ui/sweep/SliceMapView.h"
#include "ui/sweep/TwoRowsView.h"

namespace gatehouse::ui {

SourcesPage::SourcesPage(Session& session)
    : Page(session), panel_(new CellPanel(session)), split_(splitter(stack_, panel_, {700, 440})) {
    nameControl(tabs_, "sourcesViews", "Which view");
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    addView("Map", new SliceMapView(session, *panel_));
    addView("Where it fails", new FindingsView(session, *panel_));
    addView("Side by side", new TwoRowsView(session, *panel_));
    addView("Error atlas", new AtlasView(session, *panel_));
    QFrame* header = framed(row({tabs_, nullptr, boxed(controls_), populationControls_}), "header", {10, 2, 12, 1});
    empty_ = new EmptyState(boxed(column({header, growing(split_)}, 0)), views_.front().view);
    fillWith(this, empty_);

    connect(tabs_, &QTabBar::currentChanged, this, &SourcesPage::presentFront);
    connect(population_, &QComboBox::activated, this, &SourcesPage::presentFront);
    connect(&session, &Session::selectionChanged, this, [this] {
        if (isVisible() && isMeasured_ && !isStale_ && snapshot().report) {
            front().followSelection();
        } else {
            isStale_ = true;
        }
    });
}

void SourcesPage::addView(const QString& title, SourcesView* view) {
    tabs_->addTab(title);
    stack_->addWidget(view);
    if (QWidget* controls = views_.emplace_back(Tab{view, view->controls()}).controls) {
        controls_->addWidget(controls);
        controls->hide(); // all at once, they would widen the window
    }
}

void SourcesPage::arrange(bool isOfItems) {
    if (isOfItems != (split_->orientation() == Qt::Vertical)) {
        split_->setOrientation(isOfItems ? Qt::Vertical : Qt::Horizontal);
        split_->setStretchFactor(1, isOfItems ? 1 : 0);
        split_->setSizes(isOfItems ? QList{280, 330} : QList{700, 440});
    }
}

void SourcesPage::refresh() {
    isMeasured_ = false;
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Report& report = *snapshot().report;
    if (report.rows.front().values.empty()) {
        empty_->showMessage("Nothing was measured", qs(report.headline));
        return;
    }
    isMeasured_ = true;
    Names populations;
    std::ranges::transform(sweep::shownPopulations(report), std::back_inserter(populations), &ValueScope::text);
    population_->offer(populations);
    arrange(!report.metrics.empty());
    presentFront();
}

void SourcesPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    if (isStale_) {
        presentFront();
    }
}

void SourcesPage::presentFront() {
    isStale_ = !isVisible() || !isMeasured_ || !snapshot().report;
    if (isStale_) {
        return;
    }
    QWidget* ownControls = nullptr;
    for (const auto& [view, controls] : views_) { // two views' controls at once would widen the window for good
        if (view == &front()) {
            ownControls = controls;
        } else if (controls != nullptr) {
            controls->hide();
        }
    }
    populationControls_->setVisible(front().isOfOnePopulation() && population_->count() > 1);
    if (ownControls != nullptr) {
        ownControls->show();
    }
    stack_->setCurrentWidget(&front());
    front().setPopulation(ValueScope::parse(population_->chosen()));
    front().present();
}

} // namespace gatehouse::ui
