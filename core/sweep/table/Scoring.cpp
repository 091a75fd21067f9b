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

void addWeighted(std::span<double> scores, double weight, std::span<const double> terms) {
    for (std::size_t row = 0; row < scores.size(); ++row) {
        scores[row] += weight * terms[row];
    }
}

const std::vector<double>& ranksOf(const RowSet& rows, const std::string& column) {
    return rows.ranks(rows.data().column(column));
}

void takeExtreme(const Rule& rule, const RowSet& rows, Scored& scored) {
    scored.scores = ranksOf(rows, rule.columns.front());
    for (const std::string& column : rule.columns) {
        std::ranges::transform(scored.scores, ranksOf(rows, column), scored.scores.begin(), [&](double a, double b) {
            return std::isnan(b) ? b : (rule.base == Base::Min ? std::min(a, b) : std::max(a, b));
        });
    }
}

void cascade(const Rule& rule, const RowSet& rows, Scored& scored) {
    scored.scores = ranksOf(rows, rule.columns[0]);
    const std::vector<double> fitRanks = sortedValuesAt(scored.scores, rows.fitRows());
    scored.bandLow = percentile(fitRanks, rule.bandLow);
    scored.bandHigh = percentile(fitRanks, rule.bandHigh);
    std::ranges::transform(scored.scores, ranksOf(rows, rule.columns[1]), scored.scores.begin(),
                           [&](double main, double with) {
                               return main >= scored.bandLow && main <= scored.bandHigh ? (main + with) / 2 : main;
                           });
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

void stack(const Rule& rule, const RowSet& rows, Scored& scored) {
    const Population& fit = rows.data().populations.fit();
    Indexes training = rows.fitRows();
    if (!rule.exclude.is_null()) {
        std::erase_if(training, [&, &excluded = fit.excluded.at(compactJson(rule.exclude))](std::uint32_t row) {
            return excluded[row - fit.begin];
        });
    }
    std::vector<std::vector<double>> standardised;
    std::vector<std::vector<double>> features;
    for (const std::string& name : rule.columns) {
        std::vector<double>& z = standardised.emplace_back(rows.data().column(name).scores);
        const Spread spread = scored.spreads.emplace_back(spreadOf(valuesAt(z, rows.fitRows())));
        for (double& value : z) {
            value = spread.deviation > 0 ? (value - spread.mean) / spread.deviation : value * 0;
        }
        features.push_back(valuesAt(z, training));
    }
    const auto fitted = fitLogistic(features, labelsAt(rows, training));
    if (!fitted) {
        throw Refusal(R"(its stack cannot be fitted: "exclude" leaves a single class, or the scores are too large.)");
    }
    scored.weights = stackWeights(fitted->slopes, rule.shrink);
    for (std::size_t i = 0; i < standardised.size(); ++i) {
        addWeighted(scored.scores, scored.weights[i], standardised[i]);
    }
    if (!rule.steps.empty()) {
        const auto& reference = scored.stackReference = sortedValuesAt(scored.scores, rows.fitRows());
        for (double& value : scored.scores) {
            value = std::isnan(value)
                        ? value
                        : static_cast<double>(std::ranges::lower_bound(reference, value) - reference.begin()) /
                              static_cast<double>(reference.size());
        }
    }
}

void suppress(FittedStep& fitted, const RowSet& rows, Scored& scored) {
    const Step& step = *fitted.step;
    const Column& column = rows.data().column(step.column);
    for (const Tier& tier : step.tiers) {
        fitted.belows.push_back(tier.isPercentile ? percentile(rows.sortedFitScores(column, true), tier.below)
                                                  : tier.below);
    }
    for (std::size_t row = 0; row < scored.scores.size(); ++row) {
        double& value = scored.scores[row];
        fitted.eligible[row] = value > step.above ? 1 : 0;
        double deepest = std::numeric_limits<double>::infinity();
        double times = 1;
        for (std::size_t t = 0; t < step.tiers.size() && fitted.eligible[row] != 0; ++t) {
            if (column.scores[row] < fitted.belows[t] && fitted.belows[t] < deepest) {
                deepest = fitted.belows[t];
                times = step.tiers[t].times;
            }
        }
        value = std::isnan(column.scores[row]) ? column.scores[row] : std::min(value, value * times);
    }
}

void pin(FittedStep& fitted, const RowSet& rows, Scored& scored) {
    const std::vector<double>& flags = rows.data().column(fitted.step->column).scores;
    for (std::size_t row = 0; row < flags.size(); ++row) {
        if (flags[row] == 0) {
            fitted.eligible[row] = scored.pinned[row] = 1;
            scored.scores[row] -= fitted.drop;
        }
    }
}

} // namespace

Scored score(const Rule& rule, const RowSet& rows) {
    const Data& data = rows.data();
    const std::size_t count = data.populations.rowCount();
    Scored scored{std::vector<double>(count), std::vector<std::uint8_t>(count)};
    switch (rule.base) {
    case Base::Column:
        scored.scores = rule.steps.empty() ? data.column(rule.columns[0]).scores : ranksOf(rows, rule.columns[0]);
        break;
    case Base::Blend:
        for (std::size_t i = 0; i < rule.columns.size(); ++i) {
            addWeighted(scored.scores, rule.weights[i], ranksOf(rows, rule.columns[i]));
        }
        break;
    case Base::Min:
    case Base::Max: takeExtreme(rule, rows, scored); break;
    case Base::Cascade: cascade(rule, rows, scored); break;
    case Base::Stack: stack(rule, rows, scored); break;
    }
    // Steps start from ranks, so scores span at most this, and a pin that drops by more clears every other row.
    double span = std::max(1.0, std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0));
    for (const std::string& name : rule.steps) {
        FittedStep fitted{.step = findNamed(data.plan.steps, name), .eligible = std::vector<std::uint8_t>(count)};
        if (fitted.step->pins) {
            fitted.drop = span + 1;
            span += fitted.drop;
            pin(fitted, rows, scored);
        } else {
            suppress(fitted, rows, scored);
        }
        scored.steps.push_back(std::move(fitted));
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
