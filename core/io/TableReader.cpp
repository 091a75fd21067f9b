#include "core/io/TableReader.h"

#include "core/io/Cells.h"
#include "core/io/Files.h"
#include "core/io/HeaderGuess.h"
#include "core/io/Json.h"
#include "core/io/MarkSurvey.h"
#include "core/io/Problem.h"

#include <unordered_map>

namespace gatehouse {
namespace {

std::string cellText(const Json& value) {
    if (value.is_null()) {
        return "";
    }
    return value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>())) : compactJson(value);
}

} // namespace

bool isRowIndex(std::string_view field) {
    return field.empty() || field.starts_with("Unnamed: ");
}

TableReader::TableReader(const QByteArray& bytes, std::string name, const TableLayout& layout)
    : name_(std::move(name)), text_(utf8Text(bytes, name_)) {
    const std::string_view text = trimmed(viewOf(text_));
    if (text.empty()) {
        throw Refusal(name_, "is empty. Export it again.");
    }
    // Counted first, since reading that many rows before refusing them would take gigabytes.
    if (text.size() > 2 * limits::rows && static_cast<std::size_t>(text_.count('\n')) > limits::rows) {
        throw Refusal(name_, fmt::format("has more than the limit of {}.", counted(limits::rows, "line")));
    }
    const std::string_view secondLine = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    if (text.starts_with('{') || (text.starts_with('[') && trimmed(text.substr(1)).starts_with('{'))) {
        readJsonLines();
    } else if (secondLine.starts_with("{\"") && text.find_first_of("#/`") == 0) {
        throw Refusal(name_, "is JSON Lines under a comment or a code fence. Remove that line.", 1);
    } else if (layout.header.empty()) {
        findHeaderLine(layout.expected);
    } else {
        useGivenHeader(layout.header);
    }
    if (records_) {
        cells_ = &records_->cells();
    }
    width_ = fields_.size();
    for (const std::string& field : layout.pair) {
        pairFields_.push_back(require(field));
    }
    if (!pairFields_.empty()) {
        fields_.emplace_back("id");
        cells_ = &cellsWithPair_;
    }
    decimalMarks_.resize(fields_.size());
    prepareSurvey();
}

TableReader::~TableReader() = default;

void TableReader::readJsonLines() {
    std::unordered_map<std::string, std::size_t> indexOfField;
    const auto addRow = [&](const Json& object) {
        if (!object.is_object()) {
            refuse("each line of JSON Lines, or item of a JSON list, must be an object, {…}.");
        }
        JsonRow& row = jsonRows_.emplace_back(JsonRow{.line = line_});
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
            const auto [entry, isNew] = indexOfField.try_emplace(key, fields_.size());
            if (isNew) {
                fields_.push_back(key);
                decimalMarks_.push_back(0);
            }
            if (value.is_number_float()) {
                decimalMarks_[entry->second] = '.';
            }
            row.cells.emplace_back(entry->second, cellText(value));
        }
        if (fields_.size() > limits::fields) {
            refuse(fmt::format("has more than the limit of {}.", counted(limits::fields, "field")));
        }
    };
    if (trimmed(viewOf(text_)).starts_with('[')) {
        std::ranges::for_each(parseJson(viewOf(text_), name_), addRow);
    } else {
        for (const std::string_view text : linesOf(viewOf(text_))) {
            ++line_;
            if (!trimmed(text).empty()) {
                addRow(parseJson(text, name_, nullptr, line_));
            }
        }
    }
    jsonCells_.resize(fields_.size());
    line_ = 0;
}

void TableReader::findHeaderLine(const Names& expected) {
    const HeaderGuess header = likeliestHeader(viewOf(text_), expected);
    records_.emplace(viewOf(text_), header.separator, name_);
    for (std::size_t record = 0; record <= header.record; ++record) {
        records_->next();
    }
    line_ = records_->line();
    if (records_->cells().size() > limits::fields) {
        refuse(fmt::format("has more than the limit of {}.", counted(limits::fields, "field")));
    }
    fields_.assign(records_->cells().begin(), records_->cells().end());
}

void TableReader::useGivenHeader(const Names& header) {
    fields_ = header;
    for (const char separator : separators) {
        const auto guesses = guessHeaders(viewOf(text_), separator, header);
        if (!guesses.empty() && guesses.front().width == header.size()) {
            records_.emplace(viewOf(text_), separator, name_);
            if (guesses.front().expectedFound == header.size()) {
                records_->next(); // the file has gained the very header that the plan supplies
            }
            return;
        }
    }
    throw Refusal(name_,
                  fmt::format("its first line does not split into the {} expected ({}). Remove any title line or row "
                              "numbers, write decimals with points, or name every field.",
                              counted(header.size(), "field"), listed(header)),
                  1);
}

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
    if (!(records_ ? nextRecord() : nextJsonRow())) {
        line_ = 0;
        return false;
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
    cellsWithPair_ = records_ ? records_->cells() : jsonCells_;
    cellsWithPair_.resize(width_);
    pairId_.clear();
    for (const std::size_t field : pairFields_) {
        pairId_.append(pairId_.empty() ? "" : " ").append(cellsWithPair_[field]);
    }
    cellsWithPair_.push_back(pairId_);
}

bool TableReader::nextRecord() {
    if (!records_->next()) {
        return false;
    }
    line_ = records_->line();
    const auto& cells = records_->cells();
    const auto width = static_cast<std::ptrdiff_t>(width_);
    if (std::ssize(cells) < width || !std::all_of(cells.begin() + width, cells.end(), std::ranges::empty)) {
        refuse(fmt::format("this row has {} and the header has {}. Complete the row, or put quotes around cells that "
                           "hold the separator.",
                           counted(cells.size(), "cell"), width));
    }
    return true;
}

bool TableReader::nextJsonRow() {
    if (rowsRead_ > 0) {
        for (const auto& [field, text] : jsonRows_[rowsRead_ - 1].cells) {
            jsonCells_[field] = {};
        }
    }
    if (rowsRead_ == jsonRows_.size()) {
        return false;
    }
    line_ = jsonRows_[rowsRead_].line;
    for (const auto& [field, text] : jsonRows_[rowsRead_].cells) {
        jsonCells_[field] = text;
    }
    return true;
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

void TableReader::prepareSurvey() {
    if (records_) {
        const auto rows = [ahead = *records_]() mutable {
            return ahead.next() ? std::span(ahead.cells()) : std::span<const std::string_view>();
        };
        survey_ = std::make_unique<MarkSurvey>(rows, fields_.size(), records_->separator());
        return;
    }
    const auto rows = [this, row = std::size_t{0}, cells = std::vector<std::string_view>()]() mutable {
        cells.assign(row < jsonRows_.size() ? width_ : 0, {});
        if (!cells.empty()) {
            for (const auto& [field, text] : jsonRows_[row++].cells) {
                cells[field] = text;
            }
        }
        return std::span<const std::string_view>(cells);
    };
    survey_ = std::make_unique<MarkSurvey>(rows, fields_.size(), '\0');
}

void TableReader::refuse(const std::string& message) const {
    throw Refusal(name_, message, line_);
}

} // namespace gatehouse
