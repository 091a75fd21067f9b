#include "core/io/Json.h"

#include "core/io/Limits.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <sstream>
#include <unordered_set>

namespace gatehouse {
namespace {

std::size_t endOfString(std::string_view text, std::size_t opening) {
    std::size_t at = opening + 1;
    while (at < text.size() && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

std::string withNonNumbersQuoted(std::string_view text) {
    if (text.find("NaN") == std::string_view::npos && text.find("Infinity") == std::string_view::npos) {
        return std::string(text);
    }
    std::string result;
    while (!text.empty()) {
        std::size_t length = 1;
        std::string_view replacement;
        if (text.starts_with('"')) {
            length = endOfString(text, 0);
        } else if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size()) + 2;
        } else if (text.starts_with("NaN")) {
            length = 3;
            replacement = R"("nan")";
        } else if (text.starts_with("Infinity") || text.starts_with("-Infinity")) {
            length = text.find('y') + 1;
            replacement = text.starts_with('-') ? R"("-inf")" : R"("inf")";
        }
        result += replacement.empty() ? text.substr(0, length) : replacement;
        text.remove_prefix(std::min(length, text.size()));
    }
    return result;
}

/// Builds the tree from the parser's events, which is the only way to see repeated keys and positions.
class JsonBuilder final : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, const std::string& name, KeyLines* lines, std::size_t firstLine)
        : stream_(withNonNumbersQuoted(text)), name_(name), lines_(lines), line_(firstLine) {}

    Json build() {
        Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
        return std::move(root_);
    }

    bool null() override { return scalar(nullptr); }
    bool boolean(bool value) override { return scalar(value); }
    bool number_integer(number_integer_t value) override { return scalar(value); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return scalar(value); }
    bool string(string_t& value) override { return scalar(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }

    bool key(string_t& name) override {
        if (open_.back().repeats(name)) {
            throw Refusal(name_, fmt::format("the key {} appears twice. Keep one.", inQuotes(name)), currentLine());
        }
        open_.back().keys.push_back(std::move(name));
        return true;
    }

    bool end_object() override {
        Container done = close();
        Json object = Json::object();
        object.get_ref<Json::object_t&>().reserve(done.keys.size());
        for (std::size_t i = 0; i < done.keys.size(); ++i) {
            appendMember(object, std::move(done.keys[i]), std::move(done.values[i]));
        }
        return add(std::move(object));
    }

    bool end_array() override { return add(Json(std::move(close().values))); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view what = error.what();
        const std::size_t detail = what.find(" - ");
        const std::string cause(what.substr(detail == std::string_view::npos ? what.find("] ") + 2 : detail + 3, 120));
        const bool afterComma = cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'");
        throw Refusal(name_,
                      fmt::format("not valid JSON: {}.{}", cause,
                                  afterComma ? " Remove any comma before the closing bracket."
                                             : " Check the commas, quotes and brackets."),
                      currentLine());
    }

private:
    struct Container {
        bool isObject = false;
        std::string path;
        Names keys;
        /// The keys after the first few.
        std::unordered_set<std::string> seen;
        Json::array_t values;

        /// Most objects are small, and are searched faster than a set is built.
        bool repeats(const std::string& key) {
            constexpr std::size_t few = 16;
            return contains(std::span(keys).first(std::min(few, keys.size())), key) ||
                   (keys.size() >= few && !seen.insert(key).second);
        }
    };

    std::size_t currentLine() {
        // The parser reads one character past a number, which may be the end of its line.
        const auto read = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        for (; counted_ + 1 < read; ++counted_) {
            line_ += stream_.view()[counted_] == '\n' ? 1 : 0;
        }
        return line_;
    }

    std::string noteLine() {
        if (lines_ == nullptr || open_.empty()) {
            return "";
        }
        const Container& parent = open_.back();
        std::string path = parent.isObject ? (parent.path.empty() ? "" : parent.path + ".") + parent.keys.back()
                                           : parent.path + "[" + std::to_string(parent.values.size()) + "]";
        lines_->emplace(path, currentLine());
        return path;
    }

    bool open(bool isObject) {
        if (open_.size() >= limits::jsonDepth) {
            throw Refusal(name_,
                          fmt::format("is nested deeper than the limit of {}.", counted(limits::jsonDepth, "level")),
                          currentLine());
        }
        open_.push_back({.isObject = isObject, .path = noteLine()});
        return true;
    }

    Container close() {
        Container done = std::move(open_.back());
        open_.pop_back();
        return done;
    }

    bool scalar(Json value) {
        noteLine();
        return add(std::move(value));
    }

    bool add(Json value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else {
            open_.back().values.push_back(std::move(value));
        }
        return true;
    }

    std::istringstream stream_;
    const std::string& name_;
    KeyLines* lines_;
    std::size_t line_;
    std::size_t counted_ = 0;
    std::vector<Container> open_;
    Json root_;
};

constexpr std::size_t oneLineWidth = 110;

/// Appends `json` on one line, unless that would run past `limit`.
bool appendOneLine(std::string& out, const Json& json, std::size_t limit) {
    if (json.is_string() && out.size() + json.get_ref<const std::string&>().size() > limit) {
        return false;
    }
    if (!json.is_structured()) {
        out += compactJson(json);
        return out.size() <= limit;
    }
    out += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        out += item == json.begin() ? "" : ", ";
        if (json.is_object()) {
            out += compactJson(item.key()) + ": ";
        }
        if (!appendOneLine(out, *item, limit)) {
            return false;
        }
    }
    out += json.is_object() ? '}' : ']';
    return true;
}

