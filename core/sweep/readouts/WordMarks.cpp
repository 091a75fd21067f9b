#include "core/sweep/readouts/WordMarks.h"

#include "core/io/StringIndex.h"
#include "core/stats/Words.h"

#include <algorithm>

namespace gatehouse::sweep {
namespace {

using WordSpan = std::span<const std::string_view>;

constexpr std::size_t mostWordsShown = 800;
constexpr std::size_t mostBytesShown = 8000;
/// More than are shown, so that the cut itself marks none of those.
constexpr std::size_t mostWordsCompared = 1200;

WordSpan atMost(WordSpan words, std::size_t count) {
    return words.first(std::min(words.size(), count));
}

/// By word, whether it lies outside a longest common subsequence.
std::array<std::vector<bool>, 2> wordsUnmatched(WordSpan first, WordSpan second) {
    StringIndex numbers;
    const auto numbered = [&](WordSpan words) {
        std::vector<std::uint32_t> found(words.size());
        std::ranges::transform(words, found.begin(), [&](std::string_view word) { return numbers.add(word); });
        return found;
    };
    const std::vector<std::uint32_t> a = numbered(first);
    const std::vector<std::uint32_t> b = numbered(second);
    const std::size_t width = b.size() + 1;
    std::vector<std::uint16_t> common((a.size() + 1) * width);
    for (std::size_t i = a.size(); i-- > 0;) {
        std::uint16_t* here = &common[i * width];
        const std::uint16_t* below = here + width;
        for (std::size_t j = b.size(); j-- > 0;) {
            here[j] = a[i] == b[j] ? static_cast<std::uint16_t>(below[j + 1] + 1) : std::max(below[j], here[j + 1]);
        }
    }
    std::array unmatched{std::vector(a.size(), true), std::vector(b.size(), true)};
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
        if (a[i] == b[j]) {
            unmatched[0][i++] = false;
            unmatched[1][j++] = false;
        } else {
            ++(common[(i + 1) * width + j] >= common[i * width + j + 1] ? i : j);
        }
    }
    return unmatched;
}

/// Never within a letter.
std::string_view firstBytesOf(std::string_view text, std::size_t count) {
    while (count > 0 && count < text.size() && (static_cast<unsigned char>(text[count]) & 0xc0U) == 0x80U) {
        --count;
    }
    return text.substr(0, count);
}

Excerpt excerptFrom(WordSpan all, std::size_t skipped, const std::vector<bool>& differs) {
    Excerpt excerpt{.wordsBefore = skipped, .wordsAfter = all.size() - skipped};
    std::size_t room = mostBytesShown;
    const auto add = [&](std::string_view whole, bool marked) {
        if (excerpt.runs.empty() || excerpt.runs.back().differs != marked) {
            excerpt.runs.push_back({"", marked});
        }
        excerpt.runs.back().text += firstBytesOf(whole, room);
        const bool fits = whole.size() <= room;
        room -= std::min(room, whole.size());
        return fits;
    };
    const WordSpan words = atMost(all.subspan(skipped), mostWordsShown);
    for (std::size_t i = 0; i < words.size() && room > 0; ++i) {
        if (i > 0) {
            add({std::data(words[i - 1]) + words[i - 1].size(), std::data(words[i])}, differs[i - 1] && differs[i]);
        }
        excerpt.wordsAfter -= add(words[i], differs[i]) ? 1 : 0;
    }
    return excerpt;
}

} // namespace

Excerpt excerptOf(std::string_view text) {
    return excerptFrom(wordsOf(text), 0, std::vector(mostWordsShown, false));
}

std::array<Excerpt, 2> excerptsMarked(std::string_view first, std::string_view second) {
    const std::vector<std::string_view> a = wordsOf(first);
    const std::vector<std::string_view> b = wordsOf(second);
    if (a.size() == 1 && b.size() == 1) {
        return {excerptOf(first), excerptOf(second)};
    }
    constexpr std::size_t longBeginning = 300;
    constexpr std::size_t lead = 30;
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::size_t skipped = shared > longBeginning && a != b ? shared - lead : 0;
    const auto unmatched = wordsUnmatched(atMost(WordSpan(a).subspan(skipped), mostWordsCompared),
                                          atMost(WordSpan(b).subspan(skipped), mostWordsCompared));
    return {excerptFrom(a, skipped, unmatched[0]), excerptFrom(b, skipped, unmatched[1])};
}

} // namespace gatehouse::sweep
