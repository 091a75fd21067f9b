#include "core/clusters/sets/Fingerprints.h"

#include "core/clusters/corpus/WordBreaks.h"
#include "core/clusters/history/Replies.h"
#include "core/clusters/plan/RoundMetrics.h"
#include "core/io/Sha256.h"

namespace gatehouse::clusters {

std::string fingerprintOfGateText(const Gate& gate) {
    std::set<std::string> rules;
    for (const GateRule& rule : gate.rules) {
        const bool tightened = gate.tighten && contains(gate.tighten->rules, rule.name);
        rules.insert(
            rule.condition.text() +
            (tightened ? fmt::format(" × {} when {}", exact(gate.tighten->factor), gate.tighten->when.text()) : ""));
    }
    return fingerprintOfBytes(compactJson(rules));
}

std::string printOfDecidingGate(const Plan& plan) {
    const Gate* gate = findNamed(plan.gates, plan.gate);
    return gate == nullptr ? "" : fingerprintOfGate(*gate);
}

std::string Fingerprints::corpusId() const {
    if (content_ != nullptr) {
        return content_->printOfVectors();
    }
    return reading_ == InputRules::Usual ? corpus_.contentId : corpus_.literalId;
}

std::string Fingerprints::ofFile(const SetSpec& set) const {
    const FileSet& file = files_.at(set.name);
    return content_ == nullptr ? file.contentId : content_->printOfClusters(file.clusters);
}

Json Fingerprints::ofRuns() const {
    Json runs = Json::array();
    for (const SetSpec& run : plan_.stability) {
        runs.push_back(ofSet(run));
        if (content_ != nullptr && run.form == Form::KMeans) { // another order is as good as another seed
            runs.push_back(content_->printOfOrder());
        }
    }
    return runs;
}

std::string Fingerprints::ofGate(const Gate& gate, OfRules ofRules) const {
    Names used = signalsOf(gate, signalNames(plan_));
    std::ranges::sort(used);
    Json parts = Json::array({ofRules(gate), corpusId()});
    for (const std::string& signal : used) {
        if (drawsOn({signal}, SignalSource::Prose)) {
            parts.push_back(content_ == nullptr ? corpus_.proseId : content_->printOfProse());
        } else if (drawsOn({signal}, SignalSource::StabilityRuns)) {
            parts.push_back(ofRuns());
        } else if (drawsOn({signal}, SignalSource::Words)) {
            parts.push_back(folded(corpus_.stopwords));
        } else if (drawsOn({signal}, SignalSource::RandomSets)) {
            parts.push_back(Json::array({plan_.nullDraws, plan_.nullSeed, ofRules(plan_.candidate)}));
        } else if (const auto own = corpus_.ownSignals.find(signal); own != corpus_.ownSignals.end()) {
            parts.push_back(own->second.contentId);
            for (const auto& [set, rows] : own->second.ofRow) {
                const SetSpec* spec = findNamed(plan_.sets, set); // an earlier plan may lack it
                parts.push_back(spec == nullptr ? "" : ofSet(*spec));
            }
        }
    }
    for (const std::string& judge : judgesAmong(used)) {
        parts.push_back(definitionOf(*findNamed(plan_.judges, judge)));
    }
    if (content_ != nullptr && (drawsOn(used, SignalSource::Words) || !judgesAmong(used).empty())) {
        parts.push_back(content_->printOfWordings());
    }
    return fingerprintOfBytes(compactJson(parts));
}

bool Fingerprints::restsOnWordBreaks(const Gate& gate) const {
    return reading_ == InputRules::Usual && drawsOn(signalsOf(gate, signalNames(plan_)), SignalSource::Words) &&
           std::ranges::any_of(corpus_.items.texts, hasScriptWithoutCapitals);
}

std::string Fingerprints::ofSet(const SetSpec& set) const {
    if (const auto known = sets_.find(set.name); known != sets_.end()) {
        return known->second;
    }
    Json parts = Json::array({corpusId(), static_cast<int>(set.form), set.count(), exact(set.amount), set.seed});
    if (set.form == Form::File) {
        parts.push_back(ofFile(set));
    } else if (set.form == Form::Consensus) {
        parts.push_back(ofRuns());
    }
    const OfRules ofRules = content_ == nullptr ? fingerprintOfGateText : fingerprintOfGate;
    for (const std::string& parent : set.parents) {
        parts.push_back(Json::array({content_ == nullptr ? parent : "", ofSet(*findNamed(plan_.sets, parent))}));
    }
    for (const std::string& other : set.except) {
        parts.push_back(Json{{"except", ofSet(*findNamed(plan_.sets, other))}});
    }
    if (!set.parents.empty() || content_ != nullptr) {
        parts.push_back(ofRules(plan_.candidate));
    }
    if (!set.gate.empty()) {
        const Gate& gate = *findNamed(plan_.gates, set.gate);
        parts.push_back(ofGate(gate, ofRules));
        if (restsOnWordBreaks(gate)) { // so that a set stored without them is made again
            parts.push_back("word breaks");
        }
    }
    return sets_[set.name] = fingerprintOfBytes(compactJson(parts));
}

std::string Fingerprints::ofRound(const RoundSpec& round) const {
    std::map<std::string, std::string> sets;
    for (const std::string& name : round.sets) {
        sets[name] = ofSet(*findNamed(plan_.sets, name));
    }
    return fingerprintOfBytes(compactJson(
        Json::array({sets, fingerprintOfGateText(plan_.candidate), round.show, round.repeats, round.scale})));
}

} // namespace gatehouse::clusters
