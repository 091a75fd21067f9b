// Which of some groups a new vector belongs to, if any. No cosine is fixed: the groups' own members set the bar.
#pragma once

#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse {

constexpr int closenessDecimals = 4;

struct Belonging {
    std::size_t nearestGroup = 0;
    /// The mean cosine to that group's three nearest members.
    double closeness = 0;
    /// The closeness that all but a twentieth of its members have to the others, and at least that of all but a
    /// hundredth of every group's members.
    double needed = 0;

    bool belongs() const { return closeness >= needed; }
    bool operator==(const Belonging&) const = default;
};

/// For each of `asked` in `queries`, and regardless of the others. `groups` hold rows of `matrix`: none is empty, and
/// at least one has two members.
std::vector<Belonging> belongingOf(const Matrix& queries, const Indexes& asked, const Matrix& matrix,
                                   const std::vector<Indexes>& groups, Job& job);

} // namespace gatehouse
