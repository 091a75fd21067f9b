#include "core/sweep/brief/Brief.h"

#include "core/sweep/brief/Aim.h"
#include "core/sweep/brief/Cautions.h"
#include "core/sweep/brief/SideBySide.h"
#include "core/sweep/slices/FindingWords.h"
#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/RowSubset.h"
#include "core/sweep/table/ValueNames.h"

namespace gatehouse::sweep {
namespace {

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
        aim = aimOf(*(base != nullptr ? base->row : (chosen != nullptr ? chosen : entries.front().row)), names,
                    sweep.data());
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
        addLuck(contests, {aim.cell}, job);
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
        return entry.values.find(aim.cell.as(Relation::Delta).as(statistic));
    }
    /// Passers first, then by luck and by gain. Where a cell need only be held, by failed rules and by the gain there.
    const Entry* bestBesides(const Entry* taken) const {
        const ValueKey gain = aim.atStake().as(Relation::Delta);
        const auto best = std::ranges::min_element(entries, {}, [&](const Entry& entry) {
            const double luck = taken == nullptr ? figure(entry, Statistic::Luck).value_or(1) : 0;
            return std::tuple(&entry == taken, entry.row->verdict != Verdict::Pass,
                              aim.held ? static_cast<double>(entry.row->failed.size()) : luck,
                              -entry.values.find(gain).value_or(std::numeric_limits<double>::lowest()));
        });
        return best == entries.end() || &*best == taken ? nullptr : &*best;
    }

    std::vector<Entry> entries;
    std::size_t count = 0;
    Aim aim;
};

std::optional<Gain> gainOf(const ValueKey& cell, const Rivals& rivals, const Pairing& pair, const Data& data) {
    const std::optional<CellPair> both = pairOn(cell, pair.own.values, pair.current.values, data.plan);
    if (!both) {
        return std::nullopt;
    }
    Gain gain{*both, !data.plan.isOfItems()};
    const ResampleSpec& resample = subsetAt(cell.scope, data.populations).population->spec->resample;
    gain.drawnBy = resample.empty() && !gain.isCost ? "item" : resample.inWords();
    gain.whyNoInterval = pair.own.replicates.at(cell.scope).whyNone;
    if (gain.whyNoInterval.empty()) {
        gain.interval = intervalOfGain(cell, pair.own, pair.current, data.plan);
    }
    gain.rivals = static_cast<std::size_t>(
        std::ranges::count_if(std::span(rivals.entries).first(rivals.count),
                              [&](const Rivals::Entry& rival) { return rival.values.find(cell).has_value(); }));
    return gain;
}

/// A share that is better higher leaves only the rest of 1 to gain.
double roomForGain(const Gain& gain) {
    return gain.higherIsBetter && gain.other >= 0 && gain.other <= 1 ? 1 - gain.other : std::abs(gain.other);
}

void addGains(const Rivals& rivals, const Rivals::Entry& entry, const Pairing& pair, const Data& data, Brief& brief) {
    const Aim& aim = rivals.aim;
    brief.held = aim.held ? gainOf(aim.held->cell, rivals, pair, data) : std::nullopt;
    if (brief.held) {
        brief.held->allowedLoss = aim.held->allowedLoss;
    }
    if (brief.held && brief.held->cell == aim.cell) {
        std::ranges::transform(checksOnEvidence(*entry.row), std::back_inserter(brief.inReturn),
                               [](const Check* check) { return *check; });
        return;
    }
    brief.gain = gainOf(aim.cell, rivals, pair, data);
    if (brief.gain) {
        brief.gain->luck = rivals.figure(entry, Statistic::Luck).value_or(1);
        brief.gain->smallestShown = rivals.figure(entry, Statistic::SmallestGain).value_or(0);
        const double demanded = gainDemanded(*entry.row, aim.cell, data.plan);
        brief.gainWorthHaving = demanded > 0 ? demanded : roomForGain(*brief.gain) / 10;
    }
}

RunnerUp runnerUpOf(const Row& rival, const Row& chosen, const ValueNames& names, const Plan& plan) {
    std::vector<ValueKey> cells(names.mainCells().size());
    std::ranges::transform(names.mainCells(), cells.begin(), ValueKey::parseOwn);
    RunnerUp runnerUp{rival.name, rival.verdict, rival.failed, worseCells(chosen.values, rival.values, cells, plan),
                      worseCells(rival.values, chosen.values, cells, plan)};
    for (CellPair& pair : runnerUp.betterIn) {
        std::swap(pair.own, pair.other);
    }
    return runnerUp;
}

