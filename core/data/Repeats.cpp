#include "core/data/Repeats.h"

#include "core/io/Cells.h"

namespace gatehouse {

Repeats::Repeats(const TableReader& table, std::size_t idField, const IdRules& rules, std::vector<std::size_t> compared)
    : table_(table), idField_(idField), rules_(rules), compared_(std::move(compared)) {}

bool Repeats::agree(std::string_view id) {
    if (!clashing_) {
        std::vector<std::size_t> fields = compared_;
        for (std::size_t field = 0; compared_.empty() && field < table_.fields().size(); ++field) {
            if (!isRowIndex(table_.fields()[field])) {
                fields.push_back(field);
            }
        }
        clashing_.emplace();
        StringIndex ids;
        StringList firstCells;
        std::string cells;
        for (TableReader rows = table_.again(); rows.next();) {
            cells = rows.cell(idField_);
            for (const std::size_t field : fields) {
                cells.append(1, '\0').append(rows.cell(field));
            }
            const std::uint32_t number = ids.add(rules_.of(rows, idField_));
            if (number == firstCells.size()) {
                firstCells.add(cells);
            } else if (firstCells[number] != cells) {
                clashing_->add(ids[number]);
            }
        }
    }
    return clashing_->find(id) == StringIndex::none;
}

std::string Repeats::advice(std::string_view id) const {
    const auto parts = table_.partsOf(idField_);
    const Names& fields = table_.fields();
    Names first;
    for (TableReader rows = table_.again(); rows.next();) {
        if (rules_.of(rows, idField_) != id) {
            continue;
        }
        for (std::size_t field = 0; first.size() < fields.size(); ++field) {
            first.emplace_back(rows.cell(field));
        }
        if (first[idField_] != rows.cell(idField_)) {
            return "The file tells them apart, so strip or replace less of its ids.";
        }
        for (std::size_t field = 0; field < fields.size() && !rows.isMade(field); ++field) {
            const auto number = writtenNumber(first[field]);
            if (first[field] == rows.cell(field) || contains(compared_, field) || isRowIndex(fields[field]) ||
                (number && number->form != WrittenNumber::Form::Whole)) {
                continue;
            }
            Names whole = parts.empty() ? Names{fields[idField_]} : Names{};
            std::ranges::transform(parts, std::back_inserter(whole), [&](std::size_t part) { return fields[part]; });
            whole.push_back(fields[field]);
            if (table_.hints() == HintFor::File) {
                return fmt::format("Its rows differ in {}. If that is part of the id, export the two as one field.",
                                   inQuotes(fields[field]));
            }
            return fmt::format("Its rows differ in {}. If that is part of the id, give {}.", inQuotes(fields[field]),
                               table_.hints() == HintFor::Plan
                                   ? R"("id": )" + replacedAll(compactJson(whole), R"(",")", R"(", ")")
                                   : "--id-field " + shellWord(joined(whole, ",")));
        }
    }
    return "Export one row for each id.";
}

} // namespace gatehouse
