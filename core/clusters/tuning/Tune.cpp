#include "core/clusters/tuning/Tune.h"

#include "core/clusters/results/Score.h"
#include "core/clusters/results/SpentLabels.h"
#include "core/clusters/tuning/Search.h"
#include "core/io/Sha256.h"
#include "core/stats/Shares.h"

#include <cmath>

namespace gatehouse::clusters {
namespace {

std::string tuningFileOf(const std::string& search) {
    return fmt::format("tuning/{}.json", fileNameFor(search));
}

/// Each labelled cluster of the search's rounds once, with its signals.
std::vector<Entry> labelsFor(LoadedStudy& loaded, const TuningSpec& search, const Names& signalList) {
    std::vector<Entry> entries;
    std::set<std::string> keys;
    for (const std::string& round : search.rounds) {
        Labelled labelled = labelledIn(loaded, *findNamed(loaded.plan.rounds, round));
        if (!labelled.waiting.empty() || !labelled.invalid.empty()) {
            throw Refusal(fmt::format("The search {} has no labels to run on: {}{}.", inQuotes(search.name),
                                      labelled.waiting, labelled.invalid));
        }
        std::ranges::copy_if(labelled.entries, std::back_inserter(entries),
                             [&](const Entry& entry) { return keys.insert(entry.cluster.key).second; });
    }
    if (entries.size() < 2) {
        throw Refusal(fmt::format("The search {} needs at least two labelled clusters. Label a round first.",
                                  inQuotes(search.name)));
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.cluster.key; });
    measureEntries(loaded.measurer, entries, signalList);
    for (const Entry& entry : entries) {
        for (const std::string& judge : judgesAmong(signalList)) {
            if (loaded.replies.find(judge, entry.cluster.key) == nullptr) {
                throw Refusal(fmt::format("The judge {} has not answered for every labelled cluster. Run it first.",
                                          inQuotes(judge)));
            }
        }
    }
    return entries;
}

std::vector<Example> examplesOf(const std::vector<Entry>& entries, const std::vector<TermSpec>& terms) {
    std::vector<Example> examples;
    for (const Entry& entry : entries) {
        Example& example = examples.emplace_back(Example{.label = entry.given.finalLabel()});
        for (const TermSpec& term : terms) {
            example.values.push_back(entry.values.find(term.signal));
        }
    }
    return examples;
}

Values labelValuesOf(const GateCounts& counts) {
    Values values;
    for (const RoundMetric& metric : labelMetrics()) {
        metric.set(counts, {}, values);
    }
    return values;
}

TunedLine lineOf(std::string title, const std::vector<TermSpec>& terms, const Cuts& cuts,
                 const std::vector<Example>& examples) {
    TunedLine line{std::move(title)};
    for (std::size_t t = 0; t < terms.size(); ++t) {
        if (cuts[t]) {
            line.rules.push_back(Comparison{terms[t].signal, terms[t].op, *cuts[t]}.text());
        }
    }
    GateCounts hits;
    for (const Example& example : examples) {
        hits.count(example.label, accepts(terms, cuts, example));
    }
    line.values = labelValuesOf(hits);
    return line;
}

std::vector<TunedLine> baselinesFor(TuningSpec search, const std::vector<Entry>& entries, Job& job) {
    search.terms = {{.signal = "coherence_gap"}};
    search.maxTerms = 1;
    const std::vector<Example> examples = examplesOf(entries, search.terms);
    std::vector<TunedLine> lines{lineOf("accept all", {}, {}, examples),
                                 lineOf("tightness", search.terms, {0.0}, examples)};
    if (const auto best = bestGate(search, examples, job)) {
        lines.push_back(lineOf("tightness, best cut", search.terms, *best, examples));
    }
    return lines;
}

void advise(const TuningSpec& search, const GateCounts& heldOut, Tuned& tuned) {
    const std::size_t level = tuned.level - 1;
    const std::string precision = tuned.precision().text();
    if (constexpr std::size_t few = 20; heldOut.available.at(level) < few) {
        tuned.advice.push_back(fmt::format("Only {} count as positive, and a rule tuned on so few memorises them.",
                                           counted(heldOut.available.at(level), "label")));
    }
    if (!tuned.leaders.empty() &&
        tuned.crossValidated.find(precision) <= tuned.baselines.front().values.find(precision)) {
        tuned.advice.push_back(fmt::format(
            "On labels that it has not seen, the search does no better in {} than accepting everything.", precision));
    }
    if (heldOut.accepted == 0) {
        tuned.advice.emplace_back(
            "In cross-validation the search accepted nothing that it had not seen. Label more before trusting it.");
        return;
    }
    const double expected = static_cast<double>(heldOut.positives.at(level)) / static_cast<double>(heldOut.accepted);
    const std::string claim = precision + (expected > search.bar ? " ≥ " : " < ") + exact(search.bar);
    tuned.advice.push_back(fmt::format(
        "Expect a {} of {} on new clusters: that is the cross-validated estimate, and the leaderboard flatters.",
        precision, Figure::ofShare(tuned.crossValidated, tuned.precision()).text()));
    if (const auto accepted = sampleToSettle(expected, search.bar)) {
        tuned.freshLabels = (*accepted * tuned.labelled + heldOut.accepted - 1) / heldOut.accepted;
        tuned.advice.push_back(fmt::format("At that rate, about {} ({} accepted) would show {} with 95% confidence.",
                                           counted(*tuned.freshLabels, "fresh label"), *accepted, claim));
    } else {
        tuned.advice.push_back(fmt::format(
            "That is too near the bar of {} for any likely number of fresh labels to settle it.", exact(search.bar)));
    }
}

Tuned runSearch(const LoadedStudy& loaded, const TuningSpec& search, const std::vector<Entry>& entries, Job& job) {
    const Plan& plan = loaded.plan;
    const std::vector<Example> examples = examplesOf(entries, search.terms);
    const auto [found, accepted] = searchAndValidate(search, examples, job);
    Tuned tuned{.name = search.name,
                .objective = search.objective.text(),
                .level = search.objective.aim == Objective::Aim::MostPositives ? 1 : 2,
                .labelled = entries.size(),
                .baselines = baselinesFor(search, entries, job),
                .advice = cautionsAbout(plan, loaded.history, search.rounds)};
    for (const Cuts& cuts : found.leaders) {
        tuned.leaders.push_back(lineOf(std::to_string(tuned.leaders.size() + 1), search.terms, cuts, examples));
    }
    for (const Cuts& cuts : found.frontier) {
        tuned.frontier.push_back(lineOf("", search.terms, cuts, examples));
    }
    for (const Band& band : found.leaders.empty() ? std::vector<Band>{} : loaded.plan.bands) {
        std::vector<Entry> within;
        std::ranges::copy_if(entries, std::back_inserter(within),
                             [&](const Entry& entry) { return entry.isIn({{}, {entry.set}, band}); });
        tuned.bands.push_back(
            lineOf("1, size " + band.name, search.terms, found.leaders.front(), examplesOf(within, search.terms)));
    }
    GateCounts heldOut;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        heldOut.count(examples[i].label, accepted[i]);
    }
    tuned.crossValidated = labelValuesOf(heldOut);
    advise(search, heldOut, tuned);
    const bool readsATable = std::ranges::any_of(
        search.terms, [&](const TermSpec& term) { return findNamed(plan.ownSignals, term.signal) != nullptr; });
    tuned.advice.push_back(
        fmt::format("These labels are now spent for any later gate on these signals{}: validate it on a fresh round.",
                    readsATable ? ", or on any other from a table, which could be a copy" : ""));
    return tuned;
}

} // namespace

