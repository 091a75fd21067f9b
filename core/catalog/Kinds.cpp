#include "core/catalog/Kinds.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/assistant/ClustersAssistant.h"
#include "core/features/FeaturesKind.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/assistant/SweepAssistant.h"

namespace gatehouse {

const std::vector<const Kind*>& allKinds() {
    static const std::vector<const Kind*> kinds{
        &sweep::kind(),
        &clusters::kind(),
        &features::kind(),
    };
    return kinds;
}

Names kindNames() {
    Names names;
    std::ranges::transform(allKinds(), std::back_inserter(names), &Kind::name);
    return names;
}

const Kind& kindNamed(const std::string& name) {
    const auto found = std::ranges::find(allKinds(), name, &Kind::name);
    if (found == allKinds().end()) {
        throw Refusal(
            fmt::format("There is no kind of study called {}. Choose from {}.", inQuotes(name), joined(kindNames())));
    }
    return **found;
}

const Kind& kindOf(const Study& study) {
    std::string text;
    Problems unusable; // `verify` names a lost frozen plan, and needs a kind to get that far
    if (!study.isFrozen() || !collectRefusal(unusable, [&] { text = study.frozenPlan(); })) {
        text = study.planOnDisk();
    }
    return kindOfPlan(text);
}

const Kind& kindOfPlan(std::string_view text) {
    Document plan = planDocument(text);
    const std::string name = plan.root().required("kind").oneOf(kindNames(), "kind of study");
    refuseOnErrors(plan.problems());
    return kindNamed(name);
}

std::vector<Example> allExamples() {
    std::vector<Example> all;
    for (const Kind* kind : allKinds()) {
        std::ranges::move(kind->examples(), std::back_inserter(all));
    }
    return all;
}

Example exampleNamed(const std::string& name) {
    const std::vector<Example> all = allExamples();
    if (const Example* found = findNamed(all, name)) {
        return *found;
    }
    throw Refusal(fmt::format("There is no example called {}. Choose from {}.", inQuotes(name), joined(namesOf(all))));
}

const std::vector<Assistant>& allAssistants() {
    static const std::vector<Assistant> all{sweep::assistant(), clusters::assistant(), features::assistant()};
    return all;
}

} // namespace gatehouse
