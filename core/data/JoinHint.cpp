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
            // In single quotes, so that a shell takes it as it is.
            spelled.push_back(use == HintFor::Plan
                                  ? compactJson(part)
                                  : fmt::format("--strip-{} '{}'", end, replacedAll(part, "'", R"('\'')")));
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
    const IdParts strayParts = partsOf(stray);
    StringIndex stems;
    StringIndex folders;
    std::optional<std::uint32_t> twin;
    for (std::uint32_t i = 0; i < listed.size(); ++i) {
        const IdParts parts = partsOf(listed[i]);
        stems.add(parts.stem);
        folders.add(parts.folder);
        twin = !twin && parts.stem == strayParts.stem ? i : twin;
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
    const IdParts twinParts = partsOf(listed[shown]);
    Names prefixes = partsToStrip(twinParts.folder, strayParts.folder);
    const bool onlyAnOuterFolder = !strayParts.folder.empty() && !twinParts.folder.empty() && prefixes.size() == 1;
    if (stems.size() < listed.size() && !prefixes.empty() && !onlyAnOuterFolder) {
        return hint + " A base name repeats across the key's folders, so export ids with the key's folders.";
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
