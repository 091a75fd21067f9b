#include "ui/clusters/review/MovePane.h"

#include "core/clusters/review/Edits.h"
#include "core/clusters/review/Hints.h"
#include "ui/base/Keys.h"
#include "ui/widgets/Banner.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace gatehouse::ui {
namespace {

constexpr std::size_t mostListedTexts = 1000;
constexpr std::size_t mostListedTargets = 200;
constexpr std::size_t mostNeighbours = 100;
constexpr std::size_t longestListedText = 500;

/// The current line is lit while the list has the focus. Qt wraps a line as if the style sheet gave it no padding.
class TickedLines final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int padding = 26;
        QStyleOptionViewItem narrower = option;
        narrower.rect.setWidth(dynamic_cast<QListWidget&>(*parent()).viewport()->width() - padding);
        return {1, QStyledItemDelegate::sizeHint(narrower, index).height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem plain = option;
        plain.state.setFlag(QStyle::State_Selected, option.state.testFlag(QStyle::State_HasFocus));
        plain.state.setFlag(QStyle::State_HasFocus, false);
        QStyledItemDelegate::paint(painter, plain, index);
    }
};

} // namespace

MovePane::MovePane(const ReviewSession& desk, std::function<void(const std::optional<Move>&)> closed)
    : desk_(desk), closed_(std::move(closed)),
      targetSide_(
          boxed(column({framed(column({label("Move them to", "muted"), targetSearch_}, 4), "header", {10, 8, 10, 8}),
                        growing(targetList_)},
                       0))) {
    setObjectName("movePane");
    nameControl(texts_, "moveTexts", "Texts to tick");
    nameControl(targetList_, "moveTargets", "Move them to");
    for (QListWidget* list : {texts_, targetList_}) {
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setRole(list, "list");
    }
    targetList_->installEventFilter(this);
    texts_->setItemDelegate(new TickedLines(texts_));
    texts_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that no text is wrapped twice
    texts_->setWordWrap(true);
    texts_->setResizeMode(QListView::Adjust);
    texts_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    targetSide_->setFixedWidth(280);
    QPushButton* cancel = button("Cancel", "cancelMove");
    QPushButton* all = button("All or none", "tickAll");
    cancel->setToolTip("Esc");
    confirm_->setToolTip("Enter");
    all->setToolTip(keysOf(QKeySequence::SelectAll));
    QWidget* head =
        framed(row({growing(boxed(column({title_, advice_}, 2))), cancel, confirm_}), "header", {14, 8, 14, 8});
    QWidget* tools = framed(row({all, count_, nullptr, growing(textSearch_, 3)}, 10), "header", {14, 8, 14, 8});
    QWidget* ticking = boxed(column({tools, growing(texts_)}, 0));
    fillWith(this, boxed(column({head, growing(boxed(row({growing(ticking), targetSide_}, 1)))}, 0)));
    setTabOrder(texts_, targetList_);
    setTabOrder(targetList_, targetSearch_);

    connect(texts_, &QListWidget::itemPressed, this, [this] { toggle(texts_->currentRow()); });
    onKey(texts_, Qt::Key_Space, [this] {
        toggle(texts_->currentRow());
        texts_->setCurrentRow(std::min(texts_->currentRow() + 1, texts_->count() - 1));
    });
    onKey(texts_, QKeySequence::SelectAll, [this] { toggleAll(); });
    connect(all, &QPushButton::clicked, this, &MovePane::toggleAll);
    connect(textSearch_, &QLineEdit::textEdited, this, &MovePane::findNeighbours);
    connect(targetSearch_, &QLineEdit::textEdited, this, &MovePane::showTargets);
    connect(confirm_, &QPushButton::clicked, this, &MovePane::confirmMove);
    connect(cancel, &QPushButton::clicked, this, [this] { closed_(std::nullopt); });
    connect(&finder_, &Worker::failed, this,
            [this](const Problems& problems) { advice_->setText(problemLines(problems, 1)); });
    hide();
}

