// The rows that a sweep is judged on. Every population's rows lie in one numbering, each in a range of its own.
#pragma once

#include "core/data/Inputs.h"
#include "core/data/Key.h"
#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {

/// A population of the plan, or one part of a cohort that "by" cuts. Its vectors are numbered from `begin`.
struct Population : Attributes {
    ValueScope scope;
    /// The scope's text.
    std::string name;
    const PopulationSpec* spec = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t positives = 0;

    /// With strata, the groups are numbered in text order of stratum and group.
    std::vector<Stratum> strata;
    /// A field of the fit rows that looks like their folds, though the plan does not say so.
    std::string ignoredFolds;
    /// For each distinct "exclude" of a stack, whether a fit row is left out.
    std::map<std::string, std::vector<bool>> excluded;
    /// An unlabelled population's ids as predictions spell them.
    Names predictionNames;
    std::vector<double> shipped;
    std::vector<double> tripwire;
    /// A cohort's scores, for each column that it holds in full.
    std::map<std::string, std::vector<double>> inlineScores;
    /// The columns that a cohort has a field for, with a cell that is no score or no flag.
    Names unreadableColumns;
    /// For a column that a cohort takes from a file of its own, why that gave no scores.
    std::map<std::string, std::string> troubleWithFile;
    /// Populations that use some of its ids for other rows.
    Names namesakes;
    /// For items: the label field's cells, if the table has it, and a hash of each item's input, if it has one.
    StringList truths;
    Indexes inputHashes;
    /// Whether those hashes are of a field that every model's table must agree on.
    bool hasDocumentHashes = false;
    /// Why a cohort has no values at all.
    std::string defect;

    std::uint32_t size() const { return end - begin; }
    bool hasBothClasses() const { return positives > 0 && positives < size(); }
    /// A cohort counts as having both whatever its table holds, so that a broken one cannot shrink a wildcard.
    bool hasCosts() const { return spec->labelled && (spec->isInline || hasBothClasses()); }

    ValueScope scopeOf(const Slicing& slicing, std::uint32_t value) const {
        return scope.slicedBy(slicing.field, slicing.values[value]);
    }
    /// Null unless its rows are scored out of fold.
    const Slicing* folds() const {
        const auto found = std::ranges::find(slicings, spec->folds, &Slicing::field);
        return found == slicings.end() ? nullptr : &*found;
    }
    /// The bootstrap of these trials of its rows.
    Draws drawsOf(const Trials& trials, const BootstrapPlan& plan) const {
        return {groupsOf(trials, groups, strata), plan,
                spec->resample.empty() ? Draws::enoughGroups : StringIndex::none};
    }
    template <typename Item>
    std::span<const Item> part(const std::vector<Item>& byRow) const {
        return std::span(byRow).subspan(begin, size());
    }
};

struct Populations {
    std::vector<Population> list;
    std::vector<std::uint8_t> positive;
    StringIndex ids;
    Indexes idOfRow;
    /// The rows that score files must fill, as a chain for each id: populations may share rows.
    Indexes firstRowOfId;
    Indexes nextRowWithId;

    std::uint32_t rowCount() const { return static_cast<std::uint32_t>(positive.size()); }
    /// One without rows or a name, if the plan has metrics.
    const Population& fit() const;
    const Population& holding(std::uint32_t row) const;
    /// Whether an unlabelled or held-back population has this row too, so that nothing may list it.
    bool isSecret(std::uint32_t row) const;
    /// Drops the held-back rows, which come last.
    void dropHeldBack();
};

/// Refuses with every population's fault. The result points into `plan`.
Populations loadPopulations(const Plan& plan, Inputs& inputs, Job& job);

} // namespace gatehouse::sweep
