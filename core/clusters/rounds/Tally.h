// Where a blind round's labelling stands, from its sheet and its journals alone: nothing here needs the hidden map.
#pragma once

#include "core/clusters/history/History.h"
#include "core/clusters/sheet/Labels.h"

namespace gatehouse::clusters {

struct Agreement {
    /// Krippendorff's α, each pair's κ, and their like, under "agreement.".
    Values values;
    /// Why any of them is absent, in sentences.
    Names gaps;
};

struct Tally {
    Sheet sheet;
    std::vector<LabelJournal> readers;
    /// The label that every reader gave or that was settled, under its merged name.
    Labels settled;
    /// Ids that have too few readers' labels.
    Names unlabelled;
    /// Ids on which readers differ, and those of them that nobody has settled.
    Names disputed;
    Names unsettled;
    /// From a name, folded, to the one that it was merged into.
    std::map<std::string, std::string> merges;

    /// The settled names with the number of clusters that have each, sorted.
    std::vector<std::pair<std::string, std::size_t>> names() const;
    /// Null for someone who has not started.
    const LabelJournal* reader(const std::string& person) const;
    std::size_t labelledBy(const std::string& person) const;
    /// `names`, or none while they could sway that person: who is partway through the sheet, or may yet start on it.
    std::vector<std::pair<std::string, std::size_t>> namesShownTo(const std::string& person) const;
    /// Over the showings that count, as after unblinding.
    Agreement agreement() const;
};

/// Refuses a round that has no sheet.
Sheet recordedSheet(const History& history, const std::string& round);
Tally tallyOf(const History& history, const RoundSpec& round);
/// Every journal of that pass.
std::vector<LabelJournal> journalsOf(const Path& study, const std::string& round, Pass pass);
LabelBook bookOf(const Path& study, const std::string& round, Pass pass, const std::string& person);
/// Saves only while the study has that sheet, since it may be moved or replaced while someone labels.
LabelBook bookOf(const Path& study, const Sheet& sheet, const std::string& person);

/// Counts `from` as `into` when the round is unblinded. Merging a name into itself undoes its merge.
void mergeNames(const Study& study, const std::string& round, const std::string& from, const std::string& into,
                const std::string& by);

Agreement agreementOf(const std::vector<LabelJournal>& readers, const Names& ids);

} // namespace gatehouse::clusters
