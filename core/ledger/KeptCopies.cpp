// A file of changes opens with "from HASH". Then "=FIRST COUNT" takes lines of that version, counted from 0, and
// "+TEXT" adds one. No kept file is ever rewritten or removed, so clones still merge.
#include "core/ledger/KeptCopies.h"

#include "core/io/Sha256.h"

#include <charconv>
#include <set>
#include <unordered_map>

namespace gatehouse {
namespace {

constexpr std::string_view changesOpening = "from ";
/// A round's sheet hides rows that its unblinding brings back, so the likest report need not be the last.
constexpr std::size_t basesTried = 3;

using KeptLines = std::vector<std::string_view>;

/// A few lines from there on. A report repeats most single lines many times.
std::string_view passageAt(const KeptLines& lines, std::size_t first) {
    const std::string_view last = lines[std::min(first + 2, lines.size() - 1)];
    return {std::data(lines[first]), std::data(last) + last.size()};
}

std::string changesFrom(const std::string& hash, std::string_view earlier, const KeptLines& wanted) {
    const KeptLines base = linesOf(earlier);
    std::unordered_map<std::string_view, std::size_t> passages(base.size());
    for (std::size_t i = 0; i < base.size(); ++i) {
        passages.try_emplace(passageAt(base, i), i);
    }
    std::string changes = fmt::format("{}{}\n", changesOpening, hash);
    for (auto line = wanted.begin(); line != wanted.end();) {
        const auto found = passages.find(passageAt(wanted, static_cast<std::size_t>(line - wanted.begin())));
        if (found == passages.end()) {
            changes.append("+").append(*line++) += '\n';
            continue;
        }
        const auto first = base.begin() + static_cast<std::ptrdiff_t>(found->second);
        const auto shared = std::ranges::mismatch(line, wanted.end(), first, base.end()).in1 - line;
        changes += fmt::format("={} {}\n", found->second, shared);
        line += shared;
    }
    return changes;
}

std::size_t countIn(std::string_view digits) {
    std::size_t count = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    return count;
}

/// Damaged changes give a text that fails its hash.
std::string withChanges(std::string_view earlier, std::string_view changes, std::size_t longest) {
    const KeptLines base = linesOf(earlier);
    std::string text;
    text.reserve(earlier.size() + changes.size());
    for (const std::string_view change : linesOf(changes)) {
        if (change.starts_with('+')) {
            text.append(change.substr(1)) += '\n';
        } else if (change.starts_with('=') && text.size() < longest) {
            const std::span rest = std::span(base).subspan(std::min(countIn(change.substr(1)), base.size()));
            const std::size_t count = countIn(change.substr(change.find(' ') + 1));
            for (const std::string_view line : rest.first(std::min(count, rest.size()))) {
                text.append(line) += '\n';
            }
        }
    }
    return text;
}

/// Empty unless it is a hash, since it goes into a path.
std::string baseOfChanges(std::string_view changes) {
    constexpr std::size_t hashLength = 64;
    const std::string_view hash =
        changes.starts_with(changesOpening) ? changes.substr(changesOpening.size(), hashLength) : "";
    return std::string(hash.find_first_not_of("0123456789abcdef") == std::string_view::npos ? hash : "");
}

constexpr std::size_t longestRebuilt = 256 * limits::mebibyte;

} // namespace

std::string keptChangesName(const std::string& file, const std::string& sha256) {
    return Path(keptName(file, sha256)).replace_extension(".changes").generic_string();
}

std::string KeptCopies::nameOf(const std::string& file, const std::string& sha256) const {
    const auto exists = [&](const std::string& name) {
        std::error_code error;
        return std::filesystem::exists(study_.folder() / name, error);
    };
    const std::string usual = keptName(file, sha256);
    return exists(usual) || !exists(keptChangesName(file, sha256)) ? usual : keptChangesName(file, sha256);
}

std::optional<std::string> KeptCopies::whole(const std::string& file, const std::string& sha256) const {
    const std::string name = keptName(file, sha256);
    if (const auto bytes = readIfPresent(study_.folder() / name, name)) {
        return bytes->toStdString();
    }
    const auto found = std::ranges::find(recent_, sha256, &decltype(recent_)::value_type::first);
    return found == recent_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> KeptCopies::rebuilt(const std::string& file, std::string sha256) const {
    std::vector<QByteArray> steps;
    std::optional<std::string> found;
    for (std::set<std::string> passed; !found;) {
        const std::string name = keptChangesName(file, sha256);
        const auto changes = readIfPresent(study_.folder() / name, name);
        if (!changes || !passed.insert(sha256).second) {
            return std::nullopt;
        }
        sha256 = baseOfChanges(viewOf(steps.emplace_back(*changes)));
        found = whole(file, sha256);
    }
    for (; !steps.empty(); steps.pop_back()) {
        found = withChanges(*found, viewOf(steps.back()), longestRebuilt);
    }
    return found;
}

std::optional<std::string> KeptCopies::text(const std::string& file, const std::string& sha256) {
    std::optional<std::string> found = whole(file, sha256);
    const bool isWhole = found.has_value();
    if (!isWhole) {
        found = rebuilt(file, sha256);
    }
    if (!found || compareWithHash(*found, sha256) == HashMatch::Different) {
        return std::nullopt;
    }
    if (!isWhole) {
        recent_.emplace_front(sha256, *found);
        recent_.resize(std::min(recent_.size(), 2 * basesTried)); // of the report, and of its page
    }
    return found;
}

std::optional<std::string> KeptCopies::changesFor(const Output& output, const std::string& sha256) {
    constexpr std::size_t keptWhole = 8;
    constexpr std::size_t leastBytes = 16'000;
    if ((output.name != reportFile && output.name != reportPageFile) || output.bytes.size() < leastBytes) {
        return std::nullopt;
    }
    Names versions;
    for (const Event& event : study_.events()) {
        if (const auto version = event.files.find(output.name); version != event.files.end()) {
            versions.push_back(version->second);
        }
    }
    // Later versions may rest on one that comes round again, so it must not rest on them.
    if (versions.size() < keptWhole || contains(versions, sha256)) {
        return std::nullopt;
    }
    const KeptLines wanted = linesOf(output.bytes);
    std::optional<std::string> shortest;
    for (const std::string& hash : std::span(versions).last(basesTried)) {
        const auto earlier = text(output.name, hash);
        std::string changes = earlier ? changesFrom(hash, *earlier, wanted) : "";
        if (earlier && changes.size() < (shortest ? shortest->size() : output.bytes.size() / 2) &&
            withChanges(*earlier, changes, longestRebuilt) == output.bytes) {
            shortest = std::move(changes);
        }
    }
    return shortest;
}

} // namespace gatehouse
