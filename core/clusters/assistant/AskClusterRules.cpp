// The rules that a new cluster study starts with. None holds a cosine, since a cosine belongs to one embedding model.
#include "core/clusters/assistant/Questions.h"
#include "core/clusters/method/Validation.h"

namespace gatehouse::clusters {
namespace {

struct GateTemplate {
    std::string name;
    Json rules;
    std::string inWords;
    std::string comment;
    /// About so many of the candidates pass.
    double share = 0;
    /// The label that most accepted clusters can be expected to reach.
    int level = 2;
};

GateTemplate templateFor(const Quest& quest) {
    const std::string gap = "coherence_gap is how much more alike the members are than in the median cluster.";
    const std::string chance = "Z1 sets the likeness of members from different stories against random clusters.\n";
    if (quest.sought == Sought::Topics) {
        // A shared word is what marks a topic, so nothing here holds it against a cluster.
        return {"topic",
                {{"tight", "coherence_gap >= 0"}},
                "A cluster passes if its members are more alike than those of the median cluster.",
                gap,
                0.5};
    }
    if (quest.byWording) { // every cluster then shares words, and a rule against that does worse than none
        return {"situation",
                {{"evidence", "Z1 >= 5"}, {"tight", "coherence_gap >= 0"}},
                "A cluster passes if members of different stories are alike far beyond chance, and it is tighter than "
                "the median cluster. Vectors that go by wording find themes more often than situations.",
                chance + gap,
                0.35,
                1};
    }
    return {"situation",
            {{"evidence", "Z1 >= 5"}, {"word", "W < 0.60"}},
            "A cluster passes if members of different stories are alike far beyond chance, and not through one word.",
            chance + "W is the share of members that hold the most telling word.",
            0.4};
}

Names askCandidateRules(const Quest& quest, Interview& interview) {
    constexpr std::size_t largest = 10'000;
    interview.section(Stage::Rules, "A cluster is a candidate with");
    Names rules{"size >= " + std::to_string(interview.whole("size", "Members, at least", quest.leastSize, 2, largest))};
    if (quest.hasStories && quest.sought == Sought::Situations) {
        rules.push_back("stories >= " + std::to_string(interview.whole("stories", "Stories, at least", 4, 1, largest)));
        rules.push_back("dominant <= " + exact(interview.number("dominant", "One story's share, at most", 0.4, 0, 1)));
    }
    return rules;
}

/// Null for a review at once.
Json askFirstRound(Sought sought, const GateTemplate& gate, std::size_t clusters, Json& sets, Interview& interview,
                   DraftPlan& plan) {
    constexpr std::size_t worthSampling = 20;
    constexpr std::size_t usualSample = 60;
    interview.section(Stage::Rules, "Blind round");
    const std::string readers = interview.choose(
        "readers", "Readers",
        {{"1", "One reader"}, {"2", "Two readers"}, {"3", "Three readers"}, {"0", "Nobody: review at once"}},
        clusters < worthSampling ? "0" : "1");
    interview.phrase("Who will label a sample blind?");
    interview.explain(
        "A rule, the gate, accepts or rejects each cluster. Blind labels measure it, and let you tune it. "
        "The clusters stay sealed until they are in. Two readers also show how far people agree.");
    interview.askAnyway();
    if (readers == "0") {
        return {};
    }
    const std::string thing = sought == Sought::Topics ? "topic" : "situation";
    const Validation usual{gate.level, Validation::usualBar(gate.level)};
    // With room to spare, since not every cluster will be a candidate.
    const bool canPass = gate.share * static_cast<double>(clusters) >= 1.5 * static_cast<double>(usual.needed());
    const std::string level = interview.choose("success", "Success",
                                               {{"2", fmt::format("Most accepted clusters are one {}", thing)},
                                                {"1", "Most have at least a shared theme"},
                                                {"", "No rule: the labels are for tuning"}},
                                               canPass ? std::to_string(gate.level) : "");
    interview.phrase("When has the gate done its job?");
    interview.explain("The rule is fixed before anyone labels. It fails on too few labels, and if the gate does no "
                      "better than accepting everything.");
    interview.askAnyway();
    Json round = {{"sets", Names{"blind"}}, {"readers", std::stoi(readers)}};
    std::size_t sample = 0;
    std::string rule = "There is no success rule.";
    if (level.empty()) {
        sample = interview.whole("sample", "Clusters to label", std::min(clusters, usualSample), 1, 1000);
    } else {
        const Validation validation = askBar(interview, std::stoi(level), Validation::usualBar(std::stoi(level)));
        sample = askLabelCount(interview, validation, gate.share, clusters);
        round["success"] = validation.rules("blind", gate.name);
        rule = validation.inWords(gate.name);
    }
    const std::string from = sets.begin().key();
    sets["blind"] = {{"from", from}, {"sample", sample}, {"seed", 1}};
    plan.inShort.emplace_back("blind round", fmt::format("Up to {} for {}. {}", counted(sample, "cluster"),
                                                         counted(std::stoul(readers), "reader"), rule));
    return round;
}

} // namespace

Sought askWhatIsSought(bool hasStories, Interview& interview) {
    interview.section(Stage::Fields, "What you seek");
    const std::string sought =
        interview.choose("seek", "Looking for",
                         {{"situations", "Situations that recur across stories"}, {"topics", "Topics or intents"}},
                         hasStories ? "situations" : "topics");
    interview.phrase("What are you looking for?");
    interview.explain("A situation is one thing that happens in many stories, whatever the words. A topic or an intent "
                      "is what texts are about, and often has its own words.");
    interview.askAnyway();
    return sought == "topics" ? Sought::Topics : Sought::Situations;
}

void askClusterRules(const Quest& quest, Json sets, std::size_t clusters, Interview& interview, DraftPlan& plan) {
    const bool topics = quest.sought == Sought::Topics;
    plan.add("candidate", askCandidateRules(quest, interview), "Only clusters that meet these become rows.");
    const GateTemplate gate = templateFor(quest);
    interview.section(Stage::Rules, "Gate");
    interview.remark(gate.inWords);
    plan.inShort.emplace_back("gate", gate.inWords);
    plan.add("gates", {{gate.name, {{"rules", gate.rules}}}}, gate.comment);
    plan.add("gate", gate.name);
    if (topics) {
        plan.add("scale", {{"0", "Nothing in common."},
                           {"1", "A shared theme, but several topics or intents."},
                           {"2", "One topic or intent that about 70% of the members share."}});
    }
    const Json round = askFirstRound(quest.sought, gate, clusters, sets, interview, plan);
    plan.add("sets", sets, "Each set is a list of clusters.");
    if (!round.is_null()) {
        plan.add("rounds", {{"first", round}}, "Labelled without knowing what the gate says.");
    }
    interview.section(Stage::Rules, "Review");
    const std::size_t wanted = interview.whole("wanted", topics ? "Topics wanted" : "Situations wanted",
                                               std::clamp<std::size_t>(clusters / 4, 1, 15), 0, 100'000);
    plan.add("review", {{"set", sets.begin().key()}, {"wanted", wanted}},
             "A person then keeps, rejects or merges this set's clusters.");
}

} // namespace gatehouse::clusters
