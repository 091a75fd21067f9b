// A round's results, as report.json holds them under "rounds".
#pragma once

#include "core/clusters/plan/ValueNames.h"
#include "core/clusters/results/Labelled.h"
#include "core/report/ReportText.h"

namespace gatehouse::clusters {

struct RoundResult {
    std::string name;
    /// "declared", "sealed", "unblinded", "abandoned", "earlier labels" or "labels made elsewhere".
    std::string status;
    /// The round as a whole: its verdict, values, remarks and success rules.
    Row row;
    /// One to a success gate, without values.
    std::vector<Row> verdicts;
    std::vector<Scope> scopes;
    /// Accept-all and the plan's gates, and those of them that were frozen after the labels were known.
    Names gates;
    Names postHocGates;
    /// The values that would differ with the overrules applied.
    Values overruled;
    /// Without those that another round has sealed since.
    std::vector<Entry> entries;
    /// Those of the remarks that say why a value about the readers is absent.
    Names agreementGaps;

    bool isSealed() const { return status == "declared" || status == "sealed"; }
};

Json toJson(const RoundResult& result);
std::vector<RoundResult> roundResultsOf(const Report& report);

bool hasSealedRound(const Report& report);

bool isInScope(const Entry& entry, const Scope& scope);
/// The clusters that a gate is judged on in a scope: each once, and none that is spent.
std::vector<const Entry*> countedFor(const std::vector<Entry>& entries, const Scope& scope, const std::string& gate);
/// The clusters that a value such as "V1.tight.precision1" is counted over.
std::vector<const Entry*> clustersBehind(const RoundResult& result, std::string_view valueName);

/// "0.80 (0.55–0.93)", or a dash.
std::string shareInWords(const Values& values, const std::string& name);
/// "PASS", or each named verdict, or why there is none.
std::string verdictsInWords(const RoundResult& result);
/// The values about readers by name, each with its interval if it has one.
std::vector<std::pair<std::string, std::string>> agreementFigures(const RoundResult& result);
/// A line to a scope and gate.
TextTable resultsTable(const RoundResult& result);
std::string resultsForTerminal(const RoundResult& result);
std::string resultsAsMarkdown(const RoundResult& result);

} // namespace gatehouse::clusters
