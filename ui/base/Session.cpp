#include "ui/base/Session.h"

#include "core/catalog/Kinds.h"
#include "core/io/FolderLock.h"
#include "core/io/Sha256.h"
#include "core/report/TradeOffs.h"
#include "core/study/Lifecycle.h"
#include "core/study/Verify.h"

#include <QFileInfo>

namespace gatehouse::ui {
namespace {

bool sameEvents(const Study& a, const Study& b) {
    return std::ranges::equal(a.events(), b.events(), {}, &Event::sha256, &Event::sha256);
}

bool sameState(const Snapshot& a, const Snapshot& b) {
    return a.planText == b.planText && a.kind == b.kind && a.report.has_value() == b.report.has_value() &&
           a.validUntil == b.validUntil && (!a.report || a.report->headline == b.report->headline) &&
           a.study.ledger().faults == b.study.ledger().faults && sameEvents(a.study, b.study);
}

/// Nothing if a write has overtaken the snapshot, whose ledger then says nothing about the files.
std::optional<Problems> locksOf(const Snapshot& snapshot, Job& job) {
    if (snapshot.kind == nullptr) {
        return snapshot.study.ledgerFaults();
    }
    Problems found = checkLocks(*snapshot.kind, snapshot.study, job);
    if (!hasErrors(found)) {
        return found;
    }
    // A writer puts its ledger line in place before its files, so one that is under way must finish first.
    Problems unlockable;
    collectRefusal(unlockable, [&] { const FolderLock free(snapshot.study.folder(), std::chrono::milliseconds(500)); });
    found = checkLocks(*snapshot.kind, snapshot.study, job);
    return sameEvents(Study(snapshot.study.folder()), snapshot.study) ? std::optional(found) : std::nullopt;
}

std::string selectionIn(const Snapshot& snapshot, const std::string& before) {
    const Row* row = snapshot.report ? findNamed(snapshot.report->rows, before) : nullptr;
    row = row == nullptr && snapshot.report ? mostTellingRow(*snapshot.report) : row;
    return row == nullptr ? "" : row->name;
}

} // namespace

SharedSnapshot takeSnapshot(const Path& location) {
    auto snapshot = std::make_shared<Snapshot>(Snapshot{.study = Study(location)});
    const Study& study = snapshot->study;
    Problems damage;
    collectRefusal(damage, [&] { snapshot->planText = study.planOnDisk(); });
    collectRefusal(damage, [&] { snapshot->kind = &kindOf(study); });
    snapshot->planIsFrozen = isTheFrozenPlan(study, snapshot->planText);
    if (study.hasReport() && snapshot->kind != nullptr &&
        collectRefusal(damage, [&] { snapshot->report = shownReport(*snapshot->kind, study); })) {
        snapshot->reportSha256 = study.recordedHash(reportFile);
        // Both from one moment, or a deadline could fall between them.
        const PresentState present = snapshot->kind->presentState(study, *snapshot->report, timeNow());
        snapshot->report->headline = present.headline;
        snapshot->validUntil = present.until;
    }
    return snapshot;
}

Problems notice(const std::string& message) {
    return {{.message = message, .severity = Severity::Note}};
}

Session::Session(SharedSnapshot snapshot, QObject* parent) : QObject(parent), snapshot_(std::move(snapshot)) {
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&debounce_, &QTimer::timeout, this, [this] { action_.busy() ? debounce_.start() : reload(); });
    connect(&action_, &Worker::failed, this, &Session::reportFailure);
    connect(&action_, &Worker::finished, this, &Session::startNext);
    // The wall clock is read each time, since a timer set for the deadline would stand still while a laptop sleeps.
    clock_.setInterval(std::chrono::seconds(1));
    connect(&clock_, &QTimer::timeout, this, [this] {
        if (timeNow() > *snapshot_->validUntil && !loader_.busy() && !action_.busy()) {
            reload();
        }
    });
    for (const Worker* worker : {&loader_, &checker_}) {
        connect(worker, &Worker::failed, this, [this](const Problems& problems) {
            locks_ = problems;
            emit locksChanged();
        });
    }
    selection_ = selectionIn(*snapshot_, "");
    adopt(snapshot_);
}

