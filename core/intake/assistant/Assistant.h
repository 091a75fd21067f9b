// From a person's files and answers to a new study. Proposals come from names and shapes; nothing here sees a result.
#pragma once

#include "core/intake/assistant/DraftPlan.h"
#include "core/intake/assistant/Interview.h"
#include "core/intake/assistant/Survey.h"
#include "core/study/Kind.h"

namespace gatehouse {

/// What a kind of study adds to New Study.
struct Assistant {
    const Kind* kind = nullptr;
    std::string title;
    /// Which files it needs.
    std::string needs;
    /// The kind that the files suit best is proposed.
    std::function<int(const Survey&)> suitability;
    /// May stop early once a question has a fault.
    std::function<void(const Survey&, Interview&, DraftPlan&)> ask;
};

class Proposal {
public:
    Proposal(const std::vector<Assistant>& assistants, const Survey& survey, const Answers& answers);

    const std::vector<Question>& questions() const { return interview_.questions(); }
    /// The first question with a fault, or null.
    const Question* firstFault() const;
    std::string planText() const { return planTextIn(folder_); }

    /// What `check` would say about the plan, without writing the study.
    Problems check(Job& job) const;
    /// Writes the study as a draft, and returns its folder. Refuses while a question has a fault.
    Path create() const;

private:
    std::string planTextIn(const Path& folder) const;
    void askPlace();

    Interview interview_;
    DraftPlan plan_;
    const Kind* kind_ = nullptr;
    Path data_;
    std::string title_;
    Path folder_;
};

} // namespace gatehouse
