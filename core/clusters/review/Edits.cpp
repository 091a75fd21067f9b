#include "core/clusters/review/Edits.h"

#include <unordered_map>
#include <unordered_set>

namespace gatehouse::clusters {
namespace {

std::string unusedOwnId(const ClusterReview& review, const ReviewDecisions& decisions) {
    std::size_t number = decisions.size() - review.candidates().size();
    std::string id;
    while (id.empty() || review.positionOf(id, decisions)) {
        id = fmt::format("{}{}", ownIdPrefix, ++number);
    }
    return id;
}

/// Nothing if the entry holds none of them. `leaving` goes by item.
std::optional<ReviewDecision> without(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions,
                                      const std::vector<bool>& leaving) {
    const ReviewDecision& decision = decisions[entry];
    const StringIndex& ids = review.items().ids;
    const auto leaves = [&](std::uint32_t item) { return item != StringIndex::none && leaving[item]; };
    const auto addedLeaves = [&](const std::string& id) { return leaves(ids.find(id)); };
    const Indexes& members = review.facts(entry).members;
    if (std::ranges::none_of(members, leaves) && std::ranges::none_of(decision.add, addedLeaves)) {
        return std::nullopt;
    }
    ReviewDecision changed = decision;
    std::erase_if(changed.add, addedLeaves);
    const std::unordered_set<std::string_view> dropped(decision.drop.begin(), decision.drop.end());
    for (const std::uint32_t item : members) {
        if (leaves(item) && !dropped.contains(ids[item])) {
            changed.drop.emplace_back(ids[item]);
        }
    }
    if (changed.action.empty() && review.isInPlay(entry, decisions) && changed.add.empty() &&
        changed.drop.size() == members.size() && review.partsWith(entry, decisions).size() == 1) {
        changed.action = rejectAction; // nothing is left to decide on
        changed.reason = "duplicate";
    }
    return changed;
}

} // namespace

std::vector<EntryText> textsOf(const ClusterReview& review, std::size_t entry, const ReviewDecisions& decisions) {
    using State = EntryText::State;
    const StringIndex& ids = review.items().ids;
    const ReviewDecision& decision = decisions[entry];
    const std::unordered_set<std::string_view> dropped(decision.drop.begin(), decision.drop.end());
    std::vector<EntryText> texts;
    std::unordered_map<std::string_view, std::size_t> lines;
    for (const std::uint32_t item : review.facts(entry).central) {
        lines.emplace(ids[item], texts.size());
        texts.push_back({std::string(ids[item]), item, dropped.contains(ids[item]) ? State::Dropped : State::Member});
    }
    for (const std::string& id : decision.add) {
        if (const auto [line, isNew] = lines.emplace(id, texts.size()); isNew) {
            texts.push_back({id, ids.find(id), State::Added});
        } else {
            texts[line->second].state = State::Added;
        }
    }
    for (std::size_t other = 0; other < decisions.size(); ++other) {
        for (const std::string& id : decisions[other].add) {
            if (const auto line = lines.find(id); other != entry && line != lines.end()) {
                texts[line->second].addedTo = other;
            }
        }
    }
    return texts;
}

ReviewChanges merging(const ClusterReview& review, std::size_t entry, std::size_t into,
                      const ReviewDecisions& decisions) {
    ReviewChanges changes;
    const std::string& id = idAt(review, decisions, entry);
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (i == entry || (decisions[i].action == mergeAction && decisions[i].into == id)) {
            ReviewDecision& part = changes[i] = decisions[i];
            part.action = mergeAction;
            part.into = idAt(review, decisions, into);
            part.reason.clear();
        }
    }
    ReviewDecision& target = changes[into] = decisions[into];
    target.action = keepAction;
    target.name = target.name.empty() ? decisions[entry].name : target.name;
    target.into = target.reason = "";
    return changes;
}

ReviewChanges moving(const ClusterReview& review, const Indexes& items, std::size_t target,
                     const ReviewDecisions& decisions) {
    if (items.empty()) {
        return {};
    }
    const StringIndex& ids = review.items().ids;
    std::vector<bool> moved(ids.size());
    for (const std::uint32_t item : items) {
        moved[item] = true;
    }
    const bool isNew = target == decisions.size();
    const auto parts = isNew ? std::vector<std::size_t>{} : review.partsWith(target, decisions);
    ReviewChanges changes;
    for (std::size_t entry = 0; entry < decisions.size(); ++entry) {
        if (auto changed = without(review, entry, decisions, moved); changed && !contains(parts, entry)) {
            changes[entry] = std::move(*changed);
        }
    }
    ReviewDecisions after = decisions;
    if (isNew) {
        after.push_back({.action = keepAction, .ownId = unusedOwnId(review, decisions)});
    }
    ReviewDecision& home = after[target];
    // The target's own members only come back.
    std::erase_if(home.drop,
                  [&](const std::string& id) { return ids.find(id) != StringIndex::none && moved[ids.find(id)]; });
    for (const std::uint32_t item : review.membersOf(parts, after)) {
        moved[item] = false;
    }
    for (const std::uint32_t item : items) {
        if (moved[item]) {
            home.add.emplace_back(ids[item]);
            moved[item] = false;
        }
    }
    changes[target] = std::move(home);
    return changes;
}

ReviewChanges toggling(const EntryText& text, std::size_t entry, const ReviewDecisions& decisions) {
    ReviewChanges changes{{entry, decisions[entry]}};
    switch (text.state) {
    case EntryText::State::Member: changes[entry].drop.push_back(text.id); break;
    case EntryText::State::Added: std::erase(changes[entry].add, text.id); break;
    case EntryText::State::Dropped:
        std::erase(changes[entry].drop, text.id);
        for (std::size_t other = 0; other < decisions.size(); ++other) {
            if (other != entry && contains(decisions[other].add, text.id)) {
                std::erase((changes[other] = decisions[other]).add, text.id);
            }
        }
        break;
    }
    return changes;
}

} // namespace gatehouse::clusters
