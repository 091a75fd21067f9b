#include "core/clusters/sheet/Sheet.h"

#include "core/io/Document.h"
#include "core/io/Records.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/io/Zip.h"
#include "core/report/ReportText.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/KMeans.h"

#include <set>

namespace gatehouse::clusters {
namespace {

constexpr const char* sheetEntry = "sheet.json";
constexpr std::size_t sheetBytes = 256 * limits::mebibyte;

/// For each cluster, the first that has the same members.
Indexes firstTwins(const std::vector<SheetCluster>& clusters) {
    std::map<std::multiset<std::string_view>, std::uint32_t> firsts;
    Indexes twins;
    for (const SheetCluster& cluster : clusters) {
        twins.push_back(
            firsts.try_emplace({cluster.members.begin(), cluster.members.end()}, twins.size()).first->second);
    }
    return twins;
}

std::size_t closestRepeat(const Indexes& order, const Indexes& twins) {
    std::vector<std::optional<std::size_t>> seenAt(order.size());
    std::size_t closest = order.size();
    for (std::size_t position = 0; position < order.size(); ++position) {
        if (const auto earlier = std::exchange(seenAt[twins[order[position]]], position)) {
            closest = std::min(closest, position - *earlier);
        }
    }
    return closest;
}

SheetCluster readSheetCluster(const Node& node) {
    node.allowOnly({"id", "members", "given"});
    SheetCluster cluster{node.required("id").text(), node.required("members").texts()};
    if (cluster.id.empty() || cluster.members.empty()) {
        node.fault("needs an id and members. Ask for the sheet again.");
    }
    for (const Node& given : node["given"].items()) {
        cluster.given.push_back({static_cast<int>(given["label"].whole(0, 0, highestLabel)), given["name"].text()});
    }
    return cluster;
}

std::string printablePage(const Sheet& sheet) {
    std::string page =
        fmt::format("# Round {}\n\nGive each cluster one label in labels.csv, and a name if the label is 1 or 2. Use "
                    "the same name for the same thing. Or open the zip file in Gatehouse, and label there.\n\n",
                    markdownText(sheet.round));
    for (int label = highestLabel; label >= 0; --label) {
        page += "- **" + std::to_string(label) + "**: " + markdownText(sheet.scale.at(label)) + "\n";
    }
    page += sheet.names.empty()
                ? ""
                : fmt::format("\nNames from earlier rounds: {}\n", markdownText(joined(sheet.names, "; ")));
    for (const SheetCluster& cluster : sheet.clusters) {
        page += "\n## " + markdownText(cluster.id) + "\n\n";
        for (const std::string& member : cluster.members) {
            page += "- " + markdownText(member) + "\n";
        }
        for (const SheetCluster::Given& given : cluster.given) {
            page += fmt::format("\nA reader gave {} {}\n", given.label, markdownText(given.name));
        }
        page += "\nLabel: ______ Name: ______________________________\n";
    }
    return page;
}

} // namespace

Names Sheet::ids() const {
    Names found;
    std::ranges::transform(clusters, std::back_inserter(found), &SheetCluster::id);
    return found;
}

std::uint64_t seedFrom(const std::string& purpose, const std::string& person) {
    return std::stoull(sha256(purpose + "\n" + folded(person)).substr(0, 16), nullptr, 16);
}

Names Sheet::firstShowings() const {
    const Indexes twins = firstTwins(clusters);
    Names firsts;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        if (twins[i] == i) {
            firsts.push_back(clusters[i].id);
        }
    }
    return firsts;
}

