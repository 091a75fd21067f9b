#include "ui/next/NextStudyView.h"

#include "core/catalog/Kinds.h"
#include "ui/base/Dialogs.h"
#include "ui/widgets/PlanWords.h"

#include <QScrollBar>

namespace gatehouse::ui {

NextStudyView::NextStudyView(Path from, Json found) : from_(std::move(from)) {
    request_.found = std::move(found);
    QPushButton* cancel = button("Cancel", "cancelNext");
    after_->setMinimumWidth(1);
    QWidget* left = questions();
    setLayout(column(
        {framed(row({label("The next study", "heading"), growing(after_)}, 14), "header", {18, 13, 18, 13}), banner_,
         growing(splitter(left, outlook(), {700, 580})), framed(row({growing(status_), cancel, create_}), "footer")},
        0));

    connect(cancel, &QPushButton::clicked, this, &NextStudyView::cancelled);
    connect(create_, &QPushButton::clicked, this, &NextStudyView::create);
    connect(mend_, &QCheckBox::toggled, this, &NextStudyView::showControls);
    connect(&debounce_, &QTimer::timeout, this, &NextStudyView::check);
    for (const Worker* worker : {&reader_, &checker_, &creator_}) {
        connect(worker, &Worker::failed, this, [this](const Problems& problems) { banner_->present(problems); });
        connect(worker, &Worker::finished, this, &NextStudyView::showControls);
    }
    form_->answered = [this](const std::string& key, const Answer& answer) {
        request_.answers[key] = answer;
        propose();
    };
    form_->visited = [](const std::string&, bool) {};
    bring({});
}

QWidget* NextStudyView::questions() {
    QPushButton* add = button("Add files…", "addExports");
    connect(add, &QPushButton::clicked, this, [this] {
        chooseExistingFiles(
            this, "Choose the new exports", [this](const std::vector<Path>& paths) { bring(paths); },
            earlier_ ? earlier_->handover.data : Path());
    });
    setFocusProxy(add);
    QWidget* words = boxed(column(
        {label("Which exports are new?", "heading"),
         paragraph("Add them, or drop them here. A file that you wrote over the old one needs no adding.", "muted")},
        4));
    scroll_->setMinimumWidth(600); // the form must not scroll sideways
    scroll_->setWidget(
        framed(column({framed(row({growing(words), add}), "card", {16, 12, 16, 12}), form_, nullptr}, 12), "",
               {16, 14, 16, 14}));
    return scroll_;
}

QWidget* NextStudyView::outlook() {
    mend_->setObjectName("mendNext");
    return boxed(
        column({framed(column({label("Check", "heading"), checked_, mend_, notes_}), "header", {16, 14, 16, 14}),
                growing(words_)},
               0));
}

void NextStudyView::bring(const std::vector<Path>& paths) {
    // Files dropped while others are still being read join them; a refused lot is forgotten.
    pending_ = reader_.busy() ? pending_ : brought_;
    pending_.insert(pending_.end(), paths.begin(), paths.end());
    banner_->hide();
    reader_.start(
        // The earlier study is read again too, since files may have been written over meanwhile.
        [from = from_, all = pending_](Job& job) {
            const Study study(from);
            const auto earlier = std::make_shared<Groundwork>(kindOf(study), study, job);
            Survey exports = earlier->survey(all, job);
            return std::pair(earlier, std::move(exports));
        },
        [this](auto read) {
            brought_ = pending_;
            earlier_ = read.first;
            exports_ = std::move(read.second);
            after_->setText(qs(
                "after " + (earlier_->handover.title.empty() ? from_.filename().string() : earlier_->handover.title)));
            findings_.reset();
            propose();
        });
    showControls();
}

void NextStudyView::propose() {
    const std::shared_ptr<const Successor> before = next_;
    try {
        next_ = std::make_shared<const Successor>(earlier_, exports_, request_);
    } catch (...) {
        next_.reset();
        banner_->present(problemsOfCurrentException());
    }
    if (next_) {
        form_->present(next_->questions());
        if (!findings_ || !before || !next_->checksAs(*before)) {
            findings_.reset();
            checker_.abandon();
            debounce_.start();
        }
    }
    showControls();
}

void NextStudyView::check() {
    if (!next_ || next_->firstFault(Stage::Rules) != nullptr) {
        return;
    }
    checker_.start(
        [next = next_, kind = earlier_->kind](Job& job) {
            std::vector<PlanSection> words;
            Problems found = next->check(job);
            Problems listedAlready;
            collectRefusal(listedAlready, [&] {
                Document plan = planDocument(compactJson(next->plan()));
                words = kind->describe(plan);
            });
            return std::pair(std::move(found), std::move(words));
        },
        [this](auto checked) {
            findings_ = std::move(checked.first);
            const int scrolled = words_->verticalScrollBar()->value();
            words_->present(planMarkup(checked.second));
            words_->verticalScrollBar()->setValue(scrolled);
        });
}

void NextStudyView::showControls() {
    const Question* open = next_ ? next_->firstFault() : nullptr;
    status_->setText(
        open == nullptr ? "" : qs(fmt::format("Still open: {} ({}). {}", open->label, open->section, open->fault)));
    if (reader_.busy() || creator_.busy()) {
        status_->setText(creator_.busy() ? "Writing the draft…" : "Reading the earlier study and your files…");
    }
    create_->setEnabled(next_ && !reader_.busy() && !creator_.busy());
    showFindings();
}

void NextStudyView::showFindings() {
    constexpr std::size_t mostShown = 3;
    Problems findings = findings_.value_or(Problems{});
    mend_->setVisible(callsFor(findings, Remedy::Mend));
    std::erase_if(findings, [this](const Problem& one) { return mend_->isChecked() && one.remedy == Remedy::Mend; });
    for (Problem& finding : findings) {
        if (finding.file == planFile) { // there is no such file yet
            finding.file.clear();
            finding.line = 0;
        }
    }
    const auto rest =
        std::ranges::stable_partition(findings, [](const Problem& one) { return one.severity != Severity::Note; });
    Problems notes(rest.begin(), rest.end());
    findings.erase(rest.begin(), rest.end());
    for (Problem& note : notes) {
        note.key.clear();
    }
    notes_->setText(problemLines(notes, mostShown));
    notes_->setVisible(!notes.empty());
    std::ranges::stable_partition(findings, [](const Problem& one) { return one.remedy == Remedy::Mend; });
    if (!findings_) {
        checked_->setText(!next_ || next_->firstFault(Stage::Rules) != nullptr
                              ? "The plan is checked once nothing is open."
                              : "Checking the plan against your files…");
    } else {
        checked_->setText(findings.empty() ? "✓ The plan and your files are in order."
                                           : problemLines(findings, mostShown));
    }
    setRole(checked_, findings.empty() ? (findings_ ? "pass" : "muted") : (hasErrors(findings) ? "fail" : "warn"));
}

void NextStudyView::create() {
    if (const Question* open = next_->firstFault()) {
        form_->focusOn(open->key);
        scroll_->ensureWidgetVisible(focusWidget());
        return;
    }
    creator_.start([next = next_, mends = mend_->isChecked()](Job& job) { return next->create(mends, job); },
                   [this](const Path& folder) {
                       request_ = {};
                       brought_.clear();
                       emit created(folder);
                   });
    showControls();
}

QString NextStudyView::unsavedWork() const {
    return request_.answers.empty() && brought_.empty()
               ? ""
               : "The next study has not been created, so your answers would be lost.";
}

} // namespace gatehouse::ui
