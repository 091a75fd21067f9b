#include "core/clusters/plan/Plan.h"

namespace gatehouse::clusters {

std::string ModelServer::inWords() const {
    return fmt::format("{}{} at {}{}", model, digest.empty() ? "" : " (" + digest + ")", endpoint,
                       allowCloud ? ", which may pass the texts on to a remote service" : "");
}

std::string Objective::text() const {
    return aim == Aim::MostPositives ? "the most clusters labelled 1 or 2, at precision1 ≥ " + exact(floor)
                                     : "the highest precision2, at recall2 ≥ " + exact(floor);
}

std::vector<Gate> RoundSpec::claims() const {
    std::vector<Gate> all = success;
    all.insert(all.end(), known.begin(), known.end());
    return all;
}

Names Plan::withAncestors(Names names) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const SetSpec* spec = findNamed(sets, names[i])) {
            for (const std::string& parent : spec->parents) {
                addOnce(names, parent);
            }
        }
    }
    return names;
}

Names Plan::gatesBehind(const std::string& set) const {
    Names found;
    for (const std::string& name : withAncestors({set})) {
        if (const SetSpec* spec = findNamed(sets, name); spec != nullptr && !spec->gate.empty()) {
            addOnce(found, spec->gate);
        }
    }
    return found;
}

Plan requirePlan(Document& document) {
    Plan plan = readPlan(document);
    refuseOnErrors(document.problems());
    return plan;
}

Plan parsePlan(std::string_view text) {
    Document document = planDocument(text);
    if (const std::string kind = PlanHeading(document).kind; kind != "clusters") {
        throw Refusal(planFile,
                      fmt::format("is of the kind {}, and this is only for cluster studies.", inQuotes(kind)));
    }
    return requirePlan(document);
}

} // namespace gatehouse::clusters
