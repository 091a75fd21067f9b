#include "core/clusters/assistant/ClustersAssistant.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/corpus/StoryFields.h"
#include "core/intake/assistant/CommonQuestions.h"

namespace gatehouse::clusters {
namespace {

/// The fields with a text's name, or else those that are long enough to be texts.
Names plausibleTexts(const TableSketch& table) {
    constexpr std::size_t shortestText = 20;
    Names named;
    Names wordy;
    for (const FieldSketch& field : table.fields) {
        if (rankAs(FieldRole::Text, field.name)) {
            named.push_back(field.name);
        } else if (!field.numeric && field.name != table.spec.fields.id && field.meanLength >= shortestText) {
            wordy.push_back(field.name);
        }
    }
    if (const FieldSketch* id = table.field(table.spec.fields.id);
        wordy.empty() && id != nullptr && !hintsAt(FieldRole::Id, id->name) &&
        table.firstCellOf(*id).find(' ') != std::string::npos) {
        wordy.push_back(id->name); // in a table without ids, only the texts tell the rows apart
    }
    return named.empty() ? wordy : named;
}

std::string firstMentioning(const Names& names, const Names& words, bool wanted) {
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return mentionsAny(name, words) == wanted; });
    return found == names.end() ? "" : *found;
}

Names vectorFiles(const Survey& survey) {
    Names names;
    for (const SurveyedFile& file : survey.files) {
        if (file.vectors > 0) {
            names.push_back(file.name);
        }
    }
    return names;
}

int suitabilityForClusters(const Survey& survey) {
    const bool hasTexts =
        !survey.tablesWhere([](const auto& table) { return !table.named(FieldRole::Text).empty(); }).empty();
    return !vectorFiles(survey).empty() ? 4 : (hasTexts && survey.files.size() == 1 ? 3 : 0);
}

/// The plan's keys for the files beside the items.
Json askCompanionFiles(const Survey& survey, const TableSketch& items, Interview& interview) {
    const Names vectors = vectorFiles(survey);
    Json files = Json::object();
    const auto take = [&](const char* key, const std::string& name) {
        const SurveyedFile* file = findNamed(survey.files, name);
        if (file != nullptr && file->vectors > 0 && file->vectors != items.rows) {
            interview.fault(fmt::format("It has {} for {}. There must be one to an item, in the same order.",
                                        counted(file->vectors, "vector"), counted(items.rows, "item")));
        }
        if (file != nullptr) {
            files[key] = name;
        }
    };
    take("vectors",
         interview.choose("vectors", "Their vectors", offersOf(vectors),
                          vectors.size() == 1 ? vectors.front() : firstMentioning(vectors, {"prose"}, false)));
    interview.phrase("Which file holds the texts' vectors?");
    if (vectors.empty()) {
        interview.fault("Add their vectors, as .npy or a JSON array of arrays.");
    }
    if (vectors.size() > 1) {
        take("prose_vectors", interview.choose("prose", "Prose vectors", offersOf(vectors, "None"),
                                               firstMentioning(vectors, {"prose"}, true)));
        interview.explain("Of the passages that the texts summarise, to tell a shared style from a shared situation.");
    }
    const Names wordLists = survey.tablesWhere([&](const TableSketch& table) {
        return &table != &items && (table.fields.size() == 1 || mentionsAny(table.spec.file, {"stop"}));
    });
    Names offers = wordLists;
    for (const SurveyedFile& file : survey.files) {
        if (mentionsAny(file.name, {"stop"})) {
            addOnce(offers, file.name);
        }
    }
    if (!offers.empty()) {
        take("stopwords", interview.choose("stopwords", "Stop words", offersOf(offers, "The built-in English list"),
                                           firstMentioning(offers, {"stop"}, true)));
    }
    return files;
}

struct DraftItems {
    TableSpec spec;
    bool hasStories = false;
};

DraftItems askItemFields(const TableSketch& items, Interview& interview, DraftPlan& plan) {
    TableSpec spec = items.spec;
    const Names fields = namesOf(items.fields);
    interview.section(Stage::Fields, "Items: " + spec.file, spec.file);
    const Names texts = plausibleTexts(items);
    if (spec.fields.id == noField && items.rivalIds.empty()) {
        spec.fields.id = isRowIndex(fields.front()) ? fields.front() : rowNumberField;
    } else if (texts == Names{spec.fields.id}) { // texts may repeat
        spec.fields.id = rowNumberField;
    }
    spec.fields.id = interview.choose("id", "Id", idOffers(items, "None: number the rows"), spec.fields.id);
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
    return {spec, !story.empty()};
}

