#include "core/clusters/results/Compute.h"

#include "core/clusters/results/Check.h"
#include "core/clusters/results/OwnWork.h"
#include "core/clusters/results/ReportDetails.h"
#include "core/clusters/results/Score.h"
#include "core/clusters/signals/Counts.h"

namespace gatehouse::clusters {
namespace {

struct OpenRow {
    std::string set;
    const Cluster* cluster = nullptr;
};

void addKnownLabel(const KnownLabel& known, Row& row) {
    const auto inWords = [](int label, const std::string& name) {
        return std::to_string(label) + (name.empty() ? "" : " " + inQuotes(name));
    };
    row.values.set("label", known.label);
    row.remarks.push_back(fmt::format("Blind label in round {}: {}{}.", known.round, inWords(known.label, known.name),
                                      known.model.empty() ? "" : ", model-labelled by " + known.model));
    if (const auto& overrule = known.overrule) {
        row.remarks.push_back(fmt::format("Overruled to {} by {}: {}", inWords(overrule->label, overrule->name),
                                          overrule->by, overrule->reason));
    }
}

const char* growthInWords(Stop stop) {
    if (stop == Stop::GateAtOnce) {
        return "Not grown: the gate refused the nearest item.";
    }
    return stop == Stop::Gate ? "Grown until the gate stopped it." : "Grown to the cap.";
}

/// One row to a cluster, though it may stand in several sets, as in a sample and the set that it was drawn from.
std::vector<const Row*> distinctRows(const Report& report, const std::vector<OpenRow>& open,
                                     const std::function<bool(const Row&)>& counts) {
    std::vector<const Row*> rows;
    std::set<std::string_view> keys;
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (counts(report.rows[i]) && keys.insert(open[i].cluster->key).second) {
            rows.push_back(&report.rows[i]);
        }
    }
    return rows;
}

Row rowOf(const LoadedStudy& loaded, const std::string& decider, const OpenRow& open, Values values) {
    const Cluster& cluster = *open.cluster;
    Row row{.name = rowNameOf(open.set, cluster), .values = std::move(values)};
    for (const Gate& gate : loaded.plan.gates) {
        row.gates.push_back(evaluate(gate, loaded.measurer.names(), row.values));
        row.gates.back().decides = gate.name == loaded.plan.gate;
    }
    std::ranges::stable_partition(row.gates, &GateResult::decides);
    row.judgeByGates();
    if (std::string why = loaded.memory.whyLate(cluster.members, decider, row.verdict); !why.empty()) {
        row.postHoc.push_back(std::move(why));
    }
    if (cluster.stop != Stop::NotGrown) {
        row.remarks.emplace_back(growthInWords(cluster.stop));
    }
    if (const auto known = loaded.known.find(cluster.key); known != loaded.known.end()) {
        addKnownLabel(known->second, row);
    }
    for (const JudgeSpec& judge : loaded.plan.judges) {
        if (const Reply* reply = loaded.replies.find(judge.name, cluster.key)) {
            row.remarks.push_back(fmt::format("Model-labelled by {}: {}.", judge.name,
                                              reply->unparseable ? "an unparseable reply" : reply->answer()));
        }
    }
    return row;
}

std::string rangeInWords(const std::vector<const Row*>& rows, const std::string& signal) {
    std::vector<double> values;
    for (const Row* row : rows) {
        if (const auto value = row->values.find(signal)) {
            values.push_back(*value);
        }
    }
    std::ranges::sort(values);
    return values.empty() ? signal + " is absent"
                          : fmt::format("{} lies from {} to {}, median {}", signal, compact(values.front(), 3),
                                        compact(values.back(), 3), compact(percentile(values, 50), 3));
}

void warnOfUselessGates(const Plan& plan, Report& report, const std::vector<OpenRow>& open) {
    const auto rows = distinctRows(report, open, [](const Row&) { return true; });
    for (const Gate& gate : rows.size() > 1 ? plan.gates : std::vector<Gate>{}) {
        const auto isAccepted = [&](const Row& row) { return findNamed(row.gates, gate.name)->passed(); };
        const auto isUnjudged = [&](const Row& row) {
            return !judgesAmong(findNamed(row.gates, gate.name)->missing).empty();
        };
        const std::size_t accepted = distinctRows(report, open, isAccepted).size();
        const std::size_t unjudged = distinctRows(report, open, isUnjudged).size();
        if (unjudged > 0) {
            report.warnings.push_back(
                fmt::format("Gate {} lacks FIT for {}. Run the judge.", gate.name, counted(unjudged, "cluster")));
        }
        if (unjudged > 0 || (accepted > 0 && accepted < rows.size())) {
            continue;
        }
        Names ranges;
        for (const std::string& signal : signalsOf(gate, signalNames(plan))) {
            ranges.push_back(rangeInWords(rows, signal));
        }
        report.warnings.push_back(fmt::format("Gate {} accepts {} of {}: {}. Cosine thresholds belong to one embedding "
                                              "model: label a round, and tune the gate.",
                                              gate.name, accepted == 0 ? "none" : "all",
                                              counted(rows.size(), "candidate"), joined(ranges, "; ")));
    }
}

SetSummary summaryOfSet(LoadedStudy& loaded, const std::string& name, std::vector<OpenRow>& rows, Names& warnings) {
    if (loaded.hidesSet(name)) {
        return {.name = name, .sealedBy = loaded.sealed.at(name)};
    }
    const ClusterSet* set = loaded.sets.find(name);
    if (set == nullptr) {
        warnings.push_back(fmt::format("The set {} is made with a gate that uses FIT. Run the judge.", name));
        return {.name = name, .waitsFor = "judge"};
    }
    const auto candidates = loaded.sets.candidatesOf(*set);
    std::size_t withheld = 0;
    std::set<std::uint32_t> covered;
    for (const Cluster* cluster : candidates) {
        covered.insert(cluster->members.begin(), cluster->members.end());
        if (loaded.hides(*cluster)) {
            ++withheld;
        } else {
            rows.push_back({name, cluster});
        }
    }
    if (withheld > 0 || candidates.empty()) {
        warnings.push_back(fmt::format(
            "The set {} has {}", name,
            withheld > 0 ? counted(withheld, "sealed cluster") + ", not shown."
                         : fmt::format("no candidate among its {}.", counted(set->clusters.size(), "cluster"))));
    }
    const SetSpec& spec = *findNamed(loaded.plan.sets, name);
    const double coverage = static_cast<double>(covered.size()) / static_cast<double>(loaded.corpus.items.size());
    return {.name = name,
            .file = loaded.sets.fileOf(spec),
            .clusters = set->clusters.size(),
            .candidates = candidates.size(),
            .coverage = rounded(coverage, signalDecimals),
            .gaveUp = spec.form == Form::Prune ? std::optional(set->gaveUp) : std::nullopt};
}

void storeOpenSets(LoadedStudy& loaded, std::vector<Output>& outputs) {
    std::set<std::string> withheld;
    for (const auto& [name, round] : loaded.sealed) {
        withheld.insert(loaded.sets.fileOf(*findNamed(loaded.plan.sets, name)));
    }
    for (const SetSpec* spec : loaded.sets.made()) {
        const std::string file = loaded.sets.fileOf(*spec);
        if (loaded.history.has(file) || !withheld.insert(file).second) {
            continue;
        }
        if (findNamed(loaded.plan.sets, spec->name) == nullptr ||
            std::ranges::none_of(loaded.sets.require(spec->name).clusters,
                                 [&](const Cluster& cluster) { return loaded.hides(cluster); })) {
            outputs.push_back(loaded.sets.stored(*spec));
        }
    }
}

JudgeSummary summaryOfJudge(const JudgeSpec& judge, const Replies::ByKey& replies, const History& history,
                            Names& warnings) {
    const std::size_t unparseable =
        std::ranges::count_if(replies, [](const auto& entry) { return entry.second.unparseable; });
    if (unparseable > 0) {
        warnings.push_back(fmt::format("Judge {} gave {} of {} in a form that cannot be parsed. Those clusters have no "
                                       "FIT until you run the judge again.",
                                       judge.name, unparseable, counted(replies.size(), "answer")));
    }
    const std::size_t older =
        std::ranges::count_if(replies, [](const auto& entry) { return entry.second.digest.empty(); });
    if (older > 0 && older < replies.size()) {
        warnings.push_back(fmt::format("Judge {} has {} from before digests were recorded, perhaps by other weights. "
                                       "To ask afresh, give it \"digest\": {}.",
                                       judge.name, counted(older, "answer"),
                                       inQuotes(digestOf(replies).substr(0, 12))));
    }
    const std::string file = repliesFileOf(judge);
    return {judge.name, judge.server.model, replies.size(), unparseable, file, history.hashOf(file), digestOf(replies)};
}

std::string roundInBrief(const RoundResult& result) {
    const std::string name = "Round " + result.name;
    if (result.isSealed()) {
        return fmt::format("{} is sealed{}", name,
                           result.status == RoundStatus::Declared ? ", and ready for its sheet."
                                                                  : " while it is labelled.");
    }
    return name + ": " + verdictsInWords(result) + ".";
}

std::string rowsInBrief(const Plan& plan, bool anySealed, const Report& report, const std::vector<OpenRow>& open) {
    const auto all = distinctRows(report, open, [](const Row&) { return true; });
    const auto passing = distinctRows(report, open, [](const Row& row) { return row.verdict == Verdict::Pass; });
    const std::string candidates = counted(all.size(), anySealed ? "open candidate" : "candidate") +
                                   (all.size() < open.size() ? ", listed in " + counted(open.size(), "row") : "");
    if (report.rows.empty() || plan.gate.empty()) {
        return report.rows.empty() ? (anySealed ? "No open candidates." : "No candidates.") : candidates + ".";
    }
    const auto late = distinctRows(report, open, [](const Row& row) { return !row.postHoc.empty(); });
    return fmt::format("Gate {} accepts {} of {}{}.", plan.gate, passing.size(), candidates,
                       late.empty() ? "" : fmt::format(" ({} post hoc)", counted(late.size(), "verdict")));
}

Names firstColumns(const Plan& plan, const Report& report) {
    Names columns{"size", "stories"};
    if (const Gate* gate = findNamed(plan.gates, plan.gate)) {
        for (const std::string& signal : signalsOf(*gate, signalNames(plan))) {
            addOnce(columns, signal);
        }
    }
    for (const char* signal : {"S1", "Z1", "MMIN", "W", "label"}) {
        if (std::ranges::any_of(report.rows, [&](const Row& row) { return row.values.find(signal).has_value(); })) {
            addOnce(columns, signal);
        }
    }
    return columns;
}

} // namespace

