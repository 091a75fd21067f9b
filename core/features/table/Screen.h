// What a feature screen's report says beyond its rows: the families, the groups and the flags.
#pragma once

#include "core/report/Report.h"

namespace gatehouse::features {

struct Family {
    std::string name;
    Names columnNames;
    /// Their positions among the report's rows.
    std::vector<std::size_t> columns;
    std::size_t passing = 0;

    bool survives() const { return passing > 0; }
    void jsonFields(auto& field) {
        field.derived("survives", [&] { return survives(); });
        field("passing", passing);
        field("columns", columnNames);
    }
};

/// The generators or the sources.
struct GroupSizes {
    struct Size {
        std::string name;
        std::size_t rows = 0;

        friend void to_json(Json& json, const Size& size) { json = size.rows; }
        friend void from_json(const Json& json, Size& size) { json.get_to(size.rows); }
    };

    /// The field that names them.
    std::string fieldName;
    std::vector<Size> sizes;

    void jsonFields(auto& field) {
        field("field", fieldName);
        field.byName("rows", sizes);
    }
};

/// A column that ranks the rows nearly as a better one does.
struct Redundancy {
    std::string name;
    std::string with;
    double correlation = 0;

    void jsonFields(auto& field) {
        field("with", with);
        field("rank_correlation", correlation);
    }
};

/// How far the test domain lies from the training rows, over all columns.
struct DomainShift {
    /// The mean over the folds.
    double auc = 0;
    std::vector<double> aucByFold;
    /// An `auc` up to this is no sign of a shift.
    double mostByChance = 0.5;
    /// The field whose values no fold splits, on each side. Empty if that side was dealt row by row.
    std::string trainingGroups;
    std::string testGroups;
    Names shifted;
    /// Those of them that move the way in which the positives differ from the negatives.
    Names towardsPositive;
    /// Those that stay between the two classes, as they would if only the share of positives had changed.
    Names betweenClasses;
    /// Columns that stay in place, but change their spread or their share of gaps.
    Names reshaped;
    /// Invalid columns, which take no part.
    Names leftOut;

    double shareTowardsPositive() const {
        return static_cast<double>(towardsPositive.size()) / static_cast<double>(shifted.size());
    }
    void jsonFields(auto& field) {
        field("auc", auc);
        field("auc_by_fold", aucByFold);
        field("auc_by_chance", mostByChance);
        field.orNull("training_groups", trainingGroups);
        field.orNull("test_groups", testGroups);
        field("shifted", shifted);
        field("towards_positive", towardsPositive);
        field("between_classes", betweenClasses);
        field("reshaped", reshaped);
        field("left_out", leftOut);
        field.derived("share_towards_positive",
                      [&] { return shifted.empty() ? Json() : Json(rounded(shareTowardsPositive(), 6)); });
    }
};

struct Screen {
    GroupSizes generators;
    GroupSizes sources;
    std::size_t twinRows = 0;
    std::size_t unlabelledRows = 0;
    Names flags;
    /// In the order of their first columns.
    std::vector<Family> families;
    /// The columns that the plan put in their families, which are otherwise only a guess.
    Names declared;
    std::vector<Redundancy> redundant;
    /// Absent without enough rows of a test domain.
    std::optional<DomainShift> domainShift;

    void jsonFields(auto& field) {
        field("generators", generators);
        field("sources", sources);
        field("twin_rows", twinRows);
        field("unlabelled_rows", unlabelledRows);
        field("flags", flags);
        field.byName("families", families);
        field("in_declared_families", declared);
        field.byName("redundant", redundant);
        field.ifAny("domain_shift", domainShift);
    }
};

} // namespace gatehouse::features
