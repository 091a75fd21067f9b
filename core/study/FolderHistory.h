// The studies of a folder as a line of rulings. It is read from their ledgers and kept copies, and stores nothing.
#pragma once

#include "core/report/ReportText.h"
#include "core/study/Kind.h"
#include "core/study/Standing.h"

namespace gatehouse {

struct FolderHistory {
    struct Population {
        /// What the studies call it; the latest name comes last.
        Names names;
        std::size_t rows = 0;
        std::size_t rules = 0;
        Names studies;

        void jsonFields(auto& field) {
            field("names", names);
            field("rows", rows);
            field("rules", rules);
            field("studies", studies);
        }
    };

    Path folder;
    /// Oldest first.
    std::vector<Standing> studies;
    /// Most worn first.
    std::vector<Population> populations;
    /// The studies whose ledgers are too old to say what they showed.
    Names uncounted;

    void jsonFields(auto& field) {
        field("studies", studies);
        field("populations", populations);
        field("wear_leaves_out", uncounted);
    }
};

using KindFinder = std::function<const Kind&(const Study&)>;

/// A study's own folder stands for the one that it lies in. Lists a damaged study, and refuses only what is no folder.
FolderHistory readHistory(const Path& folder, const KindFinder& kindOf, Job& job);

/// The answer in a sentence, and then what else is worth knowing.
Names historyInWords(const FolderHistory& history);
/// A line to each study, with at most that many of CURRENT's cells.
TextTable studiesTable(const FolderHistory& history, std::size_t mostCells);
/// A line to each wait, the nearest deadline first. It starts with the name of the study.
TextTable waitsTable(const FolderHistory& history);
TextTable wearTable(const FolderHistory& history);

} // namespace gatehouse
