#include "ui/newstudy/QuestionForm.h"

#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFocusEvent>
#include <QGridLayout>

namespace gatehouse::ui {
namespace {

using Type = Question::Type;

constexpr int captionWidth = 140;
constexpr int controlsWidth = 290;

bool sameControls(const Question& a, const Question& b) {
    return std::tie(a.type, a.key, a.label, a.offers, a.section) ==
           std::tie(b.type, b.key, b.label, b.offers, b.section);
}

void showText(QWidget* control, const std::string& text) {
    if (auto* edit = qobject_cast<QLineEdit*>(control); edit != nullptr && edit->text() != qs(text)) {
        edit->setText(qs(text));
    }
}

std::string chosenInWords(const Question& question) {
    auto chosen = answerAs<Names>(question.answer);
    for (const auto& [name, weight] : answerAs<TypedWeights>(question.answer)) {
        if (!weight.empty()) {
            chosen.push_back(fmt::format("{} {}", weight, name));
        }
    }
    if (chosen.empty() || question.type == Type::Weights) {
        return chosen.empty() ? "None" : joined(chosen, " + ");
    }
    return chosen.size() == question.offers.size()
               ? fmt::format("All {}", chosen.size())
               : fmt::format("{} of {}: {}", chosen.size(), question.offers.size(), joined(chosen));
}

} // namespace

QuestionForm::QuestionForm() {
    setLayout(column({}));
}

void QuestionForm::present(const std::vector<Question>& questions) {
    if (!std::ranges::equal(lines_, questions, sameControls, &Line::question)) {
        rebuild(questions);
    }
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        lines_[i].question = questions[i];
        showAnswer(lines_[i]);
    }
}

void QuestionForm::rebuild(const std::vector<Question>& questions) {
    const QWidget* focused = isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget() : nullptr;
    QWidget* const old = std::exchange(cards_, boxed(column({}, 12)));
    lines_.clear();
    QGridLayout* card = nullptr;
    for (const Question& question : questions) {
        if (card == nullptr || lines_.back().question.section != question.section) {
            card = new QGridLayout;
            card->setVerticalSpacing(6);
            card->setColumnMinimumWidth(0, captionWidth);
            card->setColumnStretch(1, 1);
            if (!question.section.empty()) {
                card->addWidget(paragraph(qs(question.section), "heading"), 0, 0, 1, 2);
            }
            cards_->layout()->addWidget(framed(card, "card", {16, 12, 16, 12}));
        }
        Line& line = lines_.emplace_back(Line{question, {}, paragraph()});
        line.note->setObjectName(qs(question.key) + "#note");
        if (question.type == Type::Remark) {
            card->addWidget(line.note, card->rowCount(), 0, 1, 2);
            continue;
        }
        QLabel* caption = paragraph(qs(question.label));
        caption->setFixedWidth(captionWidth);
        const int place = card->rowCount();
        card->addWidget(caption, place, 0, Qt::AlignTop);
        QVBoxLayout* answer = column({line.note}, 3);
        answer->insertLayout(0, controlsFor(line));
        card->addLayout(answer, place, 1);
        caption->setContentsMargins(0, question.type == Type::Ticks && line.fold == nullptr ? 1 : 5, 0, 0);
    }
    layout()->addWidget(cards_);
    cards_->show();
    for (const Line& line : lines_) {
        showAnswer(line);
        for (QWidget* control : line.controls) {
            control->installEventFilter(this);
            if (focused != nullptr && control->objectName() == focused->objectName()) {
                control->setFocus(Qt::OtherFocusReason);
            }
        }
    }
    if (old != nullptr) {
        // One of its controls may be the very one that is reporting an answer.
        old->hide();
        old->deleteLater();
    }
}

QLayout* QuestionForm::controlsFor(Line& line) {
    const Question& question = line.question;
    if (question.type == Type::Ticks || question.type == Type::Weights) {
        constexpr std::size_t mostInView = 4;
        return question.offers.size() > mostInView ? foldFor(line) : gridFor(line);
    }
    QWidget* control =
        line.controls.emplace_back(question.type == Type::Choice ? choiceFor(question) : textFor(question));
    nameControl(control, qs(question.key), qs(question.label));
    QHBoxLayout* strip = row({control});
    if (question.type == Type::Folder) {
        QPushButton* browse = button("Choose…", "chooseFolder");
        connect(browse, &QPushButton::clicked, this, [this, control, key = question.key] {
            choosePath(this, Choose::NewFile, "Name the study's folder", control->property("text").toString(), {},
                       [this, key](const Path& folder) { answered(key, folder.string()); });
        });
        strip->addWidget(line.controls.emplace_back(browse));
    }
    return strip;
}

QLayout* QuestionForm::foldFor(Line& line) {
    line.fold = button({}, "", "fold");
    line.fold->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line.folded = boxed(gridFor(line));
    nameControl(line.fold, qs(line.question.key) + "#fold", qs(line.question.label));
    connect(line.fold, &QPushButton::clicked, this, [this, key = line.question.key] {
        if (unfolded_.erase(key) == 0) {
            unfolded_.insert(key);
        }
        std::ranges::for_each(lines_, [this](const Line& one) { showAnswer(one); });
    });
    return column({line.fold, line.folded}, 6);
}

