// A folder of keys and outputs as people bring it to New Study, in which each dimension can grow by itself.
#pragma once

#include "tests/support/Scratch.h"

namespace gatehouse::test {

struct Shape {
    enum class Output : std::uint8_t { Scores, Classes, Transcripts, Logs };

    Output output = Output::Scores;
    /// Of all datasets together.
    std::uint32_t rows = 30'000;
    std::uint32_t systems = 5;
    std::uint32_t datasets = 3;
    std::uint32_t fields = 2;
    /// Of the first field.
    std::uint32_t values = 10;
    std::uint32_t speakers = 100;
    std::uint32_t folds = 5;
    std::uint32_t classes = 10;
    /// Of a transcript, or of a log's question.
    std::uint32_t words = 20;
    /// Each system lacks a few rows of its own.
    bool hasGaps = false;
};

/// Writes them under `files`. The systems are m0, m1 and so on, of which the last is the best; the datasets are dev,
/// set1 and so on.
void writeShapedFiles(const Scratch& scratch, const Shape& shape);

} // namespace gatehouse::test
