#include "core/clusters/results/Pairing.h"

#include "core/clusters/history/ItemHashes.h"
#include "core/clusters/results/ReportDetails.h"
#include "core/io/Sha256.h"

#include <cmath>
#include <cstdlib>

namespace gatehouse::clusters {
namespace {

ItemHashes hashesOfLabels(const FileSet& set, std::size_t items) {
    ItemHashes hashes(items);
    for (const Cluster& cluster : set.clusters) {
        const std::uint64_t hash = hashOfBytes(cluster.label);
        for (const std::uint32_t item : cluster.members) {
            hashes[item] += hash; // clusters may overlap
        }
    }
    return hashes;
}

struct PairedRows {
    const ItemHashes& ids;
    const ItemHashes& texts;
    const ItemHashes& given;

    /// The first, and others ever closer to the last: an item that comes or goes shifts all those after it.
    std::vector<Pairing::Item> sample() const {
        std::vector<Pairing::Item> items;
        for (std::size_t left = ids.size(); left > 0; left = left > 2 ? std::max<std::size_t>(2, left / 3) : left - 1) {
            const std::size_t row = ids.size() - left;
            const bool isUnique = std::ranges::count(texts, texts[row]) == 1;
            items.push_back(
                {std::to_string(ids[row]), isUnique ? std::to_string(texts[row]) : "", std::to_string(given[row])});
        }
        return items;
    }

