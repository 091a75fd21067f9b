#include "core/sweep/assistant/Twins.h"

#include "core/data/Key.h"

#include <ranges>

namespace gatehouse::sweep {
namespace {

template <typename Visit>
void forEachPath(const Survey& survey, const TableSpec& spec, Job& job, Visit visit) {
    const Names parts = spec.idParts();
    Problems leftToTheCheck;
    collectRefusal(leftToTheCheck, [&] {
        if (!parts.empty()) {
            TableReader table = spec.open(readFile(survey.root / spec.file), {spec.fields.id});
            const std::size_t field = table.require(parts.back());
            forEachRow(table, {}, job, [&] { visit(table.cell(field)); });
        }
    });
}

/// Sorted by this, the id that shares the longest end with another is its neighbour.
bool endsEarlier(std::string_view a, std::string_view b) {
    const auto rank = [](char c) {
        return c == '/' || c == '\\' ? -1 : static_cast<int>(static_cast<unsigned char>(c));
    };
    return std::ranges::lexicographical_compare(a | std::views::reverse, b | std::views::reverse, {}, rank, rank);
}

struct Ending {
    std::string_view text;
    std::uint32_t row;
};

std::vector<Ending> distinctEndings(const StringList& paths, const std::vector<bool>& isTaken) {
    std::vector<Ending> endings;
    for (std::uint32_t row = 0; row < std::min<std::size_t>(paths.size(), isTaken.size()); ++row) {
        if (isTaken[row]) {
            endings.push_back({withoutExtension(paths[row]), row});
        }
    }
    std::ranges::stable_sort(endings, endsEarlier, &Ending::text);
    const auto repeats = std::ranges::unique(endings, {}, &Ending::text);
    endings.erase(repeats.begin(), repeats.end());
    return endings;
}

Twin twinAmong(const std::vector<Ending>& endings, std::string_view id) {
    const auto place = std::ranges::lower_bound(endings, id, endsEarlier, &Ending::text) - endings.begin();
    Twin twin;
    for (auto at = std::max<std::ptrdiff_t>(0, place - 2); at < std::min(place + 2, std::ssize(endings)); ++at) {
        const Ending& other = endings[static_cast<std::size_t>(at)];
        const std::size_t shared = sharedTail(id, other.text, folderMarks);
        if (other.text == id) {
            return {other.row, shared, true};
        }
        twin = shared > twin.shared ? Twin{other.row, shared, true}
                                    : Twin{twin.row, twin.shared, twin.isSure && shared < twin.shared};
    }
    return twin;
}

} // namespace

std::string readingOf(const TableSpec& spec) {
    TableSpec plain = spec;
    plain.options.derived.clear();
    return compactJson(tableJson(plain, TableUse::Ids));
}

const StringList& pathsOf(const Survey& survey, const TableSpec& spec, Job& job) {
    return *survey.memo->recall("paths" + readingOf(spec), [&] {
        StringList paths;
        forEachPath(survey, spec, job, [&](std::string_view path) { paths.add(path); });
        return paths;
    });
}

const IdSample& sampleOf(const Survey& survey, const TableSpec& spec, Job& job) {
    return *survey.memo->recall("sample" + readingOf(spec), [&] {
        constexpr std::size_t enough = 1000;
        IdSample sample{.stride = survey.table(spec.file).rows / enough + 1};
        StringIndex folders;
        Names firsts;
        std::size_t row = 0;
        forEachPath(survey, spec, job, [&](std::string_view path) {
            const std::uint32_t known = folders.size();
            const bool isFirst =
                known < enough && folders.add(path.substr(0, path.size() - baseName(path).size())) == known;
            // Not the same place in each stretch, which in a file that takes datasets in turn would meet only one.
            const bool isDrawn = row % sample.stride == row / sample.stride % sample.stride;
            ++row;
            if (isDrawn || isFirst) {
                (isDrawn ? sample.ids : firsts).emplace_back(path);
            }
        });
        sample.drawn = sample.ids.size();
        sample.ids.insert(sample.ids.end(), firsts.begin(), firsts.end());
        return sample;
    });
}

const std::vector<Twin>& twinsOf(const Survey& survey, const TableSpec& table, const DraftKey& key,
                                 const Names& splitValues, Job& job) {
    const std::string rows = readingOf(key.spec) + compactJson({key.splitField, splitValues});
    return *survey.memo->recall("twins" + readingOf(table) + rows, [&] {
        const auto endings = survey.memo->recall("endings" + rows, [&] {
            return distinctEndings(pathsOf(survey, key.spec, job), key.rowsWith(splitValues));
        });
        std::vector<Twin> twins;
        std::ranges::transform(sampleOf(survey, table, job).ids, std::back_inserter(twins),
                               [&](const std::string& id) { return twinAmong(*endings, withoutExtension(id)); });
        return twins;
    });
}

} // namespace gatehouse::sweep
