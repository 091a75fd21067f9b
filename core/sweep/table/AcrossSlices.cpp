#include "core/sweep/table/AcrossSlices.h"

#include <array>
#include <cmath>

namespace gatehouse::sweep {
namespace {

/// The class that a slicing leaves whole has the same error rate in every slice.
bool canDiffer(const std::string& measure, const Slicing& slicing) {
    return (measure != "p_fa" || slicing.cuts(false)) && (measure != "p_miss" || slicing.cuts(true));
}

std::vector<ValueKey> keysOnSlices(const std::string& measure, const std::string& field,
                                   const std::vector<Subject>& subjects) {
    std::vector<ValueKey> keys;
    for (const Subject& subject : subjects) {
        if (ValueKey key = cellOf(subject.scope, measure);
            !subject.isWhole() && subject.scope.slices.back().field == field && metricOf(key)->existsFor(subject)) {
            keys.push_back(std::move(key));
        }
    }
    return keys;
}

} // namespace

std::vector<Subject> subjectsOf(const Population& population, const Populations& populations) {
    const bool hasPositives = population.hasCosts() || population.positives > 0;
    const bool hasClasses = population.spec->labelled && !population.spec->isOfItems;
    const bool hasNegatives = population.hasCosts() || (hasClasses && !hasPositives);
    std::vector subjects{Subject{&population, population.scope, hasNegatives, hasPositives}};
    const auto positive = population.part(populations.positive);
    for (const Slicing& slicing : population.slicings) {
        std::vector<std::array<bool, 2>> has(
            slicing.values.size(), {hasNegatives && !slicing.cuts(false), hasPositives && !slicing.cuts(true)});
        for (std::uint32_t row = 0; hasClasses && row < population.size(); ++row) {
            if (slicing.valueOfRow[row] != StringIndex::none) {
                has[slicing.valueOfRow[row]][positive[row]] = true;
            }
        }
        for (std::uint32_t value = 0; value < has.size(); ++value) {
            subjects.push_back({&population, population.scopeOf(slicing, value), has[value][0], has[value][1]});
        }
    }
    return subjects;
}

std::vector<ValueKey> keysAcrossSlices(const Population& population, const Data& data) {
    std::vector<ValueKey> keys;
    if (population.spec->by) {
        return keys; // a name can hold brackets in one segment only
    }
    const std::vector<Subject> subjects = subjectsOf(population, data.populations);
    Names measures = data.plan.cellNames();
    measures.insert(measures.end(), {"p_fa", "p_miss"});
    for (const Slicing& slicing : population.slicings) {
        for (const std::string& measure : measures) {
            if (!canDiffer(measure, slicing) || keysOnSlices(measure, slicing.field, subjects).size() < 2) {
                continue;
            }
            for (const char* word : {"spread", "worst", "best"}) {
                keys.push_back({population.scope, measure, word, Slice{"by", slicing.field}});
            }
        }
    }
    return keys;
}

std::vector<ValueKey> slicesBehind(const ValueKey& key, const Populations& populations) {
    const Population* population = isAcrossSlices(key) ? findNamed(populations.list, key.scope.name) : nullptr;
    return population == nullptr ? std::vector<ValueKey>{}
                                 : keysOnSlices(key.parameter, key.by->value, subjectsOf(*population, populations));
}

double valueAcrossSlices(const ValueKey& key, const Values& values, const Data& data) {
    const double sign = asLoss(cellOf(key.scope, key.parameter), 1, data.plan.declared);
    std::vector<double> losses;
    for (const ValueKey& slice : slicesBehind(key, data.populations)) {
        const auto value = values.find(slice);
        if (!value) {
            return std::nan("");
        }
        losses.push_back(sign * *value);
    }
    if (losses.empty()) {
        return std::nan("");
    }
    const auto [best, worst] = std::ranges::minmax(losses);
    if (key.metric == "spread") {
        return rounded(worst - best, data.plan.decimals);
    }
    return sign * (key.metric == "worst" ? worst : best);
}

} // namespace gatehouse::sweep
