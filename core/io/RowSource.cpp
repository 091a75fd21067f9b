#include "core/io/RowSource.h"

#include "core/io/Files.h"
#include "core/io/HeaderGuess.h"
#include "core/io/Json.h"
#include "core/io/Problem.h"
#include "core/io/Records.h"

namespace gatehouse {
namespace {

void limitFields(std::size_t count, const std::string& name, std::size_t line) {
    if (count > limits::fields) {
        throw Refusal(name, fmt::format("has more than the limit of {}.", counted(limits::fields, "field")), line);
    }
}

class SeparatedRows final : public RowSource {
public:
    SeparatedRows(QByteArray text, const std::string& name, const TableLayout& layout) : text_(std::move(text)) {
        layout.header.empty() ? findHeaderLine(name, layout.expected) : useGivenHeader(name, layout.header);
        separator = records_->separator();
    }

    Cells next() override {
        const bool found = records_->next();
        line = records_->line();
        return found ? records_->cells() : Cells();
    }
    std::unique_ptr<RowSource> copy() const override { return std::make_unique<SeparatedRows>(*this); }

private:
    void findHeaderLine(const std::string& name, const Names& expected) {
        const HeaderGuess header = likeliestHeader(viewOf(text_), expected);
        records_.emplace(viewOf(text_), header.separator, name);
        for (std::size_t record = 0; record <= header.record; ++record) {
            records_->next();
        }
        line = records_->line();
        limitFields(records_->cells().size(), name, line);
        fields.assign(records_->cells().begin(), records_->cells().end());
    }

    void useGivenHeader(const std::string& name, const Names& header) {
        fields = header;
        for (const char tried : separators) {
            const auto guesses = guessHeaders(viewOf(text_), tried, header);
            if (!guesses.empty() && guesses.front().width == header.size()) {
                records_.emplace(viewOf(text_), tried, name);
                if (guesses.front().expectedFound == header.size()) {
                    records_->next(); // the file has gained the very header that the plan supplies
                }
                return;
            }
        }
        throw Refusal(
            name,
            fmt::format("its first line does not split into the {} expected ({}). Remove any title line or row "
                        "numbers, write decimals with points, or name every field.",
                        counted(header.size(), "field"), listed(header)),
            1);
    }

    QByteArray text_; // copies share it, so their scanners stay valid
    std::optional<RecordScanner> records_;
};

std::string cellText(const Json& value) {
    if (value.is_null()) {
        return "";
    }
    return value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>())) : compactJson(value);
}

class JsonRows final : public RowSource {
public:
    JsonRows(std::string_view text, const std::string& name) {
        std::unordered_map<std::string, std::size_t> indexOfField;
        const auto addRow = [&](const Json& object) {
            if (!object.is_object()) {
                throw Refusal(name, "each line of JSON Lines, or item of a JSON list, must be an object, {…}.", line);
            }
            Row& row = rows_->emplace_back(Row{.line = line});
            for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
                const auto [entry, isNew] = indexOfField.try_emplace(key, fields.size());
                if (isNew) {
                    fields.push_back(key);
                    decimalMarks.push_back(0);
                }
                if (value.is_number_float()) {
                    decimalMarks[entry->second] = '.';
                }
                row.cells.emplace_back(entry->second, cellText(value));
            }
            limitFields(fields.size(), name, line);
        };
        if (trimmed(text).starts_with('[')) {
            std::ranges::for_each(parseJson(text, name), addRow);
        } else {
            for (const std::string_view object : linesOf(text)) {
                ++line;
                if (!trimmed(object).empty()) {
                    addRow(parseJson(object, name, nullptr, line));
                }
            }
        }
        cells_.resize(fields.size());
        line = 0;
    }

    Cells next() override {
        if (taken_ == rows_->size()) {
            return {};
        }
        if (taken_ > 0) { // only the cells that were set, since rows may be sparse
            for (const auto& [field, text] : (*rows_)[taken_ - 1].cells) {
                cells_[field] = {};
            }
        }
        const Row& row = (*rows_)[taken_++];
        line = row.line;
        for (const auto& [field, text] : row.cells) {
            cells_[field] = text;
        }
        return cells_;
    }
    std::unique_ptr<RowSource> copy() const override { return std::make_unique<JsonRows>(*this); }

private:
    struct Row {
        std::size_t line = 0;
        std::vector<std::pair<std::size_t, std::string>> cells;
    };

    std::shared_ptr<std::vector<Row>> rows_ = std::make_shared<std::vector<Row>>();
    std::size_t taken_ = 0;
    std::vector<std::string_view> cells_;
};

} // namespace

std::unique_ptr<RowSource> openRows(const QByteArray& bytes, const std::string& name, const TableLayout& layout) {
    const QByteArray whole = utf8Text(bytes, name);
    const std::string_view text = trimmed(viewOf(whole));
    if (text.empty()) {
        throw Refusal(name, "is empty. Export it again.");
    }
    // Counted first, since reading that many rows before refusing them would take gigabytes.
    if (text.size() > 2 * limits::rows && static_cast<std::size_t>(whole.count('\n')) > limits::rows) {
        throw Refusal(name, fmt::format("has more than the limit of {}.", counted(limits::rows, "line")));
    }
    if (text.starts_with('{') || (text.starts_with('[') && trimmed(text.substr(1)).starts_with('{'))) {
        return std::make_unique<JsonRows>(viewOf(whole), name);
    }
    const std::string_view secondLine = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    if (secondLine.starts_with("{\"") && text.find_first_of("#/`") == 0) {
        throw Refusal(name, "is JSON Lines under a comment or a code fence. Remove that line.", 1);
    }
    return std::make_unique<SeparatedRows>(whole, name, layout);
}

} // namespace gatehouse
