// The values of one rule on one row set, before any comparison with another rule.
#pragma once

#include "core/stats/Bootstrap.h"
#include "core/sweep/table/Scoring.h"

namespace gatehouse::sweep {

/// The costly parts, which a rule that is only compared with can do without.
struct Extras {
    bool calibration = false;
    bool bootstrap = false;
};

struct Measured {
    Values values;
    /// The fit population's best threshold under the first cost.
    double threshold = 0;
    /// By population, for those that name a field to resample.
    std::map<ValueScope, Replicates> replicates;
    /// Why there are no values.
    std::string failure;
};

Measured measure(const Rule& rule, const RowSet& rows, Extras extras, Job& job);
/// The fit population's best threshold for these scores, under the first cost.
double fitThreshold(const std::vector<double>& scores, const RowSet& rows);
/// `new_catches` and `corrective_share`, for CURRENT on these rows.
Values measureProbe(const Probe& probe, const RowSet& rows);

/// Measures each pair of rule and row set once, and as many at a time as there are threads.
class Measurements {
public:
    void want(const Rule& rule, const RowSet& rows, Extras extras = {});
    void takeAll(Job& job);
    /// Of a pair that was wanted before the last `takeAll`.
    const Measured& of(const Rule& rule, const RowSet& rows) const;

private:
    struct Entry {
        Rule rule;
        const RowSet* rows = nullptr;
        Extras extras;
        std::optional<Measured> result;
    };

    std::map<std::pair<std::string, const RowSet*>, Entry> entries_;
};

} // namespace gatehouse::sweep
