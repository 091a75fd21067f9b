#include "ui/clusters/label/LabelView.h"

#include "core/clusters/sheet/ReaderProgress.h"
#include "core/io/Sha256.h"
#include "ui/base/Keys.h"

#include <QKeyEvent>
#include <QSettings>

namespace gatehouse::ui {

using clusters::Label;
using Typing = LabelSession::Typing;

LabelView::LabelView(Assignment assignment, const QString& finishText)
    : labelling_(std::move(assignment)), finish_(button(finishText, "finishLabelling")),
      overview_(new SheetOverview(labelling_, [this](std::size_t position) { goTo(position); })),
      footer_(new LabelFooter(labelling_, overview_, finish_)) {
    given_->setTextFormat(Qt::RichText);
    givenCard_ = framed(column({given_}), "banner-warn", {22, 9, 22, 10});
    QHBoxLayout* middle = row({growing(boxed(column({givenCard_, growing(members_)}, 0))), panel()}, 0);
    QVBoxLayout* layout = column({header(), growing(boxed(middle)), footer_}, 0);
    setLayout(layout);
    setFocusProxy(members_);

    connect(&labelling_, &LabelSession::edited, this, [this](std::size_t position) {
        if (position != position_) {
            goTo(position);
        }
    });
    connect(&labelling_, &LabelSession::stateChanged, this, [this] {
        showLabel();
        if (labelling_.state() != LabelSession::State::Saving && afterSaving_) {
            if (const auto proceed = std::exchange(afterSaving_, nullptr);
                labelling_.state() == LabelSession::State::Saved) {
                proceed();
            }
        }
    });

    // After a crash the remembered place may be stale, and the first gap is then the best guess.
    const Names ids = labelling_.sheet().ids();
    const auto left = std::ranges::find(ids, QSettings().value(placeKey()).toString().toStdString());
    const auto gap = nextUnlabelled(labelling_.sheet(), labelling_.labels(), 0);
    QSettings().remove(placeKey());
    wasComplete_ = !gap;
    goTo(left != ids.end() ? left - ids.begin() : gap.value_or(0));
}

// The footer and the overview watch the labelling, so they must go before it does.
LabelView::~LabelView() {
    QSettings().setValue(placeKey(), qs(labelling_.sheet().clusters[position_].id));
    delete footer_;
}

QString LabelView::placeKey() const {
    return "places/" + qs(shortHash(sha256(labelling_.book().journal.string())));
}

QWidget* LabelView::header() {
    search_->setFixedWidth(190);
    search_->setClearButtonEnabled(true);
    reader_->setText("Reader: " +
                     withoutMnemonic(fontMetrics().elidedText(qs(labelling_.book().person), Qt::ElideRight, 140)));
    reader_->setToolTip("These labels are saved under this name. Click to change it.");
    QPushButton* back = button("← Back", "back");
    QPushButton* skip = button("Skip →", "skip");
    for (QPushButton* made : {back, skip}) {
        made->setFocusPolicy(Qt::NoFocus);
        connect(made, &QPushButton::clicked, this, [this, by = made == back ? -1 : 1] { step(by); });
    }
    connect(search_, &QLineEdit::textChanged, this, [this] { markMatches(); });
    return framed(row({id_, framed(row({place_}), "", {6, 3, 0, 0}), nullptr, found_, search_, back, skip, reader_}),
                  "header", {22, 8, 16, 8});
}

QWidget* LabelView::panel() {
    QVBoxLayout* layout = column({}, 6);
    for (int value = clusters::highestLabel; value >= 0; --value) {
        scale_.at(value) = new KeyButton(QString::number(value), qs(labelling_.sheet().scale.at(value)),
                                         QString("label%1").arg(value));
        connect(scale_.at(value), &KeyButton::clicked, this, [this, value] { give(value); });
        layout->addWidget(scale_.at(value));
    }
    flag_->setCheckable(true);
    flag_->setFocusPolicy(Qt::NoFocus);
    flag_->setToolTip("Mark it to come back to");
    layout->addSpacing(6);
    layout->addWidget(name_);
    layout->addWidget(name_->offers(), 1);
    layout->addLayout(row({note_, flag_}, 6));
    layout->addSpacing(6);
    layout->addWidget(keyLegend({{"Enter", "next"},
                                 {"Space", "read on"},
                                 {"← →", "back, skip"},
                                 {"↓ Tab", "earlier name"},
                                 {"F", "flag"},
                                 {"N", "note"},
                                 {"/", "search"},
                                 {"U", "next loose end"},
                                 {keysOf(QKeySequence::Undo), "undo"},
                                 {"Esc", "leave a field"}}));
    connect(name_, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](Label& label) { label.name = text.toStdString(); }, Typing::Yes);
    });
    connect(note_, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](Label& label) { label.note = text.toStdString(); }, Typing::Yes);
    });
    connect(flag_, &QPushButton::clicked, this,
            [this](bool flagged) { change([&](Label& label) { label.flagged = flagged; }, Typing::No); });
    name_->picked = [this] { advance(); };
    QWidget* side = framed(layout, "", {14, 14, 16, 12});
    side->setFixedWidth(320);
    return side;
}

