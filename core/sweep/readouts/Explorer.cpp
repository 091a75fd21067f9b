#include "core/sweep/readouts/Explorer.h"

#include "core/stats/Random.h"
#include "core/sweep/table/Compute.h"
#include "core/sweep/table/Scoring.h"

#include <cmath>
#include <numeric>

namespace gatehouse::sweep {
namespace {

Plan withOnlyTheFitPopulation(Plan plan) {
    if (plan.isOfItems()) {
        throw Refusal("Only detectors' scores can be blended, and this plan compares whole models.");
    }
    std::erase_if(plan.populations, [](const PopulationSpec& spec) { return !spec.isFit; });
    for (ColumnSpec& column : plan.columns) {
        std::erase_if(column.replacements,
                      [&](const auto& file) { return file.first != plan.populations.front().name; });
    }
    return plan;
}

/// Columns that the locked report could not use. What is wrong with them may lie in a population that is not loaded.
Names columnsRejectedIn(const Report& report, const Plan& plan) {
    Names rejected;
    for (const ReportDetails::Column& column : report.detailsAs<ReportDetails>().columns) {
        if (!column.unusable.empty()) {
            rejected.push_back(column.name);
        }
    }
    Names measured = plan.columnsOf(plan.current);
    Names tooShort;
    for (const Candidate& candidate : plan.candidates) {
        const Names columns = plan.columnsOf(candidate);
        const Row* row = findNamed(report.rows, candidate.name);
        if (report.sound && row != nullptr && std::ranges::find_first_of(columns, rejected) == columns.end()) {
            std::ranges::copy(columns, std::back_inserter(row->values.empty() ? tooShort : measured));
        }
    }
    std::ranges::copy_if(tooShort, std::back_inserter(rejected),
                         [&](const std::string& name) { return !contains(measured, name); });
    return rejected;
}

// Good blends seldom use every column, so most draws leave some out.
Blend randomBlend(std::size_t columns, bool withSteps, Random& random) {
    Blend blend{std::vector<int>(columns), withSteps};
    for (auto terms = 2 + random.below(static_cast<std::uint32_t>(std::min<std::size_t>(2 * columns, 12))); terms > 0;
         --terms) {
        blend.parts[random.below(static_cast<std::uint32_t>(columns))] = 1 + static_cast<int>(random.below(100));
    }
    return blend;
}

} // namespace

bool declaresMetrics(std::string_view planText) {
    bool declares = false;
    Problems shownByThePlanPage;
    collectRefusal(shownByThePlanPage, [&] {
        Document document = planDocument(planText);
        declares = readPlan(document).isOfItems();
    });
    return declares;
}

std::vector<double> Blend::weights() const {
    const double sum = std::max(1, std::accumulate(parts.begin(), parts.end(), 0));
    std::vector<double> shares(parts.size());
    // Rounding the running total, and not each share, keeps their sum at 1.
    int passed = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const double before = rounded(passed / sum, 3);
        passed += parts[i];
        shares[i] = rounded(rounded(passed / sum, 3) - before, 3);
    }
    return shares;
}

Explorer::Explorer(const Study& study, Job& job)
    : locked_(study), data_(withOnlyTheFitPopulation(requirePlan(locked_.basis().plan)), locked_.basis().inputs, job),
      sets_(data_) {
    // The report's reason comes first: here every other population's ids are strays, which a hint could quote.
    if (locked_.report().rows.front().values.empty()) {
        throw Refusal(locked_.report().rows.front().reason);
    }
    Names needed = data_.plan.columnsOf(data_.plan.current);
    if (const auto obstacle = obstacleTo(needed, data_, sets_)) {
        throw Refusal("CURRENT cannot be scored: " + obstacle->reason);
    }
    const Names rejected = columnsRejectedIn(locked_.report(), data_.plan);
    for (const Column& column : data_.columns) {
        Names with = needed;
        addOnce(with, column.name);
        if (column.spec->isFlag) {
            continue;
        }
        if (contains(rejected, column.name) || obstacleTo(with, data_, sets_)) {
            leftOut_.push_back(column.name);
        } else {
            columns_.push_back(column.name);
            needed = with;
        }
    }
    rows_ = &sets_.of(needed);
}

