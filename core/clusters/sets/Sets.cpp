// Finding, storing and reading back sets. MakeSets.cpp makes them.
#include "core/clusters/sets/Sets.h"

namespace gatehouse::clusters {
namespace {

ClusterSet parseStoredSet(const std::string& text, const std::string& file, const Items& items) {
    auto stored = fromJson<StoredSet>(parseJson(text, file), file);
    ClusterSet set{.gaveUp = stored.gaveUp};
    for (auto& [cluster, ids] : stored.clusters) {
        auto members = items.find(ids);
        if (!members) {
            throw Refusal(file, "names items that the corpus lacks. Restore it from version control.");
        }
        set.clusters.emplace_back(std::move(cluster)).members = std::move(*members);
    }
    return set;
}

} // namespace

Sets::Sets(const Plan& plan, const Corpus& corpus, const FileSets& files, const Fingerprints& prints,
           const History& history, SealedSets sealed, Measurer& measurer, Job& job)
    : plan_(plan), corpus_(corpus), files_(files), prints_(prints), history_(history), sealed_(std::move(sealed)),
      measurer_(measurer), job_(job) {}

std::string Sets::fileOf(const SetSpec& spec) const {
    // Named by what it is, so that renaming a set finds the same clusters.
    return fmt::format("sets/set{}.json", prints_.ofSet(spec));
}

const std::optional<ClusterSet>& Sets::get(const SetSpec& spec) {
    if (!sets_.contains(spec.name)) {
        const std::string file = fileOf(spec);
        std::optional<ClusterSet> set;
        if (history_.has(file) || sealed_.contains(file)) {
            set = parseStoredSet(history_.has(file) ? history_.text(file) : sealed_.at(file), file, corpus_.items);
        } else {
            set = make(spec);
        }
        // Only named sets become rows, and only rows need keys.
        if (set && findNamed(plan_.sets, spec.name) != nullptr) {
            std::set<std::string> keys;
            for (Cluster& cluster : set->clusters) {
                cluster.key = corpus_.items.keyOf(cluster.members);
            }
            std::erase_if(set->clusters, [&](const Cluster& cluster) { return !keys.insert(cluster.key).second; });
            settleStops(spec, *set);
        }
        sets_[spec.name] = std::move(set);
    }
    return sets_.at(spec.name);
}

// Only the sets that it came from can tell whether a cluster has grown, and whether it is still as it grew.
void Sets::settleStops(const SetSpec& spec, ClusterSet& set) {
    if (std::ranges::all_of(set.clusters, [](const Cluster& cluster) { return cluster.stop == Stop::NotGrown; })) {
        return;
    }
    std::map<std::string_view, const Cluster*> before;
    for (const std::string& name : spec.parents) {
        const ClusterSet* parent = find(name);
        if (parent == nullptr) {
            return;
        }
        for (const Cluster& cluster : parent->clusters) {
            before.try_emplace(cluster.key, &cluster);
        }
    }
    for (Cluster& cluster : set.clusters) {
        const auto same = before.find(cluster.key);
        if (spec.form != Form::Grow) {
            cluster.stop = same == before.end() ? Stop::NotGrown : same->second->stop;
        } else if (same != before.end() && same->second->label == cluster.label) {
            cluster.stop = cluster.stop == Stop::Gate ? Stop::GateAtOnce : Stop::NotGrown;
        }
    }
}

const ClusterSet* Sets::find(const std::string& name) {
    const auto& set = get(requireNamed(plan_.sets, name, "set"));
    return set ? &*set : nullptr;
}

const ClusterSet& Sets::require(const std::string& name) {
    if (const ClusterSet* set = find(name)) {
        return *set;
    }
    throw Refusal(fmt::format(
        "The set {} is made with a gate that uses FIT, and the judge has not answered yet. Run the judge first.",
        inQuotes(name)));
}

std::vector<const Cluster*> Sets::candidatesOf(const ClusterSet& set) const {
    std::vector<const Cluster*> candidates;
    for (const Cluster& cluster : set.clusters) {
        if (measurer_.isCandidate(cluster.members)) {
            candidates.push_back(&cluster);
        }
    }
    return candidates;
}

std::vector<Partition> Sets::runs() {
    std::vector<Partition> partitions;
    for (const SetSpec& run : plan_.stability) {
        const auto& clusters = run.form == Form::File ? files_.at(run.name).clusters : get(run).value().clusters;
        std::ranges::transform(clusters, std::back_inserter(partitions.emplace_back()), &Cluster::members);
    }
    return partitions;
}

RunLabels Sets::runLabels() {
    RunLabels labels;
    for (const Partition& run : runs()) {
        Indexes& ofItem = labels.emplace_back(corpus_.items.size(), StringIndex::none);
        for (std::uint32_t cell = 0; cell < run.size(); ++cell) {
            for (const std::uint32_t item : run[cell]) {
                ofItem[item] = cell;
            }
        }
    }
    return labels;
}

void Sets::forgetWaiting() {
    std::erase_if(sets_, [](const auto& entry) { return !entry.second; });
    unjudged_.clear();
}

std::vector<const SetSpec*> Sets::made() const {
    std::vector<const SetSpec*> specs;
    for (const auto& [name, set] : sets_) {
        const SetSpec* named = findNamed(plan_.sets, name);
        if (set) {
            specs.push_back(named != nullptr ? named : findNamed(plan_.stability, name));
        }
    }
    return specs;
}

Output Sets::stored(const SetSpec& spec) const {
    const ClusterSet& set = *sets_.at(spec.name);
    std::string text = compactJson({{"format", storedFormat}, {"set", spec.name}, {"gave_up", set.gaveUp}});
    text.back() = ',';
    text += R"("clusters":[)";
    for (const Cluster& cluster : set.clusters) {
        const StoredSet::Item entry{cluster, corpus_.items.idsOf(cluster.members)};
        text += (&cluster == set.clusters.data() ? "\n" : ",\n") + compactJson(entry);
    }
    return {fileOf(spec), text + "\n]}\n"};
}

std::string rowNameOf(const std::string& set, const Cluster& cluster) {
    return set + "/" + cluster.label;
}

} // namespace gatehouse::clusters
