// Writing into the text of a plan, whose comments and layout are its author's.
#pragma once

#include "core/io/Json.h"
#include "core/io/Text.h"

namespace gatehouse::clusters {

/// `plan` with the member at `path` replaced or added, under a `comment` of one line if it is new. `plan` must be
/// valid.
std::string withMember(const std::string& plan, const Names& path, const Json& value, const std::string& comment = "");

} // namespace gatehouse::clusters
