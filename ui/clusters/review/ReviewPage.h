// Turning candidates into situations: keep and name, reject, merge, split and move texts, all by key and undoable.
#pragma once

#include "core/clusters/review/Edits.h"
#include "ui/base/Page.h"
#include "ui/clusters/parts/EntryField.h"
#include "ui/clusters/parts/KeyButton.h"
#include "ui/clusters/review/MergePane.h"
#include "ui/clusters/review/MovePane.h"
#include "ui/review/ReviewFooter.h"
#include "ui/review/ReviewSession.h"
#include "ui/widgets/EmptyState.h"

#include <QProgressBar>

namespace gatehouse::ui {

class ReviewPage : public Page {
public:
    explicit ReviewPage(Session& session);

    void refresh() override;
    QString unsavedWork() const override { return desk_->unsavedWork(); }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    bool isReady() const { return desk_->isOpen() && current_ < desk_->decisions().size(); }
    bool isOwnEntry() const { return current_ >= review_->candidates().size(); }
    QString currentId() const { return qs(idAt(*review_, desk_->decisions(), current_)); }
    QWidget* centre();
    QWidget* panel();
    QWidget* meter();

    void showReview();
    void showEntry(std::size_t entry);
    void showTexts();
    void showFirstMatch();
    void showDecision();
    void showMeter();
    void followDecision(std::size_t entry);
    void closePanes();
    void goTo(std::size_t entry);
    void step(int by);
    void advance();
    void change(const QString& what, const std::function<void(ReviewDecision&)>& edit,
                ReviewSession::Typing typing = ReviewSession::Typing::No);
    void keep();
    void reject(const std::string& reason);
    void chooseMerge();
    void merge(std::optional<std::size_t> into);
    void toggleDrop();
    /// The move pane takes the place of the texts and the panel.
    void makeRoomToMove();
    void split();
    void moveText();
    void addNeighbours();
    void takeOffer();
    void finishMove(const std::optional<MovePane::Move>& move);
    bool actOnPlainKey(const QKeyEvent& event);

    ReviewSession* desk_;
    std::shared_ptr<const clusters::ClusterReview> review_;
    std::size_t current_ = 0;
    /// Outlasts the decisions, so that an entry of the reviewer's own is found again when the review is reopened.
    std::string currentOwnId_;
    /// The session's selection as this page last saw it. Every new line in the ledger announces it again.
    std::string selection_ = session().selection();
    /// The lines of `members_`.
    std::vector<clusters::EntryText> texts_;
    EntryList* list_;
    QLabel* title_ = label({}, "title", "candidateId");
    QLabel* verdict_ = label();
    QLabel* keywords_ = paragraph({}, "", "candidateKeywords");
    QLabel* facts_ = paragraph({}, "muted", "candidateFacts");
    QLabel* hints_ = paragraph({}, "warn", "candidateHints");
    MemberList* members_ = new MemberList("reviewMembers", MemberList::Cursor::Shown, 1);
    MergePane* mergePane_;
    MovePane* movePane_;
    QWidget* centre_ = nullptr;
    QWidget* panel_ = nullptr;
    ReviewFooter* footer_ = nullptr;
    KeyButton* keep_ = new KeyButton("K", "Keep", "keep");
    KeyButton* merge_ = new KeyButton("M", "Merge into…", "merge");
    std::vector<KeyButton*> rejects_;
    EntryField* name_ = new EntryField("Name the situation", "situationName");
    EntryField* note_ = new EntryField("Note", "situationNote");
    QLabel* sufficiency_ = paragraph({}, "", "sufficiency");
    QProgressBar* bar_ = new QProgressBar;
    EmptyState* empty_;
};

} // namespace gatehouse::ui
