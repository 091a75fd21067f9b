#include "core/io/MarkSurvey.h"

#include "core/io/Cells.h"

#include <algorithm>

namespace gatehouse {

void MarkSurvey::Field::note(std::string_view cell) {
    if (meansMissing(cell)) {
        return;
    }
    const auto number = writtenNumber(cell);
    if (!number) {
        text = true;
    } else if (number->form == WrittenNumber::Form::Whole) {
        wholeNumbers = wholeNumbers || number->value != 0;
    } else {
        (number->form == WrittenNumber::Form::Doubtful ? doubtful : certain).add(number->mark);
        grouped = grouped || number->form == WrittenNumber::Form::Grouped;
    }
}

void MarkSurvey::readRow() {
    const std::span<const std::string_view> cells = rows_();
    for (std::size_t field = 0; field < std::min(cells.size(), fields_.size()); ++field) {
        fields_[field].note(cells[field]);
    }
    if (cells.empty()) {
        ofTable_ = Marks{};
        for (const Field& field : fields_) {
            if (const auto mark = field.certain.only(); mark && !field.text) {
                ofTable_->add(*mark);
            }
        }
    }
}

// The field's other numbers settle it, or else the table's other fields: beside 0,5, the number 1.234 is 1234.
std::optional<char> MarkSurvey::decimalMarkOf(std::size_t field, char mark) {
    const Field& own = fields_[field];
    while (!own.certain.has(mark) && !ofTable_) {
        readRow();
    }
    if (own.certain.has(mark)) {
        return mark;
    }
    if (own.certain.only()) { // among 2,5 and 0,75, a lone 1.500 may have been typed by hand
        return own.grouped ? own.certain.only() : std::nullopt;
    }
    if (!own.doubtful.only()) {
        return std::nullopt;
    }
    if (ofTable_->only()) {
        return ofTable_->only();
    }
    // Programs write points, and spreadsheets separate with semicolons where the comma is the decimal mark.
    if (mark == '.' && !ofTable_->comma && separator_ != ';' && separator_ != '\t') {
        return mark;
    }
    // Without whole numbers beside them, either reading keeps the numbers in order.
    return !own.wholeNumbers && (mark == '.' || separator_ == ';') ? std::optional(mark) : std::nullopt;
}

} // namespace gatehouse
