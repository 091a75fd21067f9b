#include "core/io/Cells.h"

#include "core/io/Text.h"

#include <array>

namespace gatehouse {
namespace {

using Form = WrittenNumber::Form;

constexpr std::string_view decimalDigits = "0123456789";

/// What follows the thousands of a number such as 12,345,678.9; nothing unless `separator` sets off some.
std::optional<std::string_view> afterThousands(std::string_view number, std::string_view separator) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    const std::size_t lead = number.find_first_not_of(decimalDigits);
    if (lead == 0 || lead > 3 || number.starts_with('0') || !number.substr(lead).starts_with(separator)) {
        return std::nullopt;
    }
    for (number.remove_prefix(lead); number.starts_with(separator); number.remove_prefix(3)) {
        number.remove_prefix(separator.size());
        if (std::min(number.find_first_not_of(decimalDigits), number.size()) != 3) {
            return std::nullopt;
        }
    }
    return number;
}

std::optional<WrittenNumber> ungroupedNumber(std::string_view cell) {
    double value = 0;
    const bool plain = parseNumber(cell, value);
    const std::string_view mark = plain ? "." : ",";
    if (cell.find(mark) == std::string_view::npos) {
        return plain ? std::optional(WrittenNumber{Form::Whole, 0, value}) : std::nullopt;
    }
    if (!plain && !parseNumber(replacedAll(cell, ",", "."), value)) {
        return std::nullopt;
    }
    return WrittenNumber{afterThousands(cell, mark) == "" ? Form::Doubtful : Form::Decimal, mark.front(), value};
}

} // namespace

bool meansMissing(std::string_view cell) {
    constexpr std::size_t longest = 4;
    constexpr std::array<std::string_view, 8> spellings{"nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none"};
    return cell.empty() || (cell.size() <= longest && cell.back() > '9' &&
                            std::ranges::any_of(spellings, [&](auto word) { return sameIgnoringCase(cell, word); }));
}

bool meansNoName(std::string_view cell) {
    return meansMissing(cell) && !sameIgnoringCase(cell, "none");
}

std::string_view unlessBlank(std::string_view cell) {
    constexpr std::array<std::string_view, 12> blanks{"NA",  "<NA>", "N/A",  "n/a",  "#N/A", "NaN",
                                                      "nan", "NAN",  "None", "null", "NULL", "\\N"};
    return contains(blanks, cell) ? "" : cell;
}

std::vector<std::string> splitAtCommas(std::string_view text) {
    Names parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        parts.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::optional<WrittenNumber> writtenNumber(std::string_view cell) {
    if (const auto number = ungroupedNumber(cell)) {
        return number;
    }
    for (const std::string_view separator : {".", ",", " ", "'", "\u2019", "\u00A0", "\u202F"}) {
        if (!afterThousands(cell, separator)) {
            continue;
        }
        auto number = ungroupedNumber(replacedAll(cell, separator, ""));
        const std::string_view rest = *afterThousands(cell, separator);
        if (!number || rest.find(separator) != std::string_view::npos) {
            return std::nullopt;
        }
        if (separator == "." || separator == ",") {
            return WrittenNumber{Form::Grouped, separator == "." ? ',' : '.', number->value};
        }
        return number;
    }
    return std::nullopt;
}

} // namespace gatehouse
