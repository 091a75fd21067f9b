#include "core/sweep/table/Scoring.h"

#include "core/stats/Logistic.h"

#include <numeric>

namespace gatehouse::sweep {
namespace {

std::vector<double> valuesAt(const std::vector<double>& byRow, const Indexes& rows) {
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(), [&](std::uint32_t row) { return byRow[row]; });
    return values;
}

std::vector<double> sortedValuesAt(const std::vector<double>& byRow, const Indexes& rows) {
    const std::vector<double> values = valuesAt(byRow, rows);
    return valuesAt(values, risingOrder(values));
}

std::vector<std::uint8_t> labelsAt(const RowSet& set, const Indexes& rows) {
    std::vector<std::uint8_t> labels(rows.size());
    std::ranges::transform(rows, labels.begin(),
                           [&](std::uint32_t row) { return set.data().populations.positive[row]; });
    return labels;
}

ColumnValues valuesOf(const RowSet& rows) {
    const Data& data = rows.data();
    return {data.populations.rowCount(),
            [&](const std::string& name) -> const std::vector<double>& { return data.column(name).scores; },
            [&](const std::string& name) -> const std::vector<double>& { return rows.ranks(data.column(name)); }};
}

double zScore(double value, const Spread& spread) {
    return spread.deviation > 0 ? (value - spread.mean) / spread.deviation : value * 0;
}

std::vector<double> blendScores(const Rule& rule, const ColumnValues& columns) {
    std::vector<double> scores(columns.rowCount);
    for (std::size_t i = 0; i < rule.columns.size(); ++i) {
        const double weight = rule.weights[i];
        std::ranges::transform(scores, columns.ranks(rule.columns[i]), scores.begin(),
                               [weight](double sum, double rank) { return sum + weight * rank; });
    }
    return scores;
}

std::vector<double> extremeScores(const Rule& rule, const ColumnValues& columns) {
    std::vector<double> scores = columns.ranks(rule.columns.front());
    for (const std::string& column : rule.columns) {
        std::ranges::transform(scores, columns.ranks(column), scores.begin(), [&](double a, double b) {
            return std::isnan(b) ? b : (rule.base == Base::Min ? std::min(a, b) : std::max(a, b));
        });
    }
    return scores;
}

std::vector<double> cascadeScores(const Rule& rule, const Fitted& fitted, const ColumnValues& columns) {
    std::vector<double> scores = columns.ranks(rule.columns[0]);
    std::ranges::transform(scores, columns.ranks(rule.columns[1]), scores.begin(), [&](double main, double with) {
        return main >= fitted.bandLow && main <= fitted.bandHigh ? (main + with) / 2 : main;
    });
    return scores;
}

std::vector<double> stackScores(const Rule& rule, const Fitted& fitted, const ColumnValues& columns) {
    std::vector<double> scores(columns.rowCount);
    for (std::size_t i = 0; i < rule.columns.size(); ++i) {
        if (fitted.weights[i] > 0) {
            std::ranges::transform(scores, columns.scores(rule.columns[i]), scores.begin(),
                                   [weight = fitted.weights[i], spread = fitted.spreads[i]](double sum, double value) {
                                       return sum + weight * zScore(value, spread);
                                   });
        }
    }
    return scores;
}

std::vector<double> baseScores(const Rule& rule, const Fitted& fitted, const ColumnValues& columns) {
    switch (rule.base) {
    case Base::Blend: return blendScores(rule, columns);
    case Base::Min:
    case Base::Max: return extremeScores(rule, columns);
    case Base::Cascade: return cascadeScores(rule, fitted, columns);
    case Base::Stack:
        return fitted.steps.empty() ? stackScores(rule, fitted, columns)
                                    : ranksAmong(fitted.stackReference, stackScores(rule, fitted, columns));
    case Base::Column: break;
    }
    return fitted.steps.empty() ? columns.scores(rule.columns[0]) : columns.ranks(rule.columns[0]);
}

std::vector<double> stackWeights(std::vector<double> slopes, double shrink) {
    std::ranges::replace_if(slopes, [](double slope) { return slope < 0; }, 0.0);
    const double total = std::accumulate(slopes.begin(), slopes.end(), 0.0);
    const auto count = static_cast<double>(slopes.size());
    for (double& weight : slopes) {
        weight = (1 - shrink) * (total > 0 ? weight / total : 1 / count) + shrink / count;
    }
    return slopes;
}

void fitStack(const Rule& rule, const RowSet& rows, Fitted& fitted) {
    const Population& fit = rows.data().populations.fit();
    Indexes training = rows.fitRows();
    if (!rule.exclude.is_null()) {
        std::erase_if(training, [&, &excluded = fit.excluded.at(compactJson(rule.exclude))](std::uint32_t row) {
            return excluded[row - fit.begin];
        });
    }
    std::vector<std::vector<double>> features;
    for (const std::string& name : rule.columns) {
        const std::vector<double>& scores = rows.data().column(name).scores;
        const Spread spread = fitted.spreads.emplace_back(spreadOf(valuesAt(scores, rows.fitRows())));
        for (double& value : features.emplace_back(valuesAt(scores, training))) {
            value = zScore(value, spread);
        }
    }
    const auto regression = fitLogistic(features, labelsAt(rows, training));
    if (!regression) {
        throw Refusal(R"(its stack cannot be fitted: "exclude" leaves a single class, or the scores are too large.)");
    }
    fitted.weights = stackWeights(regression->slopes, rule.shrink);
    if (!rule.steps.empty()) {
        fitted.stackReference = sortedValuesAt(stackScores(rule, fitted, valuesOf(rows)), rows.fitRows());
    }
}

Fitted fitRule(const Rule& rule, const RowSet& rows) {
    const Data& data = rows.data();
    Fitted fitted;
    if (rule.base == Base::Cascade) {
        const std::vector<double> fitRanks = sortedValuesAt(rows.ranks(data.column(rule.columns[0])), rows.fitRows());
        fitted.bandLow = percentile(fitRanks, rule.bandLow);
        fitted.bandHigh = percentile(fitRanks, rule.bandHigh);
    } else if (rule.base == Base::Stack) {
        fitStack(rule, rows, fitted);
    }
    // Steps start from ranks, so scores span at most this, and a pin that drops by more clears every other row.
    double span = std::max(1.0, std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0));
    for (const std::string& name : rule.steps) {
        const Step& step = *findNamed(data.plan.steps, name);
        FittedStep& added = fitted.steps.emplace_back(FittedStep{.step = &step, .drop = step.pins ? span + 1 : 0});
        span += added.drop;
        for (const Tier& tier : step.tiers) {
            added.belows.push_back(tier.isPercentile
                                       ? percentile(rows.sortedFitScores(data.column(step.column), true), tier.below)
                                       : tier.below);
        }
    }
    return fitted;
}

