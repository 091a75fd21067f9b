#include "ui/sweep/AtlasView.h"

#include "core/sweep/readouts/Subsets.h"
#include "ui/sweep/Readouts.h"

#include <QHeaderView>
#include <QScrollBar>

#include <cmath>

namespace gatehouse::ui {
namespace {

using sweep::Atlas;
using sweep::Overlap;

struct NamedGroup {
    const sweep::ErrorGroup* group;
    const char* title;
};

std::vector<NamedGroup> errorGroupsOf(const Atlas& atlas) {
    std::vector<NamedGroup> groups{{&atlas.misses, atlas.isOfItems ? "CURRENT's wrong items" : "CURRENT's misses"}};
    if (!atlas.columns.empty()) {
        groups.push_back({&atlas.unseen, atlas.isOfItems ? "Items that no model fixes" : "Misses that no column sees"});
    }
    groups.push_back({&atlas.falseAlarms, "CURRENT's false alarms"});
    std::erase_if(groups, [](const NamedGroup& named) { return named.group->among == 0; });
    return groups;
}

struct NamedOverlap {
    Overlap overlap;
    const char* heading;
    /// With the column's name.
    const char* title;
    /// Which way it colours its cell.
    int heat;
};

std::vector<NamedOverlap> overlapsOf(const Atlas& atlas) {
    if (atlas.isOfItems) {
        return {{Overlap::Caught, "fixes", "Items that %1 fixes", -1},
                {Overlap::CaughtAlone, "only it fixes", "Items that only %1 fixes", -1},
                {Overlap::MissAdded, "breaks", "Items that %1 breaks", 1},
                {Overlap::Shared, "both wrong", "Items that %1 and CURRENT both get wrong", 0}};
    }
    return {{Overlap::Caught, "misses\ncaught", "Misses that %1 catches", -1},
            {Overlap::CaughtAlone, "by it\nalone", "Misses that only %1 catches", -1},
            {Overlap::AlarmAdded, "false alarms\nadded", "False alarms that %1 adds", 1},
            {Overlap::AlarmCleared, "false alarms\ncleared", "False alarms that %1 clears", -1},
            {Overlap::MissAdded, "misses\nadded", "Misses that %1 adds", 1},
            {Overlap::Shared, "errors\nshared", "Errors that %1 and CURRENT share", 0}};
}

QString countText(std::size_t count) {
    return qs(fmt::format("{}", fmt::group_digits(count)));
}

HeatCell contrastCellOf(const Atlas& atlas, const std::optional<Contrast>& contrast) {
    if (!contrast) {
        return {"–", 0, "There is nothing to compare on this field."};
    }
    const auto figure = [](double value) {
        return std::abs(value) < 1000 ? fmt::format("{:.3g}", value) : fixed(value, 0);
    };
    const bool standsOut = atlas.standsOut(*contrast);
    const char* arrow = contrast->chanceHigher > 0.5 ? "▲ " : "▼ ";
    return {qs(fmt::format("{}{}{} vs {}", standsOut ? arrow : "", contrast->isOfMeans ? "mean " : "",
                           figure(contrast->marked), figure(contrast->all))),
            standsOut ? std::sqrt(2 * std::abs(contrast->chanceHigher - 0.5)) : 0,
            qs(fmt::format("One of these has the higher number than another row {} of the time. That is {} noise.",
                           sweep::percentOf(contrast->chanceHigher), standsOut ? "beyond" : "within"))};
}

HeatGrid gridOfGroups(const std::shared_ptr<const Atlas>& atlas) {
    const std::vector<NamedGroup> groups = errorGroupsOf(*atlas);
    HeatGrid grid{.columns = {"rows"}};
    std::ranges::transform(groups, std::back_inserter(grid.rows), &NamedGroup::title);
    std::ranges::transform(atlas->fields, std::back_inserter(grid.columns),
                           [](const std::string& field) { return qs(field); });
    grid.cell = [atlas, groups](int down, int across) {
        const sweep::ErrorGroup& group = *groups.at(static_cast<std::size_t>(down)).group;
        return across == 0 ? HeatCell{countText(group.rows.size()), 0, "Of " + countText(group.among) + "."}
                           : contrastCellOf(*atlas, group.contrasts.at(static_cast<std::size_t>(across - 1)));
    };
    return grid;
}

HeatGrid gridOfColumns(const std::shared_ptr<const Atlas>& atlas) {
    const std::vector<NamedOverlap> overlaps = overlapsOf(*atlas);
    HeatGrid grid;
    std::ranges::transform(overlaps, std::back_inserter(grid.columns), &NamedOverlap::heading);
    double most = 1;
    for (const sweep::AtlasColumn& column : atlas->columns) {
        grid.rows << qs(column.name + (column.isInSample ? " · in sample" : "") +
                        (column.lacked > 0 ? " · lacks " + counted(column.lacked, "row") : ""));
        for (const Indexes& rows : column.overlaps) {
            most = std::max(most, static_cast<double>(rows.size()));
        }
    }
    grid.cell = [atlas, overlaps, most](int down, int across) -> HeatCell {
        const sweep::AtlasColumn& column = atlas->columns.at(static_cast<std::size_t>(down));
        const NamedOverlap& named = overlaps.at(static_cast<std::size_t>(across));
        const std::size_t count = column.rows(named.overlap).size();
        const QString title = QString(named.title).arg(qs(column.name));
        if (named.overlap == Overlap::Shared) {
            return {countText(count) + qs(fmt::format(" · {:.0f}%", 100 * column.sharedShare())), 0,
                    title + ", and their share of the errors that either makes."};
        }
        return {countText(count), named.heat * std::sqrt(static_cast<double>(count) / most), title + "."};
    };
    return grid;
}

/// So that only one count looks open.
void dropCell(HeatMap& table) {
    table.showCell(-1, -1);
    table.clearSelection();
}

} // namespace

AtlasView::AtlasView(Session& session, CellPanel& panel)
    : SourcesView(session, panel), tables_(column({groups_, growing(columns_)}, 10)) {
    QFrame* body = framed(tables_, "surface", {});
    body->setFocusProxy(groups_);
    layOut(body);
    columns_->verticalHeader()->setMaximumWidth(212);
    groups_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    groups_->chosen = [this](int down, int /*across*/) { openGroup(down); };
    columns_->chosen = [this](int down, int across) { openCount(down, across); };
}

void AtlasView::present() {
    if (shown_ == session().snapshot() && atlas_->cell.scope == population()) {
        worker().abandon();
        showAtlas();
        return;
    }
    groups_->present({});
    columns_->present({});
    panel().showNothing();
    say("Going through CURRENT's errors…");
    worker().start([lazy = Readouts::of(session()).sweep(), scope = population()](
                       Job& job) { return std::make_shared<const Atlas>(sweep::atlasOf(lazy->get(job), scope, job)); },
                   [this, shown = session().snapshot()](std::shared_ptr<const Atlas> atlas) {
                       if (shown == session().snapshot()) {
                           shown_ = shown;
                           atlas_ = std::move(atlas);
                           showAtlas();
                       }
                   });
}

void AtlasView::showAtlas() {
    say(atlas_->answer, atlas_->notes);
    groups_->present(gridOfGroups(atlas_));
    columns_->present(gridOfColumns(atlas_));
    groups_->widenToFit();
    columns_->widenToFit();
    // Above items' texts there is no height for one table over the other.
    tables_->setDirection(atlas_->isOfItems ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    tables_->setStretch(0, atlas_->isOfItems ? 1 : 0);
    const int height = groups_->horizontalHeader()->sizeHint().height() + groups_->verticalHeader()->length() +
                       groups_->horizontalScrollBar()->sizeHint().height();
    groups_->setMaximumHeight(atlas_->isOfItems ? QWIDGETSIZE_MAX : height);
    groups_->setMinimumHeight(atlas_->isOfItems ? 0 : height);
    const int first = atlas_->unseen.rows.empty() || atlas_->columns.empty() ? 0 : 1;
    groups_->showCell(first, 0);
    openGroup(first);
}

void AtlasView::openGroup(int down) {
    const NamedGroup named = errorGroupsOf(*atlas_).at(static_cast<std::size_t>(down));
    dropCell(*columns_);
    panel().open(atlas_->queryOf(*named.group), fmt::format("{}, on {}", named.title, atlas_->cell.scope.text()));
}

void AtlasView::openCount(int down, int across) {
    const sweep::AtlasColumn& column = atlas_->columns.at(static_cast<std::size_t>(down));
    const NamedOverlap named = overlapsOf(*atlas_).at(static_cast<std::size_t>(across));
    dropCell(*groups_);
    panel().open(atlas_->queryOf(column, named.overlap),
                 QString(named.title).arg(qs(column.name)).toStdString() + ", on " + atlas_->cell.scope.text());
}

} // namespace gatehouse::ui
