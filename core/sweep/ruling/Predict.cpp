#include "core/sweep/ruling/Predict.h"

#include "core/data/Join.h"
#include "core/data/JoinHint.h"
#include "core/io/Cells.h"
#include "core/sweep/ruling/RatifiedRule.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

constexpr double noScore = std::numeric_limits<double>::quiet_NaN();

struct NewFile {
    std::string path;
    std::vector<const ColumnSpec*> columns;
    /// Given without a column's name.
    bool isWide = false;
};

/// The column that a COLUMN=… starts with. Names may hold "=" too, so the longest wins.
const ColumnSpec* columnHeading(const std::string& argument, const RatifiedRule& ratified) {
    const ColumnSpec* found = nullptr;
    for (const ColumnSpec& column : ratified.columns) {
        if (argument.starts_with(column.name + "=") && (found == nullptr || column.name.size() > found->name.size())) {
            found = &column;
        }
    }
    return found;
}

/// Those with scores come first, since they say which rows there are.
std::vector<NewFile> assignFiles(const Names& arguments, const RatifiedRule& ratified, Problems& warnings) {
    std::vector<NewFile> files;
    NewFile wide{.isWide = true};
    std::ranges::transform(ratified.columns, std::back_inserter(wide.columns), [](const auto& spec) { return &spec; });
    Names unknown;
    for (const std::string& argument : arguments) {
        std::error_code error;
        if (const ColumnSpec* column = columnHeading(argument, ratified)) {
            if (std::erase(wide.columns, column) == 0) {
                throw Refusal(column->name + " is given two files. Give each column one.");
            }
            files.push_back({argument.substr(column->name.size() + 1), {column}});
        } else if (contains(argument, '=') && !std::filesystem::exists(argument, error)) {
            unknown.push_back(inQuotes(argument.substr(0, argument.find('='))));
        } else if (!std::exchange(wide.path, argument).empty()) {
            throw Refusal("Only one table may go without a column's name. Write the others as COLUMN=FILE.");
        }
    }
    const std::string unused = unknown.empty() ? "" : fmt::format("The rule does not use {}. ", joined(unknown));
    const std::string needed = fmt::format("Its columns are {}.", joined(namesOf(ratified.columns)));
    if (wide.path.empty() && !wide.columns.empty()) {
        throw Refusal(fmt::format("{}The rule needs {}: add {}=FILE. {}", unused, wide.columns.front()->name,
                                  wide.columns.front()->name, needed));
    }
    if (!unknown.empty()) {
        warnings.push_back({.message = unused + needed, .severity = Severity::Warning});
    }
    if (!wide.path.empty()) {
        if (wide.columns.empty()) {
            throw Refusal(wide.path,
                          "has nothing to add: every column has a file. To list the ids, give it as --rows.");
        }
        files.insert(files.begin(), wide);
    }
    std::ranges::stable_partition(files, [](const NewFile& file) { return !file.columns.front()->isFlag; });
    return files;
}

/// Joins the files' rows by id.
class NewRows {
public:
    NewRows(const PredictRequest& request, const RatifiedRule& ratified)
        : request_(request), ratified_(ratified),
          rules_{request.ids.prefixes.empty() ? ratified.ids.prefixes : request.ids.prefixes,
                 request.ids.suffixes.empty() ? ratified.ids.suffixes : request.ids.suffixes,
                 request.ids.replacements.empty() ? ratified.ids.replacements : request.ids.replacements} {}

    void list(const std::string& path) {
        const TableSpec spec = asRequested(ratified_.rows, path);
        TableReader table = spec.open(readFile(path), idNames(spec));
        const std::size_t idField = idFieldOf(table, spec);
        for (Repeats repeats(table, idField, rules_); table.next();) {
            const std::string_view id = rules_.require(table, idField);
            order_->add(id);
            if (ids_.add(id) == names_.size()) {
                names_.emplace_back(table.cell(idField));
            } else if (table.partsOf(idField).empty() || !repeats.agree(id)) {
                refuseRepeat(table, id, repeats);
            }
        }
    }

