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
        std::ranges::find_if(all, [&](const Worn& worn) { return !sharedRows(worn.sample, sample).empty(); });
    Worn& worn = like == all.end() ? all.emplace_back() : *like;
    worn.sample = std::move(sample);
    worn.prints.insert(look.rows);
    return worn;
}

void addLooks(const Study& study, std::size_t position, bool ofReports, std::vector<Worn>& all) {
    for (const Shown& shown : shownBy(study, study.events())) {
        for (const Look& look : shown.showing.looks) {
            if (look.rules.empty() || shown.isOwnReport != ofReports) {
                continue;
            }
            std::vector<Worn*> touched;
            // A whole key that was scored wears every population in it.
            for (Worn& worn : ofReports ? std::span<Worn>() : all) {
                if (!sharedRows(worn.sample, shown.samples().rows(look.rows, look.size)).empty()) {
                    touched.push_back(&worn);
                }
            }
            if (touched.empty()) {
                Wear& wear = touched.emplace_back(&wornLike(shown, look, all))->wear;
                std::erase(wear.names, look.name);
                wear.names.push_back(look.name);
                wear.rows = look.size;
            }
            for (Worn* worn : touched) {
                worn->rules.insert(look.rules.begin(), look.rules.end());
                worn->wear.rules = worn->rules.size();
                addOnce(worn->wear.studies, position);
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
            collectRefusal(damaged, [&] { addLooks(studies[i], i, ofReports, all); });
        }
    }
    std::vector<Wear> wear(all.size());
    std::ranges::transform(all, wear.begin(), &Worn::wear);
    std::ranges::stable_sort(wear, std::greater(), &Wear::rules);
    return wear;
}

} // namespace gatehouse
