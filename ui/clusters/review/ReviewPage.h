// Turning candidates into situations: keep and name, reject, merge and drop members, all by key and undoable.
#pragma once

#include "ui/base/Page.h"
#include "ui/clusters/parts/EntryField.h"
#include "ui/clusters/parts/KeyButton.h"
#include "ui/clusters/review/MergePane.h"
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

private:
    std::size_t current() const { return static_cast<std::size_t>(list_->currentRow()); }
    QWidget* centre();
    QWidget* panel();
    QWidget* meter();

    void showReview();
    void showCandidate();
    void showDecisions();
    void goTo(std::size_t candidate);
    void advance();
    void change(const QString& what, const std::function<void(ReviewDecision&)>& edit,
                ReviewSession::Typing typing = ReviewSession::Typing::No);
    void keep();
    void reject(const std::string& reason);
    void chooseMerge();
    void merge(std::optional<std::size_t> into);
    void toggleDrop();
    bool actOnPlainKey(const QKeyEvent& event);

    ReviewSession* desk_;
    std::shared_ptr<const clusters::ClusterReview> review_;
    QListWidget* list_ = new QListWidget;
    QLabel* title_ = label({}, "title", "candidateId");
    QLabel* verdict_ = label();
    QLabel* facts_ = paragraph({}, "muted", "candidateFacts");
    QLabel* hints_ = paragraph({}, "warn", "candidateHints");
    MemberList* members_ = new MemberList("reviewMembers", MemberList::Cursor::Shown, 1);
    MergePane* mergePane_;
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
