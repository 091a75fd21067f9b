#include "core/clusters/sets/Fingerprints.h"

#include "core/clusters/models/Replies.h"
#include "core/clusters/plan/ValueNames.h"
#include "core/clusters/signals/WordBreaks.h"
#include "core/io/Sha256.h"

namespace gatehouse::clusters {

std::string fingerprintOf(const Json& json) {
    return sha256(compactJson(json)).substr(0, 16);
}

std::string fingerprintOfRules(const Gate& gate) {
    std::set<std::string> rules;
    for (const GateRule& rule : gate.rules) {
        const bool tightened = gate.tighten && contains(gate.tighten->rules, rule.name);
        rules.insert(
            rule.condition.text() +
            (tightened ? fmt::format(" × {} when {}", exact(gate.tighten->factor), gate.tighten->when.text()) : ""));
    }
    return fingerprintOf(rules);
}

Json Fingerprints::ofRuns() const {
    Json runs = Json::array();
    for (const SetSpec& run : plan_.stability) {
        runs.push_back(ofSet(run));
    }
    return runs;
}

std::string Fingerprints::ofGate(const Gate& gate) const {
    Names used = signalsOf(gate, signalNames(plan_));
    std::ranges::sort(used);
    Json parts = Json::array({fingerprintOfRules(gate), corpusId()});
    for (const std::string& signal : used) {
        if (signal == "S4") {
            parts.push_back(corpus_.proseId);
        } else if (signal == "S5") {
            parts.push_back(ofRuns());
        } else if (signal == "S6" || signal == "W") {
            parts.push_back(folded(corpus_.stopwords));
        } else if (signal == "Z1" || signal == "PCT") {
            parts.push_back(Json::array({plan_.nullDraws, plan_.nullSeed, fingerprintOfRules(plan_.candidate)}));
        }
    }
    for (const std::string& judge : judgesAmong(used)) {
        parts.push_back(definitionOf(*findNamed(plan_.judges, judge)));
    }
    return fingerprintOf(parts);
}

bool Fingerprints::restsOnWordBreaks(const Gate& gate) const {
    const Names used = signalsOf(gate, signalNames(plan_));
    return reading_ == InputReading::Usual && (contains(used, "S6") || contains(used, "W")) &&
           std::ranges::any_of(corpus_.items.texts, hasScriptWithoutCapitals);
}

std::string Fingerprints::ofSet(const SetSpec& set) const {
    if (const auto known = sets_.find(set.name); known != sets_.end()) {
        return known->second;
    }
    Json parts = Json::array({corpusId(), static_cast<int>(set.form), set.count(), exact(set.amount), set.seed});
    if (set.form == Form::File) {
        parts.push_back(files_.at(set.name).contentId);
    } else if (set.form == Form::Consensus) {
        parts.push_back(ofRuns());
    }
    for (const std::string& parent : set.parents) {
        parts.push_back(Json::array({parent, ofSet(*findNamed(plan_.sets, parent))}));
    }
    if (!set.parents.empty()) {
        parts.push_back(fingerprintOfRules(plan_.candidate));
    }
    if (!set.gate.empty()) {
        const Gate& gate = *findNamed(plan_.gates, set.gate);
        parts.push_back(ofGate(gate));
        if (restsOnWordBreaks(gate)) { // so that a set stored without them is made again
            parts.push_back("word breaks");
        }
    }
    return sets_[set.name] = fingerprintOf(parts);
}

std::string Fingerprints::ofRound(const RoundSpec& round) const {
    std::map<std::string, std::string> sets;
    for (const std::string& name : round.sets) {
        sets[name] = ofSet(*findNamed(plan_.sets, name));
    }
    return fingerprintOf(
        Json::array({sets, fingerprintOfRules(plan_.candidate), round.show, round.repeats, round.scale}));
}

} // namespace gatehouse::clusters
