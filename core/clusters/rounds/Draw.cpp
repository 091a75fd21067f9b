#include "core/clusters/rounds/Draw.h"

#include "core/clusters/rounds/Levelling.h"
#include "core/clusters/rounds/OfferedNames.h"
#include "core/io/Sha256.h"
#include "core/stats/Random.h"

#include <QRandomGenerator>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t mostOnASheet = 20'000;

std::vector<MappedCluster> pooledClusters(LoadedStudy& loaded, const RoundSpec& round) {
    std::set<std::string> seen = loaded.history.seenKeys();
    for (const RoundSpec& earlier : loaded.plan.rounds) { // an abandoned round's map shows clusters that have no label
        if (const std::string file = mapFileOf(earlier.name); loaded.history.has(file)) {
            std::ranges::transform(loaded.history.read<HiddenMap>(file).clusters, std::inserter(seen, seen.end()),
                                   &MappedCluster::key);
        }
    }
    std::vector<MappedCluster> pooled;
    StringIndex keys;
    for (const std::string& set : round.sets) {
        for (const Cluster* cluster : loaded.sets.candidatesOf(loaded.sets.require(set))) {
            const std::uint32_t number = keys.add(cluster->key);
            if (number == pooled.size()) {
                pooled.push_back(
                    {.key = cluster->key,
                     .seenBefore = (seen.contains(cluster->key) || loaded.memory.wasSeen(cluster->members)) &&
                                   !loaded.known.contains(cluster->key),
                     .members = loaded.corpus.items.idsOf(cluster->members)});
            }
            pooled[number].places.push_back(
                {set, {.label = cluster->label, .baseline = cluster->baseline, .stop = cluster->stop}});
        }
    }
    return pooled;
}

// Unblinding either round would give away the other's cluster.
void refuseSharedClusters(LoadedStudy& loaded, const RoundSpec& round, const std::vector<MappedCluster*>& fresh) {
    Twins ours;
    for (const MappedCluster* cluster : fresh) {
        ours.add(recallByIds(loaded.corpus.items, cluster->members));
    }
    for (const RoundSpec& other : loaded.plan.rounds) {
        if (loaded.history.statusOf(other.name) != RoundStatus::Drawn) {
            continue;
        }
        for (const MappedCluster& theirs : pooledClusters(loaded, other)) {
            if (!loaded.known.contains(theirs.key) &&
                !ours.of(recallByIds(loaded.corpus.items, theirs.members)).empty()) {
                throw Refusal(fmt::format("Round {} shares clusters with {}, whose sheet is out. Unblind that round "
                                          "first; the shared clusters then keep their labels.",
                                          inQuotes(round.name), inQuotes(other.name)));
            }
        }
    }
}

// A letter, a digit and a letter: no spreadsheet takes that for a number or a date.
std::string newTag(Random& random, const History& history) {
    constexpr std::string_view letters = "ABCDFGHJKLMNPRSTUVWXYZ";
    const auto letter = [&] { return letters[random.below(letters.size())]; };
    for (;;) {
        const std::string tag{letter(), static_cast<char>('2' + random.below(8)), letter()};
        if (std::ranges::count(history.sheets(), tag, &SheetDetail::tag) == 0) {
            return tag;
        }
    }
}

SealedSets unstoredSets(const Plan& plan, const History& history, Sets& sets, const RoundSpec& round) {
    SealedSets unstored;
    for (const std::string& name : plan.withAncestors(round.sets)) {
        sets.require(name);
        if (const SetSpec& spec = *findNamed(plan.sets, name); !history.has(sets.fileOf(spec))) {
            unstored[sets.fileOf(spec)] = sets.stored(spec).bytes;
        }
    }
    return unstored;
}

