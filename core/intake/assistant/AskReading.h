// The choices that make a table of a file: its encoding, or which of its sheets or lists is meant.
#pragma once

#include "core/intake/assistant/Interview.h"
#include "core/intake/assistant/Survey.h"

namespace gatehouse {

/// Reads those files again as the answers say. False while one is open.
bool askReading(Survey& survey, Interview& interview, Job& job);
/// `answers` about `before`'s files, for `after`, which has more of them and so perhaps a root further up.
Answers carriedOver(const Answers& answers, const Survey& before, const Survey& after);

} // namespace gatehouse
