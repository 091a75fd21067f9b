#include "core/sweep/readouts/KeyColumns.h"

#include "core/intake/FieldWords.h"
#include "core/io/Cells.h"
#include "core/io/Limits.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

/// The fields of the population's own table that the plan's columns read.
Names fieldsOfModels(const Plan& plan, const PopulationSpec& spec) {
    Names fields;
    for (const ColumnSpec& column : plan.columns) {
        const TableSpec& table = column.tableFor(spec.exportedAs());
        if (spec.isInline) {
            fields.push_back(column.name);
        } else if (table.file == spec.rows.file && !plan.isOfItems()) {
            fields.push_back(table.fields.score);
        } else if (table.file == spec.rows.file) {
            for (const ItemMetric& metric : plan.metrics) {
                for (std::size_t i = 0; i < metric.fields.size(); ++i) {
                    fields.push_back(metric.fieldFor(column.name, i));
                }
            }
        }
    }
    return fields;
}

/// By its name, or because it stands beside a model's field as "b.correct" does beside "a.correct".
bool isNamedLikeOutput(const std::string& field, const Names& ofModels) {
    const auto ending = [](std::string_view name) { return name.substr(std::min(name.rfind('.'), name.size())); };
    return rankAs(FieldRole::Score, field) || rankAs(FieldRole::Decision, field) ||
           (!ofModels.empty() && (hintsAt(FieldRole::Score, field) || hintsAt(FieldRole::Decision, field))) ||
           std::ranges::any_of(
               ofModels, [&](const std::string& own) { return !ending(own).empty() && ending(own) == ending(field); });
}

bool holdsProbabilities(const KeyColumn& column) {
    return !hintsAt(FieldRole::Property, column.name) &&
           std::ranges::any_of(column.numbers, [](double x) { return x > 0 && x < 1; }) &&
           std::ranges::none_of(column.numbers, [](double x) { return x < 0 || x > 1; });
}

class KeyColumnReader {
public:
    KeyColumnReader(const TableReader& table, std::size_t field, bool isSlicedByPlan)
        : field_(field), column_{table.fields()[field], isSlicedByPlan} {}

    void takeCell(TableReader& table) {
        if (isFreeText()) {
            return;
        }
        const std::uint32_t value = column_.values.add(table.cell(field_));
        column_.valueOfRow.push_back(value);
        if (isNumeric_ && value == numberOfValue_.size()) {
            numberOfValue_.push_back(numberIn(table));
        }
    }

    bool isFreeText() const { return !isNumeric_ && column_.values.size() > limits::slices; }

    KeyColumn finish() {
        if (isNumeric_ && std::ranges::any_of(numberOfValue_, [](double x) { return !std::isnan(x); })) {
            column_.numbers.resize(column_.valueOfRow.size());
            std::ranges::transform(column_.valueOfRow, column_.numbers.begin(),
                                   [&](std::uint32_t value) { return numberOfValue_[value]; });
        }
        return std::move(column_);
    }

private:
    double numberIn(TableReader& table) {
        std::optional<double> number;
        if (!meansMissing(table.cell(field_))) {
            Problems doubts; // a number that could be read in two ways is only text here
            collectRefusal(doubts, [&] { number = table.number(field_); });
            isNumeric_ = number && std::isfinite(*number);
        }
        return number.value_or(std::numeric_limits<double>::quiet_NaN());
    }

    std::size_t field_;
    KeyColumn column_;
    std::vector<double> numberOfValue_;
    bool isNumeric_ = true;
};

/// The population's rows are some of the table's, in order. So no other row, and none that is held back, is read.
void readOwnRows(TableReader& table, const Data& data, const Population& population,
                 std::vector<KeyColumnReader>& readers, Job& job) {
    const PopulationSpec& spec = *population.spec;
    const Populations& all = data.populations;
    const std::size_t idField = table.require(spec.rows.fields.id);
    RowFilter where = spec.where;
    if (spec.by) {
        where.terms.push_back({spec.by->field, {population.scope.slices.back().value}});
    }
    std::uint32_t row = population.begin;
    forEachRow(table, where, job, [&] {
        if (row < population.end && data.plan.basics.ids.of(table, idField) == all.ids[all.idOfRow[row]]) {
            std::ranges::for_each(readers, [&](KeyColumnReader& reader) { reader.takeCell(table); });
            ++row;
        }
    });
}

} // namespace

KeyColumns keyColumnsOf(const LockedSweep& sweep, const Population& population, Job& job) {
    constexpr std::size_t mostUndeclared = 100;
    const PopulationSpec& spec = *population.spec;
    const FieldNames& names = spec.rows.fields;
    TableReader table =
        spec.rows.open(sweep.basis().inputs.read(spec.rows.file),
                       spec.isOfItems && !spec.needsTruth ? Names{names.id} : Names{names.id, names.label});
    const Names ofModels = fieldsOfModels(sweep.data().plan, spec);
    Names taken = ofModels;
    taken.insert(taken.end(), {names.id, spec.isOfItems ? "" : names.label, spec.tripwire});
    KeyColumns key;
    std::vector<KeyColumnReader> readers;
    for (std::size_t field = 0; field < table.fields().size(); ++field) {
        const std::string& name = table.fields()[field];
        const bool isDeclared =
            std::ranges::any_of(spec.slices, [&](const auto& slice) { return sameIgnoringCase(slice.first, name); });
        if (!isDeclared && (isRowIndex(name) || spelledAmong(taken, name))) {
            continue;
        }
        if (!isDeclared && name != names.label && isNamedLikeOutput(name, ofModels)) {
            key.outputs.push_back(name);
        } else if (isDeclared || readers.size() < mostUndeclared) {
            readers.emplace_back(table, field, isDeclared);
            taken.push_back(name); // a second field of this name could not be told from it
        } else {
            ++key.unread;
        }
    }
    readOwnRows(table, sweep.data(), population, readers, job);
    for (KeyColumnReader& reader : readers) {
        if (reader.isFreeText()) {
            continue;
        }
        KeyColumn column = reader.finish();
        if (column.name == names.label && std::ranges::any_of(sweep.data().plan.metrics, &ItemMetric::isOfClasses)) {
            column.numbers.clear(); // the numbers of classes are no amounts
        }
        if (!ofModels.empty() && !column.isSlicedByPlan && holdsProbabilities(column)) {
            key.outputs.push_back(column.name);
        } else if (column.valueOfRow.size() == population.size()) {
            key.columns.push_back(std::move(column));
        }
    }
    return key;
}

} // namespace gatehouse::sweep
