#include "core/sweep/table/Recall.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Neighbours.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/table/Demands.h"
#include "core/sweep/table/Metrics.h"
#include "core/sweep/table/PostHoc.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

/// A flag that never varies there says nothing of the rows.
bool showsAnything(const Column& column, std::span<const double> scores) {
    return std::ranges::any_of(scores, [&](double x) { return column.spec->isFlag ? x != scores[0] : !std::isnan(x); });
}

/// A model is known by its quality. Every metric is recorded, since a later plan may have only one of them.
std::string otherMetricOf(const std::string& column, std::size_t metric) {
    return fmt::format("{}\n{}", column, metric);
}

std::vector<KnownRows> populationsByContent(const Data& data, std::vector<std::map<std::string, std::string>>& prints,
                                            Job& job) {
    const std::vector<Population>& list = data.populations.list;
    std::vector<KnownRows> all(list.size(), KnownRows("", {}));
    job.forEach(list.size(), [&](std::size_t p) {
        all[p] = knownRowsOf(list[p], data.populations);
        for (const Column& column : data.columns) {
            if (column.state == Column::State::Loaded && showsAnything(column, list[p].part(column.scores))) {
                prints[p][column.name] = all[p].addColumn(list[p].part(column.scores));
                for (std::size_t m = 0; m < column.terms.size(); ++m) {
                    prints[p][otherMetricOf(column.name, m)] = all[p].addColumn(list[p].part(column.terms[m].amounts));
                }
            }
        }
    });
    return all;
}

/// Each row's class. Items have none, so their truths or inputs are split in two, which serves as well to tell apart
/// two tables with the same ids.
std::vector<bool> sidesOf(const Population& population, const Populations& populations) {
    const auto classes = population.part(populations.positive);
    std::vector<bool> sides(classes.begin(), classes.end());
    Indexes hashes = population.inputHashes;
    for (std::uint32_t i = 0; population.inputHashes.empty() && i < population.truths.size(); ++i) {
        hashes.push_back(hashOfText(folded(population.truths[i])));
    }
    Indexes distinct = hashes;
    std::ranges::sort(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        sides[i] = hashes[i] >= distinct[distinct.size() / 2];
    }
    return sides;
}

bool hasValuesOn(const Values& values, const Population& population) {
    return population.spec->labelled && values.find(rowsOf(population.scope)).value_or(0) > 0;
}

std::string useInWords(const Population& population, const Earlier& earlier) {
    return fmt::format("{} had been shown on {} already, in {}", counted(earlier.rules, "rule"), population.name,
                       earlier.where);
}

} // namespace

KnownRows knownRowsOf(const Population& population, const Populations& populations) {
    const std::vector<bool> sides = sidesOf(population, populations);
    const std::string numberedAfter = population.spec->rows.file + "/";
    // With nothing but their numbers, two tables of items can only be told apart by their sizes.
    const bool isBare = population.spec->isOfItems && population.truths.size() == 0;
    const std::uint32_t ofSize = isBare ? hashOfText(std::to_string(population.size())) : 0;
    std::vector<std::uint32_t> keys(population.size());
    for (std::uint32_t i = 0; i < population.size(); ++i) {
        const std::string_view id = populations.ids[populations.idOfRow[population.begin + i]];
        if (!id.starts_with(numberedAfter)) {
            keys[i] = KnownRows::keyOf(id, sides[i]);
        } else if (population.inputHashes.empty()) {
            keys[i] = KnownRows::keyOf(id.substr(numberedAfter.size()), sides[i]) ^ ofSize;
        } else {
            keys[i] = population.inputHashes[i];
        }
    }
    return {population.name, std::move(keys)};
}

Recall::Recall(const Data& data, const Basis& basis, Job& job)
    : data_(data), columns_(data.populations.list.size()),
      looks_(populationsByContent(data, columns_, job), studyInWords(data.plan.basics.title), basis.study,
             basis.history) {
    for (const Event& event : basis.history) {
        if (const auto seen = predatesLooks(event) ? seenAt(basis.study, event) : std::nullopt) {
            settled_.insert(currentName);
            for (const SeenRow& row : seen->rows) {
                settled_.insert(row.measured ? row.name : currentName);
            }
        }
    }
    if (basis.isLocking && hasNewRule()) {
        looks_.learn(basis.inputs, [&](const Study& neighbour) { return looksOfLockedReport(neighbour, job); }, job);
    }
}

