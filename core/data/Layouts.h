// The layouts in which the field publishes keys and scores, by the names that plans and `score` use.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

/// The labels of one task, the positive class first.
struct Task {
    Names positive;
    Names negative;
    /// Whether its scores rise with the positive class.
    bool higherIsPositive = false;
};

const Task& antiSpoofing();
const Task& speakerVerification();

struct NamedLayout {
    std::string name;
    std::string title;
    const Task* task = nullptr;
    Names fields;
    /// Whether the file names those fields in its first line.
    bool hasHeader = false;
    std::string id = "id";
    /// A key has a label and no score.
    std::string score;
    std::string label;
    /// The fields that together make the id.
    Names pair;
    /// The fields that the challenge reports by.
    Names slices;
};

const std::vector<NamedLayout>& namedLayouts();
/// Theirs, and then the evaluation logs'.
Names layoutNames();

} // namespace gatehouse
