// The texts that were picked on the map, a hundred at a time, and what can be done with them.
#pragma once

#include "ui/base/Controls.h"
#include "ui/clusters/corpus/MapView.h"
#include "ui/clusters/parts/MemberList.h"

namespace gatehouse::ui {

class PickedPane : public QWidget {
public:
    PickedPane();

    /// Without a title, it says how to pick some.
    void present(const MapContent& content, clusters::PickedTexts picked);
    const clusters::PickedTexts& picked() const { return picked_; }
    void focusTexts() { list_->setFocus(); }

    std::function<void(std::uint32_t item)> read;
    std::function<void(std::uint32_t item)> neighboursWanted;
    std::function<void()> situationWanted;

private:
    void list(std::size_t count);
    QString captionAt(std::size_t position) const;

    MapContent content_;
    clusters::PickedTexts picked_;
    QLabel* title_ = paragraph({}, "heading", "pickedTitle");
    QLabel* keywords_ = paragraph({}, "muted", "pickedKeywords");
    MemberList* list_ = new MemberList("pickedTexts", MemberList::Cursor::Shown, 0);
    QPushButton* more_ = button("List more", "moreTexts");
    QPushButton* nearest_ = button("Nearest", "nearest");
    QPushButton* add_ = button("Add to a situation…", "addToSituation");
    QWidget* footer_;
};

} // namespace gatehouse::ui
