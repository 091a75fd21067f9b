// Who reads a round's sheet, what has been recorded about each of them, and whose labels count.
#pragma once

#include "core/clusters/history/History.h"
#include "core/clusters/sheet/Labels.h"

namespace gatehouse::clusters {

constexpr const char* readerEvent = "reader";

/// The owner's acts go into the ledger. Handing out a sheet, and showing someone what others said, can happen in any
/// clone and need no lock, so those go into that person's journal.
struct ReaderAct {
    enum class Verb { Expect, Withdraw, Restore, Rename, Model, Human, Distinct, SeeOthers };

    std::string round;
    Verb verb = Verb::Expect;
    std::string reader;
    /// For `Rename`.
    std::string newName;
    /// For `SeeOthers`: when, and the reader's own labels until then.
    std::int64_t time = 0;
    std::vector<StoredLabel> held;

    void jsonFields(auto& field) {
        field("round", round);
        field("act", verb);
        field("reader", reader);
        field.ifAny("to", newName);
        field.ifAny("time", time);
        field.ifAny("held", held);
    }
};

constexpr auto spellingsOf(ReaderAct::Verb /*of*/) {
    return std::to_array<std::string_view>(
        {"expect", "withdraw", "restore", "rename", "model", "human", "distinct", "see others"});
}

struct Reader {
    std::string name;
    /// All that was saved under this name, or under one that was changed to it.
    Labels labels;
    /// As they stood before the reader saw what others said.
    Labels independent;
    bool expected = false;
    bool withdrawn = false;
    bool model = false;
    /// The owner has vouched that this is no copy.
    bool distinct = false;
    bool sawOthers = false;
    /// The reader whose answers these repeat, and whether without any difference.
    std::string repeats;
    bool isCopy = false;

    bool counts() const { return !withdrawn && !isCopy; }
    /// Labels that were given or changed after seeing what others said.
    std::size_t lateLabels() const;
    std::size_t labelled() const;
    /// Whether labels that would count may still come, on a sheet of that many clusters.
    bool isOutstanding(std::size_t clusters) const;
    /// How far the reader is, and then `cautions`.
    std::string inWords(std::size_t clusters) const;
    /// A sentence for each reason that the labels do not simply count as one more person's.
    Names cautions() const;
};

struct Roster {
    /// As they lie on disk.
    std::vector<LabelJournal> journals;
    std::vector<Reader> readers;
    /// From a name, folded, to what it was changed to.
    std::map<std::string, std::string> renamed;
    /// The owner's acts that bear on the results, in sentences.
    Names record;

    std::string nameNow(const std::string& person) const;
    /// Under any name that the reader has had. Null for a stranger.
    const Reader* find(const std::string& person) const;
};

Roster rosterOf(const History& history, const std::string& round);
/// Without reading anyone else's labels, and so without a word on copies. A stranger has only a name.
Reader readerOf(const History& history, const std::string& round, const std::string& person);
/// Every journal of that pass.
std::vector<LabelJournal> journalsOf(const Path& study, const std::string& round, Pass pass);

void noteExpected(const History& history, const std::string& round, const std::string& person);
/// From now on, that person's labels count as they stand now.
void noteSeeingOthers(const History& history, const std::string& round, const std::string& person);

} // namespace gatehouse::clusters
