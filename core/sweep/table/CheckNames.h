// Finds the names in a plan's rules that stand for nothing, or for something that the rule may not read.
#pragma once

#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

/// Records a fault for each name in a gate, self-check or decision that its rows cannot have.
void checkValueNames(const Data& data, Document& plan);
/// The same for the gates that confirm, given the data with its held-back rows. Nothing is measured.
void checkConfirmGates(const Data& whole, Document& plan);

} // namespace gatehouse::sweep
