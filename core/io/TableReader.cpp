#include "core/io/TableReader.h"

#include "core/io/Cells.h"
#include "core/io/FieldCopies.h"
#include "core/io/HeaderGuess.h"
#include "core/io/Limits.h"
#include "core/io/MarkSurvey.h"
#include "core/io/Problem.h"
#include "core/io/StringIndex.h"

#include <cmath>

namespace gatehouse {

bool isRowIndex(std::string_view field) {
    return field.empty() || field.starts_with("Unnamed: ");
}

TableReader::TableReader(const QByteArray& bytes, const std::string& name, const TableLayout& layout)
    : TableReader(withoutCopies(openRows(bytes, name, layout)), name, layout) {}

TableReader::TableReader(std::unique_ptr<RowSource> source, std::string name, TableLayout layout)
    : name_(std::move(name)), layout_(std::move(layout)), source_(std::move(source)), start_(source_->copy()),
      fields_(source_->fields), width_(fields_.size()), decimalMarks_(source_->decimalMarks) {
    decimalMarks_.resize(width_);
    for (const std::string& field : layout_.pair) {
        pairFields_.push_back(require(field));
    }
    if (!pairFields_.empty()) {
        addField(layout_.pairName);
    }
    if (!layout_.numbered.empty() && !find(layout_.numbered)) {
        rowField_ = fields_.size();
        addField(layout_.numbered);
    }
    for (const DerivedField& derived : layout_.options.derived) {
        if (find(derived.name)) {
            throw Refusal(name_, fmt::format("has a field {} already. Give the derived one another name.",
                                             inQuotes(derived.name)));
        }
        std::vector<std::size_t>& from = derivedFrom_.emplace_back();
        for (const FieldTerm& term : derived.where.empty() ? std::vector<FieldTerm>{{derived.from}} : derived.where) {
            from.push_back(require(term.field));
        }
        addField(derived.name);
    }
    const auto rowsAhead = [ahead = std::shared_ptr(source_->copy())] { return ahead->next(); };
    survey_ = std::make_unique<MarkSurvey>(rowsAhead, fields_.size(), source_->separator);
}

TableReader::~TableReader() = default;

TableReader TableReader::again() const {
    return {start_->copy(), name_, layout_};
}

void TableReader::addField(const std::string& name) {
    fields_.push_back(name);
    decimalMarks_.push_back('.');
    madeCells_.emplace_back();
}

std::optional<std::size_t> TableReader::find(std::string_view field) const {
    const std::string wanted = folded(field);
    const auto matches = [&](const std::string& name) { return folded(name) == wanted; };
    const auto found = std::ranges::find_if(fields_, matches);
    if (found == fields_.end()) {
        const bool isFirst = !fields_.empty() && folded(withoutHash(fields_.front())) == wanted;
        return isFirst ? std::optional<std::size_t>(0) : std::nullopt;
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
    std::string advice = suggestion(field, fields_);
    if (advice.empty() && hints() != HintFor::Plan) {
        advice = " Give that name to the field that holds it.";
    } else if (advice.empty()) {
        advice = R"( Name the field in the plan, or give "header" if the file has none.)";
    }
    if (field == "id" && hints() == HintFor::Plan) {
        advice +=
            fmt::format(R"( {}"id": null numbers the rows, which then pair by their order.)",
                        !fields_.empty() && fields_.front().empty() ? R"("id": "" names the first field, and )" : "");
    }
    Names shown;
    std::ranges::transform(fields_, std::back_inserter(shown), inQuotes);
    throw Refusal(name_, fmt::format("has no field {}; its fields are {}.{}", inQuotes(field), listed(shown), advice));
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
    if (!madeCells_.empty()) {
        makeCells();
    }
    return true;
}

void TableReader::makeCells() {
    allCells_.assign(cells_.data(), cells_.data() + width_);
    allCells_.resize(fields_.size());
    cells_ = allCells_;
    std::size_t field = width_;
    if (!pairFields_.empty()) {
        std::string& id = madeCells_.front();
        id.clear();
        for (const std::size_t part : pairFields_) {
            id.append(id.empty() ? "" : " ").append(cell(part));
        }
        allCells_[field++] = id;
    }
    const auto put = [&](std::string text) {
        allCells_[field] = madeCells_[field - width_] = std::move(text);
        ++field;
    };
    if (rowField_) {
        const bool isNamed = layout_.rowIds && rowsRead_ <= layout_.rowIds->size();
        put(isNamed ? std::string((*layout_.rowIds)[rowsRead_ - 1]) : layout_.rowPrefix + std::to_string(rowsRead_));
    }
    for (std::size_t i = 0; i < derivedFrom_.size(); ++i) {
        put(derivedCell(layout_.options.derived[i], derivedFrom_[i]));
    }
}

std::string TableReader::derivedCell(const DerivedField& derived, std::span<const std::size_t> from) {
    for (std::size_t i = 0; i < derived.where.size(); ++i) {
        const FieldTerm& term = derived.where[i];
        const auto value = term.isRange() ? numberFor(derived, from[i]) : std::nullopt;
        if (term.isRange() ? !value || !term.covers(*value) : cell(from[i]) != term.text) {
            return "no";
        }
    }
    if (!derived.where.empty()) {
        return derivedYes;
    }
    if (derived.bands.empty()) {
        return std::string(derivedPart(cell(from.front()), derived));
    }
    const auto value = numberFor(derived, from.front());
    return value ? derivedBand(*value, derived) : "";
}

std::optional<double> TableReader::numberFor(const DerivedField& derived, std::size_t from) {
    if (meansMissing(cell(from))) {
        return std::nullopt;
    }
    const auto value = number(from);
    if (!value || std::isnan(*value)) {
        refuse(fmt::format("{} in {} is no number, so it lies in no band of {}. Correct it, or leave the cell empty.",
                           inQuotes(cell(from)), inQuotes(fields_[from]), inQuotes(derived.name)));
    }
    return value;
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
