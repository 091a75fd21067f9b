// The candidates of a review, and how they are handed out.
#include "core/clusters/review/ClusterReview.h"
#include "core/clusters/rounds/LoadedStudy.h"
#include "core/report/ReportText.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {
namespace {

[[noreturn]] void refuseSealed(const std::string& set, const std::string& round) {
    throw Refusal(
        fmt::format("The set {}{}, and its review waits until that round is unblinded or abandoned.", inQuotes(set),
                    round.empty() ? " has clusters that a round seals" : " is sealed by round " + inQuotes(round)));
}

ReviewDecision proposedFor(const std::optional<KnownLabel>& given) {
    if (!given) {
        return {};
    }
    const int label = given->finalLabel();
    return {.action = label == 2 ? keepAction : (label == 0 ? rejectAction : ""), .name = given->finalName()};
}

} // namespace

ClusterReview::ClusterReview(const Study& study, Job& job) {
    LockedBasis locked(study);
    Plan plan = requirePlan(locked.basis().plan);
    const std::string set = plan.reviewSet;
    if (set.empty()) {
        throw Refusal(planFile, R"(names no set to review. Add "review": {"set": NAME}, freeze the plan and run it.)");
    }
    if (const auto sealed = sealedSets(frozenPlanOf(study), History(study)); sealed.contains(set)) {
        refuseSealed(set, sealed.at(set));
    }
    LoadedStudy loaded(std::move(plan), locked.basis(), job, samenessBehind(locked.basis().history));
    std::unordered_map<std::string_view, const Row*> rows;
    for (const Row& row : locked.report().rows) {
        rows[row.name] = &row;
    }
    std::vector<const Cluster*> clusters = loaded.sets.candidatesOf(loaded.sets.require(set));
    for (const Cluster* cluster : clusters) {
        if (rows.contains(rowNameOf(set, *cluster))) {
            continue;
        }
        if (loaded.hides(*cluster)) {
            refuseSealed(set, "");
        }
        throw Refusal(fmt::format("This version finds other clusters in the set {} than the report has. Run the study "
                                  "again: your decisions carry over.",
                                  inQuotes(set)));
    }
    const auto passes = [&](const Cluster* cluster) {
        return loaded.plan.gate.empty() || rows.at(rowNameOf(set, *cluster))->verdict == Verdict::Pass;
    };
    std::ranges::stable_partition(clusters, passes);
    auto likenesses = likenessesAmong(clusters, loaded.measurer.runs());
    for (const Cluster* cluster : clusters) {
        const auto known = loaded.known.find(cluster->key);
        const CandidateFacts& facts = facts_.emplace_back(
            CandidateFacts{*rows.at(rowNameOf(set, *cluster)), cluster->members,
                           loaded.measurer.words().signalsOf(cluster->members).dominant,
                           known == loaded.known.end() ? std::nullopt : std::optional(known->second),
                           std::move(likenesses[facts_.size()])});
        ReviewDecision proposed = proposedFor(facts.given);
        proposed.action = passes(cluster) ? proposed.action : ""; // a rescue is the reviewer's own act
        // Where the gate and a reader contradict each other, only a person can leave the situation out.
        const bool isSituation = facts.given && facts.given->finalLabel() == 2;
        candidates_.push_back({facts.row.name, cluster->key, proposed, passes(cluster) || isSituation});
        ids_.add(facts.row.name);
    }
    title_ = locked.report().title;
    candidate_ = loaded.plan.candidate;
    wanted_ = loaded.plan.wanted;
    items_ = loaded.corpus.items;
}

ReviewForm ClusterReview::form() const {
    return {{keepAction, rejectAction, mergeAction}, {"name", "into", "drop", "reason", "note"}};
}

std::optional<std::size_t> ClusterReview::positionOf(const std::string& id) const {
    const std::uint32_t position = ids_.find(id);
    return position == StringIndex::none ? std::nullopt : std::optional<std::size_t>(position);
}

