// The one way to change a study: under its lock, a ledger line and its files together or not at all.
#pragma once

#include "core/io/FolderLock.h"
#include "core/io/Time.h"
#include "core/ledger/Study.h"

#include <memory>

namespace gatehouse {

struct Output {
    enum class Mode {
        /// Written, hashed in the ledger and copied to the kept folder.
        Recorded,
        /// Hashed and copied, but the file is the user's and stays as it is.
        CopyOnly,
        /// Written with the rest, but not in the ledger: a page to read, a form to fill in, a secret.
        Loose
    };

    std::string name; // relative to the study
    std::string bytes;
    Mode mode = Mode::Recorded;
};

/// A file that lies in the kept folder alone, under a name that holds its hash, so that clones never differ over it.
Output keptOutput(const std::string& name, std::string bytes);

class StudyWriter {
public:
    /// Locks the study and reads it afresh. Refuses if another program holds it, or its ledger is damaged.
    explicit StudyWriter(const Path& location);

    const Study& study() const { return study_; }

    /// Fills in the event's files, time and version, and returns it as recorded.
    Event commit(Event event, const std::vector<Output>& outputs, Time time = timeNow());

private:
    Study study_;
    std::unique_ptr<FolderLock> lock_;
};

/// Refuses if another program holds the lock for long.
std::unique_ptr<FolderLock> lockStudy(const Path& folder);
/// Completes or discards a commit that was cut short, unless its writer is still at work.
void finishInterruptedWrite(const Path& folder);

/// Makes a study's folder with these files, whole or not at all. Refuses a folder that already holds anything.
void createStudy(const Path& folder, const std::function<void(const Path& staging)>& fill);

} // namespace gatehouse
