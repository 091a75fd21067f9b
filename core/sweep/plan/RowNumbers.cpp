#include "core/sweep/plan/RowNumbers.h"

#include "core/data/RowPairing.h"

namespace gatehouse::sweep {

void allowRowNumbers(Plan& plan) {
    for (PopulationSpec& spec : plan.populations) {
        spec.rows.numbersByFile = true;
        spec.rows.standsAlone = std::ranges::all_of(plan.columns, [&](const ColumnSpec& column) {
            return spec.isInline ? !column.hasFileFor(spec.name)
                                 : haveSameRows(column.tableFor(spec.exportedAs()), spec.rows);
        });
    }
    const auto allow = [&](TableSpec& table) {
        table.numbersByFile = true;
        table.standsAlone = std::ranges::any_of(plan.populations, [&](const PopulationSpec& spec) {
            return spec.rows.standsAlone && haveSameRows(table, spec.rows);
        });
    };
    for (ColumnSpec& column : plan.columns) {
        allow(column.table);
        for (auto& [population, table] : column.replacements) {
            allow(table);
        }
    }
}

} // namespace gatehouse::sweep