/// The round's sets, and those whose clusters they pass on unchanged, as a union does.
std::vector<Origin> originsOf(LoadedStudy& loaded, Names sets, const std::vector<MappedCluster*>& fresh) {
    std::vector<Origin> origins;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const SetSpec& spec = *findNamed(loaded.plan.sets, sets[i]);
        if (spec.form == Form::Union || spec.form == Form::Sample || spec.form == Form::Accept) {
            std::ranges::for_each(spec.parents, [&](const std::string& parent) { addOnce(sets, parent); });
        }
        std::set<std::string_view> keys;
        for (const Cluster& cluster : loaded.sets.require(spec.name).clusters) {
            keys.insert(cluster.key);
        }
        std::ranges::transform(fresh, std::back_inserter(origins.emplace_back()),
                               [&](const MappedCluster* cluster) { return keys.contains(cluster->key); });
    }
    return origins;
}

void requireSomethingToLabel(const RoundSpec& round, std::size_t pooled, std::size_t fresh) {
    const std::string name = "Round " + inQuotes(round.name);
    if (pooled == 0) {
        throw Refusal(name + " has no candidate to label. Loosen the candidate conditions, or give it other sets.");
    }
    if (fresh == 0) {
        throw Refusal(name + " has only clusters that are labelled already, so it would test nothing afresh. Give it "
                             "fresh sets, or score the old labels with \"labels_from\".");
    }
    if (fresh > mostOnASheet) {
        throw Refusal(
            fmt::format("{} has more than the limit of {}. Label a sample.", name, counted(mostOnASheet, "cluster")));
    }
}

} // namespace

Drawing drawRound(LoadedStudy& loaded, const RoundSpec& round, const std::string& secret) {
    HiddenMap map{round.name, sha256("salt " + secret), loaded.corpus.contentId, pooledClusters(loaded, round)};
    std::vector<MappedCluster*> fresh;
    for (MappedCluster& cluster : map.clusters) {
        if (!loaded.known.contains(cluster.key)) {
            fresh.push_back(&cluster);
        }
    }
    requireSomethingToLabel(round, map.clusters.size(), fresh.size());
    refuseSharedClusters(loaded, round, fresh);

    struct Showing {
        std::string* id;
        Names texts;
    };
    Random random(seedFrom("sheet", secret));
    random.shuffle(fresh);
    std::vector<std::size_t> counts(fresh.size());
    std::ranges::transform(fresh, counts.begin(),
                           [&](const MappedCluster* cluster) { return std::min(cluster->members.size(), round.show); });
    counts = levelledCounts(std::move(counts), originsOf(loaded, round.sets, fresh), random);
    std::vector<Showing> showings;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        Names texts;
        for (const std::string& member : fresh[i]->members) {
            texts.push_back(loaded.corpus.items.texts[loaded.corpus.items.ids.find(member)]);
        }
        random.shuffle(texts);
        texts.resize(counts[i]);
        showings.push_back({&fresh[i]->id, texts});
        if (i < round.repeats) {
            random.shuffle(texts);
            showings.push_back({&fresh[i]->repeat, texts});
        }
    }
    random.shuffle(showings);

    Sheet sheet{.round = round.name, .scale = round.scale, .names = offeredNames(loaded)};
    const std::string tag = newTag(random, loaded.history);
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(showings.size()).size());
    for (Showing& showing : showings) {
        *showing.id = fmt::format("{}-{:0{}}", tag, sheet.clusters.size() + 1, digits);
        sheet.clusters.push_back({*showing.id, std::move(showing.texts)});
    }
    for (MappedCluster* cluster : fresh) { // the first showing counts, so that agreement needs no map
        if (!cluster->repeat.empty() && cluster->repeat < cluster->id) {
            std::swap(cluster->id, cluster->repeat);
        }
    }
    SealedMap sealed{.sets = unstoredSets(loaded.plan, loaded.history, loaded.sets, round)};
    map.printOfVectors = loaded.tracer.printOfVectors();
    map.setsSha256 = sha256(compactJson(sealed.sets));
    sealed.mapText = prettyJson(map);
    sheet.mapSha256 = sha256(sealed.mapText);
    return {std::move(sheet), std::move(sealed)};
}

std::string newSecret() {
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->fillRange(words.data(), words.size());
    return sha256({reinterpret_cast<const char*>(words.data()), sizeof words});
}

} // namespace gatehouse::clusters