Sheet orderedFor(Sheet sheet, const std::string& reader) {
    constexpr int mostShuffles = 200;
    std::ranges::sort(sheet.clusters, {}, &SheetCluster::id);
    const Indexes twins = firstTwins(sheet.clusters);
    Random random(seedFrom(sheet.mapSha256, reader));
    Indexes order = firstIndexes(twins.size());
    Indexes best;
    std::size_t widest = 0;
    for (int shuffle = 0; shuffle < mostShuffles && widest <= order.size() / 4; ++shuffle) {
        random.shuffle(order);
        if (const std::size_t closest = closestRepeat(order, twins); closest > widest) {
            widest = closest;
            best = order;
        }
    }
    std::vector<SheetCluster> clusters;
    for (const std::uint32_t position : best) {
        clusters.push_back(std::move(sheet.clusters[position]));
    }
    sheet.clusters = std::move(clusters);
    sheet.reader = trimmed(reader);
    return sheet;
}

std::string sheetText(const Sheet& sheet) {
    Json json = {{"format", storedFormat}, {"round", sheet.round}, {"map_sha256", sheet.mapSha256}};
    FieldWriter field(json);
    field.ifAny("pass", sheet.pass);
    field.ifAny("reader", sheet.reader);
    field("scale",
          std::map<std::string, std::string>{{"0", sheet.scale[0]}, {"1", sheet.scale[1]}, {"2", sheet.scale[2]}});
    field("names", sheet.names);
    field("clusters", sheet.clusters);
    return prettyJson(json);
}

Sheet parseSheet(std::string_view text, const std::string& name) {
    Document document(viewOf(utf8Text(QByteArrayView(text).toByteArray(), name)), name);
    const Node root = document.root();
    if (root["format"].json() != storedFormat) {
        throw Refusal(name, "is not a sheet in a format that this version reads. Use a newer Gatehouse.");
    }
    root.allowOnly({"format", "round", "map_sha256", "pass", "reader", "scale", "names", "clusters"});
    const std::string pass =
        root["pass"].oneOf({std::string(spellingOf(Pass::Settle)), std::string(spellingOf(Pass::Check))}, "pass");
    Sheet sheet{.round = root.required("round").text(),
                .mapSha256 = root.required("map_sha256").text(),
                .pass = spelledAs<Pass>(pass).value_or(Pass::Label),
                .reader = root["reader"].text(),
                .names = root["names"].texts()};
    for (std::size_t label = 0; label < sheet.scale.size(); ++label) {
        sheet.scale.at(label) = root.required("scale").required(std::to_string(label)).text();
    }
    std::set<std::string> ids;
    for (const Node& node : root["clusters"].items()) {
        sheet.clusters.push_back(readSheetCluster(node));
        if (!ids.insert(folded(sheet.clusters.back().id)).second) {
            node.fault("repeats an id. Ask for the sheet again.");
        }
    }
    if (sheet.clusters.empty()) {
        root.fault("has no clusters. Ask for the sheet again.");
    }
    refuseOnErrors(document.problems());
    return sheet;
}

QByteArray sheetZip(const Sheet& sheet) {
    // The form says what it is for, so that settled labels can never be taken as the settler's own.
    const std::string pass = sheet.pass == Pass::Label ? "" : fmt::format(",{}", spellingOf(sheet.pass));
    std::string form = pass.empty() ? "id,label,name,note\n" : "id,label,name,note,pass\n";
    for (const SheetCluster& cluster : sheet.clusters) {
        form += replacedAll(delimitedLine({spreadsheetText(cluster.id), "", "", ""}, ','), "\n", pass + "\n");
    }
    return zipOf([&](const AddZipEntry& add) {
        add(sheetEntry, sheetText(sheet));
        add("SHEET.md", printablePage(sheet));
        add("labels.csv", form);
    });
}

std::optional<Sheet> openSheetZip(const Path& file) {
    if (folded(file.extension().string()) != ".zip") {
        return std::nullopt;
    }
    ZipReader zip(file);
    return contains(zip.names(), sheetEntry)
               ? std::optional(parseSheet(viewOf(zip.read(sheetEntry, sheetBytes)), file.filename().string()))
               : std::nullopt;
}

} // namespace gatehouse::clusters
