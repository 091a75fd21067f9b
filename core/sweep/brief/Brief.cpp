#include "core/sweep/brief/Brief.h"

#include "core/sweep/brief/Cautions.h"
#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/Demands.h"
#include "core/sweep/table/RowSubset.h"
#include "core/sweep/table/ValueNames.h"

namespace gatehouse::sweep {
namespace {

/// The decision's; or else the first on which a rule demands a gain; or else one of the first rows that
/// the gates read, if possible outside the fit population.
ValueKey decidingCellOf(const Row& row, const ValueNames& names, const Data& data) {
    const bool isDeclared = !data.plan.decision.best.empty() || !data.plan.decision.pareto.empty();
    if (const Names cells = names.decisionCells();
        isDeclared && cells.size() == 1 && isCell(ValueKey::parseOwn(cells.front()))) {
        return ValueKey::parseOwn(cells.front());
    }
    for (const Check* demand : demandsOn(row)) {
        if (ValueKey cell = ValueKey::parse(demand->name).base();
            contains(names.cells(), cell)) { // not a held-back one
            return cell;
        }
    }
    const std::vector<ValueKey> read = names.decidingFor(data.plan.candidateOfRow(row.name));
    const auto firstRead = [&](const ValueKey& cell) {
        return std::ranges::find(read, cell.scope, &ValueKey::scope) - read.begin();
    };
    return std::ranges::min(names.deciding().cells(), {}, [&](const ValueKey& cell) {
        return std::pair(cell.scope.name == data.populations.fit().scope.name, firstRead(cell));
    });
}

/// The gated candidates that were measured, each with its luck on the deciding cell.
class Rivals {
public:
    Rivals(const LockedSweep& sweep, const Row* chosen, const ValueNames& names, Job& job) {
        const Plan& plan = sweep.data().plan;
        for (std::size_t i = 0; i < plan.candidates.size(); ++i) {
            if (const Row& row = sweep.report().rows.at(i + 1);
                !plan.candidates[i].gates.empty() && !row.values.empty()) {
                entries.push_back({plan.candidates[i], &row, row.values});
            }
        }
        count = entries.size();
        if (chosen != nullptr && find(chosen->name) == nullptr) { // the pick with its added step
            entries.push_back({plan.candidateOfRow(chosen->name), chosen, chosen->values});
        }
        if (entries.empty()) {
            return;
        }
        const Entry* base = chosen == nullptr ? nullptr : find(plan.baselineOf(chosen->name));
        cell = decidingCellOf(*(base != nullptr ? base->row : (chosen != nullptr ? chosen : entries.front().row)),
                              names, sweep.data());
        if (entries.size() == count && std::ranges::all_of(entries, [&](const Entry& entry) {
                return figure(entry, Statistic::Luck).has_value();
            })) {
            return;
        }
        std::vector<Contest> contests;
        contests.reserve(entries.size());
        for (Entry& entry : entries) {
            contests.push_back({&entry.candidate.rule, &plan.current, &sweep.rowsOf(entry.candidate), &entry.values,
                                contests.size() < count});
        }
        job.stage("Weighing luck");
        addLuck(contests, {cell}, job);
    }

    struct Entry {
        Candidate candidate;
        const Row* row = nullptr;
        Values values;
    };

    const Entry* find(const std::string& name) const {
        const auto found = std::ranges::find(entries, name, [](const Entry& entry) { return entry.row->name; });
        return found == entries.end() ? nullptr : &*found;
    }
    std::optional<double> figure(const Entry& entry, Statistic statistic) const {
        return entry.values.find(cell.as(Relation::Delta).as(statistic));
    }
    /// Passers first, then by luck and by gain.
    const Entry* bestBesides(const Entry* taken) const {
        const auto best = std::ranges::min_element(entries, {}, [&](const Entry& entry) {
            const double luck = taken == nullptr ? figure(entry, Statistic::Luck).value_or(1) : 0;
            return std::tuple(&entry == taken, entry.row->verdict != Verdict::Pass, luck,
                              -figure(entry, Statistic::Estimate).value_or(-1));
        });
        return best == entries.end() || &*best == taken ? nullptr : &*best;
    }

