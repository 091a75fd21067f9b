#include "ui/sweep/RulingPage.h"

#include "core/io/Sha256.h"
#include "core/sweep/ruling/Audit.h"
#include "ui/base/Dialogs.h"
#include "ui/packet/ExportMenu.h"
#include "ui/widgets/Banner.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QUrl>

namespace gatehouse::ui {

QWidget* RulingPage::Choice::card() const {
    obstacles->setObjectName(act->objectName() + "Obstacles");
    return framed(column({title, effect, obstacles, nullptr, framed(row({act, nullptr}), "", {0, 6, 0, 0})}), "card",
                  {16, 14, 16, 14});
}

void RulingPage::Choice::offer(const Problems& against, bool recommended) const {
    obstacles->setText(problemLines(against, 4));
    obstacles->setVisible(!against.empty());
    act->setEnabled(against.empty());
    setRole(act, recommended ? "primary" : "");
}

RulingPage::RulingPage(Session& session) : Page(session) {
    name_->setFixedWidth(200);
    QHBoxLayout* choices = row({growing(ratify_.card()), growing(keep_.card())}, 14);
    form_ = boxed(column({boxed(row({name_, reason_})), boxed(choices)}, 14));

    QPushButton* copy = button("Copy summary", "copySummary");
    QPushButton* reveal = button("Show folder", "showFolder");
    QPushButton* next = button("Start the next study…", "nextStudy");
    afterwards_ = boxed(column({written_, boxed(row({copy, reveal, next, nullptr}))}, 14));

    afterwards_->setFocusProxy(copy);
    QPushButton* exports = button("Export ▾", "export");
    exports->setMenu(exportMenu(exports, [&session]() -> Session& { return session; }));
    QHBoxLayout* heading = row({growing(title_), exports});
    QWidget* summary = framed(column({boxed(heading), grounds_, fragility_, cautions_}), "card", {20, 14, 20, 18});
    connect(&session, &Session::remarked, this, &RulingPage::showFragility);
    empty_ = new EmptyState(scrolledColumn(boxed(column({summary, form_, afterwards_, nullptr}, 18))));
    fillWith(this, empty_);

    connect(name_, &QLineEdit::textChanged, this, &RulingPage::updateChoices);
    connect(reason_, &QLineEdit::textChanged, this, &RulingPage::updateChoices);
    connect(&session, &Session::locksChanged, this, &RulingPage::updateChoices);
    connect(ratify_.act, &QPushButton::clicked, this, [this] { rule(true); });
    connect(keep_.act, &QPushButton::clicked, this, [this] { rule(false); });
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(qs(snapshot().study.finalEvent()->summary)); });
    connect(reveal, &QPushButton::clicked, this,
            [&session] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(session.folder().string()))); });
    connect(next, &QPushButton::clicked, this, [&session] { emit session.nextStudyWanted(); });
}

void RulingPage::refresh() {
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Event* ruling = snapshot().study.finalEvent();
    form_->setVisible(ruling == nullptr);
    afterwards_->setVisible(ruling != nullptr);
    empty_->widget(0)->setFocusProxy(ruling != nullptr ? afterwards_ : name_);
    if (Problems lost;
        !collectRefusal(lost, [&] { outlook_ = sweep::outlookOf(snapshot().study, *snapshot().report); })) {
        empty_->showMessage("The frozen plan cannot be read", problemLines(lost, 4));
        return;
    }
    ruling != nullptr ? showRuling(*ruling) : showOutlook();
    showFragility();
    cautions_->setVisible(!cautions_->text().isEmpty());
}

void RulingPage::showFragility() {
    fragility_->setText(session().remarkOn(outlook_.pick));
    fragility_->setVisible(!fragility_->text().isEmpty());
}

