// Feature screens as a kind of study, with their part in New Study and their example.
#pragma once

#include "core/intake/assistant/Assistant.h"

namespace gatehouse::features {

const Kind& kind();
Assistant assistant();
/// The built-in feature screen, on simulated features.
void writeFeaturesExample(const Path& folder);

} // namespace gatehouse::features
