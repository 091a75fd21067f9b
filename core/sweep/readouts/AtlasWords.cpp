#include "core/sweep/readouts/AtlasWords.h"

#include <set>

namespace gatehouse::sweep {
namespace {

std::string digitsOf(const Indexes& rows) {
    return fmt::format("{}", fmt::group_digits(rows.size()));
}

bool hasCost(const Atlas& atlas) {
    return atlas.misses.among > 0 && atlas.falseAlarms.among > 0;
}

std::string currentsErrorsInWords(const Atlas& atlas) {
    const auto part = [](const char* verb, const ErrorGroup& group, const char* noun) {
        return group.among == 0 ? ""
                                : fmt::format("{} {} of {}", verb, digitsOf(group.rows), counted(group.among, noun));
    };
    Names parts{atlas.isOfItems ? part("is wrong on", atlas.misses, "item") : part("misses", atlas.misses, "positive"),
                part("flags", atlas.falseAlarms, "negative")};
    std::erase(parts, "");
    return fmt::format("On {}, CURRENT {}.", atlas.cell.scope.text(), joined(parts, " and "));
}

std::string bestTradeInWords(const Atlas& atlas, const AtlasColumn& best, const Plan& plan) {
    const std::string caught = digitsOf(best.rows(Overlap::Caught));
    const double change = changeInCost(atlas, best, plan);
    if (atlas.isOfItems) {
        return fmt::format("{} fixes {} of them and breaks {}{}.", best.name, caught,
                           digitsOf(best.rows(Overlap::MissAdded)),
                           atlas.columns.size() > 1 ? ", the best balance" : "");
    }
    const std::string trade = fmt::format("catches {} of the misses and adds {}", caught,
                                          counted(best.rows(Overlap::AlarmAdded).size(), "false alarm"));
    if (!hasCost(atlas)) {
        return fmt::format("{} catches the most, {}.", best.name, caught);
    }
    const Cost& cost = plan.costs.front();
    if (!holds(change, Operator::Below, 0)) {
        return fmt::format("Under the {} cost no column's catches pay for its false alarms: at best, {} {}.", cost.name,
                           best.name, trade);
    }
    const auto rate = [](const ErrorGroup& group) { return static_cast<double>(group.rows.size()) / group.among; };
    const double now = cost.at(rate(atlas.falseAlarms), rate(atlas.misses));
    return fmt::format(
        "The best trade is {}, which {}: flagging what either flags would take the {} cost on these rows "
        "from {:.3g} to {:.3g}.",
        best.name, trade, cost.name, now, now + change);
}

/// Among enough columns, some will flag any row. This says how cheap it is to be seen.
std::string priceOfAllColumns(const Atlas& atlas) {
    std::set<std::uint32_t> added;
    for (const AtlasColumn& column : atlas.columns) {
        if (!column.isInSample) {
            added.insert(column.rows(Overlap::AlarmAdded).begin(), column.rows(Overlap::AlarmAdded).end());
        }
    }
    return atlas.columns.size() < 2 || added.empty()
               ? ""
               : fmt::format("Together the columns add {}.", counted(added.size(), "false alarm"));
}

/// A declared slice that holds most of the unseen misses, and at most half that share of the positives.
std::string homeOfUnseen(const Atlas& atlas, const std::vector<ListedRow>& rows, const Population& population) {
    constexpr std::size_t fewest = 5;
    std::string words;
    std::size_t most = std::max(fewest - 1, atlas.unseen.rows.size() / 2);
    for (const Slicing& slicing : population.slicings) {
        std::vector<std::size_t> unseen(slicing.values.size());
        std::vector<std::size_t> all(slicing.values.size());
        for (const ListedRow& row : rows) {
            if (const std::uint32_t value = slicing.valueOfRow[row.row - population.begin];
                row.positive && value != StringIndex::none) {
                ++all[value];
                unseen[value] += row.wrong && std::ranges::binary_search(atlas.unseen.rows, row.row) ? 1 : 0;
            }
        }
        for (std::uint32_t value = 0; value < all.size(); ++value) {
            if (unseen[value] > most &&
                unseen[value] * atlas.unseen.among >= 2 * all[value] * atlas.unseen.rows.size()) {
                most = unseen[value];
                words = fmt::format(
                    ", {} with {}={}",
                    most == atlas.unseen.rows.size() ? "all" : fmt::format("{} of them", fmt::group_digits(most)),
                    slicing.field, slicing.values[value]);
            }
        }
    }
    return words;
}

std::string unseenInWords(const Atlas& atlas, const std::vector<ListedRow>& rows, const Population& population) {
    if (atlas.unseen.rows.empty()) {
        return atlas.isOfItems ? "Each is fixed by some model." : "Every miss is seen by some column.";
    }
    return fmt::format("{} {}{}.", atlas.isOfItems ? "No model fixes" : "No column sees",
                       atlas.isOfItems ? digitsOf(atlas.unseen.rows) : digitsOf(atlas.unseen.rows) + " of the misses",
                       homeOfUnseen(atlas, rows, population));
}

std::string fieldsInWords(const Atlas& atlas) {
    Names found;
    for (const auto& [group, noun] :
         {std::pair{&atlas.misses, atlas.isOfItems ? "wrong items" : "misses"}, {&atlas.falseAlarms, "false alarms"}}) {
        Names fields;
        for (std::size_t f = 0; f < atlas.fields.size(); ++f) {
            if (const auto& contrast = group->contrasts[f]; contrast && atlas.standsOut(*contrast)) {
                fields.push_back((contrast->chanceHigher > 0.5 ? "higher " : "lower ") + atlas.fields[f]);
            }
        }
        if (!fields.empty()) {
            found.push_back(fmt::format("CURRENT's {} have {}", noun, listed(fields, 3)));
        }
    }
    return found.empty() ? "" : fmt::format("Beyond noise, {}.", joined(found, ", and "));
}

} // namespace

double changeInCost(const Atlas& atlas, const AtlasColumn& column, const Plan& plan) {
    const auto count = [&](Overlap overlap) { return static_cast<double>(column.rows(overlap).size()); };
    if (hasCost(atlas)) {
        return plan.costs.front().at(count(Overlap::AlarmAdded) / atlas.falseAlarms.among,
                                     -count(Overlap::Caught) / atlas.misses.among);
    }
    return count(atlas.isOfItems ? Overlap::MissAdded : Overlap::AlarmAdded) - count(Overlap::Caught);
}

std::string atlasInWords(const Atlas& atlas, const std::vector<ListedRow>& rows, const Population& population,
                         const Plan& plan) {
    Names sentences{currentsErrorsInWords(atlas)};
    if (!atlas.misses.rows.empty() && !atlas.columns.empty() && !atlas.columns.front().isInSample) {
        if (atlas.unseen.rows.size() < atlas.misses.rows.size()) {
            const auto catches = [](const AtlasColumn& column) { return !column.rows(Overlap::Caught).empty(); };
            sentences.push_back(bestTradeInWords(atlas, *std::ranges::find_if(atlas.columns, catches), plan));
        }
        sentences.push_back(unseenInWords(atlas, rows, population));
        sentences.push_back(priceOfAllColumns(atlas));
    }
    sentences.push_back(fieldsInWords(atlas));
    std::erase(sentences, "");
    return joined(sentences, " ");
}

} // namespace gatehouse::sweep