void LabelView::goTo(std::size_t position) {
    labelling_.save();
    position_ = position;
    const clusters::SheetCluster& cluster = labelling_.sheet().clusters[position];
    std::vector<ShownMember> members;
    for (const std::string& text : cluster.members) {
        members.push_back({qs(text)});
    }
    members_->present(members);
    id_->setText(qs(cluster.id));
    place_->setText(QString("%1 of %2 · ").arg(position + 1).arg(labelling_.sheet().clusters.size()) +
                    qs(counted(members.size(), "text")));
    Html given("<b>The readers disagree</b>");
    for (const clusters::SheetCluster::Given& one : cluster.given) {
        given += Html("<p style='margin: 6px 0 0'>One said: {}{}</p>", one.inWords(),
                      one.note.empty() ? Html() : Html("<br><i>Note: {}</i>", one.note));
    }
    given_->setText(qs(given));
    givenCard_->setVisible(!cluster.given.empty());
    overview_->setCurrent(position);
    if (!search_->hasFocus()) {
        members_->setFocus();
    }
    // Setting a field's text forgets its undo steps, which belong to the cluster before.
    name_->setText(qs(labelling_.labelAt(position).name));
    note_->setText(qs(labelling_.labelAt(position).note));
    name_->setNames(namesInUse(labelling_.sheet(), labelling_.labels(), cluster.id));
    showLabel();
}

void LabelView::showLabel() {
    const Label shown = labelling_.labelAt(position_);
    for (int value = 0; value <= clusters::highestLabel; ++value) {
        scale_.at(value)->setChosen(shown.value == value);
    }
    if (name_->hasFocus() && shown.value.value_or(0) == 0) {
        members_->setFocus();
    }
    name_->follow(shown.name);
    name_->setEnabled(shown.value > 0);
    name_->setPlaceholderText(shown.value > 0 ? "Name it, then press Enter" : "1 and 2 get a name");
    note_->follow(shown.note);
    flag_->setChecked(shown.flagged);
}

void LabelView::change(const std::function<void(Label&)>& edit, Typing typing) {
    Label edited = labelling_.labelAt(position_);
    edit(edited);
    labelling_.edit(position_, edited, typing);
}

void LabelView::give(int value) {
    change(
        [&](Label& label) {
            label.value = value;
            label.name = value == 0 ? "" : label.name;
        },
        Typing::No);
    if (value == 0) {
        advance();
        return;
    }
    name_->selectAll();
    name_->setFocus();
}

void LabelView::step(int by) {
    const auto last = std::ssize(labelling_.sheet().clusters) - 1;
    goTo(std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(position_) + by, 0, last));
}

void LabelView::advance() {
    const auto gap = nextUnlabelled(labelling_.sheet(), labelling_.labels(), position_ + 1);
    const bool justCompleted = !std::exchange(wasComplete_, !gap) && !gap;
    if (gap) {
        goTo(*gap);
    } else if (justCompleted || position_ + 1 == labelling_.sheet().clusters.size()) {
        labelling_.save();
        finish_->setFocus();
    } else {
        step(1);
    }
}

