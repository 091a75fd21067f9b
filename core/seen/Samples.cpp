#include "core/seen/Samples.h"

#include <QCborMap>
#include <QCborStreamWriter>
#include <QtEndian>

#include <array>
#include <cmath>

namespace gatehouse {
namespace {

template <typename Number>
QByteArray packed(const std::vector<Number>& numbers) {
    QByteArray bytes(static_cast<qsizetype>(numbers.size() * sizeof(Number)), 0);
    qToLittleEndian<Number>(numbers.data(), static_cast<qsizetype>(numbers.size()), bytes.data());
    return bytes;
}

template <typename Number>
std::vector<Number> unpacked(const std::map<std::string, QByteArray>& samples, const std::string& print) {
    const auto found = samples.find(print);
    std::vector<Number> numbers(found == samples.end() ? 0 : viewOf(found->second).size() / sizeof(Number));
    if (!numbers.empty()) {
        qFromLittleEndian<Number>(found->second.constData(), static_cast<qsizetype>(numbers.size()), numbers.data());
    }
    return numbers;
}

std::uint32_t idOf(std::uint32_t key) {
    return key >> 1U;
}

/// The keys that `other` would have sampled, had it held them.
std::span<const std::uint32_t> comparableWith(const RowSample& sample, const RowSample& other) {
    const auto& keys = sample.keys;
    return {keys.begin(), other.isWhole ? keys.end() : std::ranges::upper_bound(keys, other.keys.back() | 1U)};
}

/// How many of the shared ids have one label on both sides, the classes perhaps having swapped roles. None if no
/// more agree than would by chance: unrelated tables often share ids, such as row numbers.
std::size_t agreeingLabels(const std::array<double, 4>& counts) {
    const double agreeing = counts[0] + counts[3];
    const double all = agreeing + counts[1] + counts[2];
    const double first = (counts[2] + counts[3]) / all;
    const double second = (counts[1] + counts[3]) / all;
    const double chance = first * second + (1 - first) * (1 - second);
    const double surplus = agreeing - all * chance;
    const bool isBeyondChance = std::abs(surplus) > 4 * std::sqrt(all * chance * (1 - chance));
    const bool isSwapped = agreeing == 0 && counts[1] > 0 && counts[2] > 0;
    if (agreeing != all && !isSwapped && !isBeyondChance) {
        return 0;
    }
    return static_cast<std::size_t>(surplus < 0 ? all - agreeing : agreeing);
}

using ScorePairs = std::vector<std::pair<double, double>>;

/// The most pairs that rise together in both scores; with `strictly`, never staying level in either.
std::size_t longestChain(ScorePairs pairs, bool strictly) {
    std::ranges::sort(pairs, {},
                      [&](const auto& pair) { return std::pair(pair.first, strictly ? -pair.second : pair.second); });
    std::vector<double> ends;
    for (const auto& [first, second] : pairs) {
        const auto end = strictly ? std::ranges::lower_bound(ends, second) : std::ranges::upper_bound(ends, second);
        (end == ends.end() ? ends.emplace_back() : *end) = second;
    }
    return ends.size();
}

struct Levels {
    std::size_t distinct = 0;
    /// The rows that are not at the commonest value.
    std::size_t unusual = 0;
};

Levels levelsOf(const ScorePairs& pairs, double ScorePairs::value_type::* side) {
    std::map<double, std::size_t> counts;
    std::size_t commonest = 0;
    for (const auto& pair : pairs) {
        commonest = std::max(commonest, ++counts[pair.*side]);
    }
    return {counts.size(), pairs.size() - commonest};
}

/// Whether the first scores differ by far more than rounding, as two saturated detectors' would not.
bool isSpreadOut(ScorePairs pairs) {
    for (auto& [first, second] : pairs) {
        first = std::round(50 * std::asinh(first));
    }
    return levelsOf(pairs, &ScorePairs::value_type::first).distinct >= 5;
}

/// How often both columns step the same way from one row to the next; negative if they mostly step opposite ways, and
/// 0 if they do neither. Most pairs of columns are told apart by this alone.
int stepsTogether(std::span<const double> first, std::span<const double> second) {
    int together = 0;
    int apart = 0;
    for (std::size_t i = 1; i < first.size(); ++i) {
        const double product = (first[i] - first[i - 1]) * (second[i] - second[i - 1]);
        together += product > 0 ? 1 : 0;
        apart += product < 0 ? 1 : 0;
        if (i % 16 == 0 && 5 * std::min(together, apart) > std::max(together, apart) + 20) {
            return 0;
        }
    }
    return together >= apart ? together : -apart;
}

} // namespace

Samples::Samples(const QByteArray& bytes) {
    const QCborMap stored = QCborValue::fromCbor(bytes).toMap();
    for (const auto& [print, sample] : stored) {
        byPrint_.emplace(print.toString().toStdString(), sample.toByteArray());
    }
}

std::string Samples::bytes() const {
    QByteArray bytes;
    QCborStreamWriter writer(&bytes);
    writer.startMap(byPrint_.size());
    for (const auto& [print, sample] : byPrint_) {
        writer.append(QLatin1String(print.c_str()));
        writer.append(sample);
    }
    writer.endMap();
    return bytes.toStdString();
}

void Samples::add(const KnownRows& rows, const Indexes& order, const std::set<std::string>& columns) {
    std::vector<std::uint32_t> keys(std::min(order.size(), rowsSampled));
    std::ranges::transform(std::span(order).first(keys.size()), keys.begin(),
                           [&](std::uint32_t row) { return rows.keys[row]; });
    byPrint_[rows.print] = packed(keys);
    constexpr std::size_t manyColumns = 200;
    const std::size_t depth = std::min<std::size_t>(order.size(), columns.size() > manyColumns ? 64 : 256);
    for (const KnownRows::Column& column : rows.columns) {
        if (columns.contains(column.print)) {
            byPrint_[column.print] = packed(column.scoresAt(std::span(order).first(depth)));
        }
    }
}

void Samples::merge(const Samples& other) {
    byPrint_.insert(other.byPrint_.begin(), other.byPrint_.end());
}

RowSample Samples::rows(const std::string& print, std::size_t size) const {
    RowSample sample{unpacked<std::uint32_t>(byPrint_, print)};
    sample.isWhole = sample.keys.size() >= size || sample.keys.empty();
    return sample;
}

std::vector<double> Samples::column(const std::string& print) const {
    return unpacked<double>(byPrint_, print);
}

SharedRows sharedRows(const RowSample& first, const RowSample& second) {
    const auto ofFirst = comparableWith(first, second);
    const auto ofSecond = comparableWith(second, first);
    const bool firstIsSmaller = ofFirst.size() <= ofSecond.size();
    const auto [smaller, larger] = firstIsSmaller ? std::pair(ofFirst, ofSecond) : std::pair(ofSecond, ofFirst);
    constexpr std::size_t hopeless = 32; // keys are in random order, so half cannot lie beyond this many misses
    std::vector<RowPair> shared;
    std::array<double, 4> labels{};
    for (std::uint32_t i = 0; i < smaller.size() && (i < hopeless || !shared.empty()); ++i) {
        const auto twins = std::ranges::equal_range(larger, idOf(smaller[i]), {}, idOf);
        if (!twins.empty()) {
            const auto twin = twins.back() == smaller[i] ? twins.end() - 1 : twins.begin();
            const auto j = static_cast<std::uint32_t>(twin - larger.begin());
            shared.push_back(firstIsSmaller ? RowPair(i, j) : RowPair(j, i));
            ++labels.at(2 * (smaller[i] & 1U) + (*twin & 1U));
        }
    }
    const std::size_t agreeing = shared.empty() ? 0 : agreeingLabels(labels);
    return agreeing == 0 ? SharedRows() : SharedRows{shared, 2 * agreeing >= smaller.size(), ofSecond.size()};
}

bool isSameColumn(std::span<const double> first, std::span<const double> second) {
    constexpr int fewestLevels = 16;
    const int steps = stepsTogether(first, second);
    const auto isEqual = [](double a, double b) { return a == b || std::isnan(a) || std::isnan(b); };
    const auto isNear = [&](double a, double b) {
        return isEqual(a, b) || std::abs(a - b) <= 5.1e-4 * std::max(1.0, std::abs(a));
    };
    const bool areNear = steps > 0 && std::ranges::equal(first, second, isNear);
    ScorePairs pairs;
    for (std::size_t i = 0; (areNear || std::abs(steps) >= fewestLevels - 1) && i < first.size(); ++i) {
        if (!std::isnan(first[i]) && !std::isnan(second[i])) {
            pairs.emplace_back(first[i], steps > 0 ? second[i] : -second[i]);
        }
    }
    if (pairs.empty() || 2 * pairs.size() < first.size()) {
        return false;
    }
    using Pair = ScorePairs::value_type;
    if (std::ranges::equal(first, second, isEqual)) {
        return levelsOf(pairs, &Pair::first).unusual >= 3;
    }
    if (areNear && isSpreadOut(pairs)) {
        return true;
    }
    if (10 * longestChain(pairs, false) < 9 * pairs.size()) {
        return false;
    }
    // Ties agree with any order, so two coarse or saturated columns must agree where they do vary.
    const std::size_t levels =
        std::min(levelsOf(pairs, &Pair::first).distinct, levelsOf(pairs, &Pair::second).distinct);
    return levels >= fewestLevels && 10 * longestChain(pairs, true) >= 9 * levels;
}

} // namespace gatehouse
