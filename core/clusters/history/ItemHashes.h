// Hashes of items' ids, texts and vectors. They are stored, so they are the same on every system and never change.
#pragma once

#include "core/io/Matrix.h"

#include <cstdint>
#include <string>
#include <vector>

namespace gatehouse::clusters {

/// One to an item.
using ItemHashes = std::vector<std::uint64_t>;

/// SplitMix64's last step.
std::uint64_t scrambled(std::uint64_t bits);
/// FNV-1a.
std::uint64_t hashOfBytes(std::string_view text);
ItemHashes hashesOfRows(const Matrix& vectors);
/// Identifies the pairs, whatever their order.
std::string hashOfPairs(const ItemHashes& firsts, const ItemHashes& seconds);

} // namespace gatehouse::clusters
