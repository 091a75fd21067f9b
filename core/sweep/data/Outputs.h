// Turns what models output for each item into the terms of the plan's metrics.
#pragma once

#include "core/data/Join.h"
#include "core/sweep/data/ScoreFile.h"

namespace gatehouse::sweep {

/// Where both tables have it, a model's must agree with the population's: it stands for the item itself.
constexpr const char* documentHashField = "doc_hash";

/// The field that holds what a model was given, going by its name.
std::optional<std::size_t> inputFieldOf(const TableReader& table);
/// The current row's truth, with a number in its plain spelling. Refuses one that a metric cannot be measured against.
std::string truthOf(TableReader& table, std::size_t field, std::span<const ItemMetric> metrics);
/// Equal for equal classes, and never below 0.
double codeOfClass(std::string_view cell);
/// Whether two classes are equal, as text or as numbers.
bool isSameClass(std::string_view a, std::string_view b);

/// Fills the terms of the file's columns. A fault in a column's own cells spoils only that column.
void readOutputs(ScoreFile& file, TableReader& table, Join& join, const Plan& plan, const Populations& populations);
/// Counts unanswered items as the metrics say, and gives the column a score on each row that then has every term.
void settleOutputs(Column& column, const Plan& plan, const Populations& populations);

/// One metric of a column, on one population's rows as numbered from its start.
ItemSeries seriesOf(const Column& column, const Plan& plan, std::size_t metric, const Population& population);

} // namespace gatehouse::sweep
