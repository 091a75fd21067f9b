// What a row that stands for many texts is about. No report holds this, so it can improve while old reports verify.
#pragma once

#include "core/io/Json.h"
#include "core/io/Text.h"

#include <map>

namespace gatehouse {

struct RowTexts {
    /// As a person gave it; may be empty.
    std::string name;
    Names keywords;
    /// A few members, the most central first.
    Names central;
    std::size_t members = 0;

    std::string keywordsInLine() const { return joined(keywords, " · "); }
    std::string inLines() const {
        return fmt::format("{}Keywords: {}\nThe most central of {}:\n  {}\n",
                           name.empty() ? "" : "Name: " + name + "\n", keywords.empty() ? "none" : joined(keywords),
                           counted(members, "text"), joined(central, "\n  "));
    }
    void jsonFields(auto& field) {
        field.ifAny("name", name);
        field("keywords", keywords);
        field("central", central);
    }
};

/// By the row's name.
struct TextsByRow : std::map<std::string, RowTexts> {};

} // namespace gatehouse