void appendPretty(std::string& out, const Json& json, std::size_t depth) {
    const std::size_t start = out.size();
    if (!json.is_structured() || json.empty()) {
        out += compactJson(json);
        return;
    }
    if (depth > 0 && appendOneLine(out, json, start + oneLineWidth)) {
        return;
    }
    out.resize(start);
    if (json.is_array() && std::ranges::all_of(json, &Json::is_number)) { // millions, in constants.json
        const std::string indent = "\n" + std::string(2 * depth + 2, ' ');
        const std::string line = compactJson(json);
        out.append("[" + indent)
            .append(replacedAll(std::string_view(line).substr(1, line.size() - 2), ",", "," + indent));
        out.append("\n").append(2 * depth, ' ') += ']';
        return;
    }
    out += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        out.append(item == json.begin() ? "\n" : ",\n").append(2 * depth + 2, ' ');
        if (json.is_object()) {
            out += compactJson(item.key()) + ": ";
        }
        appendPretty(out, *item, depth + 1);
    }
    out.append("\n").append(2 * depth, ' ') += json.is_object() ? '}' : ']';
}

} // namespace

Json parseJson(std::string_view text, const std::string& name, KeyLines* lines, std::size_t firstLine) {
    return JsonBuilder(text, name, lines, firstLine).build();
}

std::string prettyJson(const Json& json) {
    std::string out;
    appendPretty(out, json, 0);
    out += '\n';
    return out;
}

std::string compactJson(const Json& json) {
    // The library decodes a byte at a time, which is most of the work of writing a corpus.
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (const auto* text = json.get_ptr<const std::string*>(); text != nullptr && std::ranges::all_of(*text, isPlain)) {
        return '"' + *text + '"';
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void appendMember(Json& object, std::string key, Json value) {
    if (object.is_null()) {
        object = Json::object();
    }
    auto& members = object.get_ref<Json::object_t&>();
    if (members.size() == members.capacity()) {
        // The keys are const, so growing in place would copy every value deeply.
        Json::object_t larger;
        larger.reserve(2 * members.size() + 4);
        for (auto& [name, member] : members) {
            larger.emplace_back(name, std::move(member));
        }
        members.swap(larger);
    }
    members.emplace_back(std::move(key), std::move(value));
}

const Json& memberOf(const Json& object, std::string_view key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::string textOf(const Json& object, std::string_view key) {
    const Json& member = memberOf(object, key);
    return member.is_string() ? member.get<std::string>() : "";
}

} // namespace gatehouse
