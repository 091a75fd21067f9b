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

    Looks(std::vector<KnownRows> populations, const Study& study, Events history);

    const std::vector<KnownRows>& populations() const { return populations_; }

    /// Whether no report of this study has shown it there. A column that is shown by itself is its own rule.
    bool isNew(std::size_t population, const std::string& rule) const { return firstLooks(population, rule).empty(); }
    /// Reads what the study and its neighbours have shown so far. Only for a report that is about to be locked.
    void learn(const Inputs& inputs, const Rebuild& rebuild, Job& job);

    std::size_t rulesBefore(std::size_t population, const std::string& rule) const;
    /// Where these columns had been shown before the rule was; nothing unless all had.
    Names whereSeen(std::size_t population, const std::string& rule, const Names& columns) const;

    /// Notes that the report in hand shows the rule there.
    void show(std::size_t population, const std::string& rule, const Names& columns);
    /// What it shows for the first time.
    Shown shown(const std::string& where) const;

private:
    std::vector<const Earlier*> firstLooks(std::size_t population, const std::string& rule) const;
    std::vector<const Earlier*> before(std::size_t population, const std::string& rule) const;
    const Indexes& orderOf(std::size_t population) const;

    std::vector<KnownRows> populations_;
    const Study& study_;
    std::vector<Shown> own_;
    /// By population, what the report in hand adds.
    std::vector<Look> now_;
    /// The rows by rising key, sorted only if something is new.
    mutable std::vector<Indexes> orders_;
};

/// Whether it has locked reports, and none of them since ledgers hold looks.
bool predatesLooks(const Study& study);

} // namespace gatehouse
