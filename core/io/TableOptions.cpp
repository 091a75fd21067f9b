#include "core/io/TableOptions.h"

#include "core/io/Json.h"
#include "core/io/Problem.h"

#include <cstdlib>
#include <tuple>

namespace gatehouse {

std::string_view derivedPart(std::string_view cell, const DerivedField& field) {
    const bool isPath = field.split.empty();
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= cell.size();) {
        const std::size_t end =
            std::min(isPath ? cell.find_first_of("/\\", start) : cell.find(field.split, start), cell.size());
        if (!isPath || end > start) {
            parts.push_back(cell.substr(start, end - start));
        }
        start = end + (isPath ? 1 : field.split.size());
    }
    const auto place = static_cast<std::size_t>(std::abs(field.part));
    return place == 0 || place > parts.size() ? "" : parts[field.part > 0 ? place - 1 : parts.size() - place];
}

std::string derivedBand(double number, const DerivedField& field) {
    const auto above = std::ranges::upper_bound(field.bands, number);
    const auto edge = [](double value) { return compact(value, 9); };
    if (above == field.bands.begin()) {
        return "under_" + edge(*above);
    }
    return above == field.bands.end() ? "from_" + edge(above[-1]) : edge(above[-1]) + "_to_" + edge(*above);
}

std::string shellWord(std::string_view text) {
    return "'" + replacedAll(text, "'", R"('\'')") + "'";
}

std::string settingInWords(HintFor use, std::string_view key, std::string_view value) {
    return use == HintFor::Plan ? fmt::format(R"("{}": {})", key, compactJson(value))
                                : fmt::format("--{} {}", key, shellWord(value));
}

std::size_t chooseInner(const std::vector<InnerTable>& tables, Inner kind, const std::string& file,
                        const TableOptions& options) {
    const bool isSheet = kind == Inner::Sheet;
    const std::array settings{std::tuple{"sheet", &options.sheet, Remedy::NameSheet},
                              std::tuple{"list", &options.list, Remedy::NameList},
                              std::tuple{"filter", &options.filter, Remedy::NameFilter},
                              std::tuple{"variant", &options.variant, Remedy::NameVariant}};
    const auto [key, setting, remedy] = settings.at(static_cast<std::size_t>(kind));
    const std::string& asked = *setting;
    const auto isWanted = [&](const InnerTable& table) {
        return asked.empty() ? tables.size() == 1 || table.fits : sameIgnoringCase(table.name, asked);
    };
    if (std::ranges::count_if(tables, isWanted) == 1) {
        return static_cast<std::size_t>(std::ranges::find_if(tables, isWanted) - tables.begin());
    }
    if (tables.empty()) {
        throw Refusal(file, isSheet ? "is empty. Export it again." : "holds no list of objects. Export it again.");
    }
    Names shown;
    std::ranges::transform(namesOf(tables), std::back_inserter(shown), inQuotes);
    const std::string advice =
        options.hints == HintFor::File
            ? "Save the one that you mean by itself."
            : fmt::format("Name one, as in {}.", settingInWords(options.hints, key, tables[0].name));
    const std::string found = asked.empty() ? "has" : fmt::format("has no {} {}; it has", key, inQuotes(asked));
    throw Refusal(
        Problems{{.file = file,
                  .message = fmt::format("{} {}: {}. {}", found, counted(tables.size(), key), listed(shown), advice),
                  .remedy = remedy,
                  .choices = namesOf(tables)}});
}

} // namespace gatehouse
