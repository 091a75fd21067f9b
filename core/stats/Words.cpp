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
        if (u_isUWhiteSpace(letter) != 0) {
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

std::size_t editDistance(std::span<const std::string_view> first, std::span<const std::string_view> second) {
    StringIndex numbers;
    std::vector<std::uint32_t> across(second.size());
    std::ranges::transform(second, across.begin(), [&](std::string_view word) { return numbers.add(word); });
    std::vector<std::size_t> distances(second.size() + 1);
    std::iota(distances.begin(), distances.end(), 0);
    for (const std::string_view word : first) {
        const std::uint32_t number = numbers.find(word);
        std::size_t diagonal = distances[0]++;
        for (std::size_t j = 0; j < across.size(); ++j) {
            const std::size_t substituted = diagonal + (across[j] == number ? 0 : 1);
            diagonal = distances[j + 1];
            distances[j + 1] = std::min(substituted, std::min(distances[j], diagonal) + 1);
        }
    }
    return distances.back();
}

} // namespace gatehouse
