#include "core/seen/Looks.h"

#include "core/seen/Neighbours.h"

#include <memory>
#include <utility>

namespace gatehouse {
namespace {

/// Gathers, from other looks, what was shown on one population.
class Recollection {
public:
    Recollection(const KnownRows& rows, const Indexes& order) : rows_(rows), order_(order) {
        all_.keys.resize(order.size());
        std::ranges::transform(order, all_.keys.begin(), [&](std::uint32_t row) { return rows.keys[row]; });
        for (const KnownRows::Column& column : rows.columns) {
            unseen_.emplace(column.print, &column);
        }
    }

    /// Must come first, with every look.
    void findOverlaps(const std::vector<Shown>& all) {
        std::size_t tried = all_.keys.size();
        std::set<std::uint32_t> seen;
        for (const Shown& shown : all) {
            for (const Look& look : shown.showing.looks) {
                const auto [entry, isNew] = overlaps_.try_emplace(look.rows);
                SharedRows& shared = entry->second;
                if (isNew) {
                    shared = sharedRows(shown.samples().rows(look.rows, look.size), all_);
                }
                if (isNew && !shared.isHalf && !shared.rows.empty()) {
                    tried = std::min(tried, shared.tried);
                    std::ranges::transform(shared.rows, std::inserter(seen, seen.end()), &RowPair::second);
                }
            }
        }
        const auto count = std::ranges::count_if(seen, [&](std::uint32_t row) { return row < tried; });
        wasSeenInParts_ = 2 * static_cast<std::size_t>(count) >= tried;
    }

    /// Takes what the prints alone tell. Returns whether the look is at these rows.
    bool takeRules(const Shown& shown, const Look& look) {
        const SharedRows& shared = overlaps_.at(look.rows);
        if (look.rows != rows_.print && !shared.isHalf && (!wasSeenInParts_ || shared.rows.empty())) {
            return false;
        }
        // A rule has another print on each population, such as each part of a cohort, but is shown once.
        if (!shown.isOwnReport && !look.rules.empty() && std::exchange(lastCounted_, &shown) != &shown) {
            rules_.insert(look.rules.begin(), look.rules.end());
            addOnce(where_, shown.showing.where);
        }
        for (const std::string& column : look.columns) {
            if (unseen_.contains(column)) {
                compared_.insert(column);
                markSeen(column, shown);
            }
        }
        return true;
    }

    /// Looks for columns that have been changed a little, or that the rows have changed under.
    void compareColumns(const Shown& shown, const Look& look) {
        for (const std::string& column : look.columns) {
            if (!unseen_.empty() && compared_.insert(column).second) {
                compare(shown, shown.samples().column(column), look.rows);
            }
        }
    }

    Earlier earlier() const { return {rules_.size(), listed(where_, 3), columns_}; }

private:
    void markSeen(const std::string& column, const Shown& shown) {
        columns_.emplace(column, shown.isOwnReport ? "" : shown.showing.where);
        unseen_.erase(column);
    }

    void compare(const Shown& shown, const std::vector<double>& sample, const std::string& population) {
        std::vector<double> theirs;
        Indexes rows;
        for (const auto& [there, here] : overlaps_.at(population).rows) {
            if (there < sample.size()) {
                theirs.push_back(sample[there]);
                rows.push_back(order_[here]);
            }
        }
        if (rows != gatheredAt_) {
            gatheredAt_ = rows;
            gathered_.clear();
            for (const auto& [print, column] : unseen_) {
                gathered_.emplace_back(print, column->scoresAt(rows));
            }
        }
        for (const auto& [print, ours] : gathered_) {
            if (isSameColumn(theirs, ours) && unseen_.contains(print)) {
                markSeen(print, shown);
            }
        }
    }

