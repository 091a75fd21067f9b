#include "core/clusters/rounds/Tally.h"

#include "core/clusters/rounds/LoadedStudy.h"
#include "core/clusters/signals/Counts.h"
#include "core/io/Cells.h"
#include "core/ledger/Journal.h"
#include "core/stats/Agreement.h"

#include <ranges>

namespace gatehouse::clusters {
namespace {

Path namesFolder(const Path& study, const std::string& round) {
    return study / roundFolder(round) / "names";
}

/// By the folded name that was merged away; its `name` is the one that it went into.
Labels latestMerges(const Path& study, const std::string& round) {
    Labels merges;
    for (const Path& file : journalsIn(namesFolder(study, round))) {
        for (const auto& [from, merge] : readLabelJournal(file).labels) {
            keepLater(merges, from, merge);
        }
    }
    return merges;
}

std::string mergedName(std::string name, const std::map<std::string, std::string>& merges) {
    // Two clones can merge in opposite directions; every name in such a cycle then counts as its smallest.
    Names path;
    while (merges.contains(folded(name)) && !contains(path, name)) {
        path.push_back(name);
        name = merges.at(folded(name));
    }
    return contains(path, name) ? *std::min_element(std::ranges::find(path, name), path.end()) : name;
}

struct Said {
    const Label* label = nullptr;
    /// Empty for a person.
    std::string model;
};

/// By id, all that those journals say, bare flags and notes too.
std::map<std::string, std::vector<Said>> saidIn(const std::vector<LabelJournal>& journals, const Roster& roster) {
    std::map<std::string, std::vector<Said>> byId;
    for (const LabelJournal& journal : journals) {
        const Reader* reader = roster.find(journal.person);
        if (reader != nullptr && reader->withdrawn) {
            continue;
        }
        for (const auto& [id, label] : journal.labels) {
            byId[id].push_back({&label, reader != nullptr && reader->model ? reader->name : ""});
        }
    }
    return byId;
}

std::vector<Said> withLabels(std::vector<Said> said) {
    std::erase_if(said, [](const Said& one) { return !one.label->value; });
    return said;
}

/// Of the names that agreeing readers gave, takes a person's before a model's, and the one most used on the sheet, so
/// that readers' different words for one thing count as few situations as they can.
const Said& agreedLabel(const std::vector<Said>& given, const std::map<std::string, std::size_t>& uses) {
    return *std::ranges::min_element(given, {}, [&](const Said& one) {
        const std::string name = folded(one.label->name);
        return std::tuple(!one.model.empty(), unlessBlank(trimmed(one.label->name)).empty(),
                          -static_cast<std::ptrdiff_t>(uses.at(name)), name);
    });
}

Label withEveryNote(Label label, const std::vector<Said>& said) {
    Names notes;
    for (const Said& one : said) {
        if (!one.label->note.empty()) {
            addOnce(notes, one.label->note + (one.model.empty() ? "" : " (model-labelled)"));
        }
        label.flagged = label.flagged || one.label->flagged;
    }
    label.note = joined(notes, " | ");
    return label;
}

void settleLabels(Tally& tally, const std::vector<LabelJournal>& settlers) {
    std::map<std::string, std::size_t> uses;
    for (const LabelJournal& reader : tally.readers) {
        for (const auto& [id, label] : reader.labels) {
            ++uses[folded(label.name)];
        }
    }
    auto byReaders = saidIn(tally.readers, tally.roster);
    auto bySettlers = saidIn(settlers, tally.roster);
    for (const std::string& id : tally.sheet.ids()) {
        const std::vector<Said> given = withLabels(byReaders[id]);
        const std::vector<Said> rulings = withLabels(bySettlers[id]);
        if (given.size() < tally.readersNeeded) {
            tally.unlabelled.push_back(id);
            continue;
        }
        const bool agreed =
            std::ranges::all_of(given, [&](const Said& one) { return one.label->value == given[0].label->value; });
        if (!agreed) {
            tally.disputed.push_back(id);
        }
        if (!agreed && rulings.empty()) {
            tally.unsettled.push_back(id);
            continue;
        }
        const Said& chosen =
            agreed ? agreedLabel(given, uses)
                   : *std::ranges::max_element(rulings, {}, [](const Said& one) { return one.label->time; });
        std::ranges::copy(bySettlers[id], std::back_inserter(byReaders[id]));
        Label& label = tally.settled[id] = withEveryNote(*chosen.label, byReaders[id]);
        label.name = label.value == 0 ? "" : mergedName(std::string(unlessBlank(trimmed(label.name))), tally.merges);
        if (!chosen.model.empty()) {
            tally.models[id] = chosen.model;
        }
    }
}

/// For each id in turn, the reader's label, or -1.
Grades gradesOf(const LabelJournal& reader, const Names& ids) {
    Grades grades;
    grades.reserve(ids.size());
    for (const std::string& id : ids) {
        const auto found = reader.labels.find(id);
        grades.push_back(found == reader.labels.end() ? -1 : found->second.value.value_or(-1));
    }
    return grades;
}

std::vector<std::pair<int, int>> pairsOf(const Grades& first, const Grades& second) {
    std::vector<std::pair<int, int>> pairs;
    pairs.reserve(first.size());
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (first[i] >= 0 && second[i] >= 0) {
            pairs.emplace_back(first[i], second[i]);
        }
    }
    return pairs;
}

std::string whyNoAgreement(bool compared) {
    return compared ? "the readers gave the same label to every cluster that they share, so agreement cannot be told "
                      "from chance."
                    : "the readers have labelled no cluster in common.";
}

} // namespace

