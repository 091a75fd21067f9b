// `run` skips a sweep in which nothing has changed. Tests of what a second computation gives must force one.
#pragma once

#include "core/ledger/StudyWriter.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::test {

inline bool recomputesTheSame(const Kind& kind, const Path& folder, Job& job) {
    StudyWriter writer(folder);
    return !lockReport(kind, writer, {.type = runEvent}, {}, job).recorded;
}

} // namespace gatehouse::test
