#include "core/clusters/assistant/ClustersAssistant.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/assistant/Questions.h"
#include "core/clusters/corpus/StoryFields.h"
#include "core/intake/Profile.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

/// In a script without spaces, two characters are about one word.
double wordsInCell(std::string_view cell) {
    constexpr unsigned char firstWideLead = 0xE0;
    double words = 0;
    bool atStart = true;
    for (const char c : cell) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isLetter = byte > 127 || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        words += byte >= firstWideLead ? 0.5 : static_cast<double>(atStart && isLetter);
        atStart = c == ' ';
    }
    return words;
}

/// To a cell that is not empty, on the first rows.
double meanWordsOf(const TableSketch& table, const FieldSketch& field) {
    constexpr double bytesToAWord = 6;
    double words = 0;
    double filled = 0;
    for (const Names& row : table.firstRows) {
        const auto position = static_cast<std::size_t>(&field - table.fields.data());
        words += position < row.size() ? wordsInCell(row[position]) : 0;
        filled += position < row.size() && !row[position].empty() ? 1 : 0;
    }
    return filled == 0 ? static_cast<double>(field.meanLength) / bytesToAWord : words / filled;
}

/// The fields with a text's name, or else those with sentences, and far more words than the others.
Names plausibleTexts(const TableSketch& table) {
    Names named;
    double most = 0;
    for (const FieldSketch& field : table.fields) {
        if (rankAs(FieldRole::Text, field.name)) {
            named.push_back(field.name);
        }
        most = std::max(most, meanWordsOf(table, field));
    }
    const double least = std::max(most / 2, table.fields.size() == 1 ? 1.5 : 2.5);
    Names wordy;
    for (const FieldSketch& field : table.fields) {
        if (!field.numeric && meanWordsOf(table, field) >= least) {
            wordy.push_back(field.name);
        }
    }
    if (const FieldSketch* id = table.field(table.spec.fields.id);
        wordy.empty() && id != nullptr && !hintsAt(FieldRole::Id, id->name) && meanWordsOf(table, *id) >= 1 &&
        contains(table.firstCellOf(*id), ' ')) {
        wordy.push_back(id->name); // in a table without ids, only the texts tell the rows apart
    }
    return named.empty() ? wordy : named;
}

/// Texts and times may repeat, so they are no ids even if the first rows differ in them.
std::string likelyIdOfItems(const TableSketch& items, const Names& texts) {
    Names ids = items.spec.fields.id == noField ? items.rivalIds : Names{items.spec.fields.id};
    std::erase_if(ids, [&](const std::string& id) { return contains(texts, id) || hintsAt(FieldRole::Property, id); });
    if (ids.empty()) {
        return isRowIndex(items.fields.front().name) ? items.fields.front().name : rowNumberField;
    }
    return ids.size() == 1 ? ids.front() : noField;
}

int suitabilityForClusters(const Survey& survey) {
    const bool hasTexts =
        !survey.tablesWhere([](const auto& table) { return !table.named(FieldRole::Text).empty(); }).empty();
    if (!vectorFiles(survey).empty() || (hasTexts && survey.files.size() == 1)) {
        return vectorFiles(survey).empty() ? 3 : 4;
    }
    return survey.tablesWhere([](const auto& table) { return !plausibleTexts(table).empty(); }).empty() ? 0 : 1;
}

struct DraftItems {
    TableSpec spec;
    bool hasStories = false;
    /// The rows that have a text.
    std::size_t count = 0;
};

/// Says what is left out, and what counts more than once.
std::size_t countTexts(const TableSketch& items, const FieldSketch* text, bool skipsEmpty, DraftPlan& plan) {
    const std::size_t empty = text != nullptr && skipsEmpty ? text->emptyCells : 0;
    if (empty > 0) {
        plan.inShort.emplace_back("left out", counted(empty, "row") + " without a text.");
    }
    const std::size_t sampled = std::min(items.rows, rowsSampled) * (items.rows - empty) / items.rows;
    if (text != nullptr && 10 * text->distinct <= 9 * sampled) {
        plan.inShort.emplace_back("repeats",
                                  fmt::format("About {}% of the texts repeat another. Each counts, so copies "
                                              "of one text can make a cluster.",
                                              100 - 100 * text->distinct / sampled));
    }
    return std::max<std::size_t>(1, items.rows - empty);
}

DraftItems askItemFields(const TableSketch& items, bool skipsEmpty, Interview& interview, DraftPlan& plan) {
    TableSpec spec = items.spec;
    const Names fields = namesOf(items.fields);
    interview.section(Stage::Fields, "Items: " + spec.file, spec.file);
    const Names texts = plausibleTexts(items);
    spec.fields.id =
        interview.choose("id", "Id", idOffers(items, "None: number the rows"), likelyIdOfItems(items, texts));
    interview.phrase(fmt::format("Which field of {} tells its rows apart?", spec.file));
    Json more = {
        {"text", interview.choose("text", "Text", offersOf(fields), texts.size() == 1 ? texts.front() : noField)}};
    interview.phrase(fmt::format("Which field of {} holds the texts?", spec.file));
    // A field called "story" is always read as one, so there is no offer to do without it.
    Names likely = storyFieldsAmong(fields);
    std::erase(likely, spec.fields.id);
    std::erase(likely, more.at("text").get<std::string>());
    const std::string story = interview.choose(
        "story", "Story", offersOf(fields, items.field("story") == nullptr ? "Each item is its own" : ""),
        likely.empty() ? "" : likely.front());
    interview.explain("A situation must recur across stories, not within one.");
    if (!story.empty() || !likely.empty()) {
        more["story"] = story.empty() ? spec.fields.id : story;
    }
    plan.add("items", tableJson(spec, TableUse::Ids, more), "The vectors have a row to an item, in the same order.");
    return {spec, !story.empty(), countTexts(items, items.field(textOf(more, "text")), skipsEmpty, plan)};
}

