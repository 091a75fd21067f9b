#include "ui/clusters/label/RoundCard.h"

#include "core/clusters/actions/Unblind.h"
#include "core/clusters/sheet/ReaderProgress.h"
#include "ui/base/Dialogs.h"

namespace gatehouse::ui {
namespace {

using clusters::Pass;

QWidget* cardOf(std::initializer_list<Placed> widgets) {
    return framed(column(widgets, 8), "card", {20, 14, 20, 14});
}

QWidget* lineOfControls(std::initializer_list<Placed> widgets) {
    return framed(row(widgets), "", {0, 2, 0, 0});
}

} // namespace

RoundCard::RoundCard(Session& session, std::function<void(Pass)> read)
    : session_(session), read_(std::move(read)), names_(namesCard()) {
    setLayout(column({scrolledColumn(boxed(column({readingCard(), names_, endingCard(), nullptr}, 12)), 780)}));
    setFocusProxy(name_);
    connect(&counter_, &Worker::failed, &session, &Session::notified);
    connect(name_, &QLineEdit::editingFinished, this, &RoundCard::recount);
}

QWidget* RoundCard::readingCard() {
    name_->setFixedWidth(200);
    QPushButton* save = button("Save a sheet…", "saveSheet");
    save->setToolTip("A zip file for a reader who does not have the study");
    connect(start_, &QPushButton::clicked, this, [this] { read_(Pass::Label); });
    connect(name_, &QLineEdit::returnPressed, start_, &QPushButton::click);
    connect(settle_, &QPushButton::clicked, this, [this] { read_(Pass::Settle); });
    connect(save, &QPushButton::clicked, this, &RoundCard::saveSheet);
    connect(take_, &QPushButton::clicked, this, &RoundCard::takeLabels);
    return cardOf(
        {title_,
         paragraph(
             "Readers see each cluster's texts and nothing else, and never each other's labels. Until the round is "
             "unblinded, no other page shows its clusters.",
             "muted"),
         progress_, lineOfControls({name_, start_, nullptr, save, take_})});
}

QWidget* RoundCard::namesCard() {
    for (QComboBox* box : {mergeFrom_, mergeInto_}) {
        box->setObjectName(box == mergeFrom_ ? "mergeFrom" : "mergeInto");
        box->setAccessibleName(box == mergeFrom_ ? "The name to replace" : "The name that replaces it");
        box->setPlaceholderText(box->accessibleName());
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QPushButton* merge = button("Merge", "mergeNames");
    connect(merge, &QPushButton::clicked, this, &RoundCard::mergeNames);
    for (const QComboBox* box : {mergeFrom_, mergeInto_}) {
        connect(box, &QComboBox::currentIndexChanged, merge, [this, merge] {
            merge->setEnabled(mergeFrom_->currentIndex() >= 0 && mergeInto_->currentIndex() >= 0);
        });
    }
    merge->setEnabled(false);
    return cardOf(
        {label("Names", "heading"),
         paragraph(
             "Each distinct name counts as one situation. Merge those that mean the same while you are still blind.",
             "muted"),
         boxed(row({growing(mergeFrom_), label("counts as"), growing(mergeInto_), merge}))});
}

QWidget* RoundCard::endingCard() {
    reason_->setFixedWidth(220);
    QPushButton* abandon = button("Abandon…", "abandon");
    connect(unblind_, &QPushButton::clicked, this, [this] { endBlind(false); });
    connect(abandon, &QPushButton::clicked, this, [this] { endBlind(true); });
    return cardOf(
        {label("Unblinding", "heading"), obstacles_, lineOfControls({unblind_, settle_, nullptr, reason_, abandon})});
}

void RoundCard::present(const clusters::RoundSpec& round) {
    if (round.name != round_.name) {
        showTally(std::nullopt);
    }
    round_ = round;
    title_->setText("Round “" + qs(round.name) + "”");
    recount();
}

void RoundCard::recount() {
    counter_.start(
        [snapshot = session_.snapshot(), round = round_](Job&) {
            const clusters::History history(snapshot->study);
            return history.statusOf(round.name) == clusters::RoundStatus::Drawn ? std::optional(tallyOf(history, round))
                                                                                : std::nullopt;
        },
        [this](const std::optional<clusters::Tally>& tally) { showTally(tally); });
}

void RoundCard::showTally(const std::optional<clusters::Tally>& tally) {
    const Problems obstacles =
        tally ? obstaclesIn(*tally) : Problems{{.message = "Every cluster needs a label first."}};
    const std::size_t own = tally ? tally->labelledBy(person()) : 0;
    const bool finished = tally && own == tally->sheet.clusters.size();
    const bool wasWaiting = !unblind_->isEnabled();
    progress_->setText(tally ? qs(joined(progressInWords(*tally), "\n"))
                             : "Nobody has started. Label here, or save a sheet for a reader who works elsewhere.");
    start_->setText(finished ? "Look through your labels" : (own > 0 ? "Go on labelling" : "Start labelling"));
    setRole(start_, finished || obstacles.empty() ? "" : "primary");
    take_->setEnabled(tally.has_value());
    obstacles_->setText(
        obstacles.empty()
            ? "Every cluster has one settled label. Unblinding fixes the labels, and shows how the gates did."
            : qs(Refusal(obstacles).what()));
    unblind_->setEnabled(obstacles.empty());
    setRole(unblind_, obstacles.empty() ? "primary" : "");
    if (obstacles.empty() && wasWaiting && finished && isVisible()) {
        unblind_->setFocus();
    }
    settle_->setVisible(tally && !tally->disputed.empty());
    settle_->setText(tally && !tally->unsettled.empty()
                         ? qs("Settle " + counted(tally->unsettled.size(), "disagreement"))
                         : "Look through the settled ones");

    const auto names = tally ? tally->namesShownTo(person()) : decltype(tally->names()){};
    names_->setVisible(names.size() > 1);
    for (QComboBox* box : {mergeFrom_, mergeInto_}) {
        box->clear();
        for (const auto& [name, count] : names) {
            box->addItem(qs(name) + QString("  (%1)").arg(count), qs(name));
        }
        box->setCurrentIndex(-1);
    }
}

void RoundCard::saveSheet() {
    choosePath(this, Choose::NewFile, "Save a sheet for a reader", qs(fileNameFor(folded(round_.name)) + "-sheet.zip"),
               "Sheets (*.zip)", [this](const Path& file) {
                   session_.act(
                       "Writing the sheet",
                       [folder = session_.folder(), round = round_.name, file](Job& job) {
                           clusters::drawSheet(folder, round, job);
                           saveSheetZip(sheetFor(Study(folder), round, Pass::Label, ""), file);
                           return file.string();
                       },
                       [this](const std::string& name) {
                           emit session_.notified(notice(fmt::format(
                               "Wrote {}. Each reader opens it in Gatehouse, and sends one file back.", name)));
                       });
               });
}

void RoundCard::take(const clusters::LabelsArrival& arrival) {
    session_.act(
        "Taking in labels",
        [folder = session_.folder(), arrival](Job&) {
            try {
                return std::pair(true, joined(clusters::takeLabels(folder, arrival).inWords(), " "));
            } catch (const clusters::WouldReplace& refusal) {
                return std::pair(false, refusal.changes);
            }
        },
        [this, again = arrival](const std::pair<bool, std::string>& outcome) mutable {
            if (outcome.first) {
                emit session_.notified(notice(outcome.second));
                recount();
                return;
            }
            again.replace = true;
            confirm(this, qs(fmt::format("Replace saved labels of {}?", again.reader)),
                    qs(outcome.second) + " Go on only if it is this reader's newer file.", "Replace",
                    [this, again] { take(again); });
        });
}

void RoundCard::takeLabels() {
    choosePath(this, Choose::ExistingFile, "Choose a reader's labels", {}, "Labels (*.json *.csv *.tsv *.txt)",
               [this](const Path& file) {
                   if (folded(file.extension().string()) == ".json") {
                       take({round_.name, file});
                       return;
                   }
                   askForText(this, "Whose labels are these?", "whoseLabels",
                              [this, file](const QString& reader) { take({round_.name, file, reader.toStdString()}); });
               });
}

void RoundCard::mergeNames() {
    const std::string from = mergeFrom_->currentData().toString().toStdString();
    const std::string into = mergeInto_->currentData().toString().toStdString();
    session_.act(
        "Merging names",
        [study = session_.snapshot()->study, round = round_.name, from, into, by = person()](Job&) {
            clusters::mergeNames(study, round, from, into, by);
            return fmt::format("{} now counts as {}.", inQuotes(from), inQuotes(into));
        },
        [this](const std::string& done) {
            emit session_.notified(notice(done));
            recount();
        });
}

void RoundCard::endBlind(bool abandon) {
    const clusters::Unblinding request{round_.name, person(), abandon, abandon ? reason_->text().toStdString() : ""};
    const QString action = abandon ? "Abandon" : "Unblind";
    confirm(this, action + " round “" + qs(round_.name) + "”?",
            abandon ? "This lifts the seal and keeps the labels so far. The round gets no verdict, and cannot be made "
                      "blind again."
                    : "This fixes the labels and shows where each cluster came from. It cannot be undone.",
            action, [this, request] {
                session_.act(
                    request.abandon ? "Abandoning the round" : "Unblinding",
                    [folder = session_.folder(), request](Job& job) {
                        return clusters::unblind(folder, request, job).recorded;
                    },
                    [session = &session_](bool) { emit session->pageWanted(PageId::Results); });
            });
}

} // namespace gatehouse::ui
