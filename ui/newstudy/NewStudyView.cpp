#include "ui/newstudy/NewStudyView.h"

#include "core/catalog/Kinds.h"
#include "ui/base/Dialogs.h"

#include <QApplication>
#include <QScrollBar>

namespace gatehouse::ui {
namespace {

/// Each cause once, without the plan's line: here it is an answer that needs changing, not the JSON.
QString findingsInWords(const Problems& findings) {
    constexpr std::size_t mostShown = 6;
    Problems causes;
    std::vector<Names> keys;
    for (const Problem& finding : findings) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(causes, finding.message, &Problem::message) - causes.begin());
        if (place == causes.size()) {
            causes.push_back(
                finding.file == planFile ? Problem{.message = finding.message, .severity = finding.severity} : finding);
            keys.emplace_back();
        }
        keys[place].push_back(finding.key);
        causes[place].key = listed(keys[place], 1);
    }
    return problemLines(causes, mostShown) +
           "\nGo back to change an answer, or create the study and mend its plan later.";
}

} // namespace

NewStudyView::NewStudyView() {
    body_->addWidget(dropZone());
    body_->addWidget(workspace());
    setLayout(column(
        {framed(row({label("New study", "heading")}), "header", {18, 13, 18, 13}), banner_, growing(body_), footer()},
        0));

    connect(&debounce_, &QTimer::timeout, this, &NewStudyView::check);
    connect(stages_, &QListWidget::currentRowChanged, this, [this] {
        scroll_->verticalScrollBar()->setValue(0);
        showStage();
        for (const Question& question : proposal_ ? proposal_->questions() : std::vector<Question>{}) {
            if (question.stage == stage() && !question.file.empty()) {
                preview_->showFile(question.file);
                break;
            }
        }
    });
    for (const Worker* worker : {&surveyor_, &checker_, &creator_}) {
        connect(worker, &Worker::failed, this, [this](const Problems& problems) { banner_->present(problems); });
        connect(worker, &Worker::finished, this, &NewStudyView::showControls);
    }
    form_->answered = [this](const std::string& key, const Answer& answer) {
        answers_[key] = answer;
        propose();
    };
    form_->visited = [this](const std::string& file, bool mayScroll) {
        preview_->showFile(file);
        if (mayScroll) {
            QTimer::singleShot(0, this, &NewStudyView::scrollToFocus); // once new questions have been laid out
        }
    };
    showControls();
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
        "CSV, TSV, text or JSON Lines, as pandas, a spreadsheet or a challenge's script saved them.", "muted");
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
    stages_->addItems({"Files", "Fields", "Rules", "Create"});
    stages_->setCurrentRow(0);
    QPushButton* files = button("Add files…", "addFiles");
    QPushButton* folder = button("Add a folder…", "addFolder");
    QPushButton* again = button("Start again", "startAgain");
    connect(files, &QPushButton::clicked, this, &NewStudyView::chooseFiles);
    connect(folder, &QPushButton::clicked, this, &NewStudyView::chooseFolder);
    connect(again, &QPushButton::clicked, this, [this] {
        surveyor_.abandon();
        brought_.clear();
        answers_.clear();
        proposal_.reset();
        showControls();
    });
    fileButtons_ = boxed(row({files, folder, nullptr, again}));
    checkCard_ = framed(column({label("Check", "heading"), checked_}), "card", {16, 12, 16, 12});
    scroll_->setMinimumWidth(600); // the form must not scroll sideways
    scroll_->setWidget(framed(column({form_, fileButtons_, checkCard_, nullptr}, 12), "", {16, 14, 16, 14}));
    plan_->setReadOnly(true);
    plan_->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    side_->addWidget(preview_);
    side_->addWidget(plan_);
    QSplitter* split = splitter(scroll_, side_, {630, 520});
    return boxed(row({stages_, split}, 0));
}

