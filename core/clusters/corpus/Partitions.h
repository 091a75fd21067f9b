// Clusters that were made elsewhere, read from tables of id and cluster label.
#pragma once

#include "core/clusters/corpus/Corpus.h"

namespace gatehouse::clusters {

struct FileSet {
    /// With their labels and members only, in the natural order of the labels.
    std::vector<Cluster> clusters;
    /// Of the assignment, so that another field can be added to the file.
    std::string contentId;
    /// Items that have no row in the file.
    std::size_t unlisted = 0;
};

/// By the name of the set or stability run.
using FileSets = std::map<std::string, FileSet>;

FileSets readFileSets(const Plan& plan, const Corpus& corpus, Inputs& inputs, Job& job);

} // namespace gatehouse::clusters
