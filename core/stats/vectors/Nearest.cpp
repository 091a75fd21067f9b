#include "core/stats/vectors/Nearest.h"

#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/Spaces.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace gatehouse {
namespace {

constexpr std::size_t rowsToACell = 192;
constexpr std::size_t mostCells = 1024;
constexpr std::size_t samplesToACell = 20;
constexpr std::size_t queriesToABlock = 384;

bool isNearer(const NearRow& a, const NearRow& b) {
    return a.cosine > b.cosine || (a.cosine == b.cosine && a.row < b.row);
}

/// Rows that are searched together, copied into panels.
class SearchCell {
public:
    SearchCell() = default;
    SearchCell(const Matrix& matrix, Indexes rows)
        : rows_(std::move(rows)), panelSize_(matrix.columns() * panelWidth),
          panels_(paddedToPanels(rows_.size()) * matrix.columns()) {
        for (std::size_t r = 0; r < rows_.size(); ++r) {
            const std::span<const float> row = matrix.row(rows_[r]);
            float* const lane = panels_.data() + r / panelWidth * panelSize_ + r % panelWidth;
            for (std::size_t at = 0; at < row.size(); ++at) {
                lane[at * panelWidth] = row[at];
            }
        }
    }

    std::size_t size() const { return rows_.size(); }

    /// Brings each query's list up to date with this cell's rows.
    void offer(const std::vector<const float*>& queries, const std::vector<NearRows*>& lists, std::size_t count) const {
        std::vector<float> dots(queries.size() * panelWidth);
        std::vector<float> floors(queries.size());
        const auto floorOf = [&](const NearRows* list) {
            return list->size() < count ? std::numeric_limits<float>::lowest() : list->back().cosine;
        };
        std::ranges::transform(lists, floors.begin(), floorOf);
        for (std::size_t first = 0; first < size(); first += panelWidth) {
            panelDots(queries, std::span(panels_).subspan(first / panelWidth * panelSize_, panelSize_), dots.data(),
                      panelWidth);
            for (std::size_t q = 0; q < queries.size(); ++q) {
                const float* const cosines = dots.data() + q * panelWidth;
                for (std::size_t lane = 0, lanes = std::min(panelWidth, size() - first); lane < lanes; ++lane) {
                    if (cosines[lane] >= floors.data()[q]) {
                        const NearRow found{rows_[first + lane], cosines[lane]};
                        NearRows& list = *lists[q];
                        list.insert(std::ranges::upper_bound(list, found, isNearer), found);
                        list.resize(std::min(count, list.size()));
                        floors[q] = floorOf(&list);
                    }
                }
            }
        }
    }

private:
    Indexes rows_;
    std::size_t panelSize_ = 0;
    std::vector<float> panels_;
};

/// Query q meets the cells `probes[q]`. Queries with the same first cell go together, as they share most of the rest.
std::vector<NearRows> searchCells(const Matrix& queries, const Indexes& asked, const std::vector<SearchCell>& cells,
                                  const std::vector<Indexes>& probes, std::size_t count, Job& job) {
    Indexes order = firstIndexes(asked.size());
    std::ranges::stable_sort(order, {}, [&](std::uint32_t q) { return probes[q].front(); });
    std::vector<NearRows> found(asked.size());
    job.forEach((order.size() + queriesToABlock - 1) / queriesToABlock, [&](std::size_t block) {
        std::map<std::uint32_t, std::pair<std::vector<const float*>, std::vector<NearRows*>>> visitors;
        for (std::size_t i = block * queriesToABlock; i < std::min(order.size(), (block + 1) * queriesToABlock); ++i) {
            found[order[i]].reserve(count + 1);
            for (const std::uint32_t cell : probes[order[i]]) {
                auto& [vectors, lists] = visitors[cell];
                vectors.push_back(queries.row(asked[order[i]]).data());
                lists.push_back(&found[order[i]]);
            }
        }
        for (const auto& [cell, visit] : visitors) {
            job.checkpoint();
            cells[cell].offer(visit.first, visit.second, count);
        }
    });
    return found;
}

std::vector<NearRows> searchAll(const Matrix& queries, const Indexes& asked, const Matrix& matrix, const Indexes& rows,
                                std::size_t count, Job& job) {
    return searchCells(queries, asked, {SearchCell(matrix, rows)}, std::vector(asked.size(), Indexes{0}), count, job);
}

/// The directions of k-means groups of a sample of the rows.
Matrix cellCentres(const Matrix& matrix, Indexes rows, Job& job) {
    const std::size_t wanted = std::min(mostCells, rows.size() / rowsToACell);
    Random(0).shuffle(rows);
    rows.resize(wanted * samplesToACell);
    return directionsOf(matrix, kMeansOfRows(matrix, rows, wanted, 0, job));
}

} // namespace

