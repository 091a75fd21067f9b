#include "core/data/RowPairing.h"

#include "core/io/Cells.h"
#include "core/io/StringIndex.h"

namespace gatehouse {
namespace {

bool sameLabel(std::string_view a, std::string_view b, const Classes& classes) {
    const auto bothIn = [&](const Names& side) { return spelledAmong(side, a) && spelledAmong(side, b); };
    return sameCell(a, b) || (meansNoName(a) && meansNoName(b)) || bothIn(classes.positive) || bothIn(classes.negative);
}

/// A field that both tables have.
struct SharedField {
    std::size_t ofKey = 0;
    std::size_t own = 0;
    /// Numbers in another order, such as ranks, say nothing of the rows unless they are called ids.
    bool isCalledId = false;
    /// From 1; 0 while the tables agree.
    std::size_t firstDifference = 0;
};

/// Without those that are measured, and without an index, which is often counted afresh.
std::vector<SharedField> sharedFields(const TableReader& rows, const TableReader& table, const Names& measured,
                                      const FieldNames& ofKey) {
    std::vector<SharedField> shared;
    Names own;
    std::ranges::transform(table.fields(), std::back_inserter(own),
                           [](const std::string& name) { return folded(name); });
    for (std::size_t i = 0; i < rows.fields().size() && !rows.isMade(i); ++i) {
        const std::string name = folded(rows.fields()[i]);
        const auto at = static_cast<std::size_t>(std::ranges::find(own, name) - own.begin());
        if (!table.isMade(at) && !isRowIndex(rows.fields()[i]) && !spelledAmong(measured, name) &&
            name != folded(ofKey.label)) {
            shared.push_back({i, at, name == "id" || name.ends_with("_id") || name == folded(ofKey.id)});
        }
    }
    return shared;
}

/// Whether the field tells all rows apart, by the same values in both tables. They have equally many rows.
bool holdsTheSameIds(const TableReader& keyRows, const TableReader& ownRows, const SharedField& field,
                     const IdRules& rules) {
    StringIndex ids;
    for (TableReader rows = keyRows.again(); rows.next();) {
        const std::string_view id = rules.of(rows, field.ofKey);
        if (const std::uint32_t known = ids.size(); ids.add(id) != known || (!field.isCalledId && parseNumber(id))) {
            return false;
        }
    }
    std::vector<bool> met(ids.size());
    for (TableReader rows = ownRows.again(); rows.next();) {
        const std::uint32_t number = ids.find(rules.of(rows, field.own));
        if (number == StringIndex::none || met[number]) {
            return false;
        }
        met[number] = true;
    }
    return true;
}

void refuseOtherOrder(const TableReader& rows, const TableReader& table, const Names& measured, const KeyTable& key) {
    std::vector<SharedField> shared = sharedFields(rows, table, measured, key.spec.fields);
    if (shared.empty()) {
        return;
    }
    TableReader theirs = rows.again();
    TableReader ours = table.again();
    for (std::size_t row = 1; theirs.next() && ours.next(); ++row) {
        for (SharedField& field : shared) {
            if (field.firstDifference == 0 && key.ids.of(theirs, field.ofKey) != key.ids.of(ours, field.own)) {
                field.firstDifference = row;
            }
        }
    }
    for (const SharedField& field : shared) {
        if (field.firstDifference > 0 && holdsTheSameIds(rows, table, field, key.ids)) {
            throw Refusal(table.name(),
                          fmt::format("has the same values of {} as {}, but in another order from row {}, so they "
                                      "cannot pair by row. Join them by that field, or export both in the same order.",
                                      inQuotes(table.fields()[field.own]), key.spec.file, field.firstDifference));
        }
    }
}

} // namespace

bool haveSameRows(const TableSpec& a, const TableSpec& b) {
    return a.file == b.file && a.header == b.header && a.options.sheet == b.options.sheet &&
           a.options.list == b.options.list;
}

TableReader openBeside(const TableSpec& spec, const QByteArray& bytes, const Names& expected, const KeyTable& key) {
    const std::string& label = key.spec.fields.label;
    TableReader rows =
        key.spec.open(key.bytes, key.classes == nullptr ? Names{key.spec.fields.id} : Names{key.spec.fields.id, label});
    TableReader table = spec.open(bytes, expected);
    const std::size_t idField = rows.require(key.spec.fields.id);
    const auto keyLabel = key.classes == nullptr ? std::nullopt : rows.find(label);
    const auto ownLabel = table.find(label) ? table.find(label) : table.find(spec.fields.label);
    const auto ids = std::make_shared<StringList>();
    std::size_t count = 0;
    std::optional<std::size_t> firstClash;
    while (rows.next()) {
        ids->add(key.ids.of(rows, idField));
        if (count + 1 == ids->size() && table.next()) {
            ++count;
            if (!firstClash && keyLabel && ownLabel &&
                !sameLabel(rows.cell(*keyLabel), table.cell(*ownLabel), *key.classes)) {
                firstClash = count;
            }
        }
    }
    while (table.next()) {
        ++count;
    }
    if (count != ids->size()) {
        throw Refusal(spec.file, fmt::format("has {} and {} has {}, so they cannot pair by row. Export a row for each, "
                                             "with NA for a gap, or give both files ids.",
                                             counted(count, "row"), key.spec.file, counted(ids->size(), "row")));
    }
    if (firstClash) {
        throw Refusal(spec.file,
                      fmt::format("its label in row {} is not that of {}, so they cannot pair by row. Export "
                                  "both in the same order and with the same labels, or give both files ids.",
                                  *firstClash, key.spec.file));
    }
    refuseOtherOrder(rows, table, expected, key);
    return spec.open(bytes, expected, ids);
}

} // namespace gatehouse
