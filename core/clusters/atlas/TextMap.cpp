#include "core/clusters/atlas/TextMap.h"

#include "core/clusters/atlas/OpenTexts.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/report/ReportText.h"
#include "core/stats/vectors/Spaces.h"
#include "core/study/Verify.h"

#include <QDir>

#include <array>
#include <cmath>
#include <cstring>

namespace gatehouse::clusters {
namespace {

constexpr std::uint64_t mapSeed = 0;

Places laidOut(const Matrix& vectors, Job& job) {
    return layOutRows(vectors, firstIndexes(vectors.rows()), mapSeed, job);
}

// A kept map is its places, and then their hash.
std::optional<Places> keptPlaces(const Path& file, std::size_t count) {
    QByteArray stored;
    Problems unreadable;
    collectRefusal(unreadable, [&] { stored = readIfPresent(file, "").value_or(QByteArray()); });
    const std::string_view bytes = viewOf(stored).substr(0, count * sizeof(MapPoint));
    if (bytes.size() != count * sizeof(MapPoint) || viewOf(stored).substr(bytes.size()) != sha256(bytes)) {
        return std::nullopt;
    }
    Places places(count);
    std::memcpy(static_cast<void*>(places.data()), bytes.data(), bytes.size());
    return places;
}

void keepPlaces(const Path& file, const Places& places) {
    constexpr qsizetype mostKept = 12;
    const std::string bytes(reinterpret_cast<const char*>(places.data()), places.size() * sizeof(MapPoint));
    Problems unwritable; // it is made again next time
    collectRefusal(unwritable, [&] { writeFile(file, bytes + sha256(bytes)); });
    QDir folder(file.parent_path());
    for (const QString& old : folder.entryList({"*.map"}, QDir::Files, QDir::Time).mid(mostKept)) {
        folder.remove(old);
    }
}

void refuseToReplaceOwnFile(const Study& study, const Basis& basis, const Path& file) {
    std::vector<Path> own = lockedPaths(study, nullptr);
    for (const auto& [name, hash] : basis.inputs.hashes()) {
        own.push_back(study.locatorOf(basis.plan)(name));
    }
    if (std::error_code error;
        std::ranges::any_of(own, [&](const Path& path) { return std::filesystem::equivalent(path, file, error); })) {
        throw Refusal(file.string(), "is one of the study's own files or inputs. Write the map under another name.");
    }
}

} // namespace

Places placesOf(const Atlas& atlas, const Path& cache, Job& job) {
    const Path file = cache / (sha256(atlas.contentId + programVersion()) + ".map");
    if (auto kept = keptPlaces(file, atlas.items.size())) {
        return std::move(*kept);
    }
    Places places = laidOut(atlas.vectors, job);
    keepPlaces(file, places);
    return places;
}

std::size_t writeMap(const Kind& kind, const Study& study, const Path& file, Job& job) {
    if (folded(file.extension().string()) != ".csv") {
        throw Refusal(file.string(), "must end in .csv.");
    }
    OpenTexts open(kind, study, job);
    refuseToReplaceOwnFile(study, open.basis(), file);
    const Corpus& corpus = open.loaded().corpus;
    const Places places = laidOut(corpus.vectors, job);
    TextTable table{{{"id", "x", "y"}}, {false, true, true}};
    for (std::size_t item = 0; item < places.size(); ++item) {
        table.lines.push_back(
            {std::string(corpus.items.ids[item]), fmt::to_string(places[item].x), fmt::to_string(places[item].y)});
    }
    writeFile(file, table.delimited(','));
    return places.size();
}

MapPoint middleOf(const Places& places, const Indexes& members) {
    const auto median = [&](float MapPoint::* axis) {
        std::vector<float> along(members.size());
        std::ranges::transform(members, along.begin(), [&](std::uint32_t item) { return places[item].*axis; });
        std::ranges::nth_element(along, along.begin() + std::ssize(along) / 2);
        return along[along.size() / 2];
    };
    const MapPoint centre{median(&MapPoint::x), median(&MapPoint::y)};
    return places[std::ranges::min(members, {}, [&](std::uint32_t item) {
        return std::hypot(places[item].x - centre.x, places[item].y - centre.y);
    })];
}

std::vector<Region> regionsOf(const Atlas& atlas, const Places& places, const Indexes& items, Job& job) {
    constexpr int levels = 5;
    constexpr std::size_t coarsest = 20;
    constexpr std::size_t usualLeast = 8; // fewer texts share too few words
    Matrix plane(places.size(), 2);
    for (const std::uint32_t item : items) {
        std::ranges::copy(std::array{places[item].x, places[item].y}, plane.edit(item).begin());
    }
    std::vector<Region> regions;
    Partition above(items.empty() ? 0 : 1, items);
    for (int level = 0; level < levels; ++level) {
        std::vector<Partition> parts(above.size());
        job.forEach(above.size(), [&](std::size_t i) {
            const std::size_t k = std::min<std::size_t>(level == 0 ? coarsest : 4, above[i].size() / usualLeast);
            if (k > 1) {
                parts[i] = kMeansOfRows(plane, above[i], k, mapSeed, job);
            } else if (level == 0) {
                parts[i] = {above[i]};
            }
        });
        above.clear();
        for (Partition& part : parts) {
            std::ranges::move(part, std::back_inserter(above));
        }
        std::ranges::stable_sort(above, std::greater(), [](const Indexes& members) { return members.size(); });
        const std::size_t first = regions.size();
        regions.resize(first + above.size());
        job.forEach(above.size(), [&](std::size_t i) {
            regions[first + i] = {level, above[i], atlas.words.keywordsOf(above[i]), middleOf(places, above[i])};
        });
    }
    return regions;
}

} // namespace gatehouse::clusters
