// What a feature screen's report says beyond its rows: the families, the groups and the flags.
#pragma once

#include "core/report/Report.h"

namespace gatehouse::features {

struct Family {
    std::string name;
    Names columnNames;
    /// Their positions among the report's rows.
    std::vector<std::size_t> columns;
    std::size_t passing = 0;

    bool survives() const { return passing > 0; }
    void jsonFields(auto& field) {
        field.derived("survives", [&] { return survives(); });
        field("passing", passing);
        field("columns", columnNames);
    }
};

/// The generators or the sources.
struct GroupSizes {
    struct Size {
        std::string name;
        std::size_t rows = 0;

        friend void to_json(Json& json, const Size& size) { json = size.rows; }
        friend void from_json(const Json& json, Size& size) { json.get_to(size.rows); }
    };

    /// The field that names them.
    std::string fieldName;
    std::vector<Size> sizes;

    void jsonFields(auto& field) {
        field("field", fieldName);
        field.byName("rows", sizes);
    }
};

struct Screen {
    GroupSizes generators;
    GroupSizes sources;
    std::size_t twinRows = 0;
    std::size_t unlabelledRows = 0;
    Names flags;
    /// In the order of their first columns.
    std::vector<Family> families;
    /// The columns that the plan put in their families, which are otherwise only a guess.
    Names declared;

    void jsonFields(auto& field) {
        field("generators", generators);
        field("sources", sources);
        field("twin_rows", twinRows);
        field("unlabelled_rows", unlabelledRows);
        field("flags", flags);
        field.byName("families", families);
        field("in_declared_families", declared);
    }
};

} // namespace gatehouse::features