void Session::request(Action action) {
    if (action_.busy()) {
        emit notified(notice(action.title.toStdString() + " will start when the work in progress has ended."));
        waiting_.push_back(std::move(action));
        return;
    }
    emit actionStarted(action.title);
    action.start();
}

void Session::startNext() {
    if (!waiting_.empty()) {
        Action next = std::move(waiting_.front());
        waiting_.pop_front();
        request(std::move(next));
    }
}

QString Session::waitingInWords() const {
    QStringList titles;
    for (const Action& action : waiting_) {
        titles << action.title;
    }
    return titles.empty() ? "" : titles.join(" and ") + (titles.size() == 1 ? " has" : " have") + " not started.";
}

// What waits may have counted on what failed, and starting it would hide the failure.
void Session::reportFailure(Problems problems) {
    if (!waiting_.empty()) {
        problems.insert(problems.begin(),
                        {.message = waitingInWords().toStdString() + " The work before failed, so ask again."});
        waiting_.clear();
    }
    emit notified(problems);
}

bool Session::isRunAgainAdvised() const {
    return locks_ && !hasErrors(*locks_) && snapshot_->study.finalEvent() == nullptr &&
           (callsFor(*locks_, Remedy::RunAgain) || callsFor(*locks_, Remedy::Recompute));
}

void Session::select(const std::string& row) {
    if (row != selection_) {
        selection_ = row;
        emit selectionChanged();
    }
}

const RowFindings& Session::findingsOn(const std::string& row) const {
    static const RowFindings none;
    return findings_.contains(row) ? findings_.at(row) : none;
}

void Session::setFindings(const std::string& row, RowFindings found) {
    findings_[row] = std::move(found);
    emit findingsChanged();
}

void Session::runStudy() {
    const Kind* kind = snapshot_->kind;
    if (kind == nullptr) {
        return;
    }
    act(
        "Running", [kind, folder = folder()](Job& job) { return run(*kind, folder, job); },
        [this](const RunOutcome& outcome) {
            emit pageWanted(PageId::Table);
            if (!outcome.recorded || !outcome.changes.empty()) {
                emit notified(notice(outcome.recorded
                                         ? fmt::format("Since the last report: {}.", listed(outcome.changes))
                                         : "The report came out the same, so nothing was recorded."));
            }
        });
}

void Session::reload() {
    loader_.start([folder = folder()](Job&) { return takeSnapshot(folder); },
                  [this](const SharedSnapshot& snapshot) { adopt(snapshot); });
}

void Session::adopt(const SharedSnapshot& snapshot) {
    loader_.abandon();
    if (!sameState(*snapshot, *snapshot_)) {
        snapshot_ = snapshot;
        locks_.reset();
        findings_.clear();
        selection_ = selectionIn(*snapshot, selection_);
        emit changed();
        emit selectionChanged();
        emit locksChanged();
    }
    snapshot_->validUntil ? clock_.start() : clock_.stop();
    // Watching starts before hashing, so that no change can fall between the two.
    Problems unreadable;
    collectRefusal(unreadable,
                   [&] { watch(lockedPaths(snapshot->study, snapshot->report ? &*snapshot->report : nullptr)); });
    checker_.start([snapshot](Job& job) { return locksOf(*snapshot, job); },
                   [this](const std::optional<Problems>& found) {
                       if (!found) {
                           reload();
                       } else if (found != locks_) {
                           locks_ = found;
                           emit locksChanged();
                       }
                   });
}

void Session::watch(const std::vector<Path>& paths) {
    QStringList wanted;
    for (Path path : paths) {
        // A file that is absent shows up as a change in the nearest folder that exists.
        while (path.has_relative_path() && !QFileInfo::exists(QString::fromStdString(path.string()))) {
            path = path.parent_path();
        }
        wanted << QString::fromStdString(path.string());
    }
    wanted << QString::fromStdString(folder().string());
    wanted.removeDuplicates();
    wanted.removeIf([watched = watcher_.files() + watcher_.directories()](const QString& path) {
        return path.isEmpty() || watched.contains(path);
    });
    if (!wanted.isEmpty()) {
        watcher_.addPaths(wanted);
    }
}

} // namespace gatehouse::ui
