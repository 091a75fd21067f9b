#include "core/clusters/results/Score.h"

#include "core/clusters/results/Hindsight.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/rounds/Tally.h"
#include "core/clusters/signals/Counts.h"
#include "core/stats/Shares.h"

namespace gatehouse::clusters {
namespace {

double shareOf(std::size_t part, std::size_t whole) {
    return rounded(static_cast<double>(part) / static_cast<double>(whole), signalDecimals);
}

void putShare(Values& values, const std::string& name, std::size_t part, std::size_t whole) {
    const Bounds interval = wilsonInterval(static_cast<double>(part), static_cast<double>(whole));
    values.set(name, shareOf(part, whole));
    values.set(name + ".low", rounded(interval.low, signalDecimals));
    values.set(name + ".high", rounded(interval.high, signalDecimals));
}

void applyGates(Workbench& bench, std::vector<Entry>& entries) {
    std::vector<const Cluster*> clusters;
    std::ranges::transform(entries, std::back_inserter(clusters), [](const Entry& entry) { return &entry.cluster; });
    std::vector<Values> values = bench.measurer.measureAll(clusters, bench.measurer.names().all());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        Entry& entry = entries[i];
        entry.values = std::move(values[i]);
        entry.accepted = {acceptAll};
        for (const Gate& gate : bench.plan.gates) {
            const GateResult result = evaluate(gate, bench.measurer.names(), entry.values);
            if (result.passed()) {
                entry.accepted.push_back(gate.name);
            } else if (!judgesAmong(result.missing).empty()) {
                entry.unjudged.push_back(gate.name);
            }
        }
    }
}

void scoreGate(const std::vector<const Entry*>& counted, const std::string& gate, const std::string& prefix,
               std::size_t itemCount, Values& values) {
    Hits hits;
    std::set<std::string> names;
    std::unordered_map<std::uint32_t, int> times;
    std::size_t overlap = 0;
    std::map<Stop, std::size_t> stops;
    for (const Entry* entry : counted) {
        const bool accepted = contains(entry->accepted, gate);
        hits.count(entry->given.label, accepted);
        if (!accepted) {
            continue;
        }
        names.insert(entry->given.label > 0 ? folded(entry->given.name) : "");
        ++stops[entry->cluster.stop];
        for (const std::uint32_t item : entry->cluster.members) {
            overlap += ++times[item] == 2 ? 1 : 0;
        }
    }
    names.erase("");
    hits.write(prefix, values);
    values.set(prefix + "situations", static_cast<double>(names.size()));
    values.set(prefix + "coverage", shareOf(times.size(), itemCount));
    values.set(prefix + "overlap", static_cast<double>(overlap));
    const std::size_t stopped = stops[Stop::GateAtOnce] + stops[Stop::Gate];
    putShare(values, prefix + "gate_stopped", stopped, stopped + stops[Stop::Cap]);
}

Values scoreScopes(const RoundResult& result, const std::vector<Entry>& entries, std::size_t itemCount) {
    Values values;
    for (const Scope& scope : result.scopes) {
        const std::size_t inScope = countedFor(entries, scope, "").size();
        for (const std::string& gate : result.gates) {
            const std::string prefix = scope.name + "." + gate + ".";
            const auto counted = countedFor(entries, scope, gate);
            const bool judged =
                std::ranges::none_of(counted, [&](const Entry* entry) { return contains(entry->unjudged, gate); });
            if (judged && (!counted.empty() || inScope == 0)) {
                scoreGate(counted, gate, prefix, itemCount, values);
            }
            values.set(prefix + "spent", static_cast<double>(inScope - counted.size()));
        }
    }
    return values;
}

Values differencesWithOverrules(const RoundResult& result, std::vector<Entry> entries, std::size_t itemCount) {
    if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.given.overrule.has_value(); })) {
        return {};
    }
    for (Entry& entry : entries) {
        entry.given = {entry.given.finalLabel(), entry.given.finalName()};
    }
    const Values all = scoreScopes(result, entries, itemCount);
    Values different;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (result.row.values.find(all.name(i)) != all.number(i)) {
            different.set(all.name(i), all.number(i));
        }
    }
    return different;
}

Names namesReadBy(const Plan& plan, const RoundSpec& round) {
    const NameList names = roundNames(plan, round, namesOf(plan.gates));
    Names read;
    for (const Gate& success : round.success) {
        std::ranges::copy(signalsOf(success, names), std::back_inserter(read));
    }
    return read;
}

Agreement readersAgreement(const Archive& archive, const Plan& plan, const RoundSpec& round) {
    const HiddenMap map = parseMap(archive.text(mapFileOf(round.name)));
    const std::vector<LabelJournal> readers = fixedLabelsOf(archive, round.name).readers;
    Values consistency;
    std::size_t allSame = 0;
    std::size_t allTwice = 0;
    const std::string name = std::string(agreementScope) + ".consistency";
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
        consistency.set(cutName(name, "reader", reader.person), shareOf(same, twice));
        allSame += same;
        allTwice += twice;
    }
    Names ids;
    std::ranges::transform(map.clusters, std::back_inserter(ids), &MappedCluster::id);
    std::erase(ids, "");
    Agreement agreement = agreementOf(readers, ids);
    agreement.values.set(name, shareOf(allSame, allTwice));
    agreement.values.setAll(consistency);
    const Names read = namesReadBy(plan, round);
    if (readers.size() < 2 && (round.readers > 1 || std::ranges::any_of(read, [](const std::string& value) {
                                   return value.starts_with(std::string(agreementScope) + ".alpha");
                               }))) {
        agreement.gaps.emplace_back("There is no α, since it needs the labels of two readers.");
    }
    if (allTwice == 0 && (round.repeats > 0 || contains(read, name))) {
        agreement.gaps.emplace_back("There is no consistency, since nobody labelled a cluster twice.");
    }
    return agreement;
}

