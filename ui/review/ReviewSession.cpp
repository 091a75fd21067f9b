#include "ui/review/ReviewSession.h"

#include "ui/base/Controls.h"

#include <QFileInfo>
#include <QUndoCommand>

namespace gatehouse::ui {

class ReviewSession::Step final : public QUndoCommand {
public:
    Step(ReviewSession& owner, Changes before, Changes after, const QString& what, Typing typing, std::size_t at)
        : QUndoCommand(what), owner_(owner), before_(std::move(before)), after_(std::move(after)), typing_(typing),
          at_(at) {}

    void undo() override { owner_.take(before_, at_); }
    void redo() override { owner_.take(after_, at_); }
    int id() const override { return typing_ == Typing::Yes ? 0 : -1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = dynamic_cast<const Step&>(*command);
        const bool continues = next.text() == text() && next.before_ == after_;
        if (continues) {
            after_ = next.after_;
        }
        return continues;
    }

private:
    ReviewSession& owner_;
    Changes before_;
    Changes after_;
    Typing typing_;
    std::size_t at_;
};

ReviewSession::ReviewSession(Session& session, QObject* parent) : QObject(parent), session_(session) {
    watcher_.addPath(qs(session.folder().string()));
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&debounce_, &QTimer::timeout, this, &ReviewSession::refresh);
    connect(&session, &Session::locksChanged, this, &ReviewSession::stateChanged);
    connect(&opener_, &Worker::failed, this, &ReviewSession::refused);
    connect(saver_.get(), &Worker::failed, this, [this](const Problems& problems) {
        failure_ = problems;
        saveAgain_ = finishing_ = false;
        setState(State::Failed);
    });
}

ReviewSession::~ReviewSession() {
    saver_.reset();
    if (saveAgain_) {
        collectRefusal(failure_, [this] { open_->save(review_); });
    }
}

void ReviewSession::refresh() {
    if (const QString form = qs((session_.folder() / reviewFormFile).string());
        QFileInfo::exists(form) && !watcher_.files().contains(form)) {
        watcher_.addPath(form);
    }
    // Decisions in hand are never dropped: once they are saved, this runs again and carries them over.
    if (state_ == State::Saving || state_ == State::Failed || !session_.snapshot()->report) {
        return;
    }
    if (isOpen() && open_->isGone() && review_.decisions != proposedReview(subject()).decisions) {
        failure_ = {
            {reviewFormFile, "is gone, so your decisions are only in this window. Try again to write it anew."}};
        setState(State::Failed);
        return;
    }
    bool current = false;
    Problems unreadable; // opening it again names the cause
    collectRefusal(unreadable, [&] {
        current = isOpen() && open_->reportSha256() == session_.snapshot()->reportSha256 && !open_->changedOnDisk();
        if (const std::string backup = state_ == State::Saved ? open_->backUpIfReplaced() : ""; !backup.empty()) {
            emit session_.notified(notice(
                fmt::format("Another program changed review.json. Your decisions from before are in {}.", backup)));
        }
    });
    if (!current) {
        reload();
    }
}

void ReviewSession::reload() {
    open_.reset();
    history_.clear();
    setState(State::Untouched);
    opener_.start(
        [snapshot = session_.snapshot()](Job& job) {
            // The ledger is read afresh, since the package may be newer than the snapshot.
            return std::make_shared<OpenReview>(*snapshot->kind, Study(snapshot->study.folder()), job);
        },
        [this](const std::shared_ptr<OpenReview>& open) {
            if (open->reportSha256() != session_.snapshot()->reportSha256) {
                session_.reload(); // the page must never show one report and decide on another
                return;
            }
            open_ = open;
            review_ = open->start().review;
            faults_ = decisionFaults(subject(), review_.decisions);
            emit opened();
            if (const Problems warnings = warningsAbout(open->start()); !warnings.empty()) {
                emit session_.notified(warnings);
            } else if (open->wasStale() && open->start().carried > 0) {
                emit session_.notified(notice(fmt::format("Carried over {} from an earlier report.",
                                                          counted(open->start().carried, "decision"))));
            }
        });
}

void ReviewSession::decide(const Changes& changes, const QString& what, Typing typing, std::optional<std::size_t> at) {
    if (!isOpen()) {
        return;
    }
    Changes before;
    for (const auto& [candidate, decision] : changes) {
        before.emplace(candidate,
                       candidate < review_.decisions.size() ? review_.decisions[candidate] : ReviewDecision{});
    }
    if (before != changes) {
        history_.push(new Step(*this, std::move(before), changes, what, typing, at.value_or(changes.begin()->first)));
    }
}

void ReviewSession::take(const Changes& changes, std::size_t at) {
    applyChanges(subject(), changes, review_.decisions);
    faults_ = decisionFaults(subject(), review_.decisions);
    if (faultsShown_) {
        faultsShown_ = !faults_.empty();
        emit session_.notified(faultsInWords());
    }
    save();
    emit decided(at);
}

void ReviewSession::save() {
    saveAgain_ = saver_->busy();
    if (!saveAgain_) {
        saver_->start([open = open_, review = review_](Job&) { open->save(review); }, [this] { afterSaving(); });
    }
    setState(State::Saving);
}

void ReviewSession::afterSaving() {
    if (saveAgain_) {
        save();
        return;
    }
    setState(State::Saved);
    if (std::exchange(finishing_, false)) {
        session_.act(
            "Applying the review",
            [kind = session_.snapshot()->kind, folder = session_.folder()](Job& job) {
                return applyReview(*kind, folder, job);
            },
            [session = &session_](const AppliedReview& applied) {
                emit session->notified(notice(
                    fmt::format("{} It is in {}.", applied.summary, (session->folder() / applied.file).string())));
            });
    }
    debounce_.start();
}

void ReviewSession::setState(State state) {
    state_ = state;
    emit stateChanged();
}

Problems ReviewSession::faultsInWords(std::size_t most) const {
    Problems problems;
    Names undecided;
    for (const DecisionFault& fault : std::span(faults_).first(isOpen() ? std::min(most, faults_.size()) : 0)) {
        const std::string& id = idAt(subject(), review_.decisions, fault.candidate);
        if (fault.key == "action") {
            undecided.push_back(id);
        } else {
            problems.push_back({.message = id + " " + fault.message});
        }
    }
    if (!undecided.empty()) { // in one line, or they would crowd out the rest
        problems.insert(problems.begin(), {.message = fmt::format("{} {} a decision.", listed(undecided),
                                                                  undecided.size() == 1 ? "needs" : "need")});
    }
    return problems;
}

bool ReviewSession::isRevised() const {
    return session_.locks() && std::ranges::count(*session_.locks(), reviewFormFile, &Problem::file) > 0;
}

void ReviewSession::saveCopy(const Path& file) const {
    writeFile(file, open_->textFor(review_));
}

QString ReviewSession::unsavedWork() const {
    return state_ == State::Failed ? "Your latest review decisions could not be saved." : "";
}

void ReviewSession::finish(const std::string& reviewer) {
    if (isOpen() && !faults_.empty()) {
        faultsShown_ = true;
        emit session_.notified(faultsInWords());
    } else if (isOpen()) {
        review_.reviewer = trimmed(reviewer);
        finishing_ = true;
        save();
    }
}

} // namespace gatehouse::ui