    void read(const NewFile& file) {
        const ColumnSpec& first = *file.columns.front();
        TableSpec spec = asRequested(
            file.isWide ? TableSpec{.fields = first.table.fields, .options = first.table.options} : first.table,
            file.path);
        spec.standsAlone = request_.files.size() == 1 && request_.rows.empty() && request_.idFields.empty() &&
                           idNames(spec) == Names{"id"};
        Names expected = idNames(spec);
        for (const ColumnSpec* column : file.columns) {
            expected.insert(expected.end(), {column->name, fieldNamedFor(*column, file)});
        }
        std::erase(expected, "");
        TableReader table = spec.open(readFile(file.path), expected, order_->size() == 0 ? nullptr : order_);
        if (spec.fields.byRow() && order_->size() > 0) {
            requireAsManyRows(table);
        }
        const std::size_t idField = idFieldOf(table, spec);
        std::vector<std::size_t> fields;
        fields.reserve(file.columns.size());
        for (const ColumnSpec* column : file.columns) {
            fields.push_back(scoreFieldOf(table, idField, *column, file));
        }
        takeScores(table, idField, file, fields);
    }

    /// As the first file to list them spells them.
    const Names& names() const { return names_; }

    std::vector<double>& scores(const std::string& column) {
        std::vector<double>& values = scores_[column];
        values.resize(names_.size(), noScore);
        return values;
    }

private:
    TableSpec asRequested(const TableSpec& usual, const std::string& path) const {
        TableSpec spec = usual.withFile(path);
        spec.options.hints = HintFor::Options;
        for (const auto option : {&TableOptions::encoding, &TableOptions::sheet, &TableOptions::list}) {
            spec.options.*option = (request_.options.*option).empty() ? spec.options.*option : request_.options.*option;
        }
        if (request_.byRow || !request_.idFields.empty()) {
            spec.fields.setId(request_.byRow ? Names{} : splitAtCommas(request_.idFields.front()));
        }
        return spec;
    }

    void requireAsManyRows(const TableReader& table) const {
        std::size_t count = 0;
        for (TableReader rows = table.again(); rows.next();) {
            ++count;
        }
        if (count != order_->size()) {
            throw Refusal(table.name(), fmt::format("has {} and the first table has {}, so they cannot pair by row. "
                                                    "Export a row for each, with NA for a gap.",
                                                    counted(count, "row"), order_->size()));
        }
    }

    Names idNames(const TableSpec& spec) const {
        if (spec.fields.idParts().size() != 1) {
            return {spec.fields.id};
        }
        Names names = request_.idFields.empty() ? Names{spec.fields.id, "id"} : request_.idFields;
        names.erase(std::ranges::unique(names).begin(), names.end());
        return names;
    }

    std::size_t idFieldOf(const TableReader& table, const TableSpec& spec) const {
        for (const std::string& name : idNames(spec)) {
            if (const auto field = table.find(name)) {
                return *field;
            }
        }
        throw Refusal(table.name(),
                      fmt::format("has no field {}; its fields are {}. Name the ids' field with --id-field, or give "
                                  "--by-row if the files have the same rows in the same order.",
                                  inQuotes(idNames(spec).front()), listed(table.fields())));
    }

    /// What the options say; "" if nothing.
    std::string fieldAskedFor(const ColumnSpec& column, const NewFile& file) const {
        std::string general;
        for (const std::string& option : request_.scoreFields) {
            const ColumnSpec* named = columnHeading(option, ratified_);
            if (named == &column) {
                return option.substr(column.name.size() + 1);
            }
            general = named == nullptr && file.columns.size() == 1 ? option : general;
        }
        return general;
    }

    /// By the options, or else by the constants, unless this table joins what were several files.
    std::string fieldNamedFor(const ColumnSpec& column, const NewFile& file) const {
        if (std::string asked = fieldAskedFor(column, file); !asked.empty()) {
            return asked;
        }
        const bool wereOneFile = std::ranges::all_of(
            file.columns, [&](const ColumnSpec* other) { return other->table.file == column.table.file; });
        return wereOneFile ? column.table.fields.score : "";
    }

    std::size_t scoreFieldOf(const TableReader& table, std::size_t idField, const ColumnSpec& column,
                             const NewFile& file) const {
        const std::string name = fieldNamedFor(column, file);
        const bool asked = !fieldAskedFor(column, file).empty();
        const auto named = name.empty() ? std::nullopt : table.find(name);
        const auto own = asked ? std::nullopt : table.find(column.name);
        const std::string advice = fmt::format(". Name its field with --score-field {}=NAME.", column.name);
        if (file.isWide && named && own && named != own) {
            throw Refusal(table.name(), fmt::format("{} could be the field {} or {}{}", column.name, inQuotes(name),
                                                    inQuotes(column.name), advice));
        }
        if (named || own) {
            return named ? *named : *own;
        }
        // Where nothing names the field, only a table with nothing else in it leaves no doubt.
        if (name.empty() && table.fields().size() == 2 && (!file.isWide || ratified_.columns.size() == 1)) {
            return 1 - idField;
        }
        throw Refusal(table.name(),
                      fmt::format("has no field {}; its fields are {}{}", inQuotes(name.empty() ? column.name : name),
                                  listed(table.fields()), advice));
    }

