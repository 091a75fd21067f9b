#include "core/gate/ValueKey.h"

#include "core/io/Spelling.h"

#include <array>

namespace gatehouse {

constexpr auto spellingsOf(Relation /*of*/) {
    return std::to_array<std::string_view>({"", "delta", "gap", "current"});
}

constexpr auto spellingsOf(Statistic /*of*/) {
    return std::to_array<std::string_view>(
        {"", "p5", "p50", "p95", "p_better", "luck", "smallest_gain", "low", "high"});
}

namespace {

constexpr std::size_t nowhere = std::string_view::npos;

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

/// In a value that holds "=", "][" would read as the start of another slice, so a backslash goes between the two.
std::string withJointsEscaped(std::string value, bool escaping) {
    for (std::size_t at = value.find('=') == nowhere ? nowhere : value.find(']'); at != nowhere;
         at = value.find(']', at + 1)) {
        const std::size_t next = value.find_first_not_of('\\', at + 1);
        if (next != nowhere && value[next] == '[') {
            escaping ? value.insert(at + 1, 1, '\\') : value.erase(at + 1, next > at + 1 ? 1 : 0);
        }
    }
    return value;
}

void appendSlice(std::string& text, const Slice& slice) {
    text.append("[").append(slice.field).append("=").append(withJointsEscaped(slice.value, true)) += ']';
}

/// Where the next "][field=" starts.
std::size_t nextJoint(std::string_view slices) {
    const std::size_t sign = slices.find('=', slices.find("]["));
    return sign == nowhere ? nowhere : slices.rfind("][", sign);
}

ValueKey keyOfSegments(std::span<const std::string_view> segments) {
    ValueKey key;
    if (const auto statistic = spelledAs<Statistic>(segments.back()); statistic && segments.size() > 2) {
        key.statistic = *statistic;
        segments = segments.first(segments.size() - 1);
    }
    ValueScope last = ValueScope::parse(segments.back());
    key.metric = last.slices.size() == 1 ? last.name : segments.back();
    key.by = last.slices.size() == 1 ? std::optional(last.slices.front()) : std::nullopt;
    if (segments.size() > 1) {
        key.scope = ValueScope::parse(segments.front());
        key.parameter = fmt::to_string(fmt::join(segments.subspan(1, segments.size() - 2), "."));
    }
    return key;
}

/// Text that no key would print, such as "a..b", is all metric.
ValueKey keyOfText(std::string_view text, bool hasRelations) {
    const auto segments = segmentsOf(text);
    const auto relation = hasRelations && segments.size() > (isRelation(segments.front()) ? 1 : 2)
                              ? spelledAs<Relation>(segments.front())
                              : std::nullopt;
    ValueKey key = keyOfSegments(std::span(segments).subspan(relation ? 1 : 0));
    key.relation = relation.value_or(Relation::Own);
    return key.text() == text ? key : ValueKey{.metric = std::string(text)};
}

} // namespace

ValueScope ValueScope::slicedBy(std::string_view field, std::string_view value) const {
    ValueScope sliced = *this;
    sliced.slices.push_back({std::string(field), std::string(value)});
    return sliced;
}

std::string ValueScope::text() const {
    std::string text = name;
    for (const Slice& slice : slices) {
        appendSlice(text, slice);
    }
    return text;
}

ValueScope ValueScope::parse(std::string_view text) {
    const std::size_t open = text.find('[');
    if (text.find('=', open) == nowhere || !text.ends_with(']')) {
        return {std::string(text)};
    }
    ValueScope scope{std::string(text.substr(0, open))};
    for (std::string_view rest = text.substr(open + 1, text.size() - open - 2); !rest.empty();) {
        const std::size_t sign = rest.find('=');
        const std::string_view tail = rest.substr(sign + 1);
        const std::size_t joint = nextJoint(tail);
        scope.slices.push_back(
            {std::string(rest.substr(0, sign)), withJointsEscaped(std::string(tail.substr(0, joint)), false)});
        rest = joint == nowhere ? "" : tail.substr(joint + 2);
    }
    return scope;
}

ValueKey ValueKey::as(Relation other) const {
    ValueKey key = *this;
    key.relation = other;
    return key;
}

ValueKey ValueKey::as(Statistic other) const {
    ValueKey key = *this;
    key.statistic = other;
    return key;
}

std::string ValueKey::text() const {
    std::string text;
    const auto add = [&](std::string_view segment) {
        text.append(text.empty() || segment.empty() ? "" : ".") += segment;
    };
    add(spellingOf(relation));
    add(scope.text());
    add(parameter);
    add(metric);
    if (by) {
        appendSlice(text, *by);
    }
    add(spellingOf(statistic));
    return text;
}

ValueKey ValueKey::parse(std::string_view text) {
    return keyOfText(text, true);
}

ValueKey ValueKey::parseOwn(std::string_view text) {
    return keyOfText(text, false);
}

bool nameMatches(std::string_view pattern, std::string_view name) {
    return std::ranges::equal(segmentsOf(pattern), segmentsOf(name), segmentMatches);
}

bool isRelation(std::string_view segment) {
    // A population may be called "current": its own names come first.
    return segment == spellingOf(Relation::Delta) || segment == spellingOf(Relation::Gap);
}

bool isPlainSegment(std::string_view name) {
    return !name.empty() && trimmed(name) == name && name.find_first_of(".[]*<>=\n\r\t") == std::string_view::npos;
}

} // namespace gatehouse
