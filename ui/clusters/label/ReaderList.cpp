#include "ui/clusters/label/ReaderList.h"

#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"

#include <QMenu>
#include <QProgressBar>

namespace gatehouse::ui {

ReaderList::ReaderList(Record record) : record_(std::move(record)) {
    setLayout(column({}));
}

void ReaderList::present(const clusters::Tally* tally) {
    if (tally == nullptr) {
        hide();
        return;
    }
    const auto& readers = tally->roster.readers;
    Names words;
    for (const clusters::Reader& reader : readers) {
        words.push_back(tally->sheet.round + reader.inWords(tally->sheet.clusters.size()));
    }
    setVisible(!readers.empty());
    if (std::exchange(shown_, words) == words) {
        return;
    }
    if (lines_ != nullptr) {
        lines_->hide();
        lines_->deleteLater();
    }
    QVBoxLayout* lines = column({}, 6);
    for (const clusters::Reader& reader : readers) {
        lines->addWidget(lineFor(reader, tally->sheet));
    }
    lines_ = boxed(lines);
    layout()->addWidget(lines_);
}

QWidget* ReaderList::lineFor(const clusters::Reader& reader, const clusters::Sheet& sheet) {
    const QString name = qs(reader.name);
    const bool doubtful = !reader.repeats.empty() || reader.lateLabels() > 0;
    QLabel* words =
        paragraph(qs(reader.inWords(sheet.clusters.size())), reader.withdrawn ? "muted" : (doubtful ? "warn" : ""));
    words->setObjectName("reader " + name);
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Clusters labelled by " + name);
    bar->setFixedWidth(120);
    bar->setTextVisible(false);
    bar->setMaximum(static_cast<int>(sheet.clusters.size()));
    bar->setValue(static_cast<int>(reader.labelled()));
    QPushButton* change = button("Change…", "");
    nameControl(change, "change " + name, "Rename, withdraw or mark " + name);
    change->setMenu(new QMenu(change));
    fillMenu(*change->menu(), reader, sheet.round);
    QWidget* line = boxed(row({growing(words), bar, change}, 12));
    bar->setVisible(reader.counts() && (reader.labelled() > 0 || reader.isOutstanding(sheet.clusters.size())));
    return line;
}

void ReaderList::fillMenu(QMenu& menu, const clusters::Reader& reader, const std::string& round) {
    using Verb = clusters::ReaderAct::Verb;
    const auto offer = [&](Verb verb, const QString& action, const QString& effect) {
        menu.addAction(action + "…", this, [this, act = clusters::ReaderAct{round, verb, reader.name}, action, effect] {
            QStringList prompts = act.verb == Verb::Rename ? QStringList{"The new name"} : QStringList{};
            prompts << (act.verb == Verb::Model ? QStringList{} : QStringList{"Why"});
            askForLines(this, action + ": " + qs(act.reader), effect + " This goes into the ledger.", prompts, action,
                        [this, act](const QStringList& answers) {
                            clusters::ReaderAct asked = act;
                            asked.newName = answers.size() > 1 ? answers.front().toStdString() : "";
                            record_(asked, answers.empty() ? "" : answers.back().toStdString());
                        });
        });
    };
    if (reader.withdrawn) {
        offer(Verb::Restore, "Restore", "This reader's labels count again.");
        return;
    }
    offer(Verb::Rename, "Rename",
          "If another reader has the new name, the two become one, and the later label stands.");
    offer(Verb::Withdraw, "Withdraw", "The labels are kept, but do not count, and the round does not wait for more.");
    if (reader.model) {
        offer(Verb::Human, "Mark as a person", "The labels no longer show as model-labelled.");
    } else {
        offer(Verb::Model, "Mark as a model", "The labels show as model-labelled wherever they are used.");
    }
    if (!reader.repeats.empty()) {
        offer(Verb::Distinct, "Count as distinct",
              "You vouch that these labels were not copied from " + qs(reader.repeats) + ".");
    }
}

} // namespace gatehouse::ui
