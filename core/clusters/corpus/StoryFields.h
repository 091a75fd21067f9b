// The fields that may say which story an item is from, when the plan names none.
#pragma once

#include "core/io/Text.h"

namespace gatehouse::clusters {

/// Those of `fields` that have a usual name for it, such as "story_id", "Book" or "doc_id", the most usual first.
Names storyFieldsAmong(const Names& fields);
/// The one of those that calls itself a story; "" if there is none, or more than one.
std::string evidentStoryField(const Names& storyFields);

} // namespace gatehouse::clusters
