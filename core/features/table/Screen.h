// What a feature screen's report says beyond its rows: the families, the groups and the flags.
#pragma once

#include "core/report/Report.h"

namespace gatehouse::features {

struct Family {
    std::string name;
    /// Positions among the report's rows.
    std::vector<std::size_t> columns;
    std::size_t passing = 0;

    bool survives() const { return passing > 0; }
};

struct Screen {
    /// In the order of their first columns.
    std::vector<Family> families;
    /// The field that names the generators, and its values.
    std::string generatorField;
    Names generators;
    Names flags;
    /// By row: whether the plan put the column in its family, which is otherwise only a guess.
    std::vector<bool> declared;
};

/// `{"NAME": {"survives", "passing", "columns"}}`.
Json toJson(const std::vector<Family>& families, const std::vector<Row>& rows);
Screen screenOf(const Report& report);

} // namespace gatehouse::features
