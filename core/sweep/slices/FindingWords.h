// Findings in sentences, the same on Sources, in the brief and on the command line; and as JSON.
#pragma once

#include "core/report/ReportText.h"
#include "core/sweep/slices/Findings.h"

namespace gatehouse::sweep {

/// "codec is gsm and seconds is under 2", or "all rows".
std::string termsInWords(const std::vector<FieldTerm>& terms);
/// The strongest finding, or that nothing stands out and what would have.
std::string findingsInWords(const Findings& findings);
/// The strongest of each search; empty if there was nothing to search by.
std::string findingsInBrief(const Findings& worse, const Findings& alone);
/// What was tried and what was left out.
std::string searchInWords(const Findings& findings);
/// A line to a finding.
TextTable tableOfFindings(const Findings& findings);

/// What `slices --json` prints, and what the next study makes its guards of.
Json toJson(const Findings& findings);

} // namespace gatehouse::sweep
