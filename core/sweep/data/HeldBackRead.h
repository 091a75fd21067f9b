// A study's one read of its held-back rows, as the ledger records it before anything is computed.
#pragma once

#include "core/ledger/Study.h"

namespace gatehouse::sweep {

constexpr const char* confirmEvent = "confirm";

struct HeldBackRead {
    /// The pick, which is the only candidate that is ever measured there.
    std::string candidate;
    std::string planSha256;
    /// Each input's content, whatever its line endings.
    std::map<std::string, std::string> inputs;

    bool operator==(const HeldBackRead&) const = default;

    void jsonFields(auto& field) {
        field("candidate", candidate);
        field("plan_sha256", planSha256);
        field("inputs", inputs);
    }
};

/// Nothing while the rows are unread. Refuses a history with two reads that differ, which only a join can make.
std::optional<HeldBackRead> readIn(Events events);
/// Whether the frozen plan of this sweep holds rows back, and they have not been read.
bool hasUnreadRows(const Study& study);
/// Refuses any amendment after the read, and one that releases or redraws held-back rows once there is a report.
void keepRowsHeldBack(const Study& study, Document& amended);

/// Of the inputs that have been read so far.
std::map<std::string, std::string> contentsOf(const Inputs& inputs);
/// Refuses any plan but the one under which the rows were read.
void requirePlanOf(const HeldBackRead& read, const Study& study, const Document& plan);
/// Refuses inputs that have changed, gone or arrived since.
void requireInputsOf(const HeldBackRead& read, const Inputs& inputs);

} // namespace gatehouse::sweep
