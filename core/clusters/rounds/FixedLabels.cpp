#include "core/clusters/rounds/FixedLabels.h"

#include "core/clusters/StudyFiles.h"
#include "core/io/Version.h"

namespace gatehouse::clusters {
namespace {

Json labelList(const Labels& labels) {
    Json list = Json::array();
    for (const auto& [id, label] : labels) {
        if (label.value) {
            list.push_back(toJson(id, label));
        }
    }
    return list;
}

Labels labelsListedIn(const Json& holder) {
    Labels labels;
    for (const Json& entry : memberOf(holder, "labels")) {
        labels[textOf(entry, "id")] = labelFromJson(entry);
    }
    return labels;
}

} // namespace

std::string fixedLabelsText(const Tally& tally) {
    Json readers = Json::array();
    for (const LabelJournal& reader : tally.readers) {
        readers.push_back({{"name", reader.person}, {"labels", labelList(reader.labels)}});
    }
    return prettyJson({{"format", storedFormat},
                       {"round", tally.sheet.round},
                       {"map_sha256", tally.sheet.mapSha256},
                       {"labels", labelList(tally.settled)},
                       {"disputed", tally.disputed},
                       {"readers", readers}});
}

FixedLabels fixedLabelsOf(const Archive& archive, const std::string& round) {
    const Json json = archive.has(fixedLabelsFileOf(round)) ? archive.json(fixedLabelsFileOf(round)) : Json();
    FixedLabels fixed{labelsListedIn(json)};
    for (const Json& reader : memberOf(json, "readers")) {
        fixed.readers.push_back({textOf(reader, "name"), labelsListedIn(reader)});
    }
    return fixed;
}

} // namespace gatehouse::clusters