Computation computeReport(LoadedStudy& loaded, std::vector<Pairing> pairings, Recorder* recorder) {
    Computation computed{.report = {.decimals = 4}};
    Report& report = computed.report;
    ReportDetails<> details;
    Shown shown{.labelledMembers = pinRowsOfSignals(loaded), .pairings = std::move(pairings)};
    if (std::string caution = cautionAboutStories(loaded.plan, loaded.history, loaded.corpus.items); !caution.empty()) {
        report.warnings.push_back(std::move(caution));
    }
    for (const SheetElsewhere& sheet : loaded.sheetsElsewhere) {
        report.warnings.push_back(
            fmt::format("The sheet of round {} is out in the study {}, and seals {} here. Run again once it is in.",
                        sheet.round, inQuotes(sheet.study), counted(sheet.withheld.size(), "cluster")));
    }
    loaded.job.stage("Making the sets");
    std::vector<OpenRow> open;
    for (const SetSpec& set : loaded.plan.sets) {
        details.sets.push_back(summaryOfSet(loaded, set.name, open, report.warnings));
    }

    loaded.job.stage("Measuring the clusters");
    std::vector<const Cluster*> clusters;
    std::ranges::transform(open, std::back_inserter(clusters), &OpenRow::cluster);
    std::vector<Values> values = loaded.measurer.measureAll(clusters, loaded.measurer.names().all());
    report.rows.resize(open.size());
    const std::string decider = printOfDecidingGate(loaded.plan);
    loaded.job.forEach(open.size(),
                       [&](std::size_t i) { report.rows[i] = rowOf(loaded, decider, open[i], std::move(values[i])); });

    loaded.job.stage("Scoring the rounds");
    report.headline = rowsInBrief(loaded.plan, !loaded.sealed.empty() || !loaded.sheetsElsewhere.empty(), report, open);
    std::string page = "# Results of the rounds\n";
    for (const RoundSpec& round : loaded.plan.rounds) {
        Labelled labelled = labelledIn(loaded, round);
        if (!labelled.membersId.empty()) {
            shown.labelledMembers[loaded.outsideLabels.at(round.name).contentId + joined(round.sets)] =
                labelled.membersId;
        }
        const RoundResult& result = details.rounds.emplace_back(scoreRound(loaded, round, std::move(labelled)));
        for (const Entry& entry : result.entries) {
            for (Row& row : entry.seenBefore ? std::span(report.rows) : std::span<Row>()) {
                if (open[&row - report.rows.data()].cluster->key == entry.cluster.key) {
                    addOnce(row.flags, "seen before labelling");
                }
            }
        }
        report.headline += " " + roundInBrief(result);
        page += "\n" + resultsAsMarkdown(result);
    }
    if (!loaded.plan.rounds.empty()) {
        computed.outputs.push_back({resultsPageFile, page, Output::Mode::Loose});
    }
    for (const JudgeSpec& judge : loaded.plan.judges) {
        details.judges.push_back(summaryOfJudge(judge, loaded.replies.of(judge.name), loaded.history, report.warnings));
        shown.ignoredReplies = shown.ignoredReplies || details.judges.back().unparseable > 0;
    }
    report.details = details;
    if (recorder != nullptr) {
        shown.traced = recorder->finish(clusters, report.rows, computed);
        computed.seen = shown;
    }
    warnOfUselessGates(loaded.plan, report, open);
    report.columns = firstColumns(loaded.plan, report);
    storeOpenSets(loaded, computed.outputs);
    return computed;
}

} // namespace gatehouse::clusters