    void takeScores(TableReader& table, std::size_t idField, const NewFile& file,
                    const std::vector<std::size_t>& fields) {
        const bool addsRows = request_.rows.empty() && !file.columns.front()->isFlag;
        bool anyJoined = ids_.size() == 0;
        StringIndex strays;
        const bool isFirst = order_->size() == 0;
        Join join(table, idField, rules_, {ids_}, strays);
        join.allowEqualRepeats(fields);
        while (table.next()) {
            std::uint32_t row = join.joinRow();
            anyJoined = anyJoined || row != StringIndex::none;
            if (isFirst) {
                order_->add(rules_.of(table, idField));
            }
            if (row == StringIndex::none && addsRows) {
                row = ids_.size() + strays.find(rules_.of(table, idField));
                if (row == names_.size()) {
                    names_.emplace_back(table.cell(idField));
                }
            }
            for (std::size_t i = 0; i < fields.size() && row != StringIndex::none; ++i) {
                const ColumnSpec& column = *file.columns[i];
                scores(column.name)[row] = meansMissing(table.cell(fields[i]))
                                               ? noScore
                                               : ScoreForm{column.negated, column.isFlag}.require(table, fields[i]);
            }
        }
        if (!anyJoined && strays.size() > 0) {
            refuseStrays(file, strays);
        }
        for (std::uint32_t i = 0; addsRows && i < strays.size(); ++i) {
            ids_.add(strays[i]);
        }
    }

    /// A file of flags may list only its zeros, so it need not join unless its ids are ours, spelled differently.
    void refuseStrays(const NewFile& file, const StringIndex& strays) const {
        const auto misspelled = firstMisspelled(strays, ids_, firstIndexes(ids_.size()));
        if (misspelled || !file.columns.front()->isFlag) {
            throw Refusal(file.path, "none of its ids joins the rows to score. " +
                                         joinHint(misspelled.value_or(strays[0]), ids_, std::vector(ids_.size(), true),
                                                  HintFor::Options));
        }
    }

    const PredictRequest& request_;
    const RatifiedRule& ratified_;
    IdRules rules_;
    StringIndex ids_;
    Names names_;
    /// The id of each row of the first table, for those that pair with it by row.
    std::shared_ptr<StringList> order_ = std::make_shared<StringList>();
    std::map<std::string, std::vector<double>> scores_;
};

std::string unscoredInWords(const RatifiedRule& ratified, NewRows& rows, const Scored& scored) {
    const auto isMissing = [](double score) { return std::isnan(score); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(scored.scores, isMissing) - scored.scores.begin());
    Names lacking;
    for (const ColumnSpec& column : ratified.columns) {
        if (!column.isFlag && isMissing(rows.scores(column.name)[first])) {
            lacking.push_back(column.name);
        }
    }
    return fmt::format("No prediction for {} of {}, such as {}, which has no score for {}.",
                       counted(static_cast<std::size_t>(std::ranges::count_if(scored.scores, isMissing)), "row"),
                       scored.scores.size(), inQuotes(rows.names()[first]), joined(lacking, " or "));
}

} // namespace

Predicted predict(const PredictRequest& request) {
    const RatifiedRule ratified(request.constants);
    Predicted result;
    NewRows rows(request, ratified);
    const std::vector<NewFile> files = assignFiles(request.files, ratified, result.warnings);
    if (!request.rows.empty()) {
        rows.list(request.rows);
    }
    for (const NewFile& file : files) {
        rows.read(file);
    }
    if (rows.names().empty()) {
        throw Refusal(request.rows.empty() ? files.front().path : request.rows, "has no rows to score.");
    }
    std::map<std::string, std::vector<double>> ranks;
    const Scored scored = applyRule(
        ratified.rule, ratified.fitted,
        {rows.names().size(), [&](const std::string& name) -> const std::vector<double>& { return rows.scores(name); },
         [&](const std::string& name) -> const std::vector<double>& {
             return ranks[name] = ranksAmong(ratified.references.at(name), rows.scores(name));
         }});
    result.predictions = predictionsOf(rows.names(), 0, scored, ratified.platt);
    if (result.predictions.empty()) {
        throw Refusal(unscoredInWords(ratified, rows, scored));
    }
    if (result.predictions.size() < rows.names().size()) {
        result.warnings.push_back({.message = unscoredInWords(ratified, rows, scored), .severity = Severity::Warning});
    }
    return result;
}

} // namespace gatehouse::sweep
