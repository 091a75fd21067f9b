// Writing a tuned gate into a plan.
#include "core/clusters/tuning/PlanText.h"
#include "core/clusters/tuning/Tune.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {

std::string addTunedGate(std::string& plan, const Tuned& tuned, std::size_t rank) {
    Json byName = Json::object();
    for (const std::string& rule : tuned.leaders.at(rank).rules) {
        std::string ruleName = parseComparison(rule).name;
        while (byName.contains(ruleName)) {
            ruleName += '\'';
        }
        byName[ruleName] = rule;
    }
    const Json gate = {{"rules", byName}};
    const std::vector<Gate> gates = parsePlan(plan).gates;
    std::string name = tuned.name;
    for (int copy = 2; findNamed(gates, name) != nullptr; ++copy) {
        if (planDocument(plan).root()["gates"][name].json() == gate) {
            return name;
        }
        name = tuned.name + "-" + std::to_string(copy);
    }
    plan = withMember(plan, {"gates", name}, gate,
                      fmt::format("Tuned on {}, which cannot validate it.", counted(tuned.labelled, "label")));
    return name;
}

std::string proposeGate(const Path& location, const std::string& search, std::size_t rank) {
    const Study study(location);
    const auto tuned = recordedTuning(study, search);
    if (!tuned || rank >= tuned->leaders.size()) {
        throw Refusal(fmt::format("The search {}{}", inQuotes(search),
                                  tuned ? " has no such gate to propose." : " has not been run."));
    }
    const std::string before = study.planOnDisk();
    std::string after = before;
    std::string name = addTunedGate(after, *tuned, rank);
    savePlan(location, before, after);
    return name;
}

} // namespace gatehouse::clusters
