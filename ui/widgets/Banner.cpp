#include "ui/widgets/Banner.h"

#include "ui/base/Theme.h"

namespace gatehouse::ui {

QString problemLines(const Problems& problems, std::size_t most) {
    QStringList lines;
    for (const Problem& problem : std::span(problems).first(std::min(most, problems.size()))) {
        lines << (problem.severity == Severity::Note ? "" : markOf(problem.severity) + "  ") + qs(problem.text());
    }
    if (problems.size() > most) {
        lines << QString("and %1 more").arg(problems.size() - most);
    }
    return lines.join('\n');
}

Banner::Banner(const char* objectName) {
    setObjectName(objectName);
    QHBoxLayout* layout = row({growing(text_), button_}, 16);
    layout->setContentsMargins(16, 8, 16, 8);
    setLayout(layout);
    connect(button_, &QPushButton::clicked, this, [this] { act_ ? std::function(act_)() : hide(); });
    hide();
}

void Banner::present(const Problems& problems, const QString& action, std::function<void()> act) {
    worst_ = problems.empty() ? Severity::Note : std::ranges::min(problems, {}, &Problem::severity).severity;
    setRole(this,
            worst_ == Severity::Error ? "banner-fail" : (worst_ == Severity::Warning ? "banner-warn" : "banner-note"));
    text_->setText(problemLines(problems, 4));
    setAccessibleName(text_->text());
    act_ = std::move(act);
    button_->setText(act_ ? action : "Dismiss");
    setVisible(!problems.empty());
}

void Banner::dismissIfNotice() {
    if (worst_ == Severity::Note) {
        hide();
    }
}

} // namespace gatehouse::ui
