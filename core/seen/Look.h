// What an event showed on each population, as ledgers hold it.
#pragma once

#include "core/ledger/StudyWriter.h"
#include "core/seen/Samples.h"

namespace gatehouse {

/// An event that shows numbers outside any report.
constexpr const char* lookEvent = "look";

/// What had been shown on some rows before.
struct Earlier {
    /// The distinct rules, leaving out those of the study's own reports.
    std::size_t rules = 0;
    /// Where they were shown, in words, as few as a sentence can hold.
    std::string where;
    /// Where each of the columns in hand was first shown; "" for a report of the study itself.
    std::map<std::string, std::string> columns;

    void jsonFields(auto& field) {
        field.ifAny("rules", rules);
        field.ifAny("where", where);
        field.ifAny("columns", columns);
    }
};

/// The rules that a study showed on one population for the first time. All but the name and size are prints.
struct Look {
    std::string name;
    std::string rows;
    std::size_t size = 0;
    std::set<std::string> columns;
    /// Empty where each column is shown by itself, as in a feature screen.
    std::set<std::string> rules;
    Earlier earlier;

    void jsonFields(auto& field) {
        field("name", name);
        field("rows", rows);
        field("size", size);
        field("columns", columns);
        field.ifAny("rules", rules);
        field("earlier", earlier);
    }
};

struct Showing {
    /// The study's title in quotes, or the command.
    std::string where;
    std::vector<Look> looks;
    /// The kept file with their samples.
    std::string samples;

    void jsonFields(auto& field) {
        field("where", where);
        field("looks", looks);
        field("samples", samples);
    }
};

/// Looks with their samples, which are read only if they are needed.
struct Shown {
    Showing showing;
    std::function<const Samples&()> samples;
    /// Whether a report of the study in hand showed them.
    bool isOwnReport = false;
    /// A print of all the rows and columns that a report in hand was made of.
    std::string content;
};

/// What these events of the study showed.
std::vector<Shown> shownBy(const Study& study, Events events);
/// What was shown in the studies that this one follows, up to the day that it was started.
std::vector<Shown> inheritedBy(const Study& study);

/// Adds the looks to the event and their samples to its outputs, unless there are none.
void recordShown(const Shown& shown, Event& event, std::vector<Output>& outputs);
/// The same for the first event of a study that follows others.
void recordInherited(const std::vector<Shown>& all, Event& event, std::vector<Output>& outputs);

} // namespace gatehouse
