// A round's results, as report.json holds them under "rounds".
#pragma once

#include "core/clusters/results/FigureGrid.h"
#include "core/clusters/results/Labelled.h"

namespace gatehouse::clusters {

struct RoundResult {
    std::string name;
    RoundStatus status = RoundStatus::Declared;
    /// The round as a whole: its verdict, values, remarks and success rules.
    Row row;
    /// One to a success gate, without values.
    std::vector<Row> verdicts;
    std::vector<ClusterGroup> groups;
    /// Accept-all and the plan's gates, and those of them that were frozen after the labels were known.
    Names gates;
    Names postHocGates;
    /// The values that would differ with the overrules applied.
    Values overruled;
    /// Without those that another round has sealed since.
    std::vector<Entry> entries;
    /// Those of the remarks that are about the readers, such as why α is absent.
    Names agreementGaps;
    /// The models that count as readers, and so towards agreement.
    Names modelReaders;

    bool isSealed() const { return clusters::isSealed(status); }
    /// Whether any blind label is a model's alone, or a model stands for a reader.
    bool isModelLabelled() const {
        return !modelReaders.empty() ||
               std::ranges::any_of(entries, [](const Entry& entry) { return !entry.given.model.empty(); });
    }

    template <typename Field>
    void jsonFields(Field& field) {
        constexpr bool reading = std::is_same_v<Field, FieldReader>;
        field("status", status);
        row.jsonFields(field);
        if (reading || !verdicts.empty()) {
            field.byName("verdicts", verdicts);
        }
        if (reading || !groups.empty()) {
            field("scored_gates", gates);
            field("post_hoc_gates", postHocGates);
            field("with_overrules", overruled);
            field.ifAny("agreement_gaps", agreementGaps);
            field.ifAny("model_readers", modelReaders);
            field("scopes", groups);
            field("clusters", entries);
        }
    }
};

std::vector<RoundResult> roundResultsOf(const Report& report);
bool hasSealedRound(const Report& report);

/// The clusters that a value such as "V1.tight.precision1" is counted over.
std::vector<const Entry*> clustersBehind(const RoundResult& result, const ValueKey& key);

/// "PASS", or each named verdict, or why there is none.
std::string verdictsInWords(const RoundResult& result);
/// The values about readers.
std::vector<Figure> agreementFigures(const RoundResult& result);
/// A line for each cluster that a reader flagged or wrote a note on.
Names notesInWords(const RoundResult& result);
/// A line to a group and gate.
FigureGrid resultsTable(const RoundResult& result);
std::string resultsForTerminal(const RoundResult& result);
std::string resultsAsMarkdown(const RoundResult& result);

} // namespace gatehouse::clusters