    std::vector<Entry> entries;
    std::size_t count = 0;
    ValueKey cell;
};

std::optional<Gain> gainOf(const Rivals& rivals, const Rivals::Entry& entry, const Pairing& pair, const Data& data) {
    const ValueKey& cell = rivals.cell;
    if (!pair.own.values.find(cell)) {
        return std::nullopt;
    }
    Gain gain{{cell, *pair.own.values.find(cell), pair.current.values.find(cell).value()}};
    gain.drawnBy = subsetAt(cell.scope, data.populations).population->spec->resample.inWords();
    gain.whyNoInterval = pair.own.replicates.at(cell.scope).whyNone;
    if (gain.whyNoInterval.empty()) {
        const std::size_t cost = positionOfCost(cell, data.plan);
        gain.interval = intervalOfDifference(pair.current.replicates.at(cell.scope).minCosts[cost],
                                             pair.own.replicates.at(cell.scope).minCosts[cost]);
    }
    gain.luck = rivals.figure(entry, Statistic::Luck).value_or(1);
    gain.rivals = static_cast<std::size_t>(
        std::ranges::count_if(std::span(rivals.entries).first(rivals.count),
                              [&](const Rivals::Entry& rival) { return rival.values.find(cell).has_value(); }));
    gain.smallestShown = rivals.figure(entry, Statistic::SmallestGain).value_or(0);
    return gain;
}

std::vector<ShippedErrors> errorsAsShipped(const Pairing& pair, const std::string& cost) {
    std::vector<ShippedErrors> all;
    for (const Population& population : pair.rows->data().populations.list) {
        const auto errorsOf = [&](const Measured& rule) -> ShippedErrors::OfRule {
            const OperatingPoint& point = rule.counts.at(population.scope).atThreshold;
            return {point.falseAlarms, point.misses, rule.values.find(actualCostOf(population.scope, cost))};
        };
        if (const auto own = pair.own.counts.find(population.scope); own != pair.own.counts.end()) {
            all.push_back({population.name, population.spec->isFit, pair.reads(population), cost, own->second.negatives,
                           own->second.positives, errorsOf(pair.own), errorsOf(pair.current)});
        }
    }
    std::ranges::stable_sort(
        all, {}, [](const ShippedErrors& errors) { return std::pair(errors.isFit, !errors.isReadByGates); });
    return all;
}

/// The cells in which `own` costs more, worst first.
std::vector<CellPair> costlierCells(const Values& own, const Values& other, const std::vector<ValueKey>& cells) {
    std::vector<CellPair> costlier;
    for (const ValueKey& cell : cells) {
        if (const auto ours = own.find(cell), theirs = other.find(cell);
            ours && theirs && holds(*ours, Operator::Above, *theirs)) {
            costlier.push_back({cell, *ours, *theirs});
        }
    }
    std::ranges::stable_sort(costlier, {}, [](const CellPair& pair) { return pair.other - pair.own; });
    return costlier;
}

RunnerUp runnerUpOf(const Row& rival, const Row& chosen, const ValueNames& names) {
    std::vector<ValueKey> cells(names.mainCells().size());
    std::ranges::transform(names.mainCells(), cells.begin(), ValueKey::parseOwn);
    RunnerUp runnerUp{rival.name, rival.verdict, rival.failed, costlierCells(chosen.values, rival.values, cells),
                      costlierCells(rival.values, chosen.values, cells)};
    for (CellPair& pair : runnerUp.betterIn) {
        std::swap(pair.own, pair.other);
    }
    return runnerUp;
}

double gainWorthHaving(const Row& row, const Gain& gain) {
    double worth = 0;
    for (const Check* demand : demandsOn(row)) {
        worth = ValueKey::parse(demand->name) == gain.cell.as(Relation::Delta) ? std::max(worth, *demand->bar) : worth;
    }
    return worth > 0 ? worth : gain.other / 10;
}

Brief::Finding whyNonePasses(const Rivals& rivals, const Brief& brief) {
    if (brief.gain && brief.gain->luck <= mostLuck) {
        return Brief::Finding::BetterButFails;
    }
    const auto mayHideAGain = [&](const Rivals::Entry& entry) {
        const double smallest = rivals.figure(entry, Statistic::SmallestGain).value_or(0);
        return smallest + std::min(0.0, rivals.figure(entry, Statistic::Estimate).value_or(0)) > brief.gainWorthHaving;
    };
    return !brief.gain || !brief.gain->interval || std::ranges::any_of(rivals.entries, mayHideAGain)
               ? Brief::Finding::TooFewRows
               : Brief::Finding::NothingBetter;
}

HeldBackBrief heldBackBriefOf(const HeldBack& heldBack, const Data& data, const Report& report) {
    HeldBackBrief brief{heldBack, data.plan.decision.confirmGates};
    const Row* read = heldBack.confirmation ? findNamed(report.rows, heldBack.confirmation->candidate) : nullptr;
    if (read == nullptr) {
        brief.warnings = report.warnings;
        return brief;
    }
    const Candidate candidate = data.plan.candidateOfRow(read->name);
    const std::size_t usual =
        candidate.gates.size() + candidate.recorded.size() + (candidate.known.rules.empty() ? 0 : 1);
    brief.gates.assign(read->gates.begin() + static_cast<std::ptrdiff_t>(std::min(usual, read->gates.size())),
                       read->gates.end());
    for (const std::string& population : heldBack.populations) {
        for (const Cost& cost : data.plan.costs) {
            const ValueKey cell = cellOf({population}, cost.name);
            if (const auto own = read->values.find(cell), gain = read->values.find(cell.as(Relation::Delta));
                own && gain) {
                brief.cells.push_back({cell, *own, *own + *gain});
            }
        }
    }
    return brief;
}

const Row* rowAskedFor(const std::string& candidate, const std::string& read, const Report& report) {
    if (candidate.empty() || candidate == read) {
        const Row* row = findNamed(report.rows, read);
        return row != nullptr && !row->values.empty() ? row : report.pick();
    }
    const Row* row = findNamed(report.rows, candidate);
    if (row == nullptr || (row->verdict != Verdict::Pass && row->verdict != Verdict::Fail)) {
        throw Refusal(inQuotes(candidate) + " is not a candidate that the gates have judged.");
    }
    return row;
}

} // namespace

Brief briefOf(const LockedSweep& sweep, const std::string& candidate, Job& job) {
    const Data& data = sweep.data();
    const Report& report = sweep.report();
    Brief brief{.currentRule = inWords(data.plan.current), .decimals = data.plan.decimals};
    std::string read;
    if (const auto heldBack = report.detailsAs<ReportDetails>().heldBack) {
        brief.heldBack = heldBackBriefOf(*heldBack, data, report);
        read = heldBack->confirmation ? heldBack->confirmation->candidate : "";
    }
    const Row* chosen = rowAskedFor(candidate, read, report);
    const ValueNames names(data);
    const Rivals rivals(sweep, chosen, names, job);
    const Rivals::Entry* entry = chosen != nullptr ? rivals.find(chosen->name) : rivals.bestBesides(nullptr);
    if (entry == nullptr) {
        return brief;
    }
    const Row& row = *entry->row;
    job.stage("Measuring what would ship");
    const Pairing pair(sweep, entry->candidate, names, {true, {rivals.cell.scope}}, job);
    brief.candidate = row.name;
    brief.isPick = &row == report.pick();
    brief.failed = row.verdict == Verdict::Invalid ? Names{"to be judged: " + row.reason} : row.failed;
    brief.candidateRule = inWords(entry->candidate.rule);
    brief.gain = gainOf(rivals, *entry, pair, data);
    brief.gainWorthHaving = brief.gain ? gainWorthHaving(row, *brief.gain) : 0;
    brief.shipped = errorsAsShipped(pair, rivals.cell.metric);
    brief.worse = costlierCells(pair.own.values, pair.current.values, names.cells());
    if (const Rivals::Entry* second = rivals.bestBesides(entry)) {
        brief.runnerUp = runnerUpOf(*second->row, row, names);
    }
    brief.finding = row.verdict == Verdict::Pass ? Brief::Finding::Passes : whyNonePasses(rivals, brief);
    if (row.name == read && !brief.isPick) {
        brief.finding = Brief::Finding::NotConfirmed;
    } else if (row.verdict == Verdict::Pass) {
        brief.postHoc = postHocIfRatified(sweep, row);
        brief.cautions = cautionsOn(brief, row, pair, sweep);
    }
    return brief;
}

} // namespace gatehouse::sweep
