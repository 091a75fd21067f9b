#include "core/clusters/history/Traces.h"

#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

#include <array>
#include <numeric>

namespace gatehouse::clusters {
namespace {

using ItemMark = Tracer::ItemMark;

QByteArray foldedWithoutGaps(std::string_view text) {
    QString kept = QString::fromUtf8(QByteArrayView(text)).toCaseFolded();
    kept.removeIf([](QChar c) { return c.isSpace() || c.isPunct(); });
    return kept.toUtf8();
}

/// The same as `foldedWithoutGaps`, which pieces of plain ASCII do without, since long texts spend their time here.
std::string wordingOf(std::string_view text) {
    constexpr std::size_t asciiEnd = 0x80;
    constexpr std::size_t shortestPiece = 128;
    static const auto ofAscii = [] {
        std::array<QByteArray, asciiEnd> made;
        for (std::size_t c = 0; c < asciiEnd; ++c) {
            made[c] = foldedWithoutGaps(std::string(1, static_cast<char>(c)));
        }
        return made;
    }();
    std::string wording;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find(' ', shortestPiece));
        text.remove_prefix(piece.size());
        if (!std::ranges::all_of(piece, [](unsigned char c) { return c < asciiEnd; })) {
            wording += viewOf(foldedWithoutGaps(piece));
            continue;
        }
        std::size_t length = wording.size();
        wording.resize(length + piece.size());
        for (const unsigned char c : piece) {
            wording[length] = *ofAscii[c].constData();
            length += static_cast<std::size_t>(ofAscii[c].size());
        }
        wording.resize(length);
    }
    return wording;
}

// MinHash: two texts agree in it about as often as they share their runs of six bytes.
std::uint16_t gistOf(std::string_view wording) {
    constexpr std::uint64_t sixBytes = 0xffff'ffff'ffffU;
    std::uint64_t run = 0;
    std::uint64_t least = ~run;
    for (std::size_t i = 0; i < wording.size(); ++i) {
        run = ((run << 8U) | static_cast<unsigned char>(wording[i])) & sixBytes;
        least = i >= 5 || i + 1 == wording.size() ? std::min(least, scrambled(run)) : least;
    }
    return static_cast<std::uint16_t>(least);
}

std::uint32_t shortened(std::uint64_t hash) {
    return static_cast<std::uint32_t>(scrambled(hash));
}

std::string packed(std::vector<ItemMark> members) {
    std::ranges::sort(members, {}, [](const ItemMark& mark) { return std::pair(mark.id, mark.wording); });
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    for (const ItemMark& mark : members) {
        stream << mark.id << mark.wording << mark.gist << mark.vector;
    }
    return bytes.toBase64().toStdString();
}

std::vector<ItemMark> unpacked(const std::string& text) {
    constexpr std::size_t bytesToAMark = 12;
    const QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(text));
    std::vector<ItemMark> members(static_cast<std::size_t>(bytes.size()) / bytesToAMark);
    for (std::size_t i = 0; i < members.size(); ++i) {
        const char* mark = bytes.constData() + (i * bytesToAMark);
        members[i] = {qFromBigEndian<quint32>(mark), qFromBigEndian<quint32>(mark + 4),
                      qFromBigEndian<quint16>(mark + 8), qFromBigEndian<quint16>(mark + 10)};
    }
    return members;
}

auto itemsWithHash(const std::vector<std::pair<std::uint32_t, std::uint32_t>>& sorted, std::uint32_t hash) {
    return std::ranges::equal_range(sorted, hash, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
}

} // namespace

Traces inNeutralOrder(Traces traces) {
    std::ranges::stable_sort(traces, {}, &Trace::members);
    traces.erase(std::ranges::unique(traces, {}, &Trace::members).begin(), traces.end());
    return traces;
}

Trace traceOfTexts(const Names& texts) {
    std::vector<ItemMark> members(texts.size());
    std::ranges::transform(texts, members.begin(), [](const std::string& text) {
        return ItemMark{.wording = shortened(hashOfBytes(wordingOf(text)))};
    });
    return {.members = packed(std::move(members))};
}

Recalled recallByIds(const Items& items, const Names& ids) {
    Recalled recalled{Indexes(ids.size()), ids.size()};
    std::ranges::transform(ids, recalled.members.begin(), [&](const std::string& id) { return items.ids.find(id); });
    std::erase(recalled.members, StringIndex::none);
    std::ranges::sort(recalled.members);
    return recalled;
}

