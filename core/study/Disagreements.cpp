#include "core/study/Disagreements.h"

#include <cmath>

namespace gatehouse {
namespace {

bool withinRounding(double a, double b, int decimals) {
    return std::abs(a - b) <= std::pow(10.0, -decimals) * (1 + 1e-6);
}

void compareRows(const Row& locked, const Row& now, int decimals, Names& found) {
    if (locked.verdict != now.verdict || locked.failed != now.failed || locked.flags != now.flags) {
        const auto describe = [](const Row& row) {
            return std::string(nameOf(row.verdict)) + (row.failed.empty() ? "" : " (" + joined(row.failed) + ")");
        };
        found.push_back(locked.name + " is " + describe(now) + ", not " + describe(locked));
    }
    if (locked.postHoc.empty() != now.postHoc.empty()) {
        found.push_back(locked.name + (now.postHoc.empty() ? " is not post hoc" : " is post hoc"));
    }
    for (std::size_t i = 0; i < locked.values.size(); ++i) {
        const auto value = now.values.find(locked.values.name(i));
        if (!value || !withinRounding(*value, locked.values.number(i), decimals)) {
            found.push_back(locked.name + ": " + std::string(locked.values.name(i)) + " is " +
                            (value ? exact(*value) : "absent") + ", not " + exact(locked.values.number(i)));
        }
    }
}

// Wording may change between versions, so of the details only numbers, picks and verdicts are compared.
void compareDetails(const Json& locked, const Json& now, const std::string& path, int decimals, Names& found) {
    if (locked.is_object()) {
        for (const auto& [key, value] : locked.items()) {
            compareDetails(value, memberOf(now, key), path.empty() ? key : path + "." + key, decimals, found);
        }
        return;
    }
    const bool decisive = path.ends_with(".pick") || path.ends_with(".verdict") || path.ends_with(".failed");
    const bool differs = locked.is_number()
                             ? !now.is_number() || !withinRounding(locked.get<double>(), now.get<double>(), decimals)
                             : decisive && locked != now;
    if (differs) {
        found.push_back(path + " is " + compactJson(now) + ", not " + compactJson(locked));
    }
}

} // namespace

Names disagreements(const Report& locked, const Report& recomputed) {
    Names found;
    if (namesOf(locked.rows) != namesOf(recomputed.rows)) {
        return {"the rows are " + listed(namesOf(recomputed.rows)) + ", not " + listed(namesOf(locked.rows))};
    }
    for (std::size_t i = 0; i < locked.rows.size(); ++i) {
        compareRows(locked.rows[i], recomputed.rows[i], locked.decimals, found);
    }
    compareDetails(locked.details, recomputed.details, "", locked.decimals, found);
    return found;
}

} // namespace gatehouse
