// Small operations on UTF-8 text and on how numbers are written.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gatehouse {

using Names = std::vector<std::string>;

inline std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n'); };
    while (!text.empty() && blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Case-folded, with runs of white space made one: the form in which names and labels are compared.
std::string folded(std::string_view text);
bool sameIgnoringCase(std::string_view a, std::string_view b);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");
/// The first few of `parts`, then "and N more".
std::string listed(std::span<const std::string> parts, std::size_t most = 8);
std::vector<std::string_view> linesOf(std::string_view text);
std::string replacedAll(std::string_view text, std::string_view from, std::string_view to);
/// What follows the last slash or backslash.
std::string_view baseName(std::string_view path);
/// User text for a message: in double quotes, and cut short if long.
std::string inQuotes(std::string_view text);
/// "1 row", "12,000 rows".
std::string counted(std::size_t count, std::string_view noun);
/// ` Did you mean "x"?` for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string> known);

/// The whole of `text` as a number; "nan" and "inf" parse, so check that the result is finite.
bool parseNumber(std::string_view text, double& number);
inline std::optional<double> parseNumber(std::string_view text) {
    double number = 0; // GCC returns an optional through memory, which costs half as much as the parsing
    return parseNumber(text, number) ? std::optional(number) : std::nullopt;
}
std::string fixed(double value, int decimals);
/// As `fixed`, without trailing zeros.
std::string compact(double value, int decimals = 6);
/// The shortest text that reads back as the same double.
std::string exact(double value);
/// Rounded from the exact binary value, as printf does.
double rounded(double value, int decimals);

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <typename Item>
void addOnce(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
    if (!contains(items, item)) {
        items.push_back(item);
    }
}

/// The element whose `name` member is `name`, or null.
template <typename Range>
auto findNamed(Range& range, std::string_view name) -> decltype(&*std::begin(range)) {
    const auto found = std::ranges::find_if(range, [&](const auto& item) { return item.name == name; });
    return found == std::end(range) ? nullptr : &*found;
}

template <typename Range>
Names namesOf(const Range& range) {
    Names names;
    names.reserve(std::size(range));
    for (const auto& item : range) {
        names.push_back(item.name);
    }
    return names;
}

} // namespace gatehouse
