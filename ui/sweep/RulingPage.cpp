#include "ui/sweep/RulingPage.h"

#include "core/io/Sha256.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/ruling/Audit.h"
#include "ui/packet/ExportMenu.h"
#include "ui/sweep/BriefView.h"
#include "ui/sweep/Readouts.h"
#include "ui/widgets/Banner.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QUrl>

namespace gatehouse::ui {

RulingPage::RulingPage(Session& session) : Page(session), bar_(new RulingBar(session)), afterwards_(afterwards()) {
    body_->setObjectName("briefArea");
    empty_ = new EmptyState(
        boxed(column({heading(), growing(body_), framed(column({bar_, afterwards_}), "footer", {16, 10, 16, 10})}, 0)));
    fillWith(this, empty_);
    connect(passers_, &QComboBox::activated, this, [this] {
        chosen_ = passers_->chosen();
        refresh();
    });
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        failure_ = problems;
        refresh();
    });
    // An input that was put back makes the brief possible again.
    connect(&session, &Session::locksChanged, this, [this] {
        if (!failure_.empty() && this->session().locks()) {
            failure_.clear();
            refresh();
        }
    });
}

QWidget* RulingPage::heading() {
    QPushButton* exports = button("Export ▾", "export");
    exports->setMenu(exportMenu(exports, [this]() -> Session& { return session(); }));
    passers_->setToolTip("Any passer can be ratified. One that is not the pick needs a reason.");
    return framed(column({boxed(row({growing(title_), passers_, exports})), finding_, grounds_, notes_}, 2), "header",
                  {16, 8, 16, 10});
}

QWidget* RulingPage::afterwards() {
    QPushButton* copy = button("Copy summary", "copySummary");
    QPushButton* reveal = button("Show folder", "showFolder");
    QPushButton* next = button("Start the next study…", "nextStudy");
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(qs(snapshot().study.finalEvent()->summary)); });
    connect(reveal, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(session().folder().string()))); });
    connect(next, &QPushButton::clicked, this, [this] { emit session().nextStudyWanted(); });
    QWidget* made = boxed(row({growing(written_), copy, reveal, next}));
    made->setFocusProxy(copy);
    return made;
}

void RulingPage::refresh() {
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Event* ruling = snapshot().study.finalEvent();
    if (ruling != nullptr) {
        chosen_ = ruling->detailAs<sweep::RulingDetail>().candidate;
    } else if (asked_.first != snapshot().reportSha256) {
        chosen_.clear();
    }
    chosen_ = chosen_.empty() ? snapshot().report->decision->pick : chosen_;
    bar_->setVisible(ruling == nullptr);
    afterwards_->setVisible(ruling != nullptr);
    empty_->widget(0)->setFocusProxy(ruling != nullptr ? afterwards_ : bar_);
    wantBrief();
    present();
}

void RulingPage::wantBrief() {
    const std::pair wanted(snapshot().reportSha256, chosen_);
    if (std::exchange(asked_, wanted) == wanted && (brief_ || !failure_.empty() || worker_.busy())) {
        return;
    }
    brief_.reset();
    failure_.clear();
    worker_.start([sweep = Readouts::of(session()).sweep(),
                   candidate = chosen_](Job& job) { return sweep::briefOf(sweep->get(job), candidate, job); },
                  [this](sweep::Brief found) {
                      brief_ = std::move(found);
                      refresh();
                  });
}

