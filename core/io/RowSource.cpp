#include "core/io/RowSource.h"

#include "core/io/EvalLog.h"
#include "core/io/Files.h"
#include "core/io/HeaderGuess.h"
#include "core/io/JsonRows.h"
#include "core/io/Problem.h"
#include "core/io/Records.h"
#include "core/io/Unpack.h"
#include "core/io/Workbook.h"

namespace gatehouse {
namespace {

class SeparatedRows final : public RowSource {
public:
    SeparatedRows(QByteArray text, const std::string& name, const TableLayout& layout,
                  std::span<const char> tried = separators)
        : text_(std::move(text)), tried_(tried) {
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
        const HeaderGuess header = likeliestHeader(viewOf(text_), expected, tried_);
        records_.emplace(viewOf(text_), header.separator, name);
        for (std::size_t record = 0; record <= header.record; ++record) {
            records_->next();
        }
        line = records_->line();
        limitFields(records_->cells().size(), name, line);
        fields.assign(records_->cells().begin(), records_->cells().end());
        if (header.width > fields.size()) {
            fields.emplace(fields.begin());
        } else if (header.width > 0 && header.width < fields.size()) {
            fields.erase(fields.begin());
        }
    }

    void useGivenHeader(const std::string& name, const Names& header) {
        fields = header;
        for (const char tried : tried_) {
            const auto guesses = guessHeaders(viewOf(text_), tried, header);
            const auto first = std::ranges::find(guesses, false, &HeaderGuess::isComment);
            if (first != guesses.end() && first->width == header.size()) {
                records_.emplace(viewOf(text_), tried, name);
                // The file may have gained the very header that the plan supplies.
                const std::size_t above = first->record + (first->expectedFound == header.size() ? 1 : 0);
                for (std::size_t record = 0; record < above; ++record) {
                    records_->next();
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
    std::span<const char> tried_;
    std::optional<RecordScanner> records_;
};

std::unique_ptr<RowSource> openText(const QByteArray& whole, const std::string& name, const TableLayout& layout) {
    const std::string_view text = trimmed(viewOf(whole));
    if (text.empty()) {
        throw Refusal(name, "is empty. Export it again.");
    }
    // Counted first, since reading that many rows before refusing them would take gigabytes.
    if (text.size() > 2 * limits::rows && static_cast<std::size_t>(whole.count('\n')) > limits::rows) {
        throw Refusal(name, fmt::format("has more than the limit of {}.", counted(limits::rows, "line")));
    }
    if (holdsJsonObjects(whole)) {
        return openJsonRows(viewOf(whole), name, layout);
    }
    const std::string_view secondLine = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    if (holdsJsonObjects(QByteArrayView(secondLine.substr(0, 100)).toByteArray()) && text.find_first_of("#/`") == 0) {
        throw Refusal(name, "is JSON under a comment or a code fence. Remove such lines.", 1);
    }
    return std::make_unique<SeparatedRows>(whole, name, layout);
}

std::unique_ptr<RowSource> openSheet(const QByteArray& bytes, const std::string& name, const TableLayout& layout) {
    static constexpr std::array comma{','};
    const std::vector<Worksheet> sheets = readWorkbook(bytes, name, layout.options.sheet);
    std::vector<InnerTable> withFields;
    std::vector<InnerTable> withColumns; // unlike a sheet of notes
    for (const Worksheet& sheet : sheets) {
        const HeaderGuess header = likeliestHeader(viewOf(sheet.text), layout.expected, comma);
        withFields.push_back({sheet.name, header.expectedFound > 0 && header.expectedFound == layout.expected.size()});
        withColumns.push_back({sheet.name, header.split});
    }
    const auto& tables = std::ranges::any_of(withFields, &InnerTable::fits) ? withFields : withColumns;
    const Worksheet& sheet = sheets[chooseInner(tables, Inner::Sheet, name, layout.options)];
    if (sheet.text.isEmpty()) {
        throw Refusal(name, fmt::format("its sheet {} is empty. Name another.", inQuotes(sheet.name)));
    }
    auto rows = std::make_unique<SeparatedRows>(sheet.text, name, layout, comma);
    rows->decimalMarks = sheet.decimalMarks;
    return rows;
}

} // namespace

void limitFields(std::size_t count, const std::string& name, std::size_t line) {
    if (count > limits::fields) {
        throw Refusal(name, fmt::format("has more than the limit of {}.", counted(limits::fields, "field")), line);
    }
}

std::unique_ptr<RowSource> openRows(const QByteArray& bytes, const std::string& name, const TableLayout& layout) {
    const QByteArray plain = unpacked(bytes, name);
    refuseOtherFormats(viewOf(plain), name);
    const QByteArray content = isZip(plain) ? plain : tableText(plain, name, layout.options);
    if (auto log = openLog(content, name, layout)) {
        return log;
    }
    return isZip(plain) ? openSheet(content, name, layout) : openText(content, name, layout);
}

} // namespace gatehouse
