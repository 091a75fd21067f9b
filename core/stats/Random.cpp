#include "core/stats/Random.h"

#include <array>

namespace gatehouse {
namespace {

/// The multiply-and-shift hash of NumPy's SeedSequence, whose multiplier moves on with each word.
struct SeedHash {
    std::uint32_t multiplier;
    std::uint32_t step;

    std::uint32_t operator()(std::uint32_t word) {
        word ^= multiplier;
        multiplier *= step;
        word *= multiplier;
        return word ^ (word >> 16U);
    }
};

std::array<std::uint64_t, 4> wordsOfSeed(std::uint64_t seed) {
    SeedHash absorb{0x43b0d7e5U, 0x931e8875U};
    std::array<std::uint32_t, 4> pool{absorb(static_cast<std::uint32_t>(seed)),
                                      absorb(static_cast<std::uint32_t>(seed >> 32U)), absorb(0), absorb(0)};
    for (std::size_t from = 0; from < pool.size(); ++from) {
        for (std::size_t to = 0; to < pool.size(); ++to) {
            if (from != to) {
                const std::uint32_t mixed = 0xca01f9ddU * pool[to] - 0x4973f715U * absorb(pool[from]);
                pool[to] = mixed ^ (mixed >> 16U);
            }
        }
    }
    SeedHash squeeze{0x8b51f9ddU, 0x58f38dedU};
    std::array<std::uint64_t, 4> words{};
    for (std::size_t half = 0; half < 2 * words.size(); ++half) {
        words[half / 2] |= std::uint64_t{squeeze(pool[half % pool.size()])} << (half % 2 * 32U);
    }
    return words;
}

} // namespace

Random::Random(std::uint64_t seed) {
    const auto words = wordsOfSeed(seed);
    increment_ = (wide(words[2], words[3]) << 1U) | 1U;
    state_ = increment_ + wide(words[0], words[1]);
    bits();
}

double Random::bell() {
    double sum = -6;
    for (int term = 0; term < 12; ++term) {
        sum += uniform();
    }
    return sum;
}

} // namespace gatehouse
