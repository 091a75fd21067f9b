#include "core/sweep/data/ScoreFile.h"

#include "core/data/Join.h"
#include "core/data/RowPairing.h"
#include "core/io/Cells.h"
#include "core/sweep/data/Outputs.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

/// Why a cell of a score file contradicts what the key says of that row; "" if it does not.
using Contradiction = std::string (*)(const Population& population, std::uint32_t row, std::string_view cell);

std::string wrongSplit(const Population& population, std::uint32_t /*row*/, std::string_view cell) {
    const PopulationSpec& spec = *population.spec;
    return spelledAmong(spec.splits, cell)
               ? ""
               : fmt::format("this row's split is {}, but it belongs to {}, whose split is {}. Export it again, or "
                             "correct the population's \"split\".",
                             inQuotes(cell), spec.name, joined(spec.splits, " or "));
}

std::string wrongFold(const Population& population, std::uint32_t row, std::string_view cell) {
    const Slicing* folds = population.folds();
    if (folds == nullptr) {
        return "";
    }
    const std::string_view fold = folds->values[folds->valueOfRow[row - population.begin]];
    return sameCell(fold, cell)
               ? ""
               : fmt::format("this row's {} is {}, but the key says {}. Export it again, with the key's folds.",
                             folds->field, inQuotes(cell), inQuotes(fold));
}

KeyIds keyIdsOf(const Populations& populations) {
    KeyIds key{.ids = populations.ids, .rowOfId = &populations.firstRowOfId, .isSecret = [&](std::uint32_t row) {
                   return populations.isSecret(row);
               }};
    for (const Population& population : populations.list) {
        key.likelyOrders.push_back(population.part(populations.idOfRow));
    }
    return key;
}

/// Fills every target from one table. A fault in a target's own cells spoils only that target.
class ScoreFiller {
public:
    ScoreFiller(ScoreFile& file, const IdRules& ids, const Populations& populations, TableReader& table)
        : populations_(populations), table_(table),
          join_(table, table.require(file.table->fields.id), ids, keyIdsOf(populations), file.ignoredIds) {
        checkIfPresent("split", wrongSplit);
        if (const Slicing* folds = populations.fit().folds()) {
            checkIfPresent(folds->field, wrongFold);
        }
        for (ScoreTarget& target : file.targets) {
            const ColumnSpec& spec = *target.column->spec;
            guarded(target,
                    [&] { fields_.push_back({&target, table.require(target.field), {spec.negated, spec.isFlag}}); });
        }
    }

    void fill() {
        std::vector<std::size_t> compared;
        std::ranges::transform(fields_, std::back_inserter(compared), &ScoreField::field);
        join_.allowEqualRepeats(std::move(compared));
        join_.inBatches([&] { readRow(); }, [&](const Indexes& firstRows) { storeBatch(firstRows); });
    }

private:
    struct ScoreField {
        ScoreTarget* target;
        std::size_t field;
        ScoreForm form;
        /// NaN where the score is missing.
        std::vector<double> batch;
    };
    /// A field in which the file repeats something that the key says.
    struct CheckedField {
        std::size_t field;
        Contradiction contradiction;
        StringList batch;
    };

    template <typename Step>
    static void guarded(ScoreTarget& target, Step&& step) {
        try {
            step();
        } catch (const Refusal& refusal) {
            target.fault = target.fault.value_or(refusal.problems().front());
        }
    }

    void checkIfPresent(std::string_view name, Contradiction contradiction) {
        if (const auto field = table_.find(name)) {
            checks_.push_back({*field, contradiction});
        }
    }

    void readRow() {
        for (CheckedField& check : checks_) {
            check.batch.add(table_.cell(check.field));
        }
        for (ScoreField& own : fields_) {
            double& score = own.batch.emplace_back(std::numeric_limits<double>::quiet_NaN());
            if (!own.target->fault && !meansMissing(table_.cell(own.field))) {
                guarded(*own.target, [&] { score = own.form.require(table_, own.field); });
            }
        }
    }

    void storeBatch(const Indexes& firstRows) {
        for (ScoreField& own : fields_) {
            guarded(*own.target, [&] { store(own, firstRows); });
            own.batch.clear();
        }
        for (CheckedField& check : checks_) {
            check.batch.clear();
        }
    }

    void store(const ScoreField& own, const Indexes& firstRows) const {
        std::vector<double>& scores = own.target->column->scores;
        const bool fillsAll = checks_.empty() && !contains(own.target->fills, false);
        for (const std::uint32_t row : firstRows) {
            if (row != StringIndex::none) {
                __builtin_prefetch(&scores[row]);
                __builtin_prefetch(&populations_.nextRowWithId[row]);
            }
        }
        for (std::size_t i = 0; i < firstRows.size(); ++i) {
            for (std::uint32_t row = firstRows[i]; row != StringIndex::none && !std::isnan(own.batch[i]);
                 row = populations_.nextRowWithId[row]) {
                if (fillsAll || fills(*own.target, row, i)) {
                    scores[row] = own.batch[i];
                }
            }
        }
    }

