#include "core/score/Score.h"

#include "core/io/Unpack.h"
#include "core/score/Predictions.h"

namespace gatehouse::score {
namespace {

void measureInto(Metrics& metrics, const Trials& trials, const Request& request, const Cost& cost, Replicates drawn) {
    metrics.positives = trials.positives;
    metrics.negatives = trials.negatives();
    if (!trials.hasBothClasses()) {
        return;
    }
    metrics.equalErrorRate.value = equalErrorRate(trials);
    metrics.minCost.value = minCost(cornersOf(trials), cost).cost;
    metrics.area.value = areaUnderCurve(trials);
    if (request.likelihoodRatios) {
        metrics.actualCost = actualCost(trials, {}, cost);
        metrics.cllr = cllr(trials, {});
    }
    metrics.whyNoInterval = request.bootstrap.replicates == 0 ? "" : drawn.whyNone;
    if (drawn.cells.empty()) {
        return;
    }
    for (const auto& [estimate, replicates] : {std::pair{&metrics.equalErrorRate, &drawn.equalErrorRates},
                                               {&metrics.minCost, &drawn.cells.front()},
                                               {&metrics.area, &drawn.areas}}) {
        if (const Interval interval = intervalOf(std::move(*replicates));
            interval.skipped < request.bootstrap.replicates) {
            estimate->interval = interval;
        }
    }
}

void checkDirection(const Trials& trials, const Request& request, Scorecard& card) {
    const Conventions& conventions = card.conventions;
    const double area = areaUnderCurve(trials);
    if (area >= 0.5) {
        return;
    }
    const std::string finding = fmt::format("the AUC is {}, under 0.5, when a higher score means {} ({}).",
                                            fixed(area, 4), conventions.higherLabel(), conventions.directionCause);
    if (request.higher.empty()) {
        const auto option = [&](bool positive) {
            return fmt::format("{} if it means {}", positive ? "--higher positive" : "--higher negative",
                               (positive ? conventions.classes.positive : conventions.classes.negative).front());
        };
        throw Refusal(conventions.scores.file,
                      fmt::format("{} Say what a higher score means: {}, or {} after all.", finding,
                                  option(!conventions.higherIsPositive), option(conventions.higherIsPositive)));
    }
    card.warnings.push_back(finding + " That is worse than chance.");
}

/// Speakers that nobody asked for give way to single trials if they give no interval.
Groups groupsToDraw(const Trials& trials, const JoinedTrials& joined, const Request& request, Scorecard& card) {
    Groups groups = groupsOf(trials, joined.groups);
    std::string& field = card.conventions.resample;
    const std::string why = request.resample.empty() && !field.empty() ? whyNoInterval(trials, groups) : "";
    if (why.empty()) {
        return groups;
    }
    if (request.bootstrap.replicates > 0) {
        card.warnings.push_back(
            fmt::format("single trials are drawn, so the intervals may be too narrow. By {}, {}.", field, why));
    }
    field.clear();
    return groupsOf(trials, {});
}

} // namespace

Scorecard scoreFile(const Request& request, Job& job, const std::function<void(const JoinedTrials&)>& witness) {
    job.stage("Looking at the files");
    const std::array paths{request.scores, request.key};
    std::array<QByteArray, 2> bytes;
    std::array<TableSketch, 2> sketches;
    job.forEach(paths.size(), [&](std::size_t i) {
        TableOptions options = request.options;
        options.hints = HintFor::Options;
        options.derived.resize(i == 0 ? 0 : options.derived.size());
        bytes.at(i) = unpacked(readFile(paths.at(i)), paths.at(i).string());
        sketches.at(i) = sketchTable(bytes.at(i), paths.at(i).string(), job, options);
    });
    Scorecard card{settleConventions(request, sketches[0], sketches[1]), request.bootstrap};

    job.stage("Joining");
    const JoinedTrials joined = joinTrials(bytes[0], bytes[1], request, card.conventions, job);
    const Trials trials = sortedTrials(joined.scores, joined.positive);
    if (!trials.hasBothClasses()) {
        throw Refusal(card.conventions.key.file, "the scored trials are all of one class. Error rates need both.");
    }
    if (witness) {
        witness(joined);
    }
    if (request.scoreField.empty()) {
        refuseConfidence(sketches[0], joined, card.conventions);
    }
    checkDirection(trials, request, card);
    if (request.labelField.empty() && bytes[0] == bytes[1] && isCutFromScore(trials)) {
        card.warnings.push_back(fmt::format("one threshold on the score gives {} exactly, so it may be the detector's "
                                            "own decision. If it is the truth, name it with --label-field.",
                                            inQuotes(card.conventions.key.fields.label)));
    }
    if (joined.unscored > 0) {
        card.warnings.push_back(fmt::format("left out {} without a score.", counted(joined.unscored, "trial")));
    }
    if (joined.repeated > 0) {
        card.warnings.push_back(
            fmt::format("left out {} of the key that only repeat another.", counted(joined.repeated, "row")));
    }
    card.ignoredScores = joined.ignored;

    job.stage("Measuring");
    Groups groups = groupsToDraw(trials, joined, request, card);
    card.groups = groups.count;
    std::vector<std::pair<const Slicing*, std::uint32_t>> slices;
    for (const Slicing& slicing : joined.slicings) {
        Indexes values = firstIndexes(slicing.values.size());
        std::ranges::sort(values, {}, [&](std::uint32_t value) { return slicing.values[value]; });
        for (const std::uint32_t value : values) {
            slices.emplace_back(&slicing, value);
            card.slices.push_back({slicing.field, std::string(slicing.values[value])});
        }
    }
    const Systems pooledAndSlices{slices.size() + 1,
                                  [&](std::size_t i) {
                                      return i == 0 ? trials
                                                    : trialsOfSlice(trials, *slices[i - 1].first, slices[i - 1].second);
                                  },
                                  [&](std::size_t i, const Trials& own, Replicates drawn) {
                                      measureInto(i == 0 ? card.pooled : card.slices[i - 1], own, request,
                                                  card.conventions.cost, std::move(drawn));
                                  },
                                  true};
    bootstrap(pooledAndSlices, {std::move(groups), request.bootstrap, Draws::enoughGroups}, {&card.conventions.cost, 1},
              job);
    const auto lacking =
        std::ranges::find_if(card.slices, [](const Metrics& slice) { return !slice.whyNoInterval.empty(); });
    if (!card.pooled.whyNoInterval.empty()) {
        card.warnings.push_back(fmt::format("there is no interval: {}.", card.pooled.whyNoInterval));
    } else if (lacking != card.slices.end()) {
        card.warnings.push_back(fmt::format("some slices have no interval, such as {}={}: {}.", lacking->field,
                                            lacking->value, lacking->whyNoInterval));
    }
    return card;
}

} // namespace gatehouse::score
