#include "ui/sweep/TwoRowsView.h"

#include "core/sweep/readouts/Subsets.h"
#include "ui/base/Shorten.h"
#include "ui/sweep/Readouts.h"

#include <QHeaderView>
#include <QScrollBar>

#include <cmath>

namespace gatehouse::ui {
namespace {

enum PairedColumn : std::uint8_t { OtherFigure, OwnFigure, GainFigure, GainInterval, BetterRows, WorseRows };

HeatCell pairedCellOf(const sweep::TwoRows& both, const sweep::PairedLine& line, int across, int decimals) {
    const auto figure = [&](double value) { return line.isRate ? sweep::percentOf(value) : fixed(value, decimals); };
    const auto withSign = [&](double value) {
        const std::string size = figure(std::abs(value));
        return (size == figure(0) ? "" : (value > 0 ? "+" : "−")) + size;
    };
    const double heat = line.isBeyondNoise() ? std::copysign(0.6, -line.gain) : 0;
    const QString name = qs(line.key.text());
    switch (across) {
    case OtherFigure: return {qs(figure(line.other)), 0, qs(both.against) + "\n" + name};
    case OwnFigure: return {qs(figure(line.own)), 0, qs(both.row) + "\n" + name};
    case GainFigure:
        return {qs(withSign(line.gain)), heat,
                qs(fmt::format("{}'s gain over {}. Above 0 is better.", both.row, both.against))};
    case GainInterval:
        if (!line.interval) {
            return {line.isResampled ? "–" : "…", 0,
                    line.isResampled ? "These rows lie in too few groups for an interval." : "Resampling…"};
        }
        return {qs(withSign(line.interval->p5) + " to " + withSign(line.interval->p95)), heat,
                line.isBeyondNoise() ? "It leaves out 0. That does not allow for the other lines." : "Within noise."};
    default:
        return {qs(fmt::format("{}", fmt::group_digits(across == BetterRows ? line.better : line.worse))), 0,
                qs(fmt::format("The rows on which {} does {} than {}.", both.row,
                               across == BetterRows ? "better" : "worse", both.against))};
    }
}

} // namespace

TwoRowsView::TwoRowsView(Session& session, CellPanel& panel) : SourcesView(session, panel) {
    layOut(table_);
    table_->verticalHeader()->setMaximumWidth(200);
    table_->chosen = [this](int line, int across) { openLine(line, across); };
    connect(against_, &QComboBox::activated, this, &TwoRowsView::present);
    connect(measure_, &QComboBox::activated, this, [this] {
        if (both_) {
            table_->showCell(0, GainFigure);
            showLines();
            openLine(0, GainFigure);
            drawIntervals();
        }
    });
}

QWidget* TwoRowsView::controls() {
    return boxed(row({rowChooser(session()), label("against", "muted"), against_, measureControls_}));
}

void TwoRowsView::present() {
    Names others;
    for (const Row& row : session().snapshot()->report->rows) {
        if (!row.values.empty()) {
            others.push_back(row.name);
        }
    }
    const std::string row = contains(others, session().selection()) ? session().selection() : others.front();
    std::erase(others, row);
    against_->offer(others);
    table_->present({});
    both_.reset();
    lines_.clear();
    panel().showNothing();
    say(others.empty() ? "Only CURRENT was measured, so there is nothing to compare it with." : "Comparing…");
    others.empty() ? worker().abandon() : compare(row, std::set<ValueScope>());
}

void TwoRowsView::compare(const std::string& row, const std::optional<std::set<ValueScope>>& resampled) {
    worker().start(
        [lazy = Readouts::of(session()).sweep(), row, against = against_->chosen(), scope = population(),
         resampled](Job& job) { return sweep::twoRowsOn(lazy->get(job), row, against, scope, resampled, job); },
        [this, isLast = !resampled, shown = session().snapshot()](sweep::TwoRows both) {
            if (shown != session().snapshot()) {
                return;
            }
            const bool isFirst = !both_;
            both_ = std::make_shared<const sweep::TwoRows>(std::move(both));
            if (isFirst) {
                measure_->offer(both_->measuresOfSlices());
                measureControls_->setVisible(measure_->count() > 1);
            }
            showLines();
            if (isFirst) {
                openLine(0, GainFigure);
            }
            if (!isLast) {
                drawIntervals();
            }
        });
}

void TwoRowsView::drawIntervals() {
    constexpr std::size_t screenful = 40;
    std::set<ValueScope> first;
    bool firstAreDrawn = true;
    for (const sweep::PairedLine* line : std::span(lines_).first(std::min(screenful, lines_.size()))) {
        if (line != nullptr) {
            first.insert(line->key.scope);
            firstAreDrawn = firstAreDrawn && line->isResampled;
        }
    }
    if (!std::ranges::all_of(both_->lines, &sweep::PairedLine::isResampled)) {
        compare(both_->row, firstAreDrawn ? std::nullopt : std::optional(first));
    }
}

void TwoRowsView::showLines() {
    const Report& report = *session().snapshot()->report;
    const QStringList names = qsAll(namesOf(report.rows));
    const auto heading = [&](const std::string& name) { return shortenedAmong(qs(name), names, fontMetrics(), 96); };
    const bool isOfItems = !report.metrics.empty();
    HeatGrid grid{.columns = {heading(both_->against), heading(both_->row), "gain", "90% interval",
                              isOfItems ? "better" : "fixed", isOfItems ? "worse" : "broken"}};
    lines_ = both_->linesBy(measure_->chosen());
    const auto firstSlice =
        std::ranges::find_if(lines_, [](const sweep::PairedLine* line) { return !line->slice.empty(); });
    if (firstSlice != lines_.end()) {
        lines_.insert(firstSlice, nullptr);
    }
    for (const sweep::PairedLine* line : lines_) {
        grid.rows << qs(line == nullptr ? "By slice, in " + measure_->chosen() + ":"
                                        : (line->slice.empty() ? line->measure : line->slice));
    }
    grid.cell = [both = both_, lines = lines_, decimals = std::min(report.decimals, 4)](int down, int across) {
        const sweep::PairedLine* line = lines.at(static_cast<std::size_t>(down));
        return line == nullptr ? HeatCell{} : pairedCellOf(*both, *line, across, decimals);
    };
    const QModelIndex current = table_->currentIndex();
    const QPoint place = current.isValid() ? QPoint(current.column(), current.row()) : QPoint(GainFigure, 0);
    const int scrolled = table_->verticalScrollBar()->value();
    table_->present(std::move(grid));
    table_->setColumnWidth(GainFigure, 64);
    table_->setColumnWidth(GainInterval, table_->fontMetrics().horizontalAdvance("−0.0000 to +0.0000") + 16);
    table_->setColumnWidth(BetterRows, 54);
    table_->setColumnWidth(WorseRows, 60);
    table_->widenToFit();
    table_->showCell(place.y(), place.x());
    table_->verticalScrollBar()->setValue(scrolled);
    say(both_->answer, both_->notes);
}

void TwoRowsView::openLine(int line, int across) {
    if (const sweep::PairedLine* chosen = lines_.at(static_cast<std::size_t>(line))) {
        panel().open(both_->queryOf(*chosen, across == WorseRows || (across != BetterRows && chosen->gain < 0)),
                     fmt::format("{} against {} on {}", both_->row, both_->against, chosen->key.scope.text()));
    }
}

} // namespace gatehouse::ui
