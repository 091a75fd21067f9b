#include "ui/base/Shorten.h"

#include <QRegularExpression>
#include <QTextBoundaryFinder>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <vector>

namespace gatehouse::ui {
namespace {

/// Characters that are kept or dropped together. The highest cost goes first.
struct NamePiece {
    qsizetype start = 0;
    qsizetype end = 0;
    qsizetype cost = 0;
};

std::vector<NamePiece> wordsOfName(const QString& name) {
    static const QRegularExpression word(R"((?:\d+\.\d+|[\p{L}\p{N}\p{M}]{1,12})\p{M}*[^\p{L}\p{N}]?|\X)");
    std::vector<NamePiece> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(name)) {
        words.push_back({match.capturedStart(), match.capturedEnd()});
    }
    return words;
}

/// Where the name first departs from the others, the likest first. One that lacks a word which is kept already needs
/// no parting of its own.
std::set<qsizetype> partingsOf(const QString& name, const std::vector<NamePiece>& words, const QStringList& others) {
    std::multimap<qsizetype, const QString*, std::greater<>> byParting;
    for (const QString& other : others) {
        byParting.emplace(std::ranges::mismatch(name, other).in1 - name.begin(), &other);
    }
    byParting.erase(name.size()); // itself, and those that go on from it, and keep how
    std::set<qsizetype> partings;
    QStringList kept;
    for (const auto& [parting, other] : byParting) {
        if (std::ranges::all_of(kept, [text = other](const QString& word) { return text->contains(word); })) {
            const NamePiece& word = *std::ranges::upper_bound(words, parting, {}, &NamePiece::end);
            kept << name.mid(word.start, word.end - word.start);
            partings.insert(parting);
        }
    }
    return partings.empty() ? std::set<qsizetype>{0} : partings;
}

/// Whole words far from any parting go first, and the letters of the words that hold one go last.
std::vector<NamePiece> piecesInDroppingOrder(const QString& name, const QStringList& others) {
    const std::vector<NamePiece> words = wordsOfName(name);
    const std::set<qsizetype> partings = partingsOf(name, words, others);
    const auto distance = [&](qsizetype start, qsizetype end) {
        qsizetype least = name.size();
        for (const qsizetype parting : partings) {
            least = std::min(least, std::max({qsizetype{0}, start - parting, parting + 1 - end}));
        }
        return least;
    };
    std::vector<NamePiece> pieces;
    QTextBoundaryFinder letters(QTextBoundaryFinder::Grapheme, name);
    for (const NamePiece& word : words) {
        if (const qsizetype far = distance(word.start, word.end); far > 0) {
            // A word that every name has says least. Otherwise a name is also known by its two ends.
            const QString text = name.mid(word.start, word.end - word.start);
            const auto sharers =
                std::ranges::count_if(others, [&](const QString& other) { return other.contains(text); });
            const qsizetype tier = 10 * sharers > 9 * others.size() ? 2 : 1;
            pieces.push_back({word.start, word.end,
                              tier * name.size() + std::min({far, word.start + 2, name.size() - word.end + 3})});
            continue;
        }
        letters.setPosition(word.start);
        for (qsizetype at = word.start, next = 0; at < word.end; at = next) {
            next = std::min(word.end, letters.toNextBoundary());
            pieces.push_back({at, next, distance(at, next)});
        }
    }
    std::ranges::stable_sort(pieces, std::greater(), &NamePiece::cost);
    return pieces;
}

} // namespace

QString shortenedAmong(const QString& name, const QStringList& others, const QFontMetrics& metrics, int width) {
    if (name.isEmpty() || metrics.horizontalAdvance(name) <= width) {
        return name;
    }
    const std::vector<NamePiece> pieces = piecesInDroppingOrder(name, others);
    const auto without = [&](std::size_t count) {
        std::vector<bool> dropped(static_cast<std::size_t>(name.size()));
        for (const NamePiece& piece : pieces | std::views::take(count)) {
            std::fill(dropped.begin() + piece.start, dropped.begin() + piece.end, true);
        }
        QString text;
        for (std::size_t at = 0; at < dropped.size(); ++at) {
            if (!dropped[at] || at == 0 || !dropped[at - 1]) {
                text += dropped[at] ? QChar(u'…') : name[static_cast<qsizetype>(at)];
            }
        }
        return text;
    };
    std::size_t tooFew = 0;
    std::size_t enough = pieces.size();
    while (tooFew + 1 < enough) {
        const std::size_t count = (tooFew + enough) / 2;
        (metrics.horizontalAdvance(without(count)) <= width ? enough : tooFew) = count;
    }
    return without(enough);
}

QStringList qsAll(const Names& names) {
    QStringList texts;
    texts.reserve(std::ssize(names));
    for (const std::string& name : names) {
        texts << QString::fromStdString(name);
    }
    return texts;
}

} // namespace gatehouse::ui
