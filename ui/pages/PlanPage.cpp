#include "ui/pages/PlanPage.h"

#include "core/catalog/Kinds.h"
#include "core/io/LineDiff.h"
#include "core/study/Lifecycle.h"
#include "ui/base/Dialogs.h"
#include "ui/base/Theme.h"
#include "ui/widgets/PlanWords.h"

#include <QShortcut>

namespace gatehouse::ui {
namespace {

const Kind& kindFor(const Study& study, const std::string& text) {
    return study.isFrozen() ? kindOf(study) : kindOfPlan(text);
}

std::vector<PlanSection> wordsOfPlan(const Study& study, const std::string& text) {
    std::vector<PlanSection> words;
    Problems listedByTheCheck;
    collectRefusal(listedByTheCheck, [&] {
        Document plan = planDocument(text);
        words = kindFor(study, text).describe(plan);
    });
    return words;
}

Inspection inspectionOfPlan(const Study& study, const std::string& text, Job& job) {
    Inspection inspection;
    collectRefusal(inspection.problems, [&] { inspection = checkPlan(kindFor(study, text), study, text, job); });
    return inspection;
}

Html differenceMarkup(const std::vector<ChangedLine>& changes) {
    Html rows;
    for (const ChangedLine& change : changes) {
        rows += Html("<tr><td class=muted align=right width=36>{}&nbsp;</td>"
                     "<td class={} style='white-space: pre-wrap; font-family: monospace'>{} {}</td></tr>",
                     change.line, change.added ? "pass" : "fail", change.added ? "+" : "−", change.text);
    }
    return Html("<table>{}</table>", rows);
}

/// Each amendment as a difference, newest first, after any edits in `text` that are not frozen yet.
Html amendmentsMarkup(const Study& study, const std::string& text) {
    Html markup;
    std::optional<std::string> before;
    for (const Event& event : study.events()) {
        if (event.files.contains(planFile)) {
            const std::string after = study.recordedText(planFile, event.files.at(planFile));
            markup = Html("<h4>{} {} by {}</h4><p>{}</p>{}{}", before ? "Amended" : "Frozen",
                          localTime(event.time).toStdString(), event.by, event.reason,
                          before ? differenceMarkup(changedLines(*before, after)) : Html(), markup);
            before = after;
        }
    }
    if (!before) {
        return Html(
            "<p class=muted>The plan is a draft. Once it is frozen, every change shows here with its reason.</p>");
    }
    const auto pending = changedLines(*before, text);
    return pending.empty() ? markup : Html("<h4 class=warn>Not frozen yet</h4>{}{}", differenceMarkup(pending), markup);
}

} // namespace

PlanPage::PlanPage(Session& session) : Page(session) {
    tabs_->setObjectName("planTabs");
    tabs_->addTab(words_, "In words");
    tabs_->addTab(editor_, "plan.json");
    tabs_->addTab(amendments_, "Amendments");
    nameControl(problems_, "problems", "Problems in the plan and its inputs");
    problems_->setWordWrap(true);
    problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    problems_->hide();
    setRole(problems_, "list");
    name_->setFixedWidth(150);
    QHBoxLayout* bar = row({growing(status_), growing(reason_), name_, mend_, discard_, save_, amend_, freeze_});
    setLayout(column({growing(tabs_), framed(column({problems_}), "footer", {6, 1, 6, 0}), framed(bar, "footer")}, 0));
    setFocusProxy(tabs_);

    connect(&debounce_, &QTimer::timeout, this, &PlanPage::check);
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        debounce_.start();
        updateControls();
    });
    connect(&checker_, &Worker::failed, this, &PlanPage::showProblems);
    connect(&session, &Session::locksChanged, &debounce_, qOverload<>(&QTimer::start));
    const auto goToCause = [this](const QListWidgetItem* item) {
        if (const auto line = item->data(Qt::UserRole).toULongLong(); line > 0) {
            tabs_->setCurrentWidget(editor_);
            editor_->goToLine(line);
        }
    };
    connect(problems_, &QListWidget::itemActivated, this, goToCause);
    connect(problems_, &QListWidget::itemClicked, this, goToCause);
    connect(amend_, &QPushButton::clicked, this, [this] {
        amending_ = true;
        updateControls();
        tabs_->setCurrentWidget(editor_);
        editor_->setFocus();
    });
    connect(mend_, &QPushButton::clicked, this, &PlanPage::mend);
    connect(discard_, &QPushButton::clicked, this, &PlanPage::discard);
    connect(save_, &QPushButton::clicked, this, [this] { save(false); });
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, save_, &QPushButton::click);
    connect(freeze_, &QPushButton::clicked, this, [this] { save(true); });
    connect(name_, &QLineEdit::returnPressed, freeze_, &QPushButton::click);
}

QString PlanPage::unsavedWork() const {
    return edited() ? "Your edits to the plan are not saved." : "";
}

void PlanPage::load(const std::string& planText) {
    loadedText_ = planText;
    if (editor_->text() != planText) {
        editor_->setPlainText(qs(planText));
    }
    shownText_ = editor_->text();
}

void PlanPage::refresh() {
    if ((!edited() || editor_->text() == snapshot().planText) && loadedText_ != snapshot().planText) {
        load(snapshot().planText);
    }
    editor_->applyColours();
    updateControls();
    check();
}

