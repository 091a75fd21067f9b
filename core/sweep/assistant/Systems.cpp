// Which score files are one system's. Files for the same datasets differ in their paths only by the system's name, and
// that name is then looked for among the files for other datasets.
#include "core/sweep/assistant/Parts.h"
#include "core/sweep/plan/Plan.h"

#include <map>

namespace gatehouse::sweep {
namespace {

using Tables = std::vector<ScoreTable*>;

struct Family {
    std::string name;
    Tables tables;

    bool hasRoomFor(const ScoreTable& table) const {
        const auto both = [](bool a, bool b) { return !(a && b); };
        return contains(table.covers, true) && std::ranges::all_of(tables, [&](const ScoreTable* other) {
                   return std::ranges::equal(other->covers, table.covers, both) &&
                          other->fields.size() == table.fields.size();
               });
    }
};

std::string barePathOf(const ScoreTable* table) {
    return std::string(bareFileName(table->spec.file));
}

/// What stands before and after a system's name in a path.
using Frame = std::optional<std::pair<std::string, std::string>>;

/// The one around a known name in most of these paths.
Frame usualFrame(const Tables& group, const std::vector<Family>& known, std::string_view marks) {
    std::map<std::pair<std::string, std::string>, std::pair<int, std::size_t>> votes;
    for (const ScoreTable* table : group) {
        const std::string path = barePathOf(table);
        for (const Family& family : known) {
            for (const std::size_t at :
                 family.hasRoomFor(*table) ? placesOfPart(path, family.name, marks) : std::vector<std::size_t>{}) {
                auto& [count, length] = votes[{path.substr(0, at), path.substr(at + family.name.size())}];
                ++count;
                length += family.name.size();
            }
        }
    }
    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return best == votes.end() ? std::nullopt : std::optional(best->first);
}

/// By the frame of its group, or else by its own.
std::optional<std::string> nameIn(const std::string& path, const Frame& usual, const Frame& own) {
    for (const Frame& frame : {usual, own}) {
        if (frame && path.size() > frame->first.size() + frame->second.size() && path.starts_with(frame->first) &&
            path.ends_with(frame->second)) {
            return path.substr(frame->first.size(), path.size() - frame->first.size() - frame->second.size());
        }
    }
    return std::nullopt;
}

std::vector<Family> familiesBy(const std::vector<Tables>& groups, std::string_view marks) {
    std::vector<Family> families;
    for (const Tables& group : groups) {
        Names paths;
        std::ranges::transform(group, std::back_inserter(paths), barePathOf);
        const Names own = group.size() == 1 && group.front()->namesItsDataset
                              ? paths
                              : differingParts(paths, group.size() == 1 ? folderMarks : marks);
        const auto frame = usualFrame(group, families, marks);
        for (std::size_t i = 0; i < group.size(); ++i) {
            const std::string name = nameIn(paths[i], frame, usualFrame({group[i]}, families, marks)).value_or(own[i]);
            // Wide tables with the same detectors are one family, whatever they are called.
            auto family = std::ranges::find_if(families, [&](const Family& other) {
                const bool isOneWideTable = group.size() == 1 && groups.front().size() == 1 &&
                                            group[i]->fields.size() > 1 &&
                                            other.tables.front()->fields == group[i]->fields;
                return (other.name == name || isOneWideTable) && other.hasRoomFor(*group[i]);
            });
            (family == families.end() ? families.emplace_back(Family{name}) : *family).tables.push_back(group[i]);
        }
    }
    return families;
}

/// "model_a" for a bare "a", if all its files say so.
std::string tellingName(const Family& family) {
    const std::string path = barePathOf(family.tables.front());
    const auto places = placesOfPart(path, family.name, wordMarks);
    if ((family.name.size() > 2 && !parseNumber(family.name)) || places.empty() || places.front() < 2 ||
        path[places.front() - 1] == '/') {
        return family.name;
    }
    const std::size_t start = path.find_last_of(wordMarks, places.front() - 2) + 1;
    const std::string longer = path.substr(start, places.front() - start) + family.name;
    const auto saysSo = [&](const ScoreTable* table) { return table->spec.file.find(longer) != std::string::npos; };
    return std::ranges::all_of(family.tables, saysSo) ? longer : family.name;
}

std::vector<Family> familiesOf(std::vector<ScoreTable>& scores) {
    std::vector<Tables> groups;
    for (ScoreTable& table : scores) {
        const auto alike =
            std::ranges::find(groups, table.covers, [](const Tables& group) { return group.front()->covers; });
        (alike == groups.end() ? groups.emplace_back() : *alike).push_back(&table);
    }
    std::ranges::stable_sort(groups, std::greater(), &Tables::size);
    std::vector<Family> families = familiesBy(groups, folderMarks);
    if (std::vector<Family> byWords = familiesBy(groups, wordMarks); byWords.size() < families.size()) {
        families = std::move(byWords);
    }
    Names lastParts;
    for (const Family& family : families) {
        addOnce(lastParts, std::string(baseName(family.name)));
    }
    for (Family& family : families) {
        // Folders are needed only to tell systems apart, or where the file is named for its dataset.
        if (lastParts.size() == families.size() &&
            (family.tables.size() > 1 || !family.tables.front()->namesItsDataset)) {
            family.name = std::string(baseName(family.name));
        }
        family.name = tellingName(family);
    }
    std::ranges::stable_sort(families, {}, &Family::name);
    return families;
}

/// Ranks are fitted on one file and applied to the others, so a probability in one must not meet a logit in another.
void readOneScale(const Family& family, Exports& exports) {
    Names fields;
    for (const ScoreTable* table : family.tables) {
        addOnce(fields, table->fields.front());
    }
    if (fields.size() == 1 || family.tables.front()->fields.size() > 1) {
        return;
    }
    const auto shared = std::ranges::find_if(fields, [&](const std::string& field) {
        return std::ranges::all_of(family.tables, [&](const ScoreTable* table) {
            return contains(exports.survey.table(table->spec.file).measurements(), field);
        });
    });
    if (shared == fields.end()) {
        exports.notes.push_back(fmt::format("The files of {} call its scores {}. Those must be on one scale.",
                                            family.name, joined(fields, " and ")));
        return;
    }
    exports.notes.push_back(
        fmt::format("{} is read from {}, which all its files have.", family.name, inQuotes(*shared)));
    for (ScoreTable* table : family.tables) {
        table->fields = {*shared};
    }
}

System systemOf(const Family& family, std::size_t field) {
    // A file that is not plainly for one dataset is also read for those that have no other.
    const auto general = std::ranges::find_if(family.tables, [&](const ScoreTable* table) {
        return !table->namesItsDataset && (family.tables.size() == 1 || std::ranges::count(table->covers, true) > 1);
    });
    System system{.sources = {family.tables.front()->covers.size(),
                              {general == family.tables.end() ? nullptr : *general, field}}};
    for (const ScoreTable* table : family.tables) {
        const auto namesake = std::ranges::find(table->fields, family.tables.front()->fields[field]);
        for (std::size_t d = 0; d < table->covers.size(); ++d) {
            if (table->covers[d]) {
                system.sources[d] = {table, namesake == table->fields.end()
                                                ? field
                                                : static_cast<std::size_t>(namesake - table->fields.begin())};
            }
        }
    }
    return system;
}

std::size_t cellsUnderPatterns(const std::vector<System>& systems, const Names& names) {
    std::size_t cells = 0;
    for (const System& system : systems) {
        std::map<std::string, std::size_t> fits{{"", 1}};
        for (std::size_t d = 0; d < names.size(); ++d) {
            const ScoreTable* table = system.sources[d].table;
            for (const std::string& pattern : table == nullptr ? Names{} : patternsIn(table->spec.file, names[d])) {
                ++fits[pattern];
            }
        }
        cells += std::ranges::max_element(fits, {}, [](const auto& fit) { return fit.second; })->second;
    }
    return cells;
}

/// A pattern spells a population's name, so the datasets take the names that the score files give them.
void nameDatasetsAsFilesDo(Exports& exports) {
    const auto filesOf = [](const System& system) {
        Names paths;
        for (const System::Source& source : system.sources) {
            if (source.table != nullptr) {
                addOnce(paths, barePathOf(source.table));
            }
        }
        return paths;
    };
    const System& fullest =
        *std::ranges::max_element(exports.systems, {}, [&](const System& one) { return filesOf(one).size(); });
    const Names paths = filesOf(fullest);
    Names best = namesOf(exports.datasets);
    for (const std::string_view marks : {folderMarks, wordMarks}) {
        const Names parts = differingParts(paths, marks);
        Names taken{"delta", "gap", "evidence", "current"};
        Names names;
        for (std::size_t d = 0; d < best.size() && paths.size() > 1; ++d) {
            const ScoreTable* table = fullest.sources[d].table;
            const bool isItsOwn = table != nullptr && std::ranges::count(table->covers, true) == 1 && table->covers[d];
            const auto place =
                isItsOwn ? static_cast<std::size_t>(std::ranges::find(paths, barePathOf(table)) - paths.begin()) : 0;
            names.push_back(freshName(isItsOwn ? parts[place] : exports.datasets[d].name, taken));
        }
        if (!names.empty() && cellsUnderPatterns(exports.systems, names) > cellsUnderPatterns(exports.systems, best)) {
            best = names;
        }
    }
    for (std::size_t d = 0; d < best.size(); ++d) {
        Dataset& dataset = exports.datasets[d];
        if (std::exchange(dataset.name, best[d]) != best[d] && !parseNumber(best[d])) {
            dataset.ownName += "/" + best[d];
        }
    }
}

} // namespace

TableSpec System::Source::spec() const {
    TableSpec own = table->spec;
    own.fields.score = table->fields[field];
    return own;
}

void findSystems(Exports& exports) {
    const std::vector<Family> families = familiesOf(exports.scores);
    Names taken{currentName};
    for (const Family& family : families) {
        readOneScale(family, exports);
        const Names& fields = family.tables.front()->fields;
        for (std::size_t field = 0; field < fields.size(); ++field) {
            const std::string ofField = families.size() == 1 ? fields[field] : family.name + "-" + fields[field];
            exports.systems.push_back(systemOf(family, field));
            exports.systems.back().name = freshName(fields.size() == 1 ? family.name : ofField, taken);
        }
    }
    nameDatasetsAsFilesDo(exports);
}

} // namespace gatehouse::sweep
