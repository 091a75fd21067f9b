// A person who brings a folder to New Study, and answers its questions.
#pragma once

#include "core/catalog/Kinds.h"
#include "core/intake/assistant/Assistant.h"
#include "core/study/Lifecycle.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// Lets a test write its answers as JSON.
inline Answers answersIn(const Json& json) {
    Answers answers;
    for (const auto& [key, value] : json.items()) {
        answers[key] = value.is_string()
                           ? Answer(value.get<std::string>())
                           : (value.is_array() ? Answer(value.get<Names>()) : Answer(value.get<TypedWeights>()));
    }
    return answers;
}

struct Visit : Scratch {
    Json answers = Json::object();
    std::string brought = "exports";
    Job job;

    Proposal propose() { return {allAssistants(), surveyFiles({path() / brought}, job), answersIn(answers), job}; }
    Json plan() { return parseJson(propose().planText(), planFile); }
    /// The first open question, or else what the check finds.
    std::string obstacle() {
        const Proposal proposal = propose();
        const Question* open = proposal.firstFault();
        return open != nullptr ? open->key + ": " + open->fault : textOfProblems(proposal.check(job));
    }
    Report createAndRun() {
        const Path study = propose().create(job).folder;
        freeze(kindOf(Study(study)), study, "Owner", "", job);
        return run(kindOf(Study(study)), study, job).report;
    }
};

} // namespace gatehouse::test
