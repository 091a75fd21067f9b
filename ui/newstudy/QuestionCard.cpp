#include "ui/newstudy/QuestionCard.h"

#include <QGridLayout>

namespace gatehouse::ui {
namespace {

bool takesOneClick(const Question& question) {
    constexpr std::size_t mostButtons = 24;
    return question.type == Question::Type::Choice && question.offers.size() <= mostButtons;
}

} // namespace

QuestionCard::QuestionCard() {
    setLayout(column({prompt_, help_, fault_, buttons_, form_, earlier_}, 14));
    // No answer has the focus at first, or it would look like a proposal.
    prompt_->setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(prompt_);
    form_->answered = [this](const std::string& key, const Answer& answer) { answered(key, answer, false); };
    form_->visited = [](const std::string&, bool) {};
}

void QuestionCard::present(const Question& question, const std::vector<Question>& earlier) {
    const bool hasForm = !takesOneClick(question) && question.type != Question::Type::Remark;
    const bool isUnanswered = takesOneClick(question) && question.answer.index() == 0 && !question.offers.empty();
    prompt_->setText(qs(question.promptOrLabel()));
    const bool maySkip = question.isWorthAsking && takesOneClick(question);
    const std::string skipping = maySkip ? fmt::format("\n\nIf you skip: {}.", question.answerInWords()) : "";
    help_->setText(qs(trimmed(question.help + skipping)));
    help_->setVisible(!help_->text().isEmpty());
    fault_->setText(qs("! " + question.fault));
    fault_->setVisible(!question.fault.empty() && !isUnanswered && !hasForm);

    Question bare = question;
    bare.section.clear();
    bare.help.clear();
    form_->present(hasForm ? std::vector{bare} : std::vector<Question>{});
    form_->setVisible(hasForm);
    if (!shown_ || shown_->key != question.key || shown_->offers != question.offers) {
        rebuildButtons(question);
    }
    shown_ = question;
    for (QPushButton* one : buttons_->findChildren<QPushButton*>()) {
        one->setChecked(!question.isWorthAsking &&
                        question.answer == Answer(one->property("value").toString().toStdString()));
    }

    Names lines;
    for (const Question& before : earlier) {
        lines.push_back(fmt::format("✓ {}: {}", before.label, before.answerInWords()));
    }
    earlier_->setText(qs(joined(lines, "\n")));
}

void QuestionCard::rebuildButtons(const Question& question) {
    constexpr int fullWidth = 440;
    constexpr int padding = 44;
    const Offers offers = takesOneClick(question) ? question.offers : Offers{};
    int widest = 0;
    for (const Offer& offer : offers) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(qs(offer.label)));
    }
    const int across = offers.size() <= 5 ? 1 : std::clamp(fullWidth / (widest + padding), 1, 3);
    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    for (int place = 0; const Offer& offer : offers) {
        QPushButton* one =
            button(withoutMnemonic(fontMetrics().elidedText(qs(offer.label), Qt::ElideMiddle, fullWidth - padding)), "",
                   "answer");
        nameControl(one, qs(question.key + "/" + offer.value), qs(offer.label));
        one->setAccessibleDescription(qs(question.promptOrLabel()));
        one->setProperty("value", qs(offer.value));
        one->setCheckable(true);
        one->setAutoDefault(true); // so that Enter presses it
        connect(one, &QPushButton::clicked, this,
                [this, key = question.key, value = offer.value] { answered(key, value, true); });
        grid->addWidget(one, place / across, place % across);
        grid->setColumnStretch(place++ % across, 1);
    }
    QWidget* const old = std::exchange(buttons_, boxed(grid));
    delete layout()->replaceWidget(old, buttons_);
    old->hide();
    old->deleteLater();
    buttons_->setVisible(!offers.empty());
    QWidget* before = prompt_;
    for (QPushButton* one : buttons_->findChildren<QPushButton*>()) {
        setTabOrder(before, one);
        before = one;
    }
}

} // namespace gatehouse::ui
