// A feature screen's inputs, read and joined.
#pragma once

#include "core/data/Inputs.h"
#include "core/features/data/Groups.h"
#include "core/features/data/NumberColumns.h"
#include "core/io/Job.h"

namespace gatehouse::features {

/// One feature's cells; a missing one is NaN.
struct ColumnCells {
    /// In the order of `Grouping::rows`.
    std::vector<double> labelled;
    /// Pairs: a row as it was, and after the codec.
    std::vector<double> clean;
    std::vector<double> twin;
    std::vector<double> unlabelled;
};

/// Which rows are alike for a reason of their own, such as one speaker, and so must share a fold.
struct Kinship {
    /// Empty if no field says.
    std::string field;
    /// By row of each table: a number for the field's value, or `StringIndex::none`.
    Indexes ofLabelled;
    Indexes ofUnlabelled;
};

class Data {
public:
    /// Refuses tables that cannot be screened. A fault in one column is only recorded.
    Data(Plan source, Inputs& inputs, Job& job);

    ColumnCells cellsOf(std::size_t column) const;
    std::string_view idOf(std::uint32_t row) const { return ids_[row]; }
    /// Why the column cannot be measured, or null.
    const Problem* faultOf(std::size_t column) const;
    /// Every row that the filter keeps, whether or not it was sampled.
    const NumberColumns& labelled() const { return labelled_; }
    bool isPositive(std::uint32_t row) const { return positives_[row]; }
    const NumberColumns& unlabelled() const { return unlabelled_; }
    std::size_t twinRows() const { return twins_.rows(); }
    std::size_t unlabelledRows() const { return unlabelled_.rows(); }

    const Plan plan;
    Names columns;
    /// Those of them that only repeat the label.
    Names labelCopies;
    Grouping grouping;
    Kinship kinship;
    /// What a reader should know about the tables as a whole, each with the plan's key.
    Problems warnings;

private:
    void readRows(Inputs& inputs, Job& job);
    NumberColumns chooseColumns(const TableReader& table);
    /// Leaves out row numbers, and notes copies of the label.
    void findLeaks();
    NumberColumns matchColumns(const TableReader& table, const std::string& key);
    void readTwins(Inputs& inputs, Job& job);
    void readUnlabelled(Inputs& inputs, Job& job);
    std::uint32_t kinOfRow(const TableReader& table, std::optional<std::size_t> field);
    void checkGroups();
    void warn(const std::string& key, const std::string& message);

    StringIndex ids_;
    StringIndex kin_;
    NumberColumns labelled_;
    std::vector<bool> positives_;
    NumberColumns twins_;
    Indexes cleanRowOfTwin_;
    NumberColumns unlabelled_;
};

} // namespace gatehouse::features
