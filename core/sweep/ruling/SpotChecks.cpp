#include "core/sweep/ruling/SpotChecks.h"

#include "core/ledger/Journal.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

const Names& spotCheckMarks() {
    static const Names marks{"label right", "label wrong", "unsure"};
    return marks;
}

SpotCheck addSpotCheck(const Study& study, SpotCheck check, const std::vector<SpotCheck>& known) {
    if (trimmed(check.by).empty()) {
        throw Refusal("Give your name: a spot-check says who made it.");
    }
    if (!contains(spotCheckMarks(), check.mark)) {
        throw Refusal(fmt::format("{} is not a mark. Choose from {}.", inQuotes(check.mark), joined(spotCheckMarks())));
    }
    Document document = planDocument(study.frozenPlan());
    const Plan plan = requirePlan(document);
    const PopulationSpec* population = findNamed(plan.populations, ValueScope::parse(check.population).name);
    if (population == nullptr || !population->labelled) {
        throw Refusal(inQuotes(check.population) +
                      " is not a labelled population, so its rows cannot be spot-checked.");
    }
    if (population->isHeldBack) {
        throw Refusal(inQuotes(check.population) + " is held back, so its rows cannot be spot-checked.");
    }
    check.time = isoTime(timeNow());
    const Path journal = journalOf(study.folder() / spotCheckFolder, check.by);
    std::map<std::pair<std::string, std::string>, std::string> timeOfRow;
    for (const SpotCheck& saved : readJournalAs<SpotCheck>(journal)) {
        timeOfRow[{saved.population, saved.id}] = saved.time;
    }
    std::vector<Json> entries;
    for (const SpotCheck& earlier : known) {
        if (sameIgnoringCase(earlier.by, check.by) && timeOfRow[{earlier.population, earlier.id}] < earlier.time) {
            entries.emplace_back(earlier);
        }
    }
    entries.emplace_back(check);
    appendToJournal(journal, entries);
    return check;
}

std::vector<SpotCheck> spotChecksOf(const Study& study) {
    std::map<std::tuple<std::string, std::string, std::string>, SpotCheck> latestWord;
    for (const Path& journal : journalsIn(study.folder() / spotCheckFolder)) {
        for (const SpotCheck& check : readJournalAs<SpotCheck>(journal)) {
            latestWord[{folded(check.by), check.population, check.id}] = check;
        }
    }
    std::vector<SpotCheck> checks;
    checks.reserve(latestWord.size());
    for (const auto& [key, check] : latestWord) {
        checks.push_back(check);
    }
    std::ranges::stable_sort(checks, {}, &SpotCheck::time);
    return checks;
}

} // namespace gatehouse::sweep
