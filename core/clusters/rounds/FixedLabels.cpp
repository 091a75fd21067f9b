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
    std::vector<StoredReader> received;
    std::map<std::string, std::string> models;
    Names flagged;
    Names remarks;
    Names modelReaders;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("round", round);
        field("map_sha256", mapSha256);
        field("labels", settled);
        field("disputed", disputed);
        field("readers", readers);
        field.ifAny("as_received", received);
        field.ifAny("model_labelled", models);
        field.ifAny("flagged", flagged);
        field.ifAny("remarks", remarks);
        field.ifAny("model_readers", modelReaders);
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

std::vector<LabelJournal> journalsListedIn(const std::vector<StoredReader>& readers) {
    std::vector<LabelJournal> journals;
    journals.reserve(readers.size());
    for (const StoredReader& reader : readers) {
        journals.push_back({reader.name, labelsListedIn(reader.labels)});
    }
    return journals;
}

Names remarksOnReaders(const Tally& tally) {
    Names remarks = tally.roster.record;
    for (const Reader& reader : tally.roster.readers) {
        std::ranges::copy(reader.withdrawn ? Names{} : reader.cautions(), std::back_inserter(remarks));
    }
    if (const Names outstanding = tally.outstanding(); !outstanding.empty()) {
        remarks.push_back(fmt::format("The blind ended without waiting for {}.", joined(outstanding)));
    }
    return remarks;
}

} // namespace

std::string fixedLabelsText(const Tally& tally) {
    FixedLabelsFile file{tally.sheet.round, tally.sheet.mapSha256, labelList(tally.settled), tally.disputed};
    for (const LabelJournal& reader : tally.readers) {
        file.readers.push_back({reader.person, labelList(reader.labels)});
    }
    for (const LabelJournal& journal : tally.roster.journals) {
        const StoredReader received{journal.person, labelList(journal.labels)};
        if (const StoredReader* same = findNamed(file.readers, journal.person);
            same == nullptr || Json(*same) != Json(received)) {
            file.received.push_back(received);
        }
    }
    for (const auto& [id, label] : tally.settled) {
        if (label.flagged) {
            file.flagged.push_back(id);
        }
    }
    file.models = tally.models;
    file.modelReaders = tally.modelReaders();
    file.remarks = remarksOnReaders(tally);
    return prettyJson(file);
}

FixedLabels fixedLabelsOf(const History& history, const std::string& round) {
    const std::string name = fixedLabelsFileOf(round);
    const auto file = history.has(name) ? history.read<FixedLabelsFile>(name) : FixedLabelsFile{};
    return {labelsListedIn(file.settled),
            journalsListedIn(file.readers),
            journalsListedIn(file.received),
            file.models,
            file.flagged,
            file.remarks,
            file.modelReaders};
}

} // namespace gatehouse::clusters
