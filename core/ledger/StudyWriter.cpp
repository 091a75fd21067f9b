// A commit stages its files in .pending/, replaces the ledger, and then moves the files into place. Replacing the
// ledger is the moment at which it happens: after a crash, the ledger's last line says whether to finish or discard.
#include "core/ledger/StudyWriter.h"

#include "core/io/Build.h"
#include "core/io/Sha256.h"
#include "core/ledger/KeptCopies.h"

#include <QTemporaryDir>

namespace gatehouse {
namespace {

constexpr const char* pendingFolder = ".pending";
constexpr const char* pendingList = "files.json";

struct PendingFiles {
    /// The hash of the ledger's line that they belong to.
    std::string event;
    Names files;

    void jsonFields(auto& field) {
        field("event", event);
        field("files", files);
    }
};

QByteArray ledgerBytes(const Path& folder) {
    return readIfPresent(folder / ledgerFile, ledgerFile).value_or(QByteArray());
}

void settlePending(const Path& folder) {
    const Path pending = folder / pendingFolder;
    std::error_code error;
    if (const auto bytes = readIfPresent(pending / pendingList, pendingList)) {
        const auto list = fromJson<PendingFiles>(parseJson(viewOf(*bytes), pendingList), pendingList);
        const Ledger ledger = Ledger::parse(viewOf(ledgerBytes(folder)));
        if (!ledger.events.empty() && ledger.events.back().sha256 == list.event) {
            std::size_t number = 0;
            for (const std::string& name : list.files) {
                const Path staged = pending / std::to_string(number++);
                if (staysInside(name) && std::filesystem::exists(staged, error)) {
                    moveFile(staged, folder / name);
                }
            }
        }
    }
    std::filesystem::remove_all(pending, error);
}

} // namespace

Output keptOutput(const std::string& name, std::string bytes) {
    std::string kept = keptName(name, sha256(bytes));
    return {std::move(kept), std::move(bytes), Output::Mode::CopyOnly};
}

std::unique_ptr<FolderLock> lockStudy(const Path& folder) {
    auto lock = std::make_unique<FolderLock>(folder, std::chrono::seconds(2));
    if (!lock->isHeld()) {
        throw Refusal(folder.string(),
                      "another window or command is changing this study. Try again when it has finished.");
    }
    settlePending(folder);
    return lock;
}

StudyWriter::StudyWriter(const Path& location) : study_(location), lock_(lockStudy(study_.folder())) {
    study_ = Study(study_.folder());
    refuseOnErrors(study_.ledgerFaults());
}

Event StudyWriter::commit(Event event, const std::vector<Output>& outputs, Time time) {
    const Path& folder = study_.folder();
    const Path pending = folder / pendingFolder;
    try {
        Names staged;
        const auto stage = [&](const std::string& name, std::string_view bytes) {
            writeFile(pending / std::to_string(staged.size()), bytes);
            staged.push_back(name);
        };
        for (const Output& output : outputs) {
            if (std::filesystem::is_directory(folder / output.name)) {
                throw Refusal(output.name, "is a folder, where this file must be written. Move it away.");
            }
            if (output.mode != Output::Mode::Loose) {
                const std::string& hash = event.files[output.name] = sha256(output.bytes);
                const auto changes = KeptCopies(study_).changesFor(output, hash);
                changes ? stage(keptChangesName(output.name, hash), *changes)
                        : stage(keptName(output.name, hash), output.bytes);
            }
            if (output.mode != Output::Mode::CopyOnly) {
                stage(output.name, output.bytes);
            }
        }
        event.time = isoTime(time);
        event.version = programBuild();
        const std::string line = study_.ledger_.lineFor(event);
        writeFile(pending / pendingList, compactJson(PendingFiles{event.sha256, staged}));
        const std::string earlier = ledgerBytes(folder).toStdString();
        // The lock keeps out other copies of Gatehouse, but not git or a folder's synchronisation.
        if (!std::ranges::equal(Ledger::parse(earlier).events, study_.events(), {}, &Event::sha256, &Event::sha256)) {
            throw Refusal(ledgerFile, "was changed by another program meanwhile, so nothing was recorded. Try again.");
        }
        writeFile(pending / ledgerFile, earlier + (earlier.empty() || earlier.ends_with('\n') ? "" : "\n") + line);
        moveFile(pending / ledgerFile, folder / ledgerFile);
    } catch (...) {
        settlePending(folder);
        throw;
    }
    study_.ledger_.events.push_back(event);
    settlePending(folder);
    return event;
}

void finishInterruptedWrite(const Path& folder) {
    std::error_code error;
    if (std::filesystem::exists(folder / pendingFolder, error)) {
        if (const FolderLock lock(folder, {}); lock.isHeld()) {
            settlePending(folder);
        }
    }
}

void createStudy(const Path& folder, const std::function<void(const Path& staging)>& fill) {
    std::error_code error;
    Path target = std::filesystem::weakly_canonical(std::filesystem::absolute(folder), error);
    target = target.has_filename() ? target : target.parent_path();
    const bool exists = std::filesystem::exists(target, error);
    if (exists && !(std::filesystem::is_directory(target, error) && std::filesystem::is_empty(target, error))) {
        throw Refusal(folder.string(), "already holds something. Choose a new or empty folder.");
    }
    std::filesystem::create_directories(target.parent_path(), error);
    const QTemporaryDir beside(QString::fromStdString((target.parent_path() / ".new-study").string()));
    if (!beside.isValid()) {
        throw Refusal(folder.string(), fmt::format("cannot be made ({}).", beside.errorString().toStdString()));
    }
    const Path staging = Path(beside.path().toStdString()) / "study";
    fill(staging);
    if (!exists) {
        moveFile(staging, target);
        return;
    }
    // Replacing the empty folder would strand a shell that stands in it.
    std::vector<Path> entries(std::filesystem::directory_iterator(staging), {});
    // The plan goes last: without its ledger it would pass for a study that has seen nothing.
    std::ranges::partition(entries, [](const Path& entry) { return entry.filename() != planFile; });
    for (const Path& entry : entries) {
        moveFile(entry, target / entry.filename());
    }
}

} // namespace gatehouse
