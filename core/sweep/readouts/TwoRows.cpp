#include "core/sweep/readouts/TwoRows.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/readouts/Subsets.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/MeasureItems.h"
#include "core/sweep/table/Metrics.h"

#include <iterator>

namespace gatehouse::sweep {
namespace {

/// Both rules measured on one population, from which each subset's lines are read.
class PairedRules {
public:
    PairedRules(const LockedSweep& sweep, const LockedSweep::Pair& pair, const Population& population,
                const Extras& extras, Job& job)
        : data_(sweep.data()), population_(population), job_(job), ones_(population.size(), 1) {
        if (!extras.resampled.empty() && !data_.plan.isOfItems()) {
            draws_ = &pair.rows->sharedDraws(population, job);
        }
        job.runAll({[&] { own_ = measure(pair.candidate.rule, *pair.rows, extras, job); },
                    [&] { other_ = measure(pair.baselineRule, *pair.rows, extras, job); }});
        for (const ItemMetric& metric : data_.plan.metrics) {
            std::vector<double>& gains = gains_.emplace_back(population.size());
            const ValueKey cell = cellOf(population.scope, metric.name);
            for (const ItemChange& item : itemChangesOf(sweep, pair.candidate.name, cell, pair.baselineName).items) {
                gains[item.row - population.begin] = item.gain;
            }
        }
        if (!data_.plan.isOfItems()) {
            std::vector<double>& gains = gains_.emplace_back(population.size());
            for (std::uint32_t row = population.begin; row < population.end; ++row) {
                const double moreFlags =
                    (pair.scores[row] >= own_.threshold ? 1 : 0) - (pair.baseline[row] >= other_.threshold ? 1 : 0);
                gains[row - population.begin] = data_.populations.positive[row] != 0 ? moreFlags : -moreFlags;
            }
        }
    }

    /// `rows` are those that have the subset's value, counted from the population's start.
    std::vector<PairedLine> linesOf(const RowSubset& subset, const Indexes& rows) const {
        const Cut cut = subset.slicing == nullptr || data_.plan.isOfItems() ? Cut::Both : subset.slicing->cut;
        const auto cutClass = cut == Cut::Both ? std::nullopt : std::optional(cut == Cut::Positive);
        std::vector<PairedLine> lines;
        for (const std::string& cell : data_.plan.cellNames()) {
            lines.push_back({.key = cellOf(subset.scope(), cell), .ofClass = cutClass});
        }
        for (const bool positive : {false, true}) {
            if (cutClass != !positive) {
                lines.push_back(
                    {.key = cellOf(subset.scope(), positive ? "p_miss" : "p_fa"), .isRate = true, .ofClass = positive});
            }
        }
        std::erase_if(lines, [&](const PairedLine& line) {
            return !own_.values.find(line.key) || !other_.values.find(line.key);
        });
        for (PairedLine& line : lines) {
            const Slice* slice = subset.slicing == nullptr ? nullptr : &line.key.scope.slices.back();
            line.measure = measureInWords(line.key.metric, data_.plan.isOfItems());
            line.slice = slice == nullptr ? "" : slice->field + "=" + slice->value;
            line.isResampled = own_.replicates.contains(line.key.scope);
            fill(line, rows);
        }
        return lines;
    }

private:
    void fill(PairedLine& line, Indexes rows) const {
        std::erase_if(rows, [&](std::uint32_t row) {
            return line.ofClass == (data_.populations.positive[population_.begin + row] == 0);
        });
        const ValueKey gain = line.key.as(Relation::Delta);
        Values derived;
        setDerived({gain}, own_, other_, data_, derived);
        line.own = own_.values.find(line.key).value_or(0);
        line.other = other_.values.find(line.key).value_or(0);
        line.gain = derived.find(gain).value_or(0);
        const std::vector<double>& gains = gains_[data_.plan.isOfItems() ? positionOfCell(line.key, data_.plan) : 0];
        for (const std::uint32_t row : rows) {
            if (gains[row] != 0 && !data_.populations.isSecret(population_.begin + row)) {
                ++(gains[row] > 0 ? line.better : line.worse);
            }
        }
        if (line.isRate) {
            const Trials unscored{.positive = std::vector<std::uint8_t>(rows.size()), .rows = rows};
            if (line.isResampled && draws_ != nullptr && whyNoInterval(unscored, draws_->groups(), false).empty()) {
                line.interval = intervalOf(replicatesOn({.amounts = gains, .others = ones_}, rows, *draws_, job_));
            }
        } else if (const auto drawn = own_.replicates.find(line.key.scope);
                   drawn != own_.replicates.end() && !drawn->second.cells.empty()) {
            line.interval = intervalOfGain(line.key, own_, other_, data_.plan);
        }
    }