void PlanPage::check() {
    debounce_.stop();
    const std::string text = edited() ? editor_->text() : loadedText_;
    Problems lostCopies; // the banner names them
    collectRefusal(lostCopies, [&] { amendments_->present(amendmentsMarkup(snapshot().study, text)); });
    const auto showInspection = [this](const Inspection& inspection) {
        if (!inspection.names.empty()) {
            editor_->setValueNames(inspection.names);
        }
        showProblems(inspection.problems);
    };
    // The words come first, since they need not wait for the inputs to be read.
    const SharedSnapshot state = session().snapshot();
    checker_.start([state, text](Job& /*job*/) { return wordsOfPlan(state->study, text); },
                   [this, state, text, showInspection](const std::vector<PlanSection>& words) {
                       words_->present(planMarkup(words));
                       checker_.start([state, text](Job& job) { return inspectionOfPlan(state->study, text, job); },
                                      showInspection);
                   });
}

void PlanPage::showProblems(const Problems& problems) {
    problems_->clear();
    for (const Problem& problem : problems) {
        auto* item = new QListWidgetItem(markOf(problem.severity) + "  " + qs(problem.text()), problems_);
        item->setForeground(colourOf(problem.severity));
        item->setData(Qt::UserRole, static_cast<qulonglong>(problem.file == planFile ? problem.line : 0));
    }
    problems_->setVisible(!problems.empty());
    int height = 4;
    for (int i = 0; i < std::min(problems_->count(), 4); ++i) {
        height +=
            fontMetrics().boundingRect(0, 0, width() - 60, 0, Qt::TextWordWrap, problems_->item(i)->text()).height() +
            12;
    }
    problems_->setFixedHeight(std::min(height, 160));
    editor_->setProblems(problems);
    blocked_ = hasErrors(problems);
    mendable_ = callsFor(problems, Remedy::Mend);
    updateControls();
}

void PlanPage::updateControls() {
    const bool ruled = snapshot().study.finalEvent() != nullptr;
    const bool frozenBefore = snapshot().study.isFrozen();
    const bool differs = edited() || !snapshot().planIsFrozen;
    const bool editable = !ruled && (amending_ || differs);
    editor_->setReadOnly(!editable);
    amend_->setVisible(!ruled && !editable);
    for (QWidget* control : std::initializer_list<QWidget*>{name_, save_, freeze_}) {
        control->setVisible(editable);
    }
    mend_->setVisible(!ruled && mendable_);
    reason_->setVisible(editable && frozenBefore);
    discard_->setVisible(editable && (edited() || frozenBefore));
    discard_->setText(edited() ? "Discard edits" : (differs ? "Restore frozen plan" : "Cancel"));
    save_->setEnabled(edited());
    freeze_->setText(frozenBefore ? "Freeze amendment" : "Freeze");
    freeze_->setEnabled(differs && !blocked_);
    if (!editable) {
        status_->setText(ruled ? "The study is ruled, so its plan is final."
                               : "Frozen. An amendment needs a reason, and stays visible.");
    } else if (blocked_) {
        status_->setText("Mend the problems above to freeze the plan.");
    } else if (!frozenBefore) {
        status_->setText("A draft. Freezing fixes these rules before anyone sees a number.");
    } else {
        status_->setText(snapshot().report ? "Numbers have been seen: what changes is marked post hoc."
                                           : "No numbers have been seen yet.");
    }
}

void PlanPage::save(bool thenFreeze) {
    if (thenFreeze && name_->text().trimmed().isEmpty()) {
        name_->setFocus();
    }
    // One action does both, so that the lock never shows as broken in between.
    session().act(
        thenFreeze ? "Freezing" : "Saving",
        [thenFreeze, folder = session().folder(), loaded = loadedText_, text = edited() ? editor_->text() : loadedText_,
         by = name_->text().toStdString(), reason = reason_->text().toStdString()](Job& job) {
            if (text != loaded) {
                savePlan(folder, loaded, text);
            }
            if (thenFreeze) {
                freeze(kindOf(Study(folder)), folder, by, reason, job);
            }
            return text;
        },
        [this, thenFreeze](const std::string& saved) {
            if (saved != loadedText_) {
                loadedText_ = shownText_ = saved;
            }
            if (thenFreeze) {
                amending_ = false;
                reason_->clear();
                emit session().pageWanted(PageId::Table);
            }
            updateControls();
        });
}

void PlanPage::mend() {
    session().act(
        "Mending",
        [state = session().snapshot(), text = editor_->text()](Job& job) {
            return std::pair(text, mendPlan(kindFor(state->study, text), state->study, text, job));
        },
        [this](const auto& texts) {
            if (editor_->text() == texts.first) { // else it would undo what was typed meanwhile
                mendable_ = false;
                editor_->setPlainText(qs(texts.second));
                emit session().notified(
                    notice("The plan is mended, without any comments that it had. Freeze it to go on."));
            }
        });
}

void PlanPage::discard() {
    if (edited()) {
        confirm(this, "Discard your edits?", "The editor goes back to the plan that is on disk.", "Discard", [this] {
            load(snapshot().planText);
            updateControls();
        });
    } else if (!snapshot().planIsFrozen) {
        confirm(this, "Restore the frozen plan?", "The changes in plan.json that were never frozen will be lost.",
                "Restore", [this] {
                    session().act(
                        "Restoring",
                        [state = session().snapshot()](Job&) {
                            savePlan(state->study.folder(), state->planText, state->study.frozenPlan());
                            return true;
                        },
                        [](bool) {});
                });
    }
    amending_ = false;
    updateControls();
}

} // namespace gatehouse::ui
