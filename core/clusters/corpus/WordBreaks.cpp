#include "core/clusters/corpus/WordBreaks.h"

#include <QList>
#include <QString>

#include <unicode/ubrk.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace gatehouse::clusters {
namespace {

enum class Letters { None, WithCapitals, WithoutCapitals };

char32_t characterAt(QStringView text, qsizetype at) {
    return text[at].isHighSurrogate() && at + 1 < text.size() ? QChar::surrogateToUcs4(text[at], text[at + 1])
                                                              : char32_t{text[at].unicode()};
}

bool lacksCapitals(char32_t character) {
    constexpr char32_t firstHebrew = 0x590; // below it, even ª and º belong to alphabets with capitals
    return character >= firstHebrew && QChar::category(character) == QChar::Letter_Other;
}

/// Marks, with which many scripts write vowels, and modifiers such as ー go on with the letters before them.
Letters lettersOf(char32_t character, Letters before) {
    if (character <= U'~') {
        return QChar::isLetter(character) ? Letters::WithCapitals : Letters::None;
    }
    if (lacksCapitals(character)) {
        return Letters::WithoutCapitals;
    }
    if (QChar::isMark(character) || (before != Letters::None && QChar::category(character) == QChar::Letter_Modifier)) {
        return before;
    }
    return QChar::isLetter(character) ? Letters::WithCapitals : Letters::None;
}

/// Korean joins a particle to its noun, and ICU leaves it there. Many a noun ends as a particle does, so the word
/// counts both whole and without that ending.
void visitKorean(QStringView word, const WordVisitor& visit) {
    static constexpr std::array<QStringView, 27> particles{
        u"에서는", u"에게서", u"에게는", u"에서", u"에게", u"에는", u"으로", u"한테", u"부터",
        u"까지",   u"처럼",   u"보다",   u"이다", u"이랑", u"은",   u"는",   u"이",   u"가",
        u"을",     u"를",     u"의",     u"에",   u"와",   u"과",   u"도",   u"로",   u"만"};
    visit(word);
    const auto* particle = std::ranges::find_if(
        particles, [&](QStringView ending) { return word.size() > ending.size() && word.endsWith(ending); });
    if (particle != particles.end()) {
        visit(word.chopped(particle->size()));
    }
}

void visitWordsWithoutCapitals(QStringView run, const WordVisitor& visit) {
    UErrorCode status = U_ZERO_ERROR;
    thread_local const icu::LocalUBreakIteratorPointer breaks(ubrk_open(UBRK_WORD, "", nullptr, 0, &status));
    ubrk_setText(breaks.getAlias(), run.utf16(), static_cast<std::int32_t>(run.size()), &status);
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(fmt::format("ICU cannot split words: {}.", u_errorName(status)));
    }
    for (std::int32_t start = 0, end = 0; (end = ubrk_next(breaks.getAlias())) != UBRK_DONE; start = end) {
        const QStringView word = run.sliced(start, end - start);
        const QChar::Script script = QChar::script(characterAt(word, 0));
        if (script == QChar::Script_Hangul) {
            visitKorean(word, visit);
        } else if (script == QChar::Script_Han || word.size() > 1) { // one letter is a particle, but 猫 is a cat
            visit(word);
        }
    }
}

} // namespace

void forEachWord(QStringView text, const WordVisitor& visit) {
    constexpr int shortest = 3;
    Letters run = Letters::None;
    qsizetype start = 0;
    int length = 0;
    for (qsizetype at = 0; at <= text.size(); ++length) {
        const char32_t character = at < text.size() ? characterAt(text, at) : U' ';
        if (const Letters letters = lettersOf(character, run); letters != run) {
            if (run == Letters::WithoutCapitals) {
                visitWordsWithoutCapitals(text.sliced(start, at - start), visit);
            } else if (run == Letters::WithCapitals && length >= shortest) {
                visit(text.sliced(start, at - start));
            }
            run = letters;
            start = at;
            length = 0;
        }
        at += QChar::requiresSurrogates(character) ? 2 : 1;
    }
}

bool hasScriptWithoutCapitals(std::string_view utf8) {
    return std::ranges::any_of(QString::fromUtf8(QByteArrayView(utf8)).toUcs4(), lacksCapitals);
}

} // namespace gatehouse::clusters
