// Latent semantic analysis: TF-IDF of texts' n-grams, reduced by a seeded SVD. The same for any number of threads.
#pragma once

#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse {

constexpr std::size_t latentLength = 256;

struct SparseRows {
    struct Entry {
        std::uint32_t column = 0;
        float value = 0;
    };

    std::vector<Entry> entries;
    /// Where each row starts, and where the last ends.
    std::vector<std::size_t> edges{0};
    std::size_t columns = 0;

    std::size_t rows() const { return edges.size() - 1; }
    std::span<const Entry> row(std::size_t index) const {
        return {entries.data() + edges.data()[index], entries.data() + edges.data()[index + 1]};
    }
};

/// The texts' term frequencies are `words` × `grams`, a product that is never made: texts have far fewer words than
/// n-grams. Values are positive, and no row is empty. The first `fitted` texts alone decide the weights and the space.
/// Each row is the projection of a TF-IDF vector of length 1, so it is shorter by whatever the space lacks.
Matrix latentRows(SparseRows words, SparseRows grams, std::size_t fitted, std::uint64_t seed, Job& job);

} // namespace gatehouse
