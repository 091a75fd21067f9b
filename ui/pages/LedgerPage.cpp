#include "ui/pages/LedgerPage.h"

#include "core/catalog/Kinds.h"
#include "core/io/Sha256.h"
#include "core/study/Verify.h"
#include "ui/widgets/Banner.h"

namespace gatehouse::ui {
namespace {

QString eventMarkup(const Event& event) {
    Names files;
    for (const auto& [name, hash] : event.files) {
        files.push_back(name + " " + shortHash(hash));
    }
    files.push_back("Gatehouse " + event.version);
    return "<tr><td width=140 class=muted>" + localTime(event.time) + "</td><td width=130><b>" + html(event.type) +
           "</b>" + (event.by.empty() ? "" : "<br><span class=muted>" + html(event.by) + "</span>") + "</td><td>" +
           html(event.summary) + (event.reason.empty() ? "" : "<br>Reason: " + html(event.reason)) +
           "<br><span class=muted>" + html(joined(files, " · ")) + "</span></td></tr>";
}

} // namespace

LedgerPage::LedgerPage(Session& session) : Page(session) {
    verdict_->setObjectName("verifyVerdict");
    findings_->setObjectName("findings");
    QPushButton* verifyButton = button("Verify", "verify", "primary");
    QHBoxLayout* top = row({boxed(column({verdict_, findings_}, 4)), verifyButton}, 16);
    top->setStretch(0, 1);
    setLayout(column({framed(top, "header", {16, 12, 16, 12}), history_}, 0));
    setFocusProxy(verifyButton);
    connect(verifyButton, &QPushButton::clicked, this, [this, &session] {
        session.act(
            "Verifying",
            [folder = session.folder()](Job& job) {
                const Study study(folder);
                return verify(kindOf(study), study, job);
            },
            [this](const Problems& findings) { showFindings(findings, true); });
    });
    connect(&session, &Session::locksChanged, this,
            [this, &session] { showFindings(session.locks().value_or(Problems{}), false); });
}

void LedgerPage::refresh() {
    QString rows;
    for (const Event& event : snapshot().study.events()) {
        rows += eventMarkup(event);
    }
    history_->present(rows.isEmpty()
                          ? "<p class=muted>Nothing has happened yet. The ledger starts when the plan is frozen.</p>"
                          : "<table width=100% cellspacing=0 cellpadding=7>" + rows + "</table>");
    showFindings(session().locks().value_or(Problems{}), false);
}

void LedgerPage::showFindings(const Problems& findings, bool recomputed) {
    if (hasErrors(findings)) {
        verdict_->setText("✗ A lock is broken");
    } else if (callsFor(findings, Remedy::Recompute)) {
        verdict_->setText("Every hash matches, but a correction to Gatehouse changes this report");
    } else if (recomputed) {
        verdict_->setText(snapshot().report ? "✓ Verified: every hash matches, and a recomputation agrees"
                                            : "✓ Verified: every hash matches");
    } else {
        verdict_->setText(session().locks() ? "Every hash matches" : "Checking hashes…");
    }
    findings_->setText(findings.empty() ? "Verify also computes the report again. The chain shows accidents and casual "
                                          "edits; it is not a signature."
                                        : problemLines(findings, 12));
    setRole(findings_, hasErrors(findings) ? "fail" : "muted");
}

} // namespace gatehouse::ui
