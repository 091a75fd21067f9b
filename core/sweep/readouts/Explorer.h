// Trying blends on the fit population. No other population is loaded, so none can be tuned on.
#pragma once

#include "core/stats/Pareto.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/table/RowSets.h"

namespace gatehouse::sweep {

/// A blend as its sliders stand: 0 to 100 for each of the explorer's columns.
struct Blend {
    std::vector<int> parts;
    bool withSteps = true;

    /// The parts as shares of their sum, to three decimals that add up to 1.
    std::vector<double> weights() const;
    bool operator==(const Blend&) const = default;
};

struct BlendCloud {
    std::vector<Blend> blends;
    /// Each blend's first two measures.
    std::vector<PlanePoint> points;
    std::vector<std::size_t> front;
    /// By row of the report: its first two measures on the blends' own rows, unless its columns lack some of those.
    std::vector<std::optional<PlanePoint>> locked;
};

/// Whether a plan, however unfinished, compares whole models, which cannot be blended.
bool declaresMetrics(std::string_view planText);

/// Safe to use from several threads.
class Explorer {
public:
    /// Reads inputs whose hashes match the lock. Refuses if CURRENT cannot be scored.
    Explorer(const Study& study, Job& job);

    const Data& data() const { return data_; }
    const Report& report() const { return locked_.report(); }
    /// The score columns that could be blended without the rows falling under the plan's coverage.
    const Names& columns() const { return columns_; }
    /// The other score columns: absent, invalid, or short of rows.
    const Names& leftOut() const { return leftOut_; }
    /// The fit rows that all of those have.
    std::size_t rowCount() const { return rows_->fitRows().size(); }
    /// Each cost's cell, then the EER.
    Names measures() const;

    /// Refuses a blend without weight.
    std::vector<double> measure(const Blend& blend) const;
    std::vector<double> measureCurrent() const { return measureRule(data_.plan.current); }
    /// CURRENT, or the nearest blend to it.
    Blend startingBlend() const { return nearestBlend(data_.plan.current); }
    /// Nothing unless the sliders can make the rule, to the nearest percent.
    std::optional<Blend> blendOf(const Rule& rule, bool withSteps) const;
    BlendCloud cloud(bool withSteps, std::size_t count, Job& job) const;
    Rule ruleOf(const Blend& blend) const;

private:
    Blend nearestBlend(const Rule& rule) const;
    std::vector<double> measureRule(const Rule& rule) const;
    std::optional<PlanePoint> pointOfRow(const Row& row) const;

    LockedBasis locked_;
    Data data_;
    RowSets sets_;
    Names columns_;
    Names leftOut_;
    const RowSet* rows_ = nullptr;
};

} // namespace gatehouse::sweep
