#include "core/clusters/results/Compute.h"

#include "core/clusters/StudyFiles.h"
#include "core/clusters/results/Check.h"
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
    row.remarks.push_back(fmt::format("Blind label in round {}: {}.", known.round, inWords(known.label, known.name)));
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

Row rowOf(const Workbench& bench, const OpenRow& open, Values values) {
    const Cluster& cluster = *open.cluster;
    Row row{.name = rowNameOf(open.set, cluster), .values = std::move(values)};
    for (const Gate& gate : bench.plan.gates) {
        row.gates.push_back(evaluate(gate, bench.measurer.names(), row.values));
        row.gates.back().decides = gate.name == bench.plan.gate;
    }
    std::ranges::stable_partition(row.gates, &GateResult::decides);
    row.judgeByGates();
    if (cluster.stop != Stop::NotGrown) {
        row.remarks.emplace_back(growthInWords(cluster.stop));
    }
    if (const auto known = bench.known.find(cluster.key); known != bench.known.end()) {
        addKnownLabel(known->second, row);
    }
    for (const JudgeSpec& judge : bench.plan.judges) {
        if (const Reply* reply = bench.replies.find(judge.name, cluster.key)) {
            row.remarks.push_back(fmt::format("Model-labelled by {}: {}.", judge.name,
                                              reply->unparseable
                                                  ? "an unparseable reply"
                                                  : (reply->situation.empty() ? "NONE" : inQuotes(reply->situation))));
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

void warnOfUselessGates(const Workbench& bench, Report& report, const std::vector<OpenRow>& open) {
    const auto rows = distinctRows(report, open, [](const Row&) { return true; });
    for (const Gate& gate : rows.size() > 1 ? bench.plan.gates : std::vector<Gate>{}) {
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
        for (const std::string& signal : signalsOf(gate, bench.measurer.names())) {
            ranges.push_back(rangeInWords(rows, signal));
        }
        report.warnings.push_back(fmt::format("Gate {} accepts {} of {}: {}. Cosine thresholds belong to one embedding "
                                              "model: label a round, and tune the gate.",
                                              gate.name, accepted == 0 ? "none" : "all",
                                              counted(rows.size(), "candidate"), joined(ranges, "; ")));
    }
}

Json summaryOfSet(Workbench& bench, const std::string& name, std::vector<OpenRow>& rows, Names& warnings) {
    if (bench.hidesSet(name)) {
        return {{"sealed_by", bench.sealed.at(name)}};
    }
    const ClusterSet* set = bench.sets.find(name);
    if (set == nullptr) {
        warnings.push_back(fmt::format("The set {} is made with a gate that uses FIT. Run the judge.", name));
        return {{"waits_for", "judge"}};
    }
    const auto candidates = bench.sets.candidatesOf(*set);
    std::size_t withheld = 0;
    std::set<std::uint32_t> covered;
    for (const Cluster* cluster : candidates) {
        covered.insert(cluster->members.begin(), cluster->members.end());
        if (bench.hides(cluster->key)) {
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
    Json summary = {
        {"file", bench.sets.fileOf(*findNamed(bench.plan.sets, name))},
        {"clusters", set->clusters.size()},
        {"candidates", candidates.size()},
        {"coverage", rounded(static_cast<double>(covered.size()) / static_cast<double>(bench.corpus.items.size()),
                             signalDecimals)}};
    if (findNamed(bench.plan.sets, name)->form == Form::Prune) {
        summary["gave_up"] = set->gaveUp;
    }
    return summary;
}

void storeOpenSets(Workbench& bench, std::vector<Output>& outputs) {
    std::set<std::string> withheld;
    for (const auto& [name, round] : bench.sealed) {
        withheld.insert(bench.sets.fileOf(*findNamed(bench.plan.sets, name)));
    }
    for (const SetSpec* spec : bench.sets.made()) {
        const std::string file = bench.sets.fileOf(*spec);
        if (bench.archive.has(file) || !withheld.insert(file).second) {
            continue;
        }
        if (findNamed(bench.plan.sets, spec->name) == nullptr ||
            std::ranges::none_of(bench.sets.require(spec->name).clusters,
                                 [&](const Cluster& cluster) { return bench.hides(cluster.key); })) {
            outputs.push_back(bench.sets.stored(*spec));
        }
    }
}

void addJudges(const Workbench& bench, Report& report) {
    for (const JudgeSpec& judge : bench.plan.judges) {
        const auto& replies = bench.replies.of(judge.name);
        const Event* recorded = latestWriting(bench.archive.events(), repliesFileOf(judge));
        const std::size_t unparseable =
            std::ranges::count_if(replies, [](const auto& entry) { return entry.second.unparseable; });
        report.details["judges"][judge.name] = {
            {"model", judge.server.model},
            {"replies", replies.size()},
            {"unparseable", unparseable},
            {"file", repliesFileOf(judge)},
            {"sha256", recorded == nullptr ? "" : recorded->files.at(repliesFileOf(judge))}};
        if (unparseable > 0) {
            report.warnings.push_back(
                fmt::format("Judge {} gave {} of {} in a form that cannot be parsed; their FIT is 0.", judge.name,
                            unparseable, counted(replies.size(), "answer")));
        }
    }
}

std::string roundInBrief(const RoundResult& result) {
    const std::string name = "Round " + result.name;
    if (result.isSealed()) {
        return fmt::format("{} is sealed{}", name,
                           result.status == "declared" ? ", and ready for its sheet." : " while it is labelled.");
    }
    return name + ": " + verdictsInWords(result) + ".";
}

std::string rowsInBrief(const Workbench& bench, const Report& report, const std::vector<OpenRow>& open) {
    const auto all = distinctRows(report, open, [](const Row&) { return true; });
    const auto passing = distinctRows(report, open, [](const Row& row) { return row.verdict == Verdict::Pass; });
    const std::string candidates = counted(all.size(), bench.sealed.empty() ? "candidate" : "open candidate") +
                                   (all.size() < open.size() ? ", listed in " + counted(open.size(), "row") : "");
    if (report.rows.empty() || bench.plan.gate.empty()) {
        return report.rows.empty() ? (bench.sealed.empty() ? "No candidates." : "No open candidates.")
                                   : candidates + ".";
    }
    return fmt::format("Gate {} accepts {} of {}.", bench.plan.gate, passing.size(), candidates);
}

Names firstColumns(const Workbench& bench, const Report& report) {
    Names columns{"size", "stories"};
    if (const Gate* gate = findNamed(bench.plan.gates, bench.plan.gate)) {
        for (const std::string& signal : signalsOf(*gate, bench.measurer.names())) {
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

Computation computeReport(Workbench& bench) {
    Computation computed{.report = {.decimals = 4}};
    Report& report = computed.report;
    if (std::string caution = cautionAboutStories(bench); !caution.empty()) {
        report.warnings.push_back(std::move(caution));
    }
    bench.job.stage("Making the sets");
    std::vector<OpenRow> open;
    for (const SetSpec& set : bench.plan.sets) {
        report.details["sets"][set.name] = summaryOfSet(bench, set.name, open, report.warnings);
    }

    bench.job.stage("Measuring the clusters");
    std::vector<const Cluster*> clusters;
    std::ranges::transform(open, std::back_inserter(clusters), &OpenRow::cluster);
    std::vector<Values> values = bench.measurer.measureAll(clusters, bench.measurer.names().all());
    report.rows.resize(open.size());
    bench.job.forEach(open.size(),
                      [&](std::size_t i) { report.rows[i] = rowOf(bench, open[i], std::move(values[i])); });
    std::set<std::string> seen = bench.archive.seenKeys();
    for (const Cluster* cluster : clusters) {
        if (seen.insert(cluster->key).second) {
            computed.seen["clusters"].push_back(cluster->key);
        }
    }

    bench.job.stage("Scoring the rounds");
    report.headline = rowsInBrief(bench, report, open);
    std::string page = "# Results of the rounds\n";
    for (const RoundSpec& round : bench.plan.rounds) {
        Labelled labelled = labelledIn(bench, round);
        if (!labelled.membersId.empty()) {
            computed.seen["labels"][bench.outsideLabels.at(round.name).contentId + joined(round.sets)] =
                labelled.membersId;
        }
        const RoundResult result = scoreRound(bench, round, std::move(labelled));
        for (const Entry& entry : result.entries) {
            for (Row& row : entry.seenBefore ? std::span(report.rows) : std::span<Row>()) {
                if (open[&row - report.rows.data()].cluster->key == entry.cluster.key) {
                    addOnce(row.flags, "seen before labelling");
                }
            }
        }
        appendMember(report.details["rounds"], round.name, toJson(result));
        report.headline += " " + roundInBrief(result);
        page += "\n" + resultsAsMarkdown(result);
    }
    if (!bench.plan.rounds.empty()) {
        computed.outputs.push_back({resultsPageFile, page, Output::Mode::Loose});
    }
    addJudges(bench, report);
    warnOfUselessGates(bench, report, open);
    report.columns = firstColumns(bench, report);
    storeOpenSets(bench, computed.outputs);
    return computed;
}

} // namespace gatehouse::clusters
