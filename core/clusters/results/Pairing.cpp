#include "core/clusters/results/Pairing.h"

#include "core/report/Report.h"
#include "core/stats/Kernels.h"

#include <bit>

namespace gatehouse::clusters {
namespace {

/// One to an item.
using ItemHashes = std::vector<std::uint64_t>;

// SplitMix64's last step. These hashes go into the ledger, so they must be the same on every system.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

// FNV-1a.
std::uint64_t hashOfText(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    }
    return hash;
}

ItemHashes hashesOfRows(const Matrix& vectors) {
    std::vector<float> weights(vectors.columns());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = static_cast<float>(scrambled(i + 1) >> 40U);
    }
    ItemHashes hashes(vectors.rows());
    for (std::size_t row = 0; row < hashes.size(); ++row) {
        hashes[row] = std::bit_cast<std::uint64_t>(dot(vectors.row(row), weights));
    }
    return hashes;
}

ItemHashes hashesOfLabels(const FileSet& set, std::size_t items) {
    ItemHashes hashes(items);
    for (const Cluster& cluster : set.clusters) {
        const std::uint64_t hash = hashOfText(cluster.label);
        for (const std::uint32_t item : cluster.members) {
            hashes[item] = hash;
        }
    }
    return hashes;
}

/// Identifies the pairs, whatever their order.
std::string hashOfPairs(const ItemHashes& firsts, const ItemHashes& seconds) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        sum += scrambled(scrambled(firsts[i]) + seconds[i]);
    }
    return std::to_string(sum);
}

/// What a file gave to which item. No part depends on the order of the rows.
struct Pairing {
    std::string file;
    /// What the file holds, and the texts and ids that there are.
    std::string content;
    std::string texts;
    std::string ids;
    /// Which text, and which id, has which part of the content.
    std::string byText;
    std::string byId;

    /// The ids tell of a sorting when texts were also edited, and the texts when ids were also numbered anew.
    bool contradicts(const Pairing& earlier) const {
        return file == earlier.file && content == earlier.content && byText != earlier.byText &&
               (texts == earlier.texts || (ids == earlier.ids && byId != earlier.byId));
    }
    bool operator==(const Pairing&) const = default;
};

Json pairingJson(const Pairing& pairing) {
    return {{"file", pairing.file}, {"content", pairing.content}, {"texts", pairing.texts},
            {"ids", pairing.ids},   {"by_text", pairing.byText},  {"by_id", pairing.byId}};
}

std::vector<Pairing> recordedPairings(const Archive& archive) {
    std::vector<Pairing> pairings;
    for (const Event& event : archive.events()) {
        for (const Json& json : memberOf(memberOf(event.detail, "seen"), pairingsKey)) {
            pairings.push_back({textOf(json, "file"), textOf(json, "content"), textOf(json, "texts"),
                                textOf(json, "ids"), textOf(json, "by_text"), textOf(json, "by_id")});
        }
    }
    return pairings;
}

std::vector<std::pair<const char*, std::string>> vectorFilesOf(const Plan& plan) {
    std::vector<std::pair<const char*, std::string>> files{{"vectors", plan.vectors.file}};
    if (plan.prose) {
        files.emplace_back("prose_vectors", plan.prose->file);
    }
    return files;
}

std::string sortedApart(const std::string& file, const Plan& plan) {
    return fmt::format("{} and {} no longer line up: since an earlier report, one was sorted or renumbered without the "
                       "other. Put them back in the same order. If it was the earlier report that had them wrong, give "
                       "{} a new name, and amend the plan.",
                       file, plan.items.file, file);
}

/// A stored set lists each cluster's members in the order that the items had.
bool isStoredInAnotherOrder(const Workbench& bench, const std::string& file) {
    const Json set = bench.archive.json(file);
    return std::ranges::any_of(memberOf(set, "clusters"), [&](const Json& cluster) {
        Indexes rows;
        for (const std::string& id : textsOf(memberOf(cluster, "members"))) {
            rows.push_back(bench.corpus.items.ids.find(id));
        }
        std::erase(rows, StringIndex::none);
        return !std::ranges::is_sorted(rows);
    });
}

/// For a history that records no pairing.
void checkAgainstStoredSets(const Workbench& bench, const Inputs& inputs, Document& plan) {
    const Report report = parseReport(bench.archive.text(reportFile));
    const auto hashes = inputs.hashes();
    const auto isUnchanged = [&](const std::string& file) {
        return report.inputs.contains(file) && report.inputs.at(file) == hashes.at(file);
    };
    const auto isReordered = [&](const Json& set) {
        return bench.archive.has(textOf(set, "file")) && isStoredInAnotherOrder(bench, textOf(set, "file"));
    };
    for (const auto& [key, file] : vectorFilesOf(bench.plan)) {
        if (isUnchanged(file) && !isUnchanged(bench.plan.items.file) &&
            std::ranges::any_of(memberOf(report.details, "sets"), isReordered)) {
            plan.fault(key, sortedApart(file, bench.plan));
        }
    }
}

} // namespace

Json checkPairings(const Workbench& bench, const Inputs& inputs, Document& plan) {
    const Items& items = bench.corpus.items;
    ItemHashes texts;
    ItemHashes ids;
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        texts.push_back(hashOfText(items.texts[item]));
        ids.push_back(hashOfText(items.ids[item]));
    }
    const Pairing shared{.texts = hashOfPairs(texts, texts), .ids = hashOfPairs(ids, ids)};
    const std::vector<Pairing> recorded = recordedPairings(bench.archive);
    Json fresh = Json::array();
    std::set<std::string> faulted;
    const auto check = [&](const std::string& path, const std::string& file, const ItemHashes& given, bool followsIds) {
        const std::string byId = hashOfPairs(ids, given);
        const Pairing now{
            file, followsIds ? byId : hashOfPairs(given, given), shared.texts, shared.ids, hashOfPairs(texts, given),
            byId};
        if (contains(recorded, now)) {
            return;
        }
        fresh.push_back(pairingJson(now));
        if (std::ranges::any_of(recorded, [&](const Pairing& earlier) { return now.contradicts(earlier); }) &&
            faulted.insert(file).second) {
            plan.fault(path, sortedApart(file, bench.plan));
        }
    };

    check("vectors", bench.plan.vectors.file, hashesOfRows(bench.corpus.vectors), false);
    if (bench.plan.prose) {
        check("prose_vectors", bench.plan.prose->file, hashesOfRows(bench.corpus.prose), false);
    }
    for (const auto* list : {&bench.plan.sets, &bench.plan.stability}) {
        for (const SetSpec& set : *list) {
            if (set.form == Form::File && set.table.file != bench.plan.items.file) {
                check(set.path, set.table.file, hashesOfLabels(bench.files.at(set.name), items.size()), true);
            }
        }
    }
    if (recorded.empty() && bench.archive.has(reportFile)) {
        Problems lost; // `verify` names a file that is lost
        collectRefusal(lost, [&] { checkAgainstStoredSets(bench, inputs, plan); });
    }
    return fresh;
}

} // namespace gatehouse::clusters
