// Which rows to keep unseen until the pick is confirmed on them.
#include "core/sweep/assistant/Parts.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

/// With five, luck reaches 0.05 only if every one of them gains.
constexpr std::size_t fewestOnEachSide = 6;
constexpr double usualShare = 0.33;

bool leavesEnough(const DraftPopulation& population, double share) {
    return std::floor(static_cast<double>(population.witnesses) * std::min(share, 1 - share)) >= fewestOnEachSide;
}

std::string askShare(const std::vector<DraftPopulation>& populations, DraftPopulation& main, Interview& interview) {
    const double share =
        interview.number("hold-back-share", "Its share", leavesEnough(main, usualShare) ? usualShare : 0.5, 0.05, 0.95);
    interview.phrase(fmt::format("Which share of {} should be held back?", main.name));
    interview.explain(main.groupField.empty()
                          ? "Drawn at random, with a fixed seed."
                          : fmt::format("Drawn at random with a fixed seed, a whole {} at a time.", main.groupField));
    if (!leavesEnough(main, share)) {
        interview.fault(
            fmt::format("That leaves one side fewer than {} {}, too few to tell a gain from luck.", fewestOnEachSide,
                        main.groupField.empty() ? (main.key->isOfItems ? "items" : "rows of a class") : "groups"));
    }
    Names taken = namesOf(populations);
    const std::string name = freshName("final", taken);
    main.json["hold_back"] = {{"name", name}, {"share", share}, {"seed", 1}};
    return name;
}

} // namespace

std::string askHoldBack(std::vector<DraftPopulation>& populations, DraftPopulation& main, Interview& interview) {
    Offers offers{{"", "Nothing"}};
    const std::string share = "a share";
    if (leavesEnough(main, 0.5) && main.troubleWithGroups.empty()) {
        offers.push_back({share, fmt::format("A share of {}{}", main.name,
                                             main.groupField.empty() ? "" : ", by " + main.groupField)});
    }
    for (const DraftPopulation& other : populations) {
        if (!other.isFit && &other != &main && other.witnesses >= fewestOnEachSide && other.troubleWithGroups.empty()) {
            offers.push_back({other.name, "All of " + other.name});
        }
    }
    if (offers.size() == 1) {
        return "";
    }
    interview.section(Stage::Rules, "Held-back rows");
    const std::string chosen = interview.choose("hold-back", "Hold back", offers, "");
    interview.phrase("Hold back rows, to confirm the pick on?");
    interview.explain(
        "They show no value until there is a pick, and are then read once. The pick must gain there too, or the "
        "ruling is keep. Choose rows whose results nobody has seen.");
    interview.askAnyway();
    if (chosen == share) {
        return askShare(populations, main, interview);
    }
    if (DraftPopulation* whole = findNamed(populations, chosen)) {
        whole->isHeldBack = true;
    }
    return chosen;
}

} // namespace gatehouse::sweep
