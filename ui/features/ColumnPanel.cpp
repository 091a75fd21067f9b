#include "ui/features/ColumnPanel.h"

#include "core/report/ReportText.h"
#include "ui/base/Theme.h"
#include "ui/widgets/Banner.h"

#include <QScrollArea>
#include <QTabWidget>

namespace gatehouse::ui {
namespace {

/// Each failed rule with the comparison that came nearest to saving it.
QString failuresOf(const Row& row) {
    QStringList lines;
    for (const GateResult& gate : row.gates) {
        for (const RuleResult& rule : gate.rules) {
            const auto nearest = std::ranges::max_element(
                rule.checks, {}, [](const Check& check) { return std::pair(!check.passed, check.margin()); });
            if (row.verdict == Verdict::Fail && gate.decides && !rule.passed && nearest != rule.checks.end()) {
                const std::string rulePart = rule.name == nearest->name ? "" : rule.name + ": ";
                lines << qs(fmt::format("✗ {}{}{} is {}", rulePart, rule.atLeast ? "at best " : "", nearest->name,
                                        checkInWords(*nearest)));
            }
        }
    }
    return lines.join('\n');
}

QString cautionsOf(const Row& row) {
    Names lines{row.reason};
    if (!row.flags.empty()) {
        lines.push_back(fmt::format("⚑ Flagged {}. That drops nothing: look at it by source.", joined(row.flags)));
    }
    if (!row.postHoc.empty()) {
        lines.push_back(fmt::format("Post hoc: {}.", joined(row.postHoc, "; ")));
    }
    lines.push_back(joined(row.remarks, " "));
    std::erase(lines, "");
    return qs(joined(lines, "\n"));
}

} // namespace

ColumnPanel::ColumnPanel(Session& session) : session_(session) {
    name_->setObjectName("columnName");
    failures_->setObjectName("columnFailures");
    cautions_->setObjectName("columnCautions");
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setMinimumWidth(300);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(ridges_);
    QLabel* key = paragraph("Ticks: medians. Dashes: the negatives' median.", "muted");
    key->setContentsMargins(16, 4, 8, 4);
    auto* tabs = new QTabWidget;
    tabs->addTab(boxed(column({key, scroll}, 0)), "Distributions");
    tabs->addTab(inspector_, "Rules");
    QHBoxLayout* title = row({name_, verdict_});
    title->setStretch(0, 1);
    QVBoxLayout* layout =
        column({framed(column({boxed(title), failures_, cautions_}, 4), "", {16, 10, 12, 0}), tabs}, 0);
    layout->setStretch(1, 1);
    setLayout(layout);
    connect(&reader_, &Worker::failed, this, [this](const Problems& problems) {
        reportOfData_.clear();
        ridges_->showMessage(problemLines(problems, 2));
    });
    connect(&session, &Session::locksChanged, this, &ColumnPanel::refresh); // an input may have been restored
}

void ColumnPanel::refresh() {
    const SharedSnapshot& snapshot = session_.snapshot();
    if (!snapshot->report || reportOfData_ == snapshot->reportSha256) {
        return;
    }
    reportOfData_ = snapshot->reportSha256;
    data_.reset();
    binner_.abandon();
    ridges_->showMessage("Reading the features…");
    reader_.start([snapshot](Job& job) { return features::lockedData(snapshot->study, job); },
                  [this](std::shared_ptr<const features::Data> read) {
                      data_ = std::move(read);
                      drawDistribution();
                  });
}

void ColumnPanel::inspect(const Row* row) {
    const Row none;
    const Row& shown = row == nullptr ? none : *row;
    name_->setText(qs(shown.name));
    verdict_->setText(row == nullptr ? "" : markOf(shown.verdict) + " " + qs(spellingOf(shown.verdict)));
    setRole(verdict_, roleOf(shown.verdict));
    for (const auto& [text, view] : {std::pair{failuresOf(shown), failures_}, {cautionsOf(shown), cautions_}}) {
        view->setText(text);
        view->setVisible(!text.isEmpty());
    }
    inspector_->inspect(row);
    column_ = row == nullptr ? std::nullopt : std::optional(row->name);
    drawDistribution();
}

void ColumnPanel::drawDistribution() {
    if (!data_) {
        return;
    }
    if (!column_) {
        binner_.abandon();
        ridges_->showMessage("Select a feature column to see its distributions.");
        return;
    }
    binner_.start([read = data_, column = *column_](Job&) { return features::distributionOf(*read, column); },
                  [this](features::Distribution distribution) { ridges_->present(std::move(distribution)); });
}

} // namespace gatehouse::ui
