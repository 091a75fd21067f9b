#include "core/sweep/data/PopulationTables.h"

#include "core/data/Join.h"
#include "core/intake/FieldWords.h"
#include "core/seen/Rows.h"
#include "core/sweep/data/Grouping.h"
#include "core/sweep/data/Outputs.h"

#include <deque>

namespace gatehouse::sweep {
namespace {

Names expectedFields(const PopulationSpec& spec) {
    return (spec.isOfItems ? spec.needsTruth : spec.labelled) ? Names{spec.rows.fields.id, spec.rows.fields.label}
                                                              : Names{spec.rows.fields.id};
}

KeyFields keyFieldsOf(const PopulationSpec& spec) {
    const FieldNames& names = spec.rows.fields;
    return {names.id, spec.labelled && !spec.isOfItems ? std::optional(names.label) : std::nullopt, spec.slices,
            spec.resample.groups};
}

std::vector<Draft> emptyDrafts(const PopulationSpec& spec) {
    std::vector<Draft> drafts;
    for (const std::string& value : spec.by ? spec.by->values : Names{""}) {
        const ValueScope scope =
            spec.by ? ValueScope{spec.name}.slicedBy(spec.by->field, value) : ValueScope{spec.name};
        drafts.push_back({{Attributes(spec.slices), scope, scope.text(), &spec}, {spec.resample.strata}});
    }
    return drafts;
}

std::string cohortDefect(const PopulationSpec& spec, const std::vector<Draft>& drafts) {
    // A class that the whole cohort lacks only takes away the values that need it.
    const bool hasPositives =
        std::ranges::any_of(drafts, [](const Draft& draft) { return draft.population.positives > 0; });
    const bool hasNegatives =
        std::ranges::any_of(drafts, [](const Draft& draft) { return draft.population.positives < draft.ids.size(); });
    for (const Draft& draft : drafts) {
        const std::size_t positives = draft.population.positives;
        const std::size_t negatives = draft.ids.size() - positives;
        const auto wanted = spec.by ? spec.by->rowsPerClass : std::nullopt;
        if (draft.ids.size() == 0 ||
            (wanted && ((hasPositives && positives != *wanted) || (hasNegatives && negatives != *wanted)))) {
            return fmt::format("{} has {} and {}{}", draft.population.name, counted(positives, "positive"),
                               counted(negatives, "negative"), wanted ? fmt::format(", not {} of each", *wanted) : "");
        }
        StringIndex distinct;
        distinct.addAll(draft.ids);
        if (distinct.size() != draft.ids.size()) {
            return draft.population.name + " repeats an id";
        }
    }
    return "";
}

/// For each row that "where" lets through, whether the population's "hold_back" takes it.
std::vector<bool> rowsCutOff(const Plan& plan, const PopulationSpec& spec, TableReader table) {
    KeyReader key(table, keyFieldsOf(spec), plan.basics.ids, plan.basics.classes);
    Attributes read(spec.slices);
    for (const auto wanted = spec.where.on(table); table.next();) {
        if (wanted() && !key.repeatsATrial()) {
            if (const std::string_view id = key.read(read).id; spec.resample.groups.empty()) {
                read.groups.push_back(read.groupNames.add(id));
            }
        }
    }
    return rowsHeldBack(spec, read);
}

/// Copies the rows that one population's "where" lets through into its drafts.
class PopulationReader {
public:
    PopulationReader(const Plan& plan, const PopulationSpec& spec, TableReader& table, DraftsOfSpec& result,
                     std::vector<bool> cutOff)
        : metrics_(plan.metrics), spec_(spec), table_(table), result_(result), cutOff_(std::move(cutOff)),
          key_(table, keyFieldsOf(spec), plan.basics.ids, plan.basics.classes),
          partField_(spec.by ? table.require(spec.by->field) : 0),
          tripwireField_(spec.tripwire.empty() ? 0 : table.require(spec.tripwire)) {
        for (const ColumnSpec& column : plan.columns) {
            if (const auto field = spec.isInline ? table.find(column.name) : std::nullopt) {
                scoreFields_.emplace_back(&column, *field);
            }
        }
        if (!spec.resample.strata.empty()) {
            strataField_ = table.require(spec.resample.strata);
        }
        if (const auto fold = std::ranges::find_if(table.fields(), isFoldField);
            spec.isFit && spec.folds.empty() && fold != table.fields().end()) {
            ignoredFoldField_ = fold - table.fields().begin();
        }
        if (spec.isOfItems) {
            truthField_ = spec.needsTruth ? table.require(spec.rows.fields.label) : table.find(spec.rows.fields.label);
            inputField_ = table.find(documentHashField) ? table.find(documentHashField) : inputFieldOf(table);
            result.drafts.front().population.hasDocumentHashes = table.find(documentHashField).has_value();
        }
        if (spec.isFit) {
            bindExclusion(plan.current);
            for (const Candidate& candidate : plan.candidates) {
                bindExclusion(candidate.rule);
            }
        }
    }