void suppress(FittedStep& fitted, const std::vector<double>& column, Scored& scored) {
    const Step& step = *fitted.step;
    for (std::size_t row = 0; row < scored.scores.size(); ++row) {
        double& value = scored.scores[row];
        double deepest = std::numeric_limits<double>::infinity();
        double times = 1;
        for (std::size_t t = 0; t < step.tiers.size() && value > step.above; ++t) {
            fitted.fired[t][row] = column[row] < fitted.belows[t] ? 1 : 0;
            if (column[row] < fitted.belows[t] && fitted.belows[t] < deepest) {
                deepest = fitted.belows[t];
                times = step.tiers[t].times;
            }
        }
        value = std::isnan(column[row]) ? column[row] : std::min(value, value * times);
    }
}

void pin(FittedStep& fitted, const std::vector<double>& flags, Scored& scored) {
    for (std::size_t row = 0; row < flags.size(); ++row) {
        if (flags[row] == 0) {
            fitted.fired[0][row] = scored.pinned[row] = 1;
            scored.scores[row] -= fitted.drop;
        }
    }
}

void takeRow(const Scored& from, std::uint32_t row, Scored& to) {
    to.scores[row] = from.scores[row];
    for (std::size_t step = 0; step < to.steps.size(); ++step) {
        for (std::size_t tier = 0; tier < to.steps[step].fired.size(); ++tier) {
            to.steps[step].fired[tier][row] = from.steps[step].fired[tier][row];
        }
    }
}

} // namespace

std::vector<double> ranksAmong(const std::vector<double>& reference, std::vector<double> scores) {
    for (double& value : scores) {
        value = std::isnan(value)
                    ? value
                    : static_cast<double>(std::ranges::lower_bound(reference, value) - reference.begin()) /
                          static_cast<double>(reference.size());
    }
    return scores;
}

Scored applyRule(const Rule& rule, Fitted fitted, const ColumnValues& columns) {
    std::vector<double> base = baseScores(rule, fitted, columns);
    Scored scored{std::move(fitted), std::move(base), std::vector<std::uint8_t>(columns.rowCount)};
    for (FittedStep& step : scored.steps) {
        step.fired.assign(step.step->pins ? 1 : step.belows.size(), std::vector<std::uint8_t>(columns.rowCount));
        (step.step->pins ? pin : suppress)(step, columns.scores(step.step->column), scored);
    }
    return scored;
}

Scored score(const Rule& rule, const RowSet& rows) {
    Scored scored = applyRule(rule, fitRule(rule, rows), valuesOf(rows));
    if (rule.base == Base::Column && rule.steps.empty()) {
        return scored; // nothing is fitted
    }
    const Population& fit = rows.data().populations.fit();
    std::uint32_t fold = 0;
    for (const RowSet& others : rows.outOfFold()) {
        const Scored held = applyRule(rule, fitRule(rule, others), valuesOf(others));
        const Indexes& foldOfRow = fit.folds()->valueOfRow;
        for (std::uint32_t row = fit.begin; row < fit.end; ++row) {
            if (foldOfRow[row - fit.begin] == fold) {
                takeRow(held, row, scored);
            }
        }
        ++fold;
    }
    return scored;
}

double Platt::probability(double score, bool pinned) const {
    constexpr double floor = 0.001;
    return pinned ? floor * sigmoid(score) : floor + 0.999 * sigmoid(calibration(score) + priorShift);
}

std::optional<Platt> fitPlatt(const Scored& scored, const RowSet& rows) {
    Indexes training = rows.fitRows();
    std::erase_if(training, [&](std::uint32_t row) { return scored.pinned[row] != 0; });
    std::vector<std::vector<double>> features;
    features.push_back(valuesAt(scored.scores, training));
    const auto fitted = fitLogistic(features, labelsAt(rows, training));
    if (!fitted) {
        return std::nullopt;
    }
    const double prior = rows.data().plan.costs.front().prior;
    return Platt{{fitted->slopes[0], fitted->intercept}, std::log(prior / (1 - prior))};
}

} // namespace gatehouse::sweep
