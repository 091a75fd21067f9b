// Which of a cluster's members stand for it best.
#pragma once

#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse::clusters {

/// `members` by falling cosine to their mean, with ties in their first order.
Indexes centralFirst(const Matrix& vectors, const Indexes& members);

} // namespace gatehouse::clusters
