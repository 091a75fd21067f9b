#include "core/stats/vectors/Latent.h"

#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/SparseCounts.h"
#include "core/stats/Vectorised.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gatehouse {
namespace {

constexpr std::size_t subspaceRounds = 5;
constexpr std::size_t latentPanels = latentLength / panelWidth;
constexpr std::size_t textsToABlock = 192;
/// Sums are made in this many shares, and not one to a thread, so that they are always added in the same order.
constexpr std::size_t textShares = 8;

/// `latentLength` × `latentLength`, by row.
using Square = std::vector<double>;

/// Calls `visit(gram, frequency)` for each n-gram of a text.
template <typename Visit>
void forEachGram(const SparseRows& words, const SparseRows& grams, std::size_t text, SparseCounts<float>& scratch,
                 const Visit& visit) {
    for (const SparseRows::Entry& word : words.row(text)) {
        for (const SparseRows::Entry& gram : grams.row(word.column)) {
            scratch.add(gram.column, word.value * gram.value);
        }
    }
    scratch.drain(visit);
}

void weighByRarity(const SparseRows& words, SparseRows& grams, std::size_t fitted, Job& job) {
    std::vector<Indexes> holders(textShares, Indexes(grams.columns));
    job.forEach(textShares, [&](std::size_t share) {
        SparseCounts<float> scratch(grams.columns);
        for (std::size_t text = share; text < fitted; text += textShares) {
            forEachGram(words, grams, text, scratch, [&](std::uint32_t gram, float) { ++holders[share][gram]; });
        }
    });
    std::vector<float> rarities(grams.columns);
    for (std::size_t gram = 0; gram < grams.columns; ++gram) {
        double texts = 1;
        for (const Indexes& share : holders) {
            texts += share[gram];
        }
        rarities[gram] = static_cast<float>(1 + std::log(static_cast<double>(fitted + 1) / texts));
    }
    for (SparseRows::Entry& gram : grams.entries) {
        gram.value *= rarities[gram.column];
    }
}

void scaleTextsToUnit(SparseRows& words, const SparseRows& grams, Job& job) {
    job.forEach(textShares, [&](std::size_t share) {
        SparseCounts<float> scratch(grams.columns);
        for (std::size_t text = words.rows() * share / textShares; text < words.rows() * (share + 1) / textShares;
             ++text) {
            double squared = 0;
            forEachGram(words, grams, text, scratch, [&](std::uint32_t, double weight) { squared += weight * weight; });
            for (std::size_t at = words.edges[text]; at < words.edges[text + 1]; ++at) {
                words.entries[at].value /= static_cast<float>(std::sqrt(squared));
            }
        }
    });
}

/// The transpose of the first `rows` of `sparse`, times a panel's width of `dense`.
GATEHOUSE_VECTORISED std::vector<float> spreadOver(const SparseRows& sparse, std::size_t rows, const float* dense,
                                                   std::size_t stride) {
    std::vector<float> out(sparse.columns * panelWidth);
    for (std::size_t row = 0; row < rows; ++row) {
        std::array<float, panelWidth> from{};
        std::copy_n(dense + row * stride, panelWidth, from.data());
        for (const auto [column, value] : sparse.row(row)) {
            float* const to = out.data() + column * panelWidth;
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < panelWidth; ++lane) {
                to[lane] += value * from.data()[lane];
            }
        }
    }
    return out;
}

/// `sparse` times a panel.
GATEHOUSE_VECTORISED void gatherFrom(const SparseRows& sparse, const float* panel, float* out, std::size_t stride) {
    for (std::size_t row = 0; row < sparse.rows(); ++row) {
        std::array<float, panelWidth> sum{};
        for (const auto [column, value] : sparse.row(row)) {
            const float* const from = panel + column * panelWidth;
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < panelWidth; ++lane) {
                sum.data()[lane] += value * from[lane];
            }
        }
        std::copy_n(sum.data(), panelWidth, out + row * stride);
    }
}

/// The lower triangle of aᵀ b, over their first `rows`.
Square crossProduct(const Matrix& a, const Matrix& b, std::size_t rows, Job& job) {
    std::vector<Square> shares(textShares, Square(latentLength * latentLength));
    const float* const numbers = b.row(0).data();
    job.forEach(textShares, [&](std::size_t share) {
        std::vector<float> turned(latentLength * textsToABlock);
        std::vector<float> panel(textsToABlock * panelWidth);
        std::vector<float> dots(latentLength * latentLength);
        std::vector<const float*> columns(latentLength);
        std::ranges::generate(columns, [&, at = std::size_t{0}]() mutable { return &turned[textsToABlock * at++]; });
        for (std::size_t first = share * textsToABlock; first < rows; first += textShares * textsToABlock) {
            const std::size_t count = std::min(textsToABlock, rows - first);
            for (std::size_t r = 0; r < count; ++r) {
                const float* const row = a.row(first + r).data();
                for (std::size_t at = 0; at < latentLength; ++at) {
                    turned.data()[at * textsToABlock + r] = row[at];
                }
            }
            for (std::size_t left = 0; left < latentLength; left += panelWidth) {
                for (std::size_t r = 0; r < count; ++r) {
                    std::copy_n(numbers + (first + r) * latentLength + left, panelWidth, panel.data() + r * panelWidth);
                }
                panelDots(std::span(columns).subspan(left), std::span(panel).first(count * panelWidth),
                          &dots[left * latentLength + left], latentLength);
            }
            addTo(shares[share], dots);
        }
    });
    for (std::size_t share = 1; share < textShares; ++share) {
        std::ranges::transform(shares[0], shares[share], shares[0].begin(), std::plus());
    }
    return std::move(shares[0]);
}

