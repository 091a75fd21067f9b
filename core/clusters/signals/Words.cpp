#include "core/clusters/signals/Words.h"

#include "core/clusters/corpus/WordBreaks.h"

#include <QString>

#include <cmath>
#include <cstring>
#include <utility>

namespace gatehouse::clusters {
namespace {

/// Calls `visit` with the number of each word in turn. The words are those of `forEachWord`, which plain ASCII does
/// without, since long texts spend most of their time here.
void numberWords(std::string_view text, StringIndex& vocabulary, const auto& visit) {
    const auto number = [&](QStringView word) {
        visit(vocabulary.add({reinterpret_cast<const char*>(word.data()), word.size() * sizeof(QChar)}));
    };
    constexpr std::size_t leastDecoded = 64;
    std::u16string word(text.size(), 0);
    std::size_t length = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const unsigned byte = at < text.size() ? static_cast<unsigned char>(text[at]) : ' ';
        if (const unsigned lower = byte | 0x20U; lower >= 'a' && lower <= 'z') {
            word[length++] = static_cast<char16_t>(lower);
            continue;
        }
        if (byte >= 0x80) {
            const std::size_t start = at - length;
            at = std::min(text.find(' ', at + leastDecoded), text.size());
            const QString part = QString::fromUtf8(QByteArrayView(text.substr(start, at - start)));
            forEachWord(part.normalized(QString::NormalizationForm_C).toLower(), number);
        } else if (length >= 3) {
            number({word.data(), static_cast<qsizetype>(length)});
        }
        length = 0;
    }
}

std::string spelled(std::string_view utf16) {
    QString word(static_cast<qsizetype>(utf16.size() / sizeof(QChar)), QChar());
    std::memcpy(static_cast<void*>(word.data()), utf16.data(), utf16.size());
    return word.toStdString();
}

/// As "card" and "cards" do, "charged" and "charges", or a Korean noun with and without its particle.
bool differInEnding(std::string_view a, std::string_view b) {
    constexpr std::size_t longestEnding = 4; // bytes
    const auto stem = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::size_t shorter = std::min(a.size(), b.size()) - stem;
    const std::size_t longer = std::max(a.size(), b.size()) - stem;
    return longer <= std::min(longestEnding, stem) && (shorter == 0 || (shorter == 1 && stem > longestEnding));
}

/// Gives each text its distinct words, numbered in the vocabulary that is returned.
StringIndex findWords(std::span<const std::string> texts, std::span<Indexes> wordsOf) {
    StringIndex vocabulary;
    std::vector<std::size_t> lastSeenIn;
    Indexes words;
    for (std::size_t item = 0; item < texts.size(); ++item) {
        words.clear();
        numberWords(texts[item], vocabulary, [&](std::uint32_t word) {
            if (word == lastSeenIn.size()) {
                lastSeenIn.push_back(texts.size());
            }
            if (std::exchange(lastSeenIn[word], item) != item) {
                words.push_back(word);
            }
        });
        wordsOf[item] = words;
    }
    return vocabulary;
}

} // namespace

// Ties go to the word that comes first in the corpus, so the parts' vocabularies are joined in order.
Words::Words(const Names& texts, std::string_view stopwords, Job& job) : wordsOf_(texts.size()), logFactorials_{0} {
    numberWords(stopwords, vocabulary_, [](std::uint32_t /*word*/) {});
    stopwordCount_ = vocabulary_.size();
    constexpr std::size_t parts = 8;
    const auto partOf = [&](auto& all, std::size_t part) {
        const std::size_t first = texts.size() * part / parts;
        return std::span(all).subspan(first, texts.size() * (part + 1) / parts - first);
    };
    std::vector<StringIndex> vocabularies(parts);
    job.forEach(parts,
                [&](std::size_t part) { vocabularies[part] = findWords(partOf(texts, part), partOf(wordsOf_, part)); });
    for (std::size_t part = 0; part < parts; ++part) {
        Indexes numbers(vocabularies[part].size());
        for (std::uint32_t word = 0; word < numbers.size(); ++word) {
            numbers[word] = vocabulary_.add(vocabularies[part][word]);
        }
        itemsWith_.resize(vocabulary_.size());
        for (Indexes& words : partOf(wordsOf_, part)) {
            std::ranges::transform(words, words.begin(), [&](std::uint32_t word) { return numbers[word]; });
            std::erase_if(words, [&](std::uint32_t word) { return word < stopwordCount_; });
            std::ranges::for_each(words, [&](std::uint32_t word) { ++itemsWith_[word]; });
        }
    }
    for (std::size_t items = 1; items <= texts.size(); ++items) {
        logFactorials_.push_back(logFactorials_.back() + std::log(static_cast<double>(items)));
    }
}

