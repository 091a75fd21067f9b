// What a search found, as tuning/NAME.json holds it.
#pragma once

#include "core/report/ReportText.h"

namespace gatehouse::clusters {

struct TunedLine {
    std::string title;
    /// The gate's comparisons.
    Names rules;
    /// accepted, precision1 and the rest.
    Values values;
};

struct Tuned {
    std::string name;
    std::string objective;
    /// The label whose precision and recall the objective is about, 1 or 2.
    int level = 1;
    std::size_t labelled = 0;
    /// The first is the proposal. Empty if no gate meets the floor.
    std::vector<TunedLine> leaders;
    std::vector<TunedLine> baselines;
    /// The proposal by size.
    std::vector<TunedLine> bands;
    std::vector<TunedLine> frontier;
    /// Of the whole search, on labels that each fold's gate had not seen.
    Values crossValidated;
    /// How many fresh clusters to label to settle the precision bar; nothing if no likely number would.
    std::optional<std::size_t> freshLabels;
    Names advice;

    std::string headline() const;
    /// The leaders, the cross-validated estimate, the baselines and the bands.
    std::vector<TunedLine> lines() const;
    TextTable table() const;
};

Json toJson(const Tuned& tuned);
Tuned tunedFromJson(const Json& json);

} // namespace gatehouse::clusters
