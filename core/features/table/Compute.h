// From a feature screen's inputs to its report.
#pragma once

#include "core/features/data/Data.h"
#include "core/study/Kind.h"

namespace gatehouse::features {

/// Records each rule that names no value, and returns the names that there are.
NameList checkValueNames(const Data& data, Document& plan);
/// What a reader should know before any result, each with the plan's key.
Problems warningsAbout(const Data& data);
Computation computeReport(const Data& data, const NameList& names, const Basis& basis, Job& job);

} // namespace gatehouse::features
