#include "core/features/data/Data.h"

#include "core/data/Join.h"
#include "core/data/Key.h"
#include "core/data/RowPairing.h"
#include "core/intake/FieldWords.h"
#include "core/io/Cells.h"

#include <cmath>
#include <unordered_map>

namespace gatehouse::features {
namespace {

std::optional<std::size_t> fieldIfNamed(const TableReader& table, const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(table.require(name));
}

std::optional<std::size_t> fieldIfPresent(const TableReader& table, const std::string& name) {
    return name.empty() ? std::nullopt : table.find(name);
}

/// The plan's "groups", or else an ignored field that is called as speakers usually are.
std::string kinshipFieldOf(const Plan& plan) {
    const auto usual = std::ranges::find_if(
        plan.ignore, [](const std::string& name) { return rankAs(FieldRole::Speaker, name).has_value(); });
    return plan.groups.empty() && usual != plan.ignore.end() ? *usual : plan.groups;
}

/// Each named field's position, by its folded name.
std::unordered_map<std::string, std::size_t> fieldsByName(const TableReader& table) {
    std::unordered_map<std::string, std::size_t> positions;
    for (std::size_t field = 0; field < table.fields().size(); ++field) {
        if (!isRowIndex(table.fields()[field]) && !positions.emplace(folded(table.fields()[field]), field).second) {
            table.require(table.fields()[field]); // refuses a name that two fields share
        }
    }
    return positions;
}

/// Whether it holds 0 to n - 1, or 1 to n, in any order.
bool isPermutation(const NumberColumns& numbers, std::size_t column) {
    std::vector<bool> seen(numbers.rows() + 1);
    for (std::size_t row = 0; row < numbers.rows(); ++row) {
        const double cell = numbers.cell(row, column);
        if (cell != std::floor(cell) || cell < 0 || cell > static_cast<double>(numbers.rows()) ||
            seen[static_cast<std::size_t>(cell)]) {
            return false;
        }
        seen[static_cast<std::size_t>(cell)] = true;
    }
    return !seen.front() || !seen.back();
}

/// Whether it is 1 for one class and 0 or -1 for the other, wherever it has a number.
bool repeatsTheLabel(const NumberColumns& numbers, std::size_t column, const std::vector<bool>& positives) {
    std::array<std::optional<double>, 2> ofClass;
    std::size_t present = 0;
    for (std::size_t row = 0; row < numbers.rows(); ++row) {
        if (const double cell = numbers.cell(row, column); !std::isnan(cell)) {
            std::optional<double>& own = ofClass.at(positives[row] ? 1 : 0);
            if (own.value_or(cell) != cell) {
                return false;
            }
            own = cell;
            ++present;
        }
    }
    const auto [lower, upper] = std::minmax(ofClass[0], ofClass[1]);
    return present >= fewestRowsCounted && upper == 1 && (lower == 0 || lower == -1);
}

/// Tables are often sorted by class, so their row numbers would pass for a perfect feature.
bool numbersTheRows(const std::string& name, const NumberColumns& numbers, std::size_t column) {
    const bool named = hintsAt(FieldRole::RowNumber, name);
    bool counting = numbers.rows() >= fewestRowsCounted;
    if (counting && isPermutation(numbers, column)) {
        return true;
    }
    for (std::size_t row = 0; row < numbers.rows() && (named || counting); ++row) {
        const double cell = numbers.cell(row, column);
        if (cell < 0 || cell != std::floor(cell)) {
            return false;
        }
        counting = counting && (row == 0 || cell == numbers.cell(row - 1, column) + 1);
    }
    if (!named || counting) {
        return counting;
    }
    // An index repeats where tables were stacked. A name that only hints at one needs a number to each row.
    const std::vector<double> cells = presentInOrder(numbers.column(column));
    return rankAs(FieldRole::RowNumber, name) || std::ranges::adjacent_find(cells) == cells.end();
}

} // namespace

Data::Data(Plan source, Inputs& inputs, Job& job) : plan(std::move(source)) {
    job.stage("Reading the features");
    readRows(inputs, job);
    Problems faults;
    collectRefusal(faults, [&] { checkGroups(); });
    collectRefusal(faults, [&] { readTwins(inputs, job); });
    collectRefusal(faults, [&] { readUnlabelled(inputs, job); });
    refuseOnErrors(faults);
}

void Data::warn(const std::string& key, const std::string& message) {
    warnings.push_back({.message = message, .key = key, .severity = Severity::Warning});
}

std::uint32_t Data::kinOfRow(const TableReader& table, std::optional<std::size_t> field) {
    return field && plan.unlabelled && !meansNoName(table.cell(*field)) ? kin_.add(table.cell(*field))
                                                                        : StringIndex::none;
}

void Data::readRows(Inputs& inputs, Job& job) {
    TableSpec spec = plan.rows.table;
    spec.standsAlone = !plan.twins;
    TableReader table = spec.open(inputs.read(spec.file), {spec.fields.id, spec.fields.label});
    const KeyReader key(table, {spec.fields.id, spec.fields.label}, plan.basics.ids, plan.basics.classes);
    const std::array cuts{fieldIfNamed(table, plan.source), fieldIfNamed(table, plan.generator)};
    labelled_ = chooseColumns(table);
    kinship.field = kinshipFieldOf(plan);
    const auto kin = plan.groups.empty() ? fieldIfPresent(table, kinship.field) : table.require(plan.groups);
    GroupCollector collector;
    Attributes none;
    forEachRow(table, plan.rows.where, job, [&] {
        const bool positive = key.read(none).positive;
        key.addId(ids_);
        const auto& cut = cuts.at(positive ? 1 : 0);
        collector.addRow(cut ? table.cell(*cut) : "", positive, table);
        labelled_.addRow(table);
        positives_.push_back(positive);
        kinship.ofLabelled.push_back(kinOfRow(table, kin));
    });
    findLeaks();
    if (columns.empty()) {
        throw Refusal(table.name(), "has no feature columns: every field is an id, a label, a group or ignored.");
    }
    grouping = collector.finish(plan.sample);
}

NumberColumns Data::chooseColumns(const TableReader& table) {
    const auto all = fieldsByName(table);
    auto candidates = all;
    for (const std::string& name : plan.ignore) {
        const auto isInside = [&, start = folded(name) + "."](const auto& field) {
            return table.isJsonLines() && field.first.starts_with(start);
        };
        if (!all.contains(folded(name)) && std::ranges::none_of(all, isInside)) {
            // A typo here would let a field such as the speaker be kept as a feature.
            throw Refusal(table.name(), fmt::format(R"(has no field {}, which "ignore" lists.{})", inQuotes(name),
                                                    suggestion(name, table.fields())));
        }
        candidates.erase(folded(name));
        std::erase_if(candidates, isInside);
    }
    const FieldNames& own = plan.rows.table.fields;
    for (const DerivedField& derived : plan.rows.table.options.derived) {
        if (derived.bands.empty()) { // a path is no feature, but a number that is cut into bands still is
            candidates.erase(folded(derived.from));
        }
    }
    for (const Names& names : {Names{own.id, own.label, plan.generator, plan.source, plan.groups},
                               plan.rows.table.idParts(), namesOf(plan.rows.where.terms)}) {
        for (const std::string& name : names) {
            if (const auto field = fieldIfPresent(table, name)) {
                candidates.erase(folded(table.fields()[*field]));
            }
        }
    }
    std::vector<std::optional<std::size_t>> fields;
    for (std::size_t field = 0; field < table.fields().size(); ++field) {
        if (!table.isMade(field) && candidates.contains(folded(table.fields()[field]))) {
            columns.push_back(table.fields()[field]);
            fields.emplace_back(field);
        }
    }
    return NumberColumns(std::move(fields));
}

void Data::findLeaks() {
    for (std::size_t column = columns.size(); column-- > 0;) {
        if (repeatsTheLabel(labelled_, column, positives_)) {
            labelCopies.push_back(columns[column]);
        } else if (labelled_.rows() > 0 && numbersTheRows(columns[column], labelled_, column)) {
            warn("rows", inQuotes(columns[column]) + " only numbers the rows, so it is not taken as a feature.");
            labelled_.remove(column);
            columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(column));
        }
    }
}

