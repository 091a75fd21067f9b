// What a kind of study adds to the shared life cycle: how its plan is checked and its rows are computed.
#pragma once

#include "core/io/Job.h"
#include "core/seen/Look.h"

namespace gatehouse {

class ReviewSubject;
struct Change;
struct ColumnHeading;
struct Dossier;
struct Measure;
struct NextDraft;
struct RowFindings;
struct Standing;
struct TextsByRow;

/// A part of the plan in words.
struct PlanSection {
    std::string heading;
    std::vector<std::pair<std::string, std::string>> entries;
};

/// What is known before any result.
struct Inspection {
    Problems problems;
    /// The value names that rules can use.
    Names names;
};

struct Computation {
    /// The life cycle fills in its kind, title, plan hash and inputs.
    Report report;
    /// What this report lets people see. The ledger keeps it, for later histories.
    Json seen;
    /// Files to store with the report.
    std::vector<Output> outputs;
    /// What it found out from the study's neighbours, in the kind's own form. A recomputation finds it in the history.
    Json learned;
    /// The rules that it is the first in this study to show.
    Shown shown;
};

/// Everything that a report is a function of.
struct Basis {
    Document& plan;
    Inputs& inputs;
    /// The ledger's events before this computation: the explicit history.
    Events history;
    /// For the kept copies that those events name, and nothing else.
    const Study& study;
    /// Whether the report is about to be locked. Only then may a kind look at the study's neighbours.
    bool isLocking = false;
};

/// What a locked report, which holds no time, means at some later moment.
struct PresentState {
    std::string headline;
    /// What to know before ruling.
    Problems notes;
    /// The moment after which this no longer holds.
    std::optional<Time> until;
    /// Whether the plan's pick can still be ratified.
    bool hasPick = false;
};

/// A ready study with its own data.
struct Example {
    std::string name;
    std::string title;
    std::string summary;
    /// Into an empty folder.
    void (*write)(const Path& folder) = nullptr;
};

class Kind {
public:
    virtual ~Kind() = default;

    /// As the plan's "kind" spells it.
    virtual std::string name() const = 0;
    /// Adds every fault in the plan and its inputs to the plan's problems, and returns the value names.
    virtual Names check(const Basis& basis, Job& job) const = 0;
    /// Refuses what `check` would call an error.
    virtual Computation compute(const Basis& basis, Job& job) const = 0;
    /// Whether a second run needs nothing that the first did not hash, such as what a neighbour has shown meanwhile.
    virtual bool runRestsOnHashesAlone() const { return false; }
    /// The plan with whatever `check` marks with `Remedy::Mend` put right.
    virtual Json mend(const Basis& basis, Job& /*job*/) const { return basis.plan.json(); }
    /// Refuses an amendment of the frozen plan that this kind forbids.
    virtual void allowAmendment(const Study& /*study*/, Document& /*amended*/, Time /*now*/) const {}
    /// Refuses while the whole study may not leave this machine as a package.
    virtual void allowPackage(const Study& /*study*/) const {}
    /// Refuses two clones' events, taken together, that cannot both stand.
    virtual void allowJoin(Events /*both*/) const {}
    /// Why the locked report may not be shown until the study is run again; empty if it may.
    virtual std::string whyWithheld(const Study& /*study*/) const { return {}; }
    /// Never refuses, since a damaged study is shown too.
    virtual PresentState presentState(const Study& /*study*/, const Report& report, Time /*now*/) const {
        return {report.headline};
    }
    /// Adds a frozen study's ruling, and what it waits for beside a freeze or a run, without reading any input.
    /// `report` is null if there is none to show.
    virtual void tellStanding(const Study& /*study*/, const Report* /*report*/, Standing& /*standing*/) const {}
    /// The folders that hold the kind's journals, which travel in a package.
    virtual Names journalFolders() const { return {}; }
    /// The pages that the kind writes beside REPORT.md, which no export may replace.
    virtual Names pageFiles() const { return {}; }
    /// Faults and notes about the kind's own files, for `verify` and the window.
    virtual Problems audit(const Study& /*study*/) const { return {}; }

    /// What a person reviews in the latest locked report. Refuses for a kind that ends otherwise, or while it must
    /// wait.
    virtual std::shared_ptr<const ReviewSubject> reviewSubject(const Study& study, Job& job) const;

    virtual std::vector<PlanSection> describe(Document& plan) const = 0;
    /// What a value means, in a sentence.
    virtual std::string meaningOf(std::string_view valueName) const = 0;
    /// The same for a value of this report, whose plan may have declared it.
    virtual std::string meaningIn(const Report& /*report*/, std::string_view valueName) const {
        return meaningOf(valueName);
    }
    /// Which end of a value is better, where the gates need not be asked.
    virtual Better betterOf(const Report& /*report*/, const ValueKey& /*key*/) const { return Better::Unknown; }
    /// The values that a table for people shows until they choose others.
    virtual Names shownColumns(const Report& report) const { return report.columns; }
    virtual ColumnHeading headingOf(const Report& report, const ValueKey& key) const;
    /// Nothing if the row has no baseline for that value. `found` may be empty.
    virtual std::optional<Change> changeOf(const Report& report, const Row& row, const ValueKey& key,
                                           const RowFindings& found) const;
    /// Empty for a kind whose rows are not made of texts. Refuses while the texts may not be shown.
    virtual TextsByRow textsOfRows(const Study& study, Job& job) const;
    /// The kind's own part of the packet. Its charts are of `wanted`, unless the report or a ruling singles out a row.
    /// Without `locksHold`, it reads no input.
    virtual Dossier dossierOf(const Study& study, const Report& report, const std::string& wanted, bool locksHold,
                              Job& job) const;

    /// Edits a copy of `study`'s plan into the next question's, and returns what that study must remember of the
    /// one called `title`.
    virtual Json carryOver(const Study& /*study*/, const std::string& /*title*/, Json& /*plan*/, Job& /*job*/) const {
        return {};
    }
    /// Asks what else is new in the next study, and edits its plan to match.
    virtual void askNext(NextDraft& /*draft*/) const {}
    /// What the latest report showed, for a study whose ledger is too old to say. Nothing if that cannot be told.
    virtual Shown rebuildLooks(const Study& /*study*/, Job& /*job*/) const { return {}; }
    virtual std::vector<Example> examples() const = 0;
};

/// The locked report under its present headline, for showing or exporting. Refuses one that its kind withholds.
Report shownReport(const Kind& kind, const Study& study);

/// With the better end as the kind knows it, or else as the gates imply it.
Measure measureOf(const Kind& kind, const Report& report, const std::string& name);
/// Those of the report's columns that have a better end.
std::vector<Measure> directedMeasures(const Kind& kind, const Report& report);

/// The plan's gates in words.
std::vector<PlanSection> describeGates(const std::vector<Gate>& gates);

} // namespace gatehouse
