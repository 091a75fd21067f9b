// Cluster studies side by side, on two unrelated corpora that both number their items from 0.
#pragma once

#include "core/clusters/results/RoundResult.h"
#include "tests/support/Scratch.h"

#include <set>

namespace gatehouse::test {

/// Each corpus has six groups of six items, from tight to loose, and four partitions into clusters 0 to 5: "whole"
/// has the groups, "less" each without one item, "halves" three items of each of two groups, and "across" one of each.
/// labels-PARTITION.csv labels the first three clusters of the set "s" with 2, and the others with 0.
class ClusterSeries : public Scratch {
public:
    struct Item {
        std::size_t id = 0;
        std::string text;
        std::vector<double> vector;
    };

    ClusterSeries();

    static std::set<std::size_t> membersOf(const std::string& partition, std::size_t cluster);
    /// Writes "tales" or "tickets" again from `items`.
    void writeCorpus(const std::string& corpus) const;
    /// Puts each text of "tales" between these.
    void retouch(const std::string& before, const std::string& after);

    /// A draft on "tales" with the set "s" of "whole" and the deciding gate "g", and then the patch.
    void start(const std::string& study, const std::string& patch = "{}") const;
    void follow(const std::string& study, const std::string& from, const std::string& patch = "{}") const;
    void amend(const std::string& study, const std::string& patch) const;
    /// Amends, freezes and runs, and throws unless the study then verifies.
    Report lock(const std::string& study, const std::string& patch = "{}") const;
    bool runRecords(const std::string& study) const;
    void draw(const std::string& study, const std::string& round) const;
    /// Draws if need be, labels everything 2 and unblinds.
    Report label(const std::string& study, const std::string& round) const;
    void abandon(const std::string& study, const std::string& round) const;
    clusters::RoundResult result(const std::string& study, const std::string& round) const;

    std::map<std::string, std::vector<Item>> items;

private:
    Report verifiedReport(const std::string& study) const;
};

} // namespace gatehouse::test
