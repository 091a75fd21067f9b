#include "core/features/table/Screen.h"

namespace gatehouse::features {

Json toJson(const std::vector<Family>& families, const std::vector<Row>& rows) {
    Json json = Json::object();
    for (const Family& family : families) {
        Names columns;
        for (const std::size_t column : family.columns) {
            columns.push_back(rows[column].name);
        }
        appendMember(json, family.name,
                     {{"survives", family.survives()}, {"passing", family.passing}, {"columns", columns}});
    }
    return json;
}

Screen screenOf(const Report& report) {
    StringIndex rows;
    for (const Row& row : report.rows) {
        rows.add(row.name);
    }
    const Json& generators = report.details.at("generators");
    Screen screen{.generatorField = textOf(generators, "field"), .flags = report.details.at("flags")};
    for (const auto& [name, count] : generators.at("rows").items()) {
        screen.generators.push_back(name);
    }
    for (const auto& [name, json] : report.details.at("families").items()) {
        Family& family = screen.families.emplace_back(Family{.name = name, .passing = json.at("passing")});
        for (const Json& column : json.at("columns")) {
            family.columns.push_back(rows.find(column.get<std::string>()));
            if (family.columns.back() == StringIndex::none) {
                throw Refusal(reportFile, "is damaged: a family lists a column that is not a row.");
            }
        }
    }
    screen.declared.resize(report.rows.size());
    for (const Json& column : memberOf(report.details, "in_declared_families")) {
        if (const std::uint32_t row = rows.find(column.get<std::string>()); row != StringIndex::none) {
            screen.declared[row] = true;
        }
    }
    return screen;
}

} // namespace gatehouse::features