Names remarksOn(const Plan& plan, const RoundSpec& round, const Labelled& labelled) {
    Names remarks = cautionsAbout(plan, {round.name});
    const auto distinct = countedFor(labelled.entries, {.sets = round.sets}, "");
    const auto remark = [&](const std::string& what, const auto& test) {
        if (const auto count = std::ranges::count_if(distinct, test)) {
            remarks.push_back(fmt::format("{} of {}: {}.", count, counted(distinct.size(), "cluster"), what));
        }
    };
    remark("seen before labelling", [](const Entry* entry) { return entry->seenBefore; });
    remark("labelled in an earlier round",
           [&](const Entry* entry) { return round.isBlind() && entry->given.round != round.name; });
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

std::string statusOf(const RoundSpec& round, Stage stage) {
    constexpr std::array<const char*, 4> blind{"declared", "sealed", "unblinded", "abandoned"};
    return round.isBlind() ? blind.at(static_cast<std::size_t>(stage))
                           : (round.labelsFile ? "labels made elsewhere" : "earlier labels");
}

void judgeRound(const Workbench& bench, const RoundSpec& round, const std::vector<Entry>& entries,
                RoundResult& result) {
    for (const Gate& success : round.success) {
        const Standing standing = standingOf(bench, round, success);
        Row& verdict = result.verdicts.emplace_back(Row{.name = success.name, .postHoc = standing.postHoc});
        verdict.gates = {evaluate(success, standing.names, result.row.values)};
        verdict.judgeByGates();
        if (const auto spent = spentUseIn(bench, round, success, standing.names, entries)) {
            verdict.verdict = Verdict::Invalid;
            verdict.failed.clear();
            verdict.reason = *spent;
        }
        result.row.gates.push_back(verdict.gates.front());
        result.row.postHoc.insert(result.row.postHoc.end(), verdict.postHoc.begin(), verdict.postHoc.end());
    }
    if (round.success.empty() && hadSuccessRules(bench, round)) {
        result.row.postHoc.emplace_back("its success rules were removed after unblinding");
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

void Hits::count(int label, bool isAccepted) {
    accepted += isAccepted ? 1 : 0;
    for (int level = 0; level < label; ++level) {
        ++available.at(level);
        positives.at(level) += isAccepted ? 1 : 0;
    }
}

void Hits::write(const std::string& prefix, Values& values) const {
    values.set(prefix + "accepted", static_cast<double>(accepted));
    for (std::size_t level = 0; level < positives.size(); ++level) {
        const std::string digit = std::to_string(level + 1);
        values.set(fmt::format("{}positives{}", prefix, digit), static_cast<double>(positives.at(level)));
        putShare(values, fmt::format("{}precision{}", prefix, digit), positives.at(level), accepted);
        putShare(values, fmt::format("{}recall{}", prefix, digit), positives.at(level), available.at(level));
    }
}

RoundResult scoreRound(Workbench& bench, const RoundSpec& round, Labelled labelled) {
    const Stage stage = bench.archive.stageOf(round.name);
    RoundResult result{round.name, statusOf(round, stage), {.name = round.name, .verdict = Verdict::NotRun}};
    if (!labelled.waiting.empty() || !labelled.invalid.empty()) {
        result.row.verdict = labelled.invalid.empty() ? Verdict::NotRun : Verdict::Invalid;
        result.row.reason = labelled.waiting + labelled.invalid;
        return result;
    }
    if (stage == Stage::Abandoned) {
        result.row.reason = "abandoned: " + bench.archive.about(round.name, unblindEvent)->reason;
        if (labelled.entries.empty()) {
            return result;
        }
    }
    applyGates(bench, labelled.entries);
    result.scopes = scopesOf(bench.plan, round);
    result.gates = {acceptAll};
    for (const Gate& gate : bench.plan.gates) {
        result.gates.push_back(gate.name);
        if (isPostHoc(bench, round, gate)) {
            result.postHocGates.push_back(gate.name);
        }
    }
    result.row.values = scoreScopes(result, labelled.entries, bench.corpus.items.size());
    result.overruled = differencesWithOverrules(result, labelled.entries, bench.corpus.items.size());
    if (round.isBlind()) {
        Agreement agreement = readersAgreement(bench.archive, bench.plan, round);
        result.row.values.setAll(agreement.values);
        result.agreementGaps = std::move(agreement.gaps);
    }
    result.row.remarks = remarksOn(bench.plan, round, labelled);
    std::ranges::copy(result.agreementGaps, std::back_inserter(result.row.remarks));
    if (stage != Stage::Abandoned) {
        judgeRound(bench, round, labelled.entries, result);
    }
    if (std::erase_if(labelled.entries, [&](const Entry& entry) { return bench.hides(entry.cluster.key); }) > 0) {
        result.row.remarks.emplace_back(
            "Some of its clusters are counted but not listed: a later round has sealed them.");
    }
    result.entries = std::move(labelled.entries);
    return result;
}

} // namespace gatehouse::clusters
