#include "core/clusters/plan/Describe.h"

#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/plan/Signals.h"

namespace gatehouse::clusters {
namespace {

std::string setInWords(const SetSpec& set) {
    const std::string amount = exact(set.amount);
    const std::string from = joined(set.parents);
    const std::string seed = ", seed " + std::to_string(set.seed);
    switch (set.form) {
    case Form::File:
        return fmt::format("the field {} of {}{}", set.table.fields.label, set.table.file,
                           set.overlapping ? ", with overlaps" : "");
    case Form::KMeans: return fmt::format("k-means with k = {}{}", amount, seed);
    case Form::Sample:
        return fmt::format("a random {} of the candidates of {}{}{}", amount, from, seed,
                           set.except.empty() ? "" : ", with no twin of one in " + joined(set.except, " or "));
    case Form::Union: return "the clusters of " + from;
    case Form::Accept: return fmt::format("the clusters of {} that gate {} accepts", from, set.gate);
    case Form::Recluster:
        return fmt::format("what gate {} accepts of {}, and of a k-means on all other items with a mean size of {}{}",
                           set.gate, from, amount, seed);
    case Form::Consensus:
        return fmt::format("k-means on the stability runs' co-association, with k = {}{}", amount, seed);
    case Form::Prune:
        return fmt::format("{}, pruned until gate {} passes, to no fewer than {}", from, set.gate, amount);
    case Form::Grow: break;
    }
    return fmt::format("{}, grown while gate {} passes, to at most {}", from, set.gate, amount);
}

PlanSection corpusInWords(const Plan& plan) {
    PlanSection section{"Corpus", {{"items", plan.items.file}, {"vectors", plan.vectors.file}}};
    if (plan.vectors.server) {
        section.entries.emplace_back("embedded by", plan.vectors.server->inWords());
    } else if (plan.vectors.builtIn) {
        section.entries.emplace_back("embedded by", "the built-in model, which goes by wording, not meaning");
    }
    if (plan.prose) {
        section.entries.emplace_back("prose vectors", plan.prose->file);
    }
    section.entries.emplace_back("candidates", plan.candidate.rules.empty()
                                                   ? "every cluster"
                                                   : "clusters with " + joined(namesOf(plan.candidate.rules), " and "));
    if (!plan.stability.empty()) {
        section.entries.emplace_back("stability", counted(plan.stability.size(), "run"));
    }
    for (const OwnSignalSpec& own : plan.ownSignals) {
        section.entries.emplace_back("signal " + own.name,
                                     fmt::format("the field {} of {}, {}", own.table.fields.label, own.table.file,
                                                 own.rowField.empty() ? "averaged over members" : "for each cluster"));
    }
    section.entries.emplace_back("verdicts", plan.gate.empty() ? "none: no gate decides" : "from gate " + plan.gate);
    return section;
}

PlanSection roundInWords(const RoundSpec& round) {
    PlanSection section{"Round " + round.name, {{"sets", joined(round.sets)}}};
    if (round.isBlind()) {
        section.entries.emplace_back(
            "labels", fmt::format("blind, by at least {}, on up to {} of each cluster{}",
                                  counted(round.readers, "reader"), counted(round.show, "member"),
                                  round.repeats > 0 ? ", with " + counted(round.repeats, "repeat") : ""));
    } else {
        section.entries.emplace_back("labels", round.labelsFile ? "made elsewhere, in " + round.labelsFile->file
                                                                : "those of " + joined(round.labelsFrom));
    }
    for (const Gate& success : round.success) {
        for (const GateRule& rule : success.rules) {
            section.entries.emplace_back(success.name + "/" + rule.name, rule.condition.text());
        }
    }
    for (const Gate& prediction : round.known) {
        section.entries.emplace_back("predicted", prediction.name);
    }
    if (!round.note.empty()) {
        section.entries.emplace_back("note", round.note);
    }
    return section;
}

PlanSection searchInWords(const TuningSpec& search) {
    PlanSection section{"Search " + search.name,
                        {{"labels", "those of " + joined(search.rounds)}, {"objective", search.objective.text()}}};
    for (const TermSpec& term : search.terms) {
        const std::string cuts = term.cuts == TermSpec::Cuts::Listed
                                     ? "one of " + counted(term.listed.size(), "listed cut")
                                     : (term.cuts == TermSpec::Cuts::Deciles ? "a decile" : "a midpoint");
        section.entries.emplace_back(term.optional ? "optional" : "term",
                                     fmt::format("{} {} {}", term.signal, spellingOf(term.op), cuts));
    }
    return section;
}

PlanSection gatedSignalsInWords(const Plan& plan) {
    PlanSection section{"What the gates read"};
    const NameList known = signalNames(plan);
    for (const Gate& gate : plan.gates) {
        for (const std::string& signal : signalsOf(gate, known)) {
            if (const std::string meaning = meaningOfValue(signal); !meaning.empty()) {
                addOnce(section.entries, {signal, meaning});
            }
        }
    }
    return section;
}

} // namespace

std::vector<PlanSection> describePlan(const Plan& plan) {
    std::vector<PlanSection> sections{corpusInWords(plan), {"Sets"}};
    for (const SetSpec& set : plan.sets) {
        sections.back().entries.emplace_back(set.name, setInWords(set));
    }
    std::ranges::move(describeGates(plan.gates), std::back_inserter(sections));
    if (PlanSection read = gatedSignalsInWords(plan); !read.entries.empty()) {
        sections.push_back(std::move(read));
    }
    std::ranges::transform(plan.rounds, std::back_inserter(sections), roundInWords);
    std::ranges::transform(plan.tuning, std::back_inserter(sections), searchInWords);
    for (const JudgeSpec& judge : plan.judges) {
        sections.push_back({"Judge " + judge.name, {{"model", judge.server.inWords()}, {"prompt", judge.prompt}}});
        if (!judge.system.empty()) {
            sections.back().entries.emplace_back("system", judge.system);
        }
    }
    if (!plan.reviewSet.empty()) {
        sections.push_back({"Review", {{"set", plan.reviewSet}, {"wanted", counted(plan.wanted, "situation")}}});
    }
    return sections;
}

} // namespace gatehouse::clusters
