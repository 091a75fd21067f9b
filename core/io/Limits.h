// The sizes past which input is refused. docs/files.md states the same figures.
#pragma once

#include <cstddef>

namespace gatehouse::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t fileBytes = 4096 * mebibyte;
constexpr std::size_t planBytes = 16 * mebibyte;
constexpr std::size_t lineBytes = 16 * mebibyte;
constexpr std::size_t rows = 50'000'000;
constexpr std::size_t fields = 100'000;
constexpr std::size_t jsonDepth = 64;
constexpr std::size_t replicates = 1'000'000;
constexpr std::size_t folds = 100;
constexpr std::size_t slices = 20'000;
constexpr std::size_t zipEntries = 20'000;
constexpr std::size_t zipBytes = 8192 * mebibyte;

} // namespace gatehouse::limits
