// The values of one feature column, and the list of names that every column should have.
#pragma once

#include "core/features/data/Data.h"

namespace gatehouse::features {

constexpr int valueDecimals = 6;

NameList valueNames(const Plan& plan, const Grouping& grouping);
/// Why the column has too few numbers to be judged: it needs them in most rows of every group. Otherwise "".
std::string shortageIn(const ColumnCells& cells, const Grouping& grouping);
/// Leaves out a shift that has no SD to be measured in.
Values measure(const ColumnCells& cells, const Plan& plan, const Grouping& grouping);

} // namespace gatehouse::features
