// A cluster's texts, set for reading. It takes only the keys that scroll, and leaves the rest to its page.
#pragma once

#include "core/clusters/corpus/Corpus.h"

#include <QLabel>
#include <QListWidget>

namespace gatehouse::ui {

struct ShownMember {
    QString text;
    /// Set small at the end of the text, such as its story.
    QString caption;
    bool dropped = false;
};

/// With their stories, for pages that are not blind.
std::vector<ShownMember> shownMembers(const clusters::Items& items, const Indexes& members);

class MemberList : public QListWidget {
public:
    /// With a cursor, the arrow keys pick a member; without one, they scroll.
    enum class Cursor { None, Shown };
    enum class Match { Anywhere, WholeWord };

    MemberList(const char* objectName, Cursor cursor, double pointsLarger);

    void present(const std::vector<ShownMember>& members);
    void setDropped(int position, bool dropped);
    void highlight(const QString& text, Match match);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;

private:
    class Delegate;

    Cursor cursor_;
    QLabel* more_;
    QString highlighted_;
    Match match_ = Match::Anywhere;
};

} // namespace gatehouse::ui
