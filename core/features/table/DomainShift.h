// Sums up how the test domain differs from the training rows.
#pragma once

#include "core/features/data/Data.h"
#include "core/features/table/Screen.h"

namespace gatehouse::features {

/// Also remarks on each shifted one of `rows`, which are the judged columns. Nothing if either side has too few rows.
std::optional<DomainShift> measureDomainShift(const Data& data, std::vector<Row>& rows, Job& job);
std::string inWords(const DomainShift& shift);

} // namespace gatehouse::features
