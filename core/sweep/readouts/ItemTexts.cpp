#include "core/sweep/readouts/ItemTexts.h"

#include "core/sweep/data/Outputs.h"

namespace gatehouse::sweep {
namespace {

using FoundField = std::optional<std::size_t>;

FoundField firstFieldAmong(const TableReader& table, const Names& names, const Names& taken) {
    for (const std::string& name : names) {
        // Not `find`, which refuses a name that two fields share: a guess must not spoil the page.
        const auto isIt = [&](const std::string& field) { return sameIgnoringCase(field, name); };
        const auto found = std::ranges::find_if(table.fields(), isIt);
        if (found != table.fields().end() && std::ranges::none_of(taken, isIt)) {
            return static_cast<std::size_t>(found - table.fields().begin());
        }
    }
    return std::nullopt;
}

Names fieldsMeasuredIn(const Plan& plan, const std::string& column) {
    Names fields;
    for (const ItemMetric& metric : plan.metrics) {
        addOnce(fields, metric.fieldFor(column));
    }
    return fields;
}

/// Beside the fields that the metrics read, or else at the top of a table that holds only this model.
Names likelyOutputFields(const Plan& plan, const std::string& column) {
    const Names anywhere{"output", "response", "completion", "generation", "prediction", "hypothesis"};
    const Names onlyNested{"solution", "answer", "text"}; // at the top, these are as often the truth or the input
    Names prefixes;
    bool isWide = false;
    for (const ItemMetric& metric : plan.metrics) {
        const std::string& written = metric.fields.front();
        isWide = isWide || written.find("{column}") != std::string::npos;
        for (std::size_t end = written.rfind('.'); end != std::string::npos && end > 0;
             end = written.rfind('.', end - 1)) {
            if (const std::string parent = written.substr(0, end + 1); parent.find("{column}") != std::string::npos) {
                addOnce(prefixes, replacedAll(parent, "{column}", column));
            }
        }
    }
    prefixes.insert(prefixes.end(), {column + ".", column + "_"});
    Names names;
    for (const std::string& prefix : prefixes) {
        for (const Names& words : {anywhere, onlyNested}) {
            std::ranges::transform(words, std::back_inserter(names), [&](const auto& word) { return prefix + word; });
        }
    }
    if (!isWide) {
        names.insert(names.end(), anywhere.begin(), anywhere.end());
    }
    return names;
}

FoundField likelyTruthField(const TableReader& table, const Plan& plan, const TableSpec& spec) {
    Names names{spec.fields.label, "target", "ground_truth", "ground_truth.solution", "reference", "truth"};
    const auto holdsAModel = [&](const ColumnSpec& column) {
        return column.isPattern() || column.table.file == spec.file ||
               std::ranges::any_of(column.replacements, [&](const auto& own) { return own.second.file == spec.file; });
    };
    if (std::ranges::none_of(plan.columns, holdsAModel)) {
        names.insert(names.end(), {"answer", "solution"});
    }
    return firstFieldAmong(table, names, fieldsMeasuredIn(plan, ""));
}

using WantedTexts = std::vector<std::pair<FieldTexts*, FoundField>>;

/// Only the population's own rows are kept, so that no held-back text is ever at hand.
void copyTexts(TableReader& table, const TableSpec& spec, const RowFilter& where, WantedTexts wanted, const Data& data,
               const Population& population, Job& job) {
    std::erase_if(wanted, [](const auto& one) { return !one.second; });
    if (wanted.empty()) {
        return;
    }
    for (const auto& [texts, field] : wanted) {
        *texts = {table.fields()[*field], population.begin, Indexes(population.size(), StringIndex::none)};
    }
    const Populations& all = data.populations;
    const std::size_t idField = table.require(spec.fields.id);
    forEachRow(table, where, job, [&] {
        const std::uint32_t id = all.ids.find(data.plan.basics.ids.of(table, idField));
        std::uint32_t row = id == StringIndex::none ? id : all.firstRowOfId[id];
        while (row != StringIndex::none && row - population.begin >= population.size()) {
            row = all.nextRowWithId[row];
        }
        for (const auto& [texts, field] : wanted) {
            if (row != StringIndex::none && texts->places[row - population.begin] == StringIndex::none) {
                texts->places[row - population.begin] = texts->cells.size();
                texts->cells.add(table.cell(*field));
            }
        }
    });
}

/// A population's own table, which is parsed once however many models it holds.
class ItemsTable {
public:
    ItemsTable(const PopulationSpec& spec, Inputs& inputs) : spec_(spec), inputs_(inputs) {}

