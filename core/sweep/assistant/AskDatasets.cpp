// The datasets that the keys hold, and which of them each score file is for.
#include "core/sweep/assistant/Twins.h"

#include <set>

namespace gatehouse::sweep {
namespace {

/// Whether the score files come one to each value of that field.
bool filesFollow(const FieldSketch& field, const DraftKey& key, const Exports& exports) {
    std::vector<std::size_t> rowsOfValue(field.values.size());
    for (const std::uint16_t value : field.valueOfRow) {
        ++rowsOfValue[value];
    }
    std::set<std::uint16_t> served;
    std::ptrdiff_t lead = 0;
    for (const ScoreTable& table : exports.scores) {
        std::set<std::uint16_t> met;
        for (const Twin& twin : twinsOf(exports.survey, table.spec, key, {}, exports.job)) {
            if (twin.isSure) {
                met.insert(field.valueOfRow[twin.row]);
            }
        }
        const bool follows = met.size() == 1 && 4 * table.rows >= 3 * rowsOfValue[*met.begin()];
        lead += follows ? 1 : -static_cast<int>(!met.empty());
        if (follows) {
            served.merge(met);
        }
    }
    return served.size() > 1 && lead > 0;
}

void askSplit(DraftKey& key, const Exports& exports, Interview& interview) {
    constexpr std::size_t mostSplitValues = 30;
    const Names splits = categoriesOf(*key.table, key.spec.fields, 2, mostSplitValues);
    const std::string named = key.table->named(FieldRole::Split);
    std::string proposed = contains(splits, named) && !(key.isOfItems && isFoldField(named)) ? named : "";
    const auto isFollowed = [&](const std::string& name) {
        return !name.empty() && !key.table->field(name)->restates(key.label()) &&
               filesFollow(*key.table->field(name), key, exports);
    };
    if (exports.scores.size() > 1 && !isFollowed(proposed)) {
        const auto followed = std::ranges::find_if(splits, isFollowed);
        proposed = followed == splits.end() ? proposed : *followed;
    }
    interview.section(Stage::Fields, "Datasets in each key", key.spec.file);
    if (!splits.empty()) {
        key.splitField =
            interview.choose(key.spec.file + ":split", exports.keys.size() == 1 ? "One to each" : key.spec.file,
                             offersOf(splits, "All rows together"), proposed);
    }
}

/// Their files' names if those are short and differ, and otherwise what differs in their paths.
Names namesOfKeys(const std::vector<DraftKey>& keys) {
    constexpr std::size_t longestName = 24;
    Names paths;
    std::ranges::transform(keys, std::back_inserter(paths),
                           [](const DraftKey& key) { return std::string(bareFileName(key.spec.file)); });
    const Names whole = differingParts(paths, folderMarks);
    const bool arePlain = std::ranges::all_of(whole, [](const std::string& name) {
        return name.size() <= longestName && name.find_first_of("./") == std::string::npos;
    });
    return keys.size() == 1 ? Names{"all"} : (arePlain ? whole : differingParts(paths, wordMarks));
}

void listDatasets(Exports& exports) {
    const Names keyNames = namesOfKeys(exports.keys);
    Names taken{"delta", "gap", "evidence", "current"};
    for (std::size_t k = 0; k < exports.keys.size(); ++k) {
        const DraftKey& key = exports.keys[k];
        const auto positives = key.positives(exports.classes);
        const bool isSplit = !key.splitField.empty();
        Names values = isSplit ? key.table->field(key.splitField)->values : Names{keyNames[k]};
        std::ranges::sort(values);
        Names met;
        for (const std::string& value : values) {
            if (spelledAmong(met, value)) {
                continue;
            }
            met.push_back(value);
            const std::string name = isSplit && parseNumber(value) ? key.splitField + value : value;
            Dataset dataset{freshName(isSplit && contains(taken, name) ? keyNames[k] + "-" + name : name, taken), &key,
                            isSplit ? Names{value} : Names{}, value};
            const std::vector<bool> isOwn = key.rowsWith(dataset.splitValues);
            for (std::size_t row = 0; row < isOwn.size(); ++row) {
                dataset.ofClass.at(positives[row]) += isOwn[row] ? 1 : 0;
            }
            exports.datasets.push_back(dataset);
        }
    }
}

/// The one dataset with the longest name that the path holds.
std::optional<std::size_t> datasetNamedIn(const std::string& file, const std::vector<Dataset>& datasets) {
    std::vector<std::size_t> lengths;
    std::ranges::transform(datasets, std::back_inserter(lengths), [&](const Dataset& dataset) {
        const std::string name = parseNumber(dataset.ownName) ? dataset.name : dataset.ownName;
        return placesOfPart(folded(file), folded(name), wordMarks).empty() ? 0 : name.size();
    });
    const auto longest = std::ranges::max_element(lengths);
    return *longest > 0 && std::ranges::count(lengths, *longest) == 1
               ? std::optional(static_cast<std::size_t>(longest - lengths.begin()))
               : std::nullopt;
}

struct Overlap {
    std::vector<bool> covers;
    /// Its ids would do as well for one dataset as for another.
    bool isDoubtful = false;
};

Overlap overlapByIds(const ScoreTable& table, const Exports& exports) {
    const IdSample& sample = sampleOf(exports.survey, table.spec, exports.job);
    std::vector<const std::vector<Twin>*> twins;
    std::vector<std::size_t> longest(sample.drawn);
    for (const Dataset& dataset : exports.datasets) {
        twins.push_back(&twinsOf(exports.survey, table.spec, *dataset.key, dataset.splitValues, exports.job));
        for (std::size_t i = 0; i < sample.drawn; ++i) {
            longest[i] = std::max(longest[i], (*twins.back())[i].shared);
        }
    }
    Overlap overlap;
    std::vector<bool> isClaimed(sample.drawn);
    for (std::size_t d = 0; d < twins.size(); ++d) {
        std::size_t hits = 0;
        std::size_t contested = 0;
        for (std::size_t i = 0; i < sample.drawn; ++i) {
            if (longest[i] > 0 && (*twins[d])[i].shared == longest[i]) {
                ++hits;
                contested += isClaimed[i] ? 1 : 0;
                isClaimed[i] = true;
            }
        }
        overlap.covers.push_back(hits > 0 &&
                                 (2 * hits >= sample.drawn || 4 * hits * sample.stride >= exports.datasets[d].rows()));
        overlap.isDoubtful = overlap.isDoubtful || 2 * contested > hits;
    }
    return overlap;
}

void findCovers(ScoreTable& table, const Exports& exports) {
    const auto where = [&](const auto& test) {
        std::vector<bool> holds;
        std::ranges::transform(exports.datasets, std::back_inserter(holds), test);
        return holds;
    };
    const auto named = datasetNamedIn(table.spec.file, exports.datasets);
    const auto ownRows = where([&](const Dataset& dataset) { return dataset.key->spec.file == table.spec.file; });
    const auto asLong = where([&](const Dataset& dataset) { return dataset.key->table->rows == table.rows; });
    Overlap overlap{ownRows};
    if (!contains(ownRows, true)) {
        overlap = table.spec.fields.byRow() ? Overlap{asLong, exports.keys.size() > 1} : overlapByIds(table, exports);
    }
    table.covers = overlap.covers;
    if (overlap.isDoubtful || !contains(overlap.covers, true)) {
        if (named) {
            table.covers = where([&](const Dataset& dataset) { return &dataset == &exports.datasets[*named]; });
        } else if (contains(asLong, true)) {
            table.covers = asLong;
        }
    }
    table.namesItsDataset = named && std::ranges::count(table.covers, true) == 1 && table.covers[*named];
}

} // namespace

void askDatasets(Exports& exports, Interview& interview) {
    for (DraftKey& key : exports.keys) {
        askSplit(key, exports, interview);
    }
    listDatasets(exports);
    exports.job.forEach(exports.scores.size(), [&](std::size_t i) { findCovers(exports.scores[i], exports); });
}

} // namespace gatehouse::sweep
