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
    /// The kind that the files suit best is proposed, unless they suit none above 0.
    std::function<int(const Survey&)> suitability;
    /// May stop early once a question has a fault.
    std::function<void(const Survey&, Interview&, DraftPlan&, Job&)> ask;
    /// A warning on one of these keys of the plan means that a run would judge nothing.
    Names vitalKeys;
};

class Proposal {
public:
    /// May read the files, the first time that an answer needs it.
    Proposal(const std::vector<Assistant>& assistants, Survey survey, const Answers& answers, Job& job);

    /// As the answers have had the files read.
    const Survey& survey() const { return survey_; }
    const std::vector<Question>& questions() const { return interview_.questions(); }
    /// Null if it is not asked.
    const Question* question(const std::string& key) const;
    /// The first question with a fault, or null.
    const Question* firstFault() const;
    /// The first that has a fault or is worth asking, before those of the last stage; or null.
    const Question* nextQuestion() const;
    const MatchMatrix& matches() const { return plan_.matches; }
    std::string planText() const { return planTextIn(folder_); }
    /// Empty while the plan is not whole.
    std::vector<PlanSection> planInWords() const;

    /// What `check` would say about the plan, without writing the study. That nothing could be judged is an error.
    Problems check(Job& job) const;
    struct Created {
        Path folder;
        Problems warnings;
    };
    /// Writes the study as a draft. Refuses while a question has a fault, or the check finds an error.
    Created create(Job& job) const;

private:
    std::string planTextIn(const Path& folder) const;
    void askKind(const std::vector<Assistant>& assistants);
    void askPlace();

    Survey survey_;
    Interview interview_;
    DraftPlan plan_;
    /// Null while the kind is open.
    const Assistant* assistant_ = nullptr;
    std::string title_;
    Path folder_;
};

} // namespace gatehouse
