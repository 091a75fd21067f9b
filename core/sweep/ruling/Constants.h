// What ratifying hands to the next stage: constants.json, and predictions for the unlabelled rows.
#pragma once

#include "core/ledger/StudyWriter.h"
#include "core/sweep/data/Data.h"
#include "core/sweep/table/Scoring.h"

namespace gatehouse::sweep {

constexpr const char* constantsFile = "constants.json";

/// One to an unlabelled population, in the plan's order.
Names predictionFiles(const Plan& plan);

/// Takes a stack's columns of weight 0 out of the rule and of what was fitted.
void dropUnweightedTerms(Rule& rule, Fitted& fitted);

struct Prediction {
    std::string name;
    double probability = 0;
};

/// For the rows from `firstRow` on, one to an id, without those that have no score. Ids become their base names if
/// those are distinct.
std::vector<Prediction> predictionsOf(const Names& ids, std::size_t firstRow, const Scored& scored, const Platt& platt);
/// As predictions.tsv holds them.
std::string predictionsTable(const std::vector<Prediction>& predictions);

/// constants.json, then the prediction files, for the rule as it was fitted for its row of `report`.
std::vector<Output> ratifiedOutputs(const Data& data, const Candidate& pick, const Report& report,
                                    const std::string& reportSha256, const std::string& by);

} // namespace gatehouse::sweep
