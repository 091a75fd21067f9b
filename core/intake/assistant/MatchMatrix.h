// Which system has scores for which dataset, and how many of the rows they match. It holds no result.
#pragma once

#include "core/intake/assistant/PathParts.h"

namespace gatehouse {

struct MatchCell {
    enum class State { Whole, Nearly, Short, NoFile };

    State state = State::NoFile;
    std::string file;
    std::size_t matched = 0;
    /// Where some rows do not match: an id from each side, if that side has one to spare, and what to do.
    ShownId inKey;
    ShownId inScores;
    std::string mend;

    /// With a sign, so that colour is never the only cue.
    std::string text() const;
};

struct MatchMatrix {
    struct Column {
        std::string name;
        std::size_t rows = 0;
        bool isLeftOut = false;
    };
    struct Line {
        std::string name;
        std::vector<MatchCell> cells;
    };

    std::vector<Column> datasets;
    std::vector<Line> systems;
    /// What was done to the ids, and which files were left out.
    Names notes;
    bool isOfModels = false;

    /// Whether that cell lacks rows of a dataset that takes part.
    bool needsMending(std::size_t system, std::size_t dataset) const;
    /// "9 systems × 4 datasets. Every row has its score."
    std::string headline() const;
    /// "aasist on wild: 380 of 400 rows, from scores/aasist/wild.txt."
    std::string cellInWords(std::size_t system, std::size_t dataset) const;
    /// All of it, for a terminal.
    std::string text() const;
};

} // namespace gatehouse
