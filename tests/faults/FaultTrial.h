// Runs a command again and again, with a fault at each of its writes in turn, and checks what is left.
#pragma once

#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// Whether to run the long versions of the seeded tests: GATEHOUSE_THOROUGH is set.
bool isThorough();

/// `fault` is "kill", "full", "once" or "readonly", and the number of the write. Standard error has "[fault]" if it
/// came.
CliResult runWithFault(const Names& command, const std::string& fault);
void restore(const Scratch& scratch, const FolderContents& contents);

/// Empty if every fault left the study as it was before or after, and the next command worked. It ends as after.
std::string firstDamageBy(const Scratch& scratch, const Path& study, const Names& command);
/// For a command that writes several things, each on its own. Empty if every fault left each part that `look` gives as
/// it was before or after, and all as after once the command had succeeded, at first or when given again.
std::string firstDamageToParts(const Scratch& scratch, const Names& command, const std::function<Names()>& look);
/// The same, where the parts are files of the scratch folder.
std::string firstDamageToFiles(const Scratch& scratch, const Names& command, const Names& files);

} // namespace gatehouse::test
