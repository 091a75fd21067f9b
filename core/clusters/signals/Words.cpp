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

} // namespace

Words::Words(const Names& texts, std::string_view stopwords) : logFactorials_{0} {
    numberWords(stopwords, vocabulary_, [](std::uint32_t /*word*/) {});
    stopwordCount_ = vocabulary_.size();
    itemsWith_.resize(stopwordCount_);
    std::vector<std::size_t> lastSeenIn(stopwordCount_);
    Indexes words;
    for (const std::string& text : texts) {
        words.clear();
        numberWords(text, vocabulary_, [&](std::uint32_t word) {
            if (word == itemsWith_.size()) {
                itemsWith_.push_back(0);
                lastSeenIn.push_back(0);
            }
            const std::size_t item = wordsOf_.size() + 1;
            if (word >= stopwordCount_ && std::exchange(lastSeenIn[word], item) != item) {
                words.push_back(word);
                ++itemsWith_[word];
            }
        });
        wordsOf_.push_back(words);
        logFactorials_.push_back(logFactorials_.back() + std::log(static_cast<double>(wordsOf_.size())));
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
