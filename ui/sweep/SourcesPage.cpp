#include "ui/sweep/SourcesPage.h"

#include "core/sweep/table/Metrics.h"

#include <QHeaderView>
#include <QLocale>

#include <cmath>

namespace gatehouse::ui {
namespace {

HeatCell sizeCellOf(const sweep::Subset& subset) {
    return {(subset.isThin() ? "thin · " : "") + QLocale(QLocale::English).toString(subset.rows, 'f', 0), 0,
            subset.isThin() ? "A thin slice: one or two errors move its figures a long way."
                            : "The rows that have this value."};
}

HeatGrid heatGridOf(const SharedSnapshot& snapshot, const std::vector<const Row*>& candidates,
                    const std::vector<sweep::Subset>& subsets, const sweep::SubsetMeasure& measure) {
    HeatGrid grid{.columns = {"rows"}};
    double largest = equalWithin;
    // A cost is best at 0. A metric has no such end, so it is shaded by how far it falls short of the best shown.
    const Report& report = *snapshot->report;
    const bool hasOwnBest = !report.metrics.empty() && !measure.asDelta;
    const double sign = subsets.empty() ? 1 : sweep::asLoss(measure.keyOf(subsets.front()), 1, report.metrics);
    double leastLoss = hasOwnBest ? std::numeric_limits<double>::infinity() : 0;
    for (const Row* candidate : candidates) {
        const std::string baseline = measure.asDelta ? snapshot->report->baselineOf(*candidate) : "";
        grid.columns << qs(candidate->name + (baseline.empty() ? "" : " against " + baseline));
    }
    for (const sweep::Subset& subset : subsets) {
        grid.rows << qs(subset.scope.text());
        const std::string name = measure.keyOf(subset).text();
        for (const Row* candidate : candidates) {
            if (const auto value = candidate->values.find(name)) {
                largest = std::max(largest, std::abs(*value));
                leastLoss = hasOwnBest ? std::min(leastLoss, sign * *value) : 0;
            }
        }
    }
    grid.cell = [=](int down, int across) -> HeatCell {
        const sweep::Subset& subset = subsets.at(static_cast<std::size_t>(down));
        if (across == 0) {
            return sizeCellOf(subset);
        }
        const Row& candidate = *candidates.at(static_cast<std::size_t>(across - 1));
        const std::string name = measure.keyOf(subset).text();
        const auto value = candidate.values.find(name);
        if (!value) {
            return {"–", 0, qs(fmt::format("{} has no {}", candidate.name, name))};
        }
        const double loss = sign * *value - leastLoss;
        return {qs((measure.asDelta && *value > 0 ? "+" : "") + fixed(*value, std::min(snapshot->report->decimals, 4))),
                std::copysign(std::sqrt(std::abs(loss) / largest), loss),
                qs(fmt::format("{}\n{} {}\n{}", candidate.name, name, compact(*value, 10),
                               snapshot->kind->meaningIn(*snapshot->report, name)))};
    };
    return grid;
}

} // namespace

SourcesPage::SourcesPage(Session& session) : Page(session), panel_(new CellPanel(session)) {
    nameControl(fields_, "fields", "Which slices");
    fields_->setDrawBase(false);
    split_ = splitter(boxed(column({map_, framed(row({legend_}), "footer", {12, 8, 12, 8})}, 0)), panel_, {650, 490});
    QVBoxLayout* content =
        column({framed(row({fields_, nullptr, measure_, label("worst first for", "muted"), rowChooser(session)}),
                       "header", {10, 2, 12, 1}),
                growing(split_)},
               0);
    empty_ = new EmptyState(boxed(content), map_);
    fillWith(this, empty_);

    map_->chosen = [this](int subset, int across) { openCell(subset, across - 1); };
    connect(fields_, &QTabBar::currentChanged, this, &SourcesPage::showMap);
    connect(measure_, &QComboBox::activated, this, &SourcesPage::showMap);
    connect(&session, &Session::selectionChanged, this, [this, &session] {
        if (session.selection() != openRow_) {
            showMap();
        }
    });
}

void SourcesPage::offerMeasures(const Report& report) {
    const bool isOfItems = !report.metrics.empty();
    measures_.clear();
    Names titles;
    for (const std::string& cost : sweep::costNames(report)) {
        measures_.insert(measures_.end(), {{cost}, {cost, true}});
        titles.insert(titles.end(), {isOfItems ? cost : cost + " cost", cost + " gain over CURRENT"});
    }
    if (!isOfItems) {
        measures_.insert(measures_.end(), {{"p_miss"}, {"p_fa"}});
        titles.insert(titles.end(), {"share missed", "share of false alarms"});
    }
    measure_->offer(titles);
}

void SourcesPage::arrange(bool isOfItems) {
    if (isOfItems == (split_->orientation() == Qt::Vertical)) {
        return;
    }
    split_->setOrientation(isOfItems ? Qt::Vertical : Qt::Horizontal);
    split_->setStretchFactor(1, isOfItems ? 1 : 0);
    const int shown = std::min(5, static_cast<int>(subsets_.size()));
    const int height = map_->horizontalHeader()->sizeHint().height() +
                       shown * map_->verticalHeader()->defaultSectionSize() + legend_->fontMetrics().height() + 20;
    split_->setSizes(isOfItems ? QList{height, 400} : QList{650, 490});
}

void SourcesPage::refresh() {
    openRow_.clear();
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Report& report = *snapshot().report;
    if (report.rows.front().values.empty()) {
        empty_->showMessage("Nothing was measured", qs(report.headline));
        return;
    }
    offerMeasures(report);
    if (const Names fields = sweep::slicedFields(report); fields != fieldNames_ || fields_->count() == 0) {
        const QSignalBlocker quiet(fields_);
        fieldNames_ = fields;
        while (fields_->count() > 0) {
            fields_->removeTab(0);
        }
        fields_->addTab("Everything");
        for (const std::string& field : fields) {
            fields_->addTab(withoutMnemonic("By " + qs(field)));
        }
    }
    showMap();
}

void SourcesPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    if (session().selection() != openRow_) {
        showMap();
    }
}

