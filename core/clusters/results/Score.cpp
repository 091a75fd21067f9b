#include "core/clusters/results/Score.h"

#include "core/clusters/results/OwnWork.h"
#include "core/clusters/results/SpentLabels.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/signals/Counts.h"
#include "core/stats/Shares.h"

namespace gatehouse::clusters {
namespace {

double shareOf(std::size_t part, std::size_t whole) {
    return rounded(static_cast<double>(part) / static_cast<double>(whole), signalDecimals);
}

void applyGates(const std::vector<Gate>& gates, Measurer& measurer, std::vector<Entry>& entries) {
    measureEntries(measurer, entries, measurer.names().all());
    for (Entry& entry : entries) {
        entry.accepted = {acceptAll};
        for (const Gate& gate : gates) {
            const GateResult result = evaluate(gate, measurer.names(), entry.values);
            if (result.passed()) {
                entry.accepted.push_back(gate.name);
            } else if (!judgesAmong(result.missing).empty()) {
                entry.unjudged.push_back(gate.name);
            }
        }
    }
}

GateCounts countGate(const std::vector<const Entry*>& counted, const std::string& gate) {
    GateCounts counts;
    std::set<std::string> names;
    std::unordered_map<std::uint32_t, int> times;
    for (const Entry* entry : counted) {
        const bool accepted = contains(entry->accepted, gate);
        counts.count(entry->given.label, accepted);
        if (!accepted) {
            continue;
        }
        names.insert(entry->given.label > 0 ? folded(entry->given.name) : "");
        const Stop stop = entry->cluster.stop;
        counts.grown += stop != Stop::NotGrown ? 1 : 0;
        counts.stopped += stop == Stop::Gate || stop == Stop::GateAtOnce ? 1 : 0;
        for (const std::uint32_t item : entry->cluster.members) {
            counts.overlap += ++times[item] == 2 ? 1 : 0;
        }
    }
    counts.situations = names.size() - names.count("");
    counts.covered = times.size();
    return counts;
}

Values scoreGroups(const RoundSpec& round, const RoundResult& result, const std::vector<Entry>& entries,
                   std::size_t itemCount) {
    const std::vector<RoundMetric> metrics = metricsOf(round);
    Values values;
    for (const ClusterGroup& group : result.groups) {
        const std::size_t inGroup = countedFor(entries, group, "").size();
        for (const std::string& gate : result.gates) {
            const auto counted = countedFor(entries, group, gate);
            GateCounts counts = countGate(counted, gate);
            counts.items = itemCount;
            counts.spent = inGroup - counted.size();
            const bool scored =
                (!counted.empty() || inGroup == 0) &&
                std::ranges::none_of(counted, [&](const Entry* entry) { return contains(entry->unjudged, gate); });
            for (const RoundMetric& metric : metrics) {
                if (scored || metric.over == RoundMetric::Over::Spent) {
                    metric.set(counts, {group.scope, gate}, values);
                }
            }
        }
    }
    return values;
}

Values differencesWithOverrules(const RoundSpec& round, const RoundResult& result, std::vector<Entry> entries,
                                std::size_t itemCount) {
    if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.given.overrule.has_value(); })) {
        return {};
    }
    for (Entry& entry : entries) {
        entry.given = {entry.given.finalLabel(), entry.given.finalName()};
    }
    const Values all = scoreGroups(round, result, entries, itemCount);
    Values different;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (result.row.values.find(all.name(i)) != all.number(i)) {
            different.set(all.name(i), all.number(i));
        }
    }
    return different;
}

bool readsAgreement(const Plan& plan, const RoundSpec& round, const std::string& metric) {
    const NameList names = roundNames(plan, round, {});
    return std::ranges::any_of(round.success, [&](const Gate& success) {
        return std::ranges::any_of(signalsOf(success, names), [&](const std::string& name) {
            return ValueKey::parseOwn(name).base() == agreementKey(metric);
        });
    });
}

