// What the rows of a study's report are about, read once for all of its pages, off the UI thread.
#pragma once

#include "core/report/RowTexts.h"
#include "ui/base/Session.h"

namespace gatehouse::ui {

/// All that can change which texts may be shown, and under what names. Quick to take.
struct TextsState {
    SharedSnapshot snapshot;
    /// When the review and the neighbours' ledgers were written, which no snapshot says.
    std::map<Path, std::filesystem::file_time_type> written;

    static TextsState of(const Session& session);
    bool operator==(const TextsState&) const = default;
};

/// Whether the user comes back to a page, from another page or another program.
bool isReturnToPage(const QEvent& event);

class SharedTexts : public QObject {
    Q_OBJECT

public:
    /// Made on first use, and owned by the session.
    static SharedTexts& of(Session& session);

    /// Null until they are read, which asking starts, and while they may not be shown. Lasts until `changed`.
    const RowTexts* find(const std::string& row);
    /// The same for every row; never null.
    std::shared_ptr<const TextsByRow> all();
    /// Why there are none; empty unless the core refused.
    const std::string& whyNone() const { return whyNone_; }
    bool isReading() const { return worker_.busy(); }
    /// Reads them again if they may be out of date.
    void recheck();

signals:
    void changed();

private:
    explicit SharedTexts(Session& session);
    void read();

    Session& session_;
    TextsState readAt_;
    std::shared_ptr<const TextsByRow> texts_ = std::make_shared<TextsByRow>();
    std::string whyNone_;
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
