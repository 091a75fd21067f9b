// The next study, as its answers so far would make it. The window and `new` both go through this.
#pragma once

#include "core/intake/next/NextDraft.h"

#include <memory>

namespace gatehouse {

class Successor {
public:
    /// Reads no input, so it can be made again after each answer.
    Successor(std::shared_ptr<const Groundwork> earlier, const Survey& exports, const NextRequest& request);

    const std::vector<Question>& questions() const { return interview_.questions(); }
    /// The first question with a fault up to that stage, or null.
    const Question* firstFault(Stage last = Stage::Create) const;
    /// Whether they differ at most in title and folder.
    bool checksAs(const Successor& other) const;
    const Json& plan() const { return plan_; }

    /// What `check` would say about it, without writing the study.
    Problems check(Job& job) const;
    /// Writes it as a draft, mended if `mends`, and returns its folder. Refuses while a question has a fault.
    Path create(bool mends, Job& job) const;

private:
    void askPlace();
    /// Hands a throwaway copy of the draft to `use`.
    void tryOut(const std::function<void(const Study&)>& use) const;

    std::shared_ptr<const Groundwork> earlier_;
    Interview interview_;
    Json plan_;
    /// The exports that the plan now names.
    std::map<std::string, Path> taken_;
    Path folder_;
};

} // namespace gatehouse
