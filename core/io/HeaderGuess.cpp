#include "core/io/HeaderGuess.h"

#include "core/io/Limits.h"
#include "core/io/Problem.h"
#include "core/io/Records.h"

namespace gatehouse {
namespace {

constexpr std::size_t mostTitleLines = 30;

std::size_t countExpected(const std::vector<std::string_view>& cells, const Names& expected) {
    Names found;
    for (const std::string_view cell : cells) {
        found.push_back(folded(cell));
    }
    return static_cast<std::size_t>(
        std::ranges::count_if(expected, [&](const std::string& field) { return contains(found, folded(field)); }));
}

} // namespace

std::vector<HeaderGuess> guessHeaders(std::string_view text, char separator, const Names& expected) {
    std::vector<HeaderGuess> guesses;
    RecordScanner scanner(text, separator, "");
    Problems wrongSeparator; // quotes that make no sense with this separator only end the search
    collectRefusal(wrongSeparator, [&] {
        for (bool settled = false; guesses.size() <= mostTitleLines && !settled && scanner.next();) {
            if (!guesses.empty()) {
                guesses.back().rowsFit = guesses.back().width == scanner.cells().size();
                settled =
                    !expected.empty() && guesses.back().expectedFound == expected.size() && guesses.back().rowsFit;
            }
            if (scanner.cells().size() > limits::fields) {
                if (guesses.empty() && separator != ' ') { // it wins, and is then refused by its width
                    guesses.push_back({separator, 0, scanner.line(), expected.size(), scanner.cells().size(), true});
                }
                return;
            }
            const bool split = !std::all_of(scanner.cells().begin() + 1, scanner.cells().end(), std::ranges::empty);
            guesses.push_back({separator, guesses.size(), scanner.line(), countExpected(scanner.cells(), expected),
                               scanner.cells().size(), true, split});
        }
    });
    if (guesses.size() > 1) {
        guesses.pop_back(); // no row was seen under it
    }
    return guesses;
}

HeaderGuess likeliestHeader(std::string_view text, const Names& expected) {
    std::optional<HeaderGuess> best;
    for (const char separator : separators) {
        for (const HeaderGuess& guess : guessHeaders(text, separator, expected)) {
            if (!best || guess.merit() > best->merit()) {
                best = guess;
            }
        }
    }
    return best.value_or(HeaderGuess{});
}

} // namespace gatehouse