Json askSets(const Survey& survey, const TableSpec& itemsSpec, Interview& interview) {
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
        constexpr std::size_t usualSize = 20;
        const std::size_t count =
            interview.whole("k", "How many", std::max<std::size_t>(1, items.rows / usualSize), 1, items.rows);
        return {{"first", {{"kmeans", count}, {"seed", 1}}}};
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
    for (const std::string& field : interview.tick("partitions", "Its fields", fields, proposed)) {
        sets[freshName(field, taken)] = tableJson(spec, TableUse::Ids, {{"field", field}});
    }
    interview.explain("Each ticked field is one way to cluster the items. The first is the one reviewed.");
    if (sets.empty()) {
        interview.fault("Tick at least one.");
    }
    return sets;
}

Names askCandidateRules(bool hasStories, Interview& interview) {
    constexpr std::size_t largest = 10'000;
    interview.section(Stage::Rules, "A cluster is a candidate with");
    Names rules{"size >= " + std::to_string(interview.whole("size", "Members, at least", 5, 2, largest))};
    if (hasStories) {
        rules.push_back("stories >= " + std::to_string(interview.whole("stories", "Stories, at least", 4, 1, largest)));
        rules.push_back("dominant <= " + exact(interview.number("dominant", "One story's share, at most", 0.4, 0, 1)));
    }
    return rules;
}

void askClusterGate(Interview& interview, DraftPlan& plan) {
    interview.section(Stage::Rules, "Gate");
    const std::string name =
        interview.choose("gate", "Template", {{"G2", "G2"}, {"evidence", "G2 without its cosine bar"}}, "G2");
    interview.explain("Members of different stories are alike, far beyond chance, and not through one shared word.");
    Json rules = Json::object();
    if (name == "G2") {
        rules["cohesion"] = "S1 >= " + exact(interview.number("cohesion", "Mean cosine, at least", 0.6037, -1, 1));
        interview.explain(
            "This bar belongs to one embedding model. If you have none for yours, take the other template.");
    }
    rules.update({{"evidence", "Z1 >= 5"}, {"word", "W < 0.60"}});
    plan.add("gates", {{name, {{"rules", rules}}}},
             "S1 is the mean cosine between members of different stories, and Z1 sets it against random clusters.\n"
             "W is the share of members that hold the most telling word.");
    plan.add("gate", name);
}

void askClusterStudy(const Survey& survey, Interview& interview, DraftPlan& plan, Job& /*job*/) {
    const Names tables = survey.tables();
    const Names texts = survey.tablesWhere([](const TableSketch& table) { return !plausibleTexts(table).empty(); });
    const std::string file = interview.choose("items", "Texts", offersOf(tables), texts.empty() ? "" : texts.front());
    interview.phrase("Which table holds the texts?");
    if (!contains(tables, file)) {
        return;
    }
    const TableSketch& items = survey.table(file);
    const Json companions = askCompanionFiles(survey, items, interview);
    const auto [itemsSpec, hasStories] = askItemFields(items, interview, plan);
    for (const auto& [key, name] : companions.items()) {
        plan.add(key, name);
    }
    Json sets = askSets(survey, itemsSpec, interview);
    if (sets.empty()) {
        return;
    }
    const std::string reviewed = sets.begin().key();
    plan.add("candidate", askCandidateRules(hasStories, interview), "Only clusters that meet these become rows.");
    askClusterGate(interview, plan);

    interview.section(Stage::Rules, "People");
    const bool blind = !interview
                            .choose("round", "Before the review",
                                    {{"", "Nothing: review at once"}, {"blind", "Label a sample blind"}}, "")
                            .empty();
    if (blind) {
        interview.explain("Blind labels measure the gate. The set stays sealed until they are in.");
        sets["blind"] = {
            {"from", reviewed}, {"sample", interview.whole("sample", "Clusters to label", 30, 1, 1000)}, {"seed", 1}};
    }
    plan.add("sets", sets, "Each set is a list of clusters.");
    if (blind) {
        plan.add("rounds", {{"first", {{"sets", Names{"blind"}}}}}, "Labelled without knowing what the gate says.");
    }
    plan.add("review", {{"set", reviewed}, {"wanted", interview.whole("wanted", "Situations wanted", 15, 0, 100'000)}},
             "A person then keeps, rejects or merges this set's clusters.");
}

} // namespace

Assistant assistant() {
    return {&kind(), "Cluster study: find recurring situations in texts",
            "Needs a table of texts, and their vectors as .npy or JSON.", suitabilityForClusters, askClusterStudy};
}

} // namespace gatehouse::clusters
