// Pairs two tables by the order of their rows, where one has no ids.
#pragma once

#include "core/data/PlanBasics.h"

namespace gatehouse {

/// Whether both name one table, whatever they take from it.
bool haveSameRows(const TableSpec& a, const TableSpec& b);

/// The table that says which rows there are.
struct KeyTable {
    const TableSpec& spec;
    QByteArray bytes;
    const IdRules& ids;
    /// Null if its label field holds no classes.
    const Classes* classes = nullptr;
};

/// Opens a table with `"id": null`, whose rows then have the ids of the key's. Refuses unless the two have equally many
/// rows and, where both hold the label, agree on it in every row.
TableReader openBeside(const TableSpec& spec, const QByteArray& bytes, const Names& expected, const KeyTable& key);

} // namespace gatehouse
