// Two texts as they are shown side by side: cut to a length that reads, with the words that differ marked.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace gatehouse::sweep {

struct Excerpt {
    struct Run {
        std::string text;
        bool differs = false;
    };

    /// Together they are a stretch of the text, white space and all.
    std::vector<Run> runs;
    /// What is left out on either side. A word that is cut short counts among those after.
    std::size_t wordsBefore = 0;
    std::size_t wordsAfter = 0;

    bool isMarked() const { return std::ranges::any_of(runs, &Run::differs); }
};

/// Its beginning, unmarked.
Excerpt excerptOf(std::string_view text);
/// Marks the fewest words that leave the two alike. A long beginning that they share is left out. Single
/// words, such as two classes, need no marks.
std::array<Excerpt, 2> excerptsMarked(std::string_view first, std::string_view second);

} // namespace gatehouse::sweep
