// A feature screen as lines of a heat map: each family, then its columns, with the reviewer's decisions.
#pragma once

#include "core/features/ColumnReview.h"
#include "ui/review/ReviewSession.h"

#include <QAbstractTableModel>

namespace gatehouse::ui {

class ColumnModel : public QAbstractTableModel {
public:
    enum Column { NameColumn, DecisionColumn, FirstValueColumn };
    enum Role {
        GroupRole = Qt::UserRole,
        /// The mark of a verdict, or of a value that fails a rule or raises a flag, and its colour.
        MarkRole,
        MarkColourRole,
        SignsRole,
        IsFamilyRole
    };

    ColumnModel(ReviewSession& desk, Session& session);

    /// Null while no review is open.
    const features::ColumnReview* review() const { return review_.get(); }
    /// Keeps columns whose name, family, verdict, failed rules, flags or decision hold `text`.
    void setFilter(const QString& text);
    /// The report's rows that a line stands for: one, or those of a family that are shown.
    std::vector<std::size_t> columnsAt(int line) const;
    /// −1 if it is not shown.
    int lineOf(std::size_t column) const;
    bool isFamily(int line) const { return !lines_.at(static_cast<std::size_t>(line)).column; }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(lines_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : FirstValueColumn + static_cast<int>(headings_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Line {
        const features::Family* family;
        std::optional<std::size_t> column;
    };
    struct Heading {
        std::string name;
        QString group;
        QString title;
        /// The value that takes the full colour: positive for a warning sign, negative for a good one.
        double fullHeat = 0;
    };

    void chooseHeadings();
    void listLines();
    QVariant familyData(const features::Family& family, int section, int role) const;
    QVariant decisionData(std::size_t column, int role) const;
    static QVariant valueData(const Row& row, const Heading& heading, int role);

    ReviewSession& desk_;
    Session& session_;
    std::shared_ptr<const features::ColumnReview> review_;
    ReviewDecisions decisions_;
    std::vector<Heading> headings_;
    std::vector<Line> lines_;
    QString filter_;
};

} // namespace gatehouse::ui
