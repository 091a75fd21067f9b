#include "core/sweep/assistant/Matching.h"

#include "core/data/Key.h"
#include "core/data/RowPairing.h"
#include "core/io/Cells.h"
#include "core/stats/Detection.h"
#include "core/sweep/assistant/Twins.h"
#include "core/sweep/plan/Plan.h"

#include <cmath>
#include <map>

namespace gatehouse::sweep {
namespace {

struct JoinedKey {
    StringIndex ids;
    Indexes idOfRow;
};

std::string joinOf(const DraftKey& key, const Exports& exports) {
    return readingOf(key.spec) + compactJson({toJson(exports.ids), toJson(exports.classes), key.spec.fields.label,
                                              key.splitField, static_cast<int>(exports.cells), exports.countsMissing});
}

const JoinedKey& joinedKey(const DraftKey& key, const Exports& exports) {
    return *exports.survey.memo->recall("joined" + joinOf(key, exports), [&] {
        JoinedKey found;
        TableSpec spec = key.spec;
        spec.options.derived.clear();
        spec.numbersByFile = true;
        TableReader table = spec.open(readFile(exports.survey.root / spec.file), {spec.fields.id});
        const std::size_t field = table.require(spec.fields.id);
        forEachRow(table, {}, exports.job,
                   [&] { found.idOfRow.push_back(found.ids.add(exports.ids.of(table, field))); });
        if (found.idOfRow.size() != key.table->rows) {
            throw Refusal(spec.file, "has changed since it was read. Read the files again.");
        }
        return found;
    });
}

struct ScoresOnKey {
    /// By field, and by the key's row; NaN where there is none.
    std::vector<std::vector<double>> scores;
    /// The first id that no key has.
    std::string stray;
    /// Why the file could not be read to its end.
    std::string trouble;
};

/// A detector's score, or any number for a model's answer; NaN if there is none.
double answerAt(TableReader& table, std::size_t field, Exports::Cells cells) {
    const std::string_view cell = table.cell(field);
    if (cells == Exports::Cells::Texts || cells == Exports::Cells::Classes) {
        return cell.empty() && cells == Exports::Cells::Classes ? NAN : 0;
    }
    return meansMissing(cell) ? NAN : (cells == Exports::Cells::Scores ? table.number(field).value_or(NAN) : 0);
}

void readOntoKey(const ScoreTable& source, const DraftKey& key, const Exports& exports, ScoresOnKey& read) {
    const JoinedKey& joinedIds = joinedKey(key, exports);
    const Path& root = exports.survey.root;
    const TableSpec& spec = source.spec;
    Names expected = source.fields;
    // Many models call their own answer "label".
    const bool hasOwnLabel =
        !key.isOfItems || (key.spec.fields.label != noField && !contains(expected, key.spec.fields.label));
    expected.push_back(spec.fields.id);
    TableReader table = spec.fields.byRow() ? openBeside(spec, readFile(root / spec.file), expected,
                                                         {key.spec, readFile(root / key.spec.file), exports.ids,
                                                          hasOwnLabel ? &exports.classes : nullptr})
                                            : spec.open(readFile(root / spec.file), expected);
    std::vector<std::size_t> fields;
    std::ranges::transform(expected, std::back_inserter(fields),
                           [&](const std::string& name) { return table.require(name); });
    std::vector<const StringIndex*> allIds;
    std::ranges::transform(exports.keys, std::back_inserter(allIds),
                           [&](const DraftKey& one) { return &joinedKey(one, exports).ids; });
    std::size_t row = 0;
    forEachRow(table, {}, exports.job, [&] {
        const std::string_view id = exports.ids.require(table, fields.back());
        const std::uint32_t number = spec.fields.byRow() ? joinedIds.idOfRow.at(row++) : joinedIds.ids.find(id);
        const auto lacksIt = [&](const StringIndex* ids) { return ids->find(id) == StringIndex::none; };
        if (number == StringIndex::none && read.stray.empty() && std::ranges::all_of(allIds, lacksIt)) {
            read.stray = id;
        }
        for (std::size_t f = 0; f < read.scores.size() && number != StringIndex::none; ++f) {
            read.scores[f][number] = answerAt(table, fields[f], exports.cells);
        }
    });
}

ScoresOnKey scoresOnKey(const ScoreTable& source, const DraftKey& key, const Exports& exports) {
    const JoinedKey& joinedIds = joinedKey(key, exports);
    ScoresOnKey read{{source.fields.size(), std::vector<double>(joinedIds.ids.size(), NAN)}};
    Problems faults;
    if (!collectRefusal(faults, [&] { readOntoKey(source, key, exports, read); })) {
        read.trouble = faults.front().text();
    }
    for (std::vector<double>& scores : read.scores) {
        const std::vector<double> byId = std::exchange(scores, std::vector<double>(joinedIds.idOfRow.size()));
        std::ranges::transform(joinedIds.idOfRow, scores.begin(), [&](std::uint32_t id) { return byId[id]; });
    }
    return read;
}

/// Shows an id from each side, and says what would join them.
void explainGap(MatchCell& cell, const ScoreTable& table, const Dataset& dataset, const ScoresOnKey& read,
                std::string_view lacking, const Exports& exports) {
    const Names& ids = sampleOf(exports.survey, table.spec, exports.job).ids;
    const auto& twins = twinsOf(exports.survey, table.spec, *dataset.key, dataset.splitValues, exports.job);
    const StringList& paths = pathsOf(exports.survey, dataset.key->spec, exports.job);
    for (std::size_t i = 0; i < twins.size() && !read.stray.empty(); ++i) {
        const std::string_view twin = twins[i].shared > 0 ? paths[twins[i].row] : "";
        if (!twin.empty() && exports.ids.apply(ids[i]) != exports.ids.apply(twin) &&
            joinedKey(*dataset.key, exports).ids.find(exports.ids.apply(ids[i])) == StringIndex::none) {
            cell.inKey = shownBeside(twin, ids[i]);
            cell.inScores = shownBeside(ids[i], twin);
            cell.mend = !twins[i].isSure
                            ? "The key has that name in several folders. Export the scores with the key's folders."
                        : extensionOf(twin) != extensionOf(ids[i]) && withoutExtension(twin) == withoutExtension(ids[i])
                            ? "They differ by the extension. Strip it from the end of the ids."
                            : "They join once you say that these are the same folder.";
            return;
        }
    }
    const bool isUnrelated = cell.matched == 0 && !read.stray.empty();
    cell.inKey = shownBeside(lacking, isUnrelated ? read.stray : "");
    cell.inScores = shownBeside(read.stray, isUnrelated ? lacking : "");
    cell.mend = isUnrelated ? "No id matches. Export the scores with the key's ids, or say what to strip from them."
                : cell.state == MatchCell::State::Nearly && exports.countsMissing
                    ? "Export the missing rows, or go on: they count against the model."
                : cell.state == MatchCell::State::Nearly
                    ? "Export the missing rows, or go on: so few are left out of its comparison."
                    : "Export the missing rows. With so many missing, it cannot be judged.";
}

MatchCell cellOf(const ScoreTable& table, std::size_t field, const Dataset& dataset, const ScoresOnKey& read,
                 const Exports& exports) {
    const std::vector<bool> isOwn = dataset.key->rowsWith(dataset.splitValues);
    const auto positives = dataset.key->positives(exports.classes);
    std::array<double, 2> scored{};
    std::optional<std::size_t> lacking;
    for (std::size_t row = 0; row < isOwn.size(); ++row) {
        if (isOwn[row] && std::isfinite(read.scores[field][row])) {
            ++scored.at(positives[row]);
        } else if (isOwn[row] && !lacking) {
            lacking = row;
        }
    }
    const auto isEnough = [&](std::size_t side) {
        return scored.at(side) >=
               (exports.countsMissing ? 0.5 : Plan().minCoverage) * static_cast<double>(dataset.ofClass.at(side));
    };
    MatchCell cell{MatchCell::State::Whole, table.spec.file, static_cast<std::size_t>(scored[0] + scored[1])};
    if (!read.trouble.empty()) {
        cell.state = MatchCell::State::Short;
        cell.mend = read.trouble;
    } else if (lacking) {
        cell.state = isEnough(0) && isEnough(1) ? MatchCell::State::Nearly : MatchCell::State::Short;
        const JoinedKey& key = joinedKey(*dataset.key, exports);
        explainGap(cell, table, dataset, read, key.ids[key.idOfRow[*lacking]], exports);
    }
    return cell;
}

/// By field, and by the value of the key's split field.
using CellsOnKey = std::map<std::pair<std::size_t, Names>, MatchCell>;

const CellsOnKey& cellsOnKey(const ScoreTable& table, const DraftKey& key, const Exports& exports) {
    return *exports.survey.memo->recall(
        "cells" + readingOf(table.spec) + compactJson(table.fields) + joinOf(key, exports), [&] {
            const ScoresOnKey read = scoresOnKey(table, key, exports);
            CellsOnKey cells;
            for (const Dataset& dataset : exports.datasets) {
                for (std::size_t field = 0; field < table.fields.size() && dataset.key == &key; ++field) {
                    cells[{field, dataset.splitValues}] = cellOf(table, field, dataset, read, exports);
                }
            }
            return cells;
        });
}

Names notesOn(const Exports& exports) {
    Names notes;
    for (const auto& [from, to] : exports.ids.replacements) {
        const auto ownPart = [](const std::string& head, const std::string& other) {
            const std::string part = shownBeside(head, other).differing;
            return part.empty() ? head : part;
        };
        notes.push_back(
            fmt::format("In ids, {} is read as {}.", inQuotes(ownPart(from, to)), inQuotes(ownPart(to, from))));
    }
    constexpr std::size_t mostShown = 3;
    if (notes.size() > mostShown) {
        notes = {notes.front(), fmt::format("So are {} more.", notes.size() - 1)};
    }
    Names stripped = exports.ids.prefixes;
    stripped.insert(stripped.end(), exports.ids.suffixes.rbegin(), exports.ids.suffixes.rend());
    std::ranges::reverse(stripped);
    if (!stripped.empty()) {
        notes.push_back(fmt::format("Ids are compared without {}.", listed(stripped, mostShown)));
    }
    notes.insert(notes.end(), exports.notes.begin(), exports.notes.end());
    Names unused;
    for (const SurveyedFile& file : exports.survey.files) {
        const auto reads = [&](const auto& one) { return one.spec.file == file.name; };
        if (!file.trouble.empty()) {
            notes.push_back(fmt::format("{} is not used: {}", file.name, file.trouble));
        } else if (std::ranges::none_of(exports.keys, reads) && std::ranges::none_of(exports.scores, reads)) {
            unused.push_back(file.name);
        }
    }
    if (!unused.empty()) {
        notes.push_back(fmt::format("Not used: {}.", listed(unused)));
    }
    return notes;
}

} // namespace

MatchMatrix matchesOf(const Exports& exports) {
    MatchMatrix matches{.notes = notesOn(exports), .isOfModels = exports.isOfItems()};
    for (const Dataset& dataset : exports.datasets) {
        matches.datasets.push_back({dataset.name, dataset.rows()});
    }
    exports.job.forEach(exports.keys.size(), [&](std::size_t k) { joinedKey(exports.keys[k], exports); });
    matches.systems.resize(exports.systems.size());
    exports.job.forEach(exports.systems.size(), [&](std::size_t s) {
        const System& system = exports.systems[s];
        matches.systems[s].name = system.name;
        for (std::size_t d = 0; d < exports.datasets.size(); ++d) {
            const Dataset& dataset = exports.datasets[d];
            const auto& [table, field] = system.sources[d];
            matches.systems[s].cells.push_back(
                table != nullptr
                    ? cellsOnKey(*table, *dataset.key, exports).at({field, dataset.splitValues})
                    : MatchCell{.mend = fmt::format("Add that file, or leave {} out. Until then {} cannot pass.",
                                                    dataset.name, system.name)});
        }
    });
    return matches;
}

std::optional<bool> risesOn(const DraftPopulation& fit, const System& system, const Exports& exports) {
    const System::Source& source = system.sources[fit.datasets.front()];
    if (source.table == nullptr) {
        return std::nullopt;
    }
    const std::string asked = readingOf(source.table->spec) + compactJson({source.table->fields, fit.splitValues}) +
                              joinOf(*fit.key, exports);
    const auto byField = exports.survey.memo->recall("rises" + asked, [&] {
        const std::vector<bool> isFit = fit.key->rowsWith(fit.splitValues);
        const auto positives = fit.key->positives(exports.classes);
        std::vector<std::optional<bool>> rises;
        for (const std::vector<double>& scores : scoresOnKey(*source.table, *fit.key, exports).scores) {
            Indexes rows = risingOrder(scores);
            std::erase_if(rows, [&](std::uint32_t row) { return !isFit[row]; });
            const bool isJudged = static_cast<double>(rows.size()) >=
                                  Plan().minCoverage * static_cast<double>(std::ranges::count(isFit, true));
            const Trials trials = trialsInOrder(std::move(rows), scores, positives);
            const double area = isJudged && trials.hasBothClasses() ? areaUnderCurve(trials) : 0.5;
            rises.push_back(area == 0.5 ? std::nullopt : std::optional(area > 0.5));
        }
        return rises;
    });
    return byField->at(source.field);
}

} // namespace gatehouse::sweep
