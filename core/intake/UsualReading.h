// How people usually read a sketched key: its classes, slices and cost, and the score file that goes with it.
#pragma once

#include "core/intake/TableSketch.h"
#include "core/stats/Slices.h"

#include <array>

namespace gatehouse {

/// Sorts a label field's values by their usual meaning; with one known value and one other, the other is its opposite.
Classes usualClasses(const Names& labels);
/// A category's values among the negatives and among the positives, sorted.
std::array<Names, 2> valuesByClass(const FieldSketch& category, const FieldSketch& label, const Classes& classes);
/// The class whose rows a category tells apart; nothing if it tells none apart.
std::optional<Cut> likelyCut(const FieldSketch& category, const FieldSketch& label, const Classes& classes);
/// The fields of a key that people report by, if `likelyCut` finds something in them.
Names usualSlices(const TableSketch& key);
/// How to read `scores` beside `key`: a file without a header takes the layout that goes with the key's.
TableSpec specBeside(const TableSketch& scores, const TableSketch& key);

/// A cost that a challenge or a toolkit uses.
struct UsualCost : Cost {
    std::string title;
};

const std::vector<UsualCost>& usualCosts();
/// The one that the field uses for these classes, or else the even cost.
const UsualCost& usualCostFor(const Classes& classes);
/// "prior 0.05, false alarm 1, miss 10".
std::string costInWords(const Cost& cost);

} // namespace gatehouse
