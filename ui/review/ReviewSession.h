// A review in the window: its decisions, undo, and saving each change off the UI thread.
#pragma once

#include "core/review/ReviewPass.h"
#include "ui/base/Session.h"

#include <QUndoStack>

namespace gatehouse::ui {

class ReviewSession : public QObject {
    Q_OBJECT

public:
    /// `Saved` is reached only once review.json holds every change.
    enum class State { Untouched, Saving, Saved, Failed };
    /// Keystrokes in one field make one step to undo.
    enum class Typing { No, Yes };
    using Changes = ReviewChanges;

    explicit ReviewSession(Session& session, QObject* parent = nullptr);
    /// Saves whatever is still waiting.
    ~ReviewSession() override;

    /// For `Page::refresh`: opens the latest report's review, unless it is the one in hand.
    void refresh();
    /// Drops anything unsaved, and opens review.json again.
    void reload();

    /// The rest need an open review.
    bool isOpen() const { return open_ != nullptr; }
    const ReviewSubject& subject() const { return open_->subject(); }
    /// For a model, which must go on showing it while another is being opened.
    std::shared_ptr<const ReviewSubject> sharedSubject() const { return {open_, &open_->subject()}; }
    const ReviewDecisions& decisions() const { return review_.decisions; }
    const std::vector<DecisionFault>& faults() const { return faults_; }
    Problems faultsInWords(std::size_t most = SIZE_MAX) const;

    /// One undoable step, by candidate. `what` completes "Undo …". It was made `at` that candidate, or else at the
    /// first that it changes.
    void decide(const Changes& changes, const QString& what, Typing typing = Typing::No,
                std::optional<std::size_t> at = {});
    QUndoStack& history() { return history_; }

    State state() const { return state_; }
    /// Whether the review was applied once, and what was applied is now out of date.
    bool isRevised() const;
    /// Why saving failed.
    const Problems& failure() const { return failure_; }
    void retry() { save(); }
    void saveCopy(const Path& file) const;
    /// For `View::unsavedWork`.
    QString unsavedWork() const;

    /// Signs the review with that name, saves it and applies it.
    void finish(const std::string& reviewer);

signals:
    /// There is a new subject, so every position is new.
    void opened();
    /// There is no open review, and this is why.
    void refused(const gatehouse::Problems& problems);
    /// After a decision, an undo or a redo; `candidate` is where it was made.
    void decided(std::size_t candidate);
    void stateChanged();

private:
    class Step;

    void take(const Changes& changes, std::size_t at);
    void save();
    void setState(State state);
    void afterSaving();

    Session& session_;
    std::shared_ptr<OpenReview> open_;
    Review review_;
    std::vector<DecisionFault> faults_;
    QUndoStack history_;
    State state_ = State::Untouched;
    Problems failure_;
    bool saveAgain_ = false; // a change came while another was being saved
    bool finishing_ = false;
    bool faultsShown_ = false; // the banner lists the faults, and follows them until they are mended
    QFileSystemWatcher watcher_;
    Debounce debounce_{std::chrono::milliseconds(100)}; // an editor's save is several events in a row
    Worker opener_{nullptr};
    std::unique_ptr<Worker> saver_ = std::make_unique<Worker>(nullptr);
};

} // namespace gatehouse::ui
