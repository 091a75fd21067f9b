#include "core/data/JoinHint.h"

#include "core/io/Json.h"
#include "core/io/Text.h"

namespace gatehouse {
namespace {

struct IdParts {
    std::string_view folder;
    std::string_view stem;
    std::string_view extension;
};

IdParts partsOf(std::string_view id) {
    const std::string_view base = baseName(id);
    const std::size_t dot = std::min(base.rfind('.'), base.size());
    return {id.substr(0, id.size() - base.size()), base.substr(0, dot), base.substr(dot)};
}

/// Each word's stem, as for the two files of a trial.
Names stemsOfWords(std::string_view id) {
    Names stems;
    for (std::size_t start = 0; start < id.size();) {
        const std::size_t end = std::min(id.find(' ', start), id.size());
        stems.emplace_back(partsOf(id.substr(start, end - start)).stem);
        start = end + 1;
    }
    return stems;
}

/// The length of the whole folders with which both end.
std::size_t sharedEnding(std::string_view a, std::string_view b) {
    std::size_t shared = 0;
    for (std::size_t length = 1; length <= std::min(a.size(), b.size()) && a.ends_with(b.substr(b.size() - length));
         ++length) {
        const auto startsFolder = [&](std::string_view text) {
            return length == text.size() || contains(std::string_view("/\\"), text[text.size() - length - 1]);
        };
        shared = startsFolder(a) && startsFolder(b) ? length : shared;
    }
    return shared;
}

std::string_view lastWordOf(std::string_view id) {
    return id.substr(id.rfind(' ') + 1);
}

/// The listed id that `stray` is most likely a spelling of.
struct Twin {
    std::optional<std::uint32_t> number;
    /// Whether the two are alike word by word.
    bool byWords = false;
    /// The length of the inner folders that only this one of its namesakes shares with the stray.
    std::size_t innerFolders = 0;
};

Twin twinOf(std::string_view stray, const StringIndex& listed, bool byWords) {
    const auto last = [&](std::string_view id) { return partsOf(byWords ? lastWordOf(id) : id); };
    const Names stems = stemsOfWords(stray);
    Twin twin{.byWords = byWords};
    std::size_t most = 0;
    std::string_view folder;
    for (std::uint32_t i = 0; i < listed.size(); ++i) {
        const IdParts parts = last(listed[i]);
        if (parts.stem != last(stray).stem || (byWords && stemsOfWords(listed[i]) != stems)) {
            continue;
        }
        const std::size_t shared = sharedEnding(parts.folder, last(stray).folder);
        if (!twin.number || shared > most) {
            twin.number = i;
            twin.innerFolders = most = shared;
            folder = parts.folder;
        } else if (shared == most && parts.folder != folder) {
            twin.innerFolders = 0;
        }
    }
    return twin;
}

/// What only one side has, or what each has differently.
Names partsToStrip(std::string_view a, std::string_view b) {
    if (a.size() < b.size()) {
        std::swap(a, b);
    }
    if (a == b) {
        return {};
    }
    return a.ends_with(b) ? Names{std::string(a.substr(0, a.size() - b.size()))}
                          : Names{std::string(a), std::string(b)};
}

std::string settingsInWords(const Names& prefixes, const Names& suffixes, HintFor use) {
    Names settings;
    for (const auto& [parts, end] : {std::pair{&prefixes, "prefix"}, {&suffixes, "suffix"}}) {
        Names spelled;
        for (const std::string& part : *parts) {
            spelled.push_back(use == HintFor::Plan ? compactJson(part)
                                                   : fmt::format("--strip-{} {}", end, shellWord(part)));
        }
        if (!spelled.empty()) {
            settings.push_back(use == HintFor::Plan
                                   ? inQuotes(fmt::format("strip_{}es", end)) + ": [" + joined(spelled) + "]"
                                   : joined(spelled, " "));
        }
    }
    return use == HintFor::Plan ? fmt::format(R"(set "ids": {{{}}})", joined(settings))
                                : "give " + joined(settings, " ");
}

} // namespace

std::optional<std::string_view> firstMisspelled(const StringIndex& strays, const StringIndex& listed,
                                                std::span<const std::uint32_t> numbers) {
    StringIndex stems;
    for (std::size_t i = 0; i < numbers.size() && strays.size() > 0; ++i) {
        stems.add(partsOf(listed[numbers[i]]).stem);
    }
    for (std::uint32_t i = 0; i < strays.size(); ++i) {
        if (stems.find(partsOf(strays[i]).stem) != StringIndex::none) {
            return strays[i];
        }
    }
    return std::nullopt;
}

std::string joinHint(std::string_view stray, const StringIndex& listed, const std::vector<bool>& mayShow, HintFor use) {
    Twin found = contains(stray, ' ') ? twinOf(stray, listed, true) : Twin{};
    found = found.number ? found : twinOf(stray, listed, false);
    const std::optional<std::uint32_t> twin = found.number;
    const auto last = [&](std::string_view id) { return partsOf(found.byWords ? lastWordOf(id) : id); };
    const IdParts strayParts = last(stray);
    StringIndex stems;
    StringIndex folders;
    for (std::uint32_t i = 0; i < listed.size(); ++i) {
        stems.add(found.byWords ? joined(stemsOfWords(listed[i])) : std::string(last(listed[i]).stem));
        folders.add(last(listed[i]).folder);
    }
    const auto shown = twin.value_or(static_cast<std::uint32_t>(std::ranges::find(mayShow, true) - mayShow.begin()));
    if (shown >= listed.size()) {
        return "";
    }
    std::string hint = mayShow[shown] ? fmt::format("Its ids look like {} and the key's like {}.", inQuotes(stray),
                                                    inQuotes(listed[shown]))
                                      : "Its ids are spelled differently from the key's.";
    if (!twin || listed[shown] == stray) {
        return hint;
    }
    const IdParts twinParts = last(listed[shown]);
    Names prefixes = partsToStrip(twinParts.folder, strayParts.folder);
    const bool onlyAnOuterFolder = !strayParts.folder.empty() && !twinParts.folder.empty() && prefixes.size() == 1;
    if (stems.size() < listed.size() && !prefixes.empty() && !onlyAnOuterFolder) {
        if (found.innerFolders == 0) {
            return hint + " A base name repeats across the key's folders, so export ids with the key's folders.";
        }
        const auto outer = [&](std::string_view folder) {
            return folder.substr(0, folder.size() - found.innerFolders);
        };
        prefixes = partsToStrip(outer(twinParts.folder), outer(strayParts.folder));
    }
    // With bare names on one side, each of the other's folders has to go, the longest first.
    constexpr std::uint32_t mostFolders = 12;
    for (std::uint32_t i = 0;
         strayParts.folder.empty() && !prefixes.empty() && i < std::min(folders.size(), mostFolders); ++i) {
        addOnce(prefixes, std::string(folders[i]));
    }
    std::erase(prefixes, "");
    std::ranges::sort(prefixes, std::greater());
    return fmt::format("{} To join them, {}.", hint,
                       settingsInWords(prefixes, partsToStrip(twinParts.extension, strayParts.extension), use));
}

} // namespace gatehouse
