#include "ui/sweep/RulingBar.h"

#include "core/sweep/brief/BriefWords.h"
#include "ui/base/Dialogs.h"

namespace gatehouse::ui {

RulingBar::RulingBar(Session& session) : session_(session) {
    name_->setFixedWidth(190);
    setLayout(column({boxed(row({name_, growing(reason_), confirm_, ratify_, keep_})), obstacles_, effect_}, 6));
    setFocusProxy(name_);
    confirm_->hide();
    setRole(confirm_, "primary");
    connect(name_, &QLineEdit::textChanged, this, &RulingBar::updateChoices);
    connect(reason_, &QLineEdit::textChanged, this, &RulingBar::updateChoices);
    connect(&session, &Session::locksChanged, this, &RulingBar::updateChoices);
    connect(confirm_, &QPushButton::clicked, this, &RulingBar::confirmPick);
    connect(ratify_, &QPushButton::clicked, this, [this] { rule(true); });
    connect(keep_, &QPushButton::clicked, this, [this] { rule(false); });
}

void RulingBar::offer(const sweep::RulingOutlook& outlook, const sweep::Brief* brief, const QString& whyNoBrief) {
    outlook_ = outlook;
    reportSha256_ = session_.snapshot()->reportSha256;
    cautions_ = brief == nullptr ? std::nullopt : std::optional(brief->cautions);
    whyNoBrief_ = whyNoBrief;
    const QString candidate = fontMetrics().elidedText(qs(outlook.candidate), Qt::ElideMiddle, 160);
    ratify_->setText(candidate.isEmpty() ? "Ratify…" : "Ratify " + withoutMnemonic(candidate) + "…");
    confirm_->setText("Confirm " + withoutMnemonic(candidate) + "…");
    confirm_->setVisible(outlook.awaitsConfirmation);
    ratify_->setVisible(!outlook.awaitsConfirmation);
    name_->setPlaceholderText(outlook.owner.empty() ? "Your name" : "Your name (" + qs(outlook.owner) + " rules)");
    reason_->setPlaceholderText(cautions_ && !cautions_->empty() && !outlook.awaitsConfirmation
                                    ? "Reason (needed to ratify)"
                                    : "Reason (optional)");
    effect_->setText(
        qs(fmt::format("Ratifying writes {}, once a recomputation agrees.", joined(outlook.filesIfRatified))) +
        (outlook.lapses.empty() ? "" : " It lapses unless integrated by " + localTime(outlook.lapses) + ".") +
        " Keeping writes only review.json.");
    if (outlook.awaitsConfirmation) {
        effect_->setText("Confirming locks a new report, which you then rule on. Keeping leaves the held-back rows "
                         "fresh for the next study.");
    }
    updateChoices();
}

sweep::RulingRequest RulingBar::request() const {
    return {name_->text().toStdString(), reportSha256_, reason_->text().toStdString(), outlook_.candidate};
}

QStringList RulingBar::obstacleLines() const {
    const Snapshot& snapshot = *session_.snapshot();
    const auto obstaclesWith = [&](const std::vector<sweep::Caution>& cautions) {
        return sweep::obstaclesToRatifying(snapshot.study, outlook_, session_.locks().value_or(Problems{}), cautions,
                                           request());
    };
    // These hold the obstacles to keeping too. The cautions are spelled out above, so one line does for them all.
    const Problems plain =
        outlook_.awaitsConfirmation
            ? sweep::obstaclesToConfirming(snapshot.study, outlook_, session_.locks().value_or(Problems{}), request())
            : obstaclesWith({});
    QStringList lines;
    for (const Problem& problem : plain) {
        lines << qs(problem.text());
    }
    if (!outlook_.whyNotRatifiable.empty()) {
        return lines;
    }
    if (!cautions_) {
        lines << whyNoBrief_;
    } else if (obstaclesWith(*cautions_).size() > plain.size()) {
        lines << qs(fmt::format("Ratifying needs a reason that answers the {}.",
                                cautions_->size() == 1 ? "caution" : counted(cautions_->size(), "caution")));
    }
    return lines;
}

void RulingBar::updateChoices() {
    const Snapshot& snapshot = *session_.snapshot();
    if (!snapshot.report || snapshot.study.finalEvent() != nullptr) {
        return;
    }
    const QStringList lines = obstacleLines();
    constexpr int mostLines = 4;
    obstacles_->setText(lines.mid(0, mostLines).join("  ") +
                        (lines.size() > mostLines ? QString(" And %1 more.").arg(lines.size() - mostLines) : ""));
    obstacles_->setVisible(!lines.empty());
    effect_->setVisible(lines.empty());
    confirm_->setEnabled(lines.empty());
    ratify_->setEnabled(lines.empty() && !outlook_.awaitsConfirmation);
    keep_->setEnabled(sweep::obstaclesToKeeping(snapshot.study, outlook_, request()).empty());

    const bool pickStands = snapshot.report->pick() != nullptr && !outlook_.keptByDefault(timeNow());
    setRole(ratify_, pickStands && cautions_ && cautions_->empty() ? "primary" : "");
    setRole(keep_, !pickStands && snapshot.report->sound ? "primary" : "");
    setRole(obstacles_,
            outlook_.awaitsConfirmation || (outlook_.whyNotRatifiable.empty() && cautions_) ? "warn" : "muted");
}

void RulingBar::confirmPick() {
    Names said{
        fmt::format("This reads {}, and a study can do that only once.", outlook_.heldBack.value().inWords()),
        fmt::format("If {} fails there, the ruling is keep. Either way, the plan and its inputs can no longer change.",
                    outlook_.candidate)};
    std::ranges::copy(session_.snapshot()->report->warnings, std::back_inserter(said));
    if (!outlook_.notRun.empty()) {
        said.push_back(fmt::format("Not run yet, and then too late: {}.", listed(outlook_.notRun)));
    }
    confirm(this, "Confirm " + qs(outlook_.candidate) + "?", qs(joined(said, "\n\n")), "Read and confirm",
            [this, asked = request()] {
                session_.act(
                    "Confirming",
                    [asked, folder = session_.folder()](Job& job) mutable {
                        asked.now = timeNow();
                        return sweep::confirm(folder, asked, job).reportSha256;
                    },
                    [](const std::string&) {});
            });
}

void RulingBar::rule(bool ratify) {
    Names said{"A ruling is final: this study cannot be amended, run or ruled again."};
    if (ratify) {
        std::ranges::transform(*cautions_, std::back_inserter(said), sweep::cautionInWords);
        said.push_back(outlook_.runnerCaution);
        std::erase(said, "");
    }
    // The request is fixed now, so that a report locked while the dialog is open is not the one ruled on.
    confirm(this,
            ratify ? "Ratify " + qs(outlook_.candidate) + "?"
                   : qs("Keep " + sweep::currentInWords(*session_.snapshot()->report) + "?"),
            qs(joined(said, "\n\n")), ratify ? "Ratify" : "Keep", [this, ratify, asked = request()] {
                session_.act(
                    ratify ? "Ratifying" : "Keeping",
                    [ratify, asked, folder = session_.folder()](Job& job) mutable {
                        asked.now = timeNow();
                        return ratify ? sweep::ratify(folder, asked, job) : sweep::keep(folder, asked);
                    },
                    [](const Event&) {});
            });
}

} // namespace gatehouse::ui
