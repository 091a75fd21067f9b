// The parts of New Study's interview for a cluster study.
#pragma once

#include "core/intake/assistant/CommonQuestions.h"

namespace gatehouse::clusters {

enum class Sought { Situations, Topics };

/// What the rules of a new study depend on.
struct Quest {
    Sought sought = Sought::Topics;
    bool hasStories = false;
    /// Whether the vectors are the built-in ones.
    bool byWording = false;
    /// The fewest members that are proposed for a candidate.
    std::size_t leastSize = 0;
};

struct CompanionFiles {
    /// The plan's keys for the vectors and the stop words.
    Json keys;
    /// Whether the study makes the vectors, and whether with the built-in model.
    bool areMade = false;
    bool byWording = false;
};

/// Of the names that mention one of those words, or with `wanted` false none of them; or "".
std::string firstMentioning(const Names& names, const Names& words, bool wanted);
Names vectorFiles(const Survey& survey);

CompanionFiles askCompanionFiles(const Survey& survey, const TableSketch& items, Interview& interview, DraftPlan& plan,
                                 Job& job);
/// Has the vectors of so many texts made when the study is created.
void embedWithTheStudy(std::size_t items, DraftPlan& plan);

Sought askWhatIsSought(bool hasStories, Interview& interview);
/// The candidates, the gate, the blind round and the review. There are about `clusters` in the first of `sets`.
void askClusterRules(const Quest& quest, Json sets, std::size_t clusters, Interview& interview, DraftPlan& plan);

} // namespace gatehouse::clusters
