#include "core/stats/Luck.h"

#include "core/stats/Vectorised.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

// A trial only chooses which of each row's two scores a side holds, so many trials scan one order side by side. A first
// pass counts errors at the ends of blocks; only blocks that could hold a least cost are then walked score by score.
namespace gatehouse {
namespace {

constexpr std::size_t trialsAtOnce = 64;
/// A byte to each trial, in words, which compilers vectorise more reliably than bytes.
using Coins = std::array<std::uint64_t, trialsAtOnce / 8>;
constexpr std::uint64_t oneInEachByte = 0x0101010101010101U;
using TrialCounts = std::array<std::int32_t, trialsAtOnce>;
using TrialCosts = std::array<double, trialsAtOnce>;

void appendRanks(const Trials& trials, bool isRivals, PooledRanks& pooled) {
    for (std::uint32_t first = 0, last = 0; first < trials.size(); first = last) {
        while (last < trials.size() && trials.scores[last] == trials.scores[first]) {
            ++last;
        }
        for (std::uint32_t i = first; i < last; ++i) {
            pooled.push_back({trials.rows[i], first + last, trials.positive[i] != 0, isRivals});
        }
    }
}

/// The baseline's side holds a score in the trials where its group's coin differs from `whenTails`.
struct HeldScore {
    std::uint32_t group = 0;
    std::uint8_t whenTails = 0;
    bool positive = false;
    /// Whether a threshold just above it can have a least cost.
    bool endsAtCorner = false;
};

/// Few enough scores for a byte to count.
struct ScoreBlock {
    std::uint32_t begin = 0;
    std::uint32_t positives = 0;
    std::uint32_t end = 0;
    bool endsAtThreshold = false;
};

struct ExchangeScan {
    std::vector<HeldScore> inOrder;
    /// Each block's positives first.
    std::vector<HeldScore> byClass;
    std::vector<ScoreBlock> blocks;
    double perMiss = 0;
    double perFalseAlarm = 0;
    std::int32_t negatives = 0;
};

ExchangeScan exchangeScanOf(const PooledRanks& ranks, const Groups& groups, const Cost& cost) {
    ExchangeScan scan;
    const auto size = static_cast<std::uint32_t>(ranks.size());
    bool negativesBefore = false;
    for (std::uint32_t first = 0, last = 0; first < size; first = last) {
        std::array<bool, 2> has{};
        for (; last < size && ranks[last].twiceRank == ranks[first].twiceRank; ++last) {
            has.at(ranks[last].positive ? 1 : 0) = true;
            scan.inOrder.push_back({groups.ofRow[ranks[last].row],
                                    static_cast<std::uint8_t>(ranks[last].isRivals ? 0 : 1), ranks[last].positive});
        }
        if (std::exchange(negativesBefore, has[0]) && has[1]) {
            scan.inOrder[first - 1].endsAtCorner = true;
        }
    }
    scan.byClass = scan.inOrder;
    std::uint32_t positives = 0;
    for (std::uint32_t begin = 0, end = 0; begin < size; begin = end) {
        end = std::min(begin + std::numeric_limits<std::uint8_t>::max(), size);
        const auto first = scan.byClass.begin() + begin;
        const auto own = static_cast<std::uint32_t>(
            std::ranges::partition(first, scan.byClass.begin() + end, &HeldScore::positive).begin() - first);
        scan.blocks.push_back({begin, own, end, end == size || ranks[end].twiceRank != ranks[end - 1].twiceRank});
        positives += own;
    }
    scan.negatives = static_cast<std::int32_t>((size - positives) / 2);
    scan.perMiss = cost.at(0, 1) / (positives / 2.0);
    scan.perFalseAlarm = cost.at(1, 0) / scan.negatives;
    return scan;
}

/// The scores of one class below a threshold: all of them, and those on the baseline's side in each trial.
struct Passed {
    std::int32_t all = 0;
    TrialCounts baseline{};

    [[gnu::always_inline]] void add(const HeldScore* first, const HeldScore* last, const Coins* coins) {
        all += static_cast<std::int32_t>(last - first);
        Coins held{};
        for (; first != last; ++first) {
            const Coins& tossed = coins[first->group];
            const std::uint64_t whenTails = first->whenTails * oneInEachByte;
            for (std::size_t word = 0; word < held.size(); ++word) {
                held[word] += tossed[word] ^ whenTails;
            }
        }
        const auto byTrial = std::bit_cast<std::array<std::uint8_t, trialsAtOnce>>(held);
        for (std::size_t trial = 0; trial < trialsAtOnce; ++trial) {
            baseline[trial] += byTrial[trial];
        }
    }
};

struct SideCosts {
    TrialCosts baseline;
    TrialCosts rival;

