// Inspect's logs: one JSON object, or a zip with its header and a file to each sample and epoch.
#include "core/io/JsonRows.h"
#include "core/io/LogRecords.h"
#include "core/io/Problem.h"

#include <archive.h>
#include <archive_entry.h>

#include <cmath>
#include <map>
#include <memory>
#include <set>

namespace gatehouse {
namespace {

bool isInspectHeader(const Json& root) {
    const Json& eval = memberOf(root, "eval");
    return memberOf(root, "status").is_string() && eval.contains("task") && eval.contains("model");
}

/// Without a message's id, which differs from run to run.
std::string textOfContent(const Json& content, const Json& sample) {
    if (content.is_array()) {
        Names parts;
        for (const Json& part : content) {
            parts.push_back(textOfContent(part, sample));
        }
        std::erase(parts, "");
        return joined(parts, "\n");
    }
    if (content.is_object()) {
        return textOfContent(memberOf(content, content.contains("content") ? "content" : "text"), sample);
    }
    constexpr std::string_view attached = "attachment://";
    const std::string text = plainText(content);
    return text.starts_with(attached) ? textOf(memberOf(sample, "attachments"), text.substr(attached.size())) : text;
}

/// As the tool's `value_to_float`, except that a word which it would count as 0 stays a word.
Json figureOfScore(const Json& value) {
    static const std::map<std::string, double> grades{{"C", 1}, {"P", 0.5}, {"I", 0}, {"N", 0}};
    static const std::map<std::string, double> words{{"yes", 1}, {"true", 1}, {"no", 0}, {"false", 0}};
    if (!value.is_string()) {
        return value;
    }
    const std::string text = value.get<std::string>();
    if (grades.contains(text)) {
        return grades.at(text);
    }
    if (words.contains(folded(text))) {
        return words.at(folded(text));
    }
    const auto number = parseNumber(text);
    return number && std::isfinite(*number) ? Json(*number) : value;
}

Json itemOfSample(const Json& sample) {
    constexpr std::size_t letters = 26;
    const std::string question = textOfContent(memberOf(sample, "input"), sample);
    const Json& target = memberOf(sample, "target");
    std::string input = question;
    // Shuffled choices give one item another letter in each run.
    Names meant;
    std::ranges::transform(target, std::back_inserter(meant), plainText);
    const Names written = meant;
    std::size_t place = 0;
    for (const Json& choice : memberOf(sample, "choices")) {
        const std::string letter =
            place < letters ? std::string(1, static_cast<char>('A' + place)) : std::to_string(place + 1 - letters);
        input += fmt::format("\n{}) {}", letter, plainText(choice));
        for (std::size_t i = 0; i < written.size(); ++i) {
            meant[i] = written[i] == letter ? plainText(choice) : meant[i];
        }
        ++place;
    }
    std::ranges::sort(meant);
    Json item = {{"id", plainText(memberOf(sample, "id"))},
                 {"input", input},
                 {"target", joined(written, "\n")},
                 {"doc_hash", hashOfItem(question, joined(meant, "\n"))}};
    if (const Json& metadata = memberOf(sample, "metadata"); metadata.is_object()) {
        item["metadata"] = metadata;
    }
    return item;
}

LogRepeat repeatOfSample(const Json& sample) {
    LogRepeat repeat{itemOfSample(sample)};
    if (const Json& error = memberOf(sample, "error"); !error.is_null()) {
        repeat.isAnswered = false;
        repeat.details["error"] = error.is_object() ? textOf(error, "message") : plainText(error);
        return repeat;
    }
    if (!memberOf(sample, "invalidation").is_null()) {
        repeat.isAnswered = false;
        repeat.details["error"] = "The sample was invalidated.";
        return repeat;
    }
    const Json& output = memberOf(sample, "output");
    repeat.details["output"] =
        textOfContent(output.contains("completion") ? output["completion"]
                                                    : memberOf(firstIn(memberOf(output, "choices")), "message"),
                      sample);
    for (const auto& [scorer, score] : memberOf(sample, "scores").items()) {
        const std::string field = fmt::format("scores.{}.value", scorer);
        if (const Json& value = memberOf(score, "value"); value.is_object()) {
            for (const auto& [key, part] : value.items()) {
                repeat.figures[fmt::format("{}.{}", field, key)] = figureOfScore(part);
            }
        } else {
            repeat.figures[field] = figureOfScore(value);
        }
        repeat.details[fmt::format("scores.{}.answer", scorer)] = memberOf(score, "answer");
    }
    for (const char* time : {"total_time", "working_time"}) {
        if (sample.contains(time)) {
            repeat.figures[time] = sample[time];
        }
    }
    for (const auto& [count, tokens] : memberOf(output, "usage").items()) {
        repeat.figures["output.usage." + count] = tokens;
    }
    return repeat;
}

/// By id and epoch, so that both formats list a log's items alike.
class InspectSamples {
public:
    /// A sample that was run again is logged again, and the tool takes the last.
    void add(const Json& sample, const std::string& name) {
        const Json& id = memberOf(sample, "id");
        if (!id.is_string() && !id.is_number_integer()) {
            throw Refusal(name, "has a sample without an id. Write the log again.");
        }
        const Json& epoch = memberOf(sample, "epoch");
        all_[{id, epoch.is_number() ? epoch.get<double>() : 1}] = repeatOfSample(sample);
    }

