// One study in two git clones.
#pragma once

#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// Commits `origin`, and replaces `clone` by a clone of it.
void cloneWithGit(const Scratch& origin, const Scratch& clone, bool windowsLineEndings);
/// Commits both, and returns the exit status of the merge.
int pullWithGit(const Scratch& into, const Scratch& from);

template <typename SmallStudy>
struct TwoClones {
    SmallStudy ours;
    SmallStudy theirs;

    void share(bool windowsLineEndings = false) const { cloneWithGit(ours, theirs, windowsLineEndings); }
    int merge() const { return pullWithGit(ours, theirs); }
};

} // namespace gatehouse::test
