// A whole study with its inputs as one zip. A manifest maps the plan's input names to entries, so the frozen plan stays
// as it is.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

/// `report` is the locked one. Refuses a study with a broken lock, or one that its kind holds back.
QByteArray packageOf(const Kind& kind, const Study& study, const Report& report, Job& job);
/// Refuses a file that is no zip.
bool isPackage(const Path& file);
/// Into a new or empty folder, whole or not at all.
void unpackPackage(const Path& package, const Path& folder, Job& job);
/// Gives a study that follows an unpacked package the same inputs and `more`, and the same confinement to them.
void copyPackagedInputs(const Study& from, const Path& folder, const std::map<std::string, Path>& more);

} // namespace gatehouse
