// A scratch copy of the studies that version 0.3 wrote, and that are never written again.
#pragma once

#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// Every label in them is model-labelled, and their server was a stand-in.
struct StoredRecords : Scratch {
    explicit StoredRecords(const Names& studies = {"served", "built-in", "long"}) {
        for (const std::string& study : studies) {
            std::filesystem::copy(sourceFolder() / "tests/fixtures/version-0.3" / study, path() / study,
                                  std::filesystem::copy_options::recursive);
            write(study + "/sealed/.gitignore", "*\n"); // which would keep the map out of this repository
        }
    }
};

} // namespace gatehouse::test