    TableReader reader() { return (opened_ ? *opened_ : opened_.emplace(spec_, inputs_)).table.again(); }

private:
    struct Opened {
        Opened(const PopulationSpec& spec, Inputs& inputs)
            : table(spec.rows.open(inputs.read(spec.rows.file), spec.needsTruth
                                                                    ? Names{spec.rows.fields.id, spec.rows.fields.label}
                                                                    : Names{spec.rows.fields.id})) {}
        TableReader table;
    };

    const PopulationSpec& spec_;
    Inputs& inputs_;
    std::optional<Opened> opened_;
};

TableTexts textsOfPopulation(const LockedSweep& sweep, const Population& population, ItemsTable& key, Job& job) {
    const PopulationSpec& spec = *population.spec;
    const FieldNames& names = spec.rows.fields;
    TableReader table = key.reader();
    TableTexts texts;
    const FoundField truth =
        spec.needsTruth ? table.require(names.label) : likelyTruthField(table, sweep.data().plan, spec.rows);
    copyTexts(table, spec.rows, spec.where, {{&texts.input, inputFieldOf(table)}, {&texts.truth, truth}}, sweep.data(),
              population, job);
    return texts;
}

TableTexts textsOfModel(const LockedSweep& sweep, const Population& population, const Column& column,
                        const std::string& answer, const TableTexts& items, ItemsTable& key, Job& job) {
    const Plan& plan = sweep.data().plan;
    const TableSpec& spec = column.spec->tableFor(population.spec->exportedAs());
    Inputs& inputs = sweep.basis().inputs;
    const Names measured = fieldsMeasuredIn(plan, column.name);
    Names expected{spec.fields.id, measured.front()};
    if (!answer.empty()) {
        addOnce(expected, answer);
    }
    const bool isInKey = spec.readsLike(population.spec->rows) && std::ranges::all_of(expected, [&](const auto& field) {
                             return key.reader().find(field).has_value();
                         });
    TableReader table =
        isInKey ? key.reader()
                : openScores(spec, inputs.read(spec.file), expected, {population.spec}, plan.basics, inputs);
    TableTexts texts;
    copyTexts(
        table, spec, {},
        {{&texts.input, items.input.field.empty() ? inputFieldOf(table) : std::nullopt},
         {&texts.truth, items.truth.field.empty() ? likelyTruthField(table, plan, spec) : std::nullopt},
         {&texts.answer, answer.empty() ? std::nullopt : FoundField(table.require(answer))},
         {&texts.output, firstFieldAmong(table, likelyOutputFields(plan, column.name), {answer, spec.fields.label})}},
        sweep.data(), population, job);
    return texts;
}

/// The cell's own metric if it reads an answer; a latency, say, borrows another's.
const ItemMetric* metricWithAnswer(const Plan& plan, const ValueKey& cell) {
    const ItemMetric* own = findNamed(plan.metrics, cell.metric);
    const auto first = std::ranges::find_if(plan.metrics, &ItemMetric::needsTruth);
    return own != nullptr && own->needsTruth() ? own : (first == plan.metrics.end() ? nullptr : &*first);
}

} // namespace

ItemTexts ItemTextReader::textsOf(const std::string& row, const ValueKey& cell, Job& job,
                                  const std::string& against) const {
    const Population* population = sweep_.shownSubset(cell.scope).population;
    const ItemMetric* metric = metricWithAnswer(sweep_.data().plan, cell);
    ItemsTable key(*population->spec, sweep_.basis().inputs);
    const auto items =
        recalled({population, nullptr, ""}, [&] { return textsOfPopulation(sweep_, *population, key, job); });
    const auto ofModel = [&](const std::string& name) {
        const Column& column = sweep_.modelOf(name);
        const std::string answer = metric == nullptr ? "" : metric->fieldFor(column.name);
        return recalled({population, &column, answer},
                        [&] { return textsOfModel(sweep_, *population, column, answer, *items, key, job); });
    };
    return {items, ofModel(against.empty() ? sweep_.data().plan.baselineOf(row) : against), ofModel(row)};
}

std::shared_ptr<const TableTexts> ItemTextReader::recalled(const Source& source,
                                                           const std::function<TableTexts()>& read) const {
    std::shared_ptr<const TableTexts> texts;
    {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(recent_, source, [](const auto& entry) { return entry.first; });
        texts = found == recent_.end() ? nullptr : found->second;
    }
    if (!texts) {
        texts = std::make_shared<const TableTexts>(read());
    }
    constexpr std::size_t mostKept = 6;
    const std::scoped_lock lock(mutex_);
    std::erase_if(recent_, [&](const auto& entry) { return entry.first == source; });
    recent_.emplace_front(source, texts);
    recent_.resize(std::min(recent_.size(), mostKept));
    return texts;
}

} // namespace gatehouse::sweep
