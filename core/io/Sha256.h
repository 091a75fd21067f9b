// SHA-256, and comparing text with a hash whatever a checkout did to its line endings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gatehouse {

/// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);
/// Of any size, without holding it in memory. Refuses a file that cannot be read, and calls it `name`.
std::string sha256OfFile(const std::filesystem::path& path, const std::string& name);
/// Enough of a hash for a person to tell two apart.
std::string shortHash(std::string_view hash);

enum class HashMatch { Same, LineEndingsDiffer, Different };

/// Compares `bytes` with a hash, or with the start of one.
HashMatch compareWithHash(std::string_view bytes, std::string_view hash);

} // namespace gatehouse
