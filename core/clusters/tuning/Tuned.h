// What a search found, as tuning/NAME.json holds it.
#pragma once

#include "core/clusters/results/FigureGrid.h"
#include "core/io/Version.h"

namespace gatehouse::clusters {

struct TunedLine {
    std::string title;
    /// The gate's comparisons.
    Names rules;
    /// accepted, precision1 and the rest.
    Values values;

    void jsonFields(auto& field) {
        field("title", title);
        field("rules", rules);
        field("values", values);
    }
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

    /// "precision1" or "precision2", and the like, as the objective has it.
    ValueKey precision() const { return {.metric = fmt::format("precision{}", level)}; }
    ValueKey recall() const { return {.metric = fmt::format("recall{}", level)}; }
    std::string headline() const;
    /// The leaders, the cross-validated estimate, the baselines and the bands.
    FigureGrid table() const;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("search", name);
        field("objective", objective);
        field("level", level);
        field("labelled", labelled);
        field.derived("proposal", [&] { return leaders.empty() ? Json() : Json(leaders.front().rules); });
        field("cross_validated", crossValidated);
        field("fresh_labels", freshLabels);
        field("advice", advice);
        field("leaderboard", leaders);
        field("baselines", baselines);
        field("bands", bands);
        field("frontier", frontier);
    }
};

} // namespace gatehouse::clusters
