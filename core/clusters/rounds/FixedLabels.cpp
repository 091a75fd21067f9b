#include "core/clusters/rounds/FixedLabels.h"

#include "core/io/Version.h"

namespace gatehouse::clusters {
namespace {

struct StoredReader {
    std::string name;
    std::vector<StoredLabel> labels;

    void jsonFields(auto& field) {
        field("name", name);
        field("labels", labels);
    }
};

struct FixedLabelsFile {
    std::string round;
    std::string mapSha256;
    std::vector<StoredLabel> settled;
    Names disputed;
    std::vector<StoredReader> readers;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("round", round);
        field("map_sha256", mapSha256);
        field("labels", settled);
        field("disputed", disputed);
        field("readers", readers);
    }
};

std::vector<StoredLabel> labelList(const Labels& labels) {
    std::vector<StoredLabel> list;
    for (const auto& [id, label] : labels) {
        if (label.value) {
            list.push_back(StoredLabel::of(id, label));
        }
    }
    return list;
}

Labels labelsListedIn(const std::vector<StoredLabel>& list) {
    Labels labels;
    for (const StoredLabel& entry : list) {
        labels[entry.id] = entry.label();
    }
    return labels;
}

} // namespace

std::string fixedLabelsText(const Tally& tally) {
    FixedLabelsFile file{tally.sheet.round, tally.sheet.mapSha256, labelList(tally.settled), tally.disputed};
    for (const LabelJournal& reader : tally.readers) {
        file.readers.push_back({reader.person, labelList(reader.labels)});
    }
    return prettyJson(file);
}

FixedLabels fixedLabelsOf(const History& history, const std::string& round) {
    const std::string name = fixedLabelsFileOf(round);
    const auto file = history.has(name) ? history.read<FixedLabelsFile>(name) : FixedLabelsFile{};
    FixedLabels fixed{labelsListedIn(file.settled)};
    for (const StoredReader& reader : file.readers) {
        fixed.readers.push_back({reader.name, labelsListedIn(reader.labels)});
    }
    return fixed;
}

} // namespace gatehouse::clusters
