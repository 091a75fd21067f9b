// The foot of the Ruling page: who rules and why, Confirm, Ratify and Keep, and what stands in their way.
#pragma once

#include "core/sweep/Ruling.h"
#include "ui/base/Controls.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

class RulingBar : public QWidget {
public:
    explicit RulingBar(Session& session);

    /// `brief` is that of the outlook's candidate. Without one, Ratify is withheld, and `whyNoBrief` is said.
    void offer(const sweep::RulingOutlook& outlook, const sweep::Brief* brief, const QString& whyNoBrief);

private:
    sweep::RulingRequest request() const;
    void updateChoices();
    /// What stands in the way of the next step, be it confirming or ratifying.
    QStringList obstacleLines() const;
    void confirmPick();
    void rule(bool ratify);

    Session& session_;
    QLineEdit* name_ = nameField();
    QLineEdit* reason_ = field("Reason", "reason");
    QPushButton* confirm_ = button("Confirm…", "confirmPick");
    QPushButton* ratify_ = button("Ratify…", "ratify");
    QPushButton* keep_ = button("Keep CURRENT…", "keep");
    QLabel* obstacles_ = paragraph({}, "warn", "ratifyObstacles");
    QLabel* effect_ = paragraph({}, "muted", "effect");
    sweep::RulingOutlook outlook_;
    /// The report that was on show when this was offered.
    std::string reportSha256_;
    /// Nothing until the brief is there.
    std::optional<std::vector<sweep::Caution>> cautions_;
    QString whyNoBrief_;
};

} // namespace gatehouse::ui
