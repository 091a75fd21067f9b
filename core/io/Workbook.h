// The sheets of an .xlsx workbook, as comma-separated text.
#pragma once

#include "core/io/Text.h"

#include <QByteArray>

namespace gatehouse {

struct Worksheet {
    std::string name;
    /// A line to each row. Formulas have their saved results, and dates are the day numbers that the file holds.
    QByteArray text;
    /// By column: '.' where a cell holds a number with decimals, and otherwise 0.
    std::vector<char> decimalMarks;
};

bool isZip(const QByteArray& bytes);

/// Those that are shown and hold something; or, if `wanted` names one, all of them, with only that one's text.
/// Refuses any other zip archive, and a damaged workbook.
std::vector<Worksheet> readWorkbook(const QByteArray& bytes, const std::string& name, const std::string& wanted);

} // namespace gatehouse
