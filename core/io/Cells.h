// How people and their programs spell a number in a cell, or the lack of one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gatehouse {

/// Empty, or one of the ways in which pandas, R and spreadsheets write a missing number.
bool meansMissing(std::string_view cell);
/// The same for a label or a group, which may well be called "none".
bool meansNoName(std::string_view cell);
/// For free text: `cell`, or "" if it is a missing value in just the letter case that programs write.
std::string_view unlessBlank(std::string_view cell);

/// "a,b" as a list, as options give several names.
std::vector<std::string> splitAtCommas(std::string_view text);

struct WrittenNumber {
    /// A doubtful number, 1.234 or 1,234, has one mark, which could set off either decimals or thousands.
    enum class Form { Whole, Decimal, Grouped, Doubtful };

    Form form = Form::Whole;
    /// The decimal mark that it shows or implies, or 0. A doubtful number's mark is taken for that.
    char mark = 0;
    double value = 0;
};

/// With a decimal point or comma, and with thousands set off by the other, by spaces or by apostrophes.
std::optional<WrittenNumber> writtenNumber(std::string_view cell);

} // namespace gatehouse