    /// Looks for it by its text, since ids may be numbered anew, and by its id if the text was edited.
    bool hasMoved(const Pairing::Item& item) const {
        for (const auto& [hashes, written] : {std::pair{&texts, &item.text}, {&ids, &item.id}}) {
            const std::uint64_t hash = std::strtoull(written->c_str(), nullptr, 10);
            if (std::ranges::count(*hashes, hash) == 1) {
                const auto row = static_cast<std::size_t>(std::ranges::find(*hashes, hash) - hashes->begin());
                return std::to_string(given[row]) != item.vector;
            }
        }
        return false;
    }
};

/// The ids tell of a sorting when texts were also edited, the texts when ids were also numbered anew, and the sample
/// when items also came and went.
bool contradicts(const Pairing& now, const PairedRows& rows, const Pairing& earlier) {
    return now.file == earlier.file && now.content == earlier.content && now.byText != earlier.byText &&
           (now.texts == earlier.texts || (now.ids == earlier.ids && now.byId != earlier.byId) ||
            std::ranges::any_of(earlier.sample, [&](const Pairing::Item& item) { return rows.hasMoved(item); }));
}

std::vector<std::pair<const char*, std::string>> vectorFilesOf(const Plan& plan) {
    std::vector<std::pair<const char*, std::string>> files{{"vectors", plan.vectors.file}};
    if (plan.prose) {
        files.emplace_back("prose_vectors", plan.prose->file);
    }
    return files;
}

std::string sortedApart(const std::string& file, const Plan& plan) {
    return fmt::format(
        "{} and {} no longer line up: since an earlier report, one was sorted, shifted or renumbered without the "
        "other. Put them back in the same order. If it was the earlier report that had them wrong, give "
        "{} a new name, and amend the plan.",
        file, plan.items.file, file);
}

/// A stored set lists each cluster's members in the order that the items had.
bool isInAnotherOrder(const StoredSet& set, const Items& items) {
    return std::ranges::any_of(set.clusters, [&](const StoredSet::Item& cluster) {
        Indexes rows;
        for (const std::string& id : cluster.members) {
            rows.push_back(items.ids.find(id));
        }
        std::erase(rows, StringIndex::none);
        return !std::ranges::is_sorted(rows);
    });
}

/// For a history that records no pairing.
void checkAgainstStoredSets(const Plan& plan, const History& history, const Items& items, const Inputs& inputs,
                            Document& document) {
    const Report report = parseReport(history.text(reportFile));
    const auto hashes = inputs.hashes();
    const auto isUnchanged = [&](const std::string& file) {
        return report.inputs.contains(file) && report.inputs.at(file) == hashes.at(file);
    };
    const auto isReordered = [&](const SetSummary& set) {
        return history.has(set.file) && isInAnotherOrder(history.read<StoredSet>(set.file), items);
    };
    for (const auto& [key, file] : vectorFilesOf(plan)) {
        if (isUnchanged(file) && !isUnchanged(plan.items.file) &&
            std::ranges::any_of(report.detailsAs<ReportDetails<>>().sets, isReordered)) {
            document.fault(key, sortedApart(file, plan));
        }
    }
}

constexpr const char* embeddedFile = "embedded.sha256";

std::string hashOfTexts(const Names& texts) {
    return sha256(joined(texts, std::string(1, '\0')));
}

void checkTextsEmbedded(const Plan& plan, const Path& study, const Items& items, const Inputs& inputs,
                        Document& document) {
    const auto noted = readIfPresent(study / embeddedFile, embeddedFile);
    if (noted && viewOf(*noted).starts_with(inputs.hashes().at(plan.vectors.file)) &&
        viewOf(*noted).find(hashOfTexts(items.texts)) == std::string_view::npos) {
        document.fault("vectors", fmt::format("{} was made before {} was sorted or edited. Delete it, and embed again.",
                                              plan.vectors.file, plan.items.file));
    }
}

} // namespace

void noteTextsEmbedded(const Path& study, const Path& vectors, const Names& texts) {
    writeFile(study / embeddedFile, fmt::format("{} {}\n", sha256(viewOf(readFile(vectors))), hashOfTexts(texts)));
}

std::vector<Pairing> checkPairings(const Plan& plan, const History& history, const Corpus& corpus,
                                   const FileSets& files, const Inputs& inputs, Document& document) {
    const Items& items = corpus.items;
    ItemHashes texts;
    ItemHashes ids;
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        texts.push_back(hashOfBytes(items.texts[item]));
        ids.push_back(hashOfBytes(items.ids[item]));
    }
    const Pairing shared{.texts = hashOfPairs(texts, texts), .ids = hashOfPairs(ids, ids)};
    std::vector<Pairing> recorded;
    for (const Shown& report : history.shown()) {
        std::ranges::copy(report.pairings, std::back_inserter(recorded));
    }
    std::vector<Pairing> fresh;
    std::set<std::string> faulted;
    const auto check = [&](const std::string& path, const std::string& file, const ItemHashes& given, bool followsIds) {
        const std::string byId = hashOfPairs(ids, given);
        const PairedRows rows{ids, texts, given};
        const Pairing now{file,
                          followsIds ? byId : hashOfPairs(given, given),
                          shared.texts,
                          shared.ids,
                          hashOfPairs(texts, given),
                          byId,
                          followsIds ? std::vector<Pairing::Item>{} : rows.sample()};
        if (contains(recorded, now)) {
            return;
        }
        fresh.push_back(now);
        if (std::ranges::any_of(recorded, [&](const Pairing& earlier) { return contradicts(now, rows, earlier); }) &&
            faulted.insert(file).second) {
            document.fault(path, sortedApart(file, plan));
        }
    };

    check("vectors", plan.vectors.file, hashesOfRows(corpus.vectors), false);
    if (plan.prose) {
        check("prose_vectors", plan.prose->file, hashesOfRows(corpus.prose), false);
    }
    for (const auto* list : {&plan.sets, &plan.stability}) {
        for (const SetSpec& set : *list) {
            if (set.form == Form::File && set.table.file != plan.items.file) {
                check(set.path, set.table.file, hashesOfLabels(files.at(set.name), items.size()), true);
            }
        }
    }
    for (const OwnSignalSpec& spec : plan.ownSignals) {
        if (spec.rowField.empty() && spec.table.file != plan.items.file) {
            ItemHashes numbers(items.size());
            std::ranges::transform(corpus.ownSignals.at(spec.name).ofItem, numbers.begin(),
                                   [](double number) { return std::isnan(number) ? 0 : hashOfBytes(exact(number)); });
            check("signals." + spec.name, spec.table.file, numbers, !spec.table.fields.byRow());
        }
    }
    if (!history.has(reportFile)) {
        checkTextsEmbedded(plan, history.folder(), items, inputs, document);
    } else if (recorded.empty()) {
        Problems lost; // `verify` names a file that is lost
        collectRefusal(lost, [&] { checkAgainstStoredSets(plan, history, items, inputs, document); });
    }
    return fresh;
}

} // namespace gatehouse::clusters
