#include "core/ledger/Study.h"

#include "core/io/Sha256.h"
#include "core/ledger/KeptCopies.h"

#include <set>

namespace gatehouse {
namespace {

Path studyFolderAt(const Path& location) {
    std::error_code error;
    const Path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(location, error), error);
    const Path folder = whole.filename() == planFile || !whole.has_filename() ? whole.parent_path() : whole;
    if (folded(whole.extension().string()) == ".zip" && std::filesystem::is_regular_file(whole, error)) {
        throw Refusal(location.string(),
                      "is a zip archive, not a study's folder. Open it in the window, or unzip it first.");
    }
    if (!std::filesystem::exists(folder / planFile, error) && !std::filesystem::exists(folder / ledgerFile, error)) {
        throw Refusal(
            location.string(),
            "is not a study: there is no plan.json in it. Choose a study's folder, or start from an example.");
    }
    return folder;
}

} // namespace

std::string keptName(const std::string& file, const std::string& sha256) {
    const Path name(file);
    if (name.parent_path() == keptFolder) {
        return file;
    }
    return fmt::format("{}/{}-{}{}", keptFolder, name.stem().string(), sha256.substr(0, 16), name.extension().string());
}

Study::Study(const Path& location) : folder_(studyFolderAt(location)) {
    finishInterruptedWrite(folder_);
    ledger_ = Ledger::parse(viewOf(readIfPresent(folder_ / ledgerFile, ledgerFile).value_or(QByteArray())));
}

Problems Study::ledgerFaults() const {
    if (!ledger_.faults.empty()) {
        return ledger_.faults;
    }
    std::set<std::string> unrecorded;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / keptFolder, error)) {
        const std::string stem = entry.path().stem().string();
        constexpr std::size_t hashAndDash = 17;
        if (stem.size() > hashAndDash && stem.size() - stem.find_last_not_of("0123456789abcdef") == hashAndDash) {
            unrecorded.insert(std::string(keptFolder) + "/" + entry.path().filename().string());
        }
    }
    for (const Event& event : ledger_.events) {
        for (const auto& [file, hash] : event.files) {
            unrecorded.erase(keptName(file, hash));
            unrecorded.erase(keptChangesName(file, hash));
        }
    }
    if (!hasReport() && std::filesystem::exists(folder_ / reportFile, error)) {
        unrecorded.insert(reportFile);
    }
    if (unrecorded.empty()) {
        return {};
    }
    return {{ledgerFile, fmt::format("has lost lines: it does not record {}. Restore the ledger from version control.",
                                     listed(Names(unrecorded.begin(), unrecorded.end()), 3))}};
}

const Event* Study::finalEvent() const {
    const auto found = std::ranges::find_if(ledger_.events, &Event::final);
    return found == ledger_.events.end() ? nullptr : &*found;
}

std::string Study::planOnDisk() const {
    const auto bytes = readIfPresent(folder_ / planFile, planFile, limits::planBytes);
    if (!bytes) {
        throw Refusal(planFile, "is absent. Restore it from the latest plan in the kept folder.");
    }
    return bytes->toStdString();
}

std::string Study::recordedHash(const std::string& file) const {
    const Event* event = latestWriting(events(), file);
    return event == nullptr ? "" : event->files.at(file);
}

std::string Study::recordedText(const std::string& file, const std::string& sha256) const {
    for (const std::string& name : {keptName(file, sha256), file}) {
        const auto bytes = readIfPresent(folder_ / name, name);
        if (bytes && compareWithHash(viewOf(*bytes), sha256) != HashMatch::Different) {
            return bytes->toStdString();
        }
    }
    KeptCopies copies(*this);
    if (auto text = copies.text(file, sha256)) {
        return std::move(*text);
    }
    throw Refusal(
        file, fmt::format("neither it nor its copy {} is what the ledger recorded. Restore one from version control.",
                          copies.nameOf(file, sha256)));
}

std::string Study::frozenPlan() const {
    if (!isFrozen()) {
        throw Refusal(planFile,
                      "is not frozen yet. Freeze it first, so that the rules are fixed before any number is seen.");
    }
    return recordedText(planFile, recordedHash(planFile));
}

Document Study::planAt(const Event& event) const {
    const std::vector<Event> known = ledger_.ancestryOf(event);
    const Event* frozen = latestWriting(known, planFile);
    return planDocument(frozen == nullptr ? frozenPlan() : recordedText(planFile, frozen->files.at(planFile)));
}

bool Study::joinedSinceReport() const {
    const Event* join = latest(events(), joinEvent);
    return hasReport() && join != nullptr && join > latestWriting(events(), reportFile);
}

// A join may vouch for a report again, but the report was computed without it.
const Event& Study::eventThatLocked() const {
    const std::string hash = recordedHash(reportFile);
    const auto locks = [&](const Event& event) {
        return event.type != joinEvent && event.files.contains(reportFile) && event.files.at(reportFile) == hash;
    };
    const auto found = std::find_if(events().rbegin(), events().rend(), locks);
    return found == events().rend() ? events().back() : *found;
}

Report Study::lockedReport() const {
    if (!hasReport()) {
        throw Refusal(std::string("There is no locked report yet. ") +
                      (isFrozen() ? "Run the study first." : "Freeze the plan, then run it."));
    }
    return parseReport(recordedText(reportFile, recordedHash(reportFile)));
}

std::optional<PackageManifest> Study::manifest() const {
    const auto bytes = readIfPresent(folder_ / manifestFile, manifestFile, limits::planBytes);
    return bytes ? std::optional(fromJson<PackageManifest>(parseJson(viewOf(*bytes), manifestFile), manifestFile))
                 : std::nullopt;
}

Inputs::Locator Study::locator(const std::string& dataFolder) const {
    if (const auto packaged = manifest()) {
        // A package came from elsewhere, so its plan may name nothing outside it.
        return [folder = folder_, dataFolder, entries = packaged->inputs](const std::string& name) {
            const Path entry = entries.contains(name) ? Path(entries.at(name)) : Path(dataFolder) / name;
            return staysInside(entry) ? folder / entry : Path();
        };
    }
    return [data = folder_ / dataFolder](const std::string& name) { return data / name; };
}

void requireOwner(const Study& study, const std::string& name, const std::string& action) {
    requireOwner(study.isFrozen() ? PlanHeading(study.frozenPlan()).owner : "", name, action);
}

void requireOwner(const std::string& owner, const std::string& name, const std::string& action) {
    if (trimmed(name).empty()) {
        throw Refusal("Give your name: the ledger records who acts.");
    }
    if (!owner.empty() && !sameIgnoringCase(owner, name)) {
        throw Refusal(
            fmt::format("Only the owner, {}, may {}; the name given was {}.", inQuotes(owner), action, inQuotes(name)));
    }
}

void requireOpen(const Study& study) {
    if (const Event* ruling = study.finalEvent()) {
        throw Refusal(fmt::format("This study was ruled on {} by {}, and a ruling is final. Start the next question as "
                                  "a new study from this one.",
                                  ruling->time, ruling->by));
    }
}

} // namespace gatehouse
