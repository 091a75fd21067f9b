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

/// A table that gives items a value in `spec.fields.label`, by their ids or else by their order.
TableReader openTableOfItems(const TableSpec& spec, const Plan& plan, Inputs& inputs);
/// Refuses the table's current row if no item has that id.
std::uint32_t requireItem(std::string_view id, const Items& items, const TableReader& table);

} // namespace gatehouse::clusters
