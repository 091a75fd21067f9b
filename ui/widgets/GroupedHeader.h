// A table header in which neighbouring columns share their group's name.
#pragma once

#include <QHeaderView>
#include <QPainter>

namespace gatehouse::ui {

class GroupedHeader : public QHeaderView {
public:
    /// `groupRole` is the header role that gives a column's group. Columns from `firstFigure` on align right.
    GroupedHeader(int groupRole, int firstFigure, QWidget* parent);

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    QSize sectionSizeFromContents(int section) const override;

private:
    QString textAt(int section, int role) const {
        return model()->headerData(section, Qt::Horizontal, role).toString();
    }
    /// Each line fits the width, and keeps what tells it from the other columns' texts in that role.
    QString fittedAt(int section, int role, const QFontMetrics& metrics, int width) const;
    /// The first and last column of that column's group.
    std::pair<int, int> groupAround(int section) const;

    int groupRole_;
    int firstFigure_;
};

} // namespace gatehouse::ui
