// Tells whether a plan's faults lie in the parts that its inputs are read by.
#pragma once

#include "core/io/Problem.h"
#include "core/io/Text.h"

namespace gatehouse {

/// Whether an error lies under one of these top-level keys, or one of those that every plan reads its inputs by.
/// Faults elsewhere need not hide those in the inputs.
bool hasErrorsUnder(const Problems& problems, const Names& keys);

} // namespace gatehouse
