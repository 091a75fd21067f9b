#include "core/report/Disagreements.h"

#include <cmath>

namespace gatehouse {
namespace {

bool withinRounding(double a, double b, int decimals) {
    return std::abs(a - b) <= std::pow(10.0, -decimals) * (1 + 1e-6);
}

std::string outcomeInWords(const Row& row) {
    Names causes = row.failed;
    std::ranges::copy(row.flags, std::back_inserter(causes));
    return std::string(spellingOf(row.verdict)) + (causes.empty() ? "" : " (" + joined(causes) + ")");
}

bool sameOutcome(const Row& a, const Row& b) {
    return a.verdict == b.verdict && a.failed == b.failed && a.flags == b.flags;
}

void compareValues(const Row& locked, const Row& now, int decimals, Names& found) {
    for (std::size_t i = 0; i < locked.values.size(); ++i) {
        const auto value = now.values.find(locked.values.name(i));
        if (!value || !withinRounding(*value, locked.values.number(i), decimals)) {
            found.push_back(fmt::format("{}: {} is {}, not {}", locked.name, locked.values.name(i),
                                        value ? exact(*value) : "absent", exact(locked.values.number(i))));
        }
    }
}

/// Wording may change between versions, so sentences are not compared.
bool isSentence(const std::string& key, const Json& value) {
    static const Names keys{"reason", "description", "remarks", "post_hoc", "tightening", "unusable"};
    return (value.is_string() || value.is_array()) && contains(keys, key);
}

void compareDetails(const Json& locked, const Json& now, const std::string& path, int decimals, Names& found) {
    if (locked.is_object()) {
        for (const auto& [key, value] : locked.items()) {
            if (!isSentence(key, value)) {
                compareDetails(value, memberOf(now, key), path.empty() ? key : path + "." + key, decimals, found);
            }
        }
    } else if (locked.is_array() && now.is_array() && locked.size() != now.size()) {
        found.push_back(fmt::format("{} has {}, not {}", path, counted(now.size(), "item"), locked.size()));
    } else if (locked.is_array() && now.is_array()) {
        for (std::size_t i = 0; i < locked.size(); ++i) {
            compareDetails(locked[i], now[i], path + "[" + std::to_string(i) + "]", decimals, found);
        }
    } else if (locked.is_number() && now.is_number() ? !withinRounding(locked, now, decimals) : locked != now) {
        found.push_back(fmt::format("{} is {}{}", path, now.is_null() ? "absent" : compactJson(now),
                                    locked.is_structured() ? "" : ", not " + compactJson(locked)));
    }
}

} // namespace

Names disagreements(const Report& locked, const Report& recomputed) {
    Names found;
    if (namesOf(locked.rows) != namesOf(recomputed.rows)) {
        return {fmt::format("the rows are {}, not {}", listed(namesOf(recomputed.rows)), listed(namesOf(locked.rows)))};
    }
    for (std::size_t i = 0; i < locked.rows.size(); ++i) {
        const Row& then = locked.rows[i];
        const Row& now = recomputed.rows[i];
        if (!sameOutcome(then, now)) {
            found.push_back(fmt::format("{} is {}, not {}{}", then.name, outcomeInWords(now), outcomeInWords(then),
                                        now.reason.empty() ? "" : " [" + now.reason + "]"));
        }
        if (then.postHoc.empty() != now.postHoc.empty()) {
            found.push_back(then.name + (now.postHoc.empty() ? " is not post hoc" : " is post hoc"));
        }
    }
    for (std::size_t i = 0; i < locked.rows.size(); ++i) {
        if (sameOutcome(locked.rows[i], recomputed.rows[i])) {
            compareValues(locked.rows[i], recomputed.rows[i], locked.decimals, found);
        }
    }
    compareDetails(Json(locked.decision), Json(recomputed.decision), "decision", locked.decimals, found);
    compareDetails(locked.details, recomputed.details, "", locked.decimals, found);
    return found;
}

} // namespace gatehouse
