#include "core/clusters/corpus/StoryFields.h"

#include "core/intake/FieldWords.h"

namespace gatehouse::clusters {
namespace {

std::optional<std::size_t> rankAsStory(const std::string& field) {
    std::string name = folded(field);
    std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.'; });
    for (const std::string_view ending :
         {"", "id", "idx", "index", "key", "name", "no", "nr", "num", "number", "title"}) {
        if (const auto rank = name.ends_with(ending)
                                  ? rankAs(FieldRole::Story, name.substr(0, name.size() - ending.size()))
                                  : std::nullopt) {
            return rank;
        }
    }
    return std::nullopt;
}

} // namespace

Names storyFieldsAmong(const Names& fields) {
    Names found;
    std::ranges::copy_if(fields, std::back_inserter(found),
                         [](const std::string& field) { return rankAsStory(field).has_value(); });
    std::ranges::stable_sort(found, {}, rankAsStory);
    return found;
}

std::string evidentStoryField(const Names& storyFields) {
    const auto saysStory = [](const std::string& field) { return mentionsAny(field, {"story"}); };
    return std::ranges::count_if(storyFields, saysStory) == 1 ? *std::ranges::find_if(storyFields, saysStory) : "";
}

} // namespace gatehouse::clusters
