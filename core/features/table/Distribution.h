// One column's histograms on a common axis: by source, by generator, through the codec and in the test domain.
#pragma once

#include "core/features/data/Data.h"
#include "core/ledger/Study.h"
#include "core/stats/Histogram.h"

namespace gatehouse::features {

struct Ridge {
    enum class Role { Source, Generator, Clean, Twin, Unlabelled };

    Role role = Role::Source;
    /// Of a source or a generator.
    std::string name;
    std::size_t cells = 0;
    /// NaN if it has no cells.
    double median = 0;
};

struct Distribution {
    std::vector<Ridge> ridges;
    /// One to a ridge.
    Histograms histograms;
    double negativeMedian = 0;
};

/// The inputs of the study's latest locked report. Refuses if they have changed since.
std::shared_ptr<const Data> lockedData(const Study& study, Job& job);
/// Without ridges if there is no such column.
Distribution distributionOf(const Data& data, const std::string& column);

} // namespace gatehouse::features