void MovePane::open(const QString& title, const QString& advice, std::optional<std::size_t> entry, bool adding) {
    dismiss();
    review_ = std::dynamic_pointer_cast<const clusters::ClusterReview>(desk_.sharedSubject());
    entry_ = entry;
    adding_ = adding;
    title_->setText(title +
                    (entry ? " " + qs(inQuotes(entryTitle(*review_, desk_.decisions(), *entry).toStdString())) : ""));
    advice_->setText(advice);
    textSearch_->setVisible(adding);
    targetSide_->setVisible(!adding);
    show();
    setFocusProxy(texts_);
}

void MovePane::dismiss() {
    hide();
    finder_.abandon();
    ticked_.clear();
    homes_.clear();
    nearest_.clear();
    targets_.clear();
    targetList_->clear();
    textSearch_->clear();
    targetSearch_->clear();
    showTexts({});
}

Indexes MovePane::textsOfEntry() const {
    Indexes items;
    for (const clusters::EntryText& text : clusters::textsOf(*review_, *entry_, desk_.decisions())) {
        if (text.state != clusters::EntryText::State::Dropped && text.item != StringIndex::none) {
            items.push_back(text.item);
        }
    }
    return items;
}

void MovePane::openToSplit(std::size_t entry) {
    open("Split", "Its texts fall into two groups, and one is ticked. Space or a click changes a tick.", entry, false);
    setFocus();
    finder_.start([review = review_, entry, decisions = desk_.decisions()](
                      Job& job) { return clusters::smallerHalfOf(*review, entry, decisions, job); },
                  [this](const Indexes& half) {
                      ticked_ = {half.begin(), half.end()};
                      Indexes items = textsOfEntry();
                      std::ranges::stable_partition(items,
                                                    [this](std::uint32_t item) { return ticked_.contains(item); });
                      showTexts(std::move(items));
                      findTargets(0);
                  });
}

void MovePane::openToMove(std::size_t entry, std::uint32_t item) {
    open("Move from", "The nearest situations come first. Tick more texts to move them too.", entry, false);
    ticked_ = {item};
    Indexes items = textsOfEntry();
    std::erase(items, item);
    items.insert(items.begin(), item);
    showTexts(std::move(items));
    findTargets(1);
    setFocusProxy(targetList_);
    setFocus();
}

void MovePane::openToAdd(std::size_t entry) {
    open("Add to", "The nearest texts that are in no situation yet. Space or a click ticks one.", entry, true);
    targets_ = {entry};
    findNeighbours();
    setFocus();
}

void MovePane::openToPlace(const Indexes& items) {
    open("Place the texts that you picked", "Space or a click changes a tick.", {}, false);
    ticked_ = {items.begin(), items.end()};
    for (const clusters::Situation& situation : review_->situationsOf(desk_.decisions())) {
        for (const std::uint32_t item : situation.members) {
            if (ticked_.contains(item)) {
                homes_.emplace(item, entryTitle(*review_, desk_.decisions(), situation.from.front()));
            }
        }
    }
    if (!homes_.empty()) {
        advice_->setText(qs(fmt::format("{} would leave another situation. Space or a click changes a tick.",
                                        counted(homes_.size(), "text"))));
    }
    showTexts(items);
    findTargets(0);
    setFocusProxy(targetList_);
    setFocus();
}

void MovePane::findNeighbours() {
    finder_.start(
        [review = review_, entry = *entry_, query = textSearch_->text().toStdString(), decisions = desk_.decisions()](
            Job&) { return clusters::neighboursOf(*review, entry, query, mostNeighbours, decisions); },
        [this](Indexes found) {
            // What an earlier search ticked stays in sight, since it will be added too.
            std::erase_if(found, [this](std::uint32_t item) { return ticked_.contains(item); });
            found.insert(found.begin(), ticked_.begin(), ticked_.end());
            showTexts(std::move(found));
        });
}

void MovePane::findTargets(int preferred) {
    finder_.start([review = review_, items = Indexes(ticked_.begin(), ticked_.end()),
                   decisions = desk_.decisions()](Job&) { return clusters::entriesNearest(*review, items, decisions); },
                  [this, preferred](std::vector<std::size_t> nearest) {
                      nearest_ = std::move(nearest);
                      if (entry_) {
                          std::erase(nearest_, review_->homeOf(*entry_, desk_.decisions()));
                      }
                      showTargets();
                      if (targetSearch_->text().isEmpty()) {
                          targetList_->setCurrentRow(std::min(preferred, targetList_->count() - 1));
                      }
                  });
}

