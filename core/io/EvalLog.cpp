#include "core/io/EvalLog.h"

#include "core/io/JsonRows.h"
#include "core/io/LogRecords.h"
#include "core/io/Problem.h"
#include "core/io/Sha256.h"
#include "core/io/Spelling.h"
#include "core/io/StringIndex.h"
#include "core/io/Unpack.h"
#include "core/io/Workbook.h"

#include <QRegularExpression>

#include <map>

namespace gatehouse {
namespace {

std::optional<LogRecords> readLog(const QByteArray& plain, const std::string& name, std::size_t unpackedLimit) {
    if (isZip(plain)) {
        return readInspectZip(viewOf(plain), name, unpackedLimit);
    }
    for (const auto read : {readLmEval, readInspectJson, readPromptfoo}) {
        if (auto log = holdsJsonObjects(plain) ? read(viewOf(plain), name) : std::nullopt) {
            return log;
        }
    }
    return std::nullopt;
}

using Repeated = std::vector<const LogRepeat*>;

/// In the order of the log.
std::vector<Repeated> repeatsByItem(const LogRecords& log, const std::string& name) {
    StringIndex ids;
    std::vector<Repeated> items;
    for (const LogRepeat& repeat : log.repeats) {
        const std::uint32_t item = ids.add(textOf(repeat.item, "id"));
        items.resize(ids.size());
        items[item].push_back(&repeat);
        if (memberOf(repeat.item, "doc_hash") != memberOf(items[item].front()->item, "doc_hash")) {
            throw Refusal(name, "gives one id to different items, as when several tasks' logs are joined. Give each "
                                "task a file of its own.");
        }
    }
    return items;
}

bool isFigure(const Json& value) {
    return value.is_number() || value.is_boolean();
}

/// A bare NaN is how a tool says that it has no score.
bool isNoFigure(const Json& value) {
    return value.is_null() || value == "nan";
}

/// What is no number stays as it is, for whoever reads that field to refuse.
Json meanOfFigures(const std::vector<const Json*>& values) {
    double sum = 0;
    for (const Json* value : values) {
        if (values.size() == 1 || !isFigure(*value)) {
            return *value;
        }
        sum += value->is_boolean() ? static_cast<double>(value->get<bool>()) : value->get<double>();
    }
    return values.empty() ? Json() : Json(sum / static_cast<double>(values.size()));
}

Json rowOfItem(const Repeated& all, std::size_t part) {
    Json row = all.front()->item;
    const auto add = [&](const std::string& field, Json value) {
        if (!row.contains(field)) {
            appendMember(row, field, std::move(value));
        }
    };
    Repeated own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const LogRepeat* repeat) { return repeat->part == part; });
    const auto unanswered = std::ranges::stable_partition(own, &LogRepeat::isAnswered);
    std::map<std::string, std::vector<const Json*>> figures;
    for (const LogRepeat* repeat : own) {
        for (const auto& [field, value] : repeat->figures.items()) {
            if (auto& values = figures[field]; !isNoFigure(value)) {
                values.push_back(&value);
            }
        }
    }
    for (const auto& [field, values] : figures) {
        add(field, meanOfFigures(values));
    }
    const Json none = Json::object();
    for (const auto& [field, value] : (own.empty() ? none : own.front()->details).items()) {
        add(field, value);
    }
    add("output", Json());
    add("error", Json());
    row[answersField] = own.size() - unanswered.size();
    return row;
}

bool isWithin(std::string_view field, std::string_view parent) {
    return sameIgnoringCase(field, parent) || folded(field).starts_with(folded(parent) + ".");
}

bool asksOnlyForItems(const LogRecords& log, const Names& expected) {
    const auto isOfItems = [&](const std::string& field) {
        return std::ranges::any_of(log.repeats, [&](const LogRepeat& repeat) {
            return std::ranges::any_of(repeat.item.get_ref<const Json::object_t&>(),
                                       [&](const auto& member) { return isWithin(field, member.first); });
        });
    };
    return !expected.empty() && std::ranges::all_of(expected, isOfItems);
}

/// A column's name cannot hold every character that a model's does.
bool isSpelledAlike(std::string_view a, std::string_view b) {
    const auto bare = [](std::string_view text) {
        std::string letters = folded(text);
        std::erase_if(letters, [](char c) { return std::string_view(" -_./:#").find(c) != std::string_view::npos; });
        return letters;
    };
    return !a.empty() && bare(a) == bare(b);
}

std::size_t choosePart(const LogRecords& log, const std::string& name, const TableOptions& options) {
    if (log.summary.layout == LogLayout::Inspect) {
        return 0;
    }
    const bool byFilter = log.summary.layout == LogLayout::LmEval;
    const std::string& wanted = options.variant.empty() ? options.likelyVariant : options.variant;
    const bool isAName =
        std::ranges::any_of(log.parts, [&](const LogPart& part) { return isSpelledAlike(wanted, part.name); });
    std::vector<InnerTable> tables;
    tables.reserve(log.parts.size());
    for (const LogPart& part : log.parts) {
        const auto fits = [&](const std::string& alias) { return isSpelledAlike(wanted, alias); };
        tables.push_back(
            {part.name, !byFilter && (isAName ? fits(part.name) : std::ranges::any_of(part.aliases, fits))});
    }
    TableOptions asked = options;
    if (std::ranges::count_if(tables, &InnerTable::fits) == 1) {
        asked.variant.clear();
    }
    return chooseInner(tables, byFilter ? Inner::Filter : Inner::Variant, name, asked);
}