Tuned tune(const Path& location, const std::string& search, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    const TuningSpec spec = requireNamed(frozenPlanOf(study).tuning, search, "search");
    Names signalList;
    for (const TermSpec& term : spec.terms) {
        addOnce(signalList, term.signal);
    }
    FrozenStudy loaded(study, job);
    job.stage("Measuring the labelled clusters");
    const std::vector<Entry> entries = labelsFor(*loaded, spec, signalList);
    job.stage("Searching");
    const Tuned tuned = runSearch(*loaded, spec, entries, job);

    TuneDetail detail{search, withJudgesByDefinition(signalList, loaded->plan)};
    addOnce(detail.signalList, "coherence_gap"); // its best cut is shown among the baselines
    std::ranges::transform(loaded->plan.gates, std::back_inserter(detail.gatesBefore), fingerprintOfGate);
    for (const Entry& entry : entries) { // by ids too, so that retouching a text does not make its cluster fresh
        detail.spent.insert(detail.spent.end(),
                            {entry.cluster.key, loaded->corpus.items.keyOfIds(entry.cluster.members)});
        for (const std::string& key : loaded->memory.keysOfLabelledTwins(entry.cluster.members, 1)) {
            addOnce(detail.spent, key); // under which its trace lies
        }
    }
    const Output file{tuningFileOf(search), prettyJson(tuned)};
    const Event* last = latestWriting(study.events(), file.name);
    const TuneDetail before = last == nullptr ? TuneDetail{} : last->detailAs<TuneDetail>();
    if (study.recordedHash(file.name) != sha256(file.bytes) || before.spent != detail.spent ||
        before.signalList != detail.signalList) {
        job.checkpoint();
        writer.commit({.type = tuneEvent,
                       .summary = fmt::format("Ran the search {}. {}", search, tuned.headline()),
                       .detail = detail},
                      {file});
    }
    return tuned;
}

std::optional<Tuned> recordedTuning(const Study& study, const std::string& search) {
    const std::string file = tuningFileOf(search);
    const std::string hash = study.recordedHash(file);
    return hash.empty() ? std::nullopt
                        : std::optional(fromJson<Tuned>(parseJson(study.recordedText(file, hash), file), file));
}

} // namespace gatehouse::clusters
