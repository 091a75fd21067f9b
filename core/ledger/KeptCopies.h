// The kept copies of recorded files. Each report repeats most of the one before, so a long study's later reports are
// kept as their changes from an earlier one. Otherwise its folder would grow with the square of its rounds.
#pragma once

#include "core/ledger/StudyWriter.h"

#include <deque>

namespace gatehouse {

/// Where the copy lies if it is kept as changes, relative to the study.
std::string keptChangesName(const std::string& file, const std::string& sha256);

/// Quickest when asked for a file's versions in the ledger's order.
class KeptCopies {
public:
    explicit KeptCopies(const Study& study) : study_(study) {}

    /// The file that holds that copy, whole or as changes; the whole one's name if neither is there.
    std::string nameOf(const std::string& file, const std::string& sha256) const;
    /// Nothing if the copy, or one that it rests on, is absent or has changed.
    std::optional<std::string> text(const std::string& file, const std::string& sha256);
    /// The changes to keep for a new version, unless it is to be kept whole.
    std::optional<std::string> changesFor(const Output& output, const std::string& sha256);

private:
    /// As it is on disk or among the recent ones, unchecked.
    std::optional<std::string> whole(const std::string& file, const std::string& sha256) const;
    std::optional<std::string> rebuilt(const std::string& file, std::string sha256) const;

    const Study& study_;
    /// The last few that were rebuilt, by hash.
    std::deque<std::pair<std::string, std::string>> recent_;
};

} // namespace gatehouse
