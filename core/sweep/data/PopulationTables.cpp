#include "core/sweep/data/PopulationTables.h"

#include "core/sweep/data/ScoreFile.h"

#include <deque>

namespace gatehouse::sweep {
namespace {

Names expectedFields(const PopulationSpec& spec) {
    return spec.labelled ? Names{spec.rows.fields.id, spec.rows.fields.label} : Names{spec.rows.fields.id};
}

/// Copies what a population needs from each row of its table.
class PopulationReader {
public:
    PopulationReader(const Plan& plan, const PopulationSpec& spec, TableReader& table)
        : plan_(plan), spec_(spec), table_(table), idField_(table.require(spec.rows.fields.id)),
          labelField_(spec.labelled ? table.require(spec.rows.fields.label) : 0),
          groupField_(spec.resample.empty() ? 0 : table.require(spec.resample)) {
        for (const auto& [field, cut] : spec.slices) {
            sliceFields_.push_back(table.require(field));
        }
        for (const ColumnSpec& column : plan.columns) {
            if (const auto field = spec.isInline ? table.find(column.name) : std::nullopt) {
                scoreFields_.emplace_back(&column, *field);
            }
        }
        if (!spec.tripwire.empty()) {
            tripwireField_ = table.require(spec.tripwire);
        }
        if (spec.isFit) {
            bindExclusions();
        }
    }

    void readRowInto(Draft& draft) {
        Population& population = draft.population;
        const std::string_view id = plan_.basics.ids.require(table_, idField_);
        const bool positive = spec_.labelled && plan_.basics.classes.isPositive(table_, labelField_);
        draft.ids.add(id);
        draft.positive.push_back(positive ? 1 : 0);
        population.positives += positive ? 1 : 0;
        for (std::size_t i = 0; i < sliceFields_.size(); ++i) {
            population.slicings[i].addRow(table_.cell(sliceFields_[i]), positive);
            if (population.slicings[i].values.size() > limits::slices) {
                table_.refuse(fmt::format("{} has more than the limit of {} to slice by.",
                                          inQuotes(spec_.slices[i].first), counted(limits::slices, "value")));
            }
        }
        if (!spec_.resample.empty()) {
            if (table_.cell(groupField_).empty()) {
                table_.refuse(fmt::format("this row has no {}, so the bootstrap cannot draw it. Fill it in.",
                                          inQuotes(spec_.resample)));
            }
            population.groups.push_back(draft.groups.add(table_.cell(groupField_)));
        }
        if (!spec_.labelled || spec_.shipped) {
            population.predictionNames.emplace_back(table_.cell(idField_));
        }
        for (const auto& [key, matches] : exclusions_) {
            population.excluded[key].push_back(matches());
        }
        readCohortCells(population);
    }

private:
    void bindExclusions() {
        std::vector<const Rule*> rules{&plan_.current};
        for (const Candidate& candidate : plan_.candidates) {
            rules.push_back(&candidate.rule);
        }
        for (const Rule* rule : rules) {
            if (!rule->exclude.is_null()) {
                RowFilter& filter = filters_.emplace_back();
                for (const auto& [field, values] : rule->exclude.items()) {
                    filter.terms.push_back({field, values.get<Names>()});
                }
                exclusions_.emplace(compactJson(rule->exclude), filter.on(table_));
            }
        }
    }

    void readCohortCells(Population& population) {
        for (const auto& [column, field] : scoreFields_) {
            population.inlineScores[column->name].push_back(scoreInCell(*column, table_, field));
        }
        if (tripwireField_) {
            population.tripwire.push_back(
                table_.number(*tripwireField_).value_or(std::numeric_limits<double>::quiet_NaN()));
        }
    }

    const Plan& plan_;
    const PopulationSpec& spec_;
    TableReader& table_;
    std::size_t idField_;
    std::size_t labelField_;
    std::size_t groupField_;
    std::optional<std::size_t> tripwireField_;
    std::vector<std::size_t> sliceFields_;
    std::vector<std::pair<const ColumnSpec*, std::size_t>> scoreFields_;
    std::deque<RowFilter> filters_;
    std::map<std::string, std::function<bool()>> exclusions_;
};

std::vector<Draft> emptyDrafts(const PopulationSpec& spec) {
    std::vector<Draft> drafts;
    for (const std::string& value : spec.by ? spec.by->values : Names{""}) {
        const ValueScope scope =
            spec.by ? ValueScope{spec.name}.slicedBy(spec.by->field, value) : ValueScope{spec.name};
        Population population{scope, scope.text(), &spec};
        for (const auto& [field, cut] : spec.slices) {
            population.slicings.push_back({field, cut});
        }
        drafts.push_back({std::move(population)});
    }
    return drafts;
}

std::string cohortDefect(const PopulationSpec& spec, const std::vector<Draft>& drafts) {
    for (const Draft& draft : drafts) {
        const std::size_t positives = draft.population.positives;
        const std::size_t negatives = draft.ids.size() - positives;
        const auto wanted = spec.by ? spec.by->rowsPerClass : std::nullopt;
        if (wanted ? positives != *wanted || negatives != *wanted : positives == 0 || negatives == 0) {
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

/// Sends the rows that one population wants to its drafts.
class Drafter {
public:
    Drafter(const Plan& plan, const PopulationSpec& spec, TableReader& table, DraftsOfSpec& result)
        : spec_(spec), table_(table), result_(result), reader_(plan, spec, table), wanted_(spec.where.on(table)),
          partField_(spec.by ? table.require(spec.by->field) : 0) {}

    void takeRow() {
        if (!result_.faults.empty() || !wanted_()) {
            return;
        }
        const auto isPart = [&](const std::string& value) { return sameCell(value, table_.cell(partField_)); };
        const auto part = spec_.by ? std::ranges::find_if(spec_.by->values, isPart) - spec_.by->values.begin() : 0;
        if (part < std::ssize(result_.drafts)) {
            collectRefusal(result_.faults,
                           [&] { reader_.readRowInto(result_.drafts[static_cast<std::size_t>(part)]); });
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
    const PopulationSpec& spec_;
    TableReader& table_;
    DraftsOfSpec& result_;
    PopulationReader reader_;
    std::function<bool()> wanted_;
    std::size_t partField_;
    std::string defect_;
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
    std::deque<Drafter> drafters;
    for (const std::uint32_t p : sharers) {
        collectRefusal(results[p].faults, [&] { drafters.emplace_back(plan, plan.populations[p], table, results[p]); });
    }
    while (table.next()) {
        std::ranges::for_each(drafters, &Drafter::takeRow);
    }
    std::ranges::for_each(drafters, &Drafter::finish);
}

} // namespace

std::vector<DraftsOfSpec> readPopulationTables(const Plan& plan, Inputs& inputs, Job& job) {
    std::vector<DraftsOfSpec> results;
    std::vector<Indexes> tables;
    for (const PopulationSpec& spec : plan.populations) {
        const auto table = std::ranges::find_if(tables, [&](const Indexes& sharers) {
            const PopulationSpec& other = plan.populations[sharers.front()];
            return other.rows.file == spec.rows.file && other.rows.header == spec.rows.header &&
                   other.rows.layout == spec.rows.layout && expectedFields(other) == expectedFields(spec) &&
                   other.isInline == spec.isInline;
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
