#include "core/features/table/Distribution.h"

#include "core/study/Lifecycle.h"

namespace gatehouse::features {

std::shared_ptr<const Data> lockedData(const Study& study, Job& job) {
    LockedBasis locked(study);
    return std::make_shared<const Data>(requirePlan(locked.basis().plan), locked.basis().inputs, job);
}

Distribution distributionOf(const Data& data, const std::string& column) {
    const auto found = std::ranges::find(data.columns, column);
    if (found == data.columns.end()) {
        return {};
    }
    ColumnCells cells = data.cellsOf(static_cast<std::size_t>(found - data.columns.begin()));
    Distribution result;
    for (const Group& group : data.grouping.groups) {
        result.ridges.push_back({group.positive ? Ridge::Role::Generator : Ridge::Role::Source, group.name});
    }
    std::vector<std::vector<double>> samples(result.ridges.size());
    std::vector<double> negatives;
    for (const std::uint32_t row : risingOrder(cells.labelled)) {
        const std::uint32_t group = data.grouping.groupOf[row];
        samples[group].push_back(cells.labelled[row]);
        if (!data.grouping.groups[group].positive) {
            negatives.push_back(cells.labelled[row]);
        }
    }
    for (const auto& [role, own] : {std::pair{Ridge::Role::Clean, &cells.clean},
                                    {Ridge::Role::Twin, &cells.twin},
                                    {Ridge::Role::Unlabelled, &cells.unlabelled}}) {
        if (!own->empty()) {
            result.ridges.push_back({role});
            samples.push_back(presentInOrder(*own));
        }
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
        result.ridges[i].cells = samples[i].size();
        result.ridges[i].median = percentile(samples[i], 50);
    }
    result.histograms = histogramsOf({samples.begin(), samples.end()});
    result.negativeMedian = percentile(negatives, 50);
    return result;
}

} // namespace gatehouse::features