NumberColumns Data::matchColumns(const TableReader& table, const std::string& key) {
    const auto positions = fieldsByName(table);
    std::vector<std::optional<std::size_t>> fields;
    Names lacking;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const auto found = positions.find(folded(columns[column]));
        fields.push_back(found == positions.end() ? std::nullopt : std::optional(found->second));
        if (found == positions.end() && faultOf(column) == nullptr) {
            lacking.push_back(columns[column]);
        }
    }
    if (std::ranges::none_of(fields, [](const auto& field) { return field.has_value(); })) {
        throw Refusal(table.name(), fmt::format("has none of the feature columns of {} ({}). Export the same fields.",
                                                plan.rows.table.file, listed(columns, 3)));
    }
    if (!lacking.empty()) {
        warn(key,
             fmt::format("{} lacks {}, so the values that need it are absent there.", table.name(), listed(lacking)));
    }
    return NumberColumns(std::move(fields));
}

void Data::checkGroups() {
    Problems faults;
    for (const bool positive : {false, true}) {
        const std::string key = positive ? "generator" : "source";
        const std::string side = positive ? "positive" : "negative";
        if (grouping.rowsOfClass(positive) == 0) {
            faults.push_back(
                {plan.rows.table.file,
                 fmt::format(R"(has no {} rows, so no column can be measured. Check "classes" and "where".)", side)});
        }
        for (const Group& group : grouping.groups) {
            if (group.positive == positive && group.name.empty() &&
                !(positive ? plan.generator : plan.source).empty()) {
                warn(key, fmt::format("there is no {} for {}; such rows count only towards their class.", key,
                                      counted(group.rows, side + " row")));
            }
        }
    }
    const Names sources = grouping.namesOfClass(false);
    for (const std::string& generator : plan.generator == plan.source ? grouping.namesOfClass(true) : Names{}) {
        if (contains(sources, generator)) {
            faults.push_back(
                {plan.rows.table.file, fmt::format("{} is both a generator and a source in {}. Rename it on one side.",
                                                   inQuotes(generator), inQuotes(plan.source))});
        }
    }
    refuseOnErrors(faults);
}

