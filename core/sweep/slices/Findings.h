// Where a row of the locked table fails most as shipped, or is worse than another. It changes no verdict.
#pragma once

#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/slices/KeyCuts.h"

namespace gatehouse::sweep {

enum class Failure { Misses, FalseAlarms, OfItems };

struct Finding {
    Failure failure = Failure::Misses;
    /// Empty for all rows.
    std::vector<FieldTerm> where;
    /// Of the class that can fail in this way, in the numbering of all populations.
    Indexes rows;
    /// The share of errors; a ratio or a word error rate as the metric pools it; or else the items' mean figure.
    double own = 0;
    /// The other rule's on the same rows, or else this one's on the rows that lie in no finding.
    double other = 0;
    /// Of `own`, were the rows independent.
    double standardError = 0;
    double strength = 0;
};

/// The rows in which one kind of failure was sought.
struct Searched {
    Failure failure = Failure::Misses;
    std::size_t rows = 0;
    double own = 0;
    std::optional<ShownEffect> smallestShown;
};

struct Findings {
    std::string row;
    /// Empty if the question was where it fails most.
    std::string against;
    ValueScope population;
    /// Nothing for a detector.
    std::optional<ItemMetric> metric;
    bool isRightOrWrong = true;
    /// The strongest first.
    std::vector<Finding> found;
    std::vector<Searched> searched;

    std::size_t tried = 0;
    std::size_t depth = 3;
    bool isCutShort = false;
    Names fields;
    /// The field whose rows were taken to fail together, if any.
    std::string groups;
    /// As in `KeyColumns`.
    Names outputs;
    std::size_t unread = 0;

    /// Whether the metric is one sum over another, so that items weigh unequally.
    bool isOfRatio() const {
        return metric && (metric->form == ItemMetric::Form::Ratio || metric->form == ItemMetric::Form::Wer);
    }
    /// What opens a finding's rows.
    RowQuery queryOf(const Finding& finding) const;
};

/// One population's key, read once for any number of searches. Safe to use from several threads.
class SliceFinder {
public:
    /// Refuses a population that is unknown, unlabelled or held back.
    SliceFinder(const LockedSweep& sweep, const ValueScope& population, Job& job);

    /// Items are judged by `metric`, or else by the first. Where nothing differs, 5% of searches find something.
    Findings find(const std::string& row, const std::string& against, const std::string& metric, Job& job) const;

private:
    void search(Failure failure, const SubsetRows& listed, double level, Findings& findings, Job& job) const;

    const LockedSweep& sweep_;
    const Population& population_;
    KeyColumns key_;
    KeyCuts cuts_;
};

} // namespace gatehouse::sweep
