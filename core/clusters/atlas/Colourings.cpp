#include "core/clusters/atlas/Colourings.h"

#include "core/report/ReportText.h"

#include <cmath>
#include <map>
#include <set>

namespace gatehouse::clusters {
namespace {

using By = Colouring::By;

/// Never 0% of some, nor 100% of fewer than all.
std::string shareInWords(std::size_t part, std::size_t whole) {
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
    if (part > 0 && part < whole && (percent < 1 || percent > 99)) {
        return percent < 1 ? "under 1%" : "over 99%";
    }
    return fixed(percent, 0) + "%";
}

Colouring colouringBy(By by, std::string title, std::vector<TextGroup> groups, std::string rest, std::size_t items) {
    Colouring made{.by = by,
                   .title = std::move(title),
                   .groups = std::move(groups),
                   .rest = {.name = std::move(rest)},
                   .groupOf = Indexes(items, StringIndex::none)};
    for (auto group = static_cast<std::uint32_t>(made.groups.size()); group-- > 0;) {
        for (const std::uint32_t item : made.groups[group].members) {
            made.groupOf[item] = group;
        }
    }
    for (std::uint32_t item = 0; item < items; ++item) {
        if (made.groupOf[item] == StringIndex::none) {
            made.rest.members.push_back(item);
        }
    }
    return made;
}

/// "12% of the 400 texts".
std::string heldBy(const Colouring& colouring) {
    const std::size_t all = colouring.groupOf.size();
    return shareInWords(all - colouring.rest.members.size(), all) + " of the " + counted(all, "text");
}

std::string keywordsInLine(const Atlas& atlas, const Indexes& members) {
    return joined(atlas.words.keywordsOf(members, 3), " · ");
}

Colouring bySituation(const Atlas& atlas) {
    std::vector<TextGroup> groups;
    groups.reserve(atlas.situations.size());
    for (const auto& situation : atlas.situations) {
        groups.push_back({situation.name.empty() ? situation.id : situation.name,
                          keywordsInLine(atlas, situation.members), situation.members});
    }
    Colouring made = colouringBy(By::Situation, "Situation", std::move(groups), "In no situation", atlas.items.size());
    made.sentence = fmt::format("{} {} {}.", counted(made.groups.size(), "situation"),
                                made.groups.size() == 1 ? "covers" : "cover", heldBy(made));
    return made;
}

Colouring bySet(const Atlas& atlas, const std::string& set) {
    std::vector<TextGroup> groups;
    for (const Atlas::Candidate& candidate : atlas.candidates) {
        if (candidate.set == set) {
            const std::string name = candidate.name.empty() ? keywordsInLine(atlas, candidate.members) : candidate.name;
            groups.push_back({name.empty() ? candidate.row : name, name.empty() ? "" : candidate.row, candidate.members,
                              candidate.row});
        }
    }
    Colouring made = colouringBy(By::Set, "Set " + set, std::move(groups), "In no candidate", atlas.items.size());
    made.sentence =
        fmt::format("The set {} has {}, with {}.", set, counted(made.groups.size(), "candidate"), heldBy(made));
    return made;
}

Colouring byVerdict(const Atlas& atlas, const std::string& set) {
    std::map<Verdict, std::pair<std::size_t, std::set<std::uint32_t>>> tally;
    for (const Atlas::Candidate& candidate : atlas.candidates) {
        if (candidate.set == set) {
            ++tally[candidate.verdict].first;
            tally[candidate.verdict].second.insert(candidate.members.begin(), candidate.members.end());
        }
    }
    std::vector<TextGroup> groups;
    groups.reserve(tally.size());
    for (const auto& [verdict, found] : tally) {
        groups.push_back({.name = std::string(spellingOf(verdict)),
                          .detail = counted(found.first, "cluster"),
                          .members = {found.second.begin(), found.second.end()},
                          .verdict = verdict});
    }
    Colouring made =
        colouringBy(By::Verdict, "Verdict on " + set, std::move(groups), "In no candidate", atlas.items.size());
    const auto& [clusters, members] = tally[Verdict::Pass];
    made.sentence =
        fmt::format("Gate {} accepts {} of {}, with {} of the {}.", atlas.gate, counted(clusters, "cluster"), set,
                    shareInWords(members.size(), atlas.items.size()), counted(atlas.items.size(), "text"));
    return made;
}

Colouring byGaps(const Atlas& atlas, const Places& places, Job& job) {
    std::vector<TextGroup> covering;
    covering.reserve(atlas.situations.size());
    for (const auto& situation : atlas.situations) {
        covering.push_back({.members = situation.members});
    }
    for (const Atlas::Candidate& candidate : atlas.candidates) {
        if (atlas.situations.empty() && (atlas.gate.empty() || candidate.verdict == Verdict::Pass)) {
            covering.push_back({.members = candidate.members});
        }
    }
    const std::size_t all = atlas.items.size();
    const Indexes left = colouringBy(By::Set, "", std::move(covering), "", all).rest.members;
    const auto regions = std::make_shared<const std::vector<Region>>(regionsOf(atlas, places, left, job));
    std::vector<TextGroup> gaps;
    for (const Region& region : *regions) {
        if (region.level == 0) {
            const std::string keywords = keywordsInLine(atlas, region.members);
            gaps.push_back({keywords.empty() ? "No shared word" : keywords, "", region.members});
        }
    }
    Colouring made = colouringBy(By::Uncovered, "What is uncovered", std::move(gaps), "Covered", all);
    const char* cover = atlas.gate.empty() ? "candidate" : "cluster that passes";
    made.sentence = left.size() == all && atlas.candidates.empty()
                        ? fmt::format("No cluster is shown among the {} yet.", counted(all, "text"))
                        : fmt::format("{} {} in no {}: {} of the corpus.", counted(left.size(), "text"),
                                      left.size() == 1 ? "is" : "are", atlas.situations.empty() ? cover : "situation",
                                      shareInWords(left.size(), all));
    made.regions = regions;
    return made;
}

/// About equally full, and never parting equal numbers. None unless every value is a number.
std::vector<TextGroup> rangesOf(std::vector<TextGroup> byValue, std::size_t filled) {
    constexpr std::size_t ranges = 5;
    std::multimap<double, TextGroup*> rising;
    for (TextGroup& group : byValue) {
        const auto number = parseNumber(group.name);
        if (!number || !std::isfinite(*number)) {
            return {};
        }
        rising.emplace(*number, &group);
    }
    std::vector<TextGroup> groups;
    std::size_t taken = 0;
    double least = 0;
    double before = 0;
    for (const auto& [number, group] : rising) {
        if (groups.empty() || (number > before && taken * ranges >= groups.size() * filled)) {
            groups.emplace_back();
            least = number;
        }
        before = number;
        taken += group->members.size();
        groups.back().name = compactFigure(least, 3) + (number > least ? " to " + compactFigure(number, 3) : "");
        std::ranges::copy(group->members, std::back_inserter(groups.back().members));
    }
    return groups;
}

/// Nothing for a field that groups nothing, such as a second text.
std::optional<Colouring> byField(const Atlas::Field& field) {
    constexpr std::size_t mostNumbersApart = 12;
    std::vector<TextGroup> groups(field.values.size());
    std::size_t filled = 0;
    for (std::uint32_t item = 0; item < field.valueOf.size(); ++item) {
        if (const std::uint32_t value = field.valueOf[item]; value != StringIndex::none) {
            groups[value].name = field.values[value];
            groups[value].members.push_back(item);
            ++filled;
        }
    }
    std::vector<TextGroup> ranges =
        groups.size() > mostNumbersApart ? rangesOf(groups, filled) : std::vector<TextGroup>();
    if (ranges.empty() && groups.size() == filled) {
        return std::nullopt;
    }
    std::ranges::stable_sort(groups, std::greater(), [](const TextGroup& group) { return group.members.size(); });
    const By by = ranges.empty() ? By::Field : By::Ranges;
    Colouring made = colouringBy(by, "Field " + field.name, std::move(ranges.empty() ? groups : ranges), "Blank",
                                 field.valueOf.size());
    made.sentence = fmt::format("The field {} has {} among {}.", field.name, counted(field.values.size(), "value"),
                                counted(filled, "text"));
    return made;
}

} // namespace

std::vector<Colouring> colouringsOf(const Atlas& atlas, const Places& places, Job& job) {
    job.stage("Naming the regions");
    Names sets;
    if (!atlas.reviewSet.empty()) {
        sets.push_back(atlas.reviewSet);
    }
    for (const Atlas::Candidate& candidate : atlas.candidates) {
        addOnce(sets, candidate.set);
    }
    std::vector<Colouring> all;
    if (!atlas.situations.empty()) {
        all.push_back(bySituation(atlas));
    }
    for (const std::string& set : sets) {
        all.push_back(bySet(atlas, set));
        if (!atlas.gate.empty()) {
            all.push_back(byVerdict(atlas, set));
        }
    }
    all.insert(atlas.situations.empty() ? all.end() : all.begin() + 1, byGaps(atlas, places, job));
    for (const Atlas::Field& field : atlas.fields) {
        if (auto colouring = byField(field)) {
            all.push_back(std::move(*colouring));
        }
    }
    const auto regions =
        std::make_shared<const std::vector<Region>>(regionsOf(atlas, places, firstIndexes(places.size()), job));
    for (Colouring& colouring : all) {
        colouring.regions = colouring.regions ? colouring.regions : regions;
    }
    return all;
}

} // namespace gatehouse::clusters
