#include "ui/clusters/corpus/PickedPane.h"

#include "ui/base/Keys.h"

namespace gatehouse::ui {
namespace {

constexpr std::size_t textsAtATime = 100;

} // namespace

PickedPane::PickedPane() : footer_(framed(row({nearest_, more_, nullptr, add_}, 6), "footer", {12, 7, 12, 7})) {
    setLayout(column({framed(column({title_, keywords_}, 2), "surface", {22, 10, 12, 6}), growing(list_), footer_}, 0));
    list_->setAccessibleName("The picked texts");
    nearest_->setToolTip("List the texts that are most like the marked one (Enter)");
    const auto withCurrent = [this](const std::function<void(std::uint32_t)>& act) {
        if (const int position = list_->currentRow(); position >= 0 && position < std::ssize(picked_.items)) {
            act(picked_.items[position]);
        }
    };
    const auto findNearest = [this, withCurrent] { withCurrent(neighboursWanted); };
    connect(list_, &QListWidget::currentRowChanged, this, [this, withCurrent] { withCurrent(read); });
    connect(list_, &QListWidget::itemDoubleClicked, this, findNearest);
    connect(nearest_, &QPushButton::clicked, this, findNearest);
    onKey(list_, Qt::Key_Return, findNearest);
    connect(add_, &QPushButton::clicked, this, [this] { situationWanted(); });
    connect(more_, &QPushButton::clicked, this, [this] {
        const int listed = list_->count();
        list_->setFocus();
        list(listed + textsAtATime);
        list_->setCurrentRow(listed);
    });
}

void PickedPane::present(const MapContent& content, clusters::PickedTexts picked) {
    list_->present({}); // while its rows still stand for the texts that were picked before
    content_ = content;
    picked_ = std::move(picked);
    const bool isBlank = picked_.title.empty();
    title_->setText(isBlank ? "Read any part of the map" : qs(picked_.title));
    keywords_->setText(isBlank ? "Choose a group above, click a text or a keyword, draw a lasso, or search."
                               : qs(joined(picked_.keywords, " · ")));
    keywords_->setVisible(!keywords_->text().isEmpty());
    footer_->setVisible(!picked_.items.empty());
    add_->setVisible(content_.atlas && !content_.atlas->reviewSet.empty());
    list(textsAtATime);
}

void PickedPane::list(std::size_t count) {
    std::vector<ShownMember> shown(std::min(count, picked_.items.size()));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        shown[i] = {qs(content_.atlas->items.texts[picked_.items[i]]), captionAt(i)};
    }
    if (std::ranges::all_of(
            shown, [&](const ShownMember& one) { return title_->text().contains(one.caption.simplified()); })) {
        std::ranges::for_each(shown, [](ShownMember& one) { one.caption.clear(); });
    }
    list_->present(shown);
    list_->highlight(qs(picked_.marked), MemberList::Match::Anywhere);
    more_->setVisible(shown.size() < picked_.items.size());
}

// What the colour says of a text is also said in words.
QString PickedPane::captionAt(std::size_t position) const {
    const clusters::Colouring& colouring = *content_.colouring;
    Names parts;
    if (position > 0 && !picked_.cosines.empty()) {
        parts.push_back("cosine " + fixed(picked_.cosines[position], 2));
    }
    if (const std::uint32_t group = colouring.groupOf[picked_.items[position]];
        group != StringIndex::none && colouring.by != clusters::Colouring::By::Uncovered) {
        parts.push_back(colouring.groups[group].row.empty() ? colouring.groups[group].name
                                                            : colouring.groups[group].row);
    }
    const QString caption = qs(joined(parts, " · ")).simplified();
    constexpr qsizetype longestUnbroken = 32;
    return caption.size() > longestUnbroken ? caption : QString(caption).replace(' ', QChar::Nbsp);
}

} // namespace gatehouse::ui
