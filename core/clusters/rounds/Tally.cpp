#include "core/clusters/rounds/Tally.h"

#include "core/clusters/rounds/LoadedStudy.h"
#include "core/clusters/sheet/ReaderProgress.h"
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

std::vector<const Label*> labelsFor(const std::vector<LabelJournal>& journals, const std::string& id) {
    std::vector<const Label*> given;
    for (const LabelJournal& journal : journals) {
        if (const auto found = journal.labels.find(id); found != journal.labels.end() && found->second.value) {
            given.push_back(&found->second);
        }
    }
    return given;
}

/// Of the names that agreeing readers gave, takes the one most used on the sheet, so that readers' different words for
/// one thing count as few situations as they can.
Label agreedLabel(const std::vector<const Label*>& given, const std::map<std::string, std::size_t>& uses) {
    Label label = **std::ranges::min_element(given, {}, [&](const Label* one) {
        const std::string name = folded(one->name);
        return std::tuple(unlessBlank(trimmed(one->name)).empty(), -static_cast<std::ptrdiff_t>(uses.at(name)), name);
    });
    Names notes;
    for (const Label* one : given) {
        if (!one->note.empty()) {
            addOnce(notes, one->note);
        }
        label.flagged = label.flagged || one->flagged;
    }
    label.note = joined(notes, " | ");
    return label;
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

const LabelJournal* Tally::reader(const std::string& person) const {
    const auto own =
        std::ranges::find_if(readers, [&](const LabelJournal& one) { return sameIgnoringCase(one.person, person); });
    return own == readers.end() ? nullptr : &*own;
}

std::size_t Tally::labelledBy(const std::string& person) const {
    return reader(person) == nullptr ? 0 : countLabelled(sheet, reader(person)->labels);
}

std::vector<std::pair<std::string, std::size_t>> Tally::namesShownTo(const std::string& person) const {
    const std::size_t own = labelledBy(person);
    return own == sheet.clusters.size() || (own == 0 && unlabelled.empty()) ? names() : decltype(names()){};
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

std::vector<LabelJournal> journalsOf(const Path& study, const std::string& round, Pass pass) {
    std::vector<LabelJournal> journals;
    for (const Path& file : journalsIn(study / roundFolder(round) / spellingOf(pass))) {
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
    return journals;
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
    Tally tally{recordedSheet(history, round.name), journalsOf(history.folder(), round.name, Pass::Label)};
    const std::vector<LabelJournal> settlers = journalsOf(history.folder(), round.name, Pass::Settle);
    for (const auto& [from, merge] : latestMerges(history.folder(), round.name)) {
        if (folded(merge.name) != from) {
            tally.merges[from] = merge.name;
        }
    }
    std::map<std::string, std::size_t> uses;
    for (const LabelJournal& reader : tally.readers) {
        for (const auto& [id, label] : reader.labels) {
            ++uses[folded(label.name)];
        }
    }
    for (const std::string& id : tally.sheet.ids()) {
        const auto given = labelsFor(tally.readers, id);
        const auto rulings = labelsFor(settlers, id);
        if (given.size() < round.readers) {
            tally.unlabelled.push_back(id);
            continue;
        }
        const bool agreed = std::ranges::all_of(given, [&](const Label* one) { return one->value == given[0]->value; });
        if (!agreed) {
            tally.disputed.push_back(id);
        }
        if (!agreed && rulings.empty()) {
            tally.unsettled.push_back(id);
            continue;
        }
        Label label = agreed ? agreedLabel(given, uses) : **std::ranges::max_element(rulings, {}, &Label::time);
        label.name = label.value == 0 ? "" : mergedName(std::string(unlessBlank(trimmed(label.name))), tally.merges);
        tally.settled[id] = std::move(label);
    }
    return tally;
}

void mergeNames(const Study& study, const std::string& round, const std::string& from, const std::string& into,
                const std::string& by) {
    const Plan plan = frozenPlanOf(study);
    const Tally tally = tallyOf(History(study), requireNamed(plan.rounds, round, "round"));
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
    std::vector<Grades> units;
    for (const std::string& id : ids) {
        std::ranges::transform(labelsFor(readers, id), std::back_inserter(units.emplace_back()),
                               [](const Label* label) { return *label->value; });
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
    for (auto first = readers.begin(); first != readers.end(); ++first) {
        for (auto second = first + 1; second != readers.end(); ++second) {
            const std::vector<LabelJournal> both{*first, *second};
            std::vector<std::pair<int, int>> pairs;
            for (const std::string& id : ids) {
                if (const auto given = labelsFor(both, id); given.size() == 2) {
                    pairs.emplace_back(*given[0]->value, *given[1]->value);
                }
            }
            const double kappa = weightedKappa(pairs);
            put(agreementKey("kappa", Slice{"readers", first->person + " + " + second->person}), kappa);
            if (std::isnan(kappa)) {
                agreement.gaps.push_back(fmt::format("There is no κ for {} and {}, since {}", first->person,
                                                     second->person, whyNoAgreement(!pairs.empty())));
            }
        }
    }
    return agreement;
}

} // namespace gatehouse::clusters
