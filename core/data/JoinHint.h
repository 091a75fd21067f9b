// Says why two files' ids do not join, and which setting would join them.
#pragma once

#include "core/io/StringIndex.h"

namespace gatehouse {

/// Whether a hint names the plan's keys or the command line's options.
enum class HintFor { Plan, Options };

/// An id without its folders and extension, which is what two spellings of it have in common.
std::string_view stemOf(std::string_view id);

/// `stray` is an id that `listed` lacks. The hint shows it beside its likely twin, or else beside any listed id.
/// Ids for which `mayShow` is false never appear.
std::string joinHint(std::string_view stray, const StringIndex& listed, const std::vector<bool>& mayShow,
                     HintFor use = HintFor::Plan);

} // namespace gatehouse