std::size_t Recall::positionOf(const Population& population) const {
    return static_cast<std::size_t>(&population - data_.populations.list.data());
}

// Ledgers hold these prints, so what goes into them must never change.
std::optional<Recall::RulePrint> Recall::printOf(const Rule& rule, const Population& population) const {
    const auto& prints = columns_[positionOf(population)];
    RulePrint print;
    for (const std::string& name : data_.plan.columnsOf(rule)) {
        if (prints.contains(name)) {
            print.columns.push_back(prints.at(name));
        } else if (!data_.column(name).spec->isFlag) {
            return std::nullopt;
        }
    }
    const auto known = [&](const std::string& name) { return prints.contains(name) ? prints.at(name) : ""; };
    Names terms;
    for (std::size_t i = 0; i < rule.columns.size(); ++i) {
        terms.push_back(known(rule.columns[i]) + (i < rule.weights.size() ? "*" + exact(rule.weights[i]) : ""));
    }
    if (rule.base != Base::Cascade) {
        std::ranges::sort(terms);
    }
    std::string text = fmt::format("{} {} {} {} {} {}", static_cast<int>(rule.base), joined(terms), exact(rule.bandLow),
                                   exact(rule.bandHigh), exact(rule.shrink), compactJson(rule.exclude));
    for (const std::string& name : rule.steps) {
        const Step& step = *findNamed(data_.plan.steps, name);
        text += fmt::format(";{} {} {}", known(step.column), step.pins, exact(step.above));
        for (const Tier& tier : step.tiers) {
            text += fmt::format(" {} {} {}", exact(tier.below), tier.isPercentile, exact(tier.times));
        }
    }
    print.rule = fingerprintOfBytes(text);
    return print;
}

bool Recall::hasNewRule() const {
    const Plan& plan = data_.plan;
    const auto isNew = [&](const Rule& rule) {
        return std::ranges::any_of(data_.populations.list, [&](const Population& population) {
            const auto print = population.spec->labelled ? printOf(rule, population) : std::nullopt;
            return print && looks_.isNew(positionOf(population), print->rule);
        });
    };
    // Which candidate will get the decision's added step is not known yet.
    return !plan.decision.thenStep.empty() || isNew(plan.current) ||
           std::ranges::any_of(plan.candidates, isNew, &Candidate::rule) ||
           std::ranges::any_of(plan.ablations, isNew, &Candidate::rule);
}

void Recall::setLooks(const Candidate& candidate, Values& values) const {
    for (const Population& population : data_.populations.list) {
        if (const auto print = hasValuesOn(values, population) ? printOf(candidate.rule, population) : std::nullopt) {
            const std::size_t looks =
                settled_.contains(candidate.name) ? 0 : looks_.rulesBefore(positionOf(population), print->rule);
            values.set(looksOf(population.scope), static_cast<double>(looks));
        }
    }
}

std::optional<Mark> Recall::markOn(const Candidate& candidate, const Row& row) const {
    for (const Population* population : populationsJudging(row, data_.populations)) {
        const auto print = hasValuesOn(row.values, *population) ? printOf(candidate.rule, *population) : std::nullopt;
        if (!print || settled_.contains(candidate.name)) {
            continue;
        }
        if (Names where = looks_.whereSeen(positionOf(*population), print->rule, print->columns); !where.empty()) {
            std::erase(where, "");
            return Mark{Mark::Cause::ColumnsSeen, listed(where, 3), population->name};
        }
    }
    return std::nullopt;
}

Shown Recall::shownIn(const std::vector<Row>& rows) {
    const std::vector<Candidate>& candidates = data_.plan.candidates;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool isListed = i > 0 && i <= candidates.size(); // CURRENT comes first, and the plan's candidates next
        const Rule rule = isListed ? candidates[i - 1].rule : data_.plan.candidateOfRow(rows[i].name).rule;
        for (const Population& population : data_.populations.list) {
            if (const auto print = hasValuesOn(rows[i].values, population) ? printOf(rule, population) : std::nullopt) {
                Names columns = print->columns;
                for (std::size_t m = 0; m < data_.plan.metrics.size(); ++m) {
                    columns.push_back(columns_[positionOf(population)].at(otherMetricOf(rule.columns.front(), m)));
                }
                looks_.show(positionOf(population), print->rule, columns);
            }
        }
    }
    return looks_.shown();
}

