#include "core/clusters/history/Twins.h"

#include <map>

namespace gatehouse::clusters {

void Twins::add(const Recalled& cluster) {
    for (const std::uint32_t item : cluster.members) {
        clustersOfItem_.resize(std::max<std::size_t>(clustersOfItem_.size(), item + 1));
        clustersOfItem_[item].push_back(static_cast<std::uint32_t>(sizes_.size()));
    }
    sizes_.push_back(cluster.size);
}

std::vector<Twin> Twins::of(const Recalled& cluster) const {
    std::map<std::uint32_t, std::size_t> shared;
    for (const std::uint32_t item : cluster.members) {
        if (item < clustersOfItem_.size()) {
            for (const std::uint32_t number : clustersOfItem_[item]) {
                ++shared[number];
            }
        }
    }
    std::vector<Twin> twins;
    for (const auto& [number, count] : shared) {
        if (const std::size_t larger = std::max(cluster.size, sizes_[number]); 2 * count >= larger) {
            twins.push_back({number, static_cast<double>(count) / static_cast<double>(larger)});
        }
    }
    return twins;
}

} // namespace gatehouse::clusters
