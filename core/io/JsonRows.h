// JSON Lines, or a list of objects anywhere in a JSON file, as a table whose nested fields go by dotted paths.
#pragma once

#include "core/io/RowSource.h"

namespace gatehouse {

/// Whether the text starts with an object, or with a list of them.
bool holdsJsonObjects(const QByteArray& text);

/// A list inside a row is one cell. Its items ("probs.1") are fields too if they are two fractions, as two classes'
/// scores are, or if they are expected. A whole object is a field only if it is expected.
std::unique_ptr<RowSource> openJsonRows(std::string_view text, const std::string& name, const TableLayout& layout);

} // namespace gatehouse
