// The parts that file names and path-like ids share, and those in which they differ.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

constexpr std::string_view folderMarks = "/\\";
constexpr std::string_view wordMarks = "/\\_-. ";

/// Without .gz and its like.
std::string_view unpackedName(std::string_view file);
/// Without what looks like an extension: a dot, a letter, and up to six letters or digits.
std::string_view withoutExtension(std::string_view path);
std::string extensionOf(std::string_view path);
/// Without both.
std::string_view bareFileName(std::string_view file);

/// The length of the end that both share, in whole parts between `marks`. A backslash is as good as a slash.
std::size_t sharedTail(std::string_view a, std::string_view b, std::string_view marks);
/// Each name without the whole parts that all of them start or end with. None is left empty.
Names differingParts(const Names& names, std::string_view marks);
/// Where `part` stands in `text` with one of `marks`, or the text's end, on each side.
std::vector<std::size_t> placesOfPart(std::string_view text, std::string_view part, std::string_view marks);

/// An id beside another: what both share is cut short, and what differs is kept.
struct ShownId {
    std::string before;
    std::string differing;
    std::string after;

    /// With what differs in square brackets, if anything is shared.
    std::string text() const;
    bool empty() const { return before.empty() && differing.empty() && after.empty(); }
};

/// `other` may be empty.
ShownId shownBeside(std::string_view id, std::string_view other);

} // namespace gatehouse
