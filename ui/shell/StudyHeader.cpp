#include "ui/shell/StudyHeader.h"

#include "core/io/Sha256.h"

namespace gatehouse::ui {

QString titleOf(const Snapshot& snapshot) {
    std::string title;
    Problems unparsed; // the Plan page lists them
    collectRefusal(unparsed, [&] { title = PlanHeading(snapshot.planText).title; });
    return qs(title.empty() ? snapshot.study.folder().filename().string() : title).simplified();
}

StudyHeader::StudyHeader(Session& session) : session_(session) {
    setRole(this, "header");
    setFixedHeight(46);
    title_->setMinimumWidth(1);
    progress_->setFixedWidth(120);
    progress_->setTextVisible(false);
    progress_->setAccessibleName("Progress");
    QPushButton* cancel = button("Cancel", "cancel");
    QWidget* busy = boxed(row({stage_, progress_, cancel}, 10));
    QWidget* idle = boxed(row({hashes_, locks_}, 0));
    busy->hide();
    setLayout(row({title_, nullptr, idle, busy}));
    layout()->setContentsMargins(18, 0, 16, 0);

    connect(cancel, &QPushButton::clicked, &session.action(), &Worker::cancel);
    connect(&session, &Session::actionStarted, this, [=, this](const QString& title) {
        stage_->setText(title + "…");
        progress_->setRange(0, 0);
        idle->hide();
        busy->show();
    });
    connect(&session.action(), &Worker::progressed, this, [this](const QString& stage, int done, int total) {
        stage_->setText(stage + "…");
        progress_->setRange(0, total);
        progress_->setValue(done);
    });
    connect(&session.action(), &Worker::finished, this, [=, this] {
        busy->setVisible(session_.action().busy()); // one that waited may have begun
        idle->setVisible(!session_.action().busy());
    });
    connect(&session, &Session::locksChanged, this, &StudyHeader::showState);
    showState();
}

void StudyHeader::showState() {
    const Snapshot& snapshot = *session_.snapshot();
    title_->setText(titleOf(snapshot));
    title_->setToolTip(tooltipOf(qs(session_.folder().string())));
    const std::string plan = snapshot.study.recordedHash(planFile);
    Names parts{plan.empty() ? "draft" : "plan frozen " + shortHash(plan)};
    if (snapshot.report) {
        parts.push_back("report locked " + shortHash(snapshot.reportSha256));
    }
    const auto& locks = session_.locks();
    const bool broken = locks && hasErrors(*locks);
    const bool stale = locks && std::ranges::count(*locks, Severity::Warning, &Problem::severity) > 0;
    if (broken || stale) {
        locks_->setText(broken ? "✗ lock broken"
                               : (session_.isRunAgainAdvised() ? "! run again" : "! see the warning"));
    } else {
        locks_->setText(!snapshot.report ? "" : (locks ? "✓ inputs verified" : "checking inputs…"));
    }
    setRole(locks_, broken ? "fail" : (stale ? "warn" : (locks ? "pass" : "muted")));
    hashes_->setText(qs(joined(parts, "   ·   ")) + (locks_->text().isEmpty() ? "" : "   ·   "));
    hashes_->setToolTip(plan.empty()
                            ? ""
                            : tooltipOf(qs(fmt::format("plan {}{}", plan,
                                                       snapshot.report ? "\nreport " + snapshot.reportSha256 : ""))));
}

} // namespace gatehouse::ui
