// The candidates of a review, and how they are handed out.
#include "core/clusters/corpus/Central.h"
#include "core/clusters/neighbours/SheetsOut.h"
#include "core/clusters/review/ClusterReview.h"
#include "core/clusters/review/Hints.h"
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
            CandidateFacts{.row = *rows.at(rowNameOf(set, *cluster)),
                           .members = cluster->members,
                           .given = known == loaded.known.end() ? std::nullopt : std::optional(known->second),
                           .likenesses = std::move(likenesses[facts_.size()])});
        ReviewDecision proposed = proposedFor(facts.given);
        proposed.action = passes(cluster) ? proposed.action : ""; // a rescue is the reviewer's own act
        // Where the gate and a reader contradict each other, only a person can leave the situation out.
        const bool isSituation = facts.given && facts.given->finalLabel() == 2;
        candidates_.push_back({facts.row.name, cluster->key, proposed, passes(cluster) || isSituation});
        ids_.add(facts.row.name);
    }
    const Words& words = loaded.measurer.words();
    vectors_ = loaded.corpus.vectors;
    job.forEach(facts_.size(), [&](std::size_t i) {
        CandidateFacts& facts = facts_[i];
        facts.dominantWord = words.signalsOf(facts.members).dominant;
        facts.keywords = words.keywordsOf(facts.members);
        facts.central = centralFirst(vectors_, facts.members);
    });
    whyTextsWait_ = whyTextsWait(locked.basis(), loaded);
    title_ = locked.report().title;
    candidate_ = loaded.plan.candidate;
    wanted_ = loaded.plan.wanted;
    items_ = std::move(loaded.corpus.items);
}

void ClusterReview::requireNoSheetOut() const {
    if (!whyTextsWait_.empty()) {
        throw Refusal(whyTextsWait_);
    }
}

ReviewForm ClusterReview::form() const {
    return {{keepAction, rejectAction, mergeAction}, {"name", "into", "drop", "reason", "note"}, true};
}

const CandidateFacts& ClusterReview::facts(std::size_t entry) const {
    static const CandidateFacts none;
    return entry < facts_.size() ? facts_[entry] : none;
}

std::optional<std::size_t> ClusterReview::positionOf(const std::string& id, const ReviewDecisions& decisions) const {
    if (id.empty()) {
        return std::nullopt;
    }
    if (const std::uint32_t position = ids_.find(id); position != StringIndex::none) {
        return position;
    }
    for (std::size_t own = facts_.size(); own < decisions.size(); ++own) {
        if (decisions[own].ownId == id) {
            return own;
        }
    }
    return std::nullopt;
}

std::size_t ClusterReview::textBytes() const {
    constexpr std::size_t besideEachText = 100;
    std::size_t bytes = 0;
    for (const CandidateFacts& facts : facts_) {
        for (const std::uint32_t item : facts.members) {
            bytes += items_.texts[item].size() + besideEachText;
        }
    }
    return bytes;
}

std::string ClusterReview::identityOf(const Names& ids) const {
    const auto found = items_.find(ids);
    return found ? items_.keyOf(*found) : "missing";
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
    page.reserve(textBytes() / 4 * 5);
    const ReviewDecisions proposed = proposedReview(*this).decisions;
    for (std::size_t candidate = 0; candidate < facts_.size(); ++candidate) {
        const CandidateFacts& facts = facts_[candidate];
        Names values;
        for (std::size_t i = 0; i < facts.row.values.size(); ++i) {
            values.push_back(std::string(facts.row.values.name(i)) + " " + compact(facts.row.values.number(i), 3));
        }
        Names lines = facts.row.remarks;
        lines.push_back(joined(values, " · "));
        if (!facts.dominantWord.empty()) {
            lines.push_back("Dominant word: " + facts.dominantWord);
        }
        if (const auto twin = likeliestTwin(*this, candidate, proposed)) {
            lines.push_back(fmt::format("May duplicate {}: {}.", facts_[twin->other].row.name, twin->why));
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

} // namespace gatehouse::clusters
