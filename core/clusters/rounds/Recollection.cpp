#include "core/clusters/rounds/Recollection.h"

#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"

namespace gatehouse::clusters {
namespace {

bool isAGatesVerdict(Verdict verdict) {
    return verdict == Verdict::Pass || verdict == Verdict::Fail;
}

} // namespace

Sameness samenessBehind(Events history) {
    return history.empty() || history.back().detailAs<ReportDetail>().seen.traced ? Sameness::ByMembers
                                                                                  : Sameness::ByKey;
}

Recollection::Recollection(const History& history, const Tracer& tracer, Sameness sameness)
    : history_(history), tracer_(tracer) {
    for (const Event& event : sameness == Sameness::ByMembers ? history.events() : Events()) {
        const auto [seen, learned] = event.detailAs<ReportDetail>();
        if (!seen.traced) {
            if (event.type == unblindEvent && !history.isPending(event)) {
                addUntraced({event.detailAs<UnblindDetail>(), &event});
            }
            continue;
        }
        for (const auto& [file, source] : {std::pair{learned.file, Source::Learned},
                                           {seen.traced->labelled, Source::Done},
                                           {seen.traced->shown, Source::Done}}) {
            if (!file.empty()) {
                add(history.read<Remembered>(file), event, source);
            }
        }
    }
}

// Nothing tells whether such ids are still the same items. The safe guess is that they are.
void Recollection::addUntraced(const Recorded<UnblindDetail>& unblinding) {
    const std::string& round = unblinding.round;
    if (!unblinding.event->files.contains(mapFileOf(round))) {
        return;
    }
    disclosures_.push_back({{.round = round, .rules = {unblinding.rules}}, unblinding.event});
    Labels labels = fixedLabelsOf(history_, round).settled;
    for (const MappedCluster& cluster : history_.read<HiddenMap>(mapFileOf(round)).clusters) {
        const Recalled recalled = recallByIds(tracer_.items(), cluster.members);
        seen_.add(recalled);
        sightings_.push_back({.event = unblinding.event});
        if (labels[cluster.id].value) {
            addLabel(cluster.key, recalled);
        }
    }
}

void Recollection::addLabel(const std::string& key, const Recalled& cluster) {
    labelled_.add(cluster);
    labels_.push_back({&disclosures_.back(), key});
    std::string& now = keysNow_.try_emplace(key, key).first->second;
    if (cluster.isIntact) {
        now = tracer_.items().keyOf(cluster.members);
    }
}

void Recollection::add(Remembered more, const Event& event, Source source) {
    for (const Sightings& shown : more.shown) {
        const std::vector<Recalled> recalled = tracer_.recall(shown.clusters);
        for (std::size_t i = 0; i < recalled.size(); ++i) {
            seen_.add(recalled[i]);
            sightings_.push_back({shown.study, shown.gate, shown.clusters[i].verdict, &event, source});
        }
    }
    for (Disclosure& disclosure : more.labels) {
        const Traces traces = std::exchange(disclosure.clusters, {});
        disclosures_.push_back({std::move(disclosure), &event});
        const std::vector<Recalled> recalled = tracer_.recall(traces);
        for (std::size_t i = 0; i < recalled.size(); ++i) {
            addLabel(traces[i].key, recalled[i]);
        }
    }
}

bool Recollection::anySighting(const Indexes& members,
                               const std::function<bool(const Sighting&, const Twin&)>& test) const {
    return std::ranges::any_of(seen_.of(members),
                               [&](const Twin& twin) { return test(sightings_[twin.number], twin); });
}

bool Recollection::wasSeenBefore(const Indexes& members, const Event& unblinding) const {
    return anySighting(members, [&](const Sighting& sighting, const Twin&) {
        return sighting.event == &unblinding ? sighting.source == Source::Learned
                                             : !history_.knewOf(*sighting.event, unblinding);
    });
}

bool Recollection::wasJudgedBy(const Indexes& members, const std::string& gate) const {
    return anySighting(members, [&](const Sighting& sighting, const Twin&) { return sighting.gate == gate; });
}

bool Recollection::isOwnRow(const Sighting& sighting, const Twin& twin) const {
    return twin.hasSameMembers() && sighting.verdict != Verdict::NotRun && sighting.study.empty() &&
           history_.isOwn(*sighting.event);
}

bool Recollection::hasListed(const Indexes& members) const {
    return anySighting(members, [&](const Sighting& sighting, const Twin& twin) { return isOwnRow(sighting, twin); });
}

bool Recollection::hasListed(const Indexes& members, const std::string& gate, Verdict verdict) const {
    return anySighting(members, [&](const Sighting& sighting, const Twin& twin) {
        return isOwnRow(sighting, twin) && sighting.gate == gate && sighting.verdict == verdict;
    });
}

std::string Recollection::whyLate(const Indexes& members, const std::string& gate, Verdict verdict) const {
    if (!isAGatesVerdict(verdict)) {
        return "";
    }
    // Of each other gate, what it said of the closest twin, since twins may differ under one and the same gate.
    std::map<std::string, std::pair<double, const Sighting*>> closest;
    const Sighting* first = nullptr;
    const Event* listed = nullptr; // under this gate; a neighbour's word counts only until then
    for (const Twin& twin : seen_.of(members)) {
        const Sighting& sighting = sightings_[twin.number];
        first = first == nullptr && sighting.verdict != Verdict::NotRun ? &sighting : first;
        if (sighting.gate == gate) {
            listed = listed == nullptr && twin.hasSameMembers() ? sighting.event : listed;
        } else if (isAGatesVerdict(sighting.verdict) &&
                   (sighting.study.empty() || listed == nullptr || listed == sighting.event) &&
                   twin.closeness >= closest[sighting.gate].first) {
            auto& best = closest[sighting.gate];
            if (twin.closeness > best.first || sighting.verdict != verdict) { // of equally close ones, any may object
                best = {twin.closeness, &sighting};
            }
        }
    }
    for (const auto& [other, found] : closest) {
        if (const Sighting& then = *found.second; then.verdict != verdict) {
            return then.study.empty()
                       ? fmt::format("the deciding gate changed after it was shown as {}", spellingOf(then.verdict))
                       : fmt::format("another gate had shown it as {} in the study {}", spellingOf(then.verdict),
                                     inQuotes(then.study));
        }
    }
    return first != nullptr && first->verdict == Verdict::Readout
               ? "the deciding gate was chosen after its signals were shown"
               : "";
}

std::vector<const Disclosure*> Recollection::firstDisclosuresOf(const Indexes& members) const {
    std::vector<const Recorded<Disclosure>*> first;
    for (const Twin& twin : labelled_.of(members)) {
        const Recorded<Disclosure>* next = labels_[twin.number].disclosure;
        if (std::ranges::none_of(first, [&](const Recorded<Disclosure>* earlier) {
                return earlier == next || history_.knewOf(*next->event, *earlier->event);
            })) {
            first.push_back(next);
        }
    }
    return {first.begin(), first.end()};
}

bool Recollection::hasDisclosed(const Indexes& members) const {
    return std::ranges::any_of(labelled_.of(members), [&](const Twin& twin) {
        const Recorded<Disclosure>& disclosure = *labels_[twin.number].disclosure;
        return twin.hasSameMembers() && disclosure.study.empty() && history_.isOwn(*disclosure.event);
    });
}

bool Recollection::hasTaken(const std::string& origin) const {
    return std::ranges::count(disclosures_, origin, &Disclosure::origin) > 0;
}

Names Recollection::keysOfLabelledTwins(const Indexes& members, double closeness) const {
    Names keys;
    for (const Twin& twin : labelled_.of(members)) {
        if (twin.closeness >= closeness) {
            keys.push_back(labels_[twin.number].key);
        }
    }
    return keys;
}

const std::string& Recollection::keyNow(const std::string& key) const {
    const auto found = keysNow_.find(key);
    return found == keysNow_.end() ? key : found->second;
}

} // namespace gatehouse::clusters