/// A model's name says no more than its row's, so its file and the plan's note are added.
std::string ruleInBrief(const Candidate& candidate, const Plan& plan) {
    if (!plan.isOfItems()) {
        return inWords(candidate.rule);
    }
    const ColumnSpec& column = *findNamed(plan.columns, candidate.rule.columns.front());
    const std::string what = column.name == candidate.name ? candidate.note : column.name;
    return fmt::format("{}from {}", what.empty() ? "" : what + ", ", column.table.file);
}

Brief::Finding whyNonePasses(const Rivals& rivals, const Brief& brief) {
    if (const std::optional<Gain>& held = brief.held) {
        if (held->isSurelyHeld()) {
            return Brief::Finding::NoWorseButFails;
        }
        return held->interval && holds(held->interval->p95, Operator::Below, -*held->allowedLoss)
                   ? Brief::Finding::TooMuchWorse
                   : Brief::Finding::TooFewRows;
    }
    if (brief.gain && !brief.gain->isLuck()) {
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
        for (const std::string& name : data.plan.cellNames()) {
            const ValueKey cell = cellOf({population}, name);
            if (const auto own = read->values.find(cell), gain = read->values.find(cell.as(Relation::Delta));
                own && gain) {
                brief.cells.push_back({cell, *own, *own + asLoss(cell, *gain, data.plan.declared),
                                       betterOf(cell, data.plan.declared) == Better::Higher});
            }
        }
    }
    return brief;
}

std::string weakSlicesOf(const LockedSweep& sweep, const std::string& row, const ValueKey& cell, Job& job) {
    job.stage("Searching slices");
    const SliceFinder finder(sweep, sweep.shownSubset(cell.scope).population->scope, job);
    const std::string metric = sweep.data().plan.isOfItems() ? cell.metric : "";
    return findingsInBrief(finder.find(row, currentName, metric, job), finder.find(row, "", metric, job));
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
    Brief brief{.currentRule = ruleInBrief(data.plan.candidateOfRow(currentName), data.plan),
                .decimals = data.plan.decimals,
                .isOfItems = data.plan.isOfItems()};
    std::string read;
    if (const auto heldBack = report.detailsAs<ReportDetails>().heldBack) {
        brief.heldBack = heldBackBriefOf(*heldBack, data, report);
        read = heldBack->confirmation ? heldBack->confirmation->candidate : "";
    }
    const Row* chosen = rowAskedFor(candidate, read, report);
    const ValueNames names(data);
    Rivals rivals(sweep, chosen, names, job);
    const Rivals::Entry* entry = chosen != nullptr ? rivals.find(chosen->name) : rivals.bestBesides(nullptr);
    if (entry == nullptr) {
        return brief;
    }
    const Row& row = *entry->row;
    if (brief.isOfItems && aimOf(row, names, data) != rivals.aim) { // it has other gates than the first rival
        rivals = Rivals(sweep, &row, names, job);
        entry = rivals.find(row.name);
    }
    job.stage("Measuring what would ship");
    const Aim& aim = rivals.aim;
    const Pairing pair(sweep, entry->candidate, names, {true, {aim.cell.scope, aim.atStake().scope}}, job);
    brief.candidate = row.name;
    brief.isPick = &row == report.pick();
    brief.failed = row.verdict == Verdict::Invalid ? Names{"to be judged: " + row.reason} : row.failed;
    brief.candidateRule = ruleInBrief(entry->candidate, data.plan);
    addGains(rivals, *entry, pair, data, brief);
    if (brief.isOfItems) {
        brief.changes = changesOfItems(sweep, pair);
        brief.unanswered = unansweredIn(pair);
    } else {
        brief.shipped = errorsAsShipped(pair, aim.cell.metric);
    }
    brief.worse = worseCells(pair.own.values, pair.current.values, names.cells(), data.plan);
    dropSlicesOfWorseWholes(brief.worse, aim.atStake().metric, data.plan);
    brief.weakSlices = weakSlicesOf(sweep, row.name, aim.atStake(), job);
    if (const Rivals::Entry* second = rivals.bestBesides(entry)) {
        brief.runnerUp = runnerUpOf(*second->row, row, names, data.plan);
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