struct DraftSets {
    Json sets;
    /// In the first.
    std::size_t clusters = 0;
};

DraftSets askKMeans(std::size_t items, Sought sought, Interview& interview, DraftPlan& plan) {
    // Clusters that are too large mix things, which is worse than a thing in two clusters: those can be merged.
    const double root = std::sqrt(static_cast<double>(items));
    const auto usualSize = static_cast<std::size_t>(std::clamp(root, 5.0, sought == Sought::Topics ? 20.0 : 12.0));
    const auto most = static_cast<std::size_t>(5 * root);
    const std::size_t count =
        interview.whole("k", "How many", std::clamp<std::size_t>(items / usualSize, 1, most), 1, items);
    const std::string size = fmt::format("about {} in each", counted(items / count, "text"));
    interview.explain(fmt::format("That is {}. Err towards more: the review can merge them.", size));
    plan.inShort.emplace_back("clusters", fmt::format("{} by k-means, with {}.", count, size));
    return {{{"first", {{"kmeans", count}, {"seed", 1}}}}, count};
}

DraftSets askSets(const Survey& survey, const DraftItems& draft, Sought sought, Interview& interview, DraftPlan& plan) {
    const TableSpec& itemsSpec = draft.spec;
    const TableSketch& items = survey.table(itemsSpec.file);
    const auto partitionsIn = [&](const TableSketch& table) {
        const Names texts = plausibleTexts(table);
        Names fields;
        for (const FieldSketch& field : table.fields) {
            const bool mayLabel = &table != &items || mentionsAny(field.name, {"cluster", "topic"});
            if (mayLabel && table.fields.size() > 1 && field.name != table.spec.fields.id &&
                !contains(table.rivalIds, field.name) && !field.fractional && !isRowIndex(field.name) &&
                !contains(texts, field.name)) {
                fields.push_back(field.name);
            }
        }
        return fields;
    };
    const Names files = survey.tablesWhere([&](const TableSketch& table) { return !partitionsIn(table).empty(); });
    const std::string likely = firstMentioning(files, {"cluster", "partition"}, true);
    interview.section(Stage::Fields, "Clusters", likely);
    const std::string file =
        interview.choose("clusters", "Take them from", offersOf(files, "k-means, run here"), likely);
    if (file.empty()) {
        return askKMeans(draft.count, sought, interview, plan);
    }
    const TableSketch& table = survey.table(file);
    TableSpec spec = &table == &items ? itemsSpec : table.spec;
    if (&table != &items) {
        spec.fields.id = askJoinedId(table, itemsSpec.fields.id, interview);
    }
    Names fields = partitionsIn(table);
    std::erase(fields, spec.fields.id);
    const std::string named = firstMentioning(fields, {"cluster", "topic"}, true);
    const Names proposed{named.empty() && !fields.empty() ? fields.front() : named};
    Json sets = Json::object();
    Names taken{"pooled", "agreement", "blind"};
    std::size_t clusters = 0;
    for (const std::string& field : interview.tick("partitions", "Its fields", fields, proposed)) {
        const FieldSketch& labels = *table.field(field);
        clusters = sets.empty() ? std::max(labels.values.size(), labels.distinct) : clusters;
        sets[freshName(field, taken)] = tableJson(spec, TableUse::Ids, {{"field", field}});
    }
    interview.explain("Each ticked field is one way to cluster the items. The first is the one reviewed.");
    if (sets.empty()) {
        interview.fault("Tick at least one.");
    }
    return {sets, clusters};
}

void askClusterStudy(const Survey& survey, Interview& interview, DraftPlan& plan, Job& job) {
    const Names tables = survey.tables();
    const Names texts = survey.tablesWhere([](const TableSketch& table) { return !plausibleTexts(table).empty(); });
    const std::string file = interview.choose("items", "Texts", offersOf(tables), texts.empty() ? "" : texts.front());
    interview.phrase("Which table holds the texts?");
    if (!contains(tables, file)) {
        return;
    }
    const TableSketch& items = survey.table(file);
    const CompanionFiles companions = askCompanionFiles(survey, items, interview, plan, job);
    const DraftItems draft = askItemFields(items, companions.areMade, interview, plan);
    if (companions.areMade) {
        embedWithTheStudy(draft.count, plan);
    }
    for (const auto& [key, name] : companions.keys.items()) {
        plan.add(key, name);
    }
    const Sought sought = askWhatIsSought(draft.hasStories, interview);
    auto [sets, clusters] = askSets(survey, draft, sought, interview, plan);
    if (sets.empty()) {
        return;
    }
    const std::size_t leastSize = std::clamp<std::size_t>(draft.count / std::max<std::size_t>(1, clusters) / 2, 3, 5);
    askClusterRules({sought, draft.hasStories, companions.byWording, leastSize}, std::move(sets), clusters, interview,
                    plan);
}

} // namespace

Assistant assistant() {
    return {&kind(), "Cluster study: find situations or topics in texts",
            "Needs a table of texts. Bring their vectors too, if you have them.", suitabilityForClusters,
            askClusterStudy};
}

} // namespace gatehouse::clusters
