// One pass over a table that finds the shape of each field.
#pragma once

#include "core/intake/TableSketch.h"

namespace gatehouse {

/// The first rows, on which a field's shape is judged.
constexpr std::size_t rowsSampled = 1000;

/// With a decimal point or comma.
std::optional<double> numberIn(std::string_view cell);
/// Counts the rows, and adds to the sketch's fields and first rows those of the table's fields that it lacks.
void profileTable(TableReader& table, TableSketch& sketch, Job& job);

} // namespace gatehouse