void LabelView::goToLooseEnd() {
    const std::size_t count = labelling_.sheet().clusters.size();
    for (std::size_t by = 1; by <= count; ++by) {
        if (const Label next = labelling_.labelAt((position_ + by) % count);
            !next.value || next.flagged || next.lacksName()) {
            goTo((position_ + by) % count);
            return;
        }
    }
}

// Typing only marks the matches, so that a search never loses the reader's place unasked.
std::vector<std::size_t> LabelView::markMatches() {
    const std::vector<std::size_t> matches =
        searchSheet(labelling_.sheet(), labelling_.labels(), search_->text().toStdString());
    members_->highlight(search_->text(), MemberList::Match::Anywhere);
    found_->setText(search_->text().trimmed().isEmpty() ? "" : "in " + qs(counted(matches.size(), "cluster")));
    overview_->setMatches(matches);
    return matches;
}

void LabelView::goToNextMatch() {
    if (const std::vector<std::size_t> matches = markMatches(); !matches.empty()) {
        const auto next = std::ranges::upper_bound(matches, position_);
        goTo(next == matches.end() ? matches.front() : *next);
    }
}

bool LabelView::actOnPlainKey(const QKeyEvent& event) {
    const int digit = digitOf(event);
    if (event.key() == Qt::Key_Left || event.key() == Qt::Key_Right) {
        step(event.key() == Qt::Key_Left ? -1 : 1);
    } else if (event.isAutoRepeat()) {
        return true; // a key that is held down must not label clusters that nobody has read
    } else if (digit >= 0 && digit <= clusters::highestLabel) {
        give(digit);
    } else if (event.key() == Qt::Key_F) {
        flag_->click();
    } else if (event.key() == Qt::Key_N) {
        note_->setFocus();
    } else if (event.key() == Qt::Key_U) {
        goToLooseEnd();
    } else if (event.key() == Qt::Key_Slash) {
        search_->setFocus(Qt::ShortcutFocusReason);
    } else {
        return false;
    }
    return true;
}

bool LabelView::event(QEvent* event) {
    if (event->type() == QEvent::WindowActivate) {
        labelling_.exchangeWithDisk();
    }
    return QWidget::event(event);
}

void LabelView::keyPressEvent(QKeyEvent* event) {
    const bool typing = qobject_cast<QLineEdit*>(focusWidget()) != nullptr;
    if (event->matches(QKeySequence::Undo)) {
        labelling_.history().undo();
    } else if (event->matches(QKeySequence::Redo)) {
        labelling_.history().redo();
    } else if (event->matches(QKeySequence::Find)) {
        search_->setFocus(Qt::ShortcutFocusReason);
    } else if (isEnter(*event) && search_->hasFocus()) {
        goToNextMatch();
    } else if (event->key() == Qt::Key_Escape || (isEnter(*event) && note_->hasFocus())) {
        if (members_->hasFocus()) {
            search_->clear();
        }
        labelling_.save();
        members_->setFocus();
    } else if (isEnter(*event)) {
        if (!event->isAutoRepeat()) {
            advance();
        }
    } else if (typing || !isPlain(*event) || !actOnPlainKey(*event)) {
        event->ignore();
    }
}

void LabelView::onLeaving(const std::function<void()>& leave, const std::function<void()>& finish) {
    const std::function<void()> whenSaved = [this, leave] {
        if (labelling_.state() == LabelSession::State::Saved) {
            leave();
        } else {
            afterSaving_ = leave;
            labelling_.save();
        }
    };
    connect(reader_, &QPushButton::clicked, this, whenSaved);
    connect(finish_, &QPushButton::clicked, this, finish ? finish : whenSaved);
}

QString LabelView::unsavedWork() const {
    return labelling_.state() == LabelSession::State::Failed ? "Your latest labels could not be saved." : "";
}

} // namespace gatehouse::ui