void refuseLists(const LogRecords& log, const std::string& name, const Names& expected) {
    for (const LogRepeat& repeat : log.repeats) {
        for (const auto& [field, value] : repeat.figures.items()) {
            const auto isIt = [&own = field](const std::string& wanted) { return sameIgnoringCase(wanted, own); };
            if (value.is_array() && std::ranges::any_of(expected, isIt)) {
                throw Refusal(
                    name, fmt::format("{} holds a {} for each item, which the tool turns into one number only over all "
                                      "of them, so it has no mean. Use another metric, or name a part, as in {}.",
                                      inQuotes(field), value.size() == 2 ? "pair" : "list", inQuotes(field + ".0")));
            }
        }
    }
}

std::vector<LogMetric> metricsOf(const LogRecords& log) {
    static const Names costs{"latencyMs", "cost", "total_time", "working_time", "output.usage"};
    StringIndex fields;
    std::vector<bool> hasNumbers;
    std::vector<bool> hasOthers;
    for (const LogRepeat& repeat : log.repeats) {
        for (const auto& [field, value] : repeat.figures.items()) {
            const std::uint32_t at = fields.add(field);
            hasNumbers.resize(fields.size());
            hasOthers.resize(fields.size());
            hasNumbers[at] = hasNumbers[at] || isFigure(value);
            hasOthers[at] = hasOthers[at] || !(isFigure(value) || isNoFigure(value));
        }
    }
    std::vector<LogMetric> metrics;
    for (std::uint32_t at = 0; at < fields.size(); ++at) {
        if (!hasNumbers[at] || hasOthers[at]) {
            continue;
        }
        LogMetric& metric = metrics.emplace_back(LogMetric{std::string(fields[at]), higherIsUsuallyBetter(fields[at])});
        metric.isCost =
            std::ranges::any_of(costs, [&](const std::string& cost) { return isWithin(metric.field, cost); });
        if (metric.isCost) {
            metric.higherIsBetter = false;
        } else if (contains(log.risingFields, metric.field)) {
            metric.higherIsBetter = true;
        }
    }
    std::ranges::stable_partition(metrics, [](const LogMetric& metric) { return !metric.isCost; });
    return metrics;
}

} // namespace

std::string plainText(const Json& value) {
    return value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : compactJson(value));
}

const Json& firstIn(const Json& values) {
    static const Json none;
    return values.empty() ? none : values.front();
}

std::string hashOfItem(std::string_view input, std::string_view target) {
    return sha256(fmt::format("{} {}{}", input.size(), input, target));
}

std::optional<bool> higherIsUsuallyBetter(std::string_view field) {
    static const QRegularExpression lower(
        "(^|[^a-z])(latency|ms|time|seconds|duration|cost|price|usd|tokens|loss|errors?|wrong|incorrect|wer|cer|ter|"
        "mae|mse|nll|brier|edits|toxicity)($|[^a-z])");
    static const QRegularExpression higher(
        "(^|[^a-z])(acc|accuracy|correct|right|success|pass|passed|solved|match|em|f1|bleu|chrf|rouge[a-z]*|reward|iou|"
        "dice|precision|recall|ndcg|mrr)($|[^a-z])");
    static const QRegularExpression humps("([a-z])([A-Z])");
    const QString words = QString::fromUtf8(field).replace(humps, R"(\1_\2)").toLower();
    const bool rises = higher.match(words).hasMatch();
    return rises == lower.match(words).hasMatch() ? std::nullopt : std::optional(rises);
}

std::optional<LogSummary> summariseLog(const QByteArray& bytes, const std::string& name) {
    const QByteArray plain = unpacked(bytes, name);
    auto log = readLog(plain.startsWith("\xef\xbb\xbf") ? plain.mid(3) : plain, name, limits::fileBytes);
    if (!log) {
        return std::nullopt;
    }
    log->summary.metrics = metricsOf(*log);
    log->summary.items = repeatsByItem(*log, name).size();
    return log->summary;
}

std::unique_ptr<RowSource> openLog(const QByteArray& plain, const std::string& name, const TableLayout& layout,
                                   std::size_t unpackedLimit) {
    const TableOptions& options = layout.options;
    const auto log = options.log || options.list.empty() ? readLog(plain, name, unpackedLimit) : std::nullopt;
    if (options.log && (!log || log->summary.layout != options.log)) {
        throw Refusal(
            name, fmt::format(R"(is {}, but its "layout" is {}. Correct one of the two.)",
                              log ? fmt::format("a log of {}", spellingOf(log->summary.layout)) : "no evaluation log",
                              spellingOf(*options.log)));
    }
    if (!log) {
        return nullptr;
    }
    refuseLists(*log, name, layout.expected);
    const bool isOpen = log->parts.size() > 1 && options.filter.empty() && options.variant.empty();
    const auto part = isOpen && asksOnlyForItems(*log, layout.expected)
                          ? std::nullopt
                          : std::optional(choosePart(*log, name, options));
    std::vector<Json> rows;
    std::ranges::transform(repeatsByItem(*log, name), std::back_inserter(rows),
                           [&](const Repeated& all) { return part ? rowOfItem(all, *part) : all.front()->item; });
    return rowsOfObjects(rows, name, layout);
}

} // namespace gatehouse
