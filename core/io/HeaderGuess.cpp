#include "core/io/HeaderGuess.h"

#include "core/io/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Problem.h"
#include "core/io/Records.h"

#include <set>

namespace gatehouse {
namespace {

constexpr std::size_t mostTitleLines = 30;

std::size_t countExpected(const std::vector<std::string_view>& cells, const Names& expected) {
    Names found;
    for (const std::string_view cell : cells) {
        found.push_back(folded(cell));
    }
    found.push_back(folded(withoutHash(cells.front())));
    return static_cast<std::size_t>(
        std::ranges::count_if(expected, [&](const std::string& field) { return contains(found, folded(field)); }));
}

bool isDigits(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

bool holdsANumber(const std::vector<std::string_view>& cells) {
    return std::ranges::any_of(cells, [](std::string_view cell) { return writtenNumber(cell).has_value(); });
}

/// As a decimal comma leaves it in a row that commas separate.
bool hasCutNumber(const std::vector<std::string_view>& cells) {
    const auto isCut = [](std::string_view whole, std::string_view decimals) {
        return isDigits(whole.substr(whole.starts_with('-') ? 1 : 0)) &&
               isDigits(decimals.substr(0, decimals.find_first_of("eE")));
    };
    return std::adjacent_find(cells.begin() + 1, cells.end(), isCut) != cells.end();
}

/// R's write.table gives the row names no cell in the header. Rows can be too wide for other reasons, so the names must
/// be as R writes them: distinct, and quoted like the header, or else numbers or set off by tabs.
std::optional<HeaderGuess> headerOverRowNames(std::string_view text, char separator, const Names& expected) {
    RecordScanner scanner(text, separator, "");
    if (!scanner.next() || holdsANumber(scanner.cells()) || scanner.cells().size() > limits::fields ||
        scanner.cells().front().starts_with('#') || contains(scanner.cells(), "")) {
        return std::nullopt;
    }
    const HeaderGuess header{
        separator, 0, scanner.line(), countExpected(scanner.cells(), expected), scanner.cells().size() + 1, true, true};
    const std::string_view top = text.substr(0, text.find('\n'));
    const bool quoted = top.starts_with('"') && trimmed(text.substr(top.size())).starts_with('"');
    const bool tabsWillDo = separator == '\t' && !sameIgnoringCase(scanner.cells().front(), "id");
    std::set<std::string, std::less<>> names;
    bool lastIsUsed = false;
    bool allCut = separator == ',';
    while (names.size() < mostTitleLines && scanner.next()) {
        const auto& cells = scanner.cells();
        const auto startsWithARowName = [&] {
            return (quoted && (header.width > 2 || holdsANumber(cells))) ||
                   (header.width > 2 && (isDigits(cells.front()) || (tabsWillDo && holdsANumber(cells))));
        };
        if (cells.size() != header.width || cells.front().empty() || !names.emplace(cells.front()).second ||
            !startsWithARowName()) {
            return std::nullopt;
        }
        lastIsUsed = lastIsUsed || !cells.back().empty();
        allCut = allCut && hasCutNumber(cells);
    }
    return lastIsUsed && !allCut && (quoted || names.size() > 1) ? std::optional(header) : std::nullopt;
}

/// The widths of the first records, as far as their quotes make sense with this separator.
std::vector<std::size_t> firstWidths(std::string_view text, char separator) {
    std::vector<std::size_t> widths;
    RecordScanner scanner(text, separator, "");
    Problems wrongSeparator;
    collectRefusal(wrongSeparator, [&] {
        while (widths.size() < 3 * mostTitleLines && scanner.next()) {
            widths.push_back(scanner.cells().size());
        }
    });
    return widths;
}

/// Whether this is one field of sentences, two of which only happened to split alike and suggest `best`.
bool isListOfTexts(std::string_view text, const HeaderGuess& best) {
    const auto widths = firstWidths(text, best.separator);
    const auto rows = std::span(widths).subspan(std::min(best.record + 1, widths.size()));
    const auto misfits = rows.size() - static_cast<std::size_t>(std::ranges::count(rows, best.width));
    const auto whole = firstWidths(text, '\t');
    const auto isOne = [](std::size_t width) { return width == 1; };
    const std::string_view top = trimmed(text).substr(0, trimmed(text).find_first_of("\r\n"));
    const bool topIsFields =
        !top.starts_with('"') && replacedAll(top, ", ", "").find_first_of(",;") != std::string::npos;
    const auto sample = text.substr(0, 4096);
    const auto digits = std::ranges::count_if(sample, [](char c) { return c >= '0' && c <= '9'; });
    return misfits >= 3 && 3 * misfits >= rows.size() && !topIsFields && whole.size() >= widths.size() &&
           std::ranges::all_of(whole, isOne) && digits < std::ranges::count(sample, ' ');
}

} // namespace

std::string_view withoutHash(std::string_view name) {
    return name.size() > 1 && name.starts_with('#') ? trimmed(name.substr(1)) : name;
}

std::vector<HeaderGuess> guessHeaders(std::string_view text, char separator, const Names& expected) {
    std::vector<HeaderGuess> guesses;
    RecordScanner scanner(text, separator, "");
    Problems wrongSeparator; // quotes that make no sense with this separator only end the search
    collectRefusal(wrongSeparator, [&] {
        for (bool settled = false; guesses.size() <= mostTitleLines && !settled && scanner.next();) {
            if (!guesses.empty()) {
                HeaderGuess& above = guesses.back();
                const bool namesThese = above.width == scanner.cells().size() + 1 &&
                                        (above.expectedFound > 0 || holdsANumber(scanner.cells()));
                above.width -= separator == ' ' && above.isComment && namesThese ? 1 : 0;
                above.rowsFit = above.width == scanner.cells().size();
                settled = !expected.empty() && above.expectedFound == expected.size() && above.rowsFit;
            }
            if (scanner.cells().size() > limits::fields) {
                if (guesses.empty() && separator != ' ') { // it wins, and is then refused by its width
                    guesses.push_back({separator, 0, scanner.line(), expected.size(), scanner.cells().size(), true});
                }
                return;
            }
            const bool split = !std::all_of(scanner.cells().begin() + 1, scanner.cells().end(), std::ranges::empty);
            const bool isComment =
                scanner.cells().front().starts_with("# ") || (separator == ' ' && scanner.cells().front() == "#");
            guesses.push_back({separator, guesses.size(), scanner.line(), countExpected(scanner.cells(), expected),
                               scanner.cells().size(), true, split, isComment});
        }
    });
    if (guesses.size() > 1) {
        guesses.pop_back(); // no row was seen under it
    }
    return guesses;
}

HeaderGuess likeliestHeader(std::string_view text, const Names& expected, std::span<const char> tried) {
    std::optional<HeaderGuess> best;
    for (const char separator : tried) {
        std::vector<HeaderGuess> guesses = guessHeaders(text, separator, expected);
        Problems wrongSeparator;
        collectRefusal(wrongSeparator, [&] {
            if (const auto header = headerOverRowNames(text, separator, expected)) {
                guesses = {*header};
            }
        });
        for (const HeaderGuess& guess : guesses) {
            if (!best || guess.merit() > best->merit()) {
                best = guess;
            }
        }
    }
    if (best && best->split && contains(tried, '\t') && isListOfTexts(text, *best)) {
        return guessHeaders(text, '\t', expected).front();
    }
    return best.value_or(HeaderGuess{});
}

} // namespace gatehouse
