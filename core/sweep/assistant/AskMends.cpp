// What must be done to the ids so that the score files join the keys.
#include "core/sweep/assistant/Twins.h"

#include <map>
#include <ranges>
#include <set>

namespace gatehouse::sweep {
namespace {

/// One way in which a score file's ids and the key's are spelled differently, with an id from each.
struct Misspelling {
    std::string inScores;
    std::string inKey;
    /// What stands before the part that they share.
    std::string scoresHead;
    std::string keyHead;
    std::size_t dataset = 0;

    /// Folders that differ, other than by an outer one, may hold different files of one name.
    bool needsAPerson() const {
        const auto isBare = [](const std::string& head) { return head.empty() || head == "./" || head == "/"; };
        return !isBare(scoresHead) && !isBare(keyHead);
    }
};

std::string headOf(std::string_view id, std::size_t shared) {
    return std::string(id.substr(0, withoutExtension(id).size() - shared));
}

/// Ids that are spelled alike are among them, since a mend for the others must not part those.
std::vector<Misspelling> spellingsIn(const ScoreTable& table, std::size_t place, const Exports& exports) {
    const Dataset& dataset = exports.datasets[place];
    const Names& ids = sampleOf(exports.survey, table.spec, exports.job).ids;
    const StringList& paths = pathsOf(exports.survey, dataset.key->spec, exports.job);
    const auto& twins = twinsOf(exports.survey, table.spec, *dataset.key, dataset.splitValues, exports.job);
    // In a file for several datasets, an id belongs where it fits best.
    std::vector<std::size_t> longest(ids.size());
    for (std::size_t d = 0; d < table.covers.size(); ++d) {
        const Dataset& other = exports.datasets[d];
        for (std::size_t i = 0;
             const Twin& twin : twinsOf(exports.survey, table.spec, *other.key, other.splitValues, exports.job)) {
            longest[i] = std::max(longest[i], table.covers[d] ? twin.shared : 0);
            ++i;
        }
    }
    std::vector<Misspelling> found;
    std::set<Names> met;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!twins[i].isSure || twins[i].shared < longest[i]) {
            continue;
        }
        const std::string inKey(paths[twins[i].row]);
        Misspelling one{ids[i], inKey, headOf(ids[i], twins[i].shared), headOf(inKey, twins[i].shared), place};
        const std::string folder = inKey.substr(0, inKey.size() - baseName(inKey).size());
        if (met.insert({one.scoresHead, one.keyHead, folder, extensionOf(one.inScores), extensionOf(inKey)}).second) {
            found.push_back(std::move(one));
        }
    }
    return found;
}

bool askIfSame(const std::vector<Misspelling>& doubts, const Dataset& dataset, Interview& interview) {
    Names inScores;
    Names inKey;
    for (const Misspelling& doubt : doubts) {
        addOnce(inScores, inQuotes(shownBeside(doubt.scoresHead, doubt.keyHead).differing));
        addOnce(inKey, inQuotes(shownBeside(doubt.keyHead, doubt.scoresHead).differing));
    }
    const std::string answer =
        interview.choose("same-folder:" + dataset.name, fmt::format("{} is {}", listed(inScores, 1), listed(inKey, 1)),
                         {{"yes", "Yes, join them"}, {"no", "No, they hold different files"}}, noField);
    interview.phrase(
        fmt::format("Is {} in the scores the same folder as {} in the key?", listed(inScores, 3), listed(inKey, 3)));
    interview.explain("The ids differ only there, but two folders can hold different files of one name.");
    return answer == "yes";
}

/// Keeps those that need no person, and those that the person confirms. One answer serves wherever the key's folder
/// recurs.
void askWhichAreSame(std::vector<Misspelling>& all, const Exports& exports, Interview& interview) {
    std::map<std::string, std::size_t> askedWith;
    std::map<std::size_t, std::vector<Misspelling>> doubts;
    std::ranges::stable_sort(all, {}, &Misspelling::dataset);
    for (const Misspelling& one : all) {
        if (one.needsAPerson()) {
            doubts[askedWith.try_emplace(one.keyHead, one.dataset).first->second].push_back(one);
        }
    }
    std::erase_if(all, [](const Misspelling& one) { return one.needsAPerson(); });
    for (const auto& [dataset, own] : doubts) {
        if (askIfSame(own, exports.datasets[dataset], interview)) {
            all.insert(all.end(), own.begin(), own.end());
        }
    }
}

