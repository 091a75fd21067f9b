// Where a blind round's labelling stands, from its sheet and its journals alone: nothing here needs the hidden map.
#pragma once

#include "core/clusters/rounds/Roster.h"

namespace gatehouse::clusters {

struct Agreement {
    /// Krippendorff's α, each pair's κ, and their like, under "agreement.".
    Values values;
    /// Why any of them is absent, in sentences.
    Names gaps;
};

struct Tally {
    Sheet sheet;
    Roster roster;
    /// For each cluster.
    std::size_t readersNeeded = 1;
    /// The labels that count.
    std::vector<LabelJournal> readers;
    /// The label that every reader gave or that was settled, under its merged name, with everyone's notes and flags.
    Labels settled;
    /// By id, the models behind a settled label that no person gave.
    std::map<std::string, std::string> models;
    /// Ids that have too few readers' labels.
    Names unlabelled;
    /// Ids on which readers differ, and those of them that nobody has settled.
    Names disputed;
    Names unsettled;
    /// From a name, folded, to the one that it was merged into.
    std::map<std::string, std::string> merges;

    /// The settled names with the number of clusters that have each, sorted.
    std::vector<std::pair<std::string, std::size_t>> names() const;
    /// The models among `readers`.
    Names modelReaders() const;
    std::size_t labelledBy(const std::string& person) const;
    bool isOutstanding(const std::string& person) const;
    /// Those whom unblinding now would shut out, each as "Bo (3 of 14)".
    Names outstanding() const;
    /// Whether seeing `names` would be the first that this person sees of what others said.
    bool namesAreNewsTo(const std::string& person) const;
    /// `names`, or none while they could sway that person: who is partway through the sheet, or may yet start on it.
    std::vector<std::pair<std::string, std::size_t>> namesShownTo(const std::string& person) const;
    /// Over the showings that count, as after unblinding.
    Agreement agreement() const;
};

/// Refuses a round that has no sheet.
Sheet recordedSheet(const History& history, const std::string& round);
Tally tallyOf(const History& history, const RoundSpec& round);
LabelBook bookOf(const Path& study, const std::string& round, Pass pass, const std::string& person);
/// Saves only while the study has that sheet, since it may be moved or replaced while someone labels.
LabelBook bookOf(const Path& study, const Sheet& sheet, const std::string& person);

/// The tally, for someone who is to see its names, which is recorded. Refuses a reader whose labels are still due.
Tally showNames(const Study& study, const std::string& round, const std::string& person);
/// Counts `from` as `into` when the round is unblinded. Merging a name into itself undoes its merge.
void mergeNames(const Study& study, const std::string& round, const std::string& from, const std::string& into,
                const std::string& by);

Agreement agreementOf(const std::vector<LabelJournal>& readers, const Names& ids);

} // namespace gatehouse::clusters
