// One open study: its latest state on disk, the selection that all pages share, and the action in progress.
#pragma once

#include "core/report/Change.h"
#include "core/study/Kind.h"
#include "ui/base/Debounce.h"
#include "ui/base/PageId.h"
#include "ui/base/Worker.h"

#include <QFileSystemWatcher>

#include <deque>

namespace gatehouse::ui {

/// The study at one moment. It never changes, so jobs can share it.
struct Snapshot {
    Study study;
    /// Null while a draft does not say which kind it is.
    const Kind* kind = nullptr;
    std::string planText;
    /// Whether plan.json is the frozen plan.
    bool planIsFrozen = false;
    std::optional<Report> report;
    std::string reportSha256;
    /// The moment after which the report's headline no longer holds.
    std::optional<Time> validUntil;

    /// Whether the frozen plan has no report yet.
    bool needsRun() const {
        return study.isFrozen() && (!report || report->planSha256 != study.recordedHash(planFile));
    }
};

using SharedSnapshot = std::shared_ptr<const Snapshot>;

/// Refuses a folder that is no study. Damage to its files is left for the lock check to name.
SharedSnapshot takeSnapshot(const Path& location);

class Session : public QObject {
    Q_OBJECT

public:
    Session(SharedSnapshot snapshot, QObject* parent);

    const SharedSnapshot& snapshot() const { return snapshot_; }
    const Path& folder() const { return snapshot_->study.folder(); }
    /// What the last check of the hashes found; nothing until it has run.
    const std::optional<Problems>& locks() const { return locks_; }

    /// Whether that check found nothing broken, and asks for a new run.
    bool isRunAgainAdvised() const;

    /// The name of the selected row.
    const std::string& selection() const { return selection_; }
    void select(const std::string& row);

    /// Does something that the user asked for, with progress and Cancel, once earlier actions have ended. Then reads
    /// the study again, and calls `done` with the result. A refusal goes to the banner, and calls off those that wait.
    template <typename Work, typename Done>
    void act(const QString& title, Work work, Done done) {
        auto job = [work = std::move(work), folder = folder()](Job& running) mutable {
            auto result = work(running);
            return std::pair(std::move(result), takeSnapshot(folder));
        };
        auto finish = [this, done = std::move(done)](auto&& outcome) mutable {
            adopt(outcome.second);
            done(std::move(outcome.first));
        };
        request({title, [this, job = std::move(job), finish = std::move(finish)]() mutable {
                     action_.start(std::move(job), std::move(finish));
                 }});
    }
    /// A sentence on the actions that wait; empty if none does.
    QString waitingInWords() const;

    /// What the kind has found out about a row since the report was locked; empty if nothing.
    const RowFindings& findingsOn(const std::string& row) const;
    void setFindings(const std::string& row, RowFindings found);

    Worker& action() { return action_; }

    /// Computes and locks the report.
    void runStudy();
    void reload();

signals:
    /// The ledger, the plan or the report is new.
    void changed();
    void locksChanged();
    void selectionChanged();
    void findingsChanged();
    void actionStarted(const QString& title);

    // Pages emit these to ask something of the shell.
    void notified(const gatehouse::Problems& problems);
    void pageWanted(PageId page);
    /// `found` is the JSON of what it should take up, as in `NextRequest`.
    void nextStudyWanted(const std::string& found = "");

private:
    struct Action {
        QString title;
        std::function<void()> start;
    };

    void request(Action action);
    void startNext();
    void reportFailure(Problems problems);
    void adopt(const SharedSnapshot& snapshot);
    void watch(const std::vector<Path>& paths);

    SharedSnapshot snapshot_;
    std::optional<Problems> locks_;
    std::string selection_;
    std::map<std::string, RowFindings> findings_;
    QFileSystemWatcher watcher_;
    Debounce debounce_{std::chrono::milliseconds(60)}; // a save is several events in a row
    QTimer clock_;
    std::deque<Action> waiting_;
    Worker action_{nullptr};
    Worker loader_{nullptr};
    Worker checker_{nullptr};
};

/// A message for `Session::notified` that reports no fault.
Problems notice(const std::string& message);

} // namespace gatehouse::ui
