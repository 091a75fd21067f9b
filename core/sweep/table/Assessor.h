// Turns candidates into rows: measured, compared with a baseline, and put through their gates.
#pragma once

#include "core/report/Report.h"
#include "core/sweep/table/Contest.h"
#include "core/sweep/table/Recall.h"
#include "core/sweep/table/RowSets.h"
#include "core/sweep/table/ValueNames.h"

namespace gatehouse::sweep {

class Assessor {
public:
    Assessor(const Data& data, const Recall& recall, Job& job);

    const Plan& plan() const { return data_.plan; }
    const ValueNames& names() const { return names_; }

    /// Must come first. Its `reason` is set if a column is unusable or the self-check fails.
    Row current();
    /// The plan's candidates, then its ablations.
    std::vector<Row> candidates();
    /// A row whose deltas are against `pick`, not CURRENT.
    Row against(const Candidate& candidate, const Candidate& pick);
    /// The candidate against CURRENT, with no rival measured; and CURRENT's own values, unless the candidate has none.
    std::pair<Row, Values> alone(const Candidate& candidate);
    /// Each candidate's `keys` on the rows common to them all. A value is left out where those rows cannot be fitted
    /// on, or fall short of `min_coverage`: rivals that each lack a few rows can together lack all the hard ones.
    std::vector<Values> onCommonRows(const std::vector<const Candidate*>& rivals, const std::vector<ValueKey>& keys);

private:
    /// The candidate's row set, with its measurements asked for; or null, with the row's verdict set.
    const RowSet* prepare(const Candidate& candidate, const Rule& baseline, Row& row);
    void addEvidence(const std::string& file, Relation relation, Values& values) const;
    /// The cells on which the candidate's rules read luck.
    std::set<ValueKey> luckCellsOf(const Candidate& candidate) const;
    void compare(const Candidate& candidate, const Rule& baseline, const RowSet& rows, Row& row) const;
    /// A row that is measured against `baseline` and judged, by itself.
    Row judged(const Candidate& candidate, const Rule& baseline, const std::string& remark);
    void addGaps(const std::vector<const Candidate*>& rivals, const std::vector<Row*>& rows);
    void applyGates(const Candidate& candidate, RowRole role, Row& row) const;
    std::string inSampleFor(const Rule& rule) const;
    Names remarksOn(const Candidate& candidate, const RowSet& rows) const;

    const Data& data_;
    const Recall& recall_;
    Job& job_;
    ValueNames names_;
    RowSets sets_;
    Measurements measurements_;
};

/// A row that says what the candidate is, and nothing measured.
Row unmeasuredRow(const Candidate& candidate);

} // namespace gatehouse::sweep
