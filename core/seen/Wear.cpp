#include "core/seen/Wear.h"

#include "core/seen/Look.h"

namespace gatehouse {
namespace {

struct Worn {
    Wear wear;
    /// Of its latest version, so that a population that grows week by week stays one.
    RowSample sample;
    std::set<std::string> prints;
    std::set<std::string> rules;
};

Worn& wornLike(const Shown& shown, const Look& look, std::vector<Worn>& all) {
    const auto known = std::ranges::find_if(all, [&](const Worn& worn) { return worn.prints.contains(look.rows); });
    if (known != all.end()) {
        return *known;
    }
    RowSample sample = shown.samples().rows(look.rows, look.size);
    const auto like =
        std::ranges::find_if(all, [&](const Worn& worn) { return sharedRows(worn.sample, sample).isHalf; });
    Worn& worn = like == all.end() ? all.emplace_back() : *like;
    worn.sample = std::move(sample);
    worn.prints.insert(look.rows);
    return worn;
}

/// A whole key that was scored wears every population in it.
std::vector<std::size_t> wornBy(const Shown& shown, const Look& look, std::vector<Worn>& all) {
    std::vector<std::size_t> touched;
    for (std::size_t i = 0; i < all.size() && !shown.isOwnReport; ++i) {
        if (sharedRows(all[i].sample, shown.samples().rows(look.rows, look.size)).isHalf) {
            touched.push_back(i);
        }
    }
    if (touched.empty()) {
        Worn& worn = wornLike(shown, look, all);
        const std::string name = ValueKey::parseOwn(look.name + ".rows").scope.name;
        std::erase(worn.wear.names, name);
        worn.wear.names.push_back(name);
        worn.wear.rows = look.size;
        touched.push_back(static_cast<std::size_t>(&worn - all.data()));
    }
    return touched;
}

void addLooks(const Shown& shown, std::size_t study, std::vector<Worn>& all) {
    std::set<std::size_t> counted; // the parts of a cohort may be the same rows, with the same rules
    for (const Look& look : shown.showing.looks) {
        for (const std::size_t i : look.rules.empty() ? std::vector<std::size_t>{} : wornBy(shown, look, all)) {
            if (counted.insert(i).second) {
                all[i].rules.insert(look.rules.begin(), look.rules.end());
                all[i].wear.rules = all[i].rules.size();
                addOnce(all[i].wear.studies, study);
            }
        }
    }
}

} // namespace

std::vector<Wear> wearOf(std::span<const Study> studies) {
    std::vector<Worn> all;
    for (const bool ofReports : {true, false}) {
        for (std::size_t i = 0; i < studies.size(); ++i) {
            Problems damaged; // listed with the study
            collectRefusal(damaged, [&] {
                for (const Shown& shown : shownBy(studies[i], studies[i].events())) {
                    if (shown.isOwnReport == ofReports) {
                        addLooks(shown, i, all);
                    }
                }
            });
        }
    }
    std::vector<Wear> wear(all.size());
    std::ranges::transform(all, wear.begin(), &Worn::wear);
    std::ranges::stable_sort(wear, std::greater(), &Wear::rules);
    return wear;
}

} // namespace gatehouse
