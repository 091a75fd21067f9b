// Typed reading of a JSON file that people write, collecting every fault with its key and line.
#pragma once

#include "core/io/Json.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <cstdint>
#include <limits>

namespace gatehouse {

class Document;

/// A place in a document, which may be absent. A reading of the wrong type records a fault and returns a default.
class Node {
public:
    explicit operator bool() const { return json_ != nullptr && !json_->is_null(); }
    const Json& json() const;
    /// The key under which this node stands.
    const std::string& key() const { return key_; }
    const std::string& path() const { return path_; }

    /// The top of this node's document.
    Node root() const;
    Node operator[](std::string_view key) const;
    /// As `[]`, and a fault if it is absent.
    Node required(std::string_view key) const;
    /// A fault for each other key: a typo must never switch a rule off.
    void allowOnly(const Names& keys) const;
    std::vector<Node> members() const;
    /// The items of a list; anything else counts as a list of one.
    std::vector<Node> items() const;

    std::string text(const std::string& fallback = "") const;
    /// Text, which must be one of `known`; `what` says what those are ("column").
    std::string oneOf(const Names& known, std::string_view what) const;
    /// One text or a list. Numbers and true or false count as the text that spells them.
    Names texts() const;
    bool flag(bool fallback = false) const;
    double number(double fallback = 0, double least = std::numeric_limits<double>::lowest(),
                  double most = std::numeric_limits<double>::max()) const;
    std::uint64_t whole(std::uint64_t fallback = 0, std::uint64_t least = 0,
                        std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;

    void fault(const std::string& message, Severity severity = Severity::Error) const;

private:
    friend class Document;
    Node(Document* document, const Json* json, std::string path, std::string key);
    Node member(const std::string& key, const Json* json) const;
    bool expect(bool holds, const std::string& wanted) const;

    Document* document_;
    const Json* json_;
    std::string path_;
    std::string key_;
};

class Document {
public:
    /// Refuses text that is not JSON.
    Document(std::string_view text, std::string name);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    Node root() { return {this, &json_, "", ""}; }
    const Json& json() const { return json_; }
    Problems& problems() { return problems_; }
    /// Records a fault at `path`, on the line of the nearest part of it that the file has.
    void fault(const std::string& path, const std::string& message, Severity severity = Severity::Error);

private:
    std::string name_;
    KeyLines lines_;
    Json json_;
    Problems problems_;
};

} // namespace gatehouse
