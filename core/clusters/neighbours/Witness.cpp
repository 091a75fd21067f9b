#include "core/clusters/neighbours/Witness.h"

#include "core/clusters/results/ReportDetails.h"
#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

std::string hashWrittenBy(const Event& event, const std::string& file) {
    return event.files.contains(file) ? event.files.at(file) : "";
}

} // namespace

Witness::Witness(const Study& study, const Tracer& tracer, bool isSelf)
    : study_(study), tracer_(tracer), isSelf_(isSelf) {
    std::set<std::string> files; // of labels, which every report names anew
    bool hasClusters = false;
    for (const Event& event : study.events()) {
        if (!event.files.contains(reportFile) || event.type == joinEvent) {
            continue;
        }
        Deed& deed = deeds_.emplace_back(Deed{&event, fromJson<Shown>(memberOf(event.detail, "seen"), ledgerFile)});
        if (const auto& traced = deed.seen.traced) {
            deed.shownId = hashWrittenBy(event, traced->shown);
            deed.labelsId = hashWrittenBy(event, traced->labelled);
            continue;
        }
        // A report under another gate showed nothing new by its keys, and yet gave other verdicts.
        hasClusters = hasClusters || !deed.seen.clusters.empty();
        deed.shownId = hasClusters ? event.files.at(reportFile) : "";
        for (const auto& [file, members] : deed.seen.labelledMembers) {
            deed.labelsId = files.insert(file).second ? event.files.at(reportFile) : deed.labelsId;
        }
        if (event.type == unblindEvent) {
            const std::string map = hashWrittenBy(event, mapFileOf(event.detailAs<UnblindDetail>().round));
            deed.labelsId = map.empty() ? deed.labelsId : map;
        }
    }
}

std::vector<const Witness::Deed*> Witness::sheetsOut() const {
    std::vector<const Deed*> out;
    for (const Deed& deed : deeds_) {
        if (deed.event->type == sheetEvent && std::ranges::none_of(deeds_, [&](const Deed& other) {
                return other.event->type == unblindEvent &&
                       other.event->detailAs<UnblindDetail>().round == deed.event->detailAs<SheetDetail>().round;
            })) {
            out.push_back(&deed);
        }
    }
    return out;
}

std::string Witness::textOf(const std::string& file, const Event* writer) const {
    return study_.recordedText(file, writer == nullptr ? study_.recordedHash(file) : hashWrittenBy(*writer, file));
}

Remembered Witness::read(const std::string& file, const Deed& deed) const {
    return fromJson<Remembered>(parseJson(textOf(file, deed.event), file), file);
}

Traces Witness::tracesOf(const std::vector<Stored>& clusters, const ClusterKeys& keys) const {
    Traces traces;
    bool isThisCorpus = isSelf_;
    for (const Stored& cluster : clusters) {
        if (const Recalled found = recallByIds(tracer_.items(), cluster.ids); 2 * found.members.size() > found.size) {
            const Trace& trace = traces.emplace_back(tracer_.traceOf(found.members, cluster.verdict));
            isThisCorpus = isThisCorpus || trace.key == cluster.key || keys.contains(trace.key);
        }
    }
    return isThisCorpus ? traces : Traces();
}

std::map<std::string, Names> Witness::membersOfRows(const Report& report) const {
    std::map<std::string, Names> members;
    for (const SetSummary& set : report.detailsAs<ReportDetails<>>().sets) {
        if (!study_.recordedHash(set.file).empty()) {
            for (auto& [cluster, ids] :
                 fromJson<StoredSet>(parseJson(textOf(set.file, nullptr), set.file), set.file).clusters) {
                members[rowNameOf(set.name, cluster)] = std::move(ids);
            }
        }
    }
    return members;
}

std::vector<Sightings> Witness::shownBy(const Deed& deed) const {
    if (deed.seen.traced) {
        return read(deed.seen.traced->shown, deed).shown;
    }
    ClusterKeys keys;
    for (const Deed& any : deeds_) {
        keys.insert(any.seen.clusters.begin(), any.seen.clusters.end());
    }
    const Report report = parseReport(textOf(reportFile, deed.event));
    auto members = membersOfRows(report);
    std::vector<Stored> rows;
    for (const Row& row : report.rows) {
        if (members.contains(row.name)) {
            rows.push_back({"", std::move(members.at(row.name)), row.verdict});
        }
    }
    const Plan plan = parsePlan(study_.recordedText(planFile, report.planSha256));
    return {{.gate = printOfDecidingGate(plan), .clusters = tracesOf(rows, keys)}};
}

std::vector<Disclosure> Witness::disclosedBy(const Deed& deed) const {
    if (deed.seen.traced) {
        return read(deed.seen.traced->labelled, deed).labels;
    }
    std::vector<Disclosure> disclosures;
    const auto closing = deed.event->type == unblindEvent ? deed.event->detailAs<UnblindDetail>() : UnblindDetail();
    if (const std::string file = mapFileOf(closing.round); !isSelf_ && deed.event->files.contains(file)) {
        const History history(study_);
        Labels labels = fixedLabelsOf(history, closing.round).settled;
        std::vector<Stored> labelled;
        for (const MappedCluster& cluster : history.read<HiddenMap>(file).clusters) {
            if (labels[cluster.id].value) {
                labelled.push_back({cluster.key, cluster.members});
            }
        }
        disclosures.push_back({.round = closing.round, .rules = {closing.rules}, .clusters = tracesOf(labelled, {})});
    }
    if (deed.seen.labelledMembers.empty()) {
        return disclosures;
    }
    const Report report = parseReport(textOf(reportFile, deed.event));
    auto members = membersOfRows(report);
    const Plan plan = parsePlan(study_.recordedText(planFile, report.planSha256));
    for (const RoundResult& result : roundResultsOf(report)) {
        if (const auto& table = requireNamed(plan.rounds, result.name, "round").labelsFile) {
            std::vector<Stored> labelled;
            labelled.reserve(result.entries.size());
            for (const Entry& entry : result.entries) {
                labelled.push_back({entry.cluster.key, members[entry.row()]});
            }
            disclosures.push_back({.round = result.name, .file = table->file, .clusters = tracesOf(labelled, {})});
        }
    }
    return disclosures;
}

Traces Witness::drawnBy(const Deed& deed) const {
    if (deed.seen.traced) {
        std::vector<Sightings> drawn = read(deed.seen.traced->drawn, deed).shown;
        return drawn.empty() ? Traces() : std::move(drawn.front().clusters);
    }
    // The sheet has the texts, though not all of a large cluster's; the hidden map has every id, but a clone lacks it.
    const History history(study_);
    const auto sheet = deed.event->detailAs<SheetDetail>();
    std::vector<Stored> mapped;
    Problems damage;
    collectRefusal(damage, [&] {
        const auto sealed = openSealed(history, sheet);
        for (const MappedCluster& cluster : sealed ? sealed->map().clusters : std::vector<MappedCluster>()) {
            if (!cluster.id.empty()) {
                mapped.push_back({cluster.key, cluster.members});
            }
        }
    });
    Traces traces = tracesOf(mapped, {});
    for (const SheetCluster& cluster : recordedSheet(history, sheet.round).clusters) {
        traces.push_back(traceOfTexts(cluster.members));
    }
    return traces;
}

} // namespace gatehouse::clusters
