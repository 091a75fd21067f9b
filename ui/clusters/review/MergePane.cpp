#include "ui/clusters/review/MergePane.h"

#include "core/clusters/corpus/Central.h"
#include "core/clusters/review/Hints.h"
#include "ui/base/Keys.h"
#include "ui/clusters/review/EntryList.h"

#include <QKeyEvent>

namespace gatehouse::ui {

MergePane::MergePane(std::function<void(std::optional<std::size_t>)> closed) : closed_(std::move(closed)) {
    setObjectName("mergePane");
    nameControl(list_, "mergeTargets", "Merge into");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(124);
    setRole(list_, "list");
    QPushButton* merge = button("Merge", "confirmMerge", "primary");
    QPushButton* cancel = button("Cancel", "cancelMerge");
    merge->setToolTip("Enter");
    cancel->setToolTip("Esc");
    QVBoxLayout* layout =
        column({framed(row({label("Merge into", "heading"), nullptr, cancel, merge}), "header", {14, 8, 10, 8}),
                framed(column({list_}), "header", {0, 0, 0, 1}), growing(members_)},
               0);
    layout->setContentsMargins(1, 0, 0, 0);
    setLayout(layout);
    connect(list_, &QListWidget::currentRowChanged, this, &MergePane::showTarget);
    connect(merge, &QPushButton::clicked, this, [this] { closed_(targets_.at(list_->currentRow())); });
    connect(cancel, &QPushButton::clicked, this, [this] { closed_(std::nullopt); });
    hide();
}

bool MergePane::open(std::shared_ptr<const clusters::ClusterReview> review, const ReviewDecisions& decisions,
                     std::size_t candidate) {
    list_->setCurrentRow(-1);
    list_->clear();
    review_ = std::move(review);
    targets_.clear();
    decisions_ = &decisions;
    for (const clusters::Likeness& target : clusters::mergeTargetsOf(*review_, candidate, decisions)) {
        targets_.push_back(target.other);
        list_->addItem(qs(idAt(*review_, decisions, target.other)) + "   " +
                       entryTitle(*review_, decisions, target.other) +
                       qs(target.why.empty() ? "" : "   (" + target.why + ")"));
    }
    setVisible(!targets_.empty());
    list_->setCurrentRow(0);
    list_->setFocus();
    return !targets_.empty();
}

void MergePane::showTarget() {
    if (list_->currentRow() >= 0) {
        const std::size_t target = targets_.at(list_->currentRow());
        const Indexes members = review_->membersOf(review_->partsWith(target, *decisions_), *decisions_);
        members_->present(shownMembers(review_->items(), clusters::centralFirst(review_->vectors(), members)));
        members_->highlight(qs(review_->facts(target).dominantWord), MemberList::Match::WholeWord);
    }
}

void MergePane::keyPressEvent(QKeyEvent* event) {
    if (isEnter(*event)) {
        closed_(targets_.at(list_->currentRow()));
    } else if (event->key() == Qt::Key_Escape) {
        closed_(std::nullopt);
    }
}

} // namespace gatehouse::ui
