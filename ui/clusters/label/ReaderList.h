// A round's readers, a line to each: how far they are, whether they count, and what the owner can do about it.
#pragma once

#include "core/clusters/rounds/Tally.h"

#include <QWidget>

#include <functional>

class QMenu;

namespace gatehouse::ui {

class ReaderList : public QWidget {
public:
    using Record = std::function<void(const clusters::ReaderAct& act, const std::string& reason)>;

    explicit ReaderList(Record record);

    /// Null before the sheet is drawn.
    void present(const clusters::Tally* tally);

private:
    QWidget* lineFor(const clusters::Reader& reader, const clusters::Sheet& sheet);
    void fillMenu(QMenu& menu, const clusters::Reader& reader, const std::string& round);

    Record record_;
    QWidget* lines_ = nullptr;
    /// What the lines say. They stay while it does, or a recount would close a menu that is open.
    Names shown_;
};

} // namespace gatehouse::ui
