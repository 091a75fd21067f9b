#include "core/clusters/seals/Audit.h"

#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/review/ReviewPass.h"

#include <set>

namespace gatehouse::clusters {
namespace {

void auditOpenRound(const History& history, const SheetDetail& sheet, Problems& found) {
    const std::string& round = sheet.round;
    collectRefusal(found, [&] {
        if (!openSealed(history, sheet)) {
            // A clone has no sealed folder at all, and that is as it should be.
            const bool clone = !std::filesystem::exists(history.folder() / sealedFolder);
            found.push_back({.file = sealedFileOf(sheet.mapSha256),
                             .message = fmt::format("the hidden map of round {} is absent. You can label here; unblind "
                                                    "where the sheet was drawn, or restore the file.",
                                                    inQuotes(round)),
                             .severity = clone ? Severity::Note : Severity::Warning});
        } else if (!std::filesystem::exists(history.folder() / sealedFolder / ".gitignore")) {
            found.push_back({.file = std::string(sealedFolder) + "/.gitignore",
                             .message = fmt::format("is absent, so git would hand the hidden map of round {} to every "
                                                    "reader. Put it back, with the one line *.",
                                                    inQuotes(round)),
                             .severity = Severity::Note});
        }
    });
    collectRefusal(found, [&] { rosterOf(history, round); });
    collectRefusal(found, [&] { journalsOf(history.folder(), round, Pass::Settle); });
}

void auditLateLabels(const History& history, const std::string& round, Problems& found) {
    std::set<std::string> counted;
    FixedLabels fixed = fixedLabelsOf(history, round);
    std::ranges::move(fixed.received, std::back_inserter(fixed.readers));
    for (const LabelJournal& reader : fixed.readers) {
        for (const auto& [id, label] : reader.labels) {
            counted.insert(compactJson(StoredLabel::of(id, label, folded(reader.person))));
        }
    }
    for (const LabelJournal& reader : journalsOf(history.folder(), round, Pass::Label)) {
        if (std::ranges::any_of(reader.labels, [&](const auto& entry) {
                return entry.second.value && !counted.contains(compactJson(
                                                 StoredLabel::of(entry.first, entry.second, folded(reader.person))));
            })) {
            found.push_back({.file = roundFolder(round),
                             .message = fmt::format(
                                 "holds labels by {} that came after the unblinding, and do not count.", reader.person),
                             .severity = Severity::Note});
        }
    }
}

} // namespace

Problems unrecordedRoundFiles(const History& history) {
    Problems found;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(history.folder() / roundsFolder, error)) {
        for (const char* name : {sheetFileName, mapFileName, fixedLabelsFileName}) {
            const Path file = roundsFolder / entry.path().filename() / name;
            if (!history.has(file.generic_string()) && std::filesystem::exists(history.folder() / file, error)) {
                found.push_back({file.generic_string(),
                                 "shows that its round went further than the ledger records. Restore the ledger from "
                                 "version control, or move the file away if it is one of your own."});
            }
        }
    }
    std::ranges::sort(found, {}, &Problem::file);
    return found;
}

Problems auditRounds(const Study& study) {
    const History history(study);
    Problems found = unrecordedRoundFiles(history);
    std::ranges::copy(auditReview(study), std::back_inserter(found));
    std::set<Path> recorded;
    for (const SheetDetail& sheet : history.sheets()) {
        recorded.insert(study.folder() / sealedFileOf(sheet.mapSha256));
        if (history.statusOf(sheet.round) == RoundStatus::Drawn) {
            auditOpenRound(history, sheet, found);
        } else {
            collectRefusal(found, [&] { auditLateLabels(history, sheet.round, found); }, Severity::Note);
        }
    }
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(study.folder() / sealedFolder, error)) {
        if (entry.path().extension() == ".map" && !recorded.contains(entry.path())) {
            found.push_back({.file = std::string(sealedFolder) + "/" + entry.path().filename().string(),
                             .message =
                                 "is the hidden map of a sheet that the ledger does not record. Unless it belongs to "
                                 "another branch, restore the ledger from version control.",
                             .severity = Severity::Warning});
        }
    }
    return found;
}

} // namespace gatehouse::clusters
