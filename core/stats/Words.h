// Word edit distance, for word error rates and for showing where two texts differ.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace gatehouse {

/// Split at white space, as Unicode has it.
std::vector<std::string_view> wordsOf(std::string_view text);
/// The fewest substitutions, insertions and deletions that turn one into the other.
std::size_t editDistance(std::span<const std::string_view> first, std::span<const std::string_view> second);

} // namespace gatehouse
