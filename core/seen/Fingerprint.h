// Short hashes of what a thing means, so that tidying a plan or saving a file again marks nothing.
#pragma once

#include "core/gate/Gate.h"

namespace gatehouse {

std::string fingerprintOfBytes(std::string_view bytes);
/// Blind to the order of keys and to how a number is spelled.
std::string fingerprintOfJson(const Json& json);
/// Blind to spacing, to how a number is spelled, and to the names and order of the rules.
std::string fingerprintOfGate(const Gate& gate);

} // namespace gatehouse
