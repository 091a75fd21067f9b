#include "core/stats/Slices.h"

namespace gatehouse {
namespace {

using ClassCounts = std::array<std::uint32_t, 2>; // negatives, positives

/// Counts each slice's rows below a rising threshold; rows of an uncut class are counted once for all slices.
class SliceCounter {
public:
    explicit SliceCounter(const Slicing& slicing) : slicing_(slicing), own_(slicing.values.size()) {}

    void pass(const Trials& trials, std::uint32_t i) {
        const std::uint32_t value = slicing_.valueOfRow[trials.rows[i]];
        ++all_[trials.positive[i]];
        if (value != StringIndex::none) {
            ++own_[value][trials.positive[i]];
        }
    }
    std::uint32_t below(std::uint32_t value, bool positive) const {
        return (slicing_.cuts(positive) ? own_[value] : all_)[positive ? 1 : 0];
    }
    std::uint32_t ownRows(std::uint32_t value) const { return own_[value][0] + own_[value][1]; }

private:
    const Slicing& slicing_;
    ClassCounts all_{};
    std::vector<ClassCounts> own_;
};

std::vector<SliceResult> countSlices(const Trials& trials, const Slicing& slicing, double threshold) {
    SliceCounter counter(slicing);
    std::uint32_t i = 0;
    for (; i < trials.size() && trials.scores[i] < threshold; ++i) {
        counter.pass(trials, i);
    }
    const SliceCounter underThreshold = counter;
    for (; i < trials.size(); ++i) {
        counter.pass(trials, i);
    }
    std::vector<SliceResult> results;
    results.reserve(slicing.values.size());
    for (std::uint32_t value = 0; value < slicing.values.size(); ++value) {
        const std::uint32_t negatives = counter.below(value, false);
        results.push_back(
            {counter.ownRows(value),
             counter.below(value, true),
             negatives,
             {threshold, negatives - underThreshold.below(value, false), underThreshold.below(value, true)}});
    }
    return results;
}

} // namespace

// A slice's least cost lies at one of its own positives, just above one of its own negatives, or at either end,
// where a cost is at least 1. So each row needs a look at one slice only.
std::vector<SliceResult> measureSlices(const Trials& trials, const Slicing& slicing, std::span<const Cost> costs,
                                       double threshold) {
    std::vector<SliceResult> results = countSlices(trials, slicing, threshold);
    for (SliceResult& result : results) {
        result.cells.assign(result.positives > 0 && result.negatives > 0 ? costs.size() : 0, 1.0);
    }
    SliceCounter counter(slicing);
    std::vector<ClassCounts> lastLook(results.size(), {StringIndex::none, StringIndex::none});
    const bool atPositives = slicing.cuts(true);
    const auto look = [&](std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t i = first; i < last; ++i) {
            const std::uint32_t value = slicing.valueOfRow[trials.rows[i]];
            if (value == StringIndex::none || (trials.positive[i] != 0) != atPositives) {
                continue;
            }
            const ClassCounts below{counter.below(value, false), counter.below(value, true)};
            if (atPositives && below[0] == lastLook[value][0]) {
                continue; // as many false alarms as at the last look, and more misses
            }
            lastLook[value] = below;
            SliceResult& result = results[value];
            const double falseAlarmRate = static_cast<double>(result.negatives - below[0]) / result.negatives;
            const double missRate = static_cast<double>(below[1]) / result.positives;
            for (std::size_t c = 0; c < result.cells.size(); ++c) {
                result.cells[c] = std::min(result.cells[c], costs[c].at(falseAlarmRate, missRate));
            }
        }
    };
    for (std::uint32_t first = 0, last = 0; first < trials.size(); first = last) {
        while (last < trials.size() && trials.scores[last] == trials.scores[first]) {
            ++last;
        }
        if (atPositives) {
            look(first, last);
        }
        for (std::uint32_t i = first; i < last; ++i) {
            counter.pass(trials, i);
        }
        if (!atPositives) {
            look(first, last);
        }
    }
    return results;
}

Trials trialsOfSlice(const Trials& trials, const Slicing& slicing, std::uint32_t value) {
    Trials slice;
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        if (slicing.includes(value, trials.rows[i], trials.positive[i] != 0)) {
            slice.add(trials.scores[i], trials.positive[i] != 0, trials.rows[i]);
        }
    }
    return slice;
}

} // namespace gatehouse
