// Which way each detector's scores point, and how the plan names its files.
#include "core/sweep/assistant/Matching.h"

#include <map>
#include <ranges>

namespace gatehouse::sweep {
namespace {

constexpr std::string_view populationMark = "{population}";

/// As "for" takes it. It inherits the column's fields, and as a bare name all of its reading.
Json replacementOf(const TableSpec& own, const TableSpec& column, TableUse use) {
    if (own.readsLike(column.withFile(own.file)) && own.layout == column.layout &&
        own.fields.score == column.fields.score) {
        return own.file;
    }
    if (use == TableUse::Ids) {
        return tableJson(own, use, own.fields.idParts().size() == 1 ? Json{{"id", own.fields.id}} : Json::object());
    }
    return tableJson(own, use,
                     own.fields.idParts().size() == 1 ? Json{{"id", own.fields.id}, {"score", own.fields.score}}
                                                      : Json{{"score", own.fields.score}});
}

} // namespace

/// The file or pattern that serves the most populations, and "for" for the rest.
Json columnOf(const System& system, const std::vector<DraftPopulation>& populations, const std::string& higher) {
    const TableUse use = higher.empty() ? TableUse::Ids : TableUse::Scores;
    std::map<std::string, TableSpec> own;
    std::vector<TableSpec> ways;
    for (const DraftPopulation& population : populations) {
        if (const System::Source& source = system.sources[population.datasets.front()]; source.table != nullptr) {
            const TableSpec& spec = own[population.name] = source.spec();
            // A file that is for one dataset must not be read for another, whose ids may be the same.
            for (const std::string& pattern :
                 populations.size() > 1 && std::ranges::count(source.table->covers, true) == 1
                     ? patternsIn(spec.file, population.name)
                     : Names{}) {
                ways.push_back(spec.withFile(pattern));
            }
            ways.push_back(spec);
        }
    }
    if (ways.empty()) {
        ways.push_back(
            std::ranges::find_if(system.sources, [](const auto& source) { return source.table != nullptr; })->spec());
    }
    const auto exceptionsTo = [&](const TableSpec& way) {
        Json exceptions = Json::object();
        for (const auto& [name, spec] : own) {
            if (const Json replacement = replacementOf(spec, way, use); replacement != fileByPattern(way.file, name)) {
                exceptions[name] = replacement;
            }
        }
        return exceptions;
    };
    const TableSpec& best =
        *std::ranges::min_element(ways, {}, [&](const TableSpec& way) { return exceptionsTo(way).size(); });
    Json more = higher.empty() ? Json::object() : Json{{"higher", higher}};
    if (const Json exceptions = exceptionsTo(best); !exceptions.empty()) {
        more["for"] = exceptions;
    }
    return tableJson(best, use, more);
}

Names patternsIn(const std::string& file, const std::string& population) {
    Names patterns;
    std::string everywhere = file;
    const auto places = placesOfPart(file, population, wordMarks);
    for (const std::size_t at : places | std::views::reverse) {
        patterns.push_back(std::string(file).replace(at, population.size(), populationMark));
        everywhere.replace(at, population.size(), populationMark);
    }
    if (places.size() > 1) {
        patterns.push_back(everywhere);
    }
    return patterns;
}

std::string fileByPattern(const std::string& pattern, const std::string& population) {
    return replacedAll(pattern, populationMark, population);
}

Json askColumns(const Exports& exports, const std::vector<DraftPopulation>& populations, Interview& interview) {
    const std::string heading = "Which way do the scores point?";
    const Offers ways{{"positive", joined(exports.classes.positive, " or ")},
                      {"negative", joined(exports.classes.negative, " or ")}};
    const auto wayInWords = [&](const std::string& way) { return ways[way == "positive" ? 0 : 1].label; };
    // The fit rows' file is put in view, since other rows may come to be held back.
    const auto fileOf = [&](const System& system) {
        const ScoreTable* table =
            populations.empty() ? nullptr : system.sources[populations.front().datasets.front()].table;
        return table == nullptr ? "" : table->spec.file;
    };
    interview.section(Stage::Fields, heading, fileOf(exports.systems.front()));
    const std::string usual = interview.choose("higher", "A higher score means", ways, "");
    interview.phrase("What does a higher score mean?");
    interview.explain("Gatehouse never guesses this from the numbers. In ASVspoof's layouts it is usually bona fide.");
    Json columns = Json::object();
    if (usual.empty() || populations.empty()) {
        return columns;
    }
    const DraftPopulation& fit = populations.front();
    std::vector<std::uint8_t> isContrary(exports.systems.size());
    exports.job.forEach(isContrary.size(), [&](std::size_t s) {
        isContrary[s] = risesOn(fit, exports.systems[s], exports) == (usual != "positive") ? 1 : 0;
    });
    if (!contains(isContrary, 0)) {
        interview.fault(fmt::format("If it meant {}, every detector would do worse than chance on the fit rows.",
                                    wayInWords(usual)));
        return columns;
    }
    for (std::size_t s = 0; s < isContrary.size(); ++s) {
        const System& system = exports.systems[s];
        interview.section(Stage::Fields, heading, fileOf(system));
        const std::string way =
            interview.choose("higher:" + system.name, "in " + system.name, ways, isContrary[s] == 0 ? usual : "");
        interview.phrase(fmt::format("What does a higher score of {} mean?", system.name));
        if (isContrary[s] != 0) {
            interview.explain(
                fmt::format("If it means {}, {} does worse than chance on the fit rows, and will be INVALID.",
                            wayInWords(usual), system.name));
        }
        columns[system.name] = columnOf(system, populations, way);
    }
    return columns;
}

} // namespace gatehouse::sweep
