// From a sweep's loaded inputs to its report.
#pragma once

#include "core/study/Kind.h"
#include "core/sweep/data/Data.h"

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

    std::vector<Column> columns;
    std::map<std::string, std::size_t> unlabelledRows;

    void jsonFields(auto& field) {
        field.byName("score_columns", columns);
        field.ifAny("unlabelled_rows", unlabelledRows);
    }
};

Computation computeReport(const Data& data, const Basis& basis, Job& job);

} // namespace gatehouse::sweep
