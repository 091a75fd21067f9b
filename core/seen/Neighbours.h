// The other studies that a study knows: those that it follows, and those in the same parent folder.
#pragma once

#include "core/io/Job.h"
#include "core/ledger/Study.h"

#include <set>

namespace gatehouse {

/// How a study began. Copies of it share this, whatever they are called.
struct Identity {
    /// The hash of the line that first froze it; empty for a draft.
    std::string id;
    /// The hash of the plan of its first report, or else of the frozen one.
    std::string plan;
    /// Prints of the inputs of each of its reports: of their bytes and, where it showed looks, of their content.
    std::set<std::string> inputs;

    void jsonFields(auto& field) {
        field("id", id);
        field("plan", plan);
        field("inputs", inputs);
    }
};

/// Also the part of an inherit event's detail that says where the study came from.
struct Lineage {
    Identity own;
    /// The first study of its line, which may be itself.
    Identity root;
    /// The study that it follows: its folder as it was then, from this one's, its title, and its id if it had one.
    std::string followedFolder;
    std::string followedTitle;
    std::string followedId;

    void jsonFields(auto& field) {
        field("title", followedTitle);
        field("folder", followedFolder);
        field("id", followedId);
        field("root", root);
    }
};

Lineage lineageOf(const Study& study);
/// Whether it locked a report before ledgers held looks.
bool predatesLooks(const Event& event);
/// As a report's event holds it, under "inputs".
std::string printOfInputs(const Inputs& inputs);

/// The studies directly inside a folder, by the names of their folders. One that cannot be opened is left out.
std::vector<Study> studiesIn(const Path& folder, Job& job);

/// Those that it follows come first. Left out are its copies, and its twins: those whose first report had the same
/// plan and inputs, as when an example is opened twice. So is what follows a twin of a study that follows none.
/// `inputs` are those read for the report in hand, and `content` is a print of what they hold, however they are saved.
std::vector<Study> neighboursOf(const Study& study, const Inputs& inputs, Job& job, const std::string& content = "");

} // namespace gatehouse
