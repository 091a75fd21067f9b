// What a sceptic asks first: which rows, what was fitted on them, and what a cost or a metric means.
#pragma once

#include "core/study/Dossier.h"
#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

/// What was fitted is told of CURRENT, and of `candidate` unless that is empty.
std::vector<Passage> settingOf(const Data& data, const std::string& candidate);

} // namespace gatehouse::sweep
