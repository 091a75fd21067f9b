// Numbers that the score and compare commands show on a sweep's rows, outside any report.
#pragma once

#include "core/data/TableSpec.h"
#include "core/io/Files.h"
#include "core/io/Job.h"
#include "core/io/Problem.h"
#include "core/io/StringIndex.h"

namespace gatehouse::sweep {

struct Data;

/// One column on the rows of a key.
struct ScoredRows {
    std::string file;
    const StringIndex& ids;
    std::span<const std::uint8_t> positive;
    std::span<const double> scores;
    /// The file of the ids, and what was stripped from them.
    Path key;
    IdRules stripped;
    std::string command = "score";
};

/// The folder of the sweep that the file lies inside; empty if there is none.
Path sweepAround(const Path& file);

/// Call it before any number is shown. Refuses rows that the study, or one beside it, holds back. Returns a note on
/// what was recorded, or a warning if the study cannot be written to.
Problem recordOutsideLook(const Path& location, const ScoredRows& scored, Job& job);
/// The same for every column of compare's items, whose plan names files as they lie from the working folder.
Problem recordOutsideLook(const Path& location, const Data& compared, Job& job);

} // namespace gatehouse::sweep