QWidget* NewStudyView::footer() {
    QPushButton* cancel = button("Cancel", "cancelNewStudy");
    connect(cancel, &QPushButton::clicked, this, &NewStudyView::cancelled);
    connect(back_, &QPushButton::clicked, this, [this] { stages_->setCurrentRow(stages_->currentRow() - 1); });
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

void NewStudyView::bring(const std::vector<Path>& paths) {
    // Files dropped while others are still being read join them; a refused lot is forgotten.
    std::vector<Path> all = surveyor_.busy() ? pending_ : brought_;
    all.insert(all.end(), paths.begin(), paths.end());
    pending_ = all;
    banner_->hide();
    surveyor_.start([all](Job& job) { return std::make_shared<const Survey>(surveyFiles(all, job)); },
                    [this, all](std::shared_ptr<const Survey> survey) {
                        brought_ = all;
                        survey_ = std::move(survey);
                        preview_->present(survey_);
                        stages_->setCurrentRow(0);
                        propose();
                        next_->setFocus();
                    });
    showControls();
}

void NewStudyView::propose() {
    proposal_ = std::make_shared<const Proposal>(allAssistants(), *survey_, answers_);
    findings_.reset();
    checker_.abandon();
    showStage();
}

void NewStudyView::showStage() {
    if (!proposal_) {
        return;
    }
    std::vector<Question> questions = proposal_->questions();
    std::erase_if(questions, [this](const Question& question) { return question.stage != stage(); });
    body_->setCurrentIndex(1);
    form_->present(questions);
    fileButtons_->setVisible(stage() == Stage::Files);
    side_->setCurrentIndex(stage() <= Stage::Fields ? 0 : 1);
    if (const std::string text = proposal_->planText(); text != plan_->text()) {
        const int scrolled = plan_->verticalScrollBar()->value();
        plan_->setPlainText(qs(text));
        plan_->verticalScrollBar()->setValue(scrolled);
    }
    if (stage() == Stage::Create && !findings_ && proposal_->firstFault() == nullptr) {
        debounce_.start();
    }
    showControls();
}

void NewStudyView::check() {
    if (proposal_ && proposal_->firstFault() == nullptr) {
        checker_.start([proposal = proposal_](Job& job) { return proposal->check(job); },
                       [this](const Problems& found) { findings_ = found; });
    }
}

void NewStudyView::showControls() {
    body_->setCurrentIndex(proposal_ ? 1 : 0);
    back_->setVisible(proposal_ != nullptr);
    next_->setVisible(proposal_ != nullptr);
    status_->setText(surveyor_.busy() ? "Reading your files…" : "");
    if (!proposal_) {
        return;
    }
    const Question* open = proposal_->firstFault();
    for (int position = 0; position < stages_->count(); ++position) {
        const bool settled = open == nullptr || position < static_cast<int>(open->stage);
        stages_->setStep(position,
                         settled && position < stages_->currentRow() ? Sidebar::Step::Done : Sidebar::Step::None);
    }
    const bool last = stage() == Stage::Create;
    if (open != nullptr && open->stage <= stage() && !surveyor_.busy()) {
        status_->setText(
            qs(fmt::format("Still open: {}. {}", open->label.empty() ? open->section : open->label, open->fault)));
    }
    back_->setEnabled(stage() != Stage::Files);
    next_->setText(last ? "Create study" : "Next");
    next_->setEnabled(!creator_.busy());

    const Problems findings = findings_.value_or(Problems{});
    checkCard_->setVisible(last && open == nullptr);
    checked_->setText(!findings_
                          ? "Checking the plan against your files…"
                          : (findings.empty() ? "✓ The plan and your files are in order. No result is shown until the "
                                                "plan is frozen and run."
                                              : findingsInWords(findings)));
    setRole(checked_, findings.empty() ? (findings_ ? "pass" : "muted") : (hasErrors(findings) ? "fail" : "warn"));
    plan_->setProblems(findings);
}

void NewStudyView::scrollToFocus() {
    constexpr int roomForWhatFollows = 200;
    if (QWidget* focused = QApplication::focusWidget(); form_->isAncestorOf(focused)) {
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        const QPoint place = focused->mapTo(scroll_->widget(), focused->rect().center());
        scroll_->ensureVisible(0, place.y(), 0, roomForWhatFollows);
    }
}

void NewStudyView::goOn() {
    const Question* open = proposal_->firstFault();
    if (open != nullptr && open->stage <= stage()) {
        stages_->setCurrentRow(static_cast<int>(open->stage));
        form_->focusOn(open->key);
    } else if (stage() != Stage::Create) {
        stages_->setCurrentRow(stages_->currentRow() + 1);
    } else {
        creator_.start([proposal = proposal_](Job&) { return proposal->create(); },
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
