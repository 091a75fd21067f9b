// The one table of a feature column's metrics: what each is called, means, needs and how it is measured.
#pragma once

#include "core/features/data/Data.h"

namespace gatehouse::features {

constexpr int valueDecimals = 6;

/// The values that other code asks for by name.
namespace keys {
inline const ValueKey auc{.metric = "auc"};
inline const ValueKey sourceGap{.metric = "source_gap"};
inline const ValueKey corpus{.metric = "corpus"};
inline const ValueKey twinShift{.metric = "twin_shift"};
inline const ValueKey ksPositive{.scope = {"ks"}, .metric = "positive"};
inline const ValueKey ksNegative{.scope = {"ks"}, .metric = "negative"};
inline const ValueKey medianShift{.metric = "median_shift"};
inline const ValueKey missing{.metric = "missing"};
} // namespace keys

ValueKey separationOf(const std::string& field, const std::string& generator);
Better betterOf(const ValueKey& key);
/// "" for a name that no feature screen has.
std::string meaningOfValue(const ValueKey& key);

/// The names that every column should have.
NameList valueNames(const Plan& plan, const Grouping& grouping);
/// Why the column has too few numbers to be judged: it needs them in most rows of every group. Otherwise "".
std::string shortageIn(const ColumnCells& cells, const Grouping& grouping);
/// Leaves out a shift that has no SD to be measured in.
Values measure(const ColumnCells& cells, const Plan& plan, const Grouping& grouping);

} // namespace gatehouse::features
