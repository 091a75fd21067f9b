// Steps that the tests of one study after another share.
#pragma once

#include "core/catalog/Kinds.h"
#include "core/intake/next/Successor.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

inline Successor successorOf(const Path& from, const std::vector<Path>& exports = {}, const Answers& answers = {}) {
    Job job;
    const Study study(from);
    const auto earlier = std::make_shared<Groundwork>(kindOf(study), study, job);
    const Survey survey = earlier->survey(exports, job);
    return {earlier, survey, {answers}};
}

inline Path draftAfter(const Path& from, const std::vector<Path>& exports = {}, const Answers& answers = {},
                       bool mends = false) {
    Job job;
    return successorOf(from, exports, answers).create(mends, job);
}

inline Report freezeAndRun(const Path& study) {
    Job job;
    freeze(kindOf(Study(study)), study, "Owner", "", job);
    return run(kindOf(Study(study)), study, job).report;
}

inline void keepIn(const Path& study) {
    sweep::keep(study, {"Owner", Study(study).recordedHash(reportFile)});
}

inline Problems verifiedAt(const Path& study) {
    Job job;
    return verify(kindOf(Study(study)), Study(study), job);
}

/// Holds back all of "hold", or a share of it, and judges on what is left.
inline void holdRowsBack(SmallSweep& sweep, bool byShare) {
    sweep.remove("/populations/hold/resample");
    if (byShare) {
        sweep.set("/populations/hold/hold_back", R"({"name": "final", "share": 0.4, "seed": 1})");
    } else {
        sweep.set("/populations/hold/role", R"("held_back")");
        sweep.set("/gates/gain/rules", R"({"fit": "delta.fit.even >= 0.1"})");
    }
    sweep.set("/gates/last",
              fmt::format(R"({{"rules": {{"gain": "delta.{}.even > 0"}}}})", byShare ? "final" : "hold"));
    sweep.set("/decision", R"({"lowest": "fit.even", "confirm": ["last"]})");
}

} // namespace gatehouse::test