void RulingPage::showOutlook() {
    const Report& report = *snapshot().report;
    const bool byDefault = outlook_.keptByDefault(timeNow());
    const QString pick = qs(outlook_.pick);
    title_->setText(byDefault ? "Keep, by default"
                              : (pick.isEmpty() ? "The plan says: keep the current rule" : "The plan picks " + pick));
    if (!report.sound) {
        title_->setText("Nothing was judged: mend the inputs, and run again");
    }
    const Row* row = findNamed(report.rows, outlook_.pick);
    grounds_->setText(
        qs(fmt::format("{}{}\nYou rule on report {}.", report.headline, row == nullptr ? "" : "\n" + row->description,
                       shortHash(snapshot().reportSha256))));
    QStringList cautions;
    if (!outlook_.postHoc.empty()) {
        cautions << qs(fmt::format("The pick is post hoc: {}.", joined(outlook_.postHoc, "; ")));
    }
    if (!outlook_.runnerCaution.empty() && !byDefault) {
        cautions << qs(outlook_.runnerCaution);
    }
    if (!outlook_.notRun.empty()) {
        cautions << qs(
            fmt::format("Not run yet: {}. A ruling closes the study without waiting.", listed(outlook_.notRun)));
    }
    if (outlook_.deadline) {
        cautions << (byDefault ? "The deadline passed on " : "Deadline: ") + localTime(isoTime(*outlook_.deadline)) +
                        (byDefault ? "." : ". After it, the ruling is keep.");
    }
    cautions_->setText(cautions.join('\n'));
    name_->setPlaceholderText(outlook_.owner.empty() ? "Your name" : "Your name (" + qs(outlook_.owner) + " rules)");
    reason_->setPlaceholderText(outlook_.postHoc.empty() ? "Reason (optional)"
                                                         : "Reason (needed to ratify a post hoc pick)");
    ratify_.title->setText(pick.isEmpty() ? "Ratify" : "Ratify " + pick);
    ratify_.effect->setText(
        qs(fmt::format("Writes {}, once a recomputation agrees.", joined(outlook_.filesIfRatified))) +
        (outlook_.lapses.empty() ? "" : " It lapses unless integrated by " + localTime(outlook_.lapses) + "."));
    keep_.title->setText("Keep the current rule");
    keep_.effect->setText("Writes review.json. Nothing that is in use changes.");
    updateChoices();
}

void RulingPage::showRuling(const Event& ruling) {
    const std::string candidate = ruling.detailAs<sweep::RulingDetail>().candidate;
    title_->setText(candidate.empty() ? "✓ The current rule is kept" : "✓ " + qs(candidate) + " is ratified");
    grounds_->setText(qs(ruling.summary + (ruling.reason.empty() ? "" : "\nReason: " + ruling.reason)));
    cautions_->setText(outlook_.lapses.empty() || candidate.empty()
                           ? ""
                           : "It lapses unless integrated by " + localTime(outlook_.lapses) + ".");
    Names files;
    for (const auto& [name, hash] : ruling.files) {
        files.push_back(name);
    }
    written_->setText(
        qs(fmt::format("Wrote {} in {}. The ruling is final.", joined(files), session().folder().string())));
}

sweep::RulingRequest RulingPage::request() const {
    return {name_->text().toStdString(), snapshot().reportSha256, reason_->text().toStdString(), outlook_.pick};
}

void RulingPage::updateChoices() {
    if (!snapshot().report || snapshot().study.finalEvent() != nullptr) {
        return;
    }
    const Study& study = snapshot().study;
    const bool pickStands = !outlook_.pick.empty() && !outlook_.keptByDefault(timeNow());
    ratify_.offer(sweep::obstaclesToRatifying(study, outlook_, session().locks().value_or(Problems{}), request()),
                  pickStands);
    keep_.offer(sweep::obstaclesToKeeping(study, outlook_, request()), !pickStands && snapshot().report->sound);
}

void RulingPage::rule(bool ratify) {
    // The request is fixed now, so that a report locked while the dialog is open is not the one ruled on.
    confirm(this, (ratify ? ratify_ : keep_).title->text() + "?",
            "A ruling is final: this study cannot be amended, run or ruled again." +
                (ratify && !outlook_.runnerCaution.empty() ? "\n\n" + qs(outlook_.runnerCaution) : QString()),
            ratify ? "Ratify" : "Keep", [this, ratify, asked = request()] {
                session().act(
                    ratify ? "Ratifying" : "Keeping",
                    [ratify, asked, folder = session().folder()](Job& job) mutable {
                        asked.now = timeNow();
                        return ratify ? sweep::ratify(folder, asked, job) : sweep::keep(folder, asked);
                    },
                    [](const Event&) {});
            });
}

} // namespace gatehouse::ui
