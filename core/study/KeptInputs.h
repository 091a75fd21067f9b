// Copies of the inputs that a ruling rests on, so that next week's exports may overwrite this week's. They are found by
// their hashes, and kept out of git and out of the ledger.
#pragma once

#include "core/ledger/StudyWriter.h"

namespace gatehouse {

constexpr const char* keptInputsFolder = "kept-inputs";

/// Commits a person's ruling or review, and only then copies the inputs: a full disk may cost a copy, never the ruling.
Event commitRuling(StudyWriter& writer, Event event, std::vector<Output> outputs, Time time = timeNow());
/// Copies each input of the latest report that is still as it was locked, and has no sound copy yet. Never refuses:
/// `checkLocks` names what could not be copied.
void keepInputs(const Study& study);

/// Where the copy of an input with that hash lies, if there is one.
Path keptInputPath(const Path& study, const std::string& sha256);
/// Nothing unless a copy is there and has that hash.
std::optional<QByteArray> readKeptInput(const Path& study, const std::string& sha256);

/// Part of the detail of an event that locks a report.
struct UnhashedInputs {
    /// With the cause of each.
    std::map<std::string, std::string> unreadable;

    void jsonFields(auto& field) { field.ifAny("unreadable", unreadable); }
};

/// Those of the latest report.
UnhashedInputs unhashedInputsOf(const Study& study);

/// Where the report's plan looks for its inputs today.
Inputs::Locator liveInputsOf(const Study& study, const Report& report);
/// Finds them as they were: a sound copy before the live file, and nothing that came or was repaired after the report.
Inputs::Locator lockedInputsOf(const Study& study, const Report& report);

} // namespace gatehouse
