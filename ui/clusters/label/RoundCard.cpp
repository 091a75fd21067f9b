#include "ui/clusters/label/RoundCard.h"

#include "ui/base/Dialogs.h"

#include <QEvent>
#include <QTimer>

namespace gatehouse::ui {
namespace {

using clusters::Pass;

QWidget* cardOf(std::initializer_list<Placed> widgets) {
    return framed(column(widgets, 8), "card", {20, 14, 20, 14});
}

QWidget* lineOfControls(std::initializer_list<Placed> widgets) {
    return framed(row(widgets), "", {0, 2, 0, 0});
}

QString beforeEnding(const std::string& warning, const char* effect) {
    return qs(warning.empty() ? effect : warning + "\n\n" + effect);
}

QString costOfSeeing(const std::string& person) {
    return qs(
        fmt::format("Labels that {} has given so far still count. Any that {} gives or changes afterwards do not, "
                    "since they are no longer independent.",
                    person, person));
}

} // namespace

RoundCard::RoundCard(Session& session, std::function<void(Pass)> read)
    : session_(session), read_(std::move(read)),
      readers_(new ReaderList([this](const clusters::ReaderAct& act, const std::string& reason) {
          withName([this, act, reason] { record(act, reason); });
      })),
      names_(namesCard()) {
    setLayout(column(
        {scrolledColumn(boxed(column({readingCard(), readersCard(), names_, endingCard(), nullptr}, 12)), 780)}));
    setFocusProxy(name_);
    connect(&counter_, &Worker::failed, &session, &Session::notified);
    connect(name_, &QLineEdit::editingFinished, this, &RoundCard::recount);
}

QWidget* RoundCard::readingCard() {
    name_->setFixedWidth(200);
    connect(start_, &QPushButton::clicked, this, [this] { read_(Pass::Label); });
    connect(name_, &QLineEdit::returnPressed, start_, &QPushButton::click);
    return cardOf(
        {title_,
         paragraph(
             "Readers see each cluster's texts and nothing else, and never each other's labels. Until the round is "
             "unblinded, no other page shows its clusters.",
             "muted"),
         lineOfControls({name_, start_, nullptr})});
}

QWidget* RoundCard::readersCard() {
    recipient_->setFixedWidth(200);
    QPushButton* save = button("Save a sheet to send…", "saveSheet");
    save->setToolTip("One file that labels in any browser, with nothing to install");
    connect(save, &QPushButton::clicked, this, &RoundCard::saveSheet);
    connect(recipient_, &QLineEdit::returnPressed, save, &QPushButton::click);
    connect(take_, &QPushButton::clicked, this, &RoundCard::takeLabels);
    connect(settle_, &QPushButton::clicked, this, [this] { withName([this] { settle(); }); });
    return cardOf({label("Readers", "heading"), readers_, boxed(row({growing(progress_), settle_}, 12)),
                   lineOfControls({recipient_, save, nullptr, take_})});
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
    connect(reveal_, &QPushButton::clicked, this, [this] { withName([this] { revealNames(); }); });
    reveal_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    merging_ = boxed(row({growing(mergeFrom_), label("counts as"), growing(mergeInto_), merge}));
    QLabel* purpose = paragraph(
        "Each distinct name counts as one situation. Merge those that mean the same while you are still blind.",
        "muted");
    return cardOf({boxed(row({growing(boxed(column({label("Names", "heading"), purpose}))), reveal_})), merging_});
}

QWidget* RoundCard::endingCard() {
    QPushButton* giveUp = button("Abandon…", "abandon");
    connect(unblind_, &QPushButton::clicked, this, [this] { withName([this] { unblind(); }); });
    connect(giveUp, &QPushButton::clicked, this, [this] { withName([this] { abandon(); }); });
    return cardOf({label("Unblinding", "heading"), obstacles_, lineOfControls({unblind_, nullptr, giveUp})});
}

void RoundCard::present(const clusters::RoundSpec& round) {
    if (round.name != round_.name) {
        showTally(std::nullopt);
    }
    round_ = round;
    title_->setText("Round “" + qs(round.name) + "”");
    recount();
}

// Labels also arrive by the command line, git or a shared folder, and none of those touches the ledger.
bool RoundCard::event(QEvent* event) {
    if ((event->type() == QEvent::Show || event->type() == QEvent::WindowActivate) && !round_.name.empty()) {
        recount();
    }
    return QWidget::event(event);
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
    warning_ = tally ? warningBeforeUnblinding(*tally) : "";
    awaited_.clear();
    informed_.clear();
    using Readers = std::span<const clusters::Reader>;
    for (const clusters::Reader& reader : tally ? Readers(tally->roster.readers) : Readers()) {
        if (reader.sawOthers) {
            informed_.push_back(folded(reader.name));
        } else if (reader.isOutstanding(tally->sheet.clusters.size())) {
            awaited_.push_back(reader.name);
        }
    }
    showReading(tally);
    showNames(tally);
    showEnding(tally);
}

void RoundCard::showReading(const std::optional<clusters::Tally>& tally) {
    const std::size_t own = tally ? tally->labelledBy(person()) : 0;
    const bool finished = tally && own == tally->sheet.clusters.size();
    const bool lacksLabels = !tally || !tally->unlabelled.empty();
    const bool isOwnTurn = !finished && (!tally || awaited_.empty() || tally->isOutstanding(person()));
    const std::size_t unsettled = tally ? tally->unsettled.size() : 0;
    readers_->present(tally ? &*tally : nullptr);
    progress_->setText(tally ? qs(joined(standingInWords(*tally), " "))
                             : "Nobody has started. Label here, or save a sheet for a reader who works elsewhere.");
    start_->setText(finished ? "Look through your labels" : (own > 0 ? "Go on labelling" : "Start labelling"));
    take_->setEnabled(tally.has_value());
    settle_->setVisible(tally && !tally->disputed.empty());
    settle_->setText(unsettled > 0 ? qs("Settle " + counted(unsettled, "disagreement"))
                                   : "Look through the settled ones");
    setRole(start_, lacksLabels && isOwnTurn ? "primary" : "");
    setRole(take_, lacksLabels && !isOwnTurn && !awaited_.empty() ? "primary" : "");
    setRole(settle_, !lacksLabels && unsettled > 0 ? "primary" : "");
}

void RoundCard::showEnding(const std::optional<clusters::Tally>& tally) {
    const Problems obstacles =
        tally ? obstaclesIn(*tally) : Problems{{.message = "Every cluster needs a label first."}};
    const bool wasWaiting = !unblind_->isEnabled();
    obstacles_->setText(
        obstacles.empty()
            ? (warning_.empty()
                   ? "Every cluster has one settled label. Unblinding fixes the labels, and shows how the gates did."
                   : qs(warning_))
            : qs(Refusal(obstacles).what()));
    setRole(obstacles_, obstacles.empty() && !warning_.empty() ? "warn" : "muted");
    unblind_->setEnabled(obstacles.empty());
    setRole(unblind_, obstacles.empty() && warning_.empty() ? "primary" : "");
    const bool hasDoneOwnPart =
        tally && (tally->labelledBy(person()) == tally->sheet.clusters.size() || hasSeenOthers());
    if (obstacles.empty() && wasWaiting && hasDoneOwnPart && isVisible()) {
        unblind_->setFocus();
        QTimer::singleShot(0, this, [this] { findChild<QScrollArea*>()->ensureWidgetVisible(unblind_); });
    }
}

void RoundCard::showNames(const std::optional<clusters::Tally>& tally) {
    auto names = tally ? tally->namesShownTo(person()) : decltype(tally->names()){};
    const bool veiled = tally && tally->namesAreNewsTo(person());
    names_->setVisible(names.size() > 1);
    reveal_->setVisible(veiled);
    merging_->setVisible(!veiled);
    names.resize(veiled ? 0 : names.size());
    for (QComboBox* box : {mergeFrom_, mergeInto_}) {
        const QVariant chosen = box->currentData();
        box->clear();
        for (const auto& [name, count] : names) {
            box->addItem(qs(name) + QString("  (%1)").arg(count), qs(name));
        }
        box->setCurrentIndex(chosen.isValid() ? box->findData(chosen) : -1);
    }
}

void RoundCard::withName(const std::function<void()>& proceed) {
    if (!trimmed(person()).empty()) {
        proceed();
        return;
    }
    askForLines(this, "Who are you?", "The round's record says who did what.", {"Your name"}, "Go on",
                [this, proceed](const QStringList& answers) {
                    name_->selectAll();
                    name_->insert(answers.front()); // as if typed, so that it is remembered
                    proceed();
                });
}

void RoundCard::saveSheet() {
    const std::string reader(trimmed(recipient_->text().toStdString()));
    const std::string name =
        fileNameFor(folded(round_.name)) + "-sheet" + (reader.empty() ? "" : "-" + fileNameFor(folded(reader)));
    choosePath(this, Choose::NewFile, "Save a sheet for a reader", qs(name + ".html"),
               "A page for any browser (*.html);;That page with a form for spreadsheets (*.zip)",
               [this, reader](const Path& file) {
                   session_.act(
                       "Writing the sheet",
                       [folder = session_.folder(),
                        request = clusters::SheetRequest{round_.name, file, Pass::Label, reader}](Job& job) {
                           clusters::sendSheet(folder, request, job);
                           return request.file.string();
                       },
                       [this](const std::string& written) {
                           emit session_.notified(notice(fmt::format(
                               "Wrote {}. The reader labels it in any browser, and sends one file back.", written)));
                           recipient_->clear();
                           recount();
                       });
               });
}

void RoundCard::record(const clusters::ReaderAct& act, const std::string& reason) {
    session_.act(
        "Recording",
        [folder = session_.folder(), act, reason, by = person()](Job&) {
            return clusters::actOnReader(folder, act, by, reason);
        },
        [this](const std::string& done) {
            emit session_.notified(notice(done));
            recount();
        });
}

void RoundCard::revealNames() {
    confirm(this, "Show the names that readers gave?", costOfSeeing(person()), "Show them", [this] {
        session_.act(
            "Showing the names",
            [study = session_.snapshot()->study, round = round_.name, by = person()](Job&) {
                return clusters::showNames(study, round, by).names().size();
            },
            [this](std::size_t) { recount(); });
    });
}

void RoundCard::settle() {
    if (!hasSeenOthers()) {
        confirm(this, "See what the readers said?", costOfSeeing(person()), "Settle", [this] { read_(Pass::Settle); });
    } else {
        read_(Pass::Settle);
    }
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
    choosePath(this, Choose::ExistingFile, "Choose a reader's labels", {},
               "Labels (*.json *.csv *.tsv *.txt *.xlsx *.zip)", [this](const Path& file) {
                   if (folded(file.extension().string()) == ".json") {
                       take({round_.name, file});
                       return;
                   }
                   askForLines(this, "Whose labels are these?",
                               qs(fmt::format("A new spelling of a name makes a new reader.{}",
                                              awaited_.empty() ? "" : " Still to reply: " + listed(awaited_) + ".")),
                               {"The reader's name"}, "Take them in", [this, file](const QStringList& answers) {
                                   take({round_.name, file, answers.front().toStdString()});
                               });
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
            mergeInto_->setCurrentIndex(-1);
            recount();
        });
}

void RoundCard::unblind() {
    confirm(
        this, "Unblind round “" + qs(round_.name) + "”?",
        beforeEnding(warning_, "This fixes the labels and shows where each cluster came from. It cannot be undone."),
        "Unblind",
        [this, request = clusters::Unblinding{.round = round_.name, .by = person(), .anyway = !warning_.empty()}] {
            endBlind(request);
        });
}

void RoundCard::abandon() {
    askForLines(this, "Abandon round “" + qs(round_.name) + "”?",
                beforeEnding(warning_,
                             "This lifts the seal and keeps the labels so far. The round gets no verdict, and "
                             "cannot be made blind again."),
                {"Why"}, "Abandon", [this, round = round_.name](const QStringList& answers) {
                    endBlind({round, person(), true, answers.front().toStdString()});
                });
}

void RoundCard::endBlind(const clusters::Unblinding& request) {
    session_.act(
        request.abandon ? "Abandoning the round" : "Unblinding",
        [folder = session_.folder(), request](Job& job) { return clusters::unblind(folder, request, job).recorded; },
        [session = &session_](bool) { emit session->pageWanted(PageId::Results); });
}

} // namespace gatehouse::ui
