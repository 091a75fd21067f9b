// From a sweep's loaded inputs to its report.
#pragma once

#include "core/sweep/table/Confirmation.h"

namespace gatehouse::sweep {

/// A sweep's own keys in report.json.
struct ReportDetails {
    struct Column {
        std::string name;
        std::size_t ignoredIds = 0;
        /// Why, if it is.
        std::string unusable;

        void jsonFields(auto& field) {
            field.ifAny("unusable", unusable);
            if (unusable.empty()) {
                field("ignored_ids", ignoredIds);
            }
        }
    };

    struct RowCount {
        std::string name;
        std::size_t rows = 0;

        friend void to_json(Json& json, const RowCount& count) { json = count.rows; }
        friend void from_json(const Json& json, RowCount& count) { json.get_to(count.rows); }
    };

    std::vector<Column> columns;
    /// By population, in the plan's order.
    std::vector<RowCount> unlabelledRows;
    std::optional<HeldBack> heldBack;

    void jsonFields(auto& field) {
        field.byName("score_columns", columns);
        if (!unlabelledRows.empty() || std::is_same_v<decltype(field), FieldReader&>) { // written only if there are any
            field.byName("unlabelled_rows", unlabelledRows);
        }
        field.ifAny("held_back", heldBack);
    }
};

/// `data` has no held-back rows. Those are loaded only if the history holds their read, and refused unless the plan and
/// the inputs are that read's.
Computation computeReport(const Data& data, const Basis& basis, Job& job);

} // namespace gatehouse::sweep
