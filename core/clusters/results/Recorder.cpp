#include "core/clusters/results/Recorder.h"

#include "core/clusters/results/Labelled.h"
#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

constexpr const char* keptRulesFile = "rules.json";

/// Of the round that the pending event draws or closes.
HiddenMap pendingMapOf(const History& history) {
    const Event& event = history.events().back();
    if (event.type == sheetEvent) {
        const auto sealed = openSealed(history, event.detailAs<SheetDetail>());
        return sealed ? sealed->map() : HiddenMap();
    }
    const std::string file = event.type == unblindEvent ? mapFileOf(event.detailAs<UnblindDetail>().round) : "";
    return event.files.contains(file) ? history.read<HiddenMap>(file) : HiddenMap();
}

Disclosure disclosureByUnblinding(const LoadedStudy& loaded, const UnblindDetail& unblinding) {
    Disclosure disclosure{.round = unblinding.round, .rules = {unblinding.rules}};
    for (const MappedCluster& cluster : pendingMapOf(loaded.history).clusters) {
        if (loaded.known.contains(loaded.memory.keyNow(cluster.key))) {
            disclosure.clusters.push_back(
                loaded.tracer.traceOf(recallByIds(loaded.corpus.items, cluster.members).members));
        }
    }
    return disclosure;
}

Disclosure disclosureByFile(LoadedStudy& loaded, const RoundSpec& round, const std::string& file) {
    Disclosure disclosure{.round = round.name, .file = file};
    for (const Entry& entry : labelledIn(loaded, round).entries) {
        if (!loaded.memory.hasDisclosed(entry.cluster.members)) {
            disclosure.clusters.push_back(loaded.tracer.traceOf(entry.cluster.members));
        }
    }
    if (!disclosure.clusters.empty()) {
        disclosure.rules = {loaded.rules.inForce()};
    }
    return disclosure;
}

void tidy(Remembered& content) {
    std::erase_if(content.labels, [](const Disclosure& disclosure) { return disclosure.clusters.empty(); });
    std::erase_if(content.shown, [](const Sightings& shown) { return shown.clusters.empty(); });
    for (Sightings& shown : content.shown) {
        shown.clusters = inNeutralOrder(std::move(shown.clusters));
    }
    for (Disclosure& disclosure : content.labels) {
        disclosure.clusters = inNeutralOrder(std::move(disclosure.clusters));
    }
}

/// Returns the file's name, or "" if there is nothing to keep.
std::string keepTraces(const std::string& name, Remembered content, std::vector<Output>& outputs) {
    tidy(content);
    return content.empty() ? "" : outputs.emplace_back(keptOutput(name, compactJson(content) + "\n")).name;
}

} // namespace

std::optional<RulesInForce> rulesRecordedBy(const History& history, const Event& event) {
    for (const auto& [name, hash] : event.files) {
        if (name == keptName(keptRulesFile, hash)) {
            return history.read<RulesInForce>(name);
        }
    }
    return std::nullopt;
}

std::vector<Indexes> clustersOnPendingSheet(const LoadedStudy& loaded) {
    std::vector<Indexes> clusters;
    for (const MappedCluster& cluster : pendingMapOf(loaded.history).clusters) {
        if (!cluster.id.empty()) {
            clusters.push_back(recallByIds(loaded.corpus.items, cluster.members).members);
        }
    }
    return clusters;
}

void Recorder::learn(Remembered more) {
    tidy(more);
    loaded_.memory.add(more, loaded_.history.events().back(), Recollection::Source::Learned);
    std::ranges::move(more.shown, std::back_inserter(learned_.shown));
    std::ranges::move(more.labels, std::back_inserter(learned_.labels));
}

void Recorder::noteDisclosedLabels() {
    const Event& event = loaded_.history.events().back();
    if (event.type == unblindEvent) {
        labelled_.labels.push_back(disclosureByUnblinding(loaded_, event.detailAs<UnblindDetail>()));
    }
    for (const RoundSpec& round : loaded_.plan.rounds) {
        if (round.labelsFile) {
            labelled_.labels.push_back(disclosureByFile(loaded_, round, round.labelsFile->file));
        }
    }
    tidy(labelled_);
    loaded_.memory.add(labelled_, event, Recollection::Source::Done);
}

Traced Recorder::finish(const std::vector<const Cluster*>& clusters, const std::vector<Row>& rows,
                        Computation& computed) {
    Sightings listed{.gate = printOfDecidingGate(loaded_.plan)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        // A gate that waits for a judge gives no verdict, but the row is shown all the same.
        const bool isJudged = rows[i].verdict == Verdict::Pass || rows[i].verdict == Verdict::Fail;
        const Verdict verdict = isJudged || listed.gate.empty() ? rows[i].verdict : Verdict::Invalid;
        if (!loaded_.memory.hasListed(clusters[i]->members, listed.gate, verdict)) {
            listed.clusters.push_back(loaded_.tracer.traceOf(clusters[i]->members, verdict));
        }
    }
    // Once a round is over, its map shows even the clusters that another round keeps out of the rows.
    const bool isDrawing = loaded_.history.events().back().type == sheetEvent;
    Sightings drawn;
    Sightings mapped;
    for (const Indexes& members : clustersOnPendingSheet(loaded_)) {
        const Trace trace{.members = loaded_.tracer.traceOf(members).members};
        (isDrawing ? drawn : mapped).clusters.push_back(trace);
    }
    computed.outputs.push_back(keptOutput(keptRulesFile, compactJson(loaded_.rules.inForce()) + "\n"));
    const Learned learned{keepTraces("learned.json", std::move(learned_), computed.outputs), loaded_.sheetsElsewhere};
    computed.learned = learned.file.empty() && learned.sheets.empty() ? Json() : Json(learned);
    return {keepTraces("shown.json", {{listed, mapped}}, computed.outputs), listed.clusters.empty() ? "" : listed.gate,
            keepTraces("labelled.json", std::move(labelled_), computed.outputs),
            keepTraces("drawn.json", {{drawn}}, computed.outputs)};
}

} // namespace gatehouse::clusters