const Tracer::Index& Tracer::index() const {
    if (index_) {
        return *index_;
    }
    const std::size_t count = items().size();
    Index made{ItemHashes(count), ItemHashes(count), std::vector<ItemMark>(count), ByHash(count), ByHash(count)};
    ItemHashes vectors = hashesOfRows(corpus_.vectors);
    constexpr std::size_t batch = 2048;
    job_.forEach((count + batch - 1) / batch, [&](std::size_t part) {
        for (auto item = static_cast<std::uint32_t>(part * batch); item < std::min(count, (part + 1) * batch); ++item) {
            const std::string wording = wordingOf(items().texts[item]);
            made.ids[item] = hashOfBytes(items().ids[item]);
            made.wordings[item] = hashOfBytes(wording);
            made.marks[item] = {shortened(made.ids[item]), shortened(made.wordings[item]), gistOf(wording),
                                static_cast<std::uint16_t>(scrambled(vectors[item]))};
            made.byId[item] = {made.marks[item].id, item};
            made.byWording[item] = {made.marks[item].wording, item};
            vectors[item] = scrambled(vectors[item]) + hashOfBytes(items().stories[items().storyOf[item]]);
        }
    });
    job_.runAll({[&] { std::ranges::sort(made.byId); }, [&] { std::ranges::sort(made.byWording); }});
    made.printOfVectors = hashOfPairs(made.ids, vectors);
    return index_.emplace(std::move(made));
}

Trace Tracer::traceOf(const Indexes& members, Verdict verdict) const {
    std::vector<ItemMark> marks(members.size());
    std::ranges::transform(members, marks.begin(), [&](std::uint32_t item) { return index().marks[item]; });
    return {items().keyOf(members), packed(std::move(marks)), verdict};
}

// Most members must resemble the item that now has their id, beyond how much they resemble any other item.
bool Tracer::areOfThisCorpus(const std::vector<std::vector<ItemMark>>& clusters) const {
    const std::vector<ItemMark>& marks = index().marks;
    std::size_t compared = 0;
    std::size_t alike = 0;
    std::size_t byChance = 0;
    for (const std::vector<ItemMark>& members : clusters) {
        for (const ItemMark& member : members) {
            const auto resembles = [&](std::size_t item) {
                return member.gist == marks[item].gist || member.vector == marks[item].vector ? 1U : 0U;
            };
            for (const auto& [hash, item] : itemsWithHash(index().byId, member.id)) {
                ++compared;
                alike += resembles(item);
                byChance += resembles(scrambled(member.id) % marks.size());
            }
        }
    }
    return 2 * alike >= compared + byChance;
}

Recalled Tracer::recallOne(const std::vector<ItemMark>& members, bool idsCount) const {
    const Index& all = index();
    Recalled recalled{.size = members.size(), .isIntact = true};
    recalled.members.reserve(members.size());
    for (const ItemMark& member : members) {
        const auto byId = itemsWithHash(all.byId, member.id);
        const auto byBoth = std::ranges::find_if(
            byId, [&](const auto& entry) { return all.marks[entry.second].wording == member.wording; });
        if (byBoth != byId.end()) {
            recalled.members.push_back(byBoth->second);
            continue;
        }
        recalled.isIntact = false;
        if (const auto byWording = itemsWithHash(all.byWording, member.wording); byWording.size() == 1) {
            recalled.members.push_back(byWording.front().second);
        } else if (idsCount && !byId.empty()) {
            recalled.members.push_back(byId.front().second);
        }
    }
    std::ranges::sort(recalled.members);
    recalled.members.erase(std::ranges::unique(recalled.members).begin(), recalled.members.end());
    return recalled;
}

std::vector<Recalled> Tracer::recall(const Traces& traces) const {
    if (traces.empty()) {
        return {};
    }
    std::vector<std::vector<ItemMark>> clusters(traces.size());
    std::ranges::transform(traces, clusters.begin(), unpacked, &Trace::members);
    std::vector<Recalled> recalled(traces.size());
    const auto recallAll = [&](bool idsCount) {
        std::ranges::transform(clusters, recalled.begin(),
                               [&](const std::vector<ItemMark>& members) { return recallOne(members, idsCount); });
    };
    recallAll(false);
    if (!std::ranges::all_of(recalled, &Recalled::isIntact) && areOfThisCorpus(clusters)) {
        recallAll(true);
    }
    return recalled;
}

std::string Tracer::printOfVectors() const {
    return index().printOfVectors;
}

std::string Tracer::printOfProse() const {
    return corpus_.prose.rows() == 0 ? "" : hashOfPairs(index().ids, hashesOfRows(corpus_.prose));
}

std::string Tracer::printOfWordings() const {
    return hashOfPairs(index().ids, index().wordings);
}

std::string Tracer::printOfClusters(const std::vector<Cluster>& clusters) const {
    ItemHashes sums(clusters.size());
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        for (const std::uint32_t item : clusters[i].members) {
            sums[i] += scrambled(index().ids[item]);
        }
    }
    return hashOfPairs(sums, sums);
}

std::string Tracer::printOfOrder() const {
    ItemHashes places(items().size());
    std::iota(places.begin(), places.end(), 0);
    return hashOfPairs(index().ids, places);
}

} // namespace gatehouse::clusters
