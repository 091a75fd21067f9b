#include "ui/widgets/SharedTexts.h"

#include "core/ledger/ReviewFileNames.h"

#include <QEvent>

namespace gatehouse::ui {

TextsState TextsState::of(const Session& session) {
    namespace fs = std::filesystem;
    TextsState state{session.snapshot()};
    std::error_code absent;
    const auto note = [&](const Path& file) {
        if (const auto time = fs::last_write_time(file, absent); !absent) {
            state.written[file] = time;
        }
    };
    note(session.folder() / reviewFormFile);
    std::error_code unreadable;
    for (fs::directory_iterator entry(session.folder() / "..", unreadable), end; entry != end;
         entry.increment(unreadable)) {
        note(entry->path() / ledgerFile);
    }
    return state;
}

bool isReturnToPage(const QEvent& event) {
    return event.type() == QEvent::Show || event.type() == QEvent::WindowActivate;
}

SharedTexts& SharedTexts::of(Session& session) {
    auto* existing = session.findChild<SharedTexts*>({}, Qt::FindDirectChildrenOnly);
    return existing != nullptr ? *existing : *new SharedTexts(session);
}

SharedTexts::SharedTexts(Session& session) : QObject(&session), session_(session) {
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        whyNone_ = problems.front().text();
        emit changed();
    });
}

const RowTexts* SharedTexts::find(const std::string& row) {
    const auto found = all()->find(row);
    return found == texts_->end() ? nullptr : &found->second;
}

std::shared_ptr<const TextsByRow> SharedTexts::all() {
    if (readAt_.snapshot != session_.snapshot()) {
        read();
    }
    return texts_;
}

void SharedTexts::recheck() {
    if (readAt_ != TextsState::of(session_)) {
        const bool hadAny = !texts_->empty();
        read();
        if (hadAny) {
            emit changed();
        }
    }
}

void SharedTexts::read() {
    readAt_ = TextsState::of(session_);
    texts_ = std::make_shared<TextsByRow>();
    whyNone_.clear();
    worker_.abandon();
    if (!readAt_.snapshot->report) {
        return;
    }
    worker_.start([state = readAt_.snapshot](Job& job) { return state->kind->textsOfRows(state->study, job); },
                  [this](TextsByRow texts) {
                      if (!texts.empty()) {
                          texts_ = std::make_shared<TextsByRow>(std::move(texts));
                          emit changed();
                      }
                  });
}

} // namespace gatehouse::ui
