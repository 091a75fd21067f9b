// A blind round at a glance: who has labelled how much, and the steps from the sheet to unblinding.
#pragma once

#include "core/clusters/actions/Blind.h"
#include "core/clusters/actions/Unblind.h"
#include "ui/base/Controls.h"
#include "ui/base/Session.h"
#include "ui/clusters/label/ReaderList.h"

#include <QComboBox>

namespace gatehouse::ui {

class RoundCard : public QWidget {
public:
    /// `read` is asked to open that pass for the person in the name field.
    RoundCard(Session& session, std::function<void(clusters::Pass)> read);

    void present(const clusters::RoundSpec& round);
    std::string person() const { return name_->text().toStdString(); }

protected:
    bool event(QEvent* event) override;

private:
    QWidget* readingCard();
    QWidget* readersCard();
    QWidget* namesCard();
    QWidget* endingCard();
    void recount();
    void showTally(const std::optional<clusters::Tally>& tally);
    void showReading(const std::optional<clusters::Tally>& tally);
    void showEnding(const std::optional<clusters::Tally>& tally);
    bool hasSeenOthers() const { return contains(informed_, folded(person())); }
    void showNames(const std::optional<clusters::Tally>& tally);
    /// Asks for the person's name first, if the field is blank.
    void withName(const std::function<void()>& proceed);
    void saveSheet();
    void takeLabels();
    void take(const clusters::LabelsArrival& arrival);
    void record(const clusters::ReaderAct& act, const std::string& reason);
    void revealNames();
    void mergeNames();
    void settle();
    void unblind();
    void abandon();
    void endBlind(const clusters::Unblinding& request);

    Session& session_;
    std::function<void(clusters::Pass)> read_;
    clusters::RoundSpec round_;
    QLabel* title_ = paragraph({}, "title");
    QLabel* progress_ = paragraph({}, "", "roundProgress");
    QLabel* obstacles_ = paragraph({}, "muted", "unblindObstacles");
    QLineEdit* name_ = nameField();
    QLineEdit* recipient_ = field("For whom, if you know", "recipient");
    QPushButton* start_ = button("Start labelling", "startLabelling", "primary");
    QPushButton* take_ = button("Take in labels…", "takeLabels");
    QPushButton* settle_ = button({}, "settle");
    QPushButton* unblind_ = button("Unblind…", "unblind");
    QComboBox* mergeFrom_ = new QComboBox;
    QComboBox* mergeInto_ = new QComboBox;
    QPushButton* reveal_ = button("Show the names given…", "revealNames");
    ReaderList* readers_;
    QWidget* merging_ = nullptr;
    QWidget* names_;
    /// From the latest tally: whom unblinding would shut out, as a sentence and by name, and who has seen others'
    /// labels.
    std::string warning_;
    Names awaited_;
    Names informed_;
    Worker counter_{nullptr};
};

} // namespace gatehouse::ui
