// Append-only files of one person's entries, outside the ledger so that git can merge them.
#pragma once

#include "core/io/Files.h"
#include "core/io/Json.h"
#include "core/io/JsonFields.h"

namespace gatehouse {

/// `person`'s journal in `folder`; the same for any letter case of the name.
Path journalOf(const Path& folder, const std::string& person);
/// Every journal in `folder`, sorted by name.
std::vector<Path> journalsIn(const Path& folder);

/// Returns once the entries are on disk.
void appendToJournal(const Path& file, const std::vector<Json>& entries);
/// The entries, oldest first; none if the file is absent. A line that a crash cut short was never reported as saved,
/// so it is skipped. Any other damage is refused.
std::vector<Json> readJournal(const Path& file);

template <typename Entry>
std::vector<Entry> readJournalAs(const Path& file) {
    return fromJson<std::vector<Entry>>(readJournal(file), file.filename().string());
}

} // namespace gatehouse