std::vector<std::pair<std::string, std::size_t>> Tally::names() const {
    std::map<std::string, std::pair<std::string, std::size_t>> byFolded;
    for (const auto& [id, label] : settled) {
        if (!label.name.empty()) {
            ++byFolded.try_emplace(folded(label.name), label.name, 0).first->second.second;
        }
    }
    const auto counts = std::views::values(byFolded);
    return {counts.begin(), counts.end()};
}

Names Tally::modelReaders() const {
    Names found;
    for (const LabelJournal& reader : readers) {
        if (roster.find(reader.person)->model) {
            found.push_back(reader.person);
        }
    }
    return found;
}

std::size_t Tally::labelledBy(const std::string& person) const {
    const Reader* reader = roster.find(person);
    return reader == nullptr ? 0 : reader->labelled();
}

bool Tally::isOutstanding(const std::string& person) const {
    const Reader* reader = roster.find(person);
    return reader != nullptr && reader->isOutstanding(sheet.clusters.size());
}

Names Tally::outstanding() const {
    Names found;
    for (const Reader& reader : roster.readers) {
        if (reader.isOutstanding(sheet.clusters.size())) {
            found.push_back(fmt::format("{} ({} of {})", reader.name, reader.labelled(), sheet.clusters.size()));
        }
    }
    return found;
}

bool Tally::namesAreNewsTo(const std::string& person) const {
    const Reader* own = roster.find(person);
    const std::string name = roster.nameNow(person);
    return (own == nullptr || !own->sawOthers) && !names().empty() &&
           std::ranges::any_of(readers, [&](const LabelJournal& one) { return !sameIgnoringCase(one.person, name); });
}

std::vector<std::pair<std::string, std::size_t>> Tally::namesShownTo(const std::string& person) const {
    const std::size_t own = labelledBy(person);
    return !isOutstanding(person) && (own > 0 || unlabelled.empty()) ? names() : decltype(names()){};
}

Agreement Tally::agreement() const {
    return agreementOf(readers, sheet.firstShowings());
}

Sheet recordedSheet(const History& history, const std::string& round) {
    if (history.sheetOf(round) == nullptr) {
        throw Refusal(fmt::format("Round {} has no sheet in this study. Draw its sheet first.", inQuotes(round)));
    }
    return parseSheet(history.text(sheetFileOf(round)), sheetFileOf(round));
}

LabelBook bookOf(const Path& study, const std::string& round, Pass pass, const std::string& person) {
    const std::string name = requireReader(person);
    return {journalOf(study / roundFolder(round) / spellingOf(pass), name), name,
            pass == Pass::Check ? Path() : study / fixedLabelsFileOf(round)};
}

LabelBook bookOf(const Path& study, const Sheet& sheet, const std::string& person) {
    LabelBook book = bookOf(study, sheet.round, sheet.pass, person);
    book.sheetFile = study / sheetFileOf(sheet.round);
    book.mapSha256 = sheet.mapSha256;
    return book;
}

