// Debian's liborcus 0.17 silently drops inline strings, which streaming writers use, so Qt reads the XML.
#include "core/io/Workbook.h"

#include "core/io/Problem.h"
#include "core/io/Records.h"
#include "core/io/StringIndex.h"
#include "core/io/Zip.h"

#include <QXmlStreamReader>

#include <cmath>
#include <map>

namespace gatehouse {
namespace {

// Excel's own.
constexpr std::size_t mostSheetRows = 1'048'576;
constexpr std::size_t mostSheetColumns = 16'384;

/// One XML file of the workbook.
class WorkbookPart {
public:
    WorkbookPart(ZipReader& zip, const std::string& entry, const std::string& file)
        : xml_(zip.read(entry)), file_(file) {}

    /// Moves to the next opening tag. Stops at the closing tag `within`, or else at the end.
    bool next(QStringView within = {}) {
        while (!xml_.atEnd()) {
            const auto token = xml_.readNext();
            demand(token != QXmlStreamReader::DTD);
            if (token == QXmlStreamReader::StartElement || (token == QXmlStreamReader::EndElement && is(within))) {
                return token == QXmlStreamReader::StartElement;
            }
        }
        demand(!xml_.hasError());
        return false;
    }
    bool is(QStringView tag) const { return xml_.name() == tag; }
    std::string attribute(QStringView name) const {
        const QXmlStreamAttributes all = xml_.attributes();
        const auto found = std::ranges::find(all, name, &QXmlStreamAttribute::name);
        return found == all.end() ? "" : found->value().toString().toStdString();
    }
    /// A cell's value, or a string's runs joined, without any guide to their pronunciation.
    std::string textWithin(QStringView tag) {
        std::string text;
        while (next(tag)) {
            if (is(u"rPh")) {
                xml_.skipCurrentElement();
            } else if (is(u"t") || is(u"v")) {
                text += xml_.readElementText().toStdString();
            }
        }
        return replacedAll(text, "_x000D_", "");
    }
    void demand(bool holds) const {
        if (!holds) {
            throw Refusal(file_, "is a damaged workbook. Save it again, or as CSV.");
        }
    }
    /// A whole number from `least` to `most`.
    std::size_t whole(std::string_view text, std::size_t least, std::size_t most) const {
        const double number = parseNumber(text).value_or(-1);
        demand(number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
               number == std::floor(number));
        return static_cast<std::size_t>(number);
    }

private:
    QXmlStreamReader xml_;
    const std::string& file_;
};

class SheetCells {
public:
    /// `strings` starts with those that the sheets share, and gains this one's own.
    SheetCells(WorkbookPart& part, StringList& strings, std::size_t shared)
        : part_(part), strings_(strings), shared_(shared) {
        while (part.next()) {
            if (part.is(u"row")) {
                const std::string number = part.attribute(u"r");
                row_ = part.whole(number.empty() ? std::to_string(row_ + 1) : number, row_ + 1, mostSheetRows);
                column_ = 0;
            } else if (part.is(u"c")) {
                readCell();
            }
        }
    }

    /// Takes what it needs of `room`: shared strings and empty cells cost a file nothing, so they count only here.
    void writeTo(Worksheet& sheet, const std::string& file, std::size_t& room) const {
        if (cells_.empty()) {
            return;
        }
        const auto [first, last] = std::ranges::minmax(cells_, {}, &Cell::column);
        const std::size_t width = last.column - first.column + 1;
        std::size_t size = width * cells_.back().row;
        std::ranges::for_each(cells_, [&](const Cell& cell) { size += strings_[cell.text].size(); });
        if (size > room) {
            throw Refusal(
                file, fmt::format("unpacks to more than the limit of {} MiB.", limits::fileBytes / limits::mebibyte));
        }
        room -= size;
        sheet.decimalMarks.resize(width);
        std::size_t lines = 0;
        for (auto cell = cells_.begin(); cell != cells_.end();) {
            const std::size_t row = cell->row;
            Names texts(width);
            for (; cell != cells_.end() && cell->row == row; ++cell) {
                texts[cell->column - first.column] = strings_[cell->text];
                if (cell->hasDecimals) {
                    sheet.decimalMarks[cell->column - first.column] = '.';
                }
            }
            sheet.text.append(static_cast<qsizetype>(row - std::exchange(lines, row) - 1), '\n');
            sheet.text.append(QByteArrayView(delimitedLine(texts, ',')));
        }
    }

private:
    struct Cell {
        std::size_t row = 0;
        std::size_t column = 0;
        std::size_t text = 0;
        bool hasDecimals = false;
    };

