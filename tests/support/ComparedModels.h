// Small sweeps with metrics whose every count can be worked out by hand. CURRENT is "old", and "new" its rival.
#pragma once

#include "core/study/Lifecycle.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {

class ComparedModels : public Scratch {
public:
    /// One nested file of 60 items, sliced by topic t0 to t2. Old is right on even ones, and new wrong on all of t0.
    void writeSolvers();
    /// 90 cats, dogs and foxes, paired by row. Old takes 12 cats for dogs and new 2; new takes 5 foxes for cats; both
    /// take 4 dogs for foxes.
    void writeClassifiers();
    /// 30 clips of six words. Old drops the first i % 3 of them, and new gets four wrong in every tenth clip.
    void writeTranscribers();

    Path study() const { return path() / "study"; }
    void savePlan() const;
    Report lock() const;

    Json plan;

private:
    void startPlan(const std::string& own, const std::string& gain);
};

} // namespace gatehouse::test
