// One row of the table on one labelled subset: its errors, and a detector's distributions and DET curve.
#pragma once

#include "core/stats/DetCurve.h"
#include "core/stats/Histogram.h"
#include "core/sweep/readouts/LockedSweep.h"

#include <array>

namespace gatehouse::sweep {

enum class Listing { Misses, FalseAlarms, Fixed, Broken, Improved, Worsened, Wrong, All };
constexpr std::size_t listingCount = 8;

struct ListedRow {
    /// In the numbering of all populations.
    std::uint32_t row = 0;
    bool positive = false;
    bool wrong = false;
    bool baselineWrong = false;
    /// With metrics, each model's figure for the item.
    double score = 0;
    double baselineScore = 0;
};

struct SubsetRows {
    std::string population;
    std::string baselineName;
    /// The threshold that ships. Errors are counted there.
    double threshold = 0;
    /// Negatives, then positives.
    Histograms histograms;
    /// Whether those are of percentiles among these rows, because most scores of both classes would share one bin.
    bool byPercentile = false;
    /// The threshold on the histograms' axis.
    double shownThreshold = 0;
    /// By Listing; the most confident errors first.
    std::array<std::vector<ListedRow>, listingCount> lists;
    /// Rows left off the lists, because the unlabelled population has them too.
    std::size_t withheld = 0;
    /// The errors of the class that the subset cuts.
    Listing mostTelling = Listing::Misses;
    /// The lists that mean something here.
    std::vector<Listing> offered{Listing::Misses, Listing::FalseAlarms, Listing::Fixed, Listing::Broken, Listing::All};
    /// Null for a detector. Items have no threshold and no histograms.
    const ItemMetric* metric = nullptr;
    bool isRightOrWrong = true;

    const std::vector<ListedRow>& list(Listing listing) const { return lists.at(static_cast<std::size_t>(listing)); }
};

/// Which rows to list, and whose errors on them.
struct RowQuery {
    /// Of the table; or, with `isColumn`, a detector's column, which is held against CURRENT.
    std::string row;
    /// Items are judged by its metric, or else by the first.
    ValueKey cell;
    /// Any other row of the table. Empty for the one that its deltas are against.
    std::string against;
    /// Keeps only these rows, in the numbering of all populations.
    std::optional<Indexes> only;
    /// Keeps only the positives, or only the negatives.
    std::optional<bool> ofClass;
    /// The first of these that has rows is the most telling.
    std::vector<Listing> preferred;
    bool isColumn = false;
};

/// Refuses a subset that is unknown, unlabelled or held back.
SubsetRows rowsOfSubset(const LockedSweep& sweep, const RowQuery& query);
inline SubsetRows rowsOfSubset(const LockedSweep& sweep, const std::string& row, const ValueScope& subset,
                               const std::string& metric = "") {
    return rowsOfSubset(sweep, {.row = row, .cell = {.scope = subset, .metric = metric}});
}

struct DetReadout {
    std::string row;
    std::vector<PlanePoint> curve;
    /// Where each cost is least, and where the fit rows' threshold falls.
    std::vector<std::pair<std::string, PlanePoint>> points;
};

/// The row's curve and then its baseline's, on the row's own rows. Refuses a subset with one class.
std::vector<DetReadout> detOfSubset(const LockedSweep& sweep, const std::string& row, const ValueScope& subset);

} // namespace gatehouse::sweep
