// What S1 is for random sets of items that meet the candidate conditions.
#pragma once

#include "core/clusters/corpus/Corpus.h"

#include <set>

namespace gatehouse::clusters {

/// Draw j is a random order of the items, and its first m items are its set of size m. So sizes share their work, and
/// yet a size's sets do not depend on which other sizes are asked for.
class NullModel {
public:
    NullModel(const Plan& plan, const Corpus& corpus) : plan_(plan), corpus_(corpus) {}

    void prepare(const std::set<std::size_t>& sizes, Job& job);
    /// S1's z-score and the share of random sets below it. Not finite if none of that size could be found.
    std::pair<double, double> compare(double s1, std::size_t size) const;

private:
    struct Sample {
        std::vector<double> sorted;
        Spread spread;
    };

    const Plan& plan_;
    const Corpus& corpus_;
    std::map<std::size_t, Sample> samples_;
};

} // namespace gatehouse::clusters
