// What compares many columns at once works on ranks within a sample of rows, which bounds its time and memory.
#pragma once

#include "core/stats/Order.h"

namespace gatehouse::features {

/// At most `most` of the rows, shuffled. The same on every run.
Indexes sampleOfRows(Indexes rows, std::size_t most);
/// From −0.5 to 0.5, with a mean of 0. A missing cell stays NaN.
std::vector<float> centredRanks(const std::vector<double>& cells);

} // namespace gatehouse::features
