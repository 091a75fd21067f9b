// A plan.json in the making, with a comment above each top-level key.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/intake/assistant/MatchMatrix.h"
#include "core/io/Files.h"
#include "core/io/Job.h"

namespace gatehouse {

class DraftPlan {
public:
    void add(const std::string& key, Json value, const std::string& comment = "");
    /// With `heading`'s keys first.
    std::string text(const Json& heading) const;

    /// What the plan will do, in a few sentences, each with a heading.
    std::vector<std::pair<std::string, std::string>> inShort;
    /// Empty unless scores are joined to keys.
    MatchMatrix matches;
    /// If set, has the last word on the whole plan, once its "data" is known.
    std::function<void(Json& plan)> settle;
    /// If set, writes the inputs that the study makes for itself, beside its plan.json. For a trial, which is only
    /// checked, stand-ins will do.
    std::function<void(const Path& study, bool isTrial, Job&)> furnish;

private:
    struct Member {
        std::string key;
        Json value;
        std::string comment;
    };

    std::vector<Member> members_;
};

enum class TableUse { Ids, Labels, Scores };

/// The shortest way for a plan to name the table, with any `more` keys.
Json tableJson(const TableSpec& spec, TableUse use, const Json& more = Json::object());
Json toJson(const Classes& classes);
/// `wanted` as a name that rules can spell and that is not among `taken`, to which it is added.
std::string freshName(std::string_view wanted, Names& taken);

} // namespace gatehouse
