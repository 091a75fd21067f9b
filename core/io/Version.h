// The program's version, as the ledger records it.
#pragma once

#include <string>
namespace gatehouse {

const char* programVersion();
/// Whether results have been corrected since that version, so that its reports may rightly recompute otherwise.
bool predatesCorrections(const std::string& version);

/// The format of plans, reports and every other file that a study stores.
constexpr int storedFormat = 1;

} // namespace gatehouse
