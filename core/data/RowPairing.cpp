#include "core/data/RowPairing.h"

#include "core/io/Cells.h"
#include "core/io/StringIndex.h"

namespace gatehouse {
namespace {

bool sameLabel(std::string_view a, std::string_view b, const Classes& classes) {
    const auto bothIn = [&](const Names& side) { return spelledAmong(side, a) && spelledAmong(side, b); };
    return sameCell(a, b) || (meansNoName(a) && meansNoName(b)) || bothIn(classes.positive) || bothIn(classes.negative);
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
    return spec.open(bytes, expected, ids);
}

} // namespace gatehouse
