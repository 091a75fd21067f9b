// A study's folder as it stood when it was opened: its ledger, its plan, and its kept copies.
#pragma once

#include "core/data/Inputs.h"
#include "core/data/PlanBasics.h"
#include "core/ledger/Ledger.h"
#include "core/report/Report.h"

namespace gatehouse {

constexpr const char* keptFolder = "kept";
/// In an unpacked package: maps the plan's input names to files inside the folder.
constexpr const char* manifestFile = "package-manifest.json";

struct PackageManifest {
    std::map<std::string, std::string> inputs;

    void jsonFields(auto& field) { field("inputs", inputs); }
};

/// Where the copy of `file` with that hash is kept, relative to the study. A file in that folder is its own copy.
std::string keptName(const std::string& file, const std::string& sha256);

class Study {
public:
    /// Takes the folder or its plan.json. Refuses a folder that is no study.
    explicit Study(const Path& location);

    const Path& folder() const { return folder_; }
    const Ledger& ledger() const { return ledger_; }
    Events events() const { return ledger_.events; }
    /// Breaks in the chain, and signs that lines were cut from its end.
    Problems ledgerFaults() const;
    /// The event that closed the study, or null.
    const Event* finalEvent() const;

    /// plan.json as it is on disk now.
    std::string planOnDisk() const;
    /// The hash that the ledger last recorded for `file`, or "".
    std::string recordedHash(const std::string& file) const;
    /// The text of `file` that has that hash, from its kept copy or else from the file. Refuses if neither has it.
    std::string recordedText(const std::string& file, const std::string& sha256) const;
    bool isFrozen() const { return !recordedHash(planFile).empty(); }
    std::string frozenPlan() const;
    /// The frozen plan as it was when that event happened.
    Document planAt(const Event& event) const;
    bool hasReport() const { return !recordedHash(reportFile).empty(); }
    /// Whether another clone's history has come in since, which the report cannot have known of.
    bool joinedSinceReport() const;
    /// The event whose computation gave the latest report. There must be a report.
    const Event& eventThatLocked() const;
    /// The latest locked report, whatever has happened to report.json since.
    Report lockedReport() const;

    /// Nothing unless the study came from a package.
    std::optional<PackageManifest> manifest() const;
    /// Finds the inputs of a plan whose "data" is `dataFolder`.
    Inputs::Locator locator(const std::string& dataFolder) const;
    Inputs::Locator locatorOf(const Document& plan) const { return locator(PlanHeading(plan).data); }

private:
    friend class StudyWriter;

    Path folder_;
    Ledger ledger_;
};

/// Refuses an empty name, and any but the frozen plan's owner. `action` completes "only NAME may …".
void requireOwner(const Study& study, const std::string& name, const std::string& action);
/// The same, for a caller that has read the plan's `owner` already.
void requireOwner(const std::string& owner, const std::string& name, const std::string& action);
/// Refuses a study that a ruling has closed.
void requireOpen(const Study& study);

} // namespace gatehouse
