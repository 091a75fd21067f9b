// What had been shown on a study's rows before it first showed each of its own rules there.
//
// That is found out once, when the rule is first locked, and goes into the same line of the ledger. From then on the
// ledger alone answers, so a report stays a function of its own folder.
#pragma once

#include "core/io/Job.h"
#include "core/seen/Look.h"

namespace gatehouse {

class Looks {
public:
    /// What a study showed whose ledger, written by an earlier version, holds no looks.
    using Rebuild = std::function<Shown(const Study&)>;

    /// `where` names what is showing them now, as `Showing::where` does.
    Looks(std::vector<KnownRows> populations, std::string where, const Study& study, Events history);

    const std::vector<KnownRows>& populations() const { return populations_; }

    /// Whether no report of this study has shown it there. A column that is shown by itself is its own rule.
    bool isNew(std::size_t population, const std::string& rule) const { return firstLooks(population, rule).empty(); }
    /// Reads what the study and its neighbours have shown so far. A recomputation must not.
    void learn(const Inputs& inputs, const Rebuild& rebuild, Job& job);
    const Earlier& learned(std::size_t population) const { return now_[population].earlier; }

    std::size_t rulesBefore(std::size_t population, const std::string& rule) const;
    /// Where these columns had been shown before the rule was; nothing unless all had.
    Names whereSeen(std::size_t population, const std::string& rule, const Names& columns) const;

    /// Notes that the report in hand shows the rule there.
    void show(std::size_t population, const std::string& rule, const Names& columns);
    /// What it shows for the first time.
    Shown shown() const;

private:
    std::vector<const Earlier*> firstLooks(std::size_t population, const std::string& rule) const;
    std::vector<const Earlier*> before(std::size_t population, const std::string& rule) const;
    std::string content() const;
    const Indexes& orderOf(std::size_t population) const;

    std::vector<KnownRows> populations_;
    std::string where_;
    const Study& study_;
    std::vector<Shown> own_;
    /// By population, what the report in hand adds.
    std::vector<Look> now_;
    /// The rows by rising key, sorted only if something is new.
    mutable std::vector<Indexes> orders_;
};

/// As `Showing::where` has it.
std::string studyInWords(const std::string& title);
/// Whether it has locked reports, and none of them since ledgers hold looks.
bool predatesLooks(const Study& study);

} // namespace gatehouse
