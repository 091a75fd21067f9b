// The logs of evaluation tools, as tables with a row to an item.
//
// Beside the tool's own fields a row has "id", "input", "target", "output" and "doc_hash". An item that the model did
// not answer keeps its row, with "error" and without scores.
#pragma once

#include "core/io/Limits.h"
#include "core/io/RowSource.h"

#include <optional>

namespace gatehouse {

/// How many of the item's repeats were answered.
constexpr const char* answersField = "(answers)";

struct LogMetric {
    std::string field;
    /// Nothing if neither the tool nor the name says.
    std::optional<bool> higherIsBetter;
    /// Time or money, not quality.
    bool isCost = false;
};

struct LogSummary {
    LogLayout layout = LogLayout::LmEval;
    std::string task;
    /// One, or promptfoo's variants as "variant" takes them. lm-eval's is the name of the file's folder, if any.
    Names models;
    /// lm-eval's; "filter" must choose among several.
    Names filters;
    /// The fields with a number to an item, the tool's headline first. Their mean is the tool's own figure.
    std::vector<LogMetric> metrics;
    std::size_t items = 0;
};

/// Nothing for any other file. Refuses a log that is damaged or unfinished. The bytes may be compressed.
std::optional<LogSummary> summariseLog(const QByteArray& bytes, const std::string& name);

/// `plain` is a zip or UTF-8 text. Null if it is no log, unless the options say that it is one.
/// A log with several filters or variants needs no choice if only the items' own fields are expected.
std::unique_ptr<RowSource> openLog(const QByteArray& plain, const std::string& name, const TableLayout& layout,
                                   std::size_t unpackedLimit = limits::fileBytes);

/// Which way a per-item figure of that name is better; nothing for an unknown name.
std::optional<bool> higherIsUsuallyBetter(std::string_view field);

} // namespace gatehouse
