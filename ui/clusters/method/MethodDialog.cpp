#include "ui/clusters/method/MethodDialog.h"

#include "ui/newstudy/QuestionForm.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/HtmlView.h"
#include "ui/widgets/PlanWords.h"

#include <QDialog>
#include <QPointer>

#include <array>

namespace gatehouse::ui {
namespace {

struct StepWords {
    const char* objectName;
    const char* title;
    const char* purpose;
    const char* action;
    /// Where it leads, and what to do there.
    PageId page;
    const char* next;
};

const StepWords& wordsOfStep(clusters::MethodStep step) {
    static constexpr std::array words{
        StepWords{"tuneGate", "Tune a gate", "Find the cuts that agree best with the labels so far.",
                  "Freeze and search", PageId::Tune, "The search is frozen and has run."},
        StepWords{"validateGate", "Validate a gate", "Test a gate on clusters whose labels nobody knows yet.",
                  "Freeze amendment", PageId::Label, "The amendment is frozen. Label the new round."},
        StepWords{"tryRecovery", "Try a recovery method",
                  "Get more clusters past the gate, and test whether those are any good.", "Freeze amendment",
                  PageId::Label, "The amendment is frozen. Label the new round."},
        StepWords{"adopt", "Use for the review", "Choose the gate and the clusters that the review asks about.",
                  "Freeze amendment", PageId::Review, "The amendment is frozen."}};
    return words.at(static_cast<std::size_t>(step));
}

class MethodDialog : public QDialog {
public:
    MethodDialog(QWidget* parent, Session& session, clusters::MethodStep step, Answers answers)
        : QDialog(parent), session_(session), step_(step),
          evidence_(std::make_shared<const clusters::Evidence>(session.snapshot()->study, session.snapshot()->report)),
          answers_(std::move(answers)) {
        const StepWords& words = wordsOfStep(step);
        nameControl(this, "methodDialog", words.title);
        setWindowTitle(words.title);
        setAttribute(Qt::WA_DeleteOnClose);
        QPushButton* cancel = button("Cancel", "cancelAmendment");
        cancel->setAutoDefault(false);
        freeze_->setText(words.action);
        freeze_->setAutoDefault(false); // Enter in a field must not freeze anything
        name_->setObjectName("amendedBy");
        name_->setFixedWidth(150);
        QScrollArea* questions = scroller(framed(column({form_, nullptr}), "", {16, 14, 16, 14}));
        questions->setMinimumWidth(520);
        setLayout(column(
            {framed(row({label(words.title, "heading"), growing(paragraph(words.purpose, "muted"))}, 14), "header"),
             banner_, growing(splitter(questions, words_, {540, 480})),
             framed(row({growing(status_), name_, cancel, freeze_}), "footer")},
            0));
        resize(QSize(1040, 640).boundedTo(parent->size()));

        form_->answered = [this](const std::string& key, const Answer& answer) {
            answers_[key] = answer;
            banner_->hide();
            present();
        };
        form_->visited = [](const std::string&, bool) {};
        connect(cancel, &QPushButton::clicked, this, &MethodDialog::reject);
        connect(freeze_, &QPushButton::clicked, this, &MethodDialog::freeze);
        connect(&session, &QObject::destroyed, this, [this] { delete this; });
        connect(&session.action(), &Worker::progressed, this,
                [this](const QString& stage) { status_->setText(stage + "…"); });
        connect(&session.action(), &Worker::failed, this,
                [this](const Problems& problems) { banner_->present(problems); });
        connect(&session.action(), &Worker::finished, this, [this] {
            isFreezing_ = isFreezing_ && session_.action().busy();
            isLeaving_ && !isFreezing_ ? reject() : present();
        });
        present();
        form_->focusOn("");
    }

    /// Work in progress is stopped first, so that nothing is frozen behind a dialog that has gone.
    void reject() override {
        isLeaving_ = true;
        isFreezing_ ? session_.action().cancel() : QDialog::reject();
    }

private:
    void present() {
        amendment_ = std::make_shared<const clusters::Amendment>(step_, evidence_, answers_);
        form_->present(amendment_->questions());
        const Question* open = amendment_->firstFault();
        words_->present(open == nullptr ? planMarkup(amendment_->inWords())
                                        : Html("<p class=muted>The amendment shows here once nothing is open.</p>"));
        status_->setText(open == nullptr ? "Nothing changes until you freeze it."
                                         : qs(fmt::format("Still open: {}.", open->label)));
        form_->setEnabled(!isFreezing_);
        freeze_->setEnabled(open == nullptr && !isFreezing_);
    }

    void freeze() {
        isFreezing_ = true;
        banner_->hide();
        present();
        // A refusal is a result, so that it shows here, beside the answers that can mend it.
        session_.act(
            "Amending the plan",
            [amendment = amendment_, by = name_->text().toStdString()](Job& job) {
                Problems problems;
                collectRefusal(problems, [&] { amendment->freeze(by, job); });
                return problems;
            },
            [dialog = QPointer(this), session = &session_, words = wordsOfStep(step_)](const Problems& problems) {
                if (dialog != nullptr && !problems.empty()) {
                    dialog->banner_->present(problems);
                } else if (dialog != nullptr) {
                    dialog->isFreezing_ = dialog->isLeaving_ = false;
                    dialog->accept();
                    emit session->pageWanted(words.page);
                    emit session->notified(notice(words.next));
                }
            });
    }

    Session& session_;
    clusters::MethodStep step_;
    std::shared_ptr<const clusters::Evidence> evidence_;
    Answers answers_;
    std::shared_ptr<const clusters::Amendment> amendment_;
    bool isFreezing_ = false;
    bool isLeaving_ = false;

    Banner* banner_ = new Banner("amendmentBanner");
    QuestionForm* form_ = new QuestionForm;
    HtmlView* words_ = new HtmlView("amendmentWords", "The amendment in words");
    QLabel* status_ = paragraph({}, "muted", "amendmentStatus");
    QLineEdit* name_ = nameField();
    QPushButton* freeze_ = button({}, "freezeAmendment", "primary");
};

} // namespace

void startMethodStep(QWidget* parent, Session& session, clusters::MethodStep step, Answers answers) {
    Problems problems;
    if (!collectRefusal(problems,
                        [&] { (new MethodDialog(parent->window(), session, step, std::move(answers)))->open(); })) {
        emit session.notified(problems);
    }
}

QPushButton* methodButton(Session& session, clusters::MethodStep step) {
    const StepWords& words = wordsOfStep(step);
    QPushButton* made = button(QString(words.title) + "…", words.objectName);
    made->setToolTip(words.purpose);
    QObject::connect(made, &QPushButton::clicked, made,
                     [made, &session, step] { startMethodStep(made, session, step); });
    return made;
}

} // namespace gatehouse::ui
