// How worn each population of some studies is.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse {

struct Wear {
    /// What the studies call it; the latest name comes last.
    Names names;
    /// As the latest study had it.
    std::size_t rows = 0;
    /// The distinct rules that have been shown on it.
    std::size_t rules = 0;
    /// The positions of the studies that showed them.
    std::vector<std::size_t> studies;
};

/// One to each population, known by its content, most worn first. Give the studies oldest first.
std::vector<Wear> wearOf(std::span<const Study> studies);

} // namespace gatehouse