    void takeRow() {
        if (!result_.faults.empty() || (!spec_.by && key_.repeatsATrial()) ||
            (spec_.holdBack && cutOff_.at(rowsWanted_++) != spec_.isHeldBack)) {
            return;
        }
        const auto isPart = [&](const std::string& value) { return sameCell(value, table_.cell(partField_)); };
        const auto part = spec_.by ? std::ranges::find_if(spec_.by->values, isPart) - spec_.by->values.begin() : 0;
        if (part < std::ssize(result_.drafts)) {
            collectRefusal(result_.faults, [&] { readRowInto(result_.drafts[static_cast<std::size_t>(part)]); });
        } else {
            defect_ = fmt::format("it holds the unplanned {} {}", spec_.by->field, inQuotes(table_.cell(partField_)));
        }
    }

    void finish() {
        const std::string defect = defect_.empty() && spec_.isInline ? cohortDefect(spec_, result_.drafts) : defect_;
        for (Draft& draft : result_.drafts) {
            draft.population.defect = defect;
        }
    }

private:
    void bindExclusion(const Rule& rule) {
        if (!rule.exclude.is_null()) {
            RowFilter& filter = filters_.emplace_back();
            for (const auto& [field, values] : rule.exclude.items()) {
                filter.terms.push_back({field, values.get<Names>()});
            }
            exclusions_.emplace(compactJson(rule.exclude), filter.on(table_));
        }
    }

    void readRowInto(Draft& draft) {
        Population& population = draft.population;
        const auto [id, positive] = key_.read(population);
        draft.ids.add(id);
        draft.positive.push_back(positive ? 1 : 0);
        population.positives += positive ? 1 : 0;
        if (!spec_.labelled || spec_.shipped) {
            population.predictionNames.emplace_back(key_.idAsWritten());
        }
        if (truthField_) {
            population.truths.add(truthOf(table_, *truthField_, metrics_));
        }
        if (inputField_) {
            population.inputHashes.push_back(hashOfText(table_.cell(*inputField_)));
        }
        if (strataField_) {
            draft.strata.addRow(table_.cell(*strataField_), positive);
        }
        if (ignoredFoldField_ && ignoredFolds_.size() < 2 && ignoredFolds_.add(table_.cell(*ignoredFoldField_)) > 0) {
            population.ignoredFolds = table_.fields()[*ignoredFoldField_];
        }
        for (const auto& [key, matches] : exclusions_) {
            population.excluded[key].push_back(matches());
        }
        for (const auto& [column, field] : scoreFields_) {
            population.inlineScores[column->name].push_back(
                ScoreForm{column->negated, column->isFlag}.read(table_, field));
        }
        if (!spec_.tripwire.empty()) {
            population.tripwire.push_back(
                table_.number(tripwireField_).value_or(std::numeric_limits<double>::quiet_NaN()));
        }
    }

    const std::vector<ItemMetric>& metrics_;
    const PopulationSpec& spec_;
    TableReader& table_;
    DraftsOfSpec& result_;
    std::vector<bool> cutOff_;
    std::size_t rowsWanted_ = 0;
    KeyReader key_;
    std::size_t partField_;
    std::size_t tripwireField_;
    std::optional<std::size_t> strataField_;
    std::optional<std::size_t> truthField_;
    std::optional<std::size_t> inputField_;
    std::optional<std::size_t> ignoredFoldField_;
    StringIndex ignoredFolds_;
    std::vector<std::pair<const ColumnSpec*, std::size_t>> scoreFields_;
    std::deque<RowFilter> filters_;
    std::map<std::string, std::function<bool()>> exclusions_;
    std::string defect_;
};

/// Hands a table's row to the readers that want it. Their filters are tried once for each combination of the cells
/// that they read, so hundreds of populations cost one pass.
class RowRouter {
public:
    explicit RowRouter(const TableReader& table) : table_(table) {}

