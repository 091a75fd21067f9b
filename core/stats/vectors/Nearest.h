// The rows of greatest cosine to others, with the same result for any number of threads.
#pragma once

#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse {

struct NearRow {
    std::uint32_t row = 0;
    float cosine = 0;
};

/// Nearest first, and the lower row first among equals.
using NearRows = std::vector<NearRow>;

/// A search is exact up to either size. Past both, each query meets only the k-means cells that are nearest to it.
constexpr std::size_t exactlySearchedRows = 3072;
constexpr std::size_t exactlySearchedQueries = 384;

/// For each of `asked` in `queries`, the `count` nearest among `rows` of `matrix`. No vector is longer than 1.
std::vector<NearRows> nearestRows(const Matrix& queries, const Indexes& asked, const Matrix& matrix,
                                  const Indexes& rows, std::size_t count, Job& job);

/// For each of `rows`, the `count` nearest of the others.
std::vector<NearRows> nearestOthers(const Matrix& matrix, const Indexes& rows, std::size_t count, Job& job);

/// For each group of rows, their sum at length 1.
Matrix directionsOf(const Matrix& matrix, const std::vector<Indexes>& groups);
/// Gives `vector` length 1, unless it is all zeros.
void scaleToUnit(std::span<float> vector);

} // namespace gatehouse
