// What is in the files and folders that a person has brought.
#pragma once

#include "core/intake/TableSketch.h"
#include "core/intake/assistant/Memo.h"
#include "core/io/EvalLog.h"
#include "core/io/Files.h"
#include "core/io/Problem.h"

namespace gatehouse {

struct SurveyedFile {
    /// Relative to the survey's root.
    std::string name;
    std::shared_ptr<const TableSketch> table;
    /// Of a file of vectors.
    std::size_t vectors = 0;
    std::size_t dimensions = 0;
    /// Why it is neither.
    std::string trouble;
    /// The one choice that would make a table of it, if there is one.
    Remedy remedy = Remedy::None;
    Names choices;
    /// Of an evaluation log, whose table is then that of its first filter or variant.
    std::optional<LogSummary> log;

    /// "ASVspoof 2019 protocol, 71,237 rows".
    std::string summary() const;
};

struct Survey {
    /// The deepest folder that holds every file.
    Path root;
    /// By name.
    std::vector<SurveyedFile> files;
    /// Shared by its copies.
    std::shared_ptr<Memo> memo = std::make_shared<Memo>();

    /// The names of the tables that pass `test`.
    Names tablesWhere(const std::function<bool(const TableSketch&)>& test) const;
    Names tables() const;
    Names logs() const;
    /// `name` must be one of `tables`.
    const TableSketch& table(const std::string& name) const { return *findNamed(files, name)->table; }
};

/// Looks at each file, and at the tables and vectors in each folder, four levels deep and leaving out studies.
/// Refuses more files than anyone means to bring.
Survey surveyFiles(const std::vector<Path>& brought, Job& job);
/// Looks at one file, with the encoding, sheet or list that `reading` names.
SurveyedFile surveyFile(const Path& root, const std::string& name, TableOptions reading, Job& job);

} // namespace gatehouse
