// What a cluster study adds to report.json.
#pragma once

#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {

struct SetSummary {
    std::string name;
    /// One of these three is given: the round that seals it, what it waits for, or its file.
    std::string sealedBy;
    std::string waitsFor;
    std::string file;
    std::size_t clusters = 0;
    std::size_t candidates = 0;
    double coverage = 0;
    std::optional<std::size_t> gaveUp;

    void jsonFields(auto& field) {
        field.ifAny("sealed_by", sealedBy);
        field.ifAny("waits_for", waitsFor);
        field.ifAny("file", file);
        if (!file.empty()) {
            field("clusters", clusters);
            field("candidates", candidates);
            field("coverage", coverage);
            field.ifAny("gave_up", gaveUp);
        }
    }
};

struct JudgeSummary {
    std::string name;
    std::string model;
    std::size_t replies = 0;
    std::size_t unparseable = 0;
    std::string file;
    std::string sha256;
    std::string digest;

    void jsonFields(auto& field) {
        field("model", model);
        field.ifAny("digest", digest);
        field("replies", replies);
        field("unparseable", unparseable);
        field("file", file);
        field("sha256", sha256);
    }
};

/// `Round` may be a part of a `RoundResult`, which is quicker to read.
template <typename Round = RoundResult>
struct ReportDetails {
    std::vector<SetSummary> sets;
    std::vector<Round> rounds;
    std::vector<JudgeSummary> judges;

    template <typename Field>
    void jsonFields(Field& field) {
        constexpr bool reading = std::is_same_v<Field, FieldReader>;
        field.byName("sets", sets);
        if (reading || !rounds.empty()) {
            field.byName("rounds", rounds);
        }
        if (reading || !judges.empty()) {
            field.byName("judges", judges);
        }
    }
};

} // namespace gatehouse::clusters