    void add(PopulationReader& reader, const RowFilter& where) {
        wants_.emplace_back(&reader, where.on(table_));
        for (const RowFilter::Term& term : where.terms) {
            addOnce(fields_, table_.require(term.name));
        }
    }

    void routeRow() {
        cells_.clear();
        for (const std::size_t field : fields_) {
            cells_.append(table_.cell(field)) += '\xff'; // in no UTF-8 text
        }
        const std::uint32_t combination = combinations_.add(cells_);
        if (combination == routes_.size()) {
            auto& route = routes_.emplace_back();
            for (const auto& [reader, wanted] : wants_) {
                if (wanted()) {
                    route.push_back(reader);
                }
            }
        }
        std::ranges::for_each(routes_[combination], &PopulationReader::takeRow);
    }

private:
    const TableReader& table_;
    std::vector<std::pair<PopulationReader*, std::function<bool()>>> wants_;
    std::vector<std::size_t> fields_;
    std::string cells_;
    StringIndex combinations_;
    std::vector<std::vector<PopulationReader*>> routes_;
};

/// `sharers` are the positions of populations that read one table in one way.
void readSharedTable(const Plan& plan, const Indexes& sharers, Inputs& inputs, std::vector<DraftsOfSpec>& results) {
    const PopulationSpec& first = plan.populations[sharers.front()];
    // Like a late export, a cohort that is not there yet only spoils the rules that need it.
    const auto bytes = first.isInline ? inputs.readIfPresent(first.rows.file) : inputs.read(first.rows.file);
    if (!bytes) {
        for (const std::uint32_t p : sharers) {
            for (Draft& draft : results[p].drafts) {
                draft.population.defect = first.rows.file + " is absent";
            }
        }
        return;
    }
    TableReader table = first.rows.open(*bytes, expectedFields(first));
    std::deque<PopulationReader> readers;
    RowRouter router(table);
    std::map<std::string, std::vector<bool>> cutOff;
    for (const std::uint32_t p : sharers) {
        const PopulationSpec& spec = plan.populations[p];
        collectRefusal(results[p].faults, [&] {
            if (spec.holdBack && cutOff[spec.exportedAs()].empty()) {
                cutOff[spec.exportedAs()] = rowsCutOff(plan, spec, spec.rows.open(*bytes, expectedFields(spec)));
            }
            router.add(readers.emplace_back(plan, spec, table, results[p], cutOff[spec.exportedAs()]), spec.where);
        });
    }
    while (table.next()) {
        router.routeRow();
    }
    std::ranges::for_each(readers, &PopulationReader::finish);
}

} // namespace

std::vector<DraftsOfSpec> readPopulationTables(const Plan& plan, Inputs& inputs, Job& job) {
    std::vector<DraftsOfSpec> results;
    std::vector<Indexes> tables;
    for (const PopulationSpec& spec : plan.populations) {
        const auto table = std::ranges::find_if(tables, [&](const Indexes& sharers) {
            const PopulationSpec& other = plan.populations[sharers.front()];
            return other.rows.readsLike(spec.rows) && other.rows.layout == spec.rows.layout &&
                   expectedFields(other) == expectedFields(spec) && other.isInline == spec.isInline;
        });
        (table == tables.end() ? tables.emplace_back() : *table).push_back(static_cast<std::uint32_t>(results.size()));
        results.push_back({emptyDrafts(spec)});
    }
    job.forEach(tables.size(), [&](std::size_t t) {
        Problems faults;
        collectRefusal(faults, [&] { readSharedTable(plan, tables[t], inputs, results); });
        for (const std::uint32_t p : tables[t]) {
            std::ranges::copy(faults, std::back_inserter(results[p].faults));
        }
    });
    return results;
}

} // namespace gatehouse::sweep
