#include "core/gate/Values.h"

#include <cmath>

namespace gatehouse {
namespace {

bool segmentMatches(std::string_view pattern, std::string_view text) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return pattern == text;
    }
    if (!text.starts_with(pattern.substr(0, star))) {
        return false;
    }
    text.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    for (star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        const std::size_t found = text.find(pattern.substr(0, star));
        if (found == std::string_view::npos) {
            return false;
        }
        text.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return text.ends_with(pattern);
}

} // namespace

void Values::set(std::string_view name, double value) {
    if (std::isfinite(value)) {
        const std::uint32_t index = names_.add(name);
        numbers_.resize(names_.size());
        numbers_[index] = value + 0.0; // turns −0 into 0
    }
}

void Values::setAll(const Values& other) {
    for (std::size_t i = 0; i < other.size(); ++i) {
        set(other.name(i), other.number(i));
    }
}

std::optional<double> Values::find(std::string_view name) const {
    const std::uint32_t index = names_.find(name);
    return index == StringIndex::none ? std::nullopt : std::optional(numbers_[index]);
}

bool NameList::add(std::string_view name, Absence absence) {
    const bool isNew = names_.add(name) == absences_.size();
    if (isNew) {
        absences_.push_back(absence);
    }
    return isNew;
}

Absence NameList::absenceOf(std::string_view name) const {
    const std::uint32_t index = names_.find(name);
    return index == StringIndex::none ? Absence::Invalidates : absences_[index];
}

Names NameList::matching(std::string_view pattern) const {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return has(pattern) ? Names{std::string(pattern)} : Names{};
    }
    Names found;
    for (std::uint32_t i = 0; i < names_.size(); ++i) {
        if (names_[i].starts_with(pattern.substr(0, star)) && nameMatches(pattern, names_[i])) {
            found.emplace_back(names_[i]);
        }
    }
    return found;
}

Names NameList::all() const {
    Names found;
    for (std::uint32_t i = 0; i < names_.size(); ++i) {
        found.emplace_back(names_[i]);
    }
    return found;
}

std::vector<std::string_view> segmentsOf(std::string_view name) {
    // Only one segment has brackets, so all from the first to the last is a user's text, whatever it holds.
    const std::size_t open = name.find('[');
    const std::size_t close = name.rfind(']');
    std::vector<std::string_view> segments;
    std::size_t start = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '.' && (i < open || i > close)) {
            segments.push_back(name.substr(start, i - start));
            start = i + 1;
        }
    }
    segments.push_back(name.substr(start));
    return segments;
}

bool nameMatches(std::string_view pattern, std::string_view name) {
    return std::ranges::equal(segmentsOf(pattern), segmentsOf(name), segmentMatches);
}

std::string cutName(std::string_view base, std::string_view field, std::string_view value) {
    return std::string(base).append("[").append(field).append("=").append(value).append("]");
}

bool isPlainSegment(std::string_view name) {
    return !name.empty() && trimmed(name) == name && name.find_first_of(".[]*<>=\n\r\t") == std::string_view::npos;
}

} // namespace gatehouse
