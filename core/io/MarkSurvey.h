// Settles whether 1.234 or 1,234 has decimals or thousands, by reading ahead in its table only as far as that takes.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gatehouse {

class MarkSurvey {
public:
    /// Gives each row of the table in turn, and then no cells.
    using Rows = std::function<std::span<const std::string_view>()>;

    /// `separator` is 0 for JSON.
    MarkSurvey(Rows rows, std::size_t fields, char separator)
        : rows_(std::move(rows)), fields_(fields), separator_(separator) {}

    /// The decimal mark of a field that has a doubtful number with `mark`; nothing if the table does not settle it.
    std::optional<char> decimalMarkOf(std::size_t field, char mark);

private:
    struct Marks {
        bool point = false;
        bool comma = false;

        void add(char mark) { (mark == '.' ? point : comma) = true; }
        bool has(char mark) const { return mark == '.' ? point : comma; }
        std::optional<char> only() const { return point == comma ? std::nullopt : std::optional(point ? '.' : ','); }
    };
    struct Field {
        Marks certain;
        Marks doubtful;
        bool grouped = false;
        /// Other than 0, which is the same in either reading.
        bool wholeNumbers = false;
        bool text = false;

        void note(std::string_view cell);
    };

    void readRow();

    Rows rows_;
    std::vector<Field> fields_;
    char separator_;
    /// Of the fields that hold only numbers, once every row has been read.
    std::optional<Marks> ofTable_;
};

} // namespace gatehouse
