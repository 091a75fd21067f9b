// Faults in what a user gave us, and the exception that carries them out of the core.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace gatehouse {

enum class Severity { Error, Warning, Note };

enum class Remedy {
    None,
    /// A table can be read once its encoding, its sheet or its list of objects is named.
    NameEncoding,
    NameSheet,
    NameList,
    /// The same for an evaluation log's filter, or its pair of a provider and a prompt.
    NameFilter,
    NameVariant,
    /// The report is older than its plan, its inputs or its ledger.
    RunAgain,
    /// The report is intact, but this version has corrected how it is computed.
    Recompute,
    /// `mendPlan` can put the plan right, if its owner agrees.
    Mend
};

struct Problem {
    std::string file;
    std::string message;
    std::size_t line = 0; // 0 when the fault has no one line
    std::string key;
    Severity severity = Severity::Error;
    Remedy remedy = Remedy::None;
    /// What could be named, where that is the remedy.
    std::vector<std::string> choices;

    /// "file:line: key: message", without the parts that are unknown.
    std::string text() const;
    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

bool hasErrors(const Problems& problems);
bool callsFor(const Problems& problems, Remedy remedy);

/// The core will not do what was asked, and has changed nothing.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(Problems problems);
    explicit Refusal(const std::string& message);
    Refusal(const std::string& file, const std::string& message, std::size_t line = 0);

    const Problems& problems() const { return problems_; }

private:
    Problems problems_;
};

/// Throws the errors among `problems`, if there are any.
void refuseOnErrors(const Problems& problems);

/// Inside a catch block: whatever was thrown, as problems to show.
Problems problemsOfCurrentException();

/// Runs `step`, and adds what it refuses to `problems`, so that one pass can list every fault.
template <typename Step>
bool collectRefusal(Problems& problems, Step&& step, Severity severity = Severity::Error) {
    try {
        step();
        return true;
    } catch (const Refusal& refusal) {
        for (Problem problem : refusal.problems()) {
            problem.severity = severity;
            problems.push_back(std::move(problem));
        }
        return false;
    }
}

} // namespace gatehouse
