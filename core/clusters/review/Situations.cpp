// What a reviewer's decisions make of the candidates, and the faults that would stop it.
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/review/ClusterReview.h"
#include "core/clusters/signals/Counts.h"

namespace gatehouse::clusters {

std::string Sufficiency::inWords() const {
    return fmt::format("{}{}, covering {}% of the items", counted(have, "situation"),
                       wanted > 0 ? fmt::format(" of {} wanted", wanted) : "", fixed(100 * coverage, 0));
}

std::map<std::size_t, ReviewDecision> ClusterReview::merging(std::size_t candidate, std::size_t into,
                                                             const ReviewDecisions& decisions) const {
    std::map<std::size_t, ReviewDecision> changes;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (i == candidate || (decisions[i].action == mergeAction && decisions[i].into == candidates_[candidate].id)) {
            changes[i] = {mergeAction, decisions[i].name, candidates_[into].id, decisions[i].drop,
                          "",          decisions[i].note};
        }
    }
    const ReviewDecision& target = decisions[into];
    changes[into] = {keepAction, target.name.empty() ? decisions[candidate].name : target.name, "", target.drop, "",
                     target.note};
    return changes;
}

std::vector<Situation> ClusterReview::situationsOf(const ReviewDecisions& decisions) const {
    std::map<std::size_t, Situation> byKept;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (decisions[i].action == keepAction) {
            byKept[i].from = {i};
        }
    }
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (const auto into = positionOf(decisions[i].into);
            decisions[i].action == mergeAction && into && byKept.contains(*into)) {
            byKept[*into].from.push_back(i);
        }
    }
    std::vector<Situation> situations;
    for (auto& [kept, situation] : byKept) {
        std::set<std::uint32_t> members;
        for (const std::size_t part : situation.from) {
            members.insert(facts_[part].members.begin(), facts_[part].members.end());
        }
        // A member that is dropped from any part is out of the whole situation.
        for (const std::size_t part : situation.from) {
            for (const std::string& id : decisions[part].drop) {
                members.erase(items_.ids.find(id));
            }
        }
        situation.members.assign(members.begin(), members.end());
        situations.push_back(std::move(situation));
    }
    return situations;
}

Sufficiency ClusterReview::sufficiencyOf(const ReviewDecisions& decisions) const {
    const std::vector<Situation> situations = situationsOf(decisions);
    std::set<std::uint32_t> covered;
    for (const Situation& situation : situations) {
        covered.insert(situation.members.begin(), situation.members.end());
    }
    return {wanted_, situations.size(),
            rounded(static_cast<double>(covered.size()) / static_cast<double>(items_.size()), signalDecimals)};
}

void ClusterReview::addSituationFaults(const ReviewDecisions& decisions, std::vector<DecisionFault>& faults) const {
    std::map<std::string, std::size_t> named;
    for (const Situation& situation : situationsOf(decisions)) {
        const std::size_t kept = situation.from.front();
        const std::string name = folded(decisions[kept].name);
        if (name.empty()) {
            faults.push_back({kept, "name", "is kept without a name. Name the situation."});
        } else if (const auto [first, isNew] = named.try_emplace(name, kept); !isNew) {
            faults.push_back(
                {kept, "name",
                 fmt::format("has the same name as {}. Merge them, or rename one.", candidates_[first->second].id)});
        }
        const StoryCounts counts = countsOf(situation.members, items_.storyOf);
        if (!counts.meet(candidate_)) {
            Names unmet;
            for (const RuleResult& rule : evaluate(candidate_, countNames(), counts.values()).rules) {
                if (!rule.passed) {
                    unmet.push_back(rule.name);
                }
            }
            faults.push_back(
                {kept, "drop",
                 fmt::format("has {} after drops and merges, and no longer meets {}. Drop fewer, or reject it.",
                             counted(counts.size, "member"),
                             unmet.empty() ? "the need for one" : joined(unmet, " and "))});
        }
    }
}

std::vector<DecisionFault> ClusterReview::faultsIn(const ReviewDecisions& decisions) const {
    std::vector<DecisionFault> faults;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        const ReviewDecision& decision = decisions[i];
        const auto into = positionOf(decision.into);
        if (decision.action == mergeAction && decision.into.empty()) {
            faults.push_back({i, "into", R"(is merged into nothing. Give a kept candidate's id as "into".)"});
        } else if (decision.action == mergeAction && into && decisions[*into].action != keepAction) {
            faults.push_back({i, "into",
                              fmt::format("is merged into {}, which is not kept. Keep that one, or merge into another.",
                                          decision.into)});
        } else if (decision.action != mergeAction && into) {
            faults.push_back(
                {i, "into",
                 fmt::format(R"(goes into {}, but its action is not "merge". Change one of the two.)", decision.into)});
        }
        for (const std::string& id : decision.drop) {
            if (!std::ranges::binary_search(facts_[i].members, items_.ids.find(id))) {
                faults.push_back({i, "drop", fmt::format("drops {}, which is not one of its members.", inQuotes(id))});
            }
        }
    }
    addSituationFaults(decisions, faults);
    return faults;
}

ReviewOutcome ClusterReview::outcomeOf(const ReviewDecisions& decisions) const {
    Json list = Json::array();
    for (const Situation& situation : situationsOf(decisions)) {
        const ReviewDecision& kept = decisions[situation.from.front()];
        Names from;
        for (const std::size_t part : situation.from) {
            from.push_back(candidates_[part].id);
        }
        list.push_back({{"id", fmt::format("S{:02}", list.size() + 1)},
                        {"name", trimmed(kept.name)},
                        {"note", kept.note},
                        {"from", from},
                        {"stories", countsOf(situation.members, items_.storyOf).stories}});
        appendMember(list.back(), "members", membersJson(situation.members));
    }
    const Sufficiency meter = sufficiencyOf(decisions);
    Json content = Json::object();
    appendMember(content, "situations", std::move(list));
    appendMember(
        content, "sufficiency",
        {{"wanted", meter.wanted}, {"have", meter.have}, {"enough", meter.isEnough()}, {"coverage", meter.coverage}});
    return {situationsFile, std::move(content), meter.inWords() + "."};
}

} // namespace gatehouse::clusters
