// One row of the table on one labelled subset: its scores' distributions, its errors, and its DET curve.
#pragma once

#include "core/stats/DetCurve.h"
#include "core/stats/Histogram.h"
#include "core/sweep/readouts/LockedSweep.h"

#include <array>

namespace gatehouse::sweep {

enum class Listing { Misses, FalseAlarms, Fixed, Broken, All };
constexpr std::size_t listingCount = 5;

struct ListedRow {
    /// In the numbering of all populations.
    std::uint32_t row = 0;
    bool positive = false;
    bool wrong = false;
    bool baselineWrong = false;
    double score = 0;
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
};

/// Refuses a subset that is unknown or unlabelled.
SubsetRows rowsOfSubset(const LockedSweep& sweep, const std::string& row, const ValueScope& subset);

struct DetReadout {
    std::string row;
    std::vector<PlanePoint> curve;
    /// Where each cost is least, and where the fit rows' threshold falls.
    std::vector<std::pair<std::string, PlanePoint>> points;
};

/// The row's curve and then its baseline's, on the row's own rows. Refuses a subset with one class.
std::vector<DetReadout> detOfSubset(const LockedSweep& sweep, const std::string& row, const ValueScope& subset);

} // namespace gatehouse::sweep
