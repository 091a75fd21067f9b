#include "core/clusters/plan/ValueNames.h"

namespace gatehouse::clusters {
namespace {

struct Meaning {
    std::string name;
    std::string words;
    /// A share has no value when there is nothing to take it of.
    bool isShare = false;
};

const std::vector<Meaning>& signalMeanings() {
    static const std::vector<Meaning> meanings{
        {"size", "The number of members."},
        {"stories", "The number of distinct stories."},
        {"dominant", "The largest story's share of the members."},
        {"coherence", "The mean cosine over all pairs of members."},
        {"coherence_gap", "Coherence less the median of the clusters of five or more in the partition it came from."},
        {"S1", "Cohesion: the mean cosine over pairs of members from different stories."},
        {"S2", "S1 over the mean cosine of pairs from the same story; 1 if there are none."},
        {"S3", "How evenly stories are represented: the inverse Simpson index of their counts, over the size."},
        {"S4", "The mean prose cosine over pairs from different stories, less the same over the whole corpus."},
        {"S5", "Stability: the share of runs that put two members together, averaged over pairs."},
        {"S6", "The share of members with the word whose odds ratio against non-members is highest."},
        {"W", "The largest share of members with one word that is far commoner here than chance allows."},
        {"MMIN", "The weakest member's mean cosine to the members of other stories."},
        {"Z1", "S1 as a z-score against random sets of the same size that meet the candidate conditions."},
        {"PCT", "The share of those random sets whose S1 is lower."},
    };
    return meanings;
}

const std::vector<Meaning>& resultMeanings() {
    static const std::vector<Meaning> meanings{
        {"accepted", "Labelled clusters that the gate accepts."},
        {"positives1", "Accepted clusters labelled 1 or 2."},
        {"precision1", "The share of accepted clusters that are labelled 1 or 2.", true},
        {"recall1", "The share of clusters labelled 1 or 2 that the gate accepts.", true},
        {"positives2", "Accepted clusters labelled 2."},
        {"precision2", "The share of accepted clusters that are labelled 2.", true},
        {"recall2", "The share of clusters labelled 2 that the gate accepts.", true},
        {"situations", "Distinct names among the accepted clusters labelled 1 or 2."},
        {"coverage", "The share of all items that are in an accepted cluster."},
        {"overlap", "Items that are in more than one accepted cluster."},
        {"gate_stopped", "Of the accepted clusters that were grown, the share that the gate stopped before the cap.",
         true},
        {"spent", "Clusters left out because their labels tuned this gate, or one that shaped the set."},
    };
    return meanings;
}

bool isMadeOf(const Plan& plan, const std::string& set, const Names& allowed, Names& parts, Names& visited) {
    if (contains(allowed, set)) {
        addOnce(parts, set);
        return true;
    }
    const SetSpec* spec = findNamed(plan.sets, set);
    if (contains(visited, set)) {
        return true;
    }
    visited.push_back(set);
    return spec != nullptr && spec->form == Form::Union && std::ranges::all_of(spec->parents, [&](const auto& parent) {
               return isMadeOf(plan, parent, allowed, parts, visited);
           });
}

void addSpelledUnions(const RoundSpec& round, std::vector<Scope>& scopes) {
    for (const Gate& success : round.success) {
        for (const std::string& mention : success.mentions()) {
            const std::string name = mention.substr(0, mention.find_first_of(".["));
            const std::string lines = replacedAll(name, "+", "\n");
            const auto spelled = linesOf(lines);
            const Names parts(spelled.begin(), spelled.end());
            if (parts.size() > 1 && findNamed(scopes, name) == nullptr &&
                std::ranges::all_of(parts, [&](const std::string& part) { return contains(round.sets, part); })) {
                scopes.push_back({name, parts});
            }
        }
    }
}

} // namespace

NameList countNames() {
    NameList names;
    for (const char* name : {"size", "stories", "dominant"}) {
        names.add(name);
    }
    return names;
}

NameList signalNames(const Plan& plan) {
    NameList names;
    for (const Meaning& signal : signalMeanings()) {
        if ((signal.name != "S4" || plan.prose) && (signal.name != "S5" || !plan.stability.empty())) {
            names.add(signal.name);
        }
    }
    for (const JudgeSpec& judge : plan.judges) {
        names.add(std::string(fitPrefix) + judge.name);
    }
    return names;
}

Names signalsOf(const Gate& gate, const NameList& signalList) {
    Names found;
    for (const std::string& mention : gate.mentions()) {
        for (const std::string& name : signalList.matching(mention)) {
            addOnce(found, name);
        }
    }
    return found;
}

Names judgesAmong(const Names& signalList) {
    Names judges;
    for (const std::string& name : signalList) {
        if (name.starts_with(fitPrefix)) {
            judges.push_back(name.substr(fitPrefix.size()));
        }
    }
    return judges;
}

std::vector<Scope> scopesOf(const Plan& plan, const RoundSpec& round) {
    std::vector<Scope> whole;
    for (const SetSpec& set : plan.sets) {
        Names parts;
        Names visited;
        if (isMadeOf(plan, set.name, round.sets, parts, visited)) {
            whole.push_back({set.name, parts});
        }
    }
    addSpelledUnions(round, whole);
    whole.push_back({pooledScope, round.sets});
    std::vector<Scope> scopes;
    for (const Scope& scope : whole) {
        scopes.push_back(scope);
        for (const Band& band : plan.bands) {
            scopes.push_back({cutName(scope.name, "size", band.name), scope.sets, band});
        }
    }
    return scopes;
}

NameList roundNames(const Plan& plan, const RoundSpec& round, const Names& gates) {
    Names withAll{acceptAll};
    withAll.insert(withAll.end(), gates.begin(), gates.end());
    NameList names;
    for (const Scope& scope : scopesOf(plan, round)) {
        for (const std::string& gate : withAll) {
            for (const Meaning& result : resultMeanings()) {
                const std::string name = fmt::format("{}.{}.{}", scope.name, gate, result.name);
                names.add(name, result.isShare ? Absence::Fails : Absence::Invalidates);
                if (result.isShare) {
                    names.add(name + ".low", Absence::Fails);
                    names.add(name + ".high", Absence::Fails);
                }
            }
        }
    }
    for (const char* name : {".alpha", ".alpha.low", ".alpha.high", ".consistency"}) {
        if (round.isBlind()) {
            names.add(agreementScope + std::string(name));
        }
    }
    return names;
}

std::string meaningOfValue(std::string_view name) {
    static const std::vector<Meaning> others{
        {"label", "The label that a reader gave: 2 a situation, 1 a theme, 0 nothing nameable."},
        {"alpha", "Krippendorff's ordinal α between the readers: 1 is full agreement, 0 is chance."},
        {"kappa", "Cohen's κ with linear weights between two readers."},
        {"consistency", "The share of repeated clusters to which a reader gave the same label both times."}};
    if (name.starts_with(fitPrefix)) {
        return "Model-labelled: the share of the members shown that this judge says fit one situation.";
    }
    const bool bound = name.ends_with(".low") || name.ends_with(".high");
    const auto segments = segmentsOf(bound ? name.substr(0, name.rfind('.')) : name);
    const std::string_view word = segments.back().substr(0, segments.back().find('['));
    for (const auto* meanings : {&signalMeanings(), &resultMeanings(), &others}) {
        if (const Meaning* found = findNamed(*meanings, word)) {
            return found->words + (bound ? " This is one end of its 95% interval." : "");
        }
    }
    return "";
}

} // namespace gatehouse::clusters