    LogRecords under(const Json& header, const std::string& name) {
        const Json& eval = memberOf(header, "eval");
        if (const std::string status = textOf(header, "status"); status != "success") {
            throw Refusal(name, fmt::format("is unfinished: its status is {}. Finish it with inspect eval-retry.",
                                            inQuotes(status)));
        }
        if (all_.empty()) {
            throw Refusal(name, "has no samples. Run the task again, without --no-log-samples.");
        }
        LogRecords log{{LogLayout::Inspect, textOf(eval, "task"), {textOf(eval, "model")}}, {{}}};
        std::set<std::string> logged;
        for (auto& [key, repeat] : all_) {
            logged.insert(plainText(key.first));
            log.repeats.push_back(std::move(repeat));
        }
        for (const Json& score : memberOf(memberOf(header, "results"), "scores")) {
            const std::string scorer = textOf(score, "scorer");
            if (const std::string key = textOf(score, "name"); memberOf(score, "metrics").contains("accuracy")) {
                log.risingFields.push_back(fmt::format("scores.{}.value{}", scorer, key == scorer ? "" : "." + key));
            }
        }
        for (const Json& id : memberOf(memberOf(eval, "dataset"), "sample_ids")) {
            if (!logged.contains(plainText(id))) {
                throw Refusal(name, "is unfinished: it lacks some of the samples that it lists. Run the task again.");
            }
        }
        return log;
    }

private:
    std::map<std::pair<Json, double>, LogRepeat> all_;
};

/// QuaZip cannot read zstd, nor an archive that repeats a name.
class EvalArchive {
public:
    EvalArchive(std::string_view bytes, const std::string& name, std::size_t limit) : name_(name), limit_(limit) {
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_memory(reader_.get(), std::data(bytes), bytes.size()) != ARCHIVE_OK) {
            refuseDamage();
        }
    }

    /// The next entry's name.
    std::optional<std::string> next() {
        const int status = archive_read_next_header(reader_.get(), &entry_);
        if (status == ARCHIVE_EOF) {
            return std::nullopt;
        }
        if (status < ARCHIVE_WARN) {
            refuseDamage();
        }
        // Only a sample's id can put in a name what the locale cannot spell.
        const char* const path = archive_entry_pathname(entry_);
        return path == nullptr || *path == 0 ? "samples/.json" : path;
    }

    Json read() {
        std::string text;
        limitTo(static_cast<std::size_t>(archive_entry_size(entry_)));
        for (int status = ARCHIVE_OK; status != ARCHIVE_EOF;) {
            const void* piece = nullptr;
            std::size_t size = 0;
            la_int64_t offset = 0;
            status = archive_read_data_block(reader_.get(), &piece, &size, &offset);
            if (status == ARCHIVE_OK) {
                limitTo(text.size() + size);
                text += std::string_view(static_cast<const char*>(piece), size);
            } else if (status != ARCHIVE_EOF) {
                refuseDamage();
            }
        }
        unpacked_ += text.size();
        Problems notJson;
        Json json;
        if (!collectRefusal(notJson, [&] { json = parseJson(text, ""); })) {
            throw Refusal(name_, "holds a file that cannot be read: " + notJson.front().message);
        }
        return json;
    }

private:
    void limitTo(std::size_t more) const {
        if (more > limit_ - unpacked_) {
            throw Refusal(name_, fmt::format("unpacks to more than the limit of {} MiB.", limit_ / limits::mebibyte));
        }
    }
    [[noreturn]] void refuseDamage() const {
        throw Refusal(name_, "is an Inspect log that is damaged or cut short. Copy it again.");
    }

    std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
    archive_entry* entry_ = nullptr;
    const std::string& name_;
    std::size_t limit_;
    std::size_t unpacked_ = 0;
};

} // namespace

std::optional<LogRecords> readInspectJson(std::string_view text, const std::string& name) {
    std::optional<LogRecords> log;
    if (text.find("\"eval\"") == std::string_view::npos || text.find("\"status\"") == std::string_view::npos) {
        return log;
    }
    forEachJsonValue(text, name, [&](const Json& root, std::size_t /*line*/) {
        if (isInspectHeader(root)) {
            InspectSamples samples;
            for (const Json& sample : memberOf(root, "samples")) {
                samples.add(sample, name);
            }
            log = samples.under(root, name);
        }
        return false;
    });
    return log;
}

std::optional<LogRecords> readInspectZip(std::string_view bytes, const std::string& name, std::size_t unpackedLimit) {
    const auto mentions = [&](std::string_view part) { return bytes.find(part) != std::string_view::npos; };
    if (!mentions("_journal/start.json") && !(mentions("header.json") && mentions("_epoch_"))) {
        return std::nullopt;
    }
    EvalArchive zip(bytes, name, unpackedLimit);
    InspectSamples samples;
    Json header;
    while (const auto entry = zip.next()) {
        if (*entry == "header.json") {
            header = zip.read();
        } else if (entry->starts_with("samples/") && entry->ends_with(".json")) {
            samples.add(zip.read(), name);
        } else if (*entry == "_journal/start.json" && header.is_null()) {
            header = {{"status", "started"}}; // the header is written last
        }
    }
    return header.is_null() ? std::nullopt : std::optional(samples.under(header, name));
}

} // namespace gatehouse
