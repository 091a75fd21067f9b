// What the shell needs from a page, from a whole-window view, and from a kind of study.
#pragma once

#include "ui/base/Controls.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

class View : public QWidget {
public:
    /// What closing now would lose, in a sentence; empty if nothing.
    virtual QString unsavedWork() const { return {}; }
};

/// Made when first shown, and refreshed only while it is the page in front.
class Page : public View {
public:
    explicit Page(Session& session) : session_(session) {}

    /// Shows the session's snapshot. Called before the first showing, and after the snapshot or the theme changes.
    virtual void refresh() = 0;

protected:
    Session& session() const { return session_; }
    const Snapshot& snapshot() const { return *session_.snapshot(); }

private:
    Session& session_;
};

/// Where a page stands among the study's steps.
enum class Progress { NoStep, ToDo, Done };

inline Progress doneIf(bool done) {
    return done ? Progress::Done : Progress::ToDo;
}

struct PageSpec {
    PageId id;
    std::function<Page*(Session&)> make;
    /// Unset for a page that is never a step.
    std::function<Progress(const Snapshot&)> progress;
    /// Unset for a page that every study of its kind lists.
    std::function<bool(const Snapshot&)> fits;

    QString title() const { return qs(spellingOf(id)); }
};

template <typename Concrete>
PageSpec pageSpec(PageId id, std::function<Progress(const Snapshot&)> progress = {}) {
    return {id, [](Session& session) { return new Concrete(session); }, std::move(progress)};
}

struct KindPages {
    /// As the core's kind is named.
    std::string name;
    /// Between Table and Ledger. The first step that is not done is shown as the next.
    std::vector<PageSpec> pages;
    /// Opens a file of this kind's that needs no study, such as a sheet. Null if the file is not one; may refuse.
    std::function<View*(const Path&)> openFile;
    /// Called once for each open study, for work that goes on whichever page is in front.
    std::function<void(Session&)> attach;
};

} // namespace gatehouse::ui
