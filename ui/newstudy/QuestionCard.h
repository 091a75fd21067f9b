// One question alone, where a click on an answer is all that it takes.
#pragma once

#include "ui/base/Controls.h"
#include "ui/newstudy/QuestionForm.h"

#include <optional>

namespace gatehouse::ui {

/// An answer's button is named by the question's key, "/" and its value.
class QuestionCard : public QWidget {
public:
    QuestionCard();

    /// `earlier` are the questions that were answered before it.
    void present(const Question& question, const std::vector<Question>& earlier);

    /// `isFinal` if nothing more is to be said to that question.
    std::function<void(const std::string& key, const Answer& answer, bool isFinal)> answered;

private:
    void rebuildButtons(const Question& question);

    std::optional<Question> shown_;
    QLabel* prompt_ = paragraph({}, "title", "prompt");
    QLabel* help_ = paragraph({}, "muted", "promptHelp");
    QLabel* fault_ = paragraph({}, "warn", "promptFault");
    QWidget* buttons_ = boxed(column({}));
    QuestionForm* form_ = new QuestionForm;
    QLabel* earlier_ = paragraph({}, "muted", "earlierAnswers");
};

} // namespace gatehouse::ui
