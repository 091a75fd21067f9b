#include "core/study/Verify.h"

#include "core/io/LineDiff.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/ledger/KeptCopies.h"
#include "core/report/Disagreements.h"
#include "core/study/KeptInputs.h"
#include "core/study/Lifecycle.h"

#include <set>

namespace gatehouse {
namespace {

std::map<std::string, std::string> latestFiles(const Study& study) {
    std::map<std::string, std::string> files;
    for (const Event& event : study.events()) {
        for (const auto& [name, hash] : event.files) {
            files[name] = hash;
        }
    }
    return files;
}

void checkKeptCopies(const Study& study, Problems& found) {
    KeptCopies copies(study);
    std::set<std::string> checked;
    for (const Event& event : study.events()) {
        for (const auto& [file, hash] : event.files) {
            if (!checked.insert(keptName(file, hash)).second || copies.text(file, hash)) {
                continue;
            }
            const std::string name = copies.nameOf(file, hash);
            const char* change = name == keptName(file, hash) ? "has changed" : "has changed, or one before it has";
            std::error_code error;
            found.push_back(
                {name, fmt::format("this kept copy {}. Restore it from version control.",
                                   std::filesystem::exists(study.folder() / name, error) ? change : "is absent")});
        }
    }
}

void checkOutputs(const Study& study, Problems& found) {
    for (const auto& [name, hash] : latestFiles(study)) {
        if (keptName(name, hash) == name) {
            continue; // checked with the kept copies
        }
        const auto bytes = readIfPresent(study.folder() / name, name);
        if (bytes && compareWithHash(viewOf(*bytes), hash) != HashMatch::Different) {
            continue;
        }
        KeptCopies copies(study);
        const std::string copy = keptName(name, hash);
        const auto kept = copies.text(name, hash);
        const auto changes = bytes && kept ? changedLines(*kept, viewOf(*bytes)) : std::vector<ChangedLine>{};
        const bool isPlan = name == planFile;
        std::string message =
            !bytes ? "is absent" : (isPlan ? "has changed since it was frozen" : "has changed since it was locked");
        const bool isWhole = copies.nameOf(name, hash) == copy;
        const char* otherwise = isPlan ? ", or freeze it as an amendment." : (isWhole ? "." : ", or run again.");
        message += fmt::format(". Restore it from {}{}", isWhole ? copy : "version control",
                               study.finalEvent() == nullptr ? otherwise : ".");
        found.push_back({name, message, changes.empty() ? 0 : changes.front().line});
    }
}

/// Refuses an input that is absent or changed.
HashMatch matchOfInput(const Study& study, const std::string& name, const std::optional<QByteArray>& bytes,
                       const std::string& hash) {
    const HashMatch match = bytes ? compareWithHash(viewOf(*bytes), hash) : HashMatch::Different;
    if (match == HashMatch::Different) {
        throw Refusal(name, fmt::format("this input {}. Restore it{}",
                                        bytes ? "has changed since the report was locked" : "is absent",
                                        study.finalEvent() != nullptr ? "." : ", or run again."));
    }
    return match;
}

void checkInput(const Study& study, const std::string& name, const Path& file, const std::string& hash,
                Problems& found) {
    const bool ruled = study.finalEvent() != nullptr;
    HashMatch match = HashMatch::Different;
    std::error_code error;
    if (!collectRefusal(found, [&] { match = matchOfInput(study, name, readInput(file, name), hash); })) {
        if (readKeptInput(study.folder(), hash)) {
            found = {{.file = name,
                      .message = fmt::format("{} since the {}, which rests on the copy in {}/.{}",
                                             std::filesystem::exists(file, error) ? "has changed" : "has gone",
                                             ruled ? "ruling" : "review", keptInputsFolder,
                                             ruled ? "" : " Run again before you review again."),
                      .severity = ruled ? Severity::Note : Severity::Warning,
                      .remedy = ruled ? Remedy::None : Remedy::RunAgain}};
        }
        return;
    }
    if (match == HashMatch::LineEndingsDiffer) {
        found.push_back({.file = name, .message = "differs only in its line endings.", .severity = Severity::Note});
    }
    // A clone has no such folder, and nor has a study whose owner has deleted it for room.
    if (ruled && std::filesystem::exists(study.folder() / keptInputsFolder, error) &&
        !std::filesystem::is_regular_file(keptInputPath(study.folder(), hash), error)) {
        found.push_back({.file = keptInputsFolder,
                         .message = fmt::format("has no copy of {}. Before you overwrite that file, see that the disk "
                                                "has room and start the next study, which makes the copy.",
                                                name),
                         .severity = Severity::Warning});
    }
}

bool canBeRead(const Path& file, const std::string& name) {
    Problems alreadyInTheReport;
    bool present = false;
    collectRefusal(alreadyInTheReport, [&] { present = readIfPresent(file, name).has_value(); });
    return present;
}

void checkInputs(const Study& study, const Report& report, Problems& found, Job& job) {
    const Inputs::Locator locate = liveInputsOf(study, report);
    const bool ruled = study.finalEvent() != nullptr;
    const std::vector<std::pair<std::string, std::string>> inputs(report.inputs.begin(), report.inputs.end());
    std::vector<Problems> byInput(inputs.size());
    job.forEach(inputs.size(), [&](std::size_t i) {
        checkInput(study, inputs[i].first, locate(inputs[i].first), inputs[i].second, byInput[i]);
    });
    for (const Problems& problems : byInput) {
        found.insert(found.end(), problems.begin(), problems.end());
    }
    const auto arrived = [&](const std::string& name, const char* afterRuling, const char* beforeRuling) {
        found.push_back({.file = name,
                         .message = ruled ? afterRuling : beforeRuling,
                         .severity = ruled ? Severity::Note : Severity::Warning,
                         .remedy = Remedy::RunAgain});
    };
    for (const std::string& name : report.absentInputs) {
        std::error_code error;
        if (std::filesystem::exists(locate(name), error)) {
            arrived(name, "arrived after the ruling, and played no part in it.", "new export, run again.");
        }
    }
    for (const auto& [name, cause] : unhashedInputsOf(study).unreadable) {
        if (canBeRead(locate(name), name)) {
            arrived(name, "could not be read before the ruling, and played no part in it.",
                    "can now be read, run again.");
        }
    }
}

void checkReport(const Study& study, const Report& report, Problems& found, Job& job) {
    checkInputs(study, report, found, job);
    if (study.joinedSinceReport() && study.finalEvent() == nullptr) {
        found.push_back({.file = ledgerFile,
                         .message = "was joined with another copy's after the report, run again.",
                         .severity = Severity::Warning,
                         .remedy = Remedy::RunAgain});
    }
    if (report.planSha256 != study.recordedHash(planFile)) {
        found.push_back({.file = planFile,
                         .message = "was amended after the report, run again.",
                         .severity = Severity::Warning,
                         .remedy = Remedy::RunAgain});
    }
}

Names recomputedDifferences(const Kind& kind, const Study& study, Job& job) {
    LockedBasis locked(study);
    return disagreements(locked.report(), kind.compute(locked.basis(), job).report);
}

bool mayBeCorrected(const Study& study) {
    return study.hasReport() && predatesCorrections(study.eventThatLocked().version);
}

/// For a study whose hashes all match.
void checkCorrections(const Kind& kind, const Study& study, Problems& found, Job& job) {
    std::string change;
    try {
        const Names differences = recomputedDifferences(kind, study, job);
        change = differences.empty() ? "" : fmt::format("now {}.", listed(differences, 3));
    } catch (const Refusal& refusal) {
        change = "it is now refused. " + refusal.problems().front().text();
    }
    if (!change.empty()) {
        found.push_back({.file = reportFile,
                         .message = fmt::format(
                             "is intact, but Gatehouse has been corrected since version {} locked it: {}{}",
                             study.eventThatLocked().version, change,
                             study.finalEvent() != nullptr ? " The ruling stands. To ask again, start the next study."
                                                           : " Run again."),
                         .severity = Severity::Warning,
                         .remedy = Remedy::Recompute});
    }
}

} // namespace

Problems checkOwnFiles(const Kind& kind, const Study& study) {
    Problems found = study.ledgerFaults();
    collectRefusal(found, [&] {
        checkOutputs(study, found);
        checkKeptCopies(study, found);
        std::ranges::copy(kind.audit(study), std::back_inserter(found));
    });
    return found;
}

void readLockedInputs(const Study& study, const Report& report, const TakeInput& take) {
    const Inputs::Locator locate = lockedInputsOf(study, report);
    for (const auto& [name, hash] : report.inputs) {
        const auto bytes = readInput(locate(name), name);
        matchOfInput(study, name, bytes, hash);
        take(name, viewOf(bytes.value_or(QByteArray())));
    }
}

Problems checkLocks(const Kind& kind, const Study& study, Job& job, const Report* report) {
    job.stage("Checking hashes");
    Problems found = checkOwnFiles(kind, study);
    collectRefusal(found, [&] {
        if (report != nullptr) {
            checkReport(study, *report, found, job);
        } else if (study.hasReport()) {
            checkReport(study, study.lockedReport(), found, job);
        }
    });
    if (!hasErrors(found) && mayBeCorrected(study)) {
        checkCorrections(kind, study, found, job);
    }
    std::ranges::stable_sort(found, {}, &Problem::severity);
    return found;
}

Problems verify(const Kind& kind, const Study& study, Job& job) {
    Problems found = checkLocks(kind, study, job);
    if (!study.hasReport() || hasErrors(found) || mayBeCorrected(study)) {
        return found;
    }
    collectRefusal(found, [&] {
        if (const Names differences = recomputedDifferences(kind, study, job); !differences.empty()) {
            throw Refusal(reportFile, fmt::format("a recomputation disagrees: {}.", listed(differences, 5)));
        }
    });
    return found;
}

std::vector<Path> lockedPaths(const Study& study, const Report* report) {
    std::vector<Path> paths{study.folder() / planFile, study.folder() / ledgerFile};
    const KeptCopies copies(study);
    for (const Event& event : study.events()) {
        for (const auto& [name, hash] : event.files) {
            paths.push_back(study.folder() / name);
            paths.push_back(study.folder() / copies.nameOf(name, hash));
        }
    }
    if (report != nullptr) {
        const Inputs::Locator locate = liveInputsOf(study, *report);
        for (const auto& [name, hash] : report->inputs) {
            paths.push_back(locate(name));
        }
        std::ranges::transform(report->absentInputs, std::back_inserter(paths), locate);
        for (const auto& [name, cause] : unhashedInputsOf(study).unreadable) {
            paths.push_back(locate(name));
        }
    }
    return paths;
}

} // namespace gatehouse
