#include "core/clusters/neighbours/Learn.h"

#include "core/clusters/neighbours/Witness.h"
#include "core/clusters/results/Recorder.h"
#include "core/seen/Neighbours.h"

#include <set>
#include <tuple>

namespace gatehouse::clusters {
namespace {

/// Some of this study's clusters, among which a neighbour's are looked for.
struct OwnClusters {
    std::vector<Indexes> members;
    Twins twins;

    void add(const Indexes& cluster) {
        members.push_back(cluster);
        twins.add(Recalled::of(cluster));
    }
    std::set<std::size_t> twinsOf(const std::vector<Recalled>& theirs) const {
        std::set<std::size_t> numbers;
        for (const Recalled& cluster : theirs) {
            std::ranges::transform(twins.of(cluster), std::inserter(numbers, numbers.end()), &Twin::number);
        }
        return numbers;
    }
};

class Learner {
public:
    Learner(LoadedStudy& loaded, const Study& study);

    void hear(const Study& neighbour);
    Remembered finish();

private:
    struct Closest {
        double closeness = 0;
        Trace trace;
        Recalled cluster;
        std::string study;
    };

    void rememberVerdicts();
    void hearOfSheet(const Witness& neighbour, const Witness::Deed& deed);
    void hearOfLabels(const Witness& neighbour, const Witness::Deed& deed);
    void hearOfRows(const Witness& neighbour, const Witness::Deed& deed);
    void takeVerdicts(const std::string& study, const Sightings& shown, const std::vector<Recalled>& theirs);
    const RulesInForce* rulesBefore(const std::string& time);