Agreement readersAgreement(const History& history, const Plan& plan, const RoundSpec& round) {
    const auto map = history.read<HiddenMap>(mapFileOf(round.name));
    const FixedLabels fixed = fixedLabelsOf(history, round.name);
    const std::vector<LabelJournal>& readers = fixed.readers;
    Values consistency;
    std::size_t allSame = 0;
    std::size_t allTwice = 0;
    for (const LabelJournal& reader : readers) {
        Labels labels = reader.labels;
        std::size_t same = 0;
        std::size_t twice = 0;
        for (const MappedCluster& cluster : map.clusters) {
            if (labels[cluster.id].value && labels[cluster.repeat].value) {
                ++twice;
                same += labels[cluster.id].value == labels[cluster.repeat].value ? 1 : 0;
            }
        }
        consistency.set(agreementKey("consistency", Slice{"reader", reader.person}), shareOf(same, twice));
        allSame += same;
        allTwice += twice;
    }
    Names ids;
    std::ranges::transform(map.clusters, std::back_inserter(ids), &MappedCluster::id);
    std::erase(ids, "");
    Agreement agreement = agreementOf(readers, ids);
    agreement.values.set(agreementKey("consistency"), shareOf(allSame, allTwice));
    agreement.values.setAll(consistency);
    agreement.gaps.insert(agreement.gaps.begin(), fixed.remarks.begin(), fixed.remarks.end());
    if (readers.size() < 2 && (round.readers > 1 || readsAgreement(plan, round, "alpha"))) {
        agreement.gaps.emplace_back("There is no α, since it needs the labels of two readers.");
    }
    if (allTwice == 0 && (round.repeats > 0 || readsAgreement(plan, round, "consistency"))) {
        agreement.gaps.emplace_back("There is no consistency, since nobody labelled a cluster twice.");
    }
    return agreement;
}

Names remarksOn(const Plan& plan, const History& history, const RoundSpec& round, const Labelled& labelled) {
    Names remarks = cautionsAbout(plan, history, {round.name});
    const auto distinct = countedFor(labelled.entries, {.sets = round.sets}, "");
    const auto remark = [&](const std::string& what, const auto& test) {
        if (const auto count = std::ranges::count_if(distinct, test)) {
            remarks.push_back(fmt::format("{} of {}: {}.", count, counted(distinct.size(), "cluster"), what));
        }
    };
    remark("seen before labelling", [](const Entry* entry) { return entry->seenBefore; });
    std::map<std::string, std::size_t> shown;
    if (const std::string file = sheetFileOf(round.name); history.has(file)) {
        for (const SheetCluster& cluster : parseSheet(history.text(file), file).clusters) {
            shown[cluster.id] = cluster.members.size();
        }
    }
    remark("labelled on a sample of their texts", [&](const Entry* entry) {
        const auto found = shown.find(entry->given.id);
        return found != shown.end() && found->second < entry->cluster.members.size();
    });
    remark("flagged by a reader", [](const Entry* entry) { return entry->given.flagged; });
    remark("labelled in an earlier round",
           [&](const Entry* entry) { return round.isBlind() && entry->given.round != round.name; });
    remark("model-labelled", [](const Entry* entry) { return !entry->given.model.empty(); });
    remark("labelled 1 or 2 without a name, so in no situation",
           [](const Entry* entry) { return entry->given.label > 0 && trimmed(entry->given.name).empty(); });
    remark("spent on tuning, and left out for the gates that were tuned",
           [](const Entry* entry) { return !entry->spent.empty(); });
    remark("not judged yet, so gates that use FIT have no results; run the judge",
           [](const Entry* entry) { return !entry->unjudged.empty(); });
    remark("overruled; the verdict uses the blind labels, and → shows a value with the overrules",
           [](const Entry* entry) { return entry->given.overrule.has_value(); });
    if (!labelled.unlabelled.empty()) {
        remarks.push_back(
            fmt::format("Left out for lack of a label: {}.", counted(labelled.unlabelled.size(), "candidate")));
    }
    return remarks;
}

JudgedOn clustersOf(const std::vector<const Entry*>& entries) {
    JudgedOn clusters(entries.size());
    std::ranges::transform(entries, clusters.begin(), [](const Entry* entry) { return &entry->cluster; });
    return clusters;
}

JudgedOn clustersReadBy(const Gate& success, const NameList& names, const std::vector<ClusterGroup>& groups,
                        const std::vector<Entry>& entries) {
    JudgedOn clusters;
    std::set<std::string_view> keys;
    for (const auto& [group, gate] : resultsReadBy(success, names, groups)) {
        for (const Entry* entry : countedFor(entries, group, gate)) {
            if (keys.insert(entry->cluster.key).second) {
                clusters.push_back(&entry->cluster);
            }
        }
    }
    return clusters;
}

