#include "core/io/TableReader.h"

#include "core/io/Cells.h"
#include "core/io/Limits.h"
#include "core/io/MarkSurvey.h"
#include "core/io/Problem.h"

namespace gatehouse {

bool isRowIndex(std::string_view field) {
    return field.empty() || field.starts_with("Unnamed: ");
}

TableReader::TableReader(const QByteArray& bytes, std::string name, const TableLayout& layout)
    : name_(std::move(name)), source_(openRows(bytes, name_, layout)), fields_(source_->fields), width_(fields_.size()),
      decimalMarks_(source_->decimalMarks) {
    for (const std::string& field : layout.pair) {
        pairFields_.push_back(require(field));
    }
    if (!pairFields_.empty()) {
        fields_.emplace_back("id");
    }
    decimalMarks_.resize(fields_.size());
    const auto rowsAhead = [ahead = std::shared_ptr(source_->copy())] { return ahead->next(); };
    survey_ = std::make_unique<MarkSurvey>(rowsAhead, fields_.size(), source_->separator);
}

TableReader::~TableReader() = default;

std::optional<std::size_t> TableReader::find(std::string_view field) const {
    const std::string wanted = folded(field);
    const auto matches = [&](const std::string& name) { return folded(name) == wanted; };
    const auto found = std::ranges::find_if(fields_, matches);
    if (found == fields_.end()) {
        return std::nullopt;
    }
    if (std::any_of(found + 1, fields_.end(), matches)) {
        throw Refusal(name_, fmt::format("two fields are called {}. Rename one.", inQuotes(field)));
    }
    return static_cast<std::size_t>(found - fields_.begin());
}

std::size_t TableReader::require(std::string_view field) const {
    if (const auto found = find(field)) {
        return *found;
    }
    const std::string nearest = suggestion(field, fields_);
    Names shown;
    std::ranges::transform(fields_, std::back_inserter(shown), inQuotes);
    throw Refusal(name_,
                  fmt::format("has no field {}; its fields are {}.{}", inQuotes(field), listed(shown),
                              nearest.empty() ? " Name the field in the plan, or give \"header\" if the file has none."
                                              : nearest));
}

bool TableReader::next() {
    cells_ = source_->next();
    if (cells_.empty()) {
        source_->line = 0;
        return false;
    }
    if (cells_.size() < width_ || !std::ranges::all_of(cells_.subspan(width_), std::ranges::empty)) {
        refuse(fmt::format("this row has {} and the header has {}. Complete the row, or put quotes around cells that "
                           "hold the separator.",
                           counted(cells_.size(), "cell"), width_));
    }
    if (++rowsRead_ > limits::rows) {
        refuse(fmt::format("has more than the limit of {}.", counted(limits::rows, "row")));
    }
    if (!pairFields_.empty()) {
        joinPair();
    }
    return true;
}

void TableReader::joinPair() {
    cellsWithPair_.assign(cells_.data(), cells_.data() + width_);
    pairId_.clear();
    for (const std::size_t field : pairFields_) {
        pairId_.append(pairId_.empty() ? "" : " ").append(cells_[field]);
    }
    cellsWithPair_.push_back(pairId_);
    cells_ = cellsWithPair_;
}

bool TableReader::readAnyNumber(std::size_t field, double& number) {
    const std::string_view text = cell(field);
    const auto written = writtenNumber(text);
    if (!written) {
        return false;
    }
    number = written->value;
    char& known = decimalMarks_[field];
    if (written->mark == 0 || written->mark == known) {
        return true;
    }
    const bool doubtful = written->form == WrittenNumber::Form::Doubtful;
    const auto mark = doubtful ? survey_->decimalMarkOf(field, written->mark) : written->mark;
    if (!mark || (known != 0 && known != *mark)) {
        refuse(fmt::format(
            "{} in {}{}", inQuotes(text), inQuotes(fields_[field]),
            mark ? " has another decimal mark than the numbers above it. Save them all with the same mark, and "
                   "without thousands separators."
                 : " could have decimals or thousands, and the file does not settle which. Save it with commas "
                   "between its cells, decimal points and no thousands separators."));
    }
    known = *mark;
    return known == written->mark || parseNumber(replacedAll(text, {&written->mark, 1}, ""), number);
}

void TableReader::refuse(const std::string& message) const {
    throw Refusal(name_, message, line());
}

} // namespace gatehouse
