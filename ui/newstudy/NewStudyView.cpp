#include "ui/newstudy/NewStudyView.h"

#include "core/catalog/Kinds.h"
#include "core/intake/assistant/AskReading.h"
#include "ui/base/Dialogs.h"

#include <QApplication>
#include <QScrollBar>

#include <array>

namespace gatehouse::ui {

NewStudyView::NewStudyView() {
    body_->addWidget(dropZone());
    body_->addWidget(workspace());
    setLayout(column({header(), banner_, growing(body_), footer()}, 0));

    connect(&debounce_, &QTimer::timeout, this, &NewStudyView::check);
    connect(steps_, &QListWidget::currentRowChanged, this, [this] { goTo(step()); });
    for (const Worker* worker : {&surveyor_, &proposer_, &checker_, &creator_}) {
        connect(worker, &Worker::failed, this, [this](const Problems& problems) { banner_->present(problems); });
        connect(worker, &Worker::finished, this, &NewStudyView::showControls);
    }
    connect(&creator_, &Worker::progressed, this, [this](const QString& stage, int done, int total) {
        status_->setText(stage + (total > 0 ? QString("… %1%").arg(100LL * done / total) : "…"));
    });
    card_->answered = [this](const std::string& key, const Answer& answer, bool isFinal) {
        answers_[key] = answer;
        propose(isFinal);
    };
    form_->answered = [this](const std::string& key, const Answer& answer) { card_->answered(key, answer, false); };
    form_->visited = [this](const std::string& file, bool mayScroll) {
        if (step() == Step::Fields) {
            tabs_->turnToFile(file);
        }
        if (mayScroll) {
            QTimer::singleShot(0, this, &NewStudyView::scrollToFocus); // once new questions have been laid out
        }
    };
    showControls();
}

QWidget* NewStudyView::header() {
    QPushButton* files = button("Add files…", "addFiles");
    QPushButton* folder = button("Add a folder…", "addFolder");
    QPushButton* reread = button("Read again", "readAgain");
    QPushButton* again = button("Start again", "startAgain");
    reread->setToolTip("After you have mended a file, or added one to the folder. Your answers stay.");
    connect(files, &QPushButton::clicked, this, &NewStudyView::chooseFiles);
    connect(folder, &QPushButton::clicked, this, &NewStudyView::chooseFolder);
    connect(reread, &QPushButton::clicked, this, [this] { bring({}); });
    connect(again, &QPushButton::clicked, this, &NewStudyView::startAgain);
    fileButtons_ = boxed(row({files, folder, reread, again}));
    QLabel* title = label("New study", "heading");
    title->setMinimumHeight(files->sizeHint().height());
    return framed(row({title, nullptr, fileButtons_}), "header", {18, 8, 16, 8});
}

QWidget* NewStudyView::dropZone() {
    QPushButton* folder = button("Choose a folder…", "bringFolder", "primary");
    QPushButton* files = button("Choose files…", "bringFiles");
    QPushButton* earlier = button("Start from an earlier study…", "fromEarlier");
    connect(folder, &QPushButton::clicked, this, &NewStudyView::chooseFolder);
    connect(files, &QPushButton::clicked, this, &NewStudyView::chooseFiles);
    connect(earlier, &QPushButton::clicked, this, &NewStudyView::earlierStudyWanted);
    setFocusProxy(folder);
    QLabel* title = label("Drop your files or their folder here", "title");
    QLabel* advice = paragraph(
        "CSV, text, JSON or .xlsx, as pandas, a spreadsheet, an evaluation tool or a script saved them.", "muted");
    title->setAlignment(Qt::AlignCenter);
    advice->setAlignment(Qt::AlignCenter);
    QHBoxLayout* kinds = row({}, 14);
    for (const Assistant& assistant : allAssistants()) {
        kinds->addWidget(framed(column({paragraph(qs(assistant.title), "heading"),
                                        paragraph(qs(assistant.needs), "muted"), nullptr}),
                                "card", {16, 14, 16, 14}),
                         1);
    }
    return scrolledColumn(boxed(column(
        {nullptr,
         framed(column({title, advice, framed(row({nullptr, folder, files, nullptr}))}), "card", {24, 56, 24, 48}),
         boxed(kinds), framed(row({nullptr, earlier, nullptr})), nullptr},
        14)));
}

QWidget* NewStudyView::workspace() {
    steps_->addItems({"Questions", "Files", "Fields", "Rules", "Create"});
    steps_->setCurrentRow(0);
    checkCard_ = boxed(column({verdict_, checked_}));
    scroll_->setMinimumWidth(520); // the form must not scroll sideways
    scroll_->setWidget(framed(column({card_, checkCard_, form_, nullptr}, 14), "", {20, 18, 20, 14}));
    return boxed(row({steps_, splitter(scroll_, tabs_, {540, 610})}, 0));
}

QWidget* NewStudyView::footer() {
    QPushButton* cancel = button("Cancel", "cancelNewStudy");
    connect(cancel, &QPushButton::clicked, this, &NewStudyView::cancelled);
    connect(back_, &QPushButton::clicked, this, &NewStudyView::goBack);
    connect(next_, &QPushButton::clicked, this, &NewStudyView::goOn);
    return framed(row({growing(status_), cancel, back_, next_}), "footer");
}

void NewStudyView::chooseFolder() {
    choosePath(this, Choose::Folder, "Choose the folder with your files", {}, {},
               [this](const Path& path) { bring({path}); });
}

void NewStudyView::chooseFiles() {
    chooseExistingFiles(this, "Choose your files", [this](const std::vector<Path>& paths) { bring(paths); });
}

void NewStudyView::startAgain() {
    surveyor_.abandon();
    proposer_.abandon();
    brought_.clear();
    answers_.clear();
    asked_.clear();
    survey_.reset();
    proposal_.reset();
    showControls();
}

void NewStudyView::bring(const std::vector<Path>& paths) {
    // Files dropped while others are still being read join them; a refused lot is forgotten.
    std::vector<Path> all = surveyor_.busy() ? pending_ : brought_;
    all.insert(all.end(), paths.begin(), paths.end());
    pending_ = all;
    banner_->hide();
    surveyor_.start([all](Job& job) { return std::make_shared<const Survey>(surveyFiles(all, job)); },
                    [this, all](std::shared_ptr<const Survey> survey) {
                        brought_ = all;
                        answers_ = survey_ ? carriedOver(answers_, *survey_, *survey) : answers_;
                        survey_ = std::move(survey);
                        propose(true);
                    });
    showControls();
}

void NewStudyView::propose(bool thenAsk) {
    findings_.reset();
    checker_.abandon();
    proposer_.start([survey = survey_, answers = answers_](
                        Job& job) { return std::make_shared<const Proposal>(allAssistants(), *survey, answers, job); },
                    [this, thenAsk](std::shared_ptr<const Proposal> proposal) {
                        proposal_ = std::move(proposal);
                        tabs_->present(proposal_);
                        thenAsk ? askNext() : showStep();
                    });
    showControls();
}

void NewStudyView::askNext() {
    const Question* next = proposal_->nextQuestion();
    asking_ = next == nullptr ? "" : next->key;
    std::erase_if(asked_, [this](const std::string& key) { return proposal_->question(key) == nullptr; });
    if (next != nullptr) {
        addOnce(asked_, asking_);
    }
    goTo(next == nullptr ? Step::Create : Step::Questions);
    (next == nullptr ? static_cast<QWidget*>(next_) : card_)->setFocus();
}

void NewStudyView::goTo(Step wanted) {
    const QSignalBlocker quiet(steps_);
    steps_->setCurrentRow(static_cast<int>(wanted));
    scroll_->verticalScrollBar()->setValue(0);
    if (proposal_) {
        showStep();
        turnTabs();
    }
}

/// The last step repeats the person's own answers, so that they can be changed there.
std::vector<Question> NewStudyView::questionsOfStep() const {
    const auto stage = static_cast<Stage>(steps_->currentRow() - 1);
    std::vector<Question> questions;
    std::ranges::copy_if(proposal_->questions(), std::back_inserter(questions), [&](const Question& question) {
        return step() != Step::Questions && question.stage == stage;
    });
    for (const std::string& key : step() == Step::Questions || step() == Step::Create ? asked_ : Names{}) {
        if (const Question* question = proposal_->question(key); question != nullptr && key != asking_) {
            questions.push_back(*question);
            questions.back().section = "Your answers";
            questions.back().help.clear();
        }
    }
    return questions;
}

void NewStudyView::showStep() {
    const Question* alone = step() == Step::Questions ? proposal_->question(asking_) : nullptr;
    std::vector<Question> questions = questionsOfStep();
    body_->setCurrentIndex(1);
    if (alone != nullptr) {
        std::erase_if(questions, [](const Question& question) { return !question.fault.empty(); });
        card_->present(*alone, std::exchange(questions, {}));
    } else if (questions.empty()) {
        questions.push_back({.help = step() == Step::Questions ? "Your files left nothing open."
                                                               : "This depends on a question that is still open."});
    }
    card_->setVisible(alone != nullptr);
    form_->present(questions);
    if (step() == Step::Create && !findings_) {
        debounce_.start();
    }
    showControls();
}

void NewStudyView::turnTabs() {
    const Question* alone = step() == Step::Questions ? proposal_->question(asking_) : nullptr;
    if (step() >= Step::Rules) {
        tabs_->turnToPlan();
    } else {
        tabs_->turnToFile(alone == nullptr ? "" : alone->file);
    }
}

void NewStudyView::check() {
    if (proposal_ && !proposer_.busy() && proposal_->firstFault() == nullptr) {
        checker_.start([proposal = proposal_](Job& job) { return proposal->check(job); },
                       [this](const Problems& found) { findings_ = found; });
    }
}

void NewStudyView::showControls() {
    const bool isReading = surveyor_.busy() || proposer_.busy();
    body_->setCurrentIndex(proposal_ ? 1 : 0);
    for (QWidget* control : std::array<QWidget*, 3>{fileButtons_, back_, next_}) {
        control->setVisible(proposal_ != nullptr);
    }
    status_->setText(isReading ? "Reading your files…" : "");
    if (!proposal_) {
        return;
    }
    const Question* open = proposal_->firstFault();
    const Question* alone = step() == Step::Questions ? proposal_->question(asking_) : nullptr;
    const bool isAnswered = open == nullptr || open->stage == Stage::Create;
    for (int position = 0; position < static_cast<int>(Step::Create); ++position) {
        steps_->setStep(position, isAnswered && alone == nullptr ? Sidebar::Step::Done : Sidebar::Step::None);
    }
    if (open != nullptr && alone == nullptr && !isReading) {
        status_->setText(qs(fmt::format("Still open: {}. {}", open->label, open->fault)));
    }
    const bool isLast = step() == Step::Create;
    const bool isBarred = isLast ? isAnswered && (open != nullptr || hasErrors(findings_.value_or(Problems{})))
                                 : alone != nullptr && !alone->fault.empty();
    back_->setEnabled(step() != Step::Questions || (!asked_.empty() && asking_ != asked_.front()));
    const bool maySkip = alone != nullptr && alone->isWorthAsking && alone->type == Question::Type::Choice;
    next_->setText(isLast && isAnswered ? "Create study" : (maySkip ? "Skip" : "Next"));
    next_->setEnabled(!isBarred && !isReading && !creator_.busy());
    checkCard_->setVisible(isLast && isAnswered);
    showFindings();
}

void NewStudyView::showFindings() {
    constexpr std::size_t mostShown = 6;
    const Problems findings = findings_.value_or(Problems{});
    const bool isBarred = hasErrors(findings);
    const bool isWaiting = !findings_ && proposal_->firstFault() != nullptr;
    verdict_->setText(isBarred ? "This plan could not run" : (findings_ ? "Ready to create" : "Nearly there"));
    if (findings.empty()) {
        checked_->setText(findings_
                              ? "✓ The plan and your files are in order. No result is shown until it is frozen and run."
                              : (isWaiting ? "The study needs a folder." : "Checking the plan against your files…"));
    } else {
        checked_->setText(problemLines(findings, mostShown) +
                          (isBarred ? "\nChange an answer, or mend the file and choose Read again." : ""));
    }
    setRole(checked_, findings.empty() ? (findings_ ? "pass" : "muted") : (isBarred ? "fail" : "warn"));
}

void NewStudyView::scrollToFocus() {
    constexpr int roomForWhatFollows = 200;
    if (QWidget* focused = QApplication::focusWidget(); form_->isAncestorOf(focused)) {
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        const QPoint place = focused->mapTo(scroll_->widget(), focused->rect().center());
        scroll_->ensureVisible(0, place.y(), 0, roomForWhatFollows);
    }
}

void NewStudyView::goBack() {
    const auto place = std::ranges::find(asked_, asking_);
    if ((step() == Step::Questions || step() == Step::Create) && place != asked_.begin()) {
        asking_ = *std::prev(place);
        goTo(Step::Questions);
    } else if (step() != Step::Questions) {
        goTo(static_cast<Step>(steps_->currentRow() - 1));
    }
}

void NewStudyView::goOn() {
    const Question* alone = step() == Step::Questions ? proposal_->question(asking_) : nullptr;
    if (alone != nullptr && alone->isWorthAsking) {
        card_->answered(asking_, alone->answer, true);
    } else if (step() == Step::Questions || (step() == Step::Create && proposal_->firstFault() != nullptr)) {
        askNext();
    } else if (step() != Step::Create) {
        goTo(static_cast<Step>(steps_->currentRow() + 1));
    } else {
        creator_.start([proposal = proposal_](Job& job) { return proposal->create(job).folder; },
                       [this](const Path& folder) {
                           answers_.clear();
                           emit created(qs(folder.string()));
                       });
        showControls();
    }
}

QString NewStudyView::unsavedWork() const {
    return answers_.empty() ? "" : "The new study has not been created, so your answers would be lost.";
}

} // namespace gatehouse::ui
