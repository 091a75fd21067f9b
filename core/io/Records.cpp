#include "core/io/Records.h"

#include "core/io/Limits.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

namespace gatehouse {
namespace {

// Spreadsheets on macOS can still end lines with a carriage return alone.
char newlineOf(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    const bool bareReturn = first != std::string_view::npos && text[first] == '\r' &&
                            text.substr(first, 3).find('\n') == std::string_view::npos;
    return bareReturn ? '\r' : '\n';
}

/// Whether the lines of a record of `width` cells would each be a row too, as when two stray quotes enclose them. Texts
/// hold commas far more often than tabs, so commas need more lines, and no space after them. A record that starts with
/// a quote needs more lines too: its writer probably quotes on purpose.
bool spansWholeRows(std::string_view record, std::size_t width, char separator, char newline) {
    const char mark = separator == ' ' ? '\t' : separator;
    const std::string asInProse{mark, ' '};
    const std::size_t fewest = mark == '\t' && !record.starts_with('"') ? 2 : 3;
    std::size_t lines = 0;
    std::size_t whole = 0;
    while (!record.empty()) {
        const std::string_view line = record.substr(0, record.find(newline));
        record.remove_prefix(std::min(line.size() + 1, record.size()));
        const bool fits = static_cast<std::size_t>(std::ranges::count(line, mark)) + 1 == width;
        const bool isText = line.starts_with(mark) || (mark != '\t' && line.find(asInProse) != std::string_view::npos);
        lines += trimmed(line).empty() ? 0 : 1;
        whole += fits && !isText ? 1 : 0;
    }
    return width > 1 && whole >= fewest && 10 * whole >= 9 * lines;
}

} // namespace

RecordScanner::RecordScanner(std::string_view text, char separator, std::string name)
    : rest_(text), separator_(separator), newline_(newlineOf(text)), name_(std::move(name)),
      noQuoteBefore_(std::data(text)), nextSeparator_(std::data(text)) {}

const char* RecordScanner::nextOf(char c, const char* from, const char* lineEnd) const {
    constexpr std::ptrdiff_t lookAhead = 4096;
    const std::string_view range(from, lineEnd + std::min(lookAhead, std::data(rest_) + rest_.size() - lineEnd));
    return from + std::min(range.find(c), range.size());
}

bool RecordScanner::next() {
    while (!rest_.empty()) {
        line_ = nextLine_++;
        cells_.clear();
        const std::size_t length = std::min(rest_.find(newline_), rest_.size());
        if (length > limits::lineBytes) {
            throw Refusal(
                name_,
                fmt::format("this line is longer than the limit of {} MiB.", limits::lineBytes / limits::mebibyte),
                line_);
        }
        const char* const lineEnd = std::data(rest_) + length;
        if (noQuoteBefore_ < lineEnd) {
            noQuoteBefore_ = nextOf('"', std::data(rest_), lineEnd);
        }
        if (noQuoteBefore_ < lineEnd) {
            splitQuoted();
        } else {
            separator_ == ' ' ? splitWords(rest_.substr(0, length)) : splitPlain(rest_.substr(0, length));
            rest_.remove_prefix(std::min(length + 1, rest_.size()));
        }
        if (std::ranges::any_of(cells_, [](std::string_view cell) { return !cell.empty(); })) {
            return true;
        }
    }
    return false;
}

void RecordScanner::splitPlain(std::string_view line) {
    const char* start = std::data(line);
    const char* const end = start + line.size();
    const bool known = nextSeparator_ >= start && nextSeparator_ < end && *nextSeparator_ == separator_;
    const char* separator = known ? nextSeparator_ : nextOf(separator_, start, end);
    for (; separator < end; separator = nextOf(separator_, start, end)) {
        cells_.push_back(trimmed({start, separator}));
        start = separator + 1;
    }
    cells_.push_back(trimmed({start, end}));
    nextSeparator_ = separator;
}

void RecordScanner::splitWords(std::string_view line) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    const char* const end = line.data() + line.size();
    for (const char* word = std::find_if_not(std::data(line), end, blank); word != end;) {
        const char* const after = std::find_if(word, end, blank);
        cells_.emplace_back(word, after);
        word = std::find_if_not(after, end, blank);
    }
}

bool RecordScanner::endsCell(char c) const {
    return c == separator_ || c == newline_ || (separator_ == ' ' && c == '\t');
}

void RecordScanner::skipPadding() {
    const auto padding = [this](char c) {
        return c == ' ' || (c == '\t' && separator_ != '\t') || (c == '\r' && newline_ != '\r');
    };
    while (!rest_.empty() && padding(rest_.front())) {
        rest_.remove_prefix(1);
    }
}

void RecordScanner::splitQuoted() {
    unescaped_.clear();
    const std::string_view start = rest_;
    for (bool more = true; more;) {
        skipPadding();
        if (rest_.starts_with('"')) {
            cells_.push_back(takeQuotedCell());
        } else {
            const auto length = static_cast<std::size_t>(
                std::ranges::find_if(rest_, [this](char c) { return endsCell(c); }) - rest_.begin());
            cells_.push_back(trimmed(rest_.substr(0, length)));
            rest_.remove_prefix(length);
        }
        skipPadding();
        more = !rest_.empty() && rest_.front() != newline_;
        if (more && separator_ != ' ' && rest_.front() != separator_) {
            throw Refusal(name_, "text follows a closing quote. Inside a quoted cell, write each quote twice.", line_);
        }
        if (!rest_.empty() && (!more || separator_ != ' ')) {
            rest_.remove_prefix(1);
        }
    }
    if (nextLine_ > line_ + 1 &&
        spansWholeRows(start.substr(0, start.size() - rest_.size()), cells_.size(), separator_, newline_)) {
        throw Refusal(name_,
                      fmt::format("a quote opens here and closes on line {}, which makes one cell of lines that look "
                                  "like rows. Remove both quotes, or save the table as JSON Lines.",
                                  nextLine_ - 1),
                      line_);
    }
}

std::string_view RecordScanner::takeQuotedCell() {
    std::size_t closing = rest_.find('"', 1);
    while (closing != std::string_view::npos && rest_.substr(closing).starts_with(R"("")")) {
        closing = rest_.find('"', closing + 2);
    }
    if (closing > limits::lineBytes) {
        throw Refusal(name_, "a quote opens here and never closes. Close or remove it.", line_);
    }
    std::string_view cell = rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    nextLine_ += static_cast<std::size_t>(std::ranges::count(cell, newline_));
    if (cell.find_first_of("\"\r") != std::string_view::npos) {
        cell = unescaped_.emplace_back(replacedAll(replacedAll(cell, R"("")", "\""), "\r\n", "\n"));
    }
    return trimmed(cell);
}

std::string delimitedLine(const std::vector<std::string>& cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        const bool quote = cell.find_first_of(std::string{separator, '"', '\n', '\r'}) != std::string::npos;
        line.append(quote ? '"' + replacedAll(cell, "\"", R"("")") + '"' : cell) += separator;
    }
    if (!line.empty()) {
        line.pop_back();
    }
    return line + '\n';
}

std::string spreadsheetText(std::string_view text) {
    const bool formula = trimmed(text).find_first_of("=+-@") == 0;
    return (formula ? "'" : "") + std::string(text);
}

} // namespace gatehouse
