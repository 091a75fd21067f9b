#include "core/stats/Words.h"

#include "core/io/StringIndex.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <numeric>

namespace gatehouse {

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t start = 0;
    for (std::size_t next = 0; next < text.size();) {
        const std::size_t at = next;
        UChar32 letter = 0;
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro
        U8_NEXT_OR_FFFD(reinterpret_cast<const std::uint8_t*>(std::data(text)), next, text.size(), letter);
        if (letter >= ' ' && letter <= '~' ? letter == ' ' : u_isUWhiteSpace(letter) != 0) {
            if (at > start) {
                words.push_back(text.substr(start, at - start));
            }
            start = next;
        }
    }
    if (start < text.size()) {
        words.push_back(text.substr(start));
    }
    return words;
}

// Myers' bit-parallel method. The usual table is filled in bands of 64 rows, and only the steps between neighbouring
// cells are kept: those down a column as two sets of bits, and those along a band's last row as -1, 0 or 1.
std::size_t editDistance(std::span<const std::string_view> first, std::span<const std::string_view> second) {
    StringIndex numbers;
    numbers.reserve(first.size());
    std::vector<std::uint32_t> rows(first.size());
    std::vector<std::uint32_t> columns(second.size());
    std::ranges::transform(first, rows.begin(), [&](std::string_view word) { return numbers.add(word); });
    std::ranges::transform(second, columns.begin(),
                           [&](std::string_view word) { return std::min(numbers.find(word), numbers.size()); });
    std::vector<std::uint64_t> rowsOfWord(numbers.size() + 1);
    std::vector<int> steps(columns.size(), 1);
    for (std::size_t top = 0; top < rows.size(); top += 64) {
        const auto band = std::span(rows).subspan(top, std::min<std::size_t>(64, rows.size() - top));
        for (std::size_t row = 0; row < band.size(); ++row) {
            rowsOfWord[band[row]] |= std::uint64_t{1} << row;
        }
        const auto inLastRow = [&](std::uint64_t bits) { return static_cast<int>((bits >> (band.size() - 1)) & 1U); };
        std::uint64_t risesDown = ~std::uint64_t{0};
        std::uint64_t fallsDown = 0;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::uint64_t risesAbove = steps[column] > 0 ? 1 : 0;
            const std::uint64_t fallsAbove = steps[column] < 0 ? 1 : 0;
            const std::uint64_t cheap = rowsOfWord[columns[column]] | fallsAbove;
            const std::uint64_t asDiagonal = (((cheap & risesDown) + risesDown) ^ risesDown) | cheap | fallsDown;
            const std::uint64_t risesAlong = fallsDown | ~(asDiagonal | risesDown);
            const std::uint64_t fallsAlong = risesDown & asDiagonal;
            steps[column] = inLastRow(risesAlong) - inLastRow(fallsAlong);
            const std::uint64_t risesBefore = (risesAlong << 1U) | risesAbove;
            risesDown = (fallsAlong << 1U) | fallsAbove | ~(asDiagonal | risesBefore);
            fallsDown = risesBefore & asDiagonal;
        }
        std::ranges::for_each(band, [&](std::uint32_t word) { rowsOfWord[word] = 0; });
    }
    return static_cast<std::size_t>(std::reduce(steps.begin(), steps.end(), std::ssize(rows)));
}

} // namespace gatehouse
