#include "core/clusters/results/OwnWork.h"

namespace gatehouse::clusters {

std::map<std::string, std::string> pinRowsOfSignals(LoadedStudy& loaded) {
    loaded.measurer.prepare(namesOf(loaded.plan.ownSignals), {});
    const Items& items = loaded.corpus.items;
    std::map<std::string, std::string> pins;
    for (const OwnSignalSpec& spec : loaded.plan.ownSignals) {
        for (const auto& [set, numbers] : loaded.corpus.ownSignals.at(spec.name).ofRow) {
            Names members;
            for (const Cluster& cluster : loaded.sets.require(set).clusters) {
                if (numbers.contains(cluster.label)) {
                    members.push_back(items.keyOfIds(cluster.members));
                }
            }
            const std::string rows = fingerprintOfBytes(compactJson(Json::array({set, numbers})));
            const std::string& now = pins[rows] = fingerprintOfBytes(joined(members));
            if (std::ranges::any_of(loaded.history.shown(), [&](const Shown& report) {
                    return report.labelledMembers.contains(rows) && report.labelledMembers.at(rows) != now;
                })) {
                throw Refusal(spec.table.file, fmt::format("its rows of the set {} have other members than when it was "
                                                           "first used. Restore the set, or measure them again.",
                                                           set));
            }
        }
    }
    return pins;
}

Names noteAndPredictions(const PostHoc& postHoc, const RoundSpec& round, const RoundResult& result,
                         const std::function<JudgedOn(const Gate&, const NameList&)>& clustersRead) {
    Names lines;
    if (!round.note.empty()) {
        lines.push_back("Note: " + round.note);
    }
    for (const Gate& prediction : round.known) {
        const NameList names = postHoc.namesForPrediction(round, prediction);
        const GateResult outcome = evaluate(prediction, names, result.row.values);
        Names found;
        for (const Check& check : outcome.rules.front().checks) {
            const bool isNamed = outcome.rules.front().checks.size() == 1 && prediction.name.starts_with(check.name);
            found.push_back((isNamed ? "it" : check.name) + " is " +
                            (check.value ? compact(*check.value, 4) : "absent"));
        }
        const bool isLate = postHoc.isLatePrediction(round, prediction, clustersRead(prediction, names));
        const char* fate = outcome.passed() ? "held" : "did not hold";
        lines.push_back(fmt::format("The prediction {} {}{}: {}.", prediction.name,
                                    outcome.missing.empty() ? fate : "cannot be tested", isLate ? " (post hoc)" : "",
                                    listed(found)));
    }
    if (const std::size_t removed = postHoc.predictionsRemoved(round); removed > 0) {
        lines.push_back(fmt::format("Changed or removed after unblinding: {}.", counted(removed, "prediction")));
    }
    return lines;
}

} // namespace gatehouse::clusters
