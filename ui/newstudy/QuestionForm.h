// Shows an interview's questions as cards of fields, and reports each answer.
#pragma once

#include "core/intake/assistant/Interview.h"

#include <QLabel>
#include <QLayout>
#include <QPushButton>

#include <functional>
#include <set>

namespace gatehouse::ui {

/// A control's object name is its question's key, followed by "/" and the value where there is one to an offer.
class QuestionForm : public QWidget {
public:
    QuestionForm();

    /// Keeps the controls, and so the focus and the cursor, unless the questions themselves have changed.
    void present(const std::vector<Question>& questions);
    /// Focuses the first control of that question, or else of any.
    void focusOn(const std::string& key);

    std::function<void(const std::string& key, const Answer& answer)> answered;
    /// Called when a question gains the focus, with its file if it has one. Scrolling must not move what is being
    /// clicked.
    std::function<void(const std::string& file, bool mayScroll)> visited;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Line {
        Question question;
        std::vector<QWidget*> controls;
        QLabel* note = nullptr;
        /// Of a question with many offers: says what is chosen, and unfolds them.
        QPushButton* fold = nullptr;
        QWidget* folded = nullptr;
    };

    void rebuild(const std::vector<Question>& questions);
    QLayout* controlsFor(Line& line);
    QWidget* choiceFor(const Question& question);
    QWidget* textFor(const Question& question);
    QLayout* gridFor(Line& line);
    void answerFromGrid(const std::string& key);
    QLayout* foldFor(Line& line);
    void showAnswer(const Line& line);

    QWidget* cards_ = nullptr;
    std::vector<Line> lines_;
    std::set<std::string> unfolded_;
};

} // namespace gatehouse::ui
