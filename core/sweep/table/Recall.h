// A sweep's rules and populations by content, and what had been shown of them before.
#pragma once

#include "core/seen/Looks.h"
#include "core/seen/Mark.h"
#include "core/study/Kind.h"
#include "core/sweep/data/Data.h"

namespace gatehouse::sweep {

class Recall {
public:
    /// Looks at the neighbours only for a report that is about to be locked with a rule that is new to the study.
    Recall(const Data& data, const Basis& basis, Job& job);

    /// Sets `POP.looks` for each population that the values are of.
    void setLooks(const Candidate& candidate, Values& values) const;
    /// If all its columns had been seen on rows that it is judged on.
    std::optional<Mark> markOn(const Candidate& candidate, const Row& row) const;
    /// What these rows are the first in the study to show.
    Shown shownIn(const std::vector<Row>& rows);

    /// A print of a column's scores on every population that `accepts`, however its files are saved.
    std::string printOfColumn(const std::string& column, const std::function<bool(const Population&)>& accepts) const;
    /// A print of its ids with their labels, slices and groups, in whatever order.
    std::string printOfPopulation(const Population& population) const;

private:
    /// A rule on one population.
    struct RulePrint {
        std::string rule;
        Names columns;
    };

    std::size_t positionOf(const Population& population) const;
    std::optional<RulePrint> printOf(const Rule& rule, const Population& population) const;
    bool hasNewRule() const;

    const Data& data_;
    /// By population and name; none for a column that has no score there.
    std::vector<std::map<std::string, std::string>> columns_;
    Looks looks_;
    /// The rows that a report showed before ledgers held looks. Nothing that was shown since came before them.
    std::set<std::string> settled_;
};

/// The rows of a population by content, without columns.
KnownRows knownRowsOf(const Population& population, const Populations& populations);
/// What the study's latest report showed, from its inputs. Nothing if they have changed.
Shown looksOfLockedReport(const Study& study, Job& job);
/// Tells a study that has no report yet which of its populations have been shown before.
void forecastWear(const Data& data, const Basis& basis, Job& job);
/// "8 rules were shown on wild before, in …".
std::string useInWords(const Population& population, std::size_t looks, const Basis& basis);

} // namespace gatehouse::sweep