std::string Recall::printOfColumn(const std::string& column,
                                  const std::function<bool(const Population&)>& accepts) const {
    std::set<std::string> prints;
    for (const Population& population : data_.populations.list) {
        if (const auto& own = columns_[positionOf(population)]; accepts(population) && population.size() > 0) {
            const bool isConstantFlag = data_.column(column).spec->isFlag && !own.contains(column);
            prints.insert(own.contains(column)
                              ? own.at(column)
                              : (isConstantFlag ? exact(data_.column(column).scores[population.begin]) : ""));
            for (std::size_t m = 0; m < data_.column(column).terms.size(); ++m) {
                const ItemTerms& terms = data_.column(column).terms[m];
                const KnownRows& rows = looks_.populations()[positionOf(population)];
                prints.insert(fmt::format("{} {} {}", m, rows.printOf(population.part(terms.amounts)),
                                          rows.printOf(population.part(terms.others))));
            }
        }
    }
    return fingerprintOfJson(prints);
}

std::string Recall::printOfPopulation(const Population& population) const {
    const std::vector<std::uint32_t>& keys = looks_.populations()[positionOf(population)].keys;
    std::vector<std::uint64_t> rows(keys.begin(), keys.end());
    const auto addField = [&](const Indexes& valueOfRow, const StringIndex& values) {
        Indexes hashes(values.size());
        for (std::uint32_t value = 0; value < values.size(); ++value) {
            hashes[value] = hashOfText(values[value]);
        }
        for (std::size_t row = 0; row < valueOfRow.size(); ++row) {
            rows[row] =
                RowsPrint::with(rows[row], valueOfRow[row] < hashes.size() ? hashes[valueOfRow[row]] : valueOfRow[row]);
        }
    };
    for (const Slicing& slicing : population.slicings) {
        addField(slicing.valueOfRow, slicing.values);
    }
    // With strata, the groups' numbers are in text order already.
    addField(population.groups, population.strata.empty() ? population.groupNames : StringIndex());
    for (const auto& [filter, isExcluded] : population.excluded) {
        addField(Indexes(isExcluded.begin(), isExcluded.end()), {});
    }
    RowsPrint print;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        print.add(row < population.tripwire.size() ? RowsPrint::withNumber(rows[row], population.tripwire[row])
                                                   : rows[row]);
    }
    return print.text();
}

Shown looksOfLockedReport(const Study& study, Job& job) {
    try {
        LockedBasis locked(study);
        if (locked.report().decision) {
            const Data data(requirePlan(locked.basis().plan), locked.basis().inputs, job);
            return Recall(data, locked.basis(), job).shownIn(locked.report().rows);
        }
    } catch (const InputChanged&) {
        return {};
    } catch (const Refusal&) {
        return {};
    }
    return {};
}

void forecastWear(const Data& data, const Basis& basis, Job& job) {
    if (basis.study.hasReport()) {
        return;
    }
    std::vector<KnownRows> rows;
    std::vector<const Population*> judging;
    for (const Population& population : data.populations.list) {
        const PopulationSpec& spec = *population.spec;
        if (spec.labelled && !spec.isInline && !spec.isReportOnly &&
            (!spec.isFit || data.populations.list.size() == 1)) {
            judging.push_back(&population);
            rows.push_back(knownRowsOf(population, data.populations));
        }
    }
    Looks looks(std::move(rows), studyInWords(data.plan.basics.title), basis.study, basis.history);
    looks.learn(basis.inputs, {}, job);
    for (std::size_t p = 0; p < judging.size(); ++p) {
        if (const Earlier& earlier = looks.learned(p); earlier.rules > 0) {
            const PopulationSpec& spec = *judging[p]->spec;
            basis.plan.fault("populations." + spec.exportedAs(),
                             useInWords(*judging[p], earlier) +
                                 (spec.isHeldBack ? ". Holding those rows back now does not make them fresh."
                                                  : ". A pick that rests on those rows needs a reason, or fresh "
                                                    "held-back rows to confirm it."),
                             spec.isHeldBack ? Severity::Warning : Severity::Note);
        }
    }
}

std::string useInWords(const Population& population, std::size_t looks, const Basis& basis) {
    std::string where;
    for (const Shown& shown : shownBy(basis.study, basis.history)) {
        for (const Look& look : shown.showing.looks) {
            where = look.earlier.rules == looks && (where.empty() || look.name == population.name) ? look.earlier.where
                                                                                                   : where;
        }
    }
    return useInWords(population, {looks, where});
}

} // namespace gatehouse::sweep
