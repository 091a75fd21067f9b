#include "ui/sweep/SliceMapView.h"

#include "core/sweep/table/Metrics.h"

#include <QHeaderView>
#include <QLocale>

#include <cmath>
#include <map>

namespace gatehouse::ui {
namespace {

using MapColumns = std::vector<SliceMapView::Column>;

HeatCell sizeCellOf(const sweep::Subset& subset) {
    return {(subset.isThin() ? "thin · " : "") + QLocale(QLocale::English).toString(subset.rows, 'f', 0), 0,
            subset.isThin() ? "A thin slice: one or two errors move its figures a long way."
                            : "The rows that have this value."};
}

/// The selected row stands beside CURRENT, however many there are.
MapColumns mapColumnsOf(const Report& report, const Row& selected, const sweep::SubsetMeasure& measure) {
    MapColumns columns{{&report.rows.front(), measure}};
    if (&selected != &report.rows.front()) {
        columns.push_back({&selected, measure});
    }
    for (const char* rate : {"p_fa", "p_miss"}) {
        if (report.metrics.empty() && measure.word != rate) {
            columns.push_back({&selected, {rate}, true});
        }
    }
    for (const Row& row : std::span(report.rows).subspan(1)) {
        if (!row.values.empty() && &row != &selected) {
            columns.push_back({&row, measure});
        }
    }
    return columns;
}

/// The values that get no colour and the deepest, among those of one measure.
struct Shading {
    double leastLoss = std::numeric_limits<double>::infinity();
    double largest = equalWithin;
};

/// By the measure's word. `sign` turns the main measure into a loss.
std::map<std::string, Shading> shadingsOf(const Report& report, const MapColumns& columns,
                                          const std::vector<sweep::Subset>& subsets, double sign) {
    const sweep::SubsetMeasure& measure = columns.front().measure;
    // A cost is best at 0. A metric has no such end, so it is shaded by how far it falls short of the best shown.
    // So is a rate beside the costs, which is there to show a gap.
    const bool hasOwnBest = !report.metrics.empty() && !measure.asDelta;
    std::map<std::string, Shading> shadings;
    for (const sweep::Subset& subset : subsets) {
        const std::string name = measure.keyOf(subset).text();
        for (const auto& [row, own, isBeside] : columns) {
            if (const auto value = row->values.find(isBeside ? own.keyOf(subset).text() : name)) {
                Shading& shading = shadings[own.word];
                shading.largest = std::max(shading.largest, std::abs(*value));
                const double loss = isBeside ? *value : sign * *value;
                shading.leastLoss = isBeside || hasOwnBest ? std::min(shading.leastLoss, loss) : 0;
            }
        }
    }
    return shadings;
}

HeatGrid heatGridOf(const SharedSnapshot& snapshot, const MapColumns& columns,
                    const std::vector<sweep::Subset>& subsets, const std::vector<sweep::PopulationSpec>& populations) {
    const Report& report = *snapshot->report;
    HeatGrid grid{.columns = {"rows"}};
    const double sign =
        subsets.empty() ? 1 : sweep::asLoss(columns.front().measure.keyOf(subsets.front()), 1, report.metrics);
    const auto shadings = shadingsOf(report, columns, subsets, sign);
    for (const auto& [row, own, isBeside] : columns) {
        const std::string baseline = own.asDelta ? report.baselineOf(*row) : "";
        grid.columns << qs(isBeside ? (own.word == "p_fa" ? "its false\nalarms" : "its\nmisses")
                                    : row->name + (baseline.empty() ? "" : " against " + baseline));
    }
    for (const sweep::Subset& subset : subsets) {
        grid.rows << qs(subset.scope.text());
    }
    grid.cell = [=](int down, int across) -> HeatCell {
        const sweep::Subset& subset = subsets.at(static_cast<std::size_t>(down));
        if (across == 0) {
            return sizeCellOf(subset);
        }
        const auto& [row, own, isBeside] = columns.at(static_cast<std::size_t>(across - 1));
        if (!sweep::isOwnMeasure(own.word, subset, populations)) {
            return {"", 0, "This slice holds only rows of the other class."};
        }
        const std::string name = own.keyOf(subset).text();
        const auto value = row->values.find(name);
        if (!value) {
            return {"–", 0, qs(fmt::format("{} has no {}", row->name, name))};
        }
        const Shading& shading = shadings.at(own.word);
        const double loss = (isBeside ? 1 : sign) * *value - shading.leastLoss;
        const std::string figure = fixed(*value, std::min(snapshot->report->decimals, 4));
        return {qs(isBeside ? sweep::percentOf(*value) : (own.asDelta && *value > 0 ? "+" : "") + figure),
                std::copysign(std::sqrt(std::abs(loss) / shading.largest), loss),
                qs(fmt::format("{}\n{} {}\n{}", row->name, name, compact(*value, 10),
                               snapshot->kind->meaningIn(*snapshot->report, name)))};
    };
    return grid;
}

} // namespace

SliceMapView::SliceMapView(Session& session, CellPanel& panel) : SourcesView(session, panel) {
    nameControl(fields_, "fields", "Which slices");
    fields_->setDrawBase(false);
    fields_->setExpanding(false);
    fields_->setAutoHide(true);
    QFrame* body = framed(column({fields_, growing(map_)}, 0), "surface", {});
    body->setFocusProxy(map_);
    layOut(body);
    map_->verticalHeader()->setMaximumWidth(250); // leaves room for the error rates
    map_->chosen = [this](int subset, int across) { openCell(subset, across); };
    connect(fields_, &QTabBar::currentChanged, this, &SliceMapView::showMap);
    connect(measure_, &QComboBox::activated, this, &SliceMapView::showMap);
}

QWidget* SliceMapView::controls() {
    return boxed(row({measure_, label("worst first for", "muted"), rowChooser(session())}));
}

void SliceMapView::offerChoices(const Report& report) {
    const bool isOfItems = !report.metrics.empty();
    measures_.clear();
    Names titles;
    for (const std::string& cost : sweep::costNames(report)) {
        measures_.insert(measures_.end(), {{cost}, {cost, true}});
        titles.insert(titles.end(), {sweep::measureInWords(cost, isOfItems), cost + " gain over CURRENT"});
    }
    if (!isOfItems) {
        measures_.insert(measures_.end(), {{"p_miss"}, {"p_fa"}});
        titles.insert(titles.end(), {"share missed", "share of false alarms"});
    }
    measure_->offer(titles);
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
}

void SliceMapView::present() {
    if (std::exchange(shown_, session().snapshot()) != session().snapshot()) {
        Problems shownAsBrokenLocks;
        collectRefusal(shownAsBrokenLocks, [&] {
            Document plan = planDocument(shown_->study.frozenPlan());
            populations_ = sweep::readPlan(plan).populations;
        });
    }
    offerChoices(*shown_->report);
    showMap();
}

void SliceMapView::followSelection() {
    if (session().selection() != openRow_) {
        showMap();
    }
}

void SliceMapView::showMap() {
    const Report& report = *shown_->report;
    const sweep::SubsetMeasure measure = measures_.at(static_cast<std::size_t>(measure_->currentIndex()));
    const Row* chosen = findNamed(report.rows, session().selection());
    const Row& selected = chosen == nullptr || chosen->values.empty() ? report.rows.front() : *chosen;
    const std::string field =
        fields_->currentIndex() > 0 ? fieldNames_.at(static_cast<std::size_t>(fields_->currentIndex() - 1)) : "";
    subsets_ = sweep::subsetsOf(report, selected, measure, field);
    std::erase_if(subsets_, [&](const sweep::Subset& subset) {
        return !sweep::isOwnMeasure(measure.word, subset, populations_);
    });
    columns_ = mapColumnsOf(report, selected, measure);
    map_->present(heatGridOf(shown_, columns_, subsets_, populations_));
    if (subsets_.empty()) {
        say("None of these slices has this measure. Choose another above.");
        panel().showNothing();
        return;
    }
    const DeclaredMetric* metric = findNamed(report.metrics, measure.word);
    const char* direction = metric != nullptr && metric->higherIsBetter ? "Higher is better." : "Lower is better.";
    say(sweep::sourcesInWords(report, selected, subsets_, measure),
        fmt::format("{}{}{}{}", measure.asDelta ? "Above 0 is better." : direction,
                    report.metrics.empty() ? " Error rates are at the threshold that ships." : "",
                    std::ranges::any_of(subsets_, &sweep::Subset::isThin) ? " A thin slice has under 30 rows." : "",
                    fieldNames_.empty() ? R"( Add "slices" to a population to see its sources.)" : ""));
    const auto worstSlice =
        std::ranges::find_if(subsets_, [](const sweep::Subset& subset) { return !subset.field().empty(); });
    const int subset = worstSlice == subsets_.end() ? 0 : static_cast<int>(worstSlice - subsets_.begin());
    const int across = &selected == &report.rows.front() ? 1 : 2;
    map_->showCell(subset, across);
    openCell(subset, across);
}

void SliceMapView::openCell(int subset, int across) {
    const Column& column = columns_.at(static_cast<std::size_t>(std::max(0, across - 1)));
    openRow_ = across == 0 ? openRow_ : column.row->name;
    session().select(openRow_);
    sweep::RowQuery query{openRow_,
                          sweep::cellOf(subsets_.at(static_cast<std::size_t>(subset)).scope, column.measure.word)};
    if (column.measure.word == "p_fa" || column.measure.word == "p_miss") {
        query.preferred = {column.measure.word == "p_fa" ? sweep::Listing::FalseAlarms : sweep::Listing::Misses};
    }
    panel().open(query);
}

} // namespace gatehouse::ui
