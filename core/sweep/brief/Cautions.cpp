#include "core/sweep/brief/Cautions.h"

#include "core/report/ReportText.h"
#include "core/sweep/table/Demands.h"
#include "core/sweep/table/PostHoc.h"
#include "core/sweep/table/Recall.h"

namespace gatehouse::sweep {
namespace {

/// Those that the gates read there, and always the first, which the threshold is fitted under.
Names costsReadIn(const Population& population, const Pairing& pair) {
    const std::vector<Cost>& costs = pair.rows->data().plan.costs;
    if (costs.empty()) { // a model's outputs ship as they were measured
        return {};
    }
    Names read{costs.front().name};
    for (const ValueKey& key : pair.read) {
        if (const Cost* cost = findNamed(costs, key.parameter.empty() ? key.metric : key.parameter);
            cost != nullptr && liesIn(key, population)) {
            addOnce(read, cost->name);
        }
    }
    return read;
}

Names failuresAsShipped(const ValueScope& population, const Names& costs, const Values& ours, const Values& theirs) {
    Names failures;
    for (const std::string& cost : costs) {
        const ValueKey key = actualCostOf(population, cost);
        const auto own = ours.find(key);
        const auto current = theirs.find(key);
        if (own && holds(*own, Operator::AtLeast, 1)) {
            failures.push_back(fmt::format("on {} its actual {} cost is {}, no better than always giving one answer",
                                           population.text(), cost, compact(*own)));
        } else if (own && current && holds(*own - *current, Operator::Above, mostAboveCurrent)) {
            failures.push_back(fmt::format("on {} its actual {} cost is {}, against CURRENT's {}", population.text(),
                                           cost, compact(*own), compact(*current)));
        }
    }
    return failures;
}

Names doubtsOfLuck(const Brief& brief) {
    Names doubts;
    if (const std::optional<Gain>& held = brief.held; held && !held->isSurelyHeld()) {
        doubts.push_back(fmt::format("its gates allow a loss of {} on {}, but {}",
                                     compact(*held->allowedLoss, brief.decimals), held->cell.text(),
                                     held->interval
                                         ? "the true loss may be " + compactFigure(-held->interval->p5, brief.decimals)
                                         : "there is no interval to bound it"));
    }
    if (brief.gain && brief.gain->isLuck()) {
        doubts.push_back(fmt::format("its luck on {} is {}, above {}", brief.gain->cell.text(),
                                     compact(brief.gain->luck, 4), mostLuck));
    }
    return doubts;
}

Names usesBefore(const Brief& brief, const Row& passer, const LockedSweep& sweep) {
    const Populations& populations = sweep.data().populations;
    // The pick with an added step rests on the pick's rows too.
    const Row* base = findNamed(sweep.report().rows, sweep.report().baselineOf(passer));
    const auto judging = populationsJudging(base != nullptr ? *base : passer, populations);
    Names uses;
    for (const Population& population : populations.list) {
        const auto isOn = [&](const std::optional<Gain>& gain) { return gain && liesIn(gain->cell, population); };
        const bool decides = contains(judging, &population) || isOn(brief.gain) || isOn(brief.held);
        if (const double looks = passer.values.find(looksOf(population.scope)).value_or(0); decides && looks > 0) {
            uses.push_back(useInWords(population, static_cast<std::size_t>(looks), sweep.basis()));
        }
    }
    return uses;
}

/// A confirmation lifts the caution, unless its own rows were not fresh.
Names usesLeftByConfirmation(Names uses, const Brief& brief, const Row& passer, const LockedSweep& sweep) {
    if (!brief.isPick || !brief.heldBack || !brief.heldBack->confirmation) {
        return uses;
    }
    Names heldBackUses;
    for (const std::string& name : brief.heldBack->populations) {
        if (const double looks = passer.values.find(looksOf({name})).value_or(0); looks > 0) {
            heldBackUses.push_back(
                useInWords({Attributes(), {name}, name}, static_cast<std::size_t>(looks), sweep.basis()));
        }
    }
    if (heldBackUses.empty() && !brief.heldBack->confirmation->seenBefore) {
        return {};
    }
    uses.push_back(fmt::format("the held-back rows had been read{}: {}", uses.empty() ? " before" : " too",
                               heldBackUses.empty() ? "an earlier report showed them" : joined(heldBackUses, "; ")));
    return uses;
}

} // namespace

Pairing::Pairing(const LockedSweep& sweep, Candidate judged, const ValueNames& names, const Extras& extras, Job& job)
    : candidate(std::move(judged)), rows(&sweep.rowsOf(candidate)), read(names.readBy(candidate)) {
    const Plan& plan = sweep.data().plan;
    job.runAll({[&] { own = measure(candidate.rule, *rows, extras, job); },
                [&] { current = measure(plan.current, *rows, extras, job); }});
}

bool Pairing::reads(const Population& population) const {
    return std::ranges::any_of(read, [&](const ValueKey& key) { return liesIn(key, population); });
}

Names postHocIfRatified(const LockedSweep& sweep, const Row& passer) {
    if (&passer == sweep.report().pick()) {
        return passer.postHoc;
    }
    const Basis basis = sweep.basis();
    Report chosen = sweep.report();
    chosen.decision->pick = passer.name;
    markPostHoc(seenAt(basis.study, basis.history.back()).value(), memoryOf(basis.study, basis.history),
                sweep.data().plan, chosen);
    return chosen.decision->postHoc;
}

std::vector<Caution> cautionsOn(const Brief& brief, const Row& passer, const Pairing& pair, const LockedSweep& sweep) {
    using Cause = Caution::Cause;
    const Report& report = sweep.report();
    const Populations& populations = pair.rows->data().populations;
    Names failures;
    Names leftOut;
    for (const Population& population : populations.list) {
        if (population.spec->isFit || !population.spec->labelled || !pair.reads(population)) {
            continue;
        }
        std::ranges::move(
            failuresAsShipped(population.scope, costsReadIn(population, pair), pair.own.values, pair.current.values),
            std::back_inserter(failures));
        const double lacking =
            report.rows.front().values.find(rowsOf(population.scope)).value_or(0) - pair.rows->countIn(population);
        if (lacking > 0) {
            leftOut.push_back(fmt::format("{} of {}",
                                          counted(static_cast<std::size_t>(lacking), brief.isOfItems ? "item" : "row"),
                                          population.name));
        }
    }
    for (const std::string& held : brief.heldBack && !brief.isOfItems ? brief.heldBack->populations : Names{}) {
        std::ranges::move(failuresAsShipped({held}, {sweep.data().plan.costs.front().name}, passer.values,
                                            report.rows.front().values),
                          std::back_inserter(failures));
    }
    std::vector<Caution> cautions;
    const auto add = [&](bool applies, Cause cause, const auto& words) {
        if (applies) {
            cautions.push_back({cause, words() + "."});
        }
    };
    add(!brief.postHoc.empty(), Cause::PostHoc, [&] { return joined(brief.postHoc, "; "); });
    const Names doubts = doubtsOfLuck(brief);
    add(!doubts.empty(), Cause::MayBeLuck, [&] { return joined(doubts, "; "); });
    add(!failures.empty(), Cause::FailsAsShipped, [&] { return joined(failures, "; "); });
    add(!leftOut.empty(), Cause::RowsLeftOut, [&] {
        return fmt::format("it lacks {} that CURRENT {}", joined(leftOut, " and "),
                           brief.isOfItems ? "answers" : "scores");
    });
    add(!inSampleOn(pair.candidate.rule, populations.fit()).empty() && pair.reads(populations.fit()), Cause::InSample,
        [&] { return fmt::format("its gates read {}, where its weights were fitted", populations.fit().name); });
    const Names used = usesLeftByConfirmation(usesBefore(brief, passer, sweep), brief, passer, sweep);
    add(!used.empty(), Cause::RowsUsedBefore, [&] { return joined(used, "; "); });
    add(&passer != report.pick(), Cause::NotThePick, [&] {
        return report.pick() == nullptr ? "the plan's decision picks none: " + report.decision->reason
                                        : "the plan's decision picks " + report.decision->pick;
    });
    return cautions;
}

} // namespace gatehouse::sweep