    /// Whether the batch's `i`th score goes to that row. Refuses if it does, and the file contradicts the key there.
    bool fills(const ScoreTarget& target, std::uint32_t row, std::size_t i) const {
        const Population& population = populations_.holding(row);
        if (!target.fills[static_cast<std::size_t>(&population - populations_.list.data())]) {
            return false;
        }
        for (const CheckedField& check : checks_) {
            const std::string why = check.batch[i].empty() ? "" : check.contradiction(population, row, check.batch[i]);
            if (!why.empty()) {
                throw Refusal(table_.name(), why, join_.lineOf(i));
            }
        }
        return true;
    }

    const Populations& populations_;
    TableReader& table_;
    Join join_;
    std::vector<ScoreField> fields_;
    std::vector<CheckedField> checks_;
};

Names fieldsRead(const ScoreTarget& target, const Plan& plan) {
    Names fields = plan.isOfItems() ? Names{} : Names{target.field};
    for (const ItemMetric& metric : plan.metrics) {
        for (std::size_t which = 0; which < metric.fields.size(); ++which) {
            fields.push_back(metric.fieldFor(target.column->name, which));
        }
    }
    return fields;
}

std::vector<const PopulationSpec*> populationsFilled(const ScoreFile& file, const Populations& populations) {
    std::vector<const PopulationSpec*> specs;
    for (const ScoreTarget& target : file.targets) {
        for (std::size_t p = 0; p < target.fills.size(); ++p) {
            if (target.fills[p] && !populations.list[p].spec->isInline) {
                addOnce(specs, populations.list[p].spec);
            }
        }
    }
    return specs;
}

} // namespace

TableReader openScores(const TableSpec& table, const QByteArray& bytes, const Names& expected,
                       std::vector<const PopulationSpec*> keys, const PlanBasics& basics, Inputs& inputs) {
    const auto isNumbered = [](const PopulationSpec* key) { return key->rows.fields.byRow(); };
    if (!table.fields.byRow() && !keys.empty() && std::ranges::all_of(keys, isNumbered)) {
        throw Refusal(
            table.file,
            fmt::format(
                R"(cannot join by id, since the rows of {} are only numbered. Give it "id": null too, or give both files ids.)",
                keys.front()->rows.file));
    }
    if (!table.fields.byRow() || keys.empty()) {
        return table.open(bytes, expected);
    }
    const auto isElsewhere = [&](const PopulationSpec* key) { return !haveSameRows(key->rows, table); };
    if (!std::ranges::all_of(keys, isElsewhere)) {
        std::erase_if(keys, isElsewhere);
    }
    const PopulationSpec& first = *keys.front();
    for (const PopulationSpec* key : keys) {
        if (!haveSameRows(key->rows, first.rows) || key->rows.fields.id != first.rows.fields.id) {
            throw Refusal(
                table.file,
                fmt::format(
                    R"(pairs by row, but {} and {} have different tables. Give the column a file for each, with "for" or {{population}}.)",
                    first.name, key->name));
        }
    }
    return openBeside(table, bytes, expected,
                      {first.rows, inputs.read(first.rows.file), basics.ids,
                       first.labelled && !first.isOfItems ? &basics.classes : nullptr});
}

void readScoreFile(ScoreFile& file, const Plan& plan, const Populations& populations, Inputs& inputs) {
    const PlanBasics& basics = plan.basics;
    Problems faults;
    collectRefusal(faults, [&] {
        const auto bytes = inputs.readIfPresent(file.table->file);
        file.absent = !bytes;
        if (file.absent) {
            return;
        }
        Names expected{file.table->fields.id};
        for (const ScoreTarget& target : file.targets) {
            for (const std::string& field : fieldsRead(target, plan)) {
                addOnce(expected, field);
            }
        }
        TableSpec spec = *file.table;
        if (file.targets.size() > 1) {
            spec.options.likelyVariant.clear();
        }
        TableReader table = openScores(spec, *bytes, expected, populationsFilled(file, populations), basics, inputs);
        if (plan.isOfItems()) {
            Join join(table, table.require(file.table->fields.id), basics.ids, keyIdsOf(populations), file.ignoredIds);
            readOutputs(file, table, join, plan, populations);
        } else {
            ScoreFiller(file, basics.ids, populations, table).fill();
        }
    });
    // One file of promptfoo holds several models, and each column's name chooses its own.
    const bool readsEachAlone = file.targets.size() > 1 && callsFor(faults, Remedy::NameVariant);
    for (ScoreTarget& target : file.targets) {
        if (readsEachAlone) {
            TableSpec spec = *file.table;
            spec.options.likelyVariant = target.column->name;
            ScoreFile alone{&spec, {target}};
            readScoreFile(alone, plan, populations, inputs);
            target.fault = alone.targets.front().fault;
            file.ignoredIds = alone.ignoredIds.size() > 0 ? alone.ignoredIds : file.ignoredIds;
        } else if (!faults.empty() && !target.fault) {
            target.fault = faults.front();
        }
    }
}

} // namespace gatehouse::sweep
