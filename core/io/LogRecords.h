// What each tool's reader takes from its log, before the repeats of an item are averaged.
#pragma once

#include "core/io/EvalLog.h"
#include "core/io/Json.h"

namespace gatehouse {

/// One try at one item. Its objects are keyed by field.
struct LogRepeat {
    /// The same for every model, filter and repeat. It has "id".
    Json item = Json::object();
    /// Averaged over the repeats that were answered.
    Json figures = Json::object();
    /// Taken from the first of those.
    Json details = Json::object();
    bool isAnswered = true;
    /// Its place among the log's parts.
    std::size_t part = 0;
};

/// A filter or a variant.
struct LogPart {
    std::string name;
    /// What else it may be called.
    Names aliases;
};

struct LogRecords {
    /// The layout, the task and the models. The rest follows from the repeats.
    LogSummary summary;
    std::vector<LogPart> parts;
    std::vector<LogRepeat> repeats;
    /// Figures that the tool itself takes to be better when higher, whatever they are called.
    Names risingFields;
};

// Each gives nothing for a file of another kind.
std::optional<LogRecords> readLmEval(std::string_view text, const std::string& name);
std::optional<LogRecords> readInspectJson(std::string_view text, const std::string& name);
std::optional<LogRecords> readInspectZip(std::string_view bytes, const std::string& name, std::size_t unpackedLimit);
std::optional<LogRecords> readPromptfoo(std::string_view text, const std::string& name);

/// Text as it is, null as "", and anything else as JSON.
std::string plainText(const Json& value);
/// The first item of a list or an object; null if there is none.
const Json& firstIn(const Json& values);
/// Stands for an item, in a tool that has no hash of its own. Ledgers hold what comes of it.
std::string hashOfItem(std::string_view input, std::string_view target);

} // namespace gatehouse
