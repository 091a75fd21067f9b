#include "core/features/table/SampledRanks.h"

#include "core/stats/Random.h"

#include <algorithm>
#include <cmath>

namespace gatehouse::features {

Indexes sampleOfRows(Indexes rows, std::size_t most) {
    Random(rows.size()).shuffle(rows);
    rows.resize(std::min(rows.size(), most));
    return rows;
}

std::vector<float> centredRanks(const std::vector<double>& cells) {
    const std::vector<double> ranks = averageRanks(cells);
    const auto present =
        static_cast<double>(std::ranges::count_if(cells, [](double cell) { return !std::isnan(cell); }));
    std::vector<float> centred(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        centred[i] = static_cast<float>(std::isnan(cells[i]) ? cells[i] : (ranks[i] - (present - 1) / 2) / present);
    }
    return centred;
}

} // namespace gatehouse::features