QWidget* QuestionForm::choiceFor(const Question& question) {
    auto* choice = new QComboBox;
    choice->setPlaceholderText("Choose…");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setFocusPolicy(Qt::StrongFocus);
    for (const Offer& offer : question.offers) {
        choice->addItem(qs(offer.label), qs(offer.value));
    }
    connect(choice, &QComboBox::activated, this,
            [this, choice, key = question.key] { answered(key, choice->currentData().toString().toStdString()); });
    return choice;
}

QWidget* QuestionForm::textFor(const Question& question) {
    auto* edit = new QLineEdit;
    connect(edit, &QLineEdit::textEdited, this,
            [this, key = question.key](const QString& text) { answered(key, text.toStdString()); });
    return edit;
}

QLayout* QuestionForm::gridFor(Line& line) {
    const Question& question = line.question;
    const bool ticks = question.type == Type::Ticks;
    const int controlWidth = ticks ? 30 : 66;
    int widest = 0;
    for (const Offer& offer : question.offers) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(qs(offer.label)));
    }
    const int across = std::clamp(controlsWidth / (widest + controlWidth), 1, 5);
    const auto report = [this, key = question.key] { answerFromGrid(key); };
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    for (const Offer& offer : question.offers) {
        const int place = static_cast<int>(line.controls.size());
        const QString text = fontMetrics().elidedText(qs(offer.label), Qt::ElideMiddle, controlsWidth - controlWidth);
        if (ticks) {
            auto* box = new QCheckBox(withoutMnemonic(text));
            connect(box, &QCheckBox::clicked, this, report);
            grid->addWidget(line.controls.emplace_back(box), place / across, place % across);
        } else {
            auto* edit = new QLineEdit;
            edit->setFixedWidth(52);
            edit->setPlaceholderText("0");
            connect(edit, &QLineEdit::textEdited, this, report);
            grid->addLayout(row({line.controls.emplace_back(edit), label(text)}, 6), place / across, place % across);
        }
        nameControl(line.controls.back(), qs(question.key + "/" + offer.value),
                    qs(question.label + ": " + offer.label));
    }
    for (int place = 0; place < across; ++place) {
        grid->setColumnStretch(place, 1);
    }
    return grid;
}

void QuestionForm::answerFromGrid(const std::string& key) {
    const auto line = std::ranges::find(lines_, key, [](const Line& one) { return one.question.key; });
    const bool ticks = line->question.type == Type::Ticks;
    SeenTicks ticked;
    TypedWeights weights;
    for (std::size_t i = 0; i < line->controls.size(); ++i) {
        const std::string& value = line->question.offers[i].value;
        if (!ticks) {
            weights[value] = line->controls[i]->property("text").toString().toStdString();
        } else {
            ticked[value] = line->controls[i]->property("checked").toBool();
        }
    }
    answered(key, ticks ? Answer(ticked) : Answer(weights));
}

void QuestionForm::showAnswer(const Line& line) {
    const Question& question = line.question;
    for (std::size_t i = 0; i < line.controls.size(); ++i) {
        QWidget* control = line.controls[i];
        if (auto* choice = qobject_cast<QComboBox*>(control)) {
            const auto* chosen = std::get_if<std::string>(&question.answer);
            choice->setCurrentIndex(chosen == nullptr ? -1 : choice->findData(qs(*chosen)));
        } else if (auto* box = qobject_cast<QCheckBox*>(control)) {
            box->setChecked(contains(std::get<Names>(question.answer), question.offers[i].value));
        } else {
            showText(control, question.type == Type::Weights
                                  ? answerAs<TypedWeights>(question.answer)[question.offers[i].value]
                                  : answerAs<std::string>(question.answer));
        }
        control->setAccessibleDescription(qs(question.fault + " " + question.help));
    }
    if (line.fold != nullptr) {
        if (!question.fault.empty()) {
            unfolded_.insert(question.key);
        }
        const bool isOpen = unfolded_.contains(question.key);
        const QString chosen =
            fontMetrics().elidedText(qs(chosenInWords(question)), Qt::ElideRight, controlsWidth - 50);
        line.fold->setText((isOpen ? "▾  " : "▸  ") + withoutMnemonic(chosen));
        line.folded->setVisible(isOpen);
    }
    const QString note = qs(question.fault.empty() ? question.help : "! " + question.fault + " " + question.help);
    line.note->setText(note.trimmed());
    line.note->setVisible(!note.isEmpty());
    setRole(line.note, question.fault.empty() ? "muted" : "warn");
}

void QuestionForm::focusOn(const std::string& key) {
    const auto best = std::ranges::max_element(
        lines_, {}, [&](const Line& line) { return std::pair(!line.controls.empty(), line.question.key == key); });
    if (best != lines_.end() && !best->controls.empty()) {
        (best->fold != nullptr && best->folded->isHidden() ? best->fold : best->controls.front())->setFocus();
    }
}

bool QuestionForm::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel) {
        event->ignore(); // scrolling the form must not change an answer
        return true;
    }
    if (event->type() == QEvent::FocusIn) {
        const auto line =
            std::ranges::find_if(lines_, [&](const Line& one) { return contains(one.controls, watched); });
        const Qt::FocusReason reason = dynamic_cast<QFocusEvent*>(event)->reason();
        if (line != lines_.end() && reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
            visited(line->question.file, reason != Qt::MouseFocusReason);
        }
    }
    return false;
}

} // namespace gatehouse::ui
