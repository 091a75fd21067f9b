// Where a new study's vectors come from: a file, the built-in model, or the person's Ollama server.
#include "core/clusters/assistant/Questions.h"
#include "core/clusters/models/Embed.h"
#include "core/clusters/models/Ollama.h"
#include "core/io/Matrix.h"

namespace gatehouse::clusters {
namespace {

constexpr const char* ownVectors = "vectors.npy";
constexpr const char* builtInOffer = "built-in";
constexpr const char* ollamaOffer = "ollama";

/// The address is contacted only after it has been chosen as it stands, and so never while it is being typed.
Json askOllamaModel(const Survey& survey, Interview& interview, Job& job) {
    const std::string address = interview.text("server", "Server", "http://localhost:11434");
    interview.phrase("Where is your Ollama server?");
    interview.askAnyway();
    const std::string chosen =
        interview.choose("contact", "Its models", {{address, "List those at " + address}}, noField);
    interview.phrase("Ask the server which models it has?");
    interview.explain("No text is sent until you create the study.");
    Offers models;
    Problems failure;
    if (chosen == address && !collectRefusal(failure, [&] {
            for (const LocalModel& model :
                 *survey.memo->recall("models at " + address, [&] { return localModels(address, job); })) {
                if (model.embeds) {
                    models.push_back({model.name, model.name});
                }
            }
        })) {
        interview.fault(failure.front().message);
    } else if (chosen == address && models.empty()) {
        interview.fault("It has no embedding model. Pull one and choose Read again, or go back for the built-in one.");
    }
    std::string model;
    if (!models.empty()) {
        model = interview.choose("model", "Model", models, models.size() == 1 ? models.front().value : "");
        interview.phrase("Which model should make the vectors?");
    }
    return {{"file", ownVectors}, {"endpoint", address}, {"model", model}};
}

/// Names the person's files from the study's folder, where the vectors lie, so that the study can be renamed.
void readFromTheStudy(Json& plan) {
    const Path data = std::exchange(plan["data"], ".").get<std::string>();
    const auto rebase = [&](Json& owner, const char* key) {
        if (owner.contains(key)) {
            Json& name = owner[key].is_object() ? owner[key]["file"] : owner[key];
            name = (data / name.get<std::string>()).generic_string();
        }
    };
    for (const char* key : {"items", "prose_vectors", "stopwords"}) {
        rebase(plan, key);
    }
    for (Json& set : plan["sets"]) {
        rebase(set, "file");
    }
}

} // namespace

void embedWithTheStudy(std::size_t items, DraftPlan& plan) {
    plan.settle = readFromTheStudy;
    plan.furnish = [items](const Path& study, bool isTrial, Job& job) {
        if (!isTrial) {
            embedItems(study, job);
            return;
        }
        Matrix standIn(items, 1);
        for (std::size_t item = 0; item < items; ++item) {
            standIn.edit(item).front() = 1;
        }
        writeFile(study / ownVectors, npyOf(standIn));
    };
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

CompanionFiles askCompanionFiles(const Survey& survey, const TableSketch& items, Interview& interview, DraftPlan& plan,
                                 Job& job) {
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
    Offers sources = offersOf(vectors);
    sources.push_back({builtInOffer, "The built-in model"});
    sources.push_back({ollamaOffer, "A model of my Ollama server"});
    const std::string brought = vectors.size() == 1 ? vectors.front() : firstMentioning(vectors, {"prose"}, false);
    const std::string source =
        interview.choose("vectors", "Vectors", sources, vectors.empty() ? builtInOffer : brought);
    interview.phrase("Where should the texts' vectors come from?");
    if (vectors.empty()) {
        interview.askAnyway();
    }
    if (source == builtInOffer || source == ollamaOffer) {
        const std::string caveat = "The built-in vectors go by wording, not meaning: texts that say one thing in "
                                   "different words are not brought together.";
        interview.explain("A vector is a row of numbers by which texts are compared. " + caveat +
                          " An embedding model goes by meaning.");
        files["vectors"] = source == ollamaOffer ? askOllamaModel(survey, interview, job)
                                                 : Json{{"file", ownVectors}, {"model", builtInOffer}};
        plan.inShort.emplace_back("vectors", source == builtInOffer
                                                 ? caveat
                                                 : fmt::format("Creating the study sends every text to {} at {}.",
                                                               textOf(files["vectors"], "model"),
                                                               textOf(files["vectors"], "endpoint")));
    } else {
        take("vectors", source);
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
    return {files, source == builtInOffer || source == ollamaOffer, source == builtInOffer};
}

} // namespace gatehouse::clusters
