#include "ui/pages/LedgerPage.h"

#include "core/catalog/Kinds.h"
#include "core/io/Sha256.h"
#include "core/study/Verify.h"
#include "ui/widgets/Banner.h"

namespace gatehouse::ui {
namespace {

Html eventMarkup(const Event& event) {
    Names files;
    for (const auto& [name, hash] : event.files) {
        files.push_back(name + " " + shortHash(hash));
    }
    files.push_back("Gatehouse " + event.version);
    return Html("<tr><td width=140 class=muted>{}</td><td width=130><b>{}</b>{}</td>"
                "<td>{}{}<br><span class=muted>{}</span></td></tr>",
                localTime(event.time).toStdString(), event.type,
                event.by.empty() ? Html() : Html("<br><span class=muted>{}</span>", event.by), event.summary,
                event.reason.empty() ? Html() : Html("<br>Reason: {}", event.reason), joined(files, " · "));
}

} // namespace

LedgerPage::LedgerPage(Session& session) : Page(session) {
    QPushButton* verifyButton = button("Verify", "verify", "primary");
    QHBoxLayout* top = row({growing(boxed(column({verdict_, findings_}, 4))), verifyButton}, 16);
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
    Html rows;
    for (const Event& event : snapshot().study.events()) {
        rows += eventMarkup(event);
    }
    history_->present(
        rows.empty() ? Html("<p class=muted>Nothing has happened yet. The ledger starts when the plan is frozen.</p>")
                     : Html("<table width=100% cellspacing=0 cellpadding=7>{}</table>", rows));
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
    setRole(findings_, hasErrors(findings) ? "fail" : (callsFor(findings, Remedy::Recompute) ? "warn" : "muted"));
}

} // namespace gatehouse::ui
