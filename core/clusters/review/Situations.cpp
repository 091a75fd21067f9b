// What a reviewer's decisions make of the candidates, and the faults that would stop it.
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/review/ClusterReview.h"
#include "core/clusters/signals/Counts.h"

namespace gatehouse::clusters {

std::string Sufficiency::inWords() const {
    return fmt::format("{}{}, covering {}% of the items", counted(have, "situation"),
                       wanted > 0 ? fmt::format(" of {} wanted", wanted) : "",
                       coverage > 0 && coverage < 0.01 ? "under 1" : fixed(100 * coverage, 0));
}

std::string situationId(std::size_t position) {
    return fmt::format("S{:02}", position + 1);
}

std::size_t ClusterReview::homeOf(std::size_t entry, const ReviewDecisions& decisions) const {
    return decisions[entry].action == mergeAction ? positionOf(decisions[entry].into, decisions).value_or(entry)
                                                  : entry;
}

bool ClusterReview::isInPlay(std::size_t entry, const ReviewDecisions& decisions) const {
    const std::string& action = decisions[entry].action;
    return action.empty() ? needsDecision(*this, decisions, entry) : action == keepAction;
}

std::vector<std::size_t> ClusterReview::partsWith(std::size_t entry, const ReviewDecisions& decisions) const {
    std::vector parts{homeOf(entry, decisions)};
    const std::string& id = idAt(*this, decisions, parts.front());
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (i != parts.front() && decisions[i].into == id && decisions[i].action == mergeAction) {
            parts.push_back(i);
        }
    }
    return parts;
}

Indexes ClusterReview::membersOf(std::span<const std::size_t> entries, const ReviewDecisions& decisions) const {
    Indexes members;
    Indexes dropped;
    Indexes added;
    const auto rowOf = [&](const std::string& id) { return items_.ids.find(id); };
    for (const std::size_t entry : entries) {
        members.insert(members.end(), facts(entry).members.begin(), facts(entry).members.end());
        std::ranges::transform(decisions[entry].drop, std::back_inserter(dropped), rowOf);
        std::ranges::transform(decisions[entry].add, std::back_inserter(added), rowOf);
    }
    if (entries.size() == 1 && dropped.empty() && added.empty()) {
        return members;
    }
    std::ranges::sort(dropped);
    std::erase_if(members, [&](std::uint32_t item) { return std::ranges::binary_search(dropped, item); });
    std::ranges::remove_copy(added, std::back_inserter(members), StringIndex::none);
    std::ranges::sort(members);
    members.erase(std::ranges::unique(members).begin(), members.end());
    return members;
}

std::vector<Situation> ClusterReview::situationsOf(const ReviewDecisions& decisions) const {
    std::vector<Situation> situations;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (decisions[i].action == keepAction) {
            situations.push_back({{i}});
        }
    }
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (const std::size_t home = homeOf(i, decisions); home != i && decisions[home].action == keepAction) {
            std::ranges::lower_bound(situations, home, {}, [](const Situation& one) {
                return one.from.front();
            })->from.push_back(i);
        }
    }
    for (Situation& situation : situations) {
        situation.members = membersOf(situation.from, decisions);
    }
    return situations;
}

Sufficiency ClusterReview::sufficiencyOf(const ReviewDecisions& decisions) const {
    const std::vector<Situation> situations = situationsOf(decisions);
    std::vector<char> covered(items_.size());
    for (const Situation& situation : situations) {
        for (const std::uint32_t item : situation.members) {
            covered[item] = 1;
        }
    }
    const auto count = static_cast<double>(std::ranges::count(covered, 1));
    return {wanted_, situations.size(), rounded(count / static_cast<double>(items_.size()), signalDecimals)};
}

std::optional<DecisionFault> ClusterReview::countsFault(const Situation& situation,
                                                        const ReviewDecisions& decisions) const {
    const std::size_t kept = situation.from.front();
    const bool isOwn = !decisions[kept].ownId.empty();
    if (!isOwn && situation.members == facts(kept).members) {
        return std::nullopt; // it is a candidate as it stands
    }
    const StoryCounts counts = countsOf(situation.members, items_.storyOf);
    if (counts.meet(candidate_)) {
        return std::nullopt;
    }
    Names unmet;
    for (const RuleResult& rule : evaluate(candidate_, countNames(), counts.values()).rules) {
        if (!rule.passed) {
            unmet.push_back(rule.name);
        }
    }
    const std::string size = counted(counts.size, "member");
    const std::string need = unmet.empty() ? "the need for one" : joined(unmet, " and ");
    if (isOwn) {
        return {{kept, "add", fmt::format("has {}, and does not meet {}. Add texts, or reject it.", size, need)}};
    }
    return {{kept, "drop",
             fmt::format("has {} after edits and merges, and no longer meets {}. Add texts, drop fewer, or reject it.",
                         size, need)}};
}

void ClusterReview::addEntryFaults(std::size_t entry, const ReviewDecisions& decisions,
                                   std::vector<DecisionFault>& faults) const {
    const ReviewDecision& decision = decisions[entry];
    const auto into = positionOf(decision.into, decisions);
    const bool isMerged = decision.action == mergeAction;
    if (isMerged && decision.into.empty()) {
        faults.push_back({entry, "into", R"(is merged into nothing. Give a kept candidate's id as "into".)"});
    } else if (isMerged && into && decisions[*into].action != keepAction) {
        faults.push_back({entry, "into",
                          fmt::format("is merged into {}, which is not kept. Keep that one, or merge into another.",
                                      decision.into)});
    } else if (!isMerged && into) {
        faults.push_back(
            {entry, "into",
             fmt::format(R"(goes into {}, but its action is not "merge". Change one of the two.)", decision.into)});
    }
    for (const std::string& id : decision.drop) {
        if (!std::ranges::binary_search(facts(entry).members, items_.ids.find(id))) {
            faults.push_back({entry, "drop", fmt::format("drops {}, which is not one of its members.", inQuotes(id))});
        }
    }
    for (const std::string& id : decision.add) {
        if (decision.action != rejectAction && items_.ids.find(id) == StringIndex::none) {
            faults.push_back({entry, "add", fmt::format("adds {}, which is not one of the items.", inQuotes(id))});
        }
    }
}

std::vector<DecisionFault> ClusterReview::faultsIn(const ReviewDecisions& decisions) const {
    std::vector<DecisionFault> faults;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        addEntryFaults(i, decisions, faults);
    }
    StringIndex names;
    std::vector<std::size_t> firstNamed;
    for (const Situation& situation : situationsOf(decisions)) {
        const std::size_t kept = situation.from.front();
        const std::string name = folded(decisions[kept].name);
        if (name.empty()) {
            faults.push_back({kept, "name", "is kept without a name. Name the situation."});
        } else if (const std::uint32_t number = names.add(name); number < firstNamed.size()) {
            faults.push_back({kept, "name",
                              fmt::format("has the same name as {}. Merge them, or rename one.",
                                          idAt(*this, decisions, firstNamed[number]))});
        } else {
            firstNamed.push_back(kept);
        }
        if (auto fault = countsFault(situation, decisions)) {
            faults.push_back(std::move(*fault));
        }
    }
    return faults;
}

ReviewOutcome ClusterReview::outcomeOf(const ReviewDecisions& decisions) const {
    Json list = Json::array();
    for (const Situation& situation : situationsOf(decisions)) {
        const ReviewDecision& kept = decisions[situation.from.front()];
        Names from;
        for (const std::size_t part : situation.from) {
            from.push_back(idAt(*this, decisions, part));
        }
        list.push_back({{"id", situationId(list.size())},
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
