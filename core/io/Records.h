// Splitting delimited text into records of cells, without copying.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace gatehouse {

/// A space as `separator` means any run of spaces and tabs. Cells lose their padding and their quotes.
class RecordScanner {
public:
    RecordScanner(std::string_view text, char separator, std::string name);

    /// Moves to the next record with anything in it. Its cells last until the next call.
    bool next();
    const std::vector<std::string_view>& cells() const { return cells_; }
    /// The line on which the record starts.
    std::size_t line() const { return line_; }
    char separator() const { return separator_; }

private:
    /// Searches a little past the line, and gives where it stopped if `c` is not there.
    const char* nextOf(char c, const char* from, const char* lineEnd) const;
    void splitPlain(std::string_view line);
    void splitWords(std::string_view line);
    void splitQuoted();
    std::string_view takeQuotedCell();
    bool endsCell(char c) const;
    void skipPadding();

    std::string_view rest_;
    char separator_;
    char newline_;
    std::string name_;
    // Remembered, so that a search that runs past the end of a line serves the lines after it.
    const char* noQuoteBefore_;
    const char* nextSeparator_;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 1;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unescaped_;
};

/// One line of comma- or tab-separated text, quoted as needed.
std::string delimitedLine(const std::vector<std::string>& cells, char separator);
/// `text` with an apostrophe in front if a spreadsheet would run it as a formula.
std::string spreadsheetText(std::string_view text);

} // namespace gatehouse
