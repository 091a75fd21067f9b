// The steps that end in a blind round: validating a gate, and trying a way to recover clusters that it rejects.
#include "core/clusters/method/Steps.h"
#include "core/clusters/tuning/PlanText.h"
#include "core/intake/assistant/DraftPlan.h"

#include <cmath>
#include <limits>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t noLimit = std::numeric_limits<std::size_t>::max();

const RoundSpec* firstBlindRound(const Plan& plan) {
    const auto found = std::ranges::find_if(plan.rounds, &RoundSpec::isBlind);
    return found == plan.rounds.end() ? nullptr : &*found;
}

/// Adds sets under names and with seeds that the plan has not used, and then the round that labels them.
class RoundWriter {
public:
    RoundWriter(const Plan& plan, PlanChange& change) : plan_(plan), change_(change), taken_(namesOf(plan.sets)) {
        for (const auto* list : {&plan.sets, &plan.stability}) {
            for (const SetSpec& set : *list) {
                seeds_.push_back(set.seed);
            }
        }
        for (const RoundSpec& round : plan.rounds) {
            std::ranges::for_each(round.sets, [&](const std::string& set) { addOnce(labelled_, set); });
        }
    }

    bool followsLabels() const { return !labelled_.empty(); }

    std::uint64_t newSeed() {
        std::uint64_t seed = 1;
        while (contains(seeds_, seed)) {
            ++seed;
        }
        return seeds_.emplace_back(seed);
    }

    std::string addSet(const std::string& wanted, const Json& set) {
        std::string name = freshName(wanted, taken_);
        change_.planText = withMember(change_.planText, {"sets", name}, set);
        return name;
    }

    /// It leaves out the twins of what was labelled, whose labels are known, and of the set `unlike`.
    std::string addSample(const std::string& wanted, const std::string& from, std::size_t count,
                          const std::string& unlike = "") {
        Json sample = {{"from", from}, {"sample", count}, {"seed", 1}};
        Names except = labelled_;
        if (!unlike.empty()) {
            except.push_back(unlike);
        }
        if (!except.empty()) {
            sample["except"] = except;
        }
        return sampled_.emplace_back(addSet(wanted, sample));
    }

    void addRound(const std::string& wanted, const Validation& validation, Interview& interview) {
        const RoundSpec* earlier = firstBlindRound(plan_);
        Json round = {
            {"sets", sampled_},
            {"readers", interview.whole("readers", "Readers", earlier == nullptr ? 1 : earlier->readers, 1, 100)},
            {"success", validation.rules(change_.set, change_.gate)}};
        const Json whole = planDocument(change_.planText).json();
        if (earlier != nullptr &&
            whole.at("rounds").at(earlier->name).contains("scale")) { // so that labels mean the same
            round["scale"] = whole.at("rounds").at(earlier->name).at("scale");
        }
        Names rounds = namesOf(plan_.rounds);
        const std::string name = freshName(wanted, rounds);
        for (const auto& [key, value] : round.items()) {
            change_.planText = withMember(change_.planText, {"rounds", name, key}, value);
        }
        change_.needed = validation.needed();
    }

private:
    const Plan& plan_;
    PlanChange& change_;
    Names taken_;
    Names labelled_;
    Names sampled_;
    std::vector<std::uint64_t> seeds_;
};

bool stopsWhileSealed(const Evidence& evidence, Interview& interview) {
    const auto sealed = std::ranges::find_if(evidence.details.rounds, &RoundResult::isSealed);
    if (sealed == evidence.details.rounds.end()) {
        return false;
    }
    interview.stop("sealed", "Rounds",
                   fmt::format("Round {} is still sealed. Unblind or abandon it first.", inQuotes(sealed->name)));
    return true;
}

const SetSpec& reviewedSetOf(const Plan& plan) {
    return plan.reviewSet.empty() ? plan.sets.front() : *findNamed(plan.sets, plan.reviewSet);
}

/// The partition that the reviewed set goes back to.
const SetSpec& partitionOf(const Plan& plan) {
    const SetSpec* set = &reviewedSetOf(plan);
    while (!set->parents.empty()) {
        set = findNamed(plan.sets, set->parents.front());
    }
    return *set;
}

