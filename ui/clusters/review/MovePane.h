// Ticking texts and choosing where they go. Splitting, moving, adding neighbours and a lasso are all this one step.
#pragma once

#include "ui/clusters/review/EntryList.h"

#include <map>
#include <set>

namespace gatehouse::ui {

class MovePane : public QFrame {
public:
    struct Move {
        Indexes items;
        /// One past the last entry is a new situation.
        std::size_t target = 0;
        /// For a new one; may be empty.
        std::string name;
    };

    /// `closed` gets the move, or nothing. The decisions must stay as they are while the pane is open.
    MovePane(const ReviewSession& desk, std::function<void(const std::optional<Move>&)> closed);

    /// With one of the two groups that the entry's texts fall into ticked.
    void openToSplit(std::size_t entry);
    void openToMove(std::size_t entry, std::uint32_t item);
    void openToAdd(std::size_t entry);
    void openToPlace(const Indexes& items);
    void dismiss();
    /// False for texts that were picked on another page.
    bool hasEntry() const { return entry_.has_value(); }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const QString& title, const QString& advice, std::optional<std::size_t> entry, bool adding);
    Indexes textsOfEntry() const;
    void findNeighbours();
    void findTargets(int preferred);
    void showTexts(Indexes items);
    void showTargets();
    void toggle(int position);
    void toggleAll();
    void showTicks();
    void confirmMove();

    const ReviewSession& desk_;
    std::function<void(const std::optional<Move>&)> closed_;
    std::shared_ptr<const clusters::ClusterReview> review_;
    std::optional<std::size_t> entry_;
    bool adding_ = false;
    Indexes items_;
    std::set<std::uint32_t> ticked_;
    /// For texts that were picked on another page: the title of a situation that each would leave.
    std::map<std::uint32_t, QString> homes_;
    /// The nearest first; and those of them that are listed.
    std::vector<std::size_t> nearest_;
    std::vector<std::size_t> targets_;
    QLabel* title_ = label({}, "heading", "moveTitle");
    QLabel* advice_ = paragraph({}, "muted", "moveAdvice");
    QLabel* count_ = label({}, "muted", "moveCount");
    EntryField* textSearch_ = new EntryField("Only texts that contain…", "searchNeighbours");
    EntryField* targetSearch_ = new EntryField("Find one, or name a new one", "searchTargets");
    QListWidget* texts_ = new QListWidget;
    QListWidget* targetList_ = new QListWidget;
    QWidget* targetSide_;
    QPushButton* confirm_ = button({}, "confirmMove", "primary");
    Worker finder_{nullptr};
};

} // namespace gatehouse::ui