sweep::SubsetMeasure SourcesPage::measure() const {
    return measures_.at(static_cast<std::size_t>(measure_->currentIndex()));
}

void SourcesPage::showMap() {
    if (!isVisible() || !snapshot().report || measures_.empty() || snapshot().report->rows.front().values.empty()) {
        return;
    }
    const Report& report = *snapshot().report;
    std::vector<const Row*> candidates;
    for (const Row& candidate : report.rows) {
        if (!candidate.values.empty()) {
            // The selected row stands beside CURRENT, however many there are.
            candidates.insert(candidate.name == session().selection() && !candidates.empty() ? candidates.begin() + 1
                                                                                             : candidates.end(),
                              &candidate);
        }
    }
    const int selected = candidates.size() > 1 && candidates[1]->name == session().selection() ? 1 : 0;
    const std::string field =
        fields_->currentIndex() > 0 ? fieldNames_.at(static_cast<std::size_t>(fields_->currentIndex() - 1)) : "";
    subsets_ = sweep::subsetsOf(report, *candidates[static_cast<std::size_t>(selected)], measure(), field);
    candidates_.clear();
    std::ranges::transform(candidates, std::back_inserter(candidates_), &Row::name);
    map_->present(heatGridOf(session().snapshot(), candidates, subsets_, measure()));
    arrange(!report.metrics.empty());
    const DeclaredMetric* metric = findNamed(report.metrics, measure().word);
    const char* direction = metric != nullptr && metric->higherIsBetter ? "Higher is better." : "Lower is better.";
    legend_->setText(subsets_.empty()
                         ? "None of these slices has this measure. Choose another above."
                         : QString(measure().asDelta ? "Above 0 is better." : direction) +
                               " A thin slice has under 30 rows." +
                               (fieldNames_.empty() ? " Add \"slices\" to a population to see its sources." : ""));
    panel_->setVisible(!subsets_.empty());
    if (!subsets_.empty()) {
        const auto worstSlice =
            std::ranges::find_if(subsets_, [](const sweep::Subset& subset) { return !subset.field().empty(); });
        const int subset = worstSlice == subsets_.end() ? 0 : static_cast<int>(worstSlice - subsets_.begin());
        map_->showCell(subset, selected + 1);
        openCell(subset, selected);
    }
}

void SourcesPage::openCell(int subset, int candidate) {
    openRow_ = candidate < 0 ? openRow_ : candidates_.at(static_cast<std::size_t>(candidate));
    session().select(openRow_);
    panel_->open(openRow_, sweep::cellOf(subsets_.at(static_cast<std::size_t>(subset)).scope, measure().word));
}

} // namespace gatehouse::ui
