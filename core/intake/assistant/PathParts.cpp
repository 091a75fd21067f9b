#include "core/intake/assistant/PathParts.h"

#include <QString>

#include <cctype>

namespace gatehouse {
namespace {

bool isAmong(std::string_view marks, char c) {
    return marks.find(c) != std::string_view::npos;
}

bool partStartsAt(std::string_view text, std::size_t at, std::string_view marks) {
    return at == 0 || isAmong(marks, text[at - 1]);
}

/// With the mark that ends it.
std::size_t sharedHead(std::string_view a, std::string_view b, std::string_view marks) {
    auto length = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    while (!partStartsAt(a, length, marks)) {
        --length;
    }
    return length;
}

std::size_t sharedEnding(std::string_view a, std::string_view b) {
    const auto isSame = [](char x, char y) { return x == y || (isAmong(folderMarks, x) && isAmong(folderMarks, y)); };
    std::size_t shared = 0;
    while (shared < std::min(a.size(), b.size()) && isSame(a[a.size() - 1 - shared], b[b.size() - 1 - shared])) {
        ++shared;
    }
    return shared;
}

/// Its first and last characters, if it is longer than those.
std::string cutShort(std::string_view text, int first, int last) {
    const QString whole = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    return (whole.size() > first + last + 3 ? whole.left(first) + u'…' + whole.right(last) : whole).toStdString();
}

} // namespace

std::string_view unpackedName(std::string_view file) {
    for (const std::string_view packing : {".gz", ".bz2", ".xz", ".zst"}) {
        file.remove_suffix(file.ends_with(packing) ? packing.size() : 0);
    }
    return file;
}

std::string_view withoutExtension(std::string_view path) {
    constexpr std::size_t longest = 7;
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos || partStartsAt(path, dot, folderMarks)) {
        return path;
    }
    const std::string_view ending = path.substr(dot + 1);
    const bool isExtension = !ending.empty() && ending.size() <= longest &&
                             std::isalpha(static_cast<unsigned char>(ending.front())) != 0 &&
                             std::ranges::all_of(ending, [](unsigned char c) { return std::isalnum(c) != 0; });
    return isExtension ? path.substr(0, dot) : path;
}

std::string extensionOf(std::string_view path) {
    return std::string(path.substr(withoutExtension(path).size()));
}

std::string_view bareFileName(std::string_view file) {
    return withoutExtension(unpackedName(file));
}

std::size_t sharedTail(std::string_view a, std::string_view b, std::string_view marks) {
    std::size_t length = sharedEnding(a, b);
    while (length > 0 && !(partStartsAt(a, a.size() - length, marks) && partStartsAt(b, b.size() - length, marks))) {
        --length;
    }
    return length;
}

Names differingParts(const Names& names, std::string_view marks) {
    std::size_t head = std::string::npos;
    for (const std::string& name : names) {
        head = std::min(head, sharedHead(name, names.front(), marks));
    }
    std::size_t tail = std::string::npos;
    for (const std::string& name : names) {
        const std::string_view rest = std::string_view(name).substr(head);
        std::size_t length = std::min(sharedEnding(rest, names.front()), rest.empty() ? 0 : rest.size() - 1);
        while (length > 0 && !isAmong(marks, rest[rest.size() - length])) {
            --length;
        }
        tail = std::min(tail, length);
    }
    Names parts;
    parts.reserve(names.size());
    for (const std::string& name : names) {
        parts.push_back(name.substr(head, name.size() - head - tail));
    }
    return parts;
}

std::vector<std::size_t> placesOfPart(std::string_view text, std::string_view part, std::string_view marks) {
    std::vector<std::size_t> places;
    for (std::size_t at = text.find(part); at != std::string_view::npos && !part.empty();
         at = text.find(part, at + 1)) {
        const std::size_t end = at + part.size();
        if (partStartsAt(text, at, marks) && (end == text.size() || isAmong(marks, text[end]))) {
            places.push_back(at);
        }
    }
    return places;
}

std::string ShownId::text() const {
    return differing.empty() || (before.empty() && after.empty()) ? before + differing + after
                                                                  : fmt::format("{}[{}]{}", before, differing, after);
}

ShownId shownBeside(std::string_view id, std::string_view other) {
    constexpr int few = 12;
    if (other.empty()) {
        return {.after = cutShort(id, 0, 4 * few)};
    }
    const std::size_t head = sharedHead(id, other, folderMarks);
    const std::size_t tail = sharedTail(id.substr(head), other.substr(head), "/\\.");
    return {cutShort(id.substr(0, head), 0, few), cutShort(id.substr(head, id.size() - head - tail), few, 3 * few),
            cutShort(id.substr(id.size() - tail), few, few)};
}

} // namespace gatehouse
