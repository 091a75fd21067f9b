// The names that a sweep's rows should have, from the plan and the populations' tables before any shrink.
#pragma once

#include "core/sweep/table/Metrics.h"

#include <memory>
#include <mutex>

namespace gatehouse::sweep {

/// Which comparisons a row carries.
enum class RowRole { Current, Compared, Competing };

/// Safe to use from several threads.
class ValueNames {
public:
    enum class Reach { Everything, Deciding };

    explicit ValueNames(const Data& data, Reach reach = Reach::Everything);

    /// Without the populations that may decide nothing: all that a deciding gate or the decision can reach.
    const ValueNames& deciding() const { return deciding_ ? *deciding_ : *this; }

    /// Every minimum cost: each population's and each slice's, under each cost.
    const std::vector<ValueKey>& cells() const { return cells_; }
    /// The cells of whole populations that are not cohorts.
    const Names& mainCells() const { return mainCells_; }
    /// The costs and error rates that a decision compares under this name, which may hold wildcards.
    Names comparedUnder(const std::string& pattern) const;
    /// The values that the plan's decision compares passers on.
    Names decisionCells() const;
    /// The values that a candidate's gates read; for the pick with an added step, the pick's gates too.
    std::vector<ValueKey> readBy(const Candidate& candidate) const;
    /// The values that a candidate's gates read, and those that the plan names to pick by.
    std::vector<ValueKey> decidingFor(const Candidate& candidate) const;
    const NameList& of(const Candidate& candidate, RowRole role) const { return listsOf(candidate, role).names; }
    /// What its row holds beside its own estimates: each cell's gain, the usual intervals, and whatever its rules read.
    const std::vector<ValueKey>& derivedFor(const Candidate& candidate, RowRole role) const {
        return listsOf(candidate, role).derived;
    }

private:
    struct Lists {
        NameList names;
        std::vector<ValueKey> derived;
    };

    const Lists& listsOf(const Candidate& candidate, RowRole role) const;
    Lists makeLists(const Candidate& candidate, RowRole role) const;
    const NameList& onRequest(RowRole role) const;
    const NameList& acrossSlices(bool hasBaseline) const;
    void addPopulation(const Population& population);
    void addSubject(const Subject& subject);
    void addEvidence(const std::string& file, Relation relation, const Names& mentioned, NameList& names) const;

    const Data& data_;
    std::unique_ptr<const ValueNames> deciding_;
    std::vector<Subject> populations_;
    std::vector<ValueKey> cells_;
    Names mainCells_;
    /// What any rule has by itself.
    NameList ranking_;
    mutable std::recursive_mutex mutex_;
    /// Candidates that differ only in their columns share these.
    mutable std::map<std::string, Lists> lists_;
    mutable std::map<bool, NameList> onRequest_;
    mutable std::map<bool, NameList> acrossSlices_;
};

RowRole roleOf(const Candidate& candidate);

/// Every name that some row could have.
Names allValueNames(const Data& data);

} // namespace gatehouse::sweep
