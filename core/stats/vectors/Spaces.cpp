#include "core/stats/vectors/Spaces.h"

#include "core/stats/Kernels.h"
#include "core/stats/SparseCounts.h"

#include <algorithm>

namespace gatehouse {
namespace {

class RowSpace final : public PointSpace {
public:
    RowSpace(const Matrix& matrix, const Indexes& rows) : length_(matrix.columns()) {
        for (const std::uint32_t row : rows) {
            rows_.push_back(matrix.row(row).data());
            squaredLengths_.push_back(dot(matrix.row(row), matrix.row(row)));
        }
    }

    std::size_t size() const override { return rows_.size(); }
    double squaredLength(std::uint32_t point) const override { return squaredLengths_[point]; }

    std::vector<double> load(std::span<const Indexes* const> groups, Job& job) override {
        panels_.resize(paddedToPanels(groups.size()) / panelWidth);
        std::vector<double> lengths(groups.size());
        job.forEach(panels_.size(), [&](std::size_t number) {
            panels_[number].assign(length_ * panelWidth, 0);
            for (std::size_t g = number * panelWidth; g < std::min(groups.size(), (number + 1) * panelWidth); ++g) {
                std::vector<float> sum(length_);
                for (const std::uint32_t point : *groups[g]) {
                    addTo(sum, {rows_[point], length_});
                }
                lengths[g] = dot(sum, sum);
                for (std::size_t at = 0; at < length_; ++at) {
                    panels_[number][at * panelWidth + g % panelWidth] = sum[at];
                }
            }
        });
        return lengths;
    }

    void dots(std::span<const std::uint32_t> points, std::span<float> out) const override {
        std::vector<const float*> rows(points.size());
        std::ranges::transform(points, rows.begin(), [&](std::uint32_t point) { return rows_[point]; });
        for (std::size_t number = 0; number < panels_.size(); ++number) {
            panelDots(rows, panels_[number], out.data() + number * panelWidth, panels_.size() * panelWidth);
        }
    }

private:
    std::size_t length_;
    std::vector<const float*> rows_;
    std::vector<double> squaredLengths_;
    std::vector<std::vector<float>> panels_;
};

/// With H the indicator matrix of points by the runs' cells, the rows are those of H Hᵀ. A group's sum is H (Hᵀ g), and
/// a point's dot product with it is the sum, over the point's own cells, of Hᵀ times that.
class CoassociationSpace final : public PointSpace {
public:
    CoassociationSpace(const std::vector<Partition>& runs, std::size_t pointCount, Job& job) : cellsOf_(pointCount) {
        for (const Partition& run : runs) {
            for (const Indexes& cell : run) {
                for (const std::uint32_t point : cell) {
                    cellsOf_[point].push_back(static_cast<std::uint32_t>(cells_.size()));
                }
                cells_.push_back(&cell);
            }
        }
        for (std::uint32_t point = 0; point < pointCount; ++point) {
            if (!cellsOf_[point].empty()) {
                assigned_.push_back(point);
            }
        }
        squaredLengths_.resize(assigned_.size());
        constexpr std::size_t parts = 64;
        job.forEach(parts, [&](std::size_t part) {
            Scratch scratch = newScratch();
            for (auto point = static_cast<std::uint32_t>(part); point < assigned_.size(); point += parts) {
                squaredLengths_[point] = sumOf({point}, scratch, [](std::uint32_t, std::uint32_t) {});
            }
        });
    }

    const Indexes& assigned() const { return assigned_; }
    std::size_t size() const override { return assigned_.size(); }
    double squaredLength(std::uint32_t point) const override { return squaredLengths_[point]; }

    std::vector<double> load(std::span<const Indexes* const> groups, Job& job) override {
        stride_ = paddedToPanels(groups.size());
        byCell_.assign(cells_.size() * stride_, 0);
        std::vector<double> lengths(groups.size());
        job.forEach(stride_ / panelWidth, [&](std::size_t number) {
            Scratch scratch = newScratch();
            std::vector<double> column;
            for (std::size_t g = number * panelWidth; g < std::min(groups.size(), (number + 1) * panelWidth); ++g) {
                column.assign(cells_.size(), 0);
                lengths[g] = sumOf(*groups[g], scratch, [&](std::uint32_t point, std::uint32_t count) {
                    for (const std::uint32_t cell : cellsOf_[point]) {
                        column[cell] += count;
                    }
                });
                for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
                    byCell_[cell * stride_ + g] = static_cast<float>(column[cell]);
                }
            }
        });
        return lengths;
    }

    void dots(std::span<const std::uint32_t> points, std::span<float> out) const override {
        std::ranges::fill(out, 0.0F);
        for (std::size_t p = 0; p < points.size(); ++p) {
            for (const std::uint32_t cell : cellsOf_[assigned_[points[p]]]) {
                addTo(out.subspan(p * stride_, stride_), std::span(byCell_).subspan(cell * stride_, stride_));
            }
        }
    }

private:
    struct Scratch {
        SparseCounts<std::uint32_t> cells;
        SparseCounts<std::uint32_t> points;
    };

    Scratch newScratch() const {
        return {SparseCounts<std::uint32_t>(cells_.size()), SparseCounts<std::uint32_t>(cellsOf_.size())};
    }

    /// Visits the entries of the sum of the group's rows, and returns its squared length.
    template <typename Visit>
    double sumOf(const Indexes& group, Scratch& scratch, const Visit& visit) const {
        for (const std::uint32_t member : group) {
            for (const std::uint32_t cell : cellsOf_[assigned_[member]]) {
                scratch.cells.add(cell, 1);
            }
        }
        scratch.cells.drain([&](std::uint32_t cell, std::uint32_t count) {
            for (const std::uint32_t point : *cells_[cell]) {
                scratch.points.add(point, count);
            }
        });
        double length = 0;
        scratch.points.drain([&](std::uint32_t point, std::uint32_t count) {
            length += static_cast<double>(count) * count;
            visit(point, count);
        });
        return length;
    }

    std::vector<const Indexes*> cells_;
    std::vector<Indexes> cellsOf_;
    Indexes assigned_;
    std::vector<double> squaredLengths_;
    std::vector<float> byCell_;
    std::size_t stride_ = 0;
};

Partition renumbered(Partition groups, const Indexes& numbers) {
    for (Indexes& group : groups) {
        std::ranges::transform(group, group.begin(), [&](std::uint32_t point) { return numbers[point]; });
    }
    return groups;
}

} // namespace

Partition kMeansOfRows(const Matrix& matrix, const Indexes& rows, std::size_t k, std::uint64_t seed, Job& job) {
    RowSpace space(matrix, rows);
    return renumbered(kMeans(space, k, seed, job), rows);
}

Partition kMeansOfCoassociation(const std::vector<Partition>& runs, std::size_t pointCount, std::size_t k,
                                std::uint64_t seed, Job& job) {
    CoassociationSpace space(runs, pointCount, job);
    return renumbered(kMeans(space, k, seed, job), space.assigned());
}

} // namespace gatehouse
