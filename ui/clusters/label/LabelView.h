// Where a reader spends hours: one cluster, the scale, and a key for everything.
#pragma once

#include "ui/clusters/label/LabelFooter.h"
#include "ui/clusters/parts/EntryField.h"
#include "ui/clusters/parts/KeyButton.h"
#include "ui/clusters/parts/MemberList.h"

namespace gatehouse::ui {

class LabelView : public QWidget {
public:
    /// `finishText` names the host's next step.
    LabelView(Assignment assignment, const QString& finishText);
    ~LabelView() override;

    LabelSession& labelling() { return labelling_; }
    LabelFooter& footer() { return *footer_; }
    /// `leave` runs once every label is on disk, and not at all if saving fails. The reader's name leads there, and so
    /// does the finish button unless it is given a task of its own.
    void onLeaving(const std::function<void()>& leave, const std::function<void()>& finish = {});
    QString unsavedWork() const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* header();
    QWidget* panel();
    QString placeKey() const;

    void goTo(std::size_t position);
    void step(int by);
    void advance();
    /// The next cluster that has no label, is flagged or lacks its name.
    void goToLooseEnd();
    std::vector<std::size_t> markMatches();
    void goToNextMatch();
    void showLabel();
    void give(int value);
    void change(const std::function<void(clusters::Label&)>& edit, LabelSession::Typing typing);
    bool actOnPlainKey(const QKeyEvent& event);

    LabelSession labelling_;
    std::size_t position_ = 0;
    bool wasComplete_ = false;
    std::function<void()> afterSaving_;

    MemberList* members_ = new MemberList("members", MemberList::Cursor::None, 2);
    QLabel* id_ = label({}, "title", "clusterId");
    QLabel* place_ = label({}, "muted", "clusterPlace");
    QLabel* found_ = label({}, "muted", "found");
    EntryField* search_ = new EntryField("Search the sheet", "search");
    QPushButton* reader_ = button({}, "reader");
    QLabel* given_ = paragraph({}, "", "givenLabels");
    QWidget* givenCard_ = nullptr;
    std::array<KeyButton*, clusters::highestLabel + 1> scale_{};
    NameEntry* name_ = new NameEntry("Name it", "clusterName");
    EntryField* note_ = new EntryField("Note", "clusterNote");
    QPushButton* flag_ = button("Flag", "flag");
    QPushButton* finish_;
    SheetOverview* overview_;
    LabelFooter* footer_;
};

} // namespace gatehouse::ui