std::vector<NearRows> nearestRows(const Matrix& queries, const Indexes& asked, const Matrix& matrix,
                                  const Indexes& rows, std::size_t count, Job& job) {
    if (count == 0) {
        return std::vector<NearRows>(asked.size());
    }
    const std::size_t reach = std::max({exactlySearchedRows, rows.size() / 16, 8 * count});
    if (rows.size() <= reach || asked.size() <= exactlySearchedQueries) {
        return searchAll(queries, asked, matrix, rows, count, job);
    }
    std::vector<SearchCell> cells;
    std::vector<Indexes> probes(asked.size());
    // As one step of the job, so that only the search itself reports progress.
    job.forEach(1, [&](std::size_t) {
        const Matrix centres = cellCentres(matrix, rows, job);
        const Indexes all = firstIndexes(centres.rows());
        const std::vector<NearRows> homes = searchAll(matrix, rows, centres, all, 1, job);
        Partition members(all.size());
        for (std::size_t r = 0; r < rows.size(); ++r) {
            members[homes[r].front().row].push_back(rows[r]);
        }
        cells.resize(all.size());
        job.forEach(all.size(), [&](std::size_t cell) { cells[cell] = SearchCell(matrix, members[cell]); });
        Indexes filled = all;
        std::erase_if(filled, [&](std::uint32_t cell) { return members[cell].empty(); });
        const std::size_t mostProbes = std::max(count, 2 * reach * all.size() / rows.size());
        const std::vector<NearRows> ranked = searchAll(queries, asked, centres, filled, mostProbes, job);
        for (std::size_t q = 0; q < asked.size(); ++q) {
            for (std::size_t met = 0, next = 0; met < reach && next < ranked[q].size(); ++next) {
                probes[q].push_back(ranked[q][next].row);
                met += cells[probes[q].back()].size();
            }
        }
    });
    return searchCells(queries, asked, cells, probes, count, job);
}

std::vector<NearRows> nearestOthers(const Matrix& matrix, const Indexes& rows, std::size_t count, Job& job) {
    std::vector<NearRows> found = nearestRows(matrix, rows, matrix, rows, count + 1, job);
    for (std::size_t r = 0; r < rows.size(); ++r) {
        std::erase_if(found[r], [&](const NearRow& near) { return near.row == rows[r]; });
        found[r].resize(std::min(count, found[r].size()));
    }
    return found;
}

Matrix directionsOf(const Matrix& matrix, const std::vector<Indexes>& groups) {
    Matrix centres(groups.size(), matrix.columns());
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (const std::uint32_t row : groups[g]) {
            addTo(centres.edit(g), matrix.row(row));
        }
        scaleToUnit(centres.edit(g));
    }
    return centres;
}

void scaleToUnit(std::span<float> vector) {
    const double length = std::sqrt(dot(vector, vector));
    for (float& number : vector) {
        number = length > 0 ? static_cast<float>(number / length) : 0;
    }
}

} // namespace gatehouse
