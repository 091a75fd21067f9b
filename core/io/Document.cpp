#include "core/io/Document.h"

#include <cmath>

namespace gatehouse {

Node::Node(Document* document, const Json* json, std::string path, std::string key)
    : document_(document), json_(json), path_(std::move(path)), key_(std::move(key)) {}

const Json& Node::json() const {
    static const Json absent;
    return json_ == nullptr ? absent : *json_;
}

Node Node::member(const std::string& key, const Json* json) const {
    return {document_, json, path_.empty() ? key : path_ + "." + key, key};
}

Node Node::root() const {
    return document_->root();
}

Node Node::operator[](std::string_view key) const {
    return member(std::string(key), &memberOf(json(), key));
}

Node Node::required(std::string_view key) const {
    Node found = (*this)[key];
    if (!found && json().is_object()) {
        fault(inQuotes(key) + " is missing. Add it.");
    }
    return found;
}

void Node::allowOnly(const Names& keys) const {
    for (const Node& found : members()) {
        if (!contains(keys, found.key())) {
            const std::string nearest = suggestion(found.key(), keys);
            found.fault("unknown key." +
                        (nearest.empty() ? fmt::format(" The keys here are {}.", joined(keys)) : nearest));
        }
    }
}

std::vector<Node> Node::members() const {
    std::vector<Node> found;
    if (expect(json().is_object(), "an object, {…}")) {
        for (const auto& [key, value] : json().get_ref<const Json::object_t&>()) {
            found.push_back(member(key, &value));
        }
    }
    return found;
}

std::vector<Node> Node::items() const {
    if (!json().is_array()) {
        return *this ? std::vector{*this} : std::vector<Node>{};
    }
    std::vector<Node> found;
    for (const Json& item : json()) {
        found.push_back({document_, &item, path_ + "[" + std::to_string(found.size()) + "]", key_});
        if (item.is_null()) {
            found.back().fault("null cannot stand in this list. Remove it.");
        }
    }
    return found;
}

bool Node::expect(bool holds, const std::string& wanted) const {
    if (*this && !holds) {
        const std::string found = json().is_structured() ? (json().is_array() ? "a list" : "an object")
                                  : json().is_string()   ? inQuotes(json().get<std::string>())
                                                         : compactJson(json());
        fault(fmt::format("found {} where {} belongs.", found, wanted));
    }
    return *this && holds;
}

std::string Node::text(const std::string& fallback) const {
    return expect(json().is_string(), "text in double quotes") ? json().get<std::string>() : fallback;
}

std::string Node::oneOf(const Names& known, std::string_view what) const {
    std::string name = text();
    if (json().is_string() && !contains(known, name)) {
        const std::string nearest = suggestion(name, known);
        const std::string choices =
            known.empty() ? " Declare it first." : fmt::format(" Choose from {}.", listed(known));
        fault(fmt::format("there is no {} {}.{}", what, inQuotes(name), nearest.empty() ? choices : nearest));
    }
    return name;
}

Names Node::texts() const {
    Names found;
    for (const Node& item : items()) {
        found.push_back(item.json().is_number() || item.json().is_boolean() ? compactJson(item.json()) : item.text());
    }
    return found;
}

bool Node::flag(bool fallback) const {
    return expect(json().is_boolean(), "true or false") ? json().get<bool>() : fallback;
}

double Node::number(double fallback, double least, double most) const {
    if (!expect(json().is_number(), "a number")) {
        return fallback;
    }
    const auto value = json().get<double>();
    const bool capped = most < std::numeric_limits<double>::max();
    const std::string range =
        capped ? fmt::format("from {} to {}", exact(least), exact(most)) : "of at least " + exact(least);
    return expect(value >= least && value <= most, "a number " + range) ? value : fallback;
}

std::uint64_t Node::whole(std::uint64_t fallback, std::uint64_t least, std::uint64_t most) const {
    constexpr double largestExact = 0x1p53;
    const double real = json().is_number_float() ? json().get<double>() : -1;
    const bool isWhole = json().is_number_unsigned() || (real >= 0 && real <= largestExact && real == std::floor(real));
    const auto value = isWhole ? json().get<std::uint64_t>() : 0;
    const bool capped = most < std::numeric_limits<std::uint64_t>::max();
    const std::string range = fmt::format("from {}{}", least, capped ? " to " + std::to_string(most) : " up");
    return expect(isWhole && value >= least && value <= most, "a whole number " + range) ? value : fallback;
}

void Node::fault(const std::string& message, Severity severity) const {
    document_->fault(path_, message, severity);
}

Document::Document(std::string_view text, std::string name)
    : name_(std::move(name)), json_(parseJson(text, name_, &lines_)) {
    if (!json_.is_object()) {
        throw Refusal(name_, "must hold one JSON object, {…}.");
    }
}

void Document::fault(const std::string& path, const std::string& message, Severity severity) {
    std::string known = path;
    while (!known.empty() && !lines_.contains(known)) {
        const std::size_t cut = known.find_last_of(".[");
        known.resize(cut == std::string::npos ? 0 : cut);
    }
    Problem problem{name_, message, known.empty() ? 0 : lines_.at(known), path, severity};
    constexpr std::size_t mostFaults = 1000; // more help nobody, and the search for repeats is quadratic
    const bool room = problems_.size() < mostFaults || (severity == Severity::Error && !hasErrors(problems_));
    if (room && !contains(problems_, problem)) {
        problems_.push_back(std::move(problem));
    }
}

} // namespace gatehouse
