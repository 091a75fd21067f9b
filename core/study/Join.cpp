// Joins the ledgers of two clones of one study.
#include "core/io/Build.h"
#include "core/io/Sha256.h"
#include "core/ledger/KeptCopies.h"
#include "core/ledger/ReviewFileNames.h"
#include "core/study/Lifecycle.h"

#include <set>

namespace gatehouse {
namespace {

std::string distinctLines(const std::string& text) {
    std::set<std::string_view> seen;
    std::string kept;
    for (const std::string_view line : linesOf(text)) {
        if (!trimmed(line).empty() && !isConflictMarker(line) && seen.insert(line).second) {
            kept.append(line) += '\n';
        }
    }
    return kept;
}

/// The lines of both sides, each once, and their events in the same order.
struct BothSides {
    std::string text;
    Ledger ledger;
};

BothSides readBothSides(const Kind& kind, const Study& study, const Path& otherLedger) {
    std::string text = distinctLines(readFile(study.folder() / ledgerFile).toStdString() + "\n" +
                                     (otherLedger.empty() ? "" : readFile(otherLedger).toStdString()));
    Ledger both = Ledger::parse(text, Ledger::Forks::Allowed);
    refuseOnErrors(both.faults);
    if (!otherLedger.empty() && std::ranges::count(both.events, "", &Event::previous) > 1) {
        throw Refusal(otherLedger.string(), "shares no event with this study, so it is another study's ledger.");
    }
    if (std::ranges::count(both.events, true, &Event::final) > 1) {
        throw Refusal(ledgerFile, "both sides have ruled, and two rulings cannot be joined. Choose one side whole, "
                                  "and start the next question from it.");
    }
    kind.allowJoin(both.events);
    const std::size_t tips = both.tips().size();
    if (tips == 0 || (tips == 1 && study.ledger().faults.empty() && study.events().size() == both.events.size())) {
        throw Refusal(ledgerFile, "has one line of history, so there is nothing to join.");
    }
    return {std::move(text), std::move(both)};
}

/// The side whose files stand: the one that ruled, or else the one that acted last.
const Event& leadingTip(const Ledger& both) {
    const std::vector<const Event*> tips = both.tips();
    return **std::ranges::max_element(tips, {}, [&](const Event* tip) {
        return std::pair(std::ranges::any_of(both.ancestryOf(*tip), &Event::final), tip->time);
    });
}

/// The lines with those that only the leader has last, so that its files are the latest recorded.
std::string orderedLines(const BothSides& both, const Event& leader) {
    std::set<std::string> otherSides;
    for (const Event* tip : both.ledger.tips()) {
        if (tip != &leader) {
            std::ranges::transform(both.ledger.ancestryOf(*tip), std::inserter(otherSides, otherSides.end()),
                                   &Event::sha256);
        }
    }
    const auto lines = linesOf(both.text);
    std::string early;
    std::string late;
    for (std::size_t i = 0; i < both.ledger.events.size(); ++i) {
        (otherSides.contains(both.ledger.events[i].sha256) ? early : late).append(lines[i]) += '\n';
    }
    return early + late;
}

bool hasConflictMarkers(std::string_view text) {
    return std::ranges::any_of(linesOf(text), isConflictMarker);
}

/// Returns the files that it replaced. Content that no kept copy holds goes to join-backups/ first.
Names restoreRecordedFiles(const Study& study, Events events, bool ruled) {
    std::map<std::string, Names> versions;
    KeptCopies copies(study);
    for (const Event& event : events) {
        for (const auto& [name, hash] : event.files) {
            if (!copies.text(name, hash)) {
                study.recordedText(name, hash); // which refuses, unless the file itself is that version
            }
            versions[name].push_back(hash);
        }
    }
    Names replaced;
    const auto replace = [&](const std::string& name, std::string_view found, bool isKept, const std::string& text) {
        if (!isKept && !found.empty()) {
            writeFile(study.folder() / "join-backups" / Path(keptName(name, sha256(found))).filename(), found);
        }
        writeFile(study.folder() / name, text);
        replaced.push_back(name);
    };
    for (const auto& [name, hashes] : versions) {
        const QByteArray found = readIfPresent(study.folder() / name, name).value_or(QByteArray());
        const auto isFound = [&](const std::string& hash) {
            return compareWithHash(viewOf(found), hash) != HashMatch::Different;
        };
        const bool isKept = std::ranges::any_of(hashes, isFound);
        // A plan that git has blended without a conflict is worth keeping, as the next amendment.
        const bool blendedPlan = name == planFile && !ruled && !isKept && !hasConflictMarkers(viewOf(found));
        if (!isFound(hashes.back()) && !blendedPlan) {
            replace(name, viewOf(found), isKept, study.recordedText(name, hashes.back()));
        }
    }
    const QByteArray form = readIfPresent(study.folder() / reviewFormFile, reviewFormFile).value_or(QByteArray());
    if (versions.contains(appliedReviewFile) && hasConflictMarkers(viewOf(form))) {
        replace(reviewFormFile, viewOf(form), false,
                study.recordedText(appliedReviewFile, versions[appliedReviewFile].back()));
    }
    return replaced;
}

/// Puts the standing side's files in place, and then writes the ledger with the join as its last line.
Event recordJoin(const Study& study, const std::string& lines, const Event& leader, const std::string& by) {
    const Ledger ledger = Ledger::parse(lines, Ledger::Forks::Allowed);
    Event event{
        .type = joinEvent, .by = std::string(trimmed(by)), .time = isoTime(timeNow()), .version = programBuild()};
    JoinDetail detail;
    for (const Event* tip : ledger.tips()) {
        if (tip->sha256 != leader.sha256) {
            detail.joins.push_back(tip->sha256);
        }
    }
    event.detail = detail;
    const std::vector<Event> leading = ledger.ancestryOf(leader);
    const bool ruled = std::ranges::any_of(leading, &Event::final);
    for (const Event& own : ruled ? std::span(leading) : Events()) {
        for (const auto& [name, hash] : own.files) {
            event.files[name] = hash; // whatever the other side amended or locked, these were ruled on
        }
    }
    std::vector<Event> whole = ledger.events;
    whole.push_back(event);
    const Names replaced = restoreRecordedFiles(study, whole, ruled);
    event.summary = fmt::format(
        "Joined two copies of the study, with {} between them. {}The side that stands ends with: {}{}",
        counted(ledger.events.size(), "event"),
        replaced.empty() ? ""
                         : fmt::format("Replaced {}; other versions are in kept/ or join-backups/. ", joined(replaced)),
        leader.summary,
        ruled ? " That ruling was made without the other side's events."
              : " Run again, so that the report knows of both.");
    writeFile(study.folder() / ledgerFile, lines + ledger.lineFor(event));
    return event;
}

} // namespace

Event joinLedgers(const Kind& kind, const Path& location, const Path& otherLedger, const std::string& by) {
    const auto lock = lockStudy(Study(location).folder());
    const Study study(location);
    requireOwner(study, by, "join the ledgers");
    const BothSides both = readBothSides(kind, study, otherLedger);
    const Event& leader = leadingTip(both.ledger);
    return recordJoin(study, orderedLines(both, leader), leader, by);
}

} // namespace gatehouse