void judgeRound(const Plan& plan, const History& history, const PostHoc& postHoc, const RoundSpec& round,
                const std::vector<Entry>& entries, RoundResult& result) {
    for (const Gate& success : round.success) {
        const SuccessTiming timing = postHoc.timingOf(round, success);
        Row& verdict = result.verdicts.emplace_back(Row{.name = success.name, .postHoc = inWords(timing.marks)});
        if (verdict.postHoc.empty()) {
            verdict.postHoc =
                postHoc.whyLate(round, success, clustersReadBy(success, timing.names, result.groups, entries));
        }
        verdict.gates = {evaluate(success, timing.names, result.row.values)};
        verdict.judgeByGates();
        if (const auto spent = spentUseIn(plan, history, round, success, timing.names, entries)) {
            verdict.verdict = Verdict::Invalid;
            verdict.failed.clear();
            verdict.reason = *spent;
        }
        result.row.gates.push_back(verdict.gates.front());
        result.row.postHoc.insert(result.row.postHoc.end(), verdict.postHoc.begin(), verdict.postHoc.end());
    }
    if (round.success.empty() &&
        postHoc.hadSuccessRules(round, clustersOf(countedFor(entries, {.sets = round.sets}, "")))) {
        result.row.postHoc.push_back(Mark{Mark::Cause::SuccessRulesRemoved}.words());
    }
    result.row.judgeByGates();
    if (const auto invalid = std::ranges::find(result.verdicts, Verdict::Invalid, &Row::verdict);
        invalid != result.verdicts.end()) {
        result.row.verdict = Verdict::Invalid;
        result.row.failed.clear();
        result.row.reason = invalid->reason;
    }
}

} // namespace

RoundResult scoreRound(LoadedStudy& loaded, const RoundSpec& round, Labelled labelled) {
    const RoundStatus status = round.isBlind()
                                   ? loaded.history.statusOf(round.name)
                                   : (round.labelsFile ? RoundStatus::LabelsMadeElsewhere : RoundStatus::EarlierLabels);
    RoundResult result{round.name, status, {.name = round.name, .verdict = Verdict::NotRun}};
    if (!labelled.waiting.empty() || !labelled.invalid.empty()) {
        result.row.verdict = labelled.invalid.empty() ? Verdict::NotRun : Verdict::Invalid;
        result.row.reason = labelled.waiting + labelled.invalid;
        return result;
    }
    const bool abandoned = loaded.history.statusOf(round.name) == RoundStatus::Abandoned;
    if (abandoned) {
        result.row.reason = "abandoned: " + loaded.history.unblindingOf(round.name)->event->reason;
        if (labelled.entries.empty()) {
            return result;
        }
    }
    applyGates(loaded.plan.gates, loaded.measurer, labelled.entries);
    result.groups = groupsOf(loaded.plan, round);
    result.gates = {acceptAll};
    for (const Gate& gate : loaded.plan.gates) {
        result.gates.push_back(gate.name);
        if (loaded.postHoc.isLate(round, gate,
                                  clustersOf(countedFor(labelled.entries, {.sets = round.sets}, gate.name)))) {
            result.postHocGates.push_back(gate.name);
        }
    }
    result.row.values = scoreGroups(round, result, labelled.entries, loaded.corpus.items.size());
    result.overruled = differencesWithOverrules(round, result, labelled.entries, loaded.corpus.items.size());
    if (round.isBlind()) {
        Agreement agreement = readersAgreement(loaded.history, loaded.plan, round);
        result.row.values.setAll(agreement.values);
        result.agreementGaps = std::move(agreement.gaps);
        result.modelReaders = fixedLabelsOf(loaded.history, round.name).modelReaders;
    }
    result.row.remarks = remarksOn(loaded.plan, loaded.history, round, labelled);
    std::ranges::copy(result.agreementGaps, std::back_inserter(result.row.remarks));
    const Names own = noteAndPredictions(loaded.postHoc, round, result, [&](const Gate& claim, const NameList& names) {
        return clustersReadBy(claim, names, result.groups, labelled.entries);
    });
    result.row.remarks.insert(result.row.remarks.begin(), own.begin(), own.end());
    if (!abandoned) {
        judgeRound(loaded.plan, loaded.history, loaded.postHoc, round, labelled.entries, result);
    }
    if (std::erase_if(labelled.entries, [&](const Entry& entry) { return loaded.hides(entry.cluster); }) > 0) {
        result.row.remarks.emplace_back(
            "Some of its clusters are counted but not listed: a later round has sealed them.");
    }
    result.entries = std::move(labelled.entries);
    return result;
}

} // namespace gatehouse::clusters