Json ClusterReview::membersJson(const Indexes& members) const {
    Json list = Json::array();
    for (const std::uint32_t item : members) {
        list.push_back(
            {{"id", items_.ids[item]}, {"story", items_.stories[items_.storyOf[item]]}, {"text", items_.texts[item]}});
    }
    return list;
}

Json ClusterReview::entryOf(std::size_t candidate) const {
    const CandidateFacts& facts = facts_[candidate];
    Json json = {
        {"verdict", spellingOf(facts.row.verdict)}, {"values", Json(facts.row.values)}, {"word", facts.dominantWord}};
    if (facts.given) {
        json["blind"] = {{"label", facts.given->label}, {"name", facts.given->name}, {"round", facts.given->round}};
    }
    appendMember(json, "members", membersJson(facts.members));
    return json;
}

std::string ClusterReview::page() const {
    std::string page =
        fmt::format("# Review: {}\n\nIn review.json, give your name, and for each candidate that passes or is labelled "
                    "2 set `action` to `keep` (with a `name`), `reject` (with a `reason`: {}) or `merge` (with the "
                    "kept candidate's id as `into`). List the ids of members that do not belong under `drop`. The "
                    "other candidates count as rejected unless you keep or merge them.\n",
                    markdownText(title_), joined(Names(rejectReasons.begin(), rejectReasons.end())));
    for (const CandidateFacts& facts : facts_) {
        Names values;
        for (std::size_t i = 0; i < facts.row.values.size(); ++i) {
            values.push_back(std::string(facts.row.values.name(i)) + " " + compact(facts.row.values.number(i), 3));
        }
        Names lines = facts.row.remarks;
        lines.push_back(joined(values, " · "));
        if (!facts.dominantWord.empty()) {
            lines.push_back("Dominant word: " + facts.dominantWord);
        }
        for (const Likeness& likeness : facts.likenesses) {
            lines.push_back(fmt::format("May duplicate {}: {}.", facts_[likeness.other].row.name, likeness.why));
        }
        page += "\n## " +
                markdownText(
                    fmt::format("{}: {} {}", facts.row.name, spellingOf(facts.row.verdict), verdictReason(facts.row))) +
                "\n\n";
        for (const std::string& line : lines) {
            page += markdownText(line) + "\n\n";
        }
        TextTable table{{{"id", "story", "text"}}, {false, false, false}};
        for (const std::uint32_t item : facts.members) {
            table.lines.push_back(
                {std::string(items_.ids[item]), std::string(items_.stories[items_.storyOf[item]]), items_.texts[item]});
        }
        page += table.markdown();
    }
    return page;
}

std::vector<Likeness> ClusterReview::duplicatesOf(std::size_t candidate, const ReviewDecisions& decisions) const {
    std::vector<Likeness> found;
    for (std::size_t other = 0; other < decisions.size(); ++other) {
        if (other != candidate && namesAreAlike(decisions[candidate].name, decisions[other].name)) {
            found.push_back({other, "a like name"});
        }
    }
    for (const Likeness& likeness : facts_[candidate].likenesses) {
        const auto named = std::ranges::find(found, likeness.other, &Likeness::other);
        if (named == found.end()) {
            found.push_back(likeness);
        } else {
            named->why += ", " + likeness.why;
        }
    }
    return found;
}

std::vector<Likeness> ClusterReview::mergeTargetsOf(std::size_t candidate, const ReviewDecisions& decisions) const {
    std::vector<Likeness> targets = duplicatesOf(candidate, decisions);
    std::erase_if(targets, [&](const Likeness& target) { return decisions[target.other].action == mergeAction; });
    for (std::size_t other = 0; other < decisions.size(); ++other) {
        if (other != candidate && decisions[other].action == keepAction &&
            std::ranges::count(targets, other, &Likeness::other) == 0) {
            targets.push_back({other});
        }
    }
    return targets;
}

} // namespace gatehouse::clusters
