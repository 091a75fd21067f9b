// Finding a table's separator, and its header under any title.
#pragma once

#include "core/io/Text.h"

#include <array>
#include <tuple>

namespace gatehouse {

/// In order of preference: commas and spaces are the likeliest to stand inside a cell.
inline constexpr std::array separators{'\t', ';', ',', ' '};

struct HeaderGuess {
    char separator = ',';
    std::size_t record = 0;
    std::size_t line = 0;
    std::size_t expectedFound = 0;
    /// Of its rows: one more than its own cells above R's row names, and one fewer after a comment's "#".
    std::size_t width = 0;
    bool rowsFit = false;
    /// False for a title, even one that a spreadsheet has padded with empty cells.
    bool split = false;
    /// Whether it starts with "#" and a space.
    bool isComment = false;

    auto merit() const {
        return std::tuple(expectedFound, rowsFit && split, split && separator != ' ',
                          -static_cast<std::ptrdiff_t>(line));
    }
};

/// A first field's name without the "#" that makes a header a comment.
std::string_view withoutHash(std::string_view name);

/// Each of the first records of `text`, taken as its header. `expected` are the fields that the caller needs.
std::vector<HeaderGuess> guessHeaders(std::string_view text, char separator, const Names& expected);
/// The guess of most merit, over these separators.
HeaderGuess likeliestHeader(std::string_view text, const Names& expected, std::span<const char> tried);

} // namespace gatehouse
