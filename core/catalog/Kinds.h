// The one place that knows every kind of study.
#pragma once

#include "core/study/Kind.h"

namespace gatehouse {

struct Assistant;

const std::vector<const Kind*>& allKinds();
Names kindNames();
/// Refuses an unknown name.
const Kind& kindNamed(const std::string& name);
/// The kind that the frozen plan declares, or the draft if there is none.
const Kind& kindOf(const Study& study);
const Kind& kindOfPlan(std::string_view text);

std::vector<Example> allExamples();
/// Refuses an unknown name.
Example exampleNamed(const std::string& name);

/// What each kind adds to New Study.
const std::vector<Assistant>& allAssistants();

} // namespace gatehouse
