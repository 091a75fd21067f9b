// The clusters behind a number: read one, and overrule its label.
#pragma once

#include "core/clusters/results/RoundResult.h"
#include "ui/base/Controls.h"
#include "ui/base/Session.h"
#include "ui/clusters/parts/MemberList.h"

#include <QComboBox>

namespace gatehouse::ui {

class SpotCheck : public QWidget {
public:
    explicit SpotCheck(Session& session);

    /// `what` names the number that they are counted in.
    void present(const std::string& round, const std::vector<const clusters::Entry*>& entries, const QString& what);
    void select(const std::string& row);

private:
    QWidget* overruleBar();
    void loadMembers();
    void showCurrent();
    void overrule();

    Session& session_;
    std::string round_;
    std::vector<clusters::Entry> entries_;
    std::string loadedReport_;
    std::shared_ptr<const clusters::LabelledMembers> texts_;
    QLabel* heading_ = paragraph({}, "muted", "behindHeading");
    QListWidget* list_ = new QListWidget;
    QLabel* about_ = paragraph({}, "muted", "clusterAbout");
    MemberList* members_ = new MemberList("resultMembers", MemberList::Cursor::None, 0);
    QComboBox* newLabel_ = new QComboBox;
    QLineEdit* newName_ = field("Name", "overruleName");
    QLineEdit* reason_ = field("Why", "overruleReason");
    QLineEdit* by_ = nameField();
    QWidget* overruling_;
    Worker loader_{nullptr};
};

} // namespace gatehouse::ui
