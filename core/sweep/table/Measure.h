// The values of one rule on one row set, before any comparison with another rule.
#pragma once

#include "core/stats/Bootstrap.h"
#include "core/sweep/table/Scoring.h"

#include <set>

namespace gatehouse::sweep {

/// The costly parts, which a rule that is only compared with can do without.
struct Extras {
    bool calibration = false;
    /// The populations and slices to bootstrap.
    std::set<ValueScope> resampled;
};

struct Measured {
    Values values;
    /// As `thresholdOf` gives it.
    double threshold = 0;
    /// For `Extras::resampled`.
    std::map<ValueScope, Replicates> replicates;
    /// Each labelled population's rows, and its errors at `threshold`.
    std::map<ValueScope, SliceResult> counts;
    /// Why there are no values.
    std::string failure;
};

Measured measure(const Rule& rule, const RowSet& rows, const Extras& extras, Job& job);
/// The one that ships: the rule's own, or else the best for its `scores` on the fit rows, under the first cost.
double thresholdOf(const Rule& rule, const std::vector<double>& scores, const RowSet& rows);
/// `new_catches` and `corrective_share`, for CURRENT on these rows.
Values measureProbe(const Probe& probe, const RowSet& rows);

/// Measures each pair of rule and row set once, and as many at a time as there are threads.
class Measurements {
public:
    void want(const Rule& rule, const RowSet& rows, const Extras& extras = {});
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