    const KnownRows& rows_;
    const Indexes& order_;
    RowSample all_;
    std::map<std::string, const KnownRows::Column*> unseen_;
    /// By the other population's print.
    std::map<std::string, SharedRows> overlaps_;
    /// Whether half of the rows lie in other populations, each too unlike these to be the same.
    bool wasSeenInParts_ = false;
    std::set<std::string> compared_;
    Indexes gatheredAt_;
    std::vector<std::pair<std::string, std::vector<double>>> gathered_;
    const Shown* lastCounted_ = nullptr;
    std::set<std::string> rules_;
    Names where_;
    std::map<std::string, std::string> columns_;
};

std::vector<Shown> shownElsewhere(const Study& study, const std::string& where, const std::vector<Study>& neighbours,
                                  const Looks::Rebuild& rebuild) {
    std::vector<Shown> all = inheritedBy(study);
    for (const Study& neighbour : neighbours) {
        const std::size_t first = all.size();
        Problems theirs; // a damaged neighbour must not stop this study
        collectRefusal(theirs, [&] {
            std::ranges::move(shownBy(neighbour, neighbour.events()), std::back_inserter(all));
            if (rebuild && predatesLooks(neighbour)) {
                all.push_back(rebuild(neighbour));
            }
        });
        for (Shown& shown : std::span(all).subspan(first)) {
            if (shown.showing.where == where) { // a copied plan keeps its title
                shown.showing.where = "the folder " + neighbour.folder().filename().string();
            }
        }
    }
    for (Shown& shown : all) {
        shown.isOwnReport = false;
    }
    return all;
}

} // namespace

Looks::Looks(std::vector<KnownRows> populations, std::string where, const Study& study, Events history)
    : populations_(std::move(populations)), where_(std::move(where)), study_(study), own_(shownBy(study, history)),
      orders_(populations_.size()) {
    now_.reserve(populations_.size());
    for (const KnownRows& rows : populations_) {
        now_.push_back({rows.name, rows.print, rows.keys.size()});
    }
}

void Looks::learn(const Inputs& inputs, const Rebuild& rebuild, Job& job) {
    std::vector<Shown> all = shownElsewhere(study_, where_, neighboursOf(study_, inputs, job, content()), rebuild);
    all.insert(all.end(), own_.begin(), own_.end());
    const std::size_t count = all.empty() ? 0 : populations_.size();
    job.forEach(count, [&](std::size_t p) { orderOf(p); });
    for (std::size_t p = 0; p < count; ++p) {
        Recollection recollection(populations_[p], orderOf(p));
        recollection.findOverlaps(all);
        std::vector<std::pair<const Shown*, const Look*>> atTheseRows;
        for (const Shown& shown : all) {
            for (const Look& look : shown.showing.looks) {
                if (recollection.takeRules(shown, look)) {
                    atTheseRows.emplace_back(&shown, &look);
                }
            }
        }
        for (const auto& [shown, look] : atTheseRows) {
            job.checkpoint();
            recollection.compareColumns(*shown, *look);
        }
        now_[p].earlier = recollection.earlier();
    }
}

// There are several only if two clones both showed it first, and then whatever either knew counts.
std::vector<const Earlier*> Looks::firstLooks(std::size_t population, const std::string& rule) const {
    std::vector<const Earlier*> first;
    for (const Shown& shown : own_) {
        for (const Look& look : shown.showing.looks) {
            if (shown.isOwnReport && look.rows == now_[population].rows &&
                (look.rules.empty() ? look.columns : look.rules).contains(rule)) {
                first.push_back(&look.earlier);
            }
        }
    }
    return first;
}

std::vector<const Earlier*> Looks::before(std::size_t population, const std::string& rule) const {
    const std::vector<const Earlier*> first = firstLooks(population, rule);
    return first.empty() ? std::vector{&now_[population].earlier} : first;
}

std::size_t Looks::rulesBefore(std::size_t population, const std::string& rule) const {
    return std::ranges::max(before(population, rule), {}, &Earlier::rules)->rules;
}

Names Looks::whereSeen(std::size_t population, const std::string& rule, const Names& columns) const {
    Names where;
    for (const Earlier* earlier : before(population, rule)) {
        if (std::ranges::all_of(columns, [&](const std::string& print) { return earlier->columns.contains(print); })) {
            for (const std::string& column : columns) {
                addOnce(where, earlier->columns.at(column));
            }
        }
    }
    return where;
}

void Looks::show(std::size_t population, const std::string& rule, const Names& columns) {
    if (isNew(population, rule)) {
        now_[population].columns.insert(columns.begin(), columns.end());
        if (!contains(columns, rule)) {
            now_[population].rules.insert(rule);
        }
    }
}

std::string Looks::content() const {
    RowsPrint all;
    for (const KnownRows& rows : populations_) {
        all.add(hashOfText(rows.name + rows.print));
        for (std::size_t i = 0; i < rows.columns.size(); ++i) {
            all.add(RowsPrint::with(i, hashOfText(rows.columns[i].print)));
        }
    }
    return all.text();
}

const Indexes& Looks::orderOf(std::size_t population) const {
    if (const auto& keys = populations_[population].keys; orders_[population].size() != keys.size()) {
        orders_[population] = risingOrder(std::vector<double>(keys.begin(), keys.end()));
    }
    return orders_[population];
}

Shown Looks::shown() const {
    const auto samples = std::make_shared<Samples>();
    Shown shown{{where_}, [samples]() -> const Samples& { return *samples; }, false, content()};
    for (std::size_t p = 0; p < now_.size(); ++p) {
        if (!now_[p].columns.empty()) {
            Look& look = shown.showing.looks.emplace_back(now_[p]);
            std::erase_if(look.earlier.columns, [&](const auto& seen) { return !look.columns.contains(seen.first); });
            samples->add(populations_[p], orderOf(p), look.columns);
        }
    }
    return shown;
}

std::string studyInWords(const std::string& title) {
    return title.empty() ? "an untitled study" : inQuotes(title);
}

bool predatesLooks(const Study& study) {
    return lineageOf(study).own.inputs == std::set<std::string>{""};
}

} // namespace gatehouse