void Data::readTwins(Inputs& inputs, Job& job) {
    if (!plan.twins) {
        return;
    }
    const TableSpec& spec = plan.twins->table;
    const TableSpec& own = plan.rows.table;
    if (own.fields.byRow() && !spec.fields.byRow()) {
        throw Refusal(
            spec.file,
            fmt::format(
                R"(cannot join by id, since the rows of {} are only numbered. Give it "id": null too, or give both files ids.)",
                own.file));
    }
    TableReader table = spec.fields.byRow()
                            ? openBeside(spec, inputs.read(spec.file), {columns.front()},
                                         {own, inputs.read(own.file), plan.basics.ids, &plan.basics.classes})
                            : spec.open(inputs.read(spec.file), {spec.fields.id});
    StringIndex strays;
    Join join(table, table.require(spec.fields.id), plan.basics.ids, {ids_}, strays);
    twins_ = matchColumns(table, "twins");
    forEachRow(table, plan.twins->where, job, [&] {
        if (const std::uint32_t clean = join.joinRow(); clean != StringIndex::none) {
            cleanRowOfTwin_.push_back(clean);
            twins_.addRow(table);
        }
    });
    if (twins_.rows() < 2) {
        const std::string hint =
            strays.size() == 0 ? "" : " " + joinHint(strays[0], ids_, std::vector(ids_.size(), true));
        // The SD of one row is 0, which would clear every column of a codec shift.
        throw Refusal(spec.file,
                      fmt::format("fewer than two of its rows are twins of rows in {}.{}", plan.rows.table.file, hint));
    }
    if (strays.size() > 0) { // never named, since they may be rows of the test domain
        warn("twins",
             fmt::format("{} has {} without a clean row, left out.", spec.file, counted(strays.size(), "row")));
    }
}

void Data::readUnlabelled(Inputs& inputs, Job& job) {
    if (!plan.unlabelled) {
        return;
    }
    const TableSpec& spec = plan.unlabelled->table;
    TableReader table = spec.open(inputs.read(spec.file), {spec.fields.id, columns.front()});
    unlabelled_ = matchColumns(table, "unlabelled");
    const auto kin = fieldIfPresent(table, kinship.field);
    if (!kin && !plan.groups.empty()) {
        warn("groups",
             fmt::format("{} lacks {}, so its rows are dealt into folds one by one. That can overstate a shift.",
                         spec.file, inQuotes(plan.groups)));
    }
    forEachRow(table, plan.unlabelled->where, job, [&] {
        unlabelled_.addRow(table);
        kinship.ofUnlabelled.push_back(kinOfRow(table, kin));
    });
    if (unlabelled_.rows() == 0) {
        throw Refusal(spec.file, R"(has no rows. Export it again, or check its "where".)");
    }
}

ColumnCells Data::cellsOf(std::size_t column) const {
    ColumnCells cells{.labelled = labelled_.column(column)};
    if (twins_.has(column)) {
        cells.twin = twins_.column(column);
        for (const std::uint32_t row : cleanRowOfTwin_) {
            cells.clean.push_back(cells.labelled[row]);
        }
    }
    if (grouping.rows.size() < cells.labelled.size()) {
        for (std::size_t i = 0; i < grouping.rows.size(); ++i) {
            cells.labelled[i] = cells.labelled[grouping.rows[i]];
        }
        cells.labelled.resize(grouping.rows.size());
    }
    if (unlabelled_.has(column)) {
        cells.unlabelled = unlabelled_.column(column);
    }
    return cells;
}

const Problem* Data::faultOf(std::size_t column) const {
    for (const NumberColumns* numbers : {&labelled_, &twins_, &unlabelled_}) {
        if (const auto fault = numbers->unreadable().find(column); fault != numbers->unreadable().end()) {
            return &fault->second;
        }
    }
    return nullptr;
}

} // namespace gatehouse::features
