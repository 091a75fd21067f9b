#include "core/clusters/plan/Sections.h"

namespace gatehouse::clusters {
namespace {

Scale readScale(const Node& node, Scale scale) {
    node.allowOnly({"0", "1", "2"});
    for (std::size_t label = 0; label < scale.size(); ++label) {
        scale.at(label) = node[std::to_string(label)].text(scale.at(label));
    }
    return scale;
}

Band readBand(const Node& node) {
    const Json& ends = node.json();
    const bool open = ends.is_array() && (ends.size() == 1 || (ends.size() == 2 && ends[1].is_null()));
    const bool closed = ends.is_array() && ends.size() == 2 && ends[1].is_number_unsigned() && ends[0] <= ends[1];
    if (!(open || closed) || !ends[0].is_number_unsigned()) {
        node.fault("give the smallest and the largest size, such as [5, 9], or [20] for 20 and up.");
        return {node.key()};
    }
    return {node.key(), ends[0], open ? std::numeric_limits<std::size_t>::max() : ends[1].get<std::size_t>()};
}

std::vector<Gate> readSuccess(const Node& node) {
    if (node["rules"]) {
        return {readGate(node)};
    }
    std::vector<Gate> gates;
    for (const Node& entry : node.members()) {
        if (entry.json().is_object()) {
            gates.push_back(readGate(entry));
        } else {
            entry.fault(R"(write "success": {"rules": {…}}, or give each verdict a name and its own "rules".)");
        }
    }
    return gates;
}

RoundSpec readRound(const Node& node, const Scale& scale, const Plan& plan) {
    RoundSpec round{.name = node.key(), .success = readSuccess(node["success"]), .note = node["note"].text()};
    for (const GateRule& prediction : readConditionList(node["known"]).rules) {
        round.known.push_back({prediction.name, {prediction}});
    }
    if (const Node from = node["labels_from"]) {
        node.allowOnly({"labels_from", "sets", "success", "note", "known"});
        round.labelsFrom = readNames(from, namesOf(plan.rounds), "earlier round");
        round.sets = readNames(node["sets"], namesOf(plan.sets), "set");
        for (const RoundSpec& source : plan.rounds) {
            if (!contains(round.labelsFrom, source.name)) {
                continue;
            }
            if (!source.labelsFrom.empty()) {
                from.fault(inQuotes(source.name) + " has no labels of its own. Name the rounds that it draws on.");
            }
            for (const std::string& set : node["sets"] ? Names{} : source.sets) {
                addOnce(round.sets, set);
            }
        }
        return round;
    }
    round.sets = readNames(node.required("sets"), namesOf(plan.sets), "set");
    if (const Node labels = node["labels"]) {
        node.allowOnly({"labels", "sets", "success", "note", "known"});
        round.labelsFile = readTableSpec(labels, {.id = ""}, {"model"});
        round.labelledBy = labels["model"].text();
        return round;
    }
    node.allowOnly(
        {"sets", "success", "note", "known", "scale", "show", "repeats", "readers", "labels", "labels_from"});
    round.scale = readScale(node["scale"], scale);
    round.show = node["show"].whole(45, 2, 1000);
    round.repeats = node["repeats"].whole(0, 0, 1000);
    round.readers = node["readers"].whole(1, 1, 100);
    return round;
}

} // namespace

void readRounds(const Node& root, Plan& plan) {
    const Scale scale = readScale(root["scale"], {"Nothing nameable.", "A shared theme, but no one situation.",
                                                  "One situation that about 70% of the members show."});
    std::ranges::transform(namedEntries(root["bands"]), std::back_inserter(plan.bands), readBand);
    for (const Node& entry : namedEntries(root["rounds"])) {
        plan.rounds.push_back(readRound(entry, scale, plan));
    }
}

} // namespace gatehouse::clusters