void MovePane::showTexts(Indexes items) {
    items_ = std::move(items);
    texts_->clear();
    for (const std::uint32_t item : std::span(items_).first(std::min(items_.size(), mostListedTexts))) {
        const QString home = homes_.contains(item) ? "Now in “" + homes_.at(item) + "”:  " : QString();
        auto* line =
            new QListWidgetItem(home + qs(clusters::startOf(review_->items().texts[item], longestListedText)), texts_);
        line->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable); // the whole line ticks, and not the box alone
    }
    texts_->setCurrentRow(0);
    showTicks();
}

void MovePane::showTargets() {
    const ReviewDecisions& decisions = desk_.decisions();
    const QString wanted = targetSearch_->text().trimmed();
    targets_ = {decisions.size()};
    targetList_->clear();
    targetList_->addItem(wanted.isEmpty() ? QString("+  A new situation") : "+  New: " + wanted);
    for (const std::size_t entry : nearest_) {
        const QString title = entryTitle(*review_, decisions, entry);
        const QString id = qs(idAt(*review_, decisions, entry));
        if (targets_.size() <= mostListedTargets && (title + " " + id).contains(wanted, Qt::CaseInsensitive)) {
            targets_.push_back(entry);
            auto* line = new QListWidgetItem((decisions[entry].action.empty() ? "○  " : "✓  ") + title, targetList_);
            line->setToolTip(tooltipOf(id));
        }
    }
    targetList_->setCurrentRow(wanted.isEmpty() || targets_.size() == 1 ? 0 : 1);
    showTicks();
}

void MovePane::toggle(int position) {
    if (position >= 0 && ticked_.erase(items_[position]) == 0) {
        ticked_.insert(items_[position]);
    }
    showTicks();
}

void MovePane::toggleAll() {
    ticked_ = ticked_.size() == items_.size() ? std::set<std::uint32_t>() : std::set(items_.begin(), items_.end());
    showTicks();
}

void MovePane::showTicks() {
    for (int i = 0; i < texts_->count(); ++i) {
        texts_->item(i)->setCheckState(ticked_.contains(items_[i]) ? Qt::Checked : Qt::Unchecked);
    }
    count_->setText(qs(
        fmt::format("{} of {} ticked{}", ticked_.size(), items_.size(),
                    items_.size() > mostListedTexts ? fmt::format("; the first {} are listed", mostListedTexts) : "")));
    confirm_->setText((adding_ ? "Add " : "Move ") + qs(counted(ticked_.size(), "text")));
    confirm_->setEnabled(!ticked_.empty() && !targets_.empty());
}

void MovePane::confirmMove() {
    if (confirm_->isEnabled()) {
        Move move{.target = targets_.at(adding_ ? 0 : std::max(0, targetList_->currentRow())),
                  .name = targetSearch_->text().trimmed().toStdString()};
        std::ranges::copy_if(items_, std::back_inserter(move.items),
                             [this](std::uint32_t item) { return ticked_.contains(item); });
        closed_(move);
    }
}

// What is typed over the situations finds one, or names a new one.
bool MovePane::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<const QKeyEvent*>(event) : nullptr;
    if (key == nullptr || !isPlain(*key) || key->text().isEmpty() || !key->text().front().isPrint()) {
        return false;
    }
    targetSearch_->setFocus();
    QCoreApplication::sendEvent(targetSearch_, event);
    return true;
}

void MovePane::keyPressEvent(QKeyEvent* event) {
    if (textSearch_->hasFocus() && (isEnter(*event) || event->key() == Qt::Key_Down)) {
        texts_->setFocus();
    } else if (targetSearch_->hasFocus() && event->key() == Qt::Key_Down) {
        targetList_->setFocus();
    } else if (isEnter(*event) && !event->isAutoRepeat()) {
        confirmMove();
    } else if (event->key() == Qt::Key_Escape) {
        closed_(std::nullopt);
    }
}

} // namespace gatehouse::ui