Tally tallyOf(const History& history, const RoundSpec& round) {
    Tally tally{recordedSheet(history, round.name), rosterOf(history, round.name), round.readers};
    for (const Reader& reader : tally.roster.readers) {
        if (reader.counts() && !reader.independent.empty()) {
            tally.readers.push_back({reader.name, reader.independent});
        }
    }
    for (const auto& [from, merge] : latestMerges(history.folder(), round.name)) {
        if (folded(merge.name) != from) {
            tally.merges[from] = merge.name;
        }
    }
    settleLabels(tally, journalsOf(history.folder(), round.name, Pass::Settle));
    return tally;
}

Tally showNames(const Study& study, const std::string& round, const std::string& person) {
    const Plan plan = frozenPlanOf(study);
    const History history(study);
    Tally tally = tallyOf(history, requireNamed(plan.rounds, round, "round"));
    if (isSealed(history.statusOf(round)) && tally.namesAreNewsTo(person)) {
        if (tally.isOutstanding(person)) {
            throw Refusal(fmt::format("The names are other readers' too, so {} must finish the sheet first.", person));
        }
        noteSeeingOthers(history, round, person);
    }
    return tally;
}

void mergeNames(const Study& study, const std::string& round, const std::string& from, const std::string& into,
                const std::string& by) {
    const Tally tally = showNames(study, round, by);
    Names used;
    std::ranges::transform(tally.names(), std::back_inserter(used),
                           [](const auto& entry) { return folded(entry.first); });
    if (!contains(used, folded(from)) && !tally.merges.contains(folded(from))) {
        throw Refusal(
            fmt::format("No settled label has the name {}.{}", inQuotes(from), suggestion(folded(from), used)));
    }
    if (trimmed(into).empty()) {
        throw Refusal("Give the name to merge it into.");
    }
    LabelBook book = bookOf(study.folder(), round, Pass::Label, by);
    book.journal = journalOf(namesFolder(study.folder(), round), book.person);
    Labels merges = latestMerges(study.folder(), round);
    Labels changes{{folded(from), replacing(merges[folded(from)], {.name = std::string(trimmed(into))})}};
    if (sameIgnoringCase(mergedName(into, tally.merges), from)) { // merging back undoes the earlier merge
        changes[folded(into)] = replacing(merges[folded(into)], {.name = std::string(trimmed(into))});
    }
    book.save(changes);
}

Agreement agreementOf(const std::vector<LabelJournal>& readers, const Names& ids) {
    Agreement agreement;
    const auto put = [&](const ValueKey& key, double value) {
        agreement.values.set(key, rounded(value, signalDecimals));
    };
    std::vector<Grades> byReader;
    std::vector<Grades> units(ids.size());
    for (const LabelJournal& reader : readers) {
        const Grades& grades = byReader.emplace_back(gradesOf(reader, ids));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            units[i].insert(units[i].end(), grades[i] < 0 ? 0 : 1, grades[i]);
        }
    }
    if (const double alpha = ordinalAlpha(units); !std::isnan(alpha)) {
        const Bounds interval = ordinalAlphaInterval(units);
        put(agreementKey("alpha"), alpha);
        put(agreementKey("alpha").as(Statistic::Low), interval.low);
        put(agreementKey("alpha").as(Statistic::High), interval.high);
    } else if (readers.size() > 1) {
        const bool compared = std::ranges::any_of(units, [](const Grades& unit) { return unit.size() > 1; });
        agreement.gaps.push_back("There is no α or κ, since " + whyNoAgreement(compared));
        return agreement;
    }
    for (std::size_t first = 0; first < readers.size(); ++first) {
        for (std::size_t second = first + 1; second < readers.size(); ++second) {
            const auto pairs = pairsOf(byReader[first], byReader[second]);
            const double kappa = weightedKappa(pairs);
            put(agreementKey("kappa", Slice{"readers", readers[first].person + " + " + readers[second].person}), kappa);
            if (std::isnan(kappa)) {
                agreement.gaps.push_back(fmt::format("There is no κ for {} and {}, since {}", readers[first].person,
                                                     readers[second].person, whyNoAgreement(!pairs.empty())));
            }
        }
    }
    return agreement;
}

} // namespace gatehouse::clusters
