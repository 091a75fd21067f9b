// A key's fields, cut into the values that a search combines.
#pragma once

#include "core/stats/SliceSearch.h"
#include "core/sweep/readouts/KeyColumns.h"

namespace gatehouse::sweep {

struct KeyCuts {
    /// Rows count from the population's start.
    std::vector<SearchedField> fields;
    /// By field and value.
    std::vector<std::vector<FieldTerm>> terms;
    Names names;
};

/// Texts and a few distinct numbers are values as they stand. Other numbers are cut into the fifths of `rows`. The
/// field of the plan's groups is left out, since one group alone can never stand out from chance.
KeyCuts cutsOf(std::vector<KeyColumn> columns, const PopulationSpec& spec, const Indexes& rows);

} // namespace gatehouse::sweep
