#include "core/clusters/models/BuiltIn.h"

#include "core/io/StringIndex.h"
#include "core/stats/vectors/Latent.h"
#include "core/stats/vectors/Nearest.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <cmath>
#include <stdexcept>

namespace gatehouse::clusters {
namespace {

/// A word is a run of one class. One of the `Syllables` says about as much as three `Letters`.
enum class CharacterClass { Gap, Letters, Syllables, Symbols };

/// Moves `at` past the character that starts there.
CharacterClass nextClass(std::string_view text, std::size_t& at, CharacterClass before) {
    UChar32 character = 0;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    U8_NEXT_OR_FFFD(bytes, at, text.size(), character); // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
    const std::uint32_t category = U_GET_GC_MASK(character);
    if ((category & (U_GC_M_MASK | U_GC_LM_MASK)) != 0) { // vowel signs, accents and the like of ー
        return before;
    }
    if ((category & (U_GC_L_MASK | U_GC_N_MASK)) == 0) {
        return (category & (U_GC_SO_MASK | U_GC_SC_MASK)) != 0 ? CharacterClass::Symbols : CharacterClass::Gap;
    }
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = category == U_GC_LO_MASK ? uscript_getScript(character, &status) : USCRIPT_COMMON;
    return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA || script == USCRIPT_HANGUL
               ? CharacterClass::Syllables
               : CharacterClass::Letters;
}

/// Without differences of case, width or composition.
std::string plainSpelling(const std::string& text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string plain;
    icu::StringByteSink<std::string> sink(&plain);
    if (const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status)) {
        normalizer->normalizeUTF8(0, text, sink, nullptr, status);
    }
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(fmt::format("ICU cannot normalise text: {}.", u_errorName(status)));
    }
    return plain;
}

/// Ends a row whose entries are `found`, with a weight for each count.
template <typename Weigh>
void addCounted(SparseRows& rows, Indexes& found, const Weigh& weigh) {
    std::ranges::sort(found);
    for (auto first = found.begin(); first != found.end();) {
        const auto last = std::upper_bound(first, found.end(), *first);
        rows.entries.push_back({*first, static_cast<float>(weigh(static_cast<double>(last - first)))});
        first = last;
    }
    rows.edges.push_back(rows.entries.size());
    found.clear();
}

class Wording {
public:
    void add(const std::string& text) {
        const std::string plain = plainSpelling(text) + " "; // the space ends the last word
        CharacterClass run = CharacterClass::Gap;
        for (std::size_t start = 0, at = 0; at < plain.size();) {
            const std::size_t end = at;
            const CharacterClass next = nextClass(plain, at, run);
            if (next != run) {
                if (run != CharacterClass::Gap) {
                    addWord(std::string_view(plain).substr(start, end - start), run);
                }
                run = next;
                start = end;
            }
        }
        if (wordsFound_.empty()) { // "?!" needs a vector too
            addWord(plain, CharacterClass::Symbols);
        }
        addCounted(words_, wordsFound_, [](double count) { return 1 + std::log(count); });
    }

    Matrix reduce(std::size_t fitted, Job& job) && {
        words_.columns = wordIndex_.size();
        grams_.columns = gramIndex_.size();
        return latentRows(std::move(words_), std::move(grams_), fitted, 0, job);
    }

private:
    void addWord(std::string_view word, CharacterClass kind) {
        wordsFound_.push_back(wordIndex_.add(word));
        if (wordIndex_.size() == grams_.rows()) {
            return;
        }
        const bool isSpelt = kind == CharacterClass::Letters;
        const std::string padded = isSpelt ? fmt::format(" {} ", word) : std::string(word);
        std::vector<std::size_t> starts;
        for (std::size_t at = 0; at <= padded.size(); ++at) {
            if (at == 0 || !U8_IS_TRAIL(padded[at])) {
                starts.push_back(at);
            }
        }
        Indexes found;
        for (std::size_t length = isSpelt ? 3 : 1; length <= (isSpelt ? 5U : 2U); ++length) {
            for (std::size_t i = 0; i + length < starts.size(); ++i) {
                found.push_back(
                    gramIndex_.add(std::string_view(padded).substr(starts[i], starts[i + length] - starts[i])));
            }
        }
        // A long word counts for more than a short one, but not by all its n-grams. Longer runs are phrases.
        const double share = isSpelt ? 1 / std::sqrt(std::sqrt(std::min(static_cast<double>(found.size()), 30.0))) : 1;
        addCounted(grams_, found, [&](double count) { return share * (1 + std::log(count)); });
    }

    StringIndex wordIndex_;
    StringIndex gramIndex_;
    SparseRows words_;
    SparseRows grams_;
    Indexes wordsFound_;
};

} // namespace

Matrix builtInProjections(const Names& corpus, const Names& others, Job& job) {
    job.stage("Embedding with the built-in model");
    Wording wording;
    for (const Names* texts : {&corpus, &others}) {
        for (const std::string& text : *texts) {
            job.checkpoint();
            wording.add(text);
        }
    }
    return std::move(wording).reduce(corpus.size(), job);
}

Matrix builtInVectors(const Names& texts, Job& job) {
    Matrix vectors = builtInProjections(texts, {}, job);
    for (std::size_t row = 0; row < vectors.rows(); ++row) {
        scaleToUnit(vectors.edit(row));
    }
    return vectors;
}

} // namespace gatehouse::clusters