std::vector<const Row*> rowsOfSet(const Evidence& evidence, const std::string& set) {
    std::vector<const Row*> rows;
    for (const Row& row : evidence.rows) {
        if (row.name.starts_with(set + "/")) {
            rows.push_back(&row);
        }
    }
    return rows;
}

double shareAccepted(const Plan& plan, const std::string& gate, const std::vector<const Row*>& rows) {
    const NameList names = signalNames(plan);
    const auto accepted = std::ranges::count_if(
        rows, [&](const Row* row) { return evaluate(*findNamed(plan.gates, gate), names, row->values).passed(); });
    return rows.empty() ? 0.5 : static_cast<double>(accepted) / static_cast<double>(rows.size());
}

Validation askSuccess(const Plan& plan, Interview& interview, int proposed) {
    interview.section(Stage::Rules, "Blind round");
    const int level = std::stoi(interview.choose(
        "success", "A good cluster is", {{"2", levelInWords(2)}, {"1", levelInWords(1)}}, std::to_string(proposed)));
    if (const RoundSpec* earlier = firstBlindRound(plan)) {
        interview.explain(fmt::format("{}: {}", level, earlier->scale.at(level)));
    }
    return askBar(interview, level, Validation::usualBar(level));
}

struct RecoveredSet {
    std::string name;
    /// Whether its clusters are the accepted ones in another shape, and so their twins.
    bool reshapesTheAccepted = false;
};

/// Asks for the method and its one number, and adds the set that it makes.
RecoveredSet askRecoveredSet(const Evidence& evidence, const std::string& gate, Interview& interview,
                             RoundWriter& writer, PlanChange& change) {
    constexpr std::size_t smallest = 5;
    constexpr std::size_t largest = 10'000;
    const std::string& base = reviewedSetOf(evidence.plan).name;
    const auto rows = rowsOfSet(evidence, base);
    double members = 0;
    for (const Row* row : rows) {
        members += row->values.find("size").value_or(0);
    }
    const auto usual = static_cast<std::size_t>(members) / std::max<std::size_t>(1, rows.size());
    const std::string method = interview.choose("method", "Method",
                                                {{"recluster", "Cluster the rest again"},
                                                 {"prune", "Drop the weakest members"},
                                                 {"grow", "Grow the accepted clusters"},
                                                 {"consensus", "Take the consensus of several runs"}},
                                                "recluster");
    Json set = {{"from", base}, {method, gate}};
    if (method == "recluster") {
        interview.explain("The texts outside the accepted clusters get smaller clusters of their own.");
        set["mean_size"] = interview.whole("size", "Mean size", std::max(smallest + 1, usual / 2), 2, largest);
        set["seed"] = writer.newSeed();
    } else if (method == "prune") {
        interview.explain("A rejected cluster loses members until it passes.");
        set["floor"] = interview.whole("floor", "Down to", smallest, 2, largest);
    } else if (method == "grow") {
        interview.explain("An accepted cluster takes in the nearest texts while it still passes.");
        set["cap"] = interview.whole("cap", "Up to", std::max(2 * smallest, 2 * usual), 2, largest);
    } else {
        interview.explain("Texts that k-means keeps together under several seeds are clustered together.");
        const SetSummary* summary = findNamed(evidence.details.sets, partitionOf(evidence.plan).name);
        const std::size_t count =
            interview.whole("k", "Clusters", std::max<std::size_t>(2, summary->clusters), 2, 100'000);
        Json runs = Json::array();
        while (evidence.plan.stability.empty() && runs.size() < 4) {
            runs.push_back({{"kmeans", count}, {"seed", writer.newSeed()}});
        }
        change.planText = runs.empty() ? change.planText : withMember(change.planText, {"stability"}, runs);
        set = {{"from", writer.addSet("agreed", {{"consensus", count}, {"seed", 1}})}, {"accept", gate}};
    }
    return {writer.addSet("recovered", set), method == "grow"};
}

} // namespace

