// All that an owner needs in order to rule on one candidate. It informs and cautions; the frozen gate is untouched.
#pragma once

#include "core/stats/Bootstrap.h"
#include "core/sweep/readouts/LockedSweep.h"
#include "core/sweep/table/Confirmation.h"

namespace gatehouse::sweep {

/// Something that the owner must answer, with a reason, before ratifying.
struct Caution {
    enum class Cause { PostHoc, MayBeLuck, FailsAsShipped, RowsLeftOut, InSample, RowsUsedBefore, NotThePick };

    Cause cause = Cause::PostHoc;
    /// The facts, in a sentence.
    std::string words;
};

constexpr auto spellingsOf(Caution::Cause /*of*/) {
    return std::to_array<std::string_view>({"Post hoc", "May be luck", "Fails as shipped", "Rows left out", "In sample",
                                            "Rows used before", "Not the pick"});
}

/// More luck than this is a caution.
constexpr double mostLuck = 0.05;
/// So is an actual cost that lies further above CURRENT's.
constexpr double mostAboveCurrent = 0.05;

/// One cell of two rules.
struct CellPair {
    ValueKey cell;
    double own = 0;
    double other = 0;
    bool higherIsBetter = false;

    /// Above 0 if `own` is the better.
    double gain() const { return higherIsBetter ? own - other : other - own; }
};

/// The candidate's gain over CURRENT on one cell.
struct Gain : CellPair {
    /// A detector's least cost, and not a metric over items.
    bool isCost = true;
    std::optional<Interval> interval;
    std::string whyNoInterval;
    /// "speaker", or "row".
    std::string drawnBy;
    double luck = 1;
    /// The gated candidates that luck allows for.
    std::size_t rivals = 0;
    /// The smallest real gain that these rows would have told from luck.
    double smallestShown = 0;
    /// Where the candidate need only be no worse. That is told by the interval, and luck says nothing of it.
    std::optional<double> allowedLoss;

    bool isLuck() const { return holds(luck, Operator::Above, mostLuck); }
    /// Whether the whole interval lies within the allowed loss.
    bool isSurelyHeld() const { return interval && holds(interval->p5, Operator::AtLeast, -allowedLoss.value()); }
};

/// One metric of the candidate and CURRENT on one population, and the items on which they differ.
struct MetricChanges : CellPair {
    std::uint32_t items = 0;
    std::uint32_t better = 0;
    std::uint32_t worse = 0;
    /// Whether an item is right or wrong, and so fixed or broken.
    bool isRightOrWrong = false;
};

/// The items of one population that a model gave no answer to.
struct Unanswered {
    std::string model;
    std::string population;
    /// Those that count as the metrics' "missing", and those that are left out for both models.
    std::size_t counted = 0;
    std::size_t leftOut = 0;
};

/// What the candidate and CURRENT each get wrong in one population, at the one threshold that each ships with.
struct ShippedErrors {
    struct OfRule {
        std::uint32_t falseAlarms = 0;
        std::uint32_t misses = 0;
        /// Under `cost`; nothing if the rule cannot be calibrated.
        std::optional<double> actualCost;
    };

    std::string population;
    bool isFit = false;
    bool isReadByGates = false;
    std::string cost;
    std::uint32_t negatives = 0;
    std::uint32_t positives = 0;
    OfRule own;
    OfRule current;
};

struct RunnerUp {
    std::string name;
    Verdict verdict = Verdict::Fail;
    Names failed;
    /// Whole populations' cells, with the runner-up's as `own`.
    std::vector<CellPair> betterIn;
    std::vector<CellPair> worseIn;
};

/// Where the pick stands with the held-back rows.
struct HeldBackBrief : HeldBack {
    Names gateNames;
    /// Until the read, what the candidate's columns lack there.
    Names warnings;
    /// After it, those gates' results and the candidate's cells beside CURRENT's, unless it could not be measured.
    std::vector<GateResult> gates;
    std::vector<CellPair> cells;
};

struct Brief {
    enum class Finding {
        /// The candidate passes, and can be ratified.
        Passes,
        /// The candidate was the pick, and the held-back rows did not confirm it.
        NotConfirmed,
        /// No candidate passes, though this one's gain is no luck.
        BetterButFails,
        /// No candidate passes. This one holds the cell that it need only hold, or surely does not.
        NoWorseButFails,
        TooMuchWorse,
        /// The rows would have shown a gain worth having.
        NothingBetter,
        TooFewRows,
        /// No gated candidate could be measured, and the rest is empty.
        NothingJudged
    };

    Finding finding = Finding::NothingJudged;
    /// The row that it is about.
    std::string candidate;
    bool isPick = false;
    Names failed;
    /// Both rules in words.
    std::string currentRule;
    std::string candidateRule;
    int decimals = 4;
    bool isOfItems = false;
    /// On the deciding cell. Nothing if the candidate lacks it, or if it is there only to be held.
    std::optional<Gain> gain;
    /// For a model that is there for a saving, the cell on which it need only be no worse.
    std::optional<Gain> held;
    /// Its checks on evidence, if that is where the saving lies.
    std::vector<Check> inReturn;
    /// What the gate demands on the deciding cell, or else a tenth of what CURRENT leaves to gain.
    double gainWorthHaving = 0;
    /// Those that the gates read come first, and the fit population last.
    std::vector<ShippedErrors> shipped;
    /// In their place, for a plan with metrics.
    std::vector<MetricChanges> changes;
    std::vector<Unanswered> unanswered;
    /// Populations and slices where it is worse than CURRENT, worst first. Metrics have no common scale, so each one's
    /// stay together.
    std::vector<CellPair> worse;
    /// What a search of the deciding population finds: where it is worse than CURRENT, and then where it fails most.
    std::string weakSlices;
    std::optional<RunnerUp> runnerUp;
    /// If the plan holds rows back.
    std::optional<HeldBackBrief> heldBack;
    /// Only for a passer.
    Names postHoc;
    std::vector<Caution> cautions;
};

/// About `candidate`; or else about the pick, confirmed or not, or the gated candidate that is least likely to be luck.
Brief briefOf(const LockedSweep& sweep, const std::string& candidate, Job& job);

} // namespace gatehouse::sweep
