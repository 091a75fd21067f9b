#include "core/clusters/signals/Measurer.h"

#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/signals/Geometry.h"

#include <cmath>

namespace gatehouse::clusters {

double pairsTogether(const RunLabels& runs, const Indexes& members) {
    std::uint64_t pairs = 0;
    Indexes labels(members.size());
    for (const Indexes& run : runs) {
        std::ranges::transform(members, labels.begin(), [&](std::uint32_t item) { return run[item]; });
        std::ranges::sort(labels);
        for (std::size_t i = 1, earlier = 0; i < labels.size() && labels[i] != StringIndex::none; ++i) {
            earlier = labels[i] == labels[i - 1] ? earlier + 1 : 0;
            pairs += 2 * earlier;
        }
    }
    return static_cast<double>(pairs);
}

Measurer::Measurer(const Plan& plan, const Corpus& corpus, const Replies& replies, std::function<RunLabels()> runs,
                   ClustersOfSet clustersOf, Job& job)
    : plan_(plan), corpus_(corpus), replies_(replies), makeRuns_(std::move(runs)), clustersOf_(std::move(clustersOf)),
      job_(job), names_(signalNames(plan)), null_(plan, corpus) {}

bool Measurer::isCandidate(const Indexes& members) const {
    return countsOf(members, corpus_.items.storyOf).meet(plan_.candidate);
}

const Words& Measurer::words() {
    return words_ ? *words_ : words_.emplace(corpus_.items.texts, corpus_.stopwords, job_);
}

const RunLabels& Measurer::runs() {
    return runs_ ? *runs_ : runs_.emplace(makeRuns_());
}

// By key, so that a cluster keeps its number in every set that it is passed on to.
void Measurer::placeRowsOf(const OwnSignalSpec& spec) {
    std::map<std::string, double> byKey;
    for (auto [set, unplaced] : corpus_.ownSignals.at(spec.name).ofRow) {
        for (const Cluster& cluster : clustersOf_(set)) {
            const auto given = unplaced.extract(cluster.label);
            if (given && byKey.try_emplace(cluster.key, given.mapped()).first->second != given.mapped()) {
                throw Refusal(spec.table.file,
                              inQuotes(set + "/" + cluster.label) +
                                  " has the same members as another row, and another number. Make them agree.");
            }
        }
        if (!unplaced.empty()) {
            throw Refusal(spec.table.file, fmt::format("there is no row {}. Name rows as the table of clusters does.",
                                                       inQuotes(set + "/" + unplaced.begin()->first)));
        }
    }
    ownByKey_[spec.name] = std::move(byKey);
}

double Measurer::ownValueOf(const std::string& signal, const Cluster& cluster) const {
    if (const auto rows = ownByKey_.find(signal); rows != ownByKey_.end()) {
        const auto found = rows->second.find(cluster.key);
        return found == rows->second.end() ? std::nan("") : found->second;
    }
    const std::vector<double>& ofItem = corpus_.ownSignals.at(signal).ofItem;
    double sum = 0;
    for (const std::uint32_t item : cluster.members) {
        sum += ofItem.at(item);
    }
    return sum / static_cast<double>(cluster.members.size());
}

void Measurer::prepare(const Names& wanted, const std::set<std::size_t>& sizes) {
    for (const OwnSignalSpec& own : plan_.ownSignals) {
        if (!own.rowField.empty() && contains(wanted, own.name) && !ownByKey_.contains(own.name)) {
            placeRowsOf(own);
        }
    }
    if (sizes.empty()) {
        return;
    }
    if (drawsOn(wanted, SignalSource::StabilityRuns)) {
        runs();
    }
    if (drawsOn(wanted, SignalSource::Prose) && !proseMean_) {
        proseMean_ = corpusMeanAcrossStories(corpus_.prose, corpus_.items.storyOf);
    }
    job_.forEach(2, [&](std::size_t part) {
        if (part == 0 && drawsOn(wanted, SignalSource::RandomSets)) {
            null_.prepare(sizes, job_);
        } else if (part == 1 && drawsOn(wanted, SignalSource::Words)) {
            words();
        }
    });
}

Values Measurer::measure(const Cluster& cluster, const Names& wanted) const {
    const Indexes& members = cluster.members;
    const PairSums sums(corpus_.vectors, corpus_.items.storyOf, members);
    ClusterFacts facts = sums.counts().facts();
    facts.all = sums.meanOfAll();
    facts.across = sums.meanAcrossStories();
    facts.within = sums.meanWithinStories();
    facts.baseline = cluster.baseline.value_or(std::nan(""));
    Values values = sums.counts().values();
    setSignals(SignalSource::Pairs, facts, values);
    const auto ifWanted = [&](SignalSource source, const auto& work) {
        if (drawsOn(wanted, source)) {
            work();
            setSignals(source, facts, values);
        }
    };
    ifWanted(SignalSource::WeakestMember,
             [&] { facts.weakest = facts.stories > 1 ? weakestMember(sums, members).second : std::nan(""); });
    ifWanted(SignalSource::RandomSets,
             [&] { std::tie(facts.zScore, facts.shareBelow) = null_.compare(facts.across, members.size()); });
    ifWanted(SignalSource::Prose, [&] {
        facts.proseGain = PairSums(corpus_.prose, corpus_.items.storyOf, members).meanAcrossStories() - *proseMean_;
    });
    ifWanted(SignalSource::StabilityRuns, [&] {
        facts.together =
            pairsTogether(*runs_, members) / static_cast<double>(runs_->size() * members.size() * (members.size() - 1));
    });
    ifWanted(SignalSource::Words, [&] {
        const WordSignals found = words_->signalsOf(members);
        facts.tellingWord = found.s6;
        facts.dominantWord = found.w;
    });
    for (const OwnSignalSpec& own : plan_.ownSignals) {
        if (contains(wanted, own.name)) {
            // Twelve digits, not six decimals: it may be a p-value, and only the noise of the sum must go.
            values.set(own.name,
                       parseNumber(fmt::format("{:.12g}", ownValueOf(own.name, cluster))).value_or(std::nan("")));
        }
    }
    for (const std::string& judge : judgesAmong(wanted)) {
        if (const Reply* reply = replies_.find(judge, cluster.key)) {
            values.set(std::string(fitPrefix) + judge, rounded(reply->fit(), signalDecimals));
        }
    }
    return values;
}

std::vector<Values> Measurer::measureAll(const std::vector<const Cluster*>& clusters, const Names& wanted) {
    std::set<std::size_t> sizes;
    for (const Cluster* cluster : clusters) {
        sizes.insert(cluster->members.size());
    }
    prepare(wanted, sizes);
    std::vector<Values> values(clusters.size());
    job_.forEach(clusters.size(), [&](std::size_t i) { values[i] = measure(*clusters[i], wanted); });
    return values;
}

} // namespace gatehouse::clusters