void askValidation(const Evidence& evidence, Interview& interview, PlanChange& change) {
    constexpr std::size_t mostPartitions = 6;
    interview.section(Stage::Rules, "Validate");
    if (stopsWhileSealed(evidence, interview)) {
        return;
    }
    const bool hasLeader = !evidence.searches.empty() && !evidence.searches.back().leaders.empty();
    const ChosenGate chosen = askWhichGate(
        evidence, hasLeader ? tunedGateOffer(evidence.searches.back().name, 0) : evidence.plan.gate, interview, change);
    const Tuned* tuned = chosen.search;
    change.gate = chosen.name;
    if (change.gate.empty()) {
        return;
    }
    const Validation validation = askSuccess(evidence.plan, interview, tuned == nullptr ? 2 : tuned->level);
    if (const auto expected =
            tuned == nullptr ? std::nullopt : tuned->crossValidated.find(valueAtLevel("precision", validation.level))) {
        interview.remark(fmt::format("Cross-validation expects {} of a gate from the search {}{}.", fixed(*expected, 2),
                                     tuned->name,
                                     *expected > validation.bar ? "" : ", so such a gate will probably fail"));
    }
    RoundWriter writer(evidence.plan, change);
    const SetSpec& source = partitionOf(evidence.plan);
    const auto rows = rowsOfSet(evidence, source.name);
    const bool isMadeHere = source.form == Form::KMeans;
    // Only a sample with exceptions keeps twins from different partitions apart.
    const std::size_t partitions = isMadeHere && writer.followsLabels() ? mostPartitions : 1;
    const std::size_t labels = askLabelCount(
        interview, validation, shareAccepted(parsePlan(change.planText), change.gate, rows), partitions * rows.size());

    Names fresh;
    while (isMadeHere && fresh.size() < partitions && (fresh.empty() || fresh.size() * rows.size() < 2 * labels)) {
        fresh.push_back(writer.addSet("fresh", {{"kmeans", source.count()}, {"seed", writer.newSeed()}}));
    }
    const std::string pool =
        fresh.size() > 1 ? writer.addSet("pool", {{"union", fresh}}) : (fresh.empty() ? source.name : fresh.front());
    change.set = writer.addSample("test", pool, labels);
    writer.addRound("validation", validation, interview);
    change.inShort = fmt::format("Tests the gate {} once, on up to {} that nobody has labelled. {}", change.gate,
                                 counted(labels, "cluster"), validation.inWords(change.gate));
    change.reason = fmt::format("Validate the gate {} on fresh labels", change.gate);
}

void askRecovery(const Evidence& evidence, Interview& interview, PlanChange& change) {
    interview.section(Stage::Rules, "Recover");
    if (stopsWhileSealed(evidence, interview)) {
        return;
    }
    const std::string gate = askWhichGate(evidence, evidence.plan.gate, interview, change).name;
    if (gate.empty()) {
        return;
    }
    RoundWriter writer(evidence.plan, change);
    const std::string& base = reviewedSetOf(evidence.plan).name;
    const std::string kept = writer.addSet("accepted", {{"from", base}, {"accept", gate}});
    const RecoveredSet recovered = askRecoveredSet(evidence, gate, interview, writer, change);
    const Validation validation = askSuccess(evidence.plan, interview, 2);
    const std::size_t labels = askLabelCount(interview, validation, 1, noLimit);

    change.set =
        writer.addSample(recovered.name + "-sample", recovered.name, labels, recovered.reshapesTheAccepted ? "" : kept);
    change.gate = acceptAll;
    writer.addSample(kept + "-sample", kept, (labels + 1) / 2); // so that a reader cannot know which are the new ones
    writer.addRound("recovery", validation, interview);
    change.inShort = fmt::format("Labels up to {} that the method makes, mixed with up to {} that {} accepts as they "
                                 "are. {} The review waits until then.",
                                 counted(labels, "cluster"), (labels + 1) / 2, gate, validation.inWords(change.gate));
    change.reason = "Try to recover more clusters from " + base;
}

} // namespace gatehouse::clusters
