#include "core/clusters/steps/Audit.h"

#include "core/clusters/rounds/FixedLabels.h"
#include "core/clusters/rounds/HiddenMap.h"
#include "core/clusters/rounds/Tally.h"
#include "core/review/ReviewPass.h"

#include <set>

namespace gatehouse::clusters {
namespace {

void auditOpenRound(const Archive& archive, const Event& drawn, Problems& found) {
    const std::string round = textOf(drawn.detail, "round");
    collectRefusal(found, [&] {
        if (!openSealed(archive, drawn)) {
            // A clone has no sealed folder at all, and that is as it should be.
            const bool clone = !std::filesystem::exists(archive.folder() / sealedFolder);
            found.push_back({.file = sealedFileOf(textOf(drawn.detail, "map_sha256")),
                             .message = fmt::format("the hidden map of round {} is absent. You can label here; unblind "
                                                    "where the sheet was drawn, or restore the file.",
                                                    inQuotes(round)),
                             .severity = clone ? Severity::Note : Severity::Warning});
        } else if (!std::filesystem::exists(archive.folder() / sealedFolder / ".gitignore")) {
            found.push_back({.file = std::string(sealedFolder) + "/.gitignore",
                             .message = fmt::format("is absent, so git would hand the hidden map of round {} to every "
                                                    "reader. Put it back, with the one line *.",
                                                    inQuotes(round)),
                             .severity = Severity::Note});
        }
    });
    for (const Pass pass : {Pass::Label, Pass::Settle}) {
        collectRefusal(found, [&] { journalsOf(archive.folder(), round, pass); });
    }
}

void auditLateLabels(const Archive& archive, const std::string& round, Problems& found) {
    std::set<std::string> counted;
    for (const LabelJournal& reader : fixedLabelsOf(archive, round).readers) {
        for (const auto& [id, label] : reader.labels) {
            counted.insert(folded(reader.person) + compactJson(toJson(id, label)));
        }
    }
    for (const LabelJournal& reader : journalsOf(archive.folder(), round, Pass::Label)) {
        if (std::ranges::any_of(reader.labels, [&](const auto& entry) {
                return entry.second.value &&
                       !counted.contains(folded(reader.person) + compactJson(toJson(entry.first, entry.second)));
            })) {
            found.push_back({.file = roundFolder(round),
                             .message = fmt::format(
                                 "holds labels by {} that came after the unblinding, and do not count.", reader.person),
                             .severity = Severity::Note});
        }
    }
}

} // namespace

Problems unrecordedRoundFiles(const Archive& archive) {
    Problems found;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(archive.folder() / roundsFolder, error)) {
        for (const char* name : {sheetFileName, mapFileName, fixedLabelsFileName}) {
            const Path file = roundsFolder / entry.path().filename() / name;
            if (!archive.has(file.generic_string()) && std::filesystem::exists(archive.folder() / file, error)) {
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
    const Archive archive(study);
    Problems found = unrecordedRoundFiles(archive);
    std::ranges::copy(auditReview(study), std::back_inserter(found));
    std::set<Path> recorded;
    for (const Event& event : archive.events()) {
        if (event.type != sheetEvent) {
            continue;
        }
        const std::string round = textOf(event.detail, "round");
        recorded.insert(study.folder() / sealedFileOf(textOf(event.detail, "map_sha256")));
        if (archive.stageOf(round) == Stage::Drawn) {
            auditOpenRound(archive, event, found);
        } else {
            collectRefusal(found, [&] { auditLateLabels(archive, round, found); }, Severity::Note);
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
