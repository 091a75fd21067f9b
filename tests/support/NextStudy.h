// Starts the study that follows another, with nothing new in its plan.
#pragma once

#include "core/study/Lifecycle.h"

namespace gatehouse::test {

inline void newStudyFrom(const Kind& kind, const Study& from, const Path& folder, Job& job) {
    const Handover handover = handoverOf(kind, from, job);
    writeNextStudy(from, handover, handover.plan, folder);
}

} // namespace gatehouse::test