    LoadedStudy& loaded_;
    const Study& study_;
    std::string gate_;
    /// The clusters on the pending sheet; the candidates that this study never listed; those new to its gate.
    OwnClusters onSheet_;
    OwnClusters unlisted_;
    OwnClusters unjudged_;
    /// The hashes of the files that need no reading, since the study has them or has just read them.
    std::set<std::string> taken_;
    std::set<std::size_t> seenOnSheet_;
    std::set<std::size_t> withheld_;
    /// What each other gate said of the closest twin of each of `unjudged_`.
    std::map<std::string, std::map<std::size_t, Closest>> verdictsByGate_;
    std::map<const Event*, RulesInForce> rulesAt_;
    std::optional<SheetElsewhere> sharedSheet_;
    Remembered learned_;
};

Learner::Learner(LoadedStudy& loaded, const Study& study)
    : loaded_(loaded), study_(study), gate_(printOfDecidingGate(loaded.plan)) {
    for (const Event& event : loaded.history.events()) {
        for (const auto& [name, hash] : event.files) {
            taken_.insert(hash);
        }
    }
    for (const Indexes& members : clustersOnPendingSheet(loaded)) {
        onSheet_.add(members);
    }
    std::set<std::string_view> keys;
    for (const SetSpec& spec : loaded.plan.sets) {
        const ClusterSet* set = loaded.hidesSet(spec.name) ? nullptr : loaded.sets.find(spec.name);
        for (const Cluster* cluster : set == nullptr ? std::vector<const Cluster*>() : loaded.sets.candidatesOf(*set)) {
            if (!keys.insert(cluster->key).second) {
                continue;
            }
            if (!loaded.memory.hasListed(cluster->members)) {
                unlisted_.add(cluster->members);
            }
            if (!gate_.empty() && !loaded.memory.wasJudgedBy(cluster->members, gate_)) {
                unjudged_.add(cluster->members);
            }
        }
    }
}

void Learner::hear(const Study& neighbour) {
    Problems damage; // a neighbour's trouble must not stop this study, nor one lost file hide the others
    collectRefusal(damage, [&] {
        const Witness witness(neighbour, loaded_.tracer);
        for (const Witness::Deed* deed : witness.sheetsOut()) {
            collectRefusal(damage, [&] { hearOfSheet(witness, *deed); });
        }
        for (const Witness::Deed& deed : witness.deeds()) {
            collectRefusal(damage, [&] { hearOfLabels(witness, deed); });
            collectRefusal(damage, [&] { hearOfRows(witness, deed); });
        }
    });
}

void Learner::hearOfSheet(const Witness& neighbour, const Witness::Deed& deed) {
    const bool isDrawing = loaded_.history.events().back().type == sheetEvent;
    const auto sheet = deed.event->detailAs<SheetDetail>();
    if ((!isDrawing && withheld_.size() == unlisted_.members.size()) || loaded_.history.hasLiftedSealOf(sheet)) {
        return;
    }
    const std::vector<Recalled> theirs = loaded_.tracer.recall(neighbour.drawnBy(deed));
    SheetElsewhere out{neighbour.name(), sheet.round};
    if (isDrawing && !onSheet_.twinsOf(theirs).empty()) {
        sharedSheet_ = out;
    }
    for (const std::size_t number : unlisted_.twinsOf(theirs)) {
        if (withheld_.insert(number).second) {
            out.withheld.insert(loaded_.corpus.items.keyOf(unlisted_.members[number]));
        }
    }
    if (!out.withheld.empty()) {
        loaded_.sheetsElsewhere.push_back(std::move(out));
    }
}

// Times are in seconds. Within that second, a plan came first only if it had a report that did not find the labels.
const RulesInForce* Learner::rulesBefore(const std::string& time) {
    const Event* last = nullptr;
    for (const Event& event : study_.events()) {
        const bool hasReport = event.files.contains(reportFile) && event.type != joinEvent;
        if (hasReport ? event.time <= time : event.files.contains(planFile) && event.time < time) {
            last = &event;
        }
    }
    if (last != nullptr && !rulesAt_.contains(last)) {
        // Only a report knows what inputs its rules rested on.
        const auto recorded = rulesRecordedBy(loaded_.history, *last);
        Document plan = study_.planAt(*last);
        rulesAt_[last] = recorded ? *recorded : loaded_.rules.inForceUnder(requirePlan(plan));
    }
    return last == nullptr ? nullptr : &rulesAt_.at(last);
}

// All labels of this corpus are taken, since a later amendment may bring their clusters in.
void Learner::hearOfLabels(const Witness& neighbour, const Witness::Deed& deed) {
    if (deed.labelsId.empty() || !taken_.insert(deed.labelsId).second || loaded_.memory.hasTaken(deed.labelsId)) {
        return;
    }
    for (Disclosure& labels : neighbour.disclosedBy(deed)) {
        if (std::ranges::none_of(loaded_.tracer.recall(labels.clusters),
                                 [](const Recalled& cluster) { return 2 * cluster.members.size() >= cluster.size; })) {
            continue;
        }
        if (const RulesInForce* rules = rulesBefore(deed.event->time)) {
            labels.rules.push_back(*rules);
        }
        labels.study = neighbour.name();
        labels.origin = deed.labelsId;
        learned_.labels.push_back(std::move(labels));
    }
}

void Learner::hearOfRows(const Witness& neighbour, const Witness::Deed& deed) {
    const auto& traced = deed.seen.traced;
    const bool mayDiffer = !unjudged_.members.empty() && (!traced || (!traced->gate.empty() && traced->gate != gate_));
    const bool mayHaveShown = seenOnSheet_.size() < onSheet_.members.size();
    if (deed.shownId.empty() || (!mayDiffer && !mayHaveShown) || !taken_.insert(deed.shownId).second) {
        return;
    }
    Sightings ofTheSheet{neighbour.name()};
    for (const Sightings& shown : neighbour.shownBy(deed)) {
        const std::vector<Recalled> theirs = loaded_.tracer.recall(shown.clusters);
        for (const std::size_t number : onSheet_.twinsOf(theirs)) {
            if (seenOnSheet_.insert(number).second) {
                ofTheSheet.clusters.push_back({.members = loaded_.tracer.traceOf(onSheet_.members[number]).members});
            }
        }
        if (!shown.gate.empty() && shown.gate != gate_) {
            takeVerdicts(neighbour.name(), shown, theirs);
        }
    }
    learned_.shown.push_back(std::move(ofTheSheet));
}

void Learner::takeVerdicts(const std::string& study, const Sightings& shown, const std::vector<Recalled>& theirs) {
    std::map<std::size_t, Closest>& closest = verdictsByGate_[shown.gate];
    for (std::size_t i = 0; i < theirs.size(); ++i) {
        for (const Twin& twin : unjudged_.twins.of(theirs[i])) {
            if (twin.closeness > closest[twin.number].closeness) {
                closest[twin.number] = {twin.closeness, shown.clusters[i], theirs[i], study};
            }
        }
    }
}

// One gate is enough to witness a verdict on a row. Other rows that resemble that cluster get their closest too.
void Learner::rememberVerdicts() {
    std::set<std::pair<std::size_t, Verdict>> witnessed;
    for (const auto& [gate, closest] : verdictsByGate_) {
        std::vector<Recalled> news;
        for (const auto& [number, found] : closest) {
            const Indexes& members = unjudged_.members[number];
            if (!witnessed.contains({number, found.trace.verdict}) &&
                !loaded_.hides(loaded_.corpus.items.keyOf(members)) && !loaded_.memory.wasJudgedBy(members, gate)) {
                witnessed.emplace(number, found.trace.verdict);
                news.push_back(found.cluster);
            }
        }
        std::map<std::string, Traces> byStudy;
        for (const std::size_t number : unjudged_.twinsOf(news)) {
            if (const auto found = closest.find(number); found != closest.end()) {
                byStudy[found->second.study].push_back(found->second.trace);
            }
        }
        for (auto& [study, traces] : byStudy) {
            learned_.shown.push_back({study, gate, std::move(traces)});
        }
    }
}

Remembered Learner::finish() {
    if (sharedSheet_) {
        throw Refusal(fmt::format("This round shares clusters with round {} of the study {}, whose sheet is out. "
                                  "Unblind or abandon that round first.",
                                  inQuotes(sharedSheet_->round), inQuotes(sharedSheet_->study)));
    }
    rememberVerdicts();
    return std::move(learned_);
}

} // namespace

Remembered learnFromNeighbours(LoadedStudy& loaded, const Basis& basis) {
    loaded.sheetsElsewhere.clear();
    const std::vector<Study> neighbours = neighboursOf(basis.study, basis.inputs, loaded.job);
    if (neighbours.empty()) {
        return {};
    }
    Learner learner(loaded, basis.study);
    for (const Study& neighbour : neighbours) {
        loaded.job.checkpoint();
        learner.hear(neighbour);
    }
    return learner.finish();
}

Remembered traceOwnPast(const LoadedStudy& loaded, const Study& study) {
    const Witness self(study, loaded.tracer, true);
    Remembered past;
    if (std::ranges::any_of(self.deeds(), [](const Witness::Deed& deed) { return deed.seen.traced.has_value(); })) {
        return past;
    }
    std::set<std::tuple<std::string, std::string, Verdict>> sighted;
    for (const Witness::Deed& deed : self.deeds()) {
        Problems lost; // `verify` names a file that is lost
        collectRefusal(lost, [&] {
            for (Sightings& shown : deed.shownId.empty() ? std::vector<Sightings>() : self.shownBy(deed)) {
                std::erase_if(shown.clusters, [&](const Trace& trace) {
                    return !sighted.emplace(shown.gate, trace.key, trace.verdict).second;
                });
                past.shown.push_back(std::move(shown));
            }
            for (Disclosure& labels : deed.labelsId.empty() ? std::vector<Disclosure>() : self.disclosedBy(deed)) {
                Document plan = study.planAt(*deed.event);
                labels.rules = {loaded.rules.inForceUnder(requirePlan(plan))};
                past.labels.push_back(std::move(labels));
            }
        });
    }
    return past;
}

} // namespace gatehouse::clusters
