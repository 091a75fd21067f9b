#include "core/clusters/rounds/Copies.h"

#include "core/io/StringIndex.h"

#include <limits>

namespace gatehouse::clusters {
namespace {

/// A reader's label and name for each cluster, as one number; 0 where there is no label.
struct Answers {
    Reader* reader = nullptr;
    std::vector<std::uint32_t> given;
    std::uint32_t commonest = 0;
    std::ptrdiff_t count = 0;
    std::ptrdiff_t named = 0;
    std::int64_t began = std::numeric_limits<std::int64_t>::max();
};

Answers answersOf(Reader& reader, StringIndex& ids, StringIndex& wordings) {
    Answers answers{&reader};
    std::map<std::uint32_t, std::size_t> uses{{0, 0}};
    for (const auto& [id, label] : reader.independent) {
        if (!label.value) {
            continue;
        }
        const std::size_t cluster = ids.add(id);
        const std::string name = label.value > 0 ? folded(label.name) : "";
        answers.given.resize(std::max(answers.given.size(), cluster + 1));
        ++uses[answers.given[cluster] = 1 + wordings.add(std::to_string(*label.value) + name)];
        ++answers.count;
        answers.named += name.empty() ? 0 : 1;
        answers.began = std::min(answers.began, label.time);
    }
    answers.commonest = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
    return answers;
}

enum class Likeness { Apart, Near, Same };

// Two people who both give most clusters a 0 prove nothing by it, so only the other answers are evidence. Many
// names that match word for word are evidence too.
Likeness likenessOf(const Answers& copy, const Answers& original) {
    constexpr std::ptrdiff_t enough = 8;
    const std::ptrdiff_t mostDifferent = copy.named >= enough ? copy.count / 10 : 0;
    std::ptrdiff_t different = 0;
    std::ptrdiff_t telling = 0;
    for (std::size_t i = 0; i < copy.given.size() && different <= mostDifferent; ++i) {
        if (const std::uint32_t answer = copy.given[i]; answer != 0) {
            const bool same = i < original.given.size() && original.given[i] == answer;
            different += same ? 0 : 1;
            telling += same && answer != copy.commonest ? 1 : 0;
        }
    }
    if (telling < (copy.named >= enough ? 1 : enough) || different > std::min(mostDifferent, telling / 3)) {
        return Likeness::Apart;
    }
    return different == 0 ? Likeness::Same : Likeness::Near;
}

} // namespace

void markCopies(std::vector<Reader>& readers) {
    StringIndex ids;
    StringIndex wordings;
    std::vector<Answers> all;
    for (Reader& reader : readers) {
        if (!reader.withdrawn) {
            all.push_back(answersOf(reader, ids, wordings));
        }
    }
    std::ranges::stable_sort(all, {},
                             [](const Answers& one) { return std::tuple(-one.count, !one.reader->model, one.began); });
    for (auto copy = all.begin(); copy != all.end(); ++copy) {
        Reader& reader = *copy->reader;
        for (auto original = all.begin(); original != copy && !reader.isCopy && !reader.distinct; ++original) {
            if (const Likeness likeness = likenessOf(*copy, *original); likeness != Likeness::Apart) {
                reader.repeats = original->reader->name;
                reader.isCopy = likeness == Likeness::Same;
            }
        }
    }
}

} // namespace gatehouse::clusters