void RulingPage::present() {
    // With passers and no pick, the one that the brief is about is on offer.
    const bool passes = brief_ && brief_->finding == sweep::Brief::Finding::Passes;
    sweep::RulingOutlook outlook;
    if (Problems lost; !collectRefusal(lost, [&] {
            outlook = sweep::outlookOf(snapshot().study, *snapshot().report, passes ? brief_->candidate : chosen_);
        })) {
        empty_->showMessage("The frozen plan cannot be read", problemLines(lost, 4));
        return;
    }
    if (brief_) {
        body_->setWidget(briefView(*brief_));
    } else if (failure_.empty()) {
        body_->setWidget(briefPlaceholder("Working out the brief…", "It takes about as long as a run."));
    } else {
        body_->setWidget(briefPlaceholder("The brief cannot be computed", problemLines(failure_, 4)));
    }
    finding_->setText(brief_ ? qs(sweep::findingInWords(*brief_)) : "");
    const Event* ruling = snapshot().study.finalEvent();
    ruling != nullptr ? showRuling(*ruling, outlook) : showOutlook(outlook);
    finding_->setVisible(brief_ && finding_->text() != title_->text() && (ruling == nullptr || !passes));
    notes_->setVisible(!notes_->text().isEmpty());
}

void RulingPage::showOutlook(const sweep::RulingOutlook& outlook) {
    const Report& report = *snapshot().report;
    const bool byDefault = outlook.keptByDefault(timeNow());
    if (!report.sound) {
        title_->setText("Nothing was judged: mend the inputs, and run again");
    } else if (byDefault) {
        title_->setText("Keep, by default");
    } else if (report.pick() == nullptr) {
        title_->setText(qs("The plan says: keep " + sweep::currentInWords(report)));
    } else {
        title_->setText(brief_ ? finding_->text() : "The plan picks " + qs(report.pick()->name));
    }
    grounds_->setText(
        qs(fmt::format("{} You rule on report {}.", report.headline, shortHash(snapshot().reportSha256))));
    QStringList notes;
    if (!outlook.runnerCaution.empty() && !byDefault) {
        notes << qs(outlook.runnerCaution);
    }
    if (!outlook.notRun.empty()) {
        notes << qs(fmt::format("Not run yet: {}. A ruling closes the study without waiting.", listed(outlook.notRun)));
    }
    if (outlook.deadline) {
        notes << (byDefault ? "The deadline passed on " : "Deadline: ") + localTime(isoTime(*outlook.deadline)) +
                     (byDefault ? "." : ". After it, the ruling is keep.");
    }
    notes_->setText(notes.join(' '));
    Names passers;
    for (const Row& row : report.rows) {
        if (row.verdict == Verdict::Pass) {
            passers.push_back(row.name);
        }
    }
    passers_->offer(passers);
    passers_->choose(outlook.candidate);
    passers_->setVisible(passers.size() > 1 && !byDefault && !outlook.heldBack);
    bar_->offer(outlook, brief_ ? &*brief_ : nullptr,
                failure_.empty() ? "Ratifying waits for the brief. Keeping does not."
                                 : "Ratifying needs the brief, which cannot be computed.");
}

void RulingPage::showRuling(const Event& ruling, const sweep::RulingOutlook& outlook) {
    const std::string candidate = ruling.detailAs<sweep::RulingDetail>().candidate;
    title_->setText(candidate.empty()
                        ? qs("✓ " + sweep::asASentence(sweep::currentInWords(*snapshot().report)) + " is kept")
                        : "✓ " + qs(candidate) + " is ratified");
    // The summary is written to be pasted elsewhere. Here the title is already above it.
    QString summary = qs(ruling.summary).replace(qs(ruling.time), localTime(ruling.time));
    if (const QString title = qs(snapshot().report->title + ": "); summary.startsWith(title)) {
        summary.remove(0, title.size());
    }
    grounds_->setText(summary + qs(ruling.reason.empty() ? "" : "\nReason: " + ruling.reason));
    notes_->setText(outlook.lapses.empty() || candidate.empty()
                        ? ""
                        : "It lapses unless integrated by " + localTime(outlook.lapses) + ".");
    passers_->hide();
    Names files;
    for (const auto& [name, hash] : ruling.files) {
        files.push_back(name);
    }
    written_->setText(
        qs(fmt::format("Wrote {} in {}. The ruling is final.", joined(files), session().folder().string())));
}

} // namespace gatehouse::ui
