// Converts a struct to and from JSON by one list of its fields, so that writing and reading cannot drift apart:
//
//     void jsonFields(auto& field) { field("name", name); field.ifAny("note", note); }
//
// `Json(value)` then writes it, and `fromJson` reads it. A key that is absent or null leaves its field as it was.
#pragma once

#include "core/io/Json.h"
#include "core/io/Problem.h"
#include "core/io/Spelling.h"
#include "core/io/Text.h"

namespace gatehouse {

class FieldWriter {
public:
    explicit FieldWriter(Json& object) : object_(object) {}

    void operator()(const char* key, const auto& value) { appendMember(object_, key, Json(value)); }
    /// Left out if it is empty, absent or false.
    void ifAny(const char* key, const auto& value) {
        if (isSomething(value)) {
            (*this)(key, value);
        }
    }
    /// Null if it is empty, absent or false.
    void orNull(const char* key, const auto& value) { (*this)(key, isSomething(value) ? Json(value) : Json()); }
    /// A list as an object, with each item under its `name`.
    void byName(const char* key, const auto& items) {
        Json members = Json::object();
        for (const auto& item : items) {
            appendMember(members, item.name, Json(item));
        }
        appendMember(object_, key, std::move(members));
    }
    /// Written for other programs, and never read back.
    void derived(const char* key, const auto& compute) { (*this)(key, compute()); }

private:
    static bool isSomething(const auto& value) {
        if constexpr (requires { value.empty(); }) {
            return !value.empty();
        } else {
            return static_cast<bool>(value);
        }
    }

    Json& object_;
};

class FieldReader {
public:
    explicit FieldReader(const Json& object) : object_(object) {}

    template <typename Value>
    void operator()(const char* key, Value& value) {
        if (const Json& member = memberOf(object_, key); !member.is_null()) {
            value = member.get<Value>();
        }
    }
    void ifAny(const char* key, auto& value) { (*this)(key, value); }
    void orNull(const char* key, auto& value) { (*this)(key, value); }
    template <typename Item>
    void byName(const char* key, std::vector<Item>& items) {
        for (const auto& member : memberOf(object_, key).items()) {
            items.emplace_back(member.value().get<Item>()).name = member.key();
        }
    }
    void derived(const char* /*key*/, const auto& /*compute*/) {}

private:
    const Json& object_;
};

template <typename Struct>
concept HasJsonFields = requires(Struct value, FieldReader& field) { value.jsonFields(field); };

/// Null gives the default. Refuses a value of the wrong type, as damage to `file`.
template <typename Value>
Value fromJson(const Json& json, const std::string& file) {
    try {
        return json.is_null() ? Value{} : json.get<Value>();
    } catch (const Json::exception& error) {
        throw Refusal(file, fmt::format("is damaged ({}). Restore it from version control.", error.what()));
    }
}

} // namespace gatehouse

template <gatehouse::HasJsonFields Struct>
struct nlohmann::adl_serializer<Struct> {
    static void to_json(gatehouse::Json& json, const Struct& value) {
        json = gatehouse::Json::object();
        gatehouse::FieldWriter field(json);
        const_cast<Struct&>(value).jsonFields(field); // the writer changes nothing
    }
    static void from_json(const gatehouse::Json& json, Struct& value) {
        gatehouse::FieldReader field(json);
        value.jsonFields(field);
    }
};

template <gatehouse::Spelled Enum>
struct nlohmann::adl_serializer<Enum> {
    static void to_json(gatehouse::Json& json, Enum value) { json = gatehouse::spellingOf(value); }
    static void from_json(const gatehouse::Json& json, Enum& value) {
        const auto known = gatehouse::spelledAs<Enum>(json.get<std::string>());
        if (!known) {
            throw gatehouse::Json::other_error::create(501, "unknown word " + json.dump(), &json);
        }
        value = *known;
    }
};

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(gatehouse::Json& json, const std::optional<Value>& value) {
        json = value ? gatehouse::Json(*value) : gatehouse::Json();
    }
    static void from_json(const gatehouse::Json& json, std::optional<Value>& value) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<Value>());
    }
};
