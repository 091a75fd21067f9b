// A rule as constants.json holds it, read back for scoring new rows.
#pragma once

#include "core/sweep/table/Scoring.h"

#include <deque>

namespace gatehouse::sweep {

/// Not copyable, since `fitted` points into `steps`.
struct RatifiedRule {
    /// Refuses a file that is not whole.
    explicit RatifiedRule(const Path& constants);
    RatifiedRule(const RatifiedRule&) = delete;
    RatifiedRule& operator=(const RatifiedRule&) = delete;

    Rule rule;
    std::deque<Step> steps;
    Fitted fitted;
    Platt platt;
    /// The sorted fit scores of the base's columns.
    std::map<std::string, std::vector<double>> references;
    /// Those that the rule needs. A score field is "" where the constants do not say how files were read.
    std::vector<ColumnSpec> columns;
    IdRules ids;
    /// How the table of the unlabelled rows was read.
    TableSpec rows;
};

} // namespace gatehouse::sweep