    const Data& data_;
    const Population& population_;
    Job& job_;
    std::vector<double> ones_;
    /// For error rates; null if none are wanted.
    const Draws* draws_ = nullptr;
    Measured own_;
    Measured other_;
    /// By metric, of which a detector has one, and then by row. Above 0 where the first rule does better.
    std::vector<std::vector<double>> gains_;
};

std::string leadInWords(const TwoRows& both, const PairedLine& line, const Plan& plan) {
    const auto figure = [&](double value) { return line.isRate ? percentOf(value) : fixed(value, plan.decimals); };
    if (line.gain == 0) {
        return fmt::format("On {}, {} and {} tie in {}, at {}.", line.key.scope.text(), both.row, both.against,
                           line.measure, figure(line.own));
    }
    const char* noise = line.isBeyondNoise() ? ", which is beyond noise" : ", which is within noise";
    return fmt::format("On {}, {} is {} than {} in {}: {} against {}{}.", line.key.scope.text(), both.row,
                       line.gain > 0 ? "better" : "worse", both.against, line.measure, figure(line.own),
                       figure(line.other), line.interval ? noise : "");
}

std::string answerOf(const TwoRows& both, const std::vector<PairedLine>& whole, const LockedSweep& sweep) {
    const PairedLine& first = whole.front();
    const std::string lead = leadInWords(both, first, sweep.data().plan);
    if (sweep.data().plan.isOfItems()) {
        return fmt::format("{} It {}.", lead, changesInWords(itemChangesOf(sweep, both.row, first.key, both.against)));
    }
    Names rates;
    for (const PairedLine& line : std::span(whole).subspan(1)) {
        if (line.isRate) {
            rates.push_back(
                fmt::format("its {} are {} against {}", line.measure, percentOf(line.own), percentOf(line.other)));
        }
    }
    return fmt::format("{} As shipped, {}it is right on {} that {} gets wrong, and wrong on {} that {} gets right.",
                       lead, rates.empty() ? "" : joined(rates, " and ") + "; ", counted(first.better, "row"),
                       both.against, fmt::group_digits(first.worse), both.against);
}

std::string notesOn(const LockedSweep::Pair& pair, const Population& population, bool hasIntervals) {
    const Data& data = pair.rows->data();
    Names notes{"A gain above 0 is better."};
    if (hasIntervals) {
        const std::string none = pair.rows->whyNoInterval(population);
        notes.push_back(!none.empty()
                            ? none
                            : fmt::format("Intervals are paired, by {}. One in ten leaves out 0 by chance, and "
                                          "more for a row that was picked as the best.",
                                          population.spec->resample.inWords()));
    }
    if (const std::uint32_t count = pair.rows->countIn(population); count < population.size()) {
        notes.push_back(fmt::format("Both are measured on the {} that both have, of {}.", counted(count, "row"),
                                    fmt::group_digits(population.size())));
    }
    for (const auto& [name, rule] :
         {std::pair{pair.candidate.name, &pair.candidate.rule}, {pair.baselineName, &pair.baselineRule}}) {
        if (inSampleOn(*rule, data.populations.fit()) == population.name ||
            !data.plan.trainedOn(data.plan.columnsOf(*rule), *population.spec).empty()) {
            addOnce(notes, name + " is in sample here.");
        }
    }
    return joined(notes, " ");
}

} // namespace

Names TwoRows::measuresOfSlices() const {
    Names measures;
    for (const PairedLine& line : lines) {
        addOnce(measures, line.measure);
    }
    std::erase_if(measures, [&](const std::string& measure) {
        return std::ranges::none_of(
            lines, [&](const PairedLine& line) { return !line.slice.empty() && line.measure == measure; });
    });
    return measures;
}

std::vector<const PairedLine*> TwoRows::linesBy(const std::string& measure) const {
    std::vector<const PairedLine*> found;
    for (const PairedLine& line : lines) {
        if (line.slice.empty() || line.measure == measure) {
            found.push_back(&line);
        }
    }
    std::ranges::stable_sort(found, {}, [](const PairedLine* line) {
        return line->slice.empty() ? -std::numeric_limits<double>::infinity() : line->gain;
    });
    return found;
}

RowQuery TwoRows::queryOf(const PairedLine& line, bool worseFirst) const {
    std::vector<Listing> preferred{Listing::Fixed, Listing::Improved, Listing::Broken, Listing::Worsened};
    if (worseFirst) {
        std::ranges::reverse(preferred);
    }
    return {.row = row, .cell = line.key, .against = against, .ofClass = line.ofClass, .preferred = preferred};
}

TwoRows twoRowsOn(const LockedSweep& sweep, const std::string& row, const std::string& against,
                  const ValueScope& population, const std::optional<std::set<ValueScope>>& resampled, Job& job) {
    const Population& whole = *sweep.shownSubset(population).population;
    const LockedSweep::Pair pair = sweep.pairOf(row, against);
    const std::string nothingShared =
        fmt::format("{} and {} have no rows of {} in common.", row, pair.baselineName, whole.name);
    if (pair.rows->countIn(whole) == 0) {
        throw Refusal(nothingShared);
    }
    const std::vector<RowSubset> subsets = allSubsetsOf(whole);
    Extras extras{.resampled = resampled.value_or(std::set<ValueScope>())};
    if (!resampled) {
        std::ranges::transform(subsets, std::inserter(extras.resampled, extras.resampled.end()), &RowSubset::scope);
    }
    const PairedRules rules(sweep, pair, whole, extras, job);
    const std::vector<Indexes> rows = itemsBySubset(whole, *pair.rows);
    std::vector<std::vector<PairedLine>> lines(subsets.size());
    job.forEach(subsets.size(), [&](std::size_t i) {
        lines[i] = rows[i].empty() ? std::vector<PairedLine>{} : rules.linesOf(subsets[i], rows[i]);
    });
    if (lines.front().empty()) {
        throw Refusal(nothingShared);
    }
    TwoRows both{.row = row, .against = pair.baselineName, .notes = notesOn(pair, whole, !extras.resampled.empty())};
    both.answer = answerOf(both, lines.front(), sweep);
    for (std::vector<PairedLine>& own : lines) {
        std::ranges::move(own, std::back_inserter(both.lines));
    }
    return both;
}

} // namespace gatehouse::sweep
