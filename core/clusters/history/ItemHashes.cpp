#include "core/clusters/history/ItemHashes.h"

#include "core/stats/Kernels.h"

#include <bit>

namespace gatehouse::clusters {

std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

std::uint64_t hashOfBytes(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    }
    return hash;
}

ItemHashes hashesOfRows(const Matrix& vectors) {
    std::vector<float> weights(vectors.columns());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = static_cast<float>(scrambled(i + 1) >> 40U);
    }
    ItemHashes hashes(vectors.rows());
    for (std::size_t row = 0; row < hashes.size(); ++row) {
        hashes[row] = std::bit_cast<std::uint64_t>(dot(vectors.row(row), weights));
    }
    return hashes;
}

std::string hashOfPairs(const ItemHashes& firsts, const ItemHashes& seconds) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        sum += scrambled(scrambled(firsts[i]) + seconds[i]);
    }
    return std::to_string(sum);
}

} // namespace gatehouse::clusters
