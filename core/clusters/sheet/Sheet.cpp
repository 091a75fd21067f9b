#include "core/clusters/sheet/Sheet.h"

#include "core/io/Document.h"
#include "core/io/Records.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/io/Zip.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/KMeans.h"

#include <QString>

#include <set>

namespace gatehouse::clusters {
namespace {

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
        cluster.given.push_back({static_cast<int>(given["label"].whole(0, 0, highestLabel)), given["name"].text(),
                                 given["note"].text(), given["flag"].json() == true, given["model"].json() == true});
    }
    return cluster;
}

/// As many cells as the texts need, since Excel spills a longer one into the next row. The bullet also keeps a text
/// from being run as a formula.
Names cellsOfTexts(const Names& texts) {
    constexpr qsizetype longestCell = 32'000;
    Names cells;
    QString cell;
    for (const std::string& text : texts) {
        const QString whole = QString::fromStdString(text).remove(QChar(0)).simplified();
        for (qsizetype at = 0, length = 0; at < whole.size(); at += length) {
            length = std::min(longestCell, whole.size() - at);
            length -= length > 1 && whole[at + length - 1].isHighSurrogate() ? 1 : 0;
            if (!cell.isEmpty() && cell.size() + length > longestCell) {
                cells.push_back(std::exchange(cell, {}).toStdString());
            }
            cell += QString(cell.isEmpty() ? "" : "\n") + (at == 0 ? "• " : "… ") + whole.mid(at, length);
        }
    }
    cells.push_back(cell.toStdString());
    return cells;
}

std::string guideToForm(const Sheet& sheet) {
    std::string guide = "Fill in label, and name if the label is 1 or 2. Use the same name for the same thing.";
    for (int label = highestLabel; label >= 0; --label) {
        guide += fmt::format("\n{} = {}", label, sheet.scale.at(label));
    }
    return guide + (sheet.names.empty() ? "" : "\nNames from earlier rounds: " + listed(sheet.names, 200));
}

/// A row to a cluster. Every blank cell under a heading of the form is one that is read back.
std::string formOf(const Sheet& sheet) {
    std::vector<Names> rows{{"id", "label", "name", "note"}};
    std::vector<Names> texts;
    std::size_t widest = 1;
    for (const SheetCluster& cluster : sheet.clusters) {
        rows.push_back({spreadsheetText(cluster.id), "", "", ""});
        widest = std::max(widest, texts.emplace_back(cellsOfTexts(cluster.members)).size());
    }
    const auto addColumn = [&](const std::string& heading, const auto& cellOf) {
        rows.front().push_back(heading);
        for (std::size_t i = 0; i < sheet.clusters.size(); ++i) {
            rows[i + 1].emplace_back(cellOf(i));
        }
    };
    if (sheet.pass != Pass::Label) { // so that settled labels can never be taken as the settler's own
        addColumn("pass", [&](std::size_t) { return spellingOf(sheet.pass); });
    }
    for (std::size_t part = 0; part < widest; ++part) {
        addColumn(part == 0 ? "texts" : fmt::format("texts {}", part + 1),
                  [&](std::size_t i) { return part < texts[i].size() ? texts[i][part] : "…"; });
    }
    if (sheet.pass == Pass::Settle) {
        addColumn("the readers gave", [&](std::size_t i) {
            Names lines;
            for (const SheetCluster::Given& given : sheet.clusters[i].given) {
                lines.push_back(given.inWords() + (given.note.empty() ? "" : ": " + given.note));
            }
            return joined(lines, "\n");
        });
    }
    addColumn("how to label", [&](std::size_t i) { return i == 0 ? guideToForm(sheet) : "See the first row."; });
    std::string form = "\xef\xbb\xbf"; // without the mark, Excel reads the texts in the system's old encoding
    for (const Names& row : rows) {
        form += delimitedLine(row, ',');
        form.insert(form.size() - 1, "\r");
    }
    return form;
}

/// A part of the page. Browsers read any line break as \n before they hash it.
std::string webFile(const std::string& name) {
    return replacedAll(viewOf(readFile(":/web/" + name)), "\r\n", "\n");
}

std::string policyHashOf(const std::string& source) {
    return "sha256-" + QByteArray::fromHex(QByteArray::fromStdString(sha256(source))).toBase64().toStdString();
}

} // namespace

std::string SheetCluster::Given::inWords() const {
    return fmt::format("Label {}{}{}{}", label, name.empty() ? "" : " “" + name + "”", flagged ? ", flagged" : "",
                       byModel ? ", model-labelled" : "");
}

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

std::string sheetPage(const Sheet& sheet) {
    const std::string style = webFile("sheet.css");
    const std::string script = webFile("sheet.js");
    // Only "<" can end or derail a script element, and in JSON it can stand only inside a string.
    return fmt::format(fmt::runtime(webFile("sheet.html")), fmt::arg("style", style), fmt::arg("script", script),
                       fmt::arg("styleHash", policyHashOf(style)), fmt::arg("scriptHash", policyHashOf(script)),
                       fmt::arg("sheet", replacedAll(sheetText(sheet), "<", R"(\u003c)")));
}

QByteArray sheetZip(const Sheet& sheet) {
    return zipOf([&](const AddZipEntry& add) {
        add(sheetEntry, sheetText(sheet));
        add("sheet.html", sheetPage(sheet));
        add("labels.csv", formOf(sheet));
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
