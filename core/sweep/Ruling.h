// The owner's pass over a sweep: confirm the pick if rows are held back, and then ratify a passer or keep the current
// rule. Either is final.
#pragma once

#include "core/study/Lifecycle.h"
#include "core/sweep/brief/Brief.h"

namespace gatehouse::sweep {

struct RulingRequest {
    std::string by;
    /// The report that the owner read.
    std::string reportSha256;
    std::string reason;
    /// For ratifying.
    std::string candidate;
    Time now = timeNow();
};

/// What a ruling would rest on and write.
struct RulingOutlook {
    std::string candidate;
    Names notRun;
    Names filesIfRatified;
    std::string owner;
    std::optional<Time> deadline;
    std::string lapses;
    /// A sentence, if the candidate's rows fall short of an unlabelled population.
    std::string unscored;
    /// A sentence or two, if constants.json will lack the keys that a simple runner reads.
    std::string runnerCaution;
    /// Empty if the candidate passes, and is confirmed where the plan holds rows back.
    std::string whyNotRatifiable;
    /// As the report has them.
    std::optional<HeldBack> heldBack;
    /// Whether there is a pick that held-back rows have yet to confirm.
    bool awaitsConfirmation = false;

    bool keptByDefault(Time now) const { return deadline && now > *deadline; }
};

/// For ratifying `candidate`, or else the pick.
RulingOutlook outlookOf(const Study& study, const Report& report, const std::string& candidate = "");

/// The pick gives way to KEEP once the deadline has passed or the owner has kept.
PresentState presentStateOf(const Study& study, const Report& report, Time now);

/// Why `keep` would refuse.
Problems obstaclesToKeeping(const Study& study, const RulingOutlook& outlook, const RulingRequest& request);
/// Why `ratify` would refuse before it recomputes. `locks` is what `checkLocks` found, and `cautions` are the brief's.
Problems obstaclesToRatifying(const Study& study, const RulingOutlook& outlook, const Problems& locks,
                              const std::vector<Caution>& cautions, const RulingRequest& request);
/// Why `confirm` would refuse.
Problems obstaclesToConfirming(const Study& study, const RulingOutlook& outlook, const Problems& locks,
                               const RulingRequest& request);

/// Reads the held-back rows for the pick, and locks the report that has the outcome. The ledger records the read first,
/// so whatever then goes wrong, all that can follow is the same read's end. The request's report may be left empty.
RunOutcome confirm(const Path& location, const RulingRequest& request, Job& job);

/// Both return the ledger's event, whose summary is the line to paste into a log.
Event keep(const Path& location, const RulingRequest& request);
/// `show` is handed the brief first, even if one of its cautions then refuses the ruling.
Event ratify(const Path& location, const RulingRequest& request, Job& job,
             const std::function<void(const Brief&)>& show = {});

} // namespace gatehouse::sweep
