#include "core/stats/Kernels.h"

#include "core/stats/Vectorised.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

namespace gatehouse {
namespace {

template <typename A, typename B>
[[gnu::always_inline]] inline double dotInLanes(const A* a, const B* b, std::size_t size) {
    constexpr std::size_t laneCount = 16;
    std::array<double, laneCount> lanes{};
    std::size_t at = 0;
    for (; at + laneCount <= size; at += laneCount) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            lanes.data()[lane] += static_cast<double>(a[at + lane]) * b[at + lane];
        }
    }
    double sum = std::accumulate(lanes.begin(), lanes.end(), 0.0);
    for (; at < size; ++at) {
        sum += static_cast<double>(a[at]) * b[at];
    }
    return sum;
}

template <typename Sum>
[[gnu::always_inline]] inline void addEach(Sum* sum, const float* term, std::size_t size) {
    for (std::size_t at = 0; at < size; ++at) {
        sum[at] += term[at];
    }
}

} // namespace

GATEHOUSE_VECTORISED double dot(std::span<const float> a, std::span<const float> b) {
    return dotInLanes(a.data(), b.data(), a.size());
}

GATEHOUSE_VECTORISED double dot(std::span<const float> a, std::span<const double> b) {
    return dotInLanes(a.data(), b.data(), a.size());
}

GATEHOUSE_VECTORISED double dot(std::span<const double> a, std::span<const double> b) {
    return dotInLanes(a.data(), b.data(), a.size());
}

GATEHOUSE_VECTORISED void addTo(std::span<double> sum, std::span<const float> term) {
    addEach(sum.data(), term.data(), sum.size());
}

GATEHOUSE_VECTORISED void addTo(std::span<float> sum, std::span<const float> term) {
    addEach(sum.data(), term.data(), sum.size());
}

// e^x = 2^k × e^r, with k whole and |r| ≤ ln 2 / 2, where 14 terms of the series are exact.
GATEHOUSE_VECTORISED void decay(std::span<double> values) {
    constexpr double leavesWhole = 0x1.8p52; // adding it rounds, and leaves k in the lowest bits
    // NOLINTNEXTLINE(modernize-use-std-numbers): it is cut short on purpose
    constexpr double ln2High = 0x1.62e42feep-1; // short, so that its product with k is exact
    constexpr double ln2Low = 0x1.a39ef35793c76p-33;
    double* const numbers = values.data();
    for (std::size_t at = 0, size = values.size(); at < size; ++at) {
        numbers[at] = -std::min(std::abs(numbers[at]), 700.0);
    }
    for (std::size_t at = 0, size = values.size(); at < size; ++at) {
        const double shifted = numbers[at] * std::numbers::log2e + leavesWhole;
        const double k = shifted - leavesWhole;
        const double r = numbers[at] - k * ln2High - k * ln2Low;
        double series = 1;
#pragma GCC unroll 13
        for (int term = 13; term > 0; --term) {
            series = 1 + r * (1.0 / term) * series;
        }
        numbers[at] = series * std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52U);
    }
}

GATEHOUSE_VECTORISED void panelDots(std::span<const float* const> rows, std::span<const float> panel, float* out,
                                    std::size_t stride) {
    constexpr std::size_t height = 6; // the sums of six rows just fit AVX2's registers
    const std::size_t length = panel.size() / panelWidth;
    for (std::size_t first = 0; first < rows.size(); first += height) {
        std::array<const float*, height> tile{};
        for (std::size_t r = 0; r < height; ++r) {
            tile[r] = rows[std::min(first + r, rows.size() - 1)];
        }
        std::array<float, height * panelWidth> sums{};
        for (std::size_t at = 0; at < length; ++at) {
            const float* across = panel.data() + at * panelWidth;
#pragma GCC unroll 6
            for (std::size_t r = 0; r < height; ++r) {
                const float number = tile.data()[r][at];
#pragma GCC unroll 1
                for (std::size_t lane = 0; lane < panelWidth; ++lane) {
                    sums.data()[r * panelWidth + lane] += number * across[lane];
                }
            }
        }
        for (std::size_t r = 0; r < std::min(height, rows.size() - first); ++r) {
            std::copy_n(sums.data() + r * panelWidth, panelWidth, out + (first + r) * stride);
        }
    }
}

} // namespace gatehouse
