// Finds the key's row that an id is likely to mean, whatever its outer folders and its extension.
#pragma once

#include "core/io/StringIndex.h"
#include "core/sweep/assistant/Parts.h"

namespace gatehouse::sweep {

/// Spells out how a table's ids are read, for the survey's memo.
std::string readingOf(const TableSpec& spec);

/// Each row's id as written; of a pair, its last part. Empty if the rows have none.
const StringList& pathsOf(const Survey& survey, const TableSpec& spec, Job& job);

/// Some of a table's ids, as `pathsOf` gives them.
struct IdSample {
    Names ids;
    /// The first so many are evenly spaced, each standing for `stride` rows. Each of the rest is its folder's first.
    std::size_t drawn = 0;
    std::size_t stride = 1;
};

const IdSample& sampleOf(const Survey& survey, const TableSpec& spec, Job& job);

struct Twin {
    std::uint32_t row = 0;
    /// How much of their ends the two share, without extensions; 0 if there is no twin.
    std::size_t shared = 0;
    /// No other id there shares as much.
    bool isSure = false;
};

/// One to each id of the table's sample, among the key's rows with those values of its split field.
const std::vector<Twin>& twinsOf(const Survey& survey, const TableSpec& table, const DraftKey& key,
                                 const Names& splitValues, Job& job);

} // namespace gatehouse::sweep
