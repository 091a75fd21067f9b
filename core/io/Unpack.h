// From a table's bytes to its text: compression, encodings, and the formats that are only named.
#pragma once

#include "core/io/Files.h"
#include "core/io/TableOptions.h"

namespace gatehouse {

/// Without its gzip, bzip2, xz or zstd; any other bytes as they are. Refuses damage, and what unpacks past a limit.
QByteArray unpacked(const QByteArray& bytes, const std::string& name, std::size_t limit = limits::fileBytes);

/// Refuses a format that is known and not read, and says how to convert it.
void refuseOtherFormats(std::string_view bytes, const std::string& name);

bool isEncoding(const std::string& name);
/// As UTF-8. A byte-order mark outranks the options' encoding. Refuses bytes that are no text in that encoding.
QByteArray tableText(const QByteArray& bytes, const std::string& name, const TableOptions& options);

} // namespace gatehouse
