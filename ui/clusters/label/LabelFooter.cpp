#include "ui/clusters/label/LabelFooter.h"

#include "core/clusters/sheet/ReaderProgress.h"
#include "ui/base/Dialogs.h"
#include "ui/base/Keys.h"
#include "ui/clusters/parts/KeyButton.h"
#include "ui/widgets/Banner.h"

#include <QDir>

namespace gatehouse::ui {
namespace {

QString timeLeftInWords(double seconds) {
    const int minutes = qRound(seconds / 60);
    if (minutes < 1) {
        return "under a minute left";
    }
    return minutes < 90 ? QString("about %1 min left").arg(minutes)
                        : QString("about %1 h left").arg(minutes / 60.0, 0, 'f', 1);
}

QPushButton* stepButton(const QString& text, const char* objectName, QKeySequence::StandardKey keys) {
    QPushButton* made = button(text, objectName);
    made->setFocusPolicy(Qt::NoFocus);
    made->setToolTip(keysOf(keys));
    made->setEnabled(false);
    return made;
}

} // namespace

LabelFooter::LabelFooter(LabelSession& labelling, SheetOverview* overview, QPushButton* finish)
    : labelling_(labelling), finish_(finish) {
    setRole(this, "footer");
    saved_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    saved_->setFixedWidth(fontMetrics().horizontalAdvance("✗ Not saved") + 16);
    QPushButton* undo = stepButton("Undo", "undo", QKeySequence::Undo);
    QPushButton* redo = stepButton("Redo", "redo", QKeySequence::Redo);
    QPushButton* retry = button("Try again", "retrySave");
    QPushButton* copy = button("Save a copy…", "saveLabelsCopy");
    failed_ = framed(row({growing(failure_), retry, copy}), "banner-fail");
    QHBoxLayout* status = row({progress_, growing(outlook_), saved_, undo, redo, finish});
    setLayout(column({failed_, framed(column({overview, boxed(status)}, 4), "", {16, 8, 16, 8})}, 0));

    connect(undo, &QPushButton::clicked, &labelling.history(), &QUndoStack::undo);
    connect(redo, &QPushButton::clicked, &labelling.history(), &QUndoStack::redo);
    connect(&labelling.history(), &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&labelling.history(), &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    connect(retry, &QPushButton::clicked, &labelling, &LabelSession::save);
    connect(copy, &QPushButton::clicked, this, &LabelFooter::saveCopy);
    connect(&labelling, &LabelSession::stateChanged, this, &LabelFooter::showState);
    showState();
}

void LabelFooter::saveCopy() {
    const std::string name =
        fmt::format("{}-{}-{}.json", fileNameFor(folded(labelling_.sheet().round)), spellingOf(labelling_.sheet().pass),
                    fileNameFor(folded(labelling_.book().person)));
    choosePath(
        this, Choose::NewFile, "Save your labels", QDir::home().filePath(qs(name)), "Labels (*.json)",
        [this](const Path& file) {
            Problems problems;
            const bool saved = collectRefusal(problems, [&] { labelling_.saveCopy(file); });
            const std::size_t done = countLabelled(labelling_.sheet(), labelling_.labels());
            const std::size_t all = labelling_.sheet().clusters.size();
            inform(this, saved ? "Your labels are saved" : "The file could not be saved",
                   saved ? qs(fmt::format("{} holds {} of {}. Send that file to the study's owner.{}", file.string(),
                                          done, counted(all, "label"),
                                          done < all ? " You can go on labelling, and send a newer one later." : ""))
                         : problemLines(problems, 3));
        });
}

void LabelFooter::showState() {
    using State = LabelSession::State;
    const State state = labelling_.state();
    const auto& saved = labelling_.saved();
    const std::size_t done = countLabelled(labelling_.sheet(), saved);
    const bool complete = done == labelling_.sheet().clusters.size();
    progress_->setText(complete ? QString("✓ All %1 labelled").arg(done)
                                : QString("%1 of %2 labelled").arg(done).arg(labelling_.sheet().clusters.size()));
    QStringList outlook;
    if (const auto seconds = secondsLeft(labelling_.sheet(), saved); seconds && !complete) {
        outlook << timeLeftInWords(*seconds);
    }
    if (const auto flagged = std::ranges::count_if(saved, [](const auto& entry) { return entry.second.flagged; })) {
        outlook << QString("%1 flagged").arg(flagged);
    }
    if (const auto unnamed = std::ranges::count_if(saved, [](const auto& entry) { return entry.second.lacksName(); });
        unnamed > 0 && complete) {
        outlook << QString("%1 without a name").arg(unnamed);
    }
    outlook_->setText(outlook.join(" · "));
    setRole(finish_, complete ? "primary" : "");
    saved_->setText(state == State::Saved ? (saved.empty() ? "" : "✓ Saved")
                                          : (state == State::Saving ? "Saving…" : "✗ Not saved"));
    setRole(saved_, state == State::Failed ? "fail" : "muted");
    failure_->setText(problemLines(labelling_.failure(), 2) + "\nYour latest labels are only in this window.");
    failed_->setVisible(state == State::Failed);
}

} // namespace gatehouse::ui
