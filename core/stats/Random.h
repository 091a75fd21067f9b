// Random numbers that are the same on every machine, and equal to NumPy's for the same seed.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace gatehouse {

/// The stream of `numpy.random.default_rng(seed)`. The standard library's distributions differ between vendors.
class Random {
public:
    explicit Random(std::uint64_t seed);

    /// Uniform in [0, bound), as `integers(bound)` and `choice(bound)` draw it: Lemire's method on 32-bit halves.
    std::uint32_t below(std::uint32_t bound) {
        if (bound <= 1) {
            return 0;
        }
        std::uint64_t product = std::uint64_t{nextHalf()} * bound;
        if (static_cast<std::uint32_t>(product) < bound) {
            const std::uint32_t unfair = (0U - bound) % bound;
            while (static_cast<std::uint32_t>(product) < unfair) {
                product = std::uint64_t{nextHalf()} * bound;
            }
        }
        return static_cast<std::uint32_t>(product >> 32U);
    }

    /// PCG64: a 128-bit congruential step, whose halves are folded together and rotated.
    std::uint64_t bits() {
        state_ = state_ * wide(0x2360ed051fc65da4U, 0x4385df649fccf645U) + increment_;
        const auto high = static_cast<std::uint64_t>(state_ >> 64U);
        return std::rotr(high ^ static_cast<std::uint64_t>(state_), static_cast<int>(high >> 58U));
    }

    /// Uniform in [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    /// Close to standard normal, from additions alone, so that no maths library can change it.
    double bell();

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (auto remaining = static_cast<std::uint32_t>(items.size()); remaining > 1; --remaining) {
            std::swap(items[remaining - 1], items[below(remaining)]);
        }
    }

private:
    using Wide = __uint128_t;

    static constexpr Wide wide(std::uint64_t high, std::uint64_t low) { return (Wide{high} << 64U) | low; }

    std::uint32_t nextHalf() {
        hasSpare_ = !hasSpare_;
        if (!hasSpare_) {
            return spare_;
        }
        const std::uint64_t whole = bits();
        spare_ = static_cast<std::uint32_t>(whole >> 32U);
        return static_cast<std::uint32_t>(whole);
    }

    Wide state_ = 0;
    Wide increment_ = 0;
    std::uint32_t spare_ = 0;
    bool hasSpare_ = false;
};

} // namespace gatehouse
