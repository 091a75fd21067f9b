// One pass over a score file, for every column that reads it.
#pragma once

#include "core/sweep/data/Columns.h"

namespace gatehouse::sweep {

/// What one column takes from the file.
struct ScoreTarget {
    Column* column = nullptr;
    std::string field;
    /// By position in the list of populations.
    std::vector<bool> fills;
    std::optional<Problem> fault;
};

struct ScoreFile {
    const TableSpec* table = nullptr;
    std::vector<ScoreTarget> targets;
    bool absent = false;
    /// Those that no population lists.
    StringIndex ignoredIds;
};

/// Opens a file of scores for rows of these populations. One without ids pairs by row with the table that they share.
TableReader openScores(const TableSpec& table, const QByteArray& bytes, const Names& expected,
                       std::vector<const PopulationSpec*> keys, const PlanBasics& basics, Inputs& inputs);

/// Writes scores into the targets' columns, only at the rows that they fill, so that files can be read side by side.
void readScoreFile(ScoreFile& file, const Plan& plan, const Populations& populations, Inputs& inputs);

} // namespace gatehouse::sweep