Names Explorer::measures() const {
    Names names = namesOf(data_.plan.costs);
    names.emplace_back("eer");
    for (std::string& name : names) {
        name.insert(0, data_.populations.fit().name + ".");
    }
    return names;
}

Rule Explorer::ruleOf(const Blend& blend) const {
    Rule rule{.base = Base::Blend, .steps = blend.withSteps ? data_.plan.current.steps : Names{}};
    const std::vector<double> weights = blend.weights();
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] > 0) {
            rule.columns.push_back(columns_.at(i));
            rule.weights.push_back(weights[i]);
        }
    }
    if (rule.columns.empty()) {
        throw Refusal("Give some column a weight.");
    }
    return rule;
}

std::vector<double> Explorer::measureRule(const Rule& rule) const {
    const Trials trials = rows_->trials(data_.populations.fit(), score(rule, *rows_).scores);
    const auto corners = cornersOf(trials);
    std::vector<double> values;
    values.reserve(data_.plan.costs.size() + 1);
    for (const Cost& cost : data_.plan.costs) {
        values.push_back(rounded(minCost(corners, cost).cost, data_.plan.decimals));
    }
    values.push_back(rounded(equalErrorRate(trials), data_.plan.decimals));
    return values;
}

std::vector<double> Explorer::measure(const Blend& blend) const {
    return measureRule(ruleOf(blend));
}

Blend Explorer::nearestBlend(const Rule& rule) const {
    const double sum = std::accumulate(rule.weights.begin(), rule.weights.end(), 0.0);
    Blend blend{std::vector<int>(columns_.size())};
    for (std::size_t i = 0; i < rule.columns.size(); ++i) {
        const double share =
            rule.weights.empty() ? 1.0 / static_cast<double>(rule.columns.size()) : rule.weights[i] / sum;
        blend.parts.at(static_cast<std::size_t>(std::ranges::find(columns_, rule.columns[i]) - columns_.begin())) =
            static_cast<int>(std::lround(100 * share));
    }
    return blend;
}

std::optional<Blend> Explorer::blendOf(const Rule& rule, bool withSteps) const {
    if ((rule.base != Base::Blend && rule.base != Base::Column) ||
        rule.steps != (withSteps ? data_.plan.current.steps : Names{}) ||
        !std::ranges::all_of(rule.columns, [&](const std::string& name) { return contains(columns_, name); })) {
        return std::nullopt;
    }
    return Blend{nearestBlend(rule).parts, withSteps};
}

// Its locked values may be of more rows than the blends have, and would then rank it wrongly among them.
std::optional<PlanePoint> Explorer::pointOfRow(const Row& row) const {
    if (row.values.empty()) {
        return std::nullopt;
    }
    const Rule rule = data_.plan.candidateOfRow(row.name).rule;
    const auto lacksRows = [&](const std::string& name) {
        const Column& column = data_.column(name);
        return column.scores.empty() ||
               std::ranges::any_of(rows_->fitRows(), [&](std::size_t at) { return std::isnan(column.scores[at]); });
    };
    std::vector<double> values;
    Problems cannotBeFitted;
    if (std::ranges::any_of(data_.plan.columnsOf(rule), lacksRows) ||
        !collectRefusal(cannotBeFitted, [&] { values = measureRule(rule); })) {
        return std::nullopt;
    }
    return PlanePoint{values[0], values[1]};
}

BlendCloud Explorer::cloud(bool withSteps, std::size_t count, Job& job) const {
    BlendCloud cloud;
    Random random(0);
    for (std::size_t i = 0; i < (columns_.size() == 1 ? 1 : count); ++i) {
        cloud.blends.push_back(randomBlend(columns_.size(), withSteps, random));
    }
    cloud.points.resize(cloud.blends.size());
    job.stage("Trying blends");
    job.forEach(cloud.blends.size(), [&](std::size_t i) {
        const std::vector<double> values = measure(cloud.blends[i]);
        cloud.points[i] = {values[0], values[1]};
    });
    cloud.front = paretoFront(cloud.points);
    cloud.locked.resize(report().rows.size());
    job.forEach(cloud.locked.size(), [&](std::size_t i) { cloud.locked[i] = pointOfRow(report().rows[i]); });
    return cloud;
}

} // namespace gatehouse::sweep
