// Says why two files' ids do not join, and which setting would join them.
#pragma once

#include "core/io/StringIndex.h"
#include "core/io/TableOptions.h"

#include <optional>
#include <span>

namespace gatehouse {

/// The first of `strays` that differs only by its folders or its extension from one of `listed` with these numbers.
std::optional<std::string_view> firstMisspelled(const StringIndex& strays, const StringIndex& listed,
                                                std::span<const std::uint32_t> numbers);

/// `stray` is an id that `listed` lacks. The hint shows it beside its likely twin, or else beside any listed id.
/// Ids for which `mayShow` is false never appear.
std::string joinHint(std::string_view stray, const StringIndex& listed, const std::vector<bool>& mayShow,
                     HintFor use = HintFor::Plan);

} // namespace gatehouse
