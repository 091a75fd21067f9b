// What History says of a kind that ends with a review.
#pragma once

#include "core/ledger/Study.h"
#include "core/study/Standing.h"

namespace gatehouse {

/// Adds the applied review as the ruling, or else the wait for one, unless something must come before it.
void tellReviewStanding(const Study& study, Standing& standing);

} // namespace gatehouse
