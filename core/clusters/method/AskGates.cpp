// Searching for a gate, and choosing among those that there are.
#include "core/clusters/method/Opening.h"
#include "core/clusters/method/Steps.h"
#include "core/clusters/tuning/PlanText.h"
#include "core/clusters/tuning/Tune.h"
#include "core/intake/assistant/DraftPlan.h"

#include <map>
#include <ranges>

namespace gatehouse::clusters {
namespace {

/// A telling word speaks against a situation and for a topic, so it is tried both ways, as is any unknown signal.
Names directionsOf(const std::string& name) {
    const auto table = signalTable();
    const Signal* signal = findNamed(table, name);
    if (name.starts_with(fitPrefix) || (signal != nullptr && signal->better == Better::Higher)) {
        return {">="};
    }
    const bool isLower = signal != nullptr && signal->better == Better::Lower && signal->source != SignalSource::Words;
    return isLower ? Names{"<"} : Names{">=", "<"};
}

Json askTerms(const Plan& plan, const std::vector<const Entry*>& labelled, Interview& interview) {
    constexpr std::size_t mostTerms = 12;
    Names offers = signalNames(plan).all();
    std::erase_if(offers, [&](const std::string& name) { // a cut needs values, and values that differ
        const auto valueOf = [&](const Entry* entry) { return entry->values.find(name); };
        const auto lacksIt = [&](const Entry* entry) { return !valueOf(entry); };
        return std::ranges::adjacent_find(labelled, std::not_equal_to(), valueOf) == labelled.end() ||
               (name.starts_with(fitPrefix) && std::ranges::any_of(labelled, lacksIt));
    });
    Names proposed{"S1", "MMIN", "S5", "W"};
    for (const OwnSignalSpec& own : plan.ownSignals | std::views::take(3)) { // with more, the terms are too many
        proposed.push_back(own.name);
    }
    Json terms = Json::array();
    for (const std::string& name : interview.tick("signals", "Signals to try", offers, proposed)) {
        for (const std::string& direction : directionsOf(name)) {
            terms.push_back({{"signal", name}, {"direction", direction}, {"cuts", "deciles"}, {"optional", true}});
        }
    }
    interview.explain(
        "S1 is how alike the members are, MMIN how well the weakest fits, and W how many share one word.");
    if (terms.empty() || terms.size() > mostTerms) {
        interview.fault(terms.empty() ? "Tick at least one." : "Tick fewer.");
    }
    return terms;
}

/// Each cluster once.
std::vector<const Entry*> labelledInRounds(const Evidence& evidence, const Names& rounds) {
    std::map<std::string, const Entry*> byKey;
    for (const std::string& round : rounds) {
        for (const Entry& entry : findNamed(evidence.details.rounds, round)->entries) {
            byKey.emplace(entry.cluster.key, &entry);
        }
    }
    const auto entries = std::views::values(byKey);
    return {entries.begin(), entries.end()};
}

/// Every round that tested the gate, since a pass means less after a failure.
std::string recordOfGate(const Evidence& evidence, const std::string& gate) {
    Names rounds;
    for (const RoundResult& round : evidence.details.rounds) {
        if (const auto tested = testedBy(round); tested && tested->key.parameter == gate) {
            rounds.push_back(fmt::format("Round {}: {}.", round.name, verdictsInWords(round)));
        }
    }
    return rounds.empty() ? "No round has tested it." : joined(rounds, " ");
}

} // namespace

std::string tunedGateOffer(const std::string& search, std::size_t rank) {
    return fmt::format("{}/{}", search, rank + 1);
}

void askTuning(const Evidence& evidence, Interview& interview, PlanChange& change) {
    Names offers;
    Names fair;
    for (const RoundResult& round : evidence.details.rounds) {
        if (!round.entries.empty() && round.status != RoundStatus::EarlierLabels) {
            offers.push_back(round.name);
            if (!testsASet(round)) {
                fair.push_back(round.name);
            }
        }
    }
    interview.section(Stage::Rules, "Search");
    if (offers.empty()) {
        interview.stop("rounds", "Labels", "A search needs labels. Label a round, and unblind it first.");
        return;
    }
    const Names rounds = interview.tick("rounds", "Labels of", offers, fair.empty() ? offers : fair);
    interview.explain("The search spends them: they can never validate its gate.");
    const std::vector<const Entry*> labelled = labelledInRounds(evidence, rounds);
    if (labelled.size() < 2) {
        interview.fault("Tick rounds with at least two labels.");
        return;
    }
    const bool precise =
        interview.choose("aim", "Look for",
                         {{"precise", "The highest share labelled 2"}, {"most", "The most clusters labelled 1 or 2"}},
                         "precise") == "precise";
    const int level = precise ? 2 : 1;
    const auto good = static_cast<std::size_t>(
        std::ranges::count_if(labelled, [&](const Entry* entry) { return entry->given.finalLabel() >= level; }));
    interview.explain(fmt::format("{} of {} are {}.", good, counted(labelled.size(), "cluster"), levelInWords(level)));
    if (good == 0 || good == labelled.size()) {
        interview.fault("A search needs good clusters and bad ones.");
    }
    const double floor = precise ? interview.number("recall", "Keeping, at least", 0.6, 0, 1)
                                 : interview.number("precision", "Precision, at least", 0.8, 0, 1);
    interview.explain(precise ? "This share of the clusters labelled 2." : "On these labels.");
    const Json terms = askTerms(evidence.plan, labelled, interview);

    Names taken = namesOf(evidence.plan.tuning);
    change.search = freshName("tuned", taken);
    const Json objective = {{"maximise", precise ? "precision2" : "positives1"},
                            {precise ? "recall2" : "precision1", floor}};
    for (const Json search = {{"rounds", rounds},
                              {"objective", objective},
                              {"max_terms", 2},
                              {"bar", Validation::usualBar(level)},
                              {"terms", terms}};
         const auto& [key, value] : search.items()) {
        change.planText = withMember(change.planText, {"tuning", change.search, key}, value);
    }
    change.inShort = fmt::format("Searches {} for the best gate of one or two cuts. No verdict changes yet.",
                                 counted(labelled.size(), "label"));
    change.reason = "Tune a gate on the labels of " + joined(rounds);
}

ChosenGate askWhichGate(const Evidence& evidence, const std::string& proposed, Interview& interview,
                        PlanChange& change) {
    Offers offers = offersOf(namesOf(evidence.plan.gates));
    std::map<std::string, std::pair<const Tuned*, std::size_t>> leaders;
    for (const Tuned& tuned : evidence.searches) {
        for (std::size_t rank = 0; rank < tuned.leaders.size(); ++rank) {
            offers.push_back({tunedGateOffer(tuned.name, rank),
                              fmt::format("{}, line {}: {}", tuned.name, rank + 1, joined(tuned.leaders[rank].rules))});
            leaders[offers.back().value] = {&tuned, rank};
        }
    }
    const std::string chosen = interview.choose("gate", "Gate", offers, proposed);
    ChosenGate gate{findNamed(evidence.plan.gates, chosen) == nullptr ? "" : chosen};
    if (const auto leader = leaders.find(chosen); leader != leaders.end()) {
        const auto [search, rank] = leader->second;
        gate = {addTunedGate(change.planText, *search, rank), search};
    }
    if (!gate.name.empty()) {
        interview.explain(recordOfGate(evidence, gate.name));
    }
    return gate;
}

void askAdoption(const Evidence& evidence, Interview& interview, PlanChange& change) {
    const Plan& plan = evidence.plan;
    std::string gate = plan.gate;
    std::string set = plan.reviewSet;
    for (const RoundResult& round : evidence.details.rounds) { // what passed last is proposed
        const Adoption shown = adoptionAfter(round, plan);
        gate = shown.gate.empty() ? gate : shown.gate;
        set = shown.set.empty() ? set : shown.set;
    }
    interview.section(Stage::Rules, "Review");
    gate = askWhichGate(evidence, gate, interview, change).name;
    Names sets;
    for (const SetSpec& spec : plan.sets) {
        if (spec.form != Form::Sample || spec.name == plan.reviewSet) {
            sets.push_back(spec.name);
        }
    }
    set = interview.choose("set", "Clusters of", offersOf(sets), set);
    if (gate == plan.gate && set == plan.reviewSet) {
        interview.fault("The review has this gate and this set already.");
    }
    change.planText = withMember(withMember(change.planText, {"gate"}, gate), {"review", "set"}, set);
    change.inShort = "The review asks about the clusters that this gate accepts. Your decisions carry over to the same "
                     "clusters. A verdict that differs from one already shown is marked post hoc.";
    change.reason = fmt::format("Review {} with the gate {}", set, gate);
}

} // namespace gatehouse::clusters
