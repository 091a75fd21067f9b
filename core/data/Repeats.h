// Tells a row that merely repeats an earlier one from two different rows with one id.
#pragma once

#include "core/data/TableSpec.h"
#include "core/io/StringIndex.h"

namespace gatehouse {

/// Reads the table again when it is first asked, so that one without repeats costs nothing.
class Repeats {
public:
    /// Rows must agree in `compared`; if that is empty, in every field but a row index.
    Repeats(const TableReader& table, std::size_t idField, const IdRules& rules,
            std::vector<std::size_t> compared = {});

    /// Whether all rows with this id spell it alike, and agree.
    bool agree(std::string_view id);
    /// What to do about an id whose rows do not, in a sentence that loses none of them.
    std::string advice(std::string_view id) const;

private:
    const TableReader& table_;
    std::size_t idField_;
    const IdRules& rules_;
    std::vector<std::size_t> compared_;
    std::optional<StringIndex> clashing_;
};

} // namespace gatehouse