    void readCell() {
        const std::string place = part_.attribute(u"r");
        const std::string type = part_.attribute(u"t");
        std::size_t column = place.empty() ? column_ + 1 : 0;
        for (const char letter : place.substr(0, std::min<std::size_t>(4, place.find_first_of("0123456789")))) {
            part_.demand(letter >= 'A' && letter <= 'Z');
            column = 26 * column + static_cast<std::size_t>(letter - 'A' + 1);
        }
        part_.demand(row_ > 0 && column > column_ && column <= mostSheetColumns);
        column_ = column;
        std::string text = part_.textWithin(u"c");
        if (text.empty()) {
            return;
        }
        Cell& cell = cells_.emplace_back(Cell{row_, column, strings_.size()});
        if (type == "s") {
            cell.text = part_.whole(text, 0, shared_);
            part_.demand(cell.text < shared_);
            return;
        }
        if (type == "b") {
            text = text == "0" ? "FALSE" : "TRUE";
        } else if (const auto number = type.empty() || type == "n" ? parseNumber(text) : std::nullopt) {
            cell.hasDecimals = *number != std::floor(*number);
            text = cell.hasDecimals ? exact(*number) : fixed(*number, 0);
        }
        strings_.add(text);
    }

    WorkbookPart& part_;
    StringList& strings_;
    std::size_t shared_;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::vector<Cell> cells_;
};

/// Each sheet's entry, by the id that the workbook knows it by. Reads the shared strings on the way.
std::map<std::string, std::string> entriesOfSheets(ZipReader& zip, const std::string& file, StringList& strings) {
    std::map<std::string, std::string> entries;
    for (WorkbookPart links(zip, "xl/_rels/workbook.xml.rels", file); links.next();) {
        const std::string target = links.attribute(u"Target");
        const std::string entry = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        if (links.attribute(u"Type").ends_with("/worksheet")) {
            entries[links.attribute(u"Id")] = entry;
        } else if (links.attribute(u"Type").ends_with("/sharedStrings") && strings.size() == 0 &&
                   contains(zip.names(), entry)) {
            for (WorkbookPart shared(zip, entry, file); shared.next();) {
                if (shared.is(u"si")) {
                    strings.add(shared.textWithin(u"si"));
                }
            }
        }
    }
    return entries;
}

} // namespace

bool isZip(const QByteArray& bytes) {
    return bytes.startsWith("PK\x03\x04");
}

std::vector<Worksheet> readWorkbook(const QByteArray& bytes, const std::string& name, const std::string& wanted) {
    ZipReader zip(bytes, name, limits::fileBytes);
    if (!contains(zip.names(), "xl/workbook.xml")) {
        throw Refusal(name, "is a zip archive, and no .xlsx workbook. Give the table inside it, or save one as CSV.");
    }
    StringList strings;
    auto entries = entriesOfSheets(zip, name, strings);
    const std::size_t shared = strings.size();
    std::size_t room = limits::fileBytes;
    std::vector<Worksheet> sheets;
    for (WorkbookPart book(zip, "xl/workbook.xml", name); book.next();) {
        const auto entry = entries.extract(book.is(u"sheet") ? book.attribute(u"id") : "(none)");
        if (entry.empty()) {
            continue;
        }
        Worksheet& sheet = sheets.emplace_back(Worksheet{book.attribute(u"name")});
        if (wanted.empty() ? !folded(book.attribute(u"state")).ends_with("hidden")
                           : sameIgnoringCase(sheet.name, wanted)) {
            WorkbookPart part(zip, entry.mapped(), name);
            SheetCells(part, strings, shared).writeTo(sheet, name, room);
        }
    }
    std::erase_if(sheets, [&](const Worksheet& sheet) { return wanted.empty() && sheet.text.isEmpty(); });
    return sheets;
}

} // namespace gatehouse
