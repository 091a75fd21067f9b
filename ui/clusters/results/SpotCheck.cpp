#include "ui/clusters/results/SpotCheck.h"

#include "core/clusters/actions/Unblind.h"
#include "ui/widgets/Banner.h"

namespace gatehouse::ui {

SpotCheck::SpotCheck(Session& session) : session_(session), overruling_(overruleBar()) {
    nameControl(list_, "clustersBehind", "The clusters behind the number");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(list_, "list");
    QWidget* left = framed(column({framed(row({heading_}), "header", {10, 7, 10, 7}), list_}, 0), "", {0, 0, 1, 0});
    left->setFixedWidth(290);
    QVBoxLayout* right = column({framed(row({about_}), "header", {22, 7, 10, 7}), growing(members_), overruling_}, 0);
    setLayout(row({left, boxed(right)}, 0));
    connect(list_, &QListWidget::currentRowChanged, this, &SpotCheck::showCurrent);
    connect(&loader_, &Worker::failed, this,
            [this](const Problems& problems) { about_->setText(problemLines(problems, 2)); });
}

QWidget* SpotCheck::overruleBar() {
    nameControl(newLabel_, "overruleLabel", "The label to record beside the blind one");
    newLabel_->addItems({"0", "1", "2"});
    by_->setFixedWidth(130);
    QPushButton* record = button("Overrule", "overrule");
    connect(record, &QPushButton::clicked, this, &SpotCheck::overrule);
    connect(reason_, &QLineEdit::returnPressed, this, &SpotCheck::overrule);
    return framed(row({label("Label"), newLabel_, newName_, reason_, by_, record}), "footer", {22, 6, 10, 6});
}

void SpotCheck::present(const std::string& round, const std::vector<const clusters::Entry*>& entries,
                        const QString& what) {
    const std::string chosen = list_->currentRow() < 0 ? session_.selection() : entries_.at(list_->currentRow()).row();
    round_ = round;
    list_->setCurrentRow(-1);
    list_->clear();
    entries_.clear();
    for (const clusters::Entry* entry : entries) {
        entries_.push_back(*entry);
    }
    std::ranges::stable_sort(entries_, std::greater(), [](const clusters::Entry& entry) { return entry.given.label; });
    for (const clusters::Entry& entry : entries_) {
        const clusters::KnownLabel& given = entry.given;
        list_->addItem(QString::number(given.label) +
                       (given.overrule ? QString(" → %1").arg(given.overrule->label) : "") + "   " + qs(entry.row()) +
                       "   " + qs(given.finalName()) + (given.flagged ? "   · flagged" : "") +
                       (given.note.empty() ? "" : "   · note"));
    }
    heading_->setText(qs(counted(entries.size(), "cluster")) + " behind " + what);
    loadMembers();
    list_->setCurrentRow(0);
    select(chosen);
    showCurrent();
}

void SpotCheck::select(const std::string& row) {
    if (const auto found = std::ranges::find(entries_, row, &clusters::Entry::row); found != entries_.end()) {
        list_->setCurrentRow(static_cast<int>(found - entries_.begin()));
    }
}

void SpotCheck::loadMembers() {
    if (std::exchange(loadedReport_, session_.snapshot()->reportSha256) != session_.snapshot()->reportSha256) {
        loader_.start(
            [snapshot = session_.snapshot()](Job& job) {
                return std::make_shared<const clusters::LabelledMembers>(
                    clusters::membersBehindResults(snapshot->study, job));
            },
            [this](const auto& texts) {
                texts_ = texts;
                showCurrent();
            });
    }
}

void SpotCheck::showCurrent() {
    const clusters::Entry* entry = list_->currentRow() < 0 ? nullptr : &entries_.at(list_->currentRow());
    overruling_->setVisible(entry != nullptr && !entry->given.id.empty());
    std::vector<ShownMember> members;
    if (entry == nullptr) {
        about_->setText("Choose a number above to read its clusters.");
        members_->present(members);
        return;
    }
    if (texts_ != nullptr && texts_->byKey.contains(entry->cluster.key)) {
        members = shownMembers(texts_->items, texts_->byKey.at(entry->cluster.key));
    }
    members_->present(members);
    const clusters::KnownLabel& given = entry->given;
    Names about{given.id.empty() ? entry->row() : given.id, counted(entry->size(), "member"),
                entry->accepted.size() > 1 ? "accepted by " + joined(std::span(entry->accepted).subspan(1))
                                           : "accepted by no gate"};
    if (entry->seenBefore) {
        about.emplace_back("seen before labelling");
    }
    if (!given.model.empty()) {
        about.push_back("model-labelled by " + given.model);
    }
    if (given.flagged) {
        about.emplace_back("flagged");
    }
    if (!given.note.empty()) {
        about.push_back("note: " + given.note);
    }
    if (given.overrule) {
        about.push_back(fmt::format("overruled by {}: {}", given.overrule->by, given.overrule->reason));
    }
    about_->setText(qs(joined(about, " · ")));
    newLabel_->setCurrentIndex(given.finalLabel());
    newName_->setText(qs(given.finalName()));
    session_.select(entry->row());
}

void SpotCheck::overrule() {
    const clusters::Overruling request{round_,
                                       entries_.at(list_->currentRow()).given.id,
                                       newLabel_->currentIndex(),
                                       newName_->text().toStdString(),
                                       by_->text().toStdString(),
                                       reason_->text().toStdString()};
    session_.act(
        "Overruling",
        [folder = session_.folder(), request](Job& job) { return clusters::overrule(folder, request, job).recorded; },
        [this](bool) { reason_->clear(); });
}

} // namespace gatehouse::ui
