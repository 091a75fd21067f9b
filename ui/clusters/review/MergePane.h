// Choosing what to merge a candidate into, with the other's members beside its own.
#pragma once

#include "core/clusters/review/ClusterReview.h"
#include "ui/base/Controls.h"
#include "ui/clusters/parts/MemberList.h"

namespace gatehouse::ui {

class MergePane : public QFrame {
public:
    /// `closed` gets the chosen candidate, or nothing.
    explicit MergePane(std::function<void(std::optional<std::size_t>)> closed);

    /// Offers the likely duplicates, and then everything that is kept. False if there is nothing to offer.
    /// `decisions` must stay as they are while it is open.
    bool open(std::shared_ptr<const clusters::ClusterReview> review, const ReviewDecisions& decisions,
              std::size_t candidate);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showTarget();

    std::function<void(std::optional<std::size_t>)> closed_;
    std::shared_ptr<const clusters::ClusterReview> review_;
    const ReviewDecisions* decisions_ = nullptr;
    std::vector<std::size_t> targets_;
    QListWidget* list_ = new QListWidget;
    MemberList* members_ = new MemberList("mergeMembers", MemberList::Cursor::None, 0);
};

} // namespace gatehouse::ui
