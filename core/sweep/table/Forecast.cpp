#include "core/sweep/table/Forecast.h"

#include "core/sweep/table/Confirmation.h"
#include "core/sweep/table/Demands.h"
#include "core/sweep/table/RowSets.h"

namespace gatehouse::sweep {

namespace {

std::optional<Obstacle> obstacleToJudging(const Candidate& candidate, const ValueNames& names, const Data& data,
                                          RowSets& sets) {
    const Names columns = data.plan.columnsOf(candidate);
    if (auto obstacle = obstacleTo(candidate, data.plan.current, names, data, sets)) {
        return obstacle;
    }
    for (const Population& cohort : data.populations.list) {
        const std::string trouble = sets.troubleWith(cohort, columns);
        const bool lacksCosts = cohort.spec->isInline && !cohort.hasBothClasses();
        for (const ValueKey& key : !trouble.empty() || lacksCosts ? names.readBy(candidate) : std::vector<ValueKey>{}) {
            if (liesIn(key, cohort) && !trouble.empty()) {
                return Obstacle{Verdict::Invalid,
                                fmt::format("its gates need {}, but {}.", cohort.spec->name, trouble)};
            }
            if (liesIn(key, cohort) && isCell(key)) {
                return Obstacle{Verdict::Invalid,
                                fmt::format("its gates need {}, but {} has a single class. Gate on its p_fa or p_miss.",
                                            key.text(), cohort.name)};
            }
        }
    }
    return std::nullopt;
}

class Forecaster {
public:
    explicit Forecaster(const Data& data) : data_(data), names_(data), sets_(data) {}

    Problems warnings() {
        for (const Population& population : data_.populations.list) {
            if (!population.defect.empty()) {
                warn("populations." + population.spec->name,
                     fmt::format("this cohort gives no values: {}.", population.defect));
            }
        }
        if (const Population& fit = data_.populations.fit(); !fit.ignoredFolds.empty()) {
            warn(
                "populations." + fit.name,
                fmt::format(
                    R"(its key has folds, but each row is ranked against its own fold too, which can flatter a blend. Add "folds": {}.)",
                    inQuotes(fit.ignoredFolds)));
        }
        const Names columns = data_.plan.columnsOf(data_.plan.current);
        if (const auto obstacle = obstacleToCurrent(names_, data_, sets_)) {
            warn("current", fmt::format("cannot be {}, so every candidate will be INVALID: {}",
                                        data_.plan.isOfItems() ? "measured" : "scored", obstacle->reason));
            showUnmatchedIds(columns, *obstacle);
            return found_;
        }
        Problems unfitted; // the report names it
        collectRefusal(unfitted, [&] { sets_.checkTripwires(); });
        for (const Population& population : data_.populations.list) {
            if (const std::string why = sets_.of(columns).whyNoInterval(population); !why.empty()) {
                warn(fmt::format("populations.{}.resample", population.name),
                     why + " A rule that reads one makes its row INVALID.");
            }
        }
        warnOfRowsInNoSlice();
        warnOfLackedPopulations();
        std::ranges::move(heldBackWarnings(data_), std::back_inserter(found_));
        bool anyJudged = data_.plan.candidates.empty();
        for (const Candidate& candidate : data_.plan.candidates) {
            anyJudged = forecast(candidate) || anyJudged;
        }
        if (!anyJudged) {
            warn("candidates", "none can be judged as the inputs stand.");
        }
        return found_;
    }

private:
    void warn(const std::string& key, const std::string& message) {
        if (const Problem warning{.message = message, .key = key, .severity = Severity::Warning};
            !contains(found_, warning)) {
            found_.push_back(warning);
        }
    }

    void warnOfLackedPopulations() {
        for (const Column& column : data_.columns) {
            for (const Population& population : data_.populations.list) {
                if (const auto why = column.lacked.find(population.name);
                    why != column.lacked.end() && column.state == Column::State::Loaded) {
                    warn("columns." + column.name,
                         fmt::format("gives no values on {}: {}", population.name, why->second));
                }
            }
        }
    }

    /// A wildcard over a field's slices says nothing of the rows whose cell is empty.
    void warnOfRowsInNoSlice() {
        for (const Population& population : data_.populations.list) {
            for (const Slicing& slicing : population.slicings) {
                std::size_t blank = 0;
                for (std::uint32_t i = 0; i < population.size(); ++i) {
                    blank += slicing.valueOfRow[i] == StringIndex::none &&
                                     slicing.cuts(data_.populations.positive[population.begin + i] != 0)
                                 ? 1
                                 : 0;
                }
                if (blank > 0 && slicing.values.size() > 0) {
                    warn(
                        fmt::format("populations.{}.slices.{}", population.spec->name, slicing.field),
                        fmt::format(
                            "{} of {} {} no {}, so no rule on its slices reads them. Fill it in, say with \"unknown\".",
                            counted(blank, "row"), population.name, blank == 1 ? "has" : "have", slicing.field));
                }
            }
        }
    }

    void showUnmatchedIds(const Names& columns, const Obstacle& obstacle) {
        for (const std::string& name : obstacle.verdict == Verdict::Invalid ? columns : Names{}) {
            if (const Names& gaps = data_.column(name).gaps; !gaps.empty()) {
                warn("columns." + name, joined(gaps, " "));
            }
        }
    }

    /// Whether it will be judged.
    bool forecast(const Candidate& candidate) {
        const auto obstacle = obstacleToJudging(candidate, names_, data_, sets_);
        if (obstacle) {
            warn("candidates." + candidate.name,
                 fmt::format("will be {}: {}", spellingOf(obstacle->verdict), obstacle->reason));
            showUnmatchedIds(data_.plan.columnsOf(candidate), *obstacle);
        }
        if (!candidate.evidence.empty() && !data_.evidence.at(candidate.evidence).trouble.empty()) {
            warn(fmt::format("candidates.{}.evidence", candidate.name),
                 "rules on evidence will fail: " + data_.evidence.at(candidate.evidence).trouble);
        }
        return !obstacle;
    }

    const Data& data_;
    ValueNames names_;
    RowSets sets_;
    Problems found_;
};

} // namespace

Problems warningsAbout(const Data& data) {
    return Forecaster(data).warnings();
}

} // namespace gatehouse::sweep
