// JSON Lines, or a list of objects anywhere in a JSON file, as a table whose nested fields go by dotted paths.
#pragma once

#include "core/io/Json.h"
#include "core/io/RowSource.h"

#include <functional>

namespace gatehouse {

/// Whether the text starts with an object, or with a list of them.
bool holdsJsonObjects(const QByteArray& text);

/// A list inside a row is one cell. Its items ("probs.1") are fields too if they are two fractions, as two classes'
/// scores are, or if they are expected. A whole object is a field only if it is expected.
std::unique_ptr<RowSource> openJsonRows(std::string_view text, const std::string& name, const TableLayout& layout);
/// The same for objects that are parsed already.
std::unique_ptr<RowSource> rowsOfObjects(std::span<const Json> objects, const std::string& name,
                                         const TableLayout& layout);

/// Visits each line of JSON Lines, or else the text's one value, until `visit` returns false.
void forEachJsonValue(std::string_view text, const std::string& name,
                      const std::function<bool(const Json& value, std::size_t line)>& visit);

} // namespace gatehouse