    [[gnu::always_inline]] void lowerTo(const ExchangeScan& scan, const Passed& misses, const Passed& cleared) {
        const double perMiss = scan.perMiss;
        const double perFalseAlarm = scan.perFalseAlarm;
        const std::int32_t negatives = scan.negatives;
        for (std::size_t trial = 0; trial < trialsAtOnce; ++trial) {
            const std::int32_t missed = misses.baseline[trial];
            const std::int32_t right = cleared.baseline[trial];
            const double own = perMiss * missed + perFalseAlarm * (negatives - right);
            const double other = perMiss * (misses.all - missed) + perFalseAlarm * (negatives - cleared.all + right);
            baseline[trial] = own < baseline[trial] ? own : baseline[trial];
            rival[trial] = other < rival[trial] ? other : rival[trial];
        }
    }
    bool operator==(const SideCosts&) const = default;
};

GATEHOUSE_VECTORISED SideCosts leastCostsOfSides(const ExchangeScan& scan, const Coins* coins) {
    SideCosts least{};
    least.baseline.fill(1);
    least.rival.fill(1);
    std::vector<Passed> misses(scan.blocks.size() + 1);
    std::vector<Passed> cleared(scan.blocks.size() + 1);
    for (std::size_t b = 0; b < scan.blocks.size(); ++b) {
        const ScoreBlock& block = scan.blocks[b];
        const HeldScore* const firstNegative = scan.byClass.data() + block.begin + block.positives;
        (misses[b + 1] = misses[b]).add(scan.byClass.data() + block.begin, firstNegative, coins);
        (cleared[b + 1] = cleared[b]).add(firstNegative, scan.byClass.data() + block.end, coins);
        if (block.endsAtThreshold) {
            least.lowerTo(scan, misses[b + 1], cleared[b + 1]);
        }
    }
    for (std::size_t b = 0; b < scan.blocks.size(); ++b) {
        SideCosts atBest = least;
        atBest.lowerTo(scan, misses[b], cleared[b + 1]); // as if all its negatives came before its positives
        if (atBest == least) {
            continue;
        }
        const HeldScore* const end = scan.inOrder.data() + scan.blocks[b].end;
        for (const HeldScore *first = scan.inOrder.data() + scan.blocks[b].begin, *last = first; first != end;
             first = last) {
            for (++last; last != end && last->positive == first->positive && !last[-1].endsAtCorner;) {
                ++last;
            }
            (first->positive ? misses : cleared)[b].add(first, last, coins);
            if (last[-1].endsAtCorner) {
                least.lowerTo(scan, misses[b], cleared[b]);
            }
        }
    }
    return least;
}

static_assert(std::endian::native == std::endian::little, "trial 0 must take the lowest bit");

void toss(std::vector<Coins>& coins, std::uint64_t seed, std::size_t round) {
    constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15U; // keeps the rounds of neighbouring seeds apart
    Random random(seed + (round + 1) * goldenRatio);
    for (Coins& tossed : coins) {
        const std::uint64_t bits = random.bits() & (round == 0 ? ~std::uint64_t{1} : ~std::uint64_t{0});
        for (std::size_t word = 0; word < tossed.size(); ++word) {
            tossed[word] = (bits >> word) & oneInEachByte;
        }
    }
}

double rootMeanSquare(std::span<const double> values) {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / values.size());
}

constexpr double noGain = 1e-12;

} // namespace

PooledRanks pooledRanks(const Trials& baseline, const Trials& rival) {
    PooledRanks pooled;
    pooled.reserve(baseline.size() + rival.size());
    appendRanks(baseline, false, pooled);
    appendRanks(rival, true, pooled);
    std::ranges::inplace_merge(pooled, pooled.begin() + baseline.size(), {}, &RankedScore::twiceRank);
    return pooled;
}

std::vector<std::vector<double>> gainsOfExchanges(const std::vector<PooledRanks>& rivals, const Groups& groups,
                                                  const Cost& cost, const BootstrapPlan& plan, Job& job) {
    std::vector<ExchangeScan> scans(rivals.size());
    job.forEach(rivals.size(), [&](std::size_t r) { scans[r] = exchangeScanOf(rivals[r], groups, cost); });
    std::vector gains(rivals.size(), std::vector<double>(plan.replicates));
    job.forEach((plan.replicates + trialsAtOnce - 1) / trialsAtOnce, [&](std::size_t round) {
        std::vector<Coins> coins(groups.count);
        toss(coins, plan.seed, round);
        const std::size_t first = round * trialsAtOnce;
        for (std::size_t r = 0; r < rivals.size(); ++r) {
            const SideCosts least = leastCostsOfSides(scans[r], coins.data());
            for (std::size_t trial = 0; trial < std::min(trialsAtOnce, plan.replicates - first); ++trial) {
                gains[r][first + trial] = least.baseline[trial] - least.rival[trial];
            }
        }
    });
    return gains;
}

void Luckiest::addRival(std::span<const double> gains) {
    if (const double scale = rootMeanSquare(gains); scale > noGain) {
        largest_.resize(gains.size(), -std::numeric_limits<double>::infinity());
        std::ranges::transform(largest_, gains, largest_.begin(),
                               [&](double largest, double gain) { return std::max(largest, gain / scale); });
    }
}

// Each rival's gains are divided by their root mean square, so that a noisy rival does not drown a steady one. Luck is
// the share of trials whose largest such figure reaches this rival's in trial 0. One that never differs has luck 1.
Luckiest::Finding Luckiest::findingFor(std::span<const double> gains) const {
    const double scale = rootMeanSquare(gains);
    if (scale <= noGain) {
        return {};
    }
    Luckiest all = *this;
    all.addRival(gains);
    std::ranges::sort(all.largest_);
    // Equal costs of different errors may differ in their last digits, and a tie must count against the rival.
    const auto asGood = all.largest_.end() - std::ranges::lower_bound(all.largest_, (gains.front() - noGain) / scale);
    constexpr double forFourInFive = 0.84; // the normal distribution's 80th percentile
    return {1.0 * asGood / gains.size(), (percentile(all.largest_, 95) + forFourInFive) * scale};
}

} // namespace gatehouse