/// Whether one side was exported on Windows and the other not. If so, all are respelled with slashes.
bool unifySlashes(std::vector<Misspelling>& all) {
    const auto has = [](const std::string& id, char mark) { return id.find(mark) != std::string::npos; };
    const bool areMixed = std::ranges::any_of(all, [&](const Misspelling& one) {
        return (has(one.inScores, '\\') && has(one.inKey, '/')) || (has(one.inScores, '/') && has(one.inKey, '\\'));
    });
    for (Misspelling& one : areMixed ? std::span(all) : std::span<Misspelling>()) {
        for (std::string* text : {&one.inScores, &one.inKey, &one.scoresHead, &one.keyHead}) {
            std::ranges::replace(*text, '\\', '/');
        }
    }
    return areMixed;
}

void addPrefix(IdRules& rules, const std::string& prefix) {
    if (!prefix.empty()) {
        addOnce(rules.prefixes, prefix);
        std::ranges::sort(rules.prefixes, std::greater()); // the first that fits is stripped, so the longest leads
    }
}

/// Leaves the keys' ids as they are wherever it can: without their folders, those of two datasets might be the same.
IdRules rulesThatJoin(const std::vector<Misspelling>& all) {
    IdRules rules;
    for (const Misspelling& one : all) {
        if (extensionOf(one.inScores) != extensionOf(one.inKey)) {
            addOnce(rules.suffixes, extensionOf(one.inScores));
            addOnce(rules.suffixes, extensionOf(one.inKey));
        }
        const auto wouldChange = [&](const Misspelling& other) {
            return other.inKey.find(one.scoresHead) != std::string::npos;
        };
        if (!one.keyHead.empty() && !one.scoresHead.empty() && std::ranges::none_of(all, wouldChange)) {
            if (!contains(rules.replacements | std::views::keys, one.scoresHead)) {
                rules.replacements.emplace_back(one.scoresHead, one.keyHead);
            }
        } else {
            addPrefix(rules, one.keyHead);
        }
    }
    std::erase(rules.suffixes, "");
    std::ranges::sort(rules.replacements, std::greater());
    // What the key's id has come to, the other must come to as well.
    for (const Misspelling& one : all) {
        const std::string wanted = rules.apply(one.inKey);
        const std::string whole = IdRules{{}, rules.suffixes, rules.replacements}.apply(one.inScores);
        if (rules.apply(one.inScores) != wanted && sharedTail(whole, wanted, folderMarks) == wanted.size()) {
            addPrefix(rules, whole.substr(0, whole.size() - wanted.size()));
        }
    }
    return rules;
}

} // namespace

void askMends(Exports& exports, Interview& interview, DraftPlan& plan) {
    std::vector<Misspelling> all;
    std::set<std::pair<std::string, std::string>> met;
    for (const ScoreTable& table : exports.scores) {
        for (std::size_t d = 0; d < table.covers.size(); ++d) {
            for (Misspelling& one : table.covers[d] ? spellingsIn(table, d, exports) : std::vector<Misspelling>{}) {
                if (met.emplace(one.inScores, one.inKey).second) {
                    all.push_back(std::move(one));
                }
            }
        }
    }
    interview.section(Stage::Fields, "Joining ids");
    const bool hasBackslashes = unifySlashes(all);
    askWhichAreSame(all, exports, interview);
    IdRules rules = rulesThatJoin(all);
    if (hasBackslashes) {
        rules.replacements.emplace(rules.replacements.begin(), "\\", "/");
    }
    exports.ids = askStripping(rules, interview, plan);
}

} // namespace gatehouse::sweep
