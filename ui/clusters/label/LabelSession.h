// One person's labels in the window: undo, and saving each change off the UI thread.
#pragma once

#include "core/clusters/sheet/Labels.h"
#include "ui/base/Debounce.h"
#include "ui/base/Worker.h"

#include <QUndoStack>

namespace gatehouse::ui {

/// All that a reader's view is given. Nothing in it can say where a cluster came from.
struct Assignment {
    clusters::Sheet sheet;
    clusters::LabelBook book;
    clusters::Labels labels;
};

class LabelSession : public QObject {
    Q_OBJECT

public:
    enum class State { Saved, Saving, Failed };
    enum class Typing { No, Yes };

    explicit LabelSession(Assignment assignment);
    /// Saves whatever is still waiting.
    ~LabelSession() override;

    const clusters::Sheet& sheet() const { return sheet_; }
    const clusters::LabelBook& book() const { return book_; }
    const clusters::Labels& labels() const { return labels_; }
    /// Only what is on disk.
    const clusters::Labels& saved() const { return saved_; }
    clusters::Label labelAt(std::size_t position) const;

    /// One undoable step. Typing joins the step before it on the same cluster, and is saved at the next pause.
    void edit(std::size_t position, const clusters::Label& label, Typing typing = Typing::No);
    QUndoStack& history() { return history_; }

    /// Starts saving what waits, if anything does.
    void save();
    /// As `save`, and takes up what another window or command has written even if nothing waits. Labels that have
    /// gone from the journal are written again.
    void exchangeWithDisk();
    State state() const;
    const Problems& failure() const { return failure_; }
    /// Every label in hand, as a file that the study can take in.
    void saveCopy(const Path& file) const;

signals:
    /// After an edit, an undo or a redo.
    void edited(std::size_t position);
    void stateChanged();

private:
    class Step;

    void take(std::size_t position, const clusters::LabelEdit& edit);
    void adopt(const clusters::LabelEdits& batch, clusters::Labels onDisk);

    clusters::Sheet sheet_;
    clusters::LabelBook book_;
    clusters::Labels labels_;
    clusters::Labels saved_;
    /// A change stays here until it is on disk.
    clusters::LabelEdits unsaved_;
    Problems failure_;
    Typing typing_ = Typing::No;
    Debounce pause_{std::chrono::milliseconds(400)};
    QUndoStack history_;
    std::unique_ptr<Worker> saver_ = std::make_unique<Worker>(nullptr);
};

} // namespace gatehouse::ui
