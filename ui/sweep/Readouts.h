// What a sweep's pages share: the locked inputs, read once, and the intervals of the rows that were looked at.
#pragma once

#include "core/sweep/readouts/ItemTexts.h"
#include "core/sweep/readouts/Uncertainty.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

/// Read by the first job that needs it, while any other waits.
class LazySweep {
public:
    explicit LazySweep(SharedSnapshot snapshot) : snapshot_(std::move(snapshot)) {}

    const sweep::LockedSweep& get(Job& job);
    const sweep::ItemTextReader& texts(Job& job);
    bool isOf(const SharedSnapshot& snapshot) const { return snapshot == snapshot_; }

private:
    std::unique_lock<std::timed_mutex> awaitTurn(const Job& job);

    SharedSnapshot snapshot_;
    std::timed_mutex mutex_;
    std::optional<sweep::LockedSweep> sweep_;
    std::optional<sweep::ItemTextReader> texts_;
};

/// Resamples the selected row in the background, and then the table's first rows, for the session's findings. What is
/// on screen comes first, and all other slices after that.
class Readouts : public QObject {
    Q_OBJECT

public:
    /// Made on first use, and owned by the session.
    static Readouts& of(Session& session);

    /// Of the session's present snapshot, even for a page that hears of a change first.
    const std::shared_ptr<LazySweep>& sweep();
    /// Null until it is worked out.
    const sweep::Uncertainty* uncertaintyOf(const std::string& row) const {
        return known_.contains(row) ? &known_.at(row) : nullptr;
    }
    /// The selected row's, once it has these cells, which are resampled before anything else.
    const sweep::Uncertainty* uncertaintyOn(const Names& cells);
    /// What to show in its place: the progress, or why it failed.
    const QString& status() const { return status_; }

signals:
    void updated();

private:
    explicit Readouts(Session& session);
    struct Task {
        std::string row;
        /// Nothing for all of them.
        std::optional<std::set<ValueScope>> slices;

        bool operator==(const Task&) const = default;
    };

    std::optional<Task> nextTask() const;
    void resample();
    void setStatus(const QString& status);

    Session& session_;
    std::shared_ptr<LazySweep> sweep_;
    std::map<std::string, sweep::Uncertainty> known_;
    std::set<ValueScope> shownSlices_;
    std::optional<Task> underWay_;
    QString status_;
    Debounce debounce_{std::chrono::milliseconds(60)}; // arrowing down the table should not start a job for each row
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
