#include "ui/sweep/TwoRowsView.h"

#include "core/sweep/readouts/Subsets.h"
#include "ui/sweep/Readouts.h"

#include <QHeaderView>
#include <QScrollBar>

#include <cmath>

namespace gatehouse::ui {
namespace {

enum PairedColumn : std::uint8_t { OtherFigure, OwnFigure, GainFigure, GainInterval, BetterRows, WorseRows };

HeatCell pairedCellOf(const sweep::TwoRows& both, const sweep::PairedLine& line, int across, int decimals,
                      bool isDrawn) {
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
            return {isDrawn ? "–" : "…", 0,
                    isDrawn ? "These rows lie in too few groups for an interval." : "Resampling…"};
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
    table_->verticalHeader()->setMaximumWidth(224);
    table_->chosen = [this](int line, int across) { openLine(line, across); };
    connect(against_, &QComboBox::activated, this, &TwoRowsView::present);
}

QWidget* TwoRowsView::controls() {
    return boxed(row({rowChooser(session()), label("against", "muted"), against_}));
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
    panel().showNothing();
    say(others.empty() ? "Only CURRENT was measured, so there is nothing to compare it with." : "Comparing…");
    others.empty() ? worker().abandon() : compare(row, sweep::Intervals::Skipped);
}

void TwoRowsView::compare(const std::string& row, sweep::Intervals intervals) {
    worker().start(
        [lazy = Readouts::of(session()).sweep(), row, against = against_->chosen(), scope = population(),
         intervals](Job& job) { return sweep::twoRowsOn(lazy->get(job), row, against, scope, intervals, job); },
        [this, row, intervals, shown = session().snapshot()](sweep::TwoRows both) {
            if (shown != session().snapshot()) {
                return;
            }
            showLines(std::move(both), intervals);
            if (intervals == sweep::Intervals::Skipped) {
                openLine(0, GainFigure);
                compare(row, sweep::Intervals::Drawn);
            }
        });
}

void TwoRowsView::showLines(sweep::TwoRows both, sweep::Intervals intervals) {
    both_ = std::make_shared<const sweep::TwoRows>(std::move(both));
    HeatGrid grid{.columns = {qs(both_->against), qs(both_->row), "gain", "90% interval", "better", "worse"}};
    for (const sweep::PairedLine& line : both_->lines) {
        grid.rows << qs(line.title);
    }
    grid.cell = [both = both_, decimals = std::min(session().snapshot()->report->decimals, 4), intervals](int down,
                                                                                                          int across) {
        return pairedCellOf(*both, both->lines.at(static_cast<std::size_t>(down)), across, decimals,
                            intervals == sweep::Intervals::Drawn);
    };
    const QModelIndex current = table_->currentIndex();
    const QPoint place = current.isValid() ? QPoint(current.column(), current.row()) : QPoint(GainFigure, 0);
    const int scrolled = table_->verticalScrollBar()->value();
    table_->present(std::move(grid));
    for (const int figure : {OtherFigure, OwnFigure}) {
        table_->setColumnWidth(figure, std::min(table_->columnWidth(figure), 88));
    }
    table_->setColumnWidth(GainFigure, 64);
    table_->setColumnWidth(GainInterval, table_->fontMetrics().horizontalAdvance("−0.0000 to +0.0000") + 16);
    table_->setColumnWidth(BetterRows, 54);
    table_->setColumnWidth(WorseRows, 54);
    table_->widenToFit();
    table_->showCell(place.y(), place.x());
    table_->verticalScrollBar()->setValue(scrolled);
    say(both_->answer, both_->notes);
}

void TwoRowsView::openLine(int line, int across) {
    const sweep::PairedLine& chosen = both_->lines.at(static_cast<std::size_t>(line));
    panel().open(both_->queryOf(chosen, across == WorseRows || (across != BetterRows && chosen.gain < 0)),
                 fmt::format("{} against {} on {}", both_->row, both_->against, chosen.key.scope.text()));
}

} // namespace gatehouse::ui
