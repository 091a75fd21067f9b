#include "core/clusters/rounds/Roster.h"

#include "core/clusters/rounds/Copies.h"
#include "core/ledger/Journal.h"

#include <QDateTime>

namespace gatehouse::clusters {
namespace {

using Verb = ReaderAct::Verb;

Path actsFolder(const Path& study, const std::string& round) {
    return study / roundFolder(round) / "readers";
}

void addJournal(const Path& file, std::vector<LabelJournal>& journals) {
    LabelJournal journal = readLabelJournal(file);
    // A synced folder may hold a second copy of one person's journal, who is still one reader.
    const auto same = std::ranges::find_if(
        journals, [&](const LabelJournal& other) { return sameIgnoringCase(other.person, journal.person); });
    if (same != journals.end()) {
        for (const auto& [id, label] : journal.labels) {
            keepLater(same->labels, id, label);
        }
    } else if (!journal.labels.empty()) {
        journals.push_back(std::move(journal));
    }
}

/// Everyone who answered to the old name follows it, so a look-up is one step. To its own name, it undoes a merge.
void applyRenaming(const ReaderAct& act, std::map<std::string, std::string>& renamed) {
    for (auto& [from, to] : renamed) {
        to = sameIgnoringCase(to, act.reader) ? act.newName : to;
    }
    renamed[folded(act.reader)] = renamed[folded(act.newName)] = act.newName;
}

/// The acts from the journals, oldest first, and then the ledger's. Fills in `renamed` and `record`.
std::vector<ReaderAct> readActs(const History& history, const std::string& round, Roster& roster) {
    std::vector<ReaderAct> acts;
    for (const Path& file : journalsIn(actsFolder(history.folder(), round))) {
        std::ranges::move(readJournalAs<ReaderAct>(file), std::back_inserter(acts));
    }
    std::ranges::stable_sort(acts, {}, &ReaderAct::time);
    for (const Event& event : history.ownEvents()) {
        if (event.type != readerEvent || event.detailAs<ReaderAct>().round != round) {
            continue;
        }
        const ReaderAct& act = acts.emplace_back(event.detailAs<ReaderAct>());
        if (act.verb == Verb::Rename) {
            applyRenaming(act, roster.renamed);
        }
        if (act.verb != Verb::Expect && act.verb != Verb::Model) {
            roster.record.push_back(fmt::format("{} By {}: {}", event.summary, event.by, event.reason));
        }
    }
    return acts;
}

void freezeLabels(Reader& reader, const ReaderAct& seeing) {
    // A file that was labelled earlier may arrive later. Its times say so; a CSV's are those of its arrival.
    std::erase_if(reader.independent,
                  [&](const auto& entry) { return entry.second.time == 0 || entry.second.time >= seeing.time; });
    for (const StoredLabel& held : seeing.held) {
        const Label before = held.label();
        const auto now = reader.labels.find(held.id);
        const bool stands = now != reader.labels.end() && now->second.value == before.value;
        reader.independent[held.id] = stands ? now->second : before;
    }
}

void applyAct(const ReaderAct& act, Reader& reader) {
    switch (act.verb) {
    case Verb::Expect: reader.expected = true; break;
    case Verb::Withdraw:
    case Verb::Restore: reader.withdrawn = act.verb == Verb::Withdraw; break;
    case Verb::Model:
    case Verb::Human: reader.model = act.verb == Verb::Model; break;
    case Verb::Distinct: reader.distinct = true; break;
    case Verb::Rename: break;
    case Verb::SeeOthers:
        if (!std::exchange(reader.sawOthers, true)) {
            freezeLabels(reader, act);
        }
    }
}

void fillReaders(Roster& roster, const std::vector<ReaderAct>& acts) {
    std::map<std::string, std::size_t> places;
    const auto enrol = [&](const std::string& person) -> Reader& {
        const std::string name = roster.nameNow(person);
        const auto [place, isNew] = places.try_emplace(folded(name), roster.readers.size());
        return isNew ? roster.readers.emplace_back(Reader{name}) : roster.readers[place->second];
    };
    for (const LabelJournal& journal : roster.journals) {
        Reader& reader = enrol(journal.person);
        for (const auto& [id, label] : journal.labels) {
            if (label.value || !reader.labels[id].value) { // a flag under one name erases no label under the other
                Label& held = reader.labels[id];
                held = !held.value || label.time >= held.time ? label : held;
            }
        }
        reader.independent = reader.labels;
    }
    for (const ReaderAct& act : acts) {
        applyAct(act, enrol(act.reader));
    }
}

void appendAct(const History& history, ReaderAct act) {
    act.time = QDateTime::currentMSecsSinceEpoch();
    appendToJournal(journalOf(actsFolder(history.folder(), act.round), act.reader), {Json(act)});
}

} // namespace

std::size_t Reader::lateLabels() const {
    return !sawOthers ? 0 : std::ranges::count_if(labels, [&](const auto& entry) {
        const auto before = independent.find(entry.first);
        return entry.second.value != (before == independent.end() ? std::nullopt : before->second.value);
    });
}

std::size_t Reader::labelled() const {
    return std::ranges::count_if(labels, [](const auto& entry) { return entry.second.value.has_value(); });
}

bool Reader::isOutstanding(std::size_t clusters) const {
    return !withdrawn && !sawOthers && (expected || labelled() > 0) && labelled() < clusters;
}

std::string Reader::inWords(std::size_t clusters) const {
    Names sentences = cautions();
    if (labelled() > 0) {
        sentences.insert(sentences.begin(), fmt::format("{} has labelled {} of {}.", name, labelled(), clusters));
    } else if (isOutstanding(clusters)) {
        sentences.insert(sentences.begin(), name + " is expected, and has not replied.");
    } else if (sawOthers && lateLabels() == 0) {
        sentences.push_back(name + " has seen what the readers said, and so cannot be one of them.");
    }
    return sentences.empty() ? name + " has labelled nothing." : joined(sentences, " ");
}

Names Reader::cautions() const {
    if (withdrawn) {
        return {name + " is withdrawn, and does not count."};
    }
    Names sentences;
    if (model) {
        sentences.push_back(name + " is a model: its labels are model-labelled.");
    }
    if (!repeats.empty()) {
        sentences.push_back(
            isCopy ? fmt::format("{} gave the very same answers as {}, so the two count as one reader.", name, repeats)
                   : fmt::format("{} gave nearly the same answers as {}, word for word.", name, repeats));
    }
    if (const std::size_t late = lateLabels(); late > 0) {
        sentences.push_back(fmt::format("Not counted: {} that {} gave or changed after seeing what others said.",
                                        counted(late, "label"), name));
    }
    return sentences;
}

std::string Roster::nameNow(const std::string& person) const {
    const auto found = renamed.find(folded(person));
    return found == renamed.end() ? std::string(trimmed(person)) : found->second;
}

const Reader* Roster::find(const std::string& person) const {
    const std::string name = nameNow(person);
    const auto found =
        std::ranges::find_if(readers, [&](const Reader& reader) { return sameIgnoringCase(reader.name, name); });
    return found == readers.end() ? nullptr : &*found;
}

Roster rosterOf(const History& history, const std::string& round) {
    Roster roster{journalsOf(history.folder(), round, Pass::Label)};
    fillReaders(roster, readActs(history, round, roster));
    markCopies(roster.readers);
    return roster;
}

Reader readerOf(const History& history, const std::string& round, const std::string& person) {
    Roster roster;
    const std::vector<ReaderAct> acts = readActs(history, round, roster);
    const std::string name = roster.nameNow(requireReader(person));
    const Path folder = history.folder() / roundFolder(round) / spellingOf(Pass::Label);
    addJournal(journalOf(folder, name), roster.journals);
    for (const auto& [from, to] : roster.renamed) {
        if (sameIgnoringCase(to, name) && !sameIgnoringCase(from, name)) {
            addJournal(journalOf(folder, from), roster.journals);
        }
    }
    fillReaders(roster, acts);
    return roster.find(name) == nullptr ? Reader{name} : *roster.find(name);
}

std::vector<LabelJournal> journalsOf(const Path& study, const std::string& round, Pass pass) {
    std::vector<LabelJournal> journals;
    for (const Path& file : journalsIn(study / roundFolder(round) / spellingOf(pass))) {
        addJournal(file, journals);
    }
    return journals;
}

void noteExpected(const History& history, const std::string& round, const std::string& person) {
    if (const Reader reader = readerOf(history, round, person); !reader.expected) {
        appendAct(history, {round, Verb::Expect, reader.name});
    }
}

void noteSeeingOthers(const History& history, const std::string& round, const std::string& person) {
    if (const Reader reader = readerOf(history, round, person); !reader.sawOthers) {
        ReaderAct act{round, Verb::SeeOthers, reader.name};
        for (const auto& [id, label] : reader.labels) {
            act.held.push_back(StoredLabel::of(id, label));
        }
        appendAct(history, std::move(act));
    }
}

} // namespace gatehouse::clusters