bool Words::isAsRareAs(double level, std::size_t found, std::size_t drawn, std::size_t withWord) const {
    const auto logChoose = [&](std::size_t n, std::size_t k) {
        return logFactorials_[n] - logFactorials_[k] - logFactorials_[n - k];
    };
    const std::size_t items = wordsOf_.size();
    double tail = 0;
    for (std::size_t k = found; k <= std::min(drawn, withWord) && tail <= level; ++k) {
        tail += std::exp(logChoose(withWord, k) + logChoose(items - withWord, drawn - k) - logChoose(items, drawn));
    }
    return tail <= level;
}

std::vector<Words::Shared> Words::sharedBy(const Indexes& members) const {
    thread_local Indexes counts; // all zeros between calls
    counts.resize(std::max<std::size_t>(counts.size(), vocabulary_.size()));
    std::vector<Shared> shared;
    for (const std::uint32_t item : members) {
        for (const std::uint32_t word : wordsOf_[item]) {
            ++counts[word];
        }
    }
    for (const std::uint32_t item : members) {
        for (const std::uint32_t word : wordsOf_[item]) {
            if (const std::uint32_t count = std::exchange(counts[word], 0); count > 1) {
                shared.push_back({count, word});
            }
        }
    }
    std::vector<double> keys(shared.size()); // whole numbers, far under 2^53
    std::ranges::transform(shared, keys.begin(), [&](const Shared& one) {
        return one.word - static_cast<double>(one.members) * vocabulary_.size();
    });
    std::vector<Shared> sorted(shared.size());
    std::ranges::transform(risingOrder(keys), sorted.begin(), [&](std::uint32_t position) { return shared[position]; });
    return sorted;
}

// A word's score is its term in the divergence of the members from the corpus. So a word that is common everywhere
// scores nothing, in a language without stopwords too.
Names Words::keywordsOf(const Indexes& members, std::size_t most) const {
    const std::vector<Shared> shared = sharedBy(members);
    const double part = static_cast<double>(members.size()) / static_cast<double>(wordsOf_.size());
    std::vector<double> dullness(shared.size());
    std::ranges::transform(shared, dullness.begin(), [&](const Shared& one) {
        const auto inside = static_cast<double>(one.members);
        return inside * std::log(part * itemsWith_[one.word] / inside);
    });
    Names keywords;
    for (const std::uint32_t position : risingOrder(dullness)) {
        if (keywords.size() == most || dullness[position] > -0.5) {
            break;
        }
        std::string word = spelled(vocabulary_[shared[position].word]);
        if (std::ranges::none_of(keywords, [&](const std::string& taken) { return differInEnding(taken, word); })) {
            keywords.push_back(std::move(word));
        }
    }
    return keywords;
}

WordSignals Words::signalsOf(const Indexes& members) const {
    const auto size = static_cast<double>(members.size());
    const double level = 0.01 / (vocabulary_.size() - stopwordCount_);
    WordSignals found;
    double highestOdds = 0;
    for (const auto& [count, word] : sharedBy(members)) {
        const auto inside = static_cast<double>(count);
        const double outside = itemsWith_[word] - inside;
        const double odds = (inside + 0.5) * (static_cast<double>(wordsOf_.size()) - size - outside + 0.5) /
                            ((size - inside + 0.5) * (outside + 0.5));
        if (odds > highestOdds) {
            highestOdds = odds;
            found.s6 = inside / size;
        }
        if (found.w == 0 && isAsRareAs(level, count, members.size(), itemsWith_[word])) {
            found.w = inside / size;
            found.dominant = spelled(vocabulary_[word]);
        }
    }
    return found;
}

} // namespace gatehouse::clusters
