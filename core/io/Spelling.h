// Enums as files and people spell them.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace gatehouse {

/// An enum with a `spellingsOf(Enum)` beside it, which returns an array of its values' spellings in their order.
template <typename Enum>
concept Spelled = std::is_enum_v<Enum> && requires(Enum value) { spellingsOf(value); };

template <Spelled Enum>
std::string_view spellingOf(Enum value) {
    return spellingsOf(value).at(static_cast<std::size_t>(value));
}

template <Spelled Enum>
std::optional<Enum> spelledAs(std::string_view text) {
    const auto spellings = spellingsOf(Enum{});
    const auto found = std::ranges::find(spellings, text);
    return found == spellings.end() ? std::nullopt : std::optional(static_cast<Enum>(found - spellings.begin()));
}

} // namespace gatehouse
