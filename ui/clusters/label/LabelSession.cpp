#include "ui/clusters/label/LabelSession.h"

#include "core/clusters/sheet/LabelsFile.h"

#include <QScopedValueRollback>
#include <QTimer>
#include <QUndoCommand>

namespace gatehouse::ui {

using clusters::Label;

class LabelSession::Step final : public QUndoCommand {
public:
    Step(LabelSession& labelling, std::size_t position, Label after, Typing typing)
        : labelling_(labelling), position_(position), before_(labelling.labelAt(position)), after_(std::move(after)),
          typing_(typing) {}

    void undo() override { labelling_.take(position_, {after_, before_}); }
    void redo() override { labelling_.take(position_, {before_, after_}); }
    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = dynamic_cast<const Step&>(*command);
        const bool joins = next.typing_ == Typing::Yes && next.position_ == position_;
        after_ = joins ? next.after_ : after_;
        return joins;
    }

private:
    LabelSession& labelling_;
    std::size_t position_;
    Label before_;
    Label after_;
    Typing typing_;
};

LabelSession::LabelSession(Assignment assignment)
    : sheet_(std::move(assignment.sheet)), book_(std::move(assignment.book)), labels_(std::move(assignment.labels)),
      saved_(labels_) {
    connect(&pause_, &QTimer::timeout, this, &LabelSession::save);
    connect(saver_.get(), &Worker::failed, this, [this](const Problems& problems) {
        failure_ = problems;
        emit stateChanged();
    });
}

LabelSession::~LabelSession() {
    history_.disconnect();
    saver_.reset();
    collectRefusal(failure_, [this] { book_.saveEdits(unsaved_, saved_); });
}

Label LabelSession::labelAt(std::size_t position) const {
    const auto found = labels_.find(sheet_.clusters.at(position).id);
    return found == labels_.end() ? Label{} : found->second;
}

void LabelSession::edit(std::size_t position, const Label& label, Typing typing) {
    if (!label.saysTheSameAs(labelAt(position))) {
        const QScopedValueRollback meanwhile(typing_, typing);
        history_.push(new Step(*this, position, label, typing));
    }
}

void LabelSession::take(std::size_t position, const clusters::LabelEdit& edit) {
    const std::string& id = sheet_.clusters.at(position).id;
    const Label before = labelAt(position);
    labels_[id] = replacing(before, edit.appliedTo(before));
    unsaved_.try_emplace(id, clusters::LabelEdit{before}).first->second.to = labels_[id];
    if (typing_ == Typing::Yes) {
        pause_.start();
    } else {
        save();
    }
    emit edited(position);
    emit stateChanged();
}

void LabelSession::save() {
    if (state() != State::Saved) {
        exchangeWithDisk();
    }
}

void LabelSession::exchangeWithDisk() {
    pause_.stop();
    if (!saver_->busy()) {
        saver_->start([book = book_, batch = unsaved_, known = saved_](Job&) { return book.saveEdits(batch, known); },
                      [this, batch = unsaved_](clusters::Labels onDisk) { adopt(batch, std::move(onDisk)); });
    }
}

void LabelSession::adopt(const clusters::LabelEdits& batch, clusters::Labels onDisk) {
    for (const auto& [id, edit] : batch) {
        if (unsaved_.at(id).to.time == edit.to.time) {
            unsaved_.erase(id);
        } else {
            unsaved_.at(id).from = edit.to;
        }
    }
    saved_ = std::move(onDisk);
    labels_ = saved_;
    for (auto& [id, edit] : unsaved_) {
        labels_[id] = edit.appliedTo(labels_[id]);
        labels_[id].time = edit.to.time;
        edit = {saved_.contains(id) ? saved_.at(id) : Label{}, labels_[id]};
    }
    failure_.clear();
    if (!pause_.isActive()) {
        save();
    }
    emit stateChanged();
}

LabelSession::State LabelSession::state() const {
    return !failure_.empty() ? State::Failed : (unsaved_.empty() ? State::Saved : State::Saving);
}

void LabelSession::saveCopy(const Path& file) const {
    clusters::Labels all = labels_;
    Problems unreadable; // the labels in hand must get out even so
    collectRefusal(unreadable, [&] {
        std::ranges::for_each(book_.readWith(unsaved_, saved_),
                              [&](const auto& entry) { all[entry.first] = entry.second; });
    });
    writeFile(file, labelsFileText(sheet_, book_.person, all));
}

} // namespace gatehouse::ui