/// The rows of L⁻¹ in panels, where L Lᵀ is `square`. A row that only repeats earlier ones, as happens when there are
/// few distinct texts, is left at zero.
std::vector<float> inverseCholesky(Square square) {
    constexpr double roundingNoise = 1e-5;
    Square inverse(square.size());
    std::vector<float> panels(square.size());
    for (std::size_t i = 0; i < latentLength; ++i) {
        const std::span<double> row(&square[i * latentLength], i + 1);
        const std::span<double> undoing(&inverse[i * latentLength], i + 1);
        undoing[i] = 1;
        for (std::size_t j = 0; j < i; ++j) {
            const double* const earlier = &inverse[j * latentLength];
            row[j] = (row[j] - dot(row.first(j), std::span(&square[j * latentLength], j))) * earlier[j];
            std::transform(earlier, earlier + j + 1, undoing.data(), undoing.data(),
                           [factor = row[j]](double term, double sum) { return sum - factor * term; });
        }
        const double left = row[i] - dot(row.first(i), row.first(i));
        const double scale = left > roundingNoise * std::abs(row[i]) ? 1 / std::sqrt(left) : 0;
        for (std::size_t at = 0; at <= i; ++at) {
            undoing[at] *= scale;
            panels[(i / panelWidth * latentLength + at) * panelWidth + i % panelWidth] =
                static_cast<float>(undoing[at]);
        }
    }
    return panels;
}

/// One round of subspace iteration (Halko, Martinsson and Tropp, 2011). With X the TF-IDF rows and Y the `rows` so far,
/// the new ones are X V, for an orthonormal basis V of Xᵀ Y. V is never made, as it has a row to each n-gram.
void refineRows(const SparseRows& words, const SparseRows& grams, std::size_t fitted, Matrix& rows, Matrix& image,
                Job& job) {
    float* const imageStart = image.edit(0).data();
    job.forEach(latentPanels, [&](std::size_t panel) {
        std::vector<float> byWord = spreadOver(words, fitted, &rows.row(0)[panel * panelWidth], latentLength);
        gatherFrom(grams, spreadOver(grams, grams.rows(), byWord.data(), panelWidth).data(), byWord.data(), panelWidth);
        gatherFrom(words, byWord.data(), imageStart + panel * panelWidth, latentLength);
    });
    const std::vector<float> panels = inverseCholesky(crossProduct(rows, image, fitted, job));
    float* const start = rows.edit(0).data();
    job.forEach((rows.rows() + textsToABlock - 1) / textsToABlock, [&](std::size_t block) {
        const std::size_t first = block * textsToABlock;
        std::vector<const float*> texts(std::min(textsToABlock, rows.rows() - first));
        std::ranges::generate(texts, [&, text = first]() mutable { return image.row(text++).data(); });
        for (std::size_t left = 0; left < latentLength; left += panelWidth) {
            panelDots(texts, std::span(panels).subspan(left * latentLength, (left + panelWidth) * panelWidth),
                      start + first * latentLength + left, latentLength);
        }
    });
}

} // namespace

Matrix latentRows(SparseRows words, SparseRows grams, std::size_t fitted, std::uint64_t seed, Job& job) {
    Matrix rows(words.rows(), latentLength);
    if (fitted == 0) {
        return rows;
    }
    Random random(seed);
    for (std::size_t text = 0; text < fitted; ++text) {
        std::ranges::generate(rows.edit(text), [&] { return static_cast<float>(random.uniform() - 0.5); });
    }
    // As one step of the job, so that progress counts rounds and not the tasks of each.
    job.forEach(1, [&](std::size_t) {
        weighByRarity(words, grams, fitted, job);
        scaleTextsToUnit(words, grams, job);
        Matrix image(words.rows(), latentLength);
        for (std::size_t round = 0; round < subspaceRounds; ++round) {
            job.advance(round, subspaceRounds);
            refineRows(words, grams, fitted, rows, image, job);
        }
    });
    return rows;
}

} // namespace gatehouse
