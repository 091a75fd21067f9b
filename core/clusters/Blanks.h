// What R, pandas, spreadsheets and databases write in a cell that holds nothing.
#pragma once

#include "core/io/Text.h"

#include <array>

namespace gatehouse::clusters {

/// `cell`, or "" if it only says that it is empty.
inline std::string_view unlessBlank(std::string_view cell) {
    constexpr std::array<std::string_view, 12> blanks{"NA",  "<NA>", "N/A",  "n/a",  "#N/A", "NaN",
                                                      "nan", "NAN",  "None", "null", "NULL", "\\N"};
    return contains(blanks, cell) ? "" : cell;
}

} // namespace gatehouse::clusters
