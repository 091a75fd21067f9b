#include "core/sweep/table/ValueNames.h"

#include "core/sweep/table/AcrossSlices.h"

namespace gatehouse::sweep {
namespace {

Names patternsOf(const Names& gates, const Plan& plan) {
    Names patterns;
    for (const Gate& gate : plan.gates) {
        if (contains(gates, gate.name)) {
            std::ranges::move(gate.mentions(), std::back_inserter(patterns));
        }
    }
    return patterns;
}

void addIntervals(const ValueScope& scope, const Plan& plan, NameList& names, std::vector<ValueKey>& intervals) {
    for (const std::string& cell : plan.cellNames()) {
        for (const Statistic end : {Statistic::P5, Statistic::P95}) {
            names.add(intervals.emplace_back(cellOf(scope, cell).as(Relation::Delta).as(end)));
        }
    }
}

void addStatistics(const ValueKey& key, std::initializer_list<Statistic> statistics, NameList& names) {
    for (const Statistic statistic : statistics) {
        names.add(key.as(statistic));
    }
}

} // namespace

ValueNames::ValueNames(const Data& data, Reach reach) : data_(data) {
    for (const Population& population : data.populations.list) {
        if (reach == Reach::Everything || !population.spec->isReportOnly) {
            addPopulation(population);
        }
    }
    if (reach == Reach::Everything && std::ranges::any_of(data.plan.populations, &PopulationSpec::isReportOnly)) {
        deciding_ = std::make_unique<const ValueNames>(data, Reach::Deciding);
    }
}

Names ValueNames::comparedUnder(const std::string& pattern) const {
    Names names = deciding().ranking_.matching(pattern);
    // A last wildcard means the costs: `wild.*` must not pull in a row count or an AUC, where higher is better.
    std::erase_if(names, [&](const std::string& name) {
        const Metric& metric = *metricOf(ValueKey::parse(name));
        return ValueKey::parse(pattern).metric == "*" ? !metric.isCell() : metric.better != Better::Lower;
    });
    return names;
}

Names ValueNames::decisionCells() const {
    const DecisionPlan& plan = data_.plan.decision;
    if (!plan.best.empty()) {
        return {ValueKey::parse(plan.best).base().text()}; // on common rows, gains rank as the values do
    }
    Names cells = plan.pareto.empty() ? mainCells_ : Names{};
    std::erase_if(cells, [&](const std::string& cell) {
        return !data_.plan.decidesByDefault(*findNamed(data_.plan.populations, ValueKey::parseOwn(cell).scope.name));
    });
    for (const std::string& pattern : plan.pareto) {
        for (const std::string& name : comparedUnder(pattern)) {
            addOnce(cells, name);
        }
    }
    return cells;
}

std::vector<ValueKey> ValueNames::readBy(const Candidate& candidate) const {
    std::vector<ValueKey> read;
    for (const std::string& pattern : patternsOf(candidate.gates, data_.plan)) {
        std::ranges::transform(deciding().of(candidate, roleOf(candidate)).matching(pattern), std::back_inserter(read),
                               ValueKey::parse);
    }
    if (const Candidate* pick = findNamed(data_.plan.candidates, data_.plan.baselineOf(candidate.name))) {
        std::ranges::move(readBy(*pick), std::back_inserter(read));
    }
    return read;
}

std::vector<ValueKey> ValueNames::decidingFor(const Candidate& candidate) const {
    std::vector<ValueKey> read = readBy(candidate);
    std::ranges::transform(candidate.gates.empty() || !data_.plan.decision.isDeclared() ? Names{} : decisionCells(),
                           std::back_inserter(read), ValueKey::parse);
    for (std::size_t i = 0, named = read.size(); i < named; ++i) {
        for (const ValueKey& slice : slicesBehind(read[i], data_.populations)) {
            read.push_back(slice.as(read[i].relation));
        }
    }
    const auto isOverFolds = [](const ValueKey& key) {
        return metricOf(key) != nullptr && metricOf(key)->family == Metric::Family::Folds;
    };
    const Population& fit = data_.populations.fit();
    const bool readsFolds = fit.folds() != nullptr && std::ranges::any_of(read, isOverFolds);
    for (std::uint32_t fold = 0; readsFolds && fold < fit.folds()->values.size(); ++fold) {
        read.push_back(rowsOf(fit.scopeOf(*fit.folds(), fold)));
    }
    return read;
}

void ValueNames::addSubject(const Subject& subject) {
    forEachMetric(Metric::Family::Detection, subject, data_.plan, {},
                  [&](const Metric& metric, const ValueKey& key, const Parameter&) {
                      ranking_.add(key);
                      if (metric.isCell()) {
                          cells_.push_back(key);
                      }
                      if (metric.isCell() && subject.isWhole() && !subject.population->spec->isInline) {
                          mainCells_.push_back(key.text());
                      }
                  });
}

void ValueNames::addPopulation(const Population& population) {
    const std::vector<Subject> subjects = subjectsOf(population, data_.populations);
    populations_.push_back(subjects.front());
    for (const Subject& subject : subjects) {
        addSubject(subject);
    }
}

// The file's keys are unknown until it arrives, so those that the rules mention count too.
void ValueNames::addEvidence(const std::string& file, Relation relation, const Names& mentioned,
                             NameList& names) const {
    if (file.empty()) {
        return;
    }
    NameList known;
    const Values& measured = data_.evidence.at(file).values;
    for (std::size_t i = 0; i < measured.size(); ++i) {
        known.add(ValueKey::parse(measured.name(i)).as(relation));
    }
    for (const std::string& name : mentioned) {
        const ValueKey key = ValueKey::parse(name);
        if (key.scope.name == evidenceScope && key.relation == relation && known.matching(name).empty()) {
            known.add(name);
        }
    }
    for (const std::string& name : known.all()) {
        names.add(name, Absence::Fails);
    }
}

const NameList& ValueNames::onRequest(RowRole role) const {
    const std::scoped_lock lock(mutex_);
    const bool hasBaseline = role != RowRole::Current;
    const auto [entry, isNew] = onRequest_.try_emplace(hasBaseline);
    NameList& names = entry->second;
    if (!isNew) {
        return names;
    }
    NameList ofCurrent = of({.rule = data_.plan.current}, RowRole::Current);
    ofCurrent.addOnRequest({});
    for (const std::string& name : ofCurrent.all()) {
        const ValueKey key = ValueKey::parseOwn(name);
        const Metric& metric = *metricOf(key);
        for (const Relation relation : {Relation::Own, Relation::Current, Relation::Delta}) {
            if (relation != Relation::Own &&
                (!hasBaseline || (relation == Relation::Delta && metric.better == Better::Unknown))) {
                continue;
            }
            names.add(key.as(relation));
            if (metric.isCell()) {
                addStatistics(key.as(relation), {Statistic::P5, Statistic::P50, Statistic::P95}, names);
            }
        }
        if (metric.isCell() && hasBaseline) {
            addStatistics(key.as(Relation::Delta), {Statistic::ShareBetter, Statistic::Luck, Statistic::SmallestGain},
                          names);
        }
    }
    for (const Subject& population : populations_) {
        forEachMetric(Metric::Family::Memory, population, data_.plan, {},
                      [&](const Metric&, const ValueKey& key, const Parameter&) { names.add(key); });
    }
    // Behind all the others, so that "wild.accuracy.*" does not grow.
    names.addOnRequest([this, hasBaseline]() -> const NameList& { return acrossSlices(hasBaseline); });
    return names;
}

const NameList& ValueNames::acrossSlices(bool hasBaseline) const {
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = acrossSlices_.try_emplace(hasBaseline);
    for (const Subject& whole : isNew ? std::span(populations_) : std::span<const Subject>()) {
        for (const ValueKey& key : keysAcrossSlices(*whole.population, data_)) {
            entry->second.add(key);
            if (hasBaseline) {
                entry->second.add(key.as(Relation::Current));
                entry->second.add(key.as(Relation::Delta));
            }
        }
    }
    return entry->second;
}

ValueNames::Lists ValueNames::makeLists(const Candidate& candidate, RowRole role) const {
    using Family = Metric::Family;
    Lists lists{ranking_};
    NameList& names = lists.names;
    std::vector<ValueKey> intervals;
    for (const Subject& population : populations_) {
        for (const Family family : {Family::Folds, Family::Calibration, Family::Predictions, Family::Steps,
                                    Family::Probe, Family::Resampling}) {
            if ((family != Family::Probe || candidate.probe) &&
                (family != Family::Resampling || role != RowRole::Current)) {
                forEachMetric(family, population, data_.plan, candidate.rule.steps,
                              [&](const Metric&, const ValueKey& key, const Parameter&) { names.add(key); });
            }
        }
        if (names.has(skippedReplicatesOf(population.scope).text())) {
            addIntervals(population.scope, data_.plan, names, intervals);
        }
    }
    for (const ValueKey& cell : role == RowRole::Current ? std::span<const ValueKey>() : cells_) {
        names.add(lists.derived.emplace_back(cell.as(Relation::Delta)));
        if (role == RowRole::Competing) {
            names.add(cell.as(Relation::Gap));
        }
    }
    std::ranges::move(intervals, std::back_inserter(lists.derived));

    Names mentioned = candidate.known.mentions();
    for (const Names* gates : {&candidate.gates, &candidate.recorded}) {
        std::ranges::move(patternsOf(*gates, data_.plan), std::back_inserter(mentioned));
    }
    addEvidence(candidate.evidence, Relation::Own, mentioned, names);
    addEvidence(role == RowRole::Current ? "" : data_.plan.currentEvidence, Relation::Current, mentioned, names);
    names.addOnRequest([this, role]() -> const NameList& { return onRequest(role); });
    for (const std::string& pattern : mentioned) {
        for (const std::string& name : names.matching(pattern)) {
            if (!names.has(name)) {
                lists.derived.push_back(ValueKey::parse(name));
            }
        }
    }
    if (deciding_) { // among fewer names, a wildcard may reach on to those on request
        std::ranges::copy(deciding_->derivedFor(candidate, role), std::back_inserter(lists.derived));
    }
    return lists;
}

const ValueNames::Lists& ValueNames::listsOf(const Candidate& candidate, RowRole role) const {
    const std::string likeness =
        compactJson(Json::array({static_cast<int>(role), candidate.rule.steps, candidate.gates, candidate.recorded,
                                 candidate.known.mentions(), candidate.probe.has_value(), candidate.evidence}));
    const std::scoped_lock lock(mutex_);
    const auto known = lists_.find(likeness);
    return known != lists_.end() ? known->second : lists_[likeness] = makeLists(candidate, role);
}

RowRole roleOf(const Candidate& candidate) {
    return candidate.gates.empty() ? RowRole::Compared : RowRole::Competing;
}

Names allValueNames(const Data& data) {
    const ValueNames names(data);
    std::vector lists{&names.of(data.plan.candidateOfRow(currentName), RowRole::Current)};
    for (const Candidate& candidate : data.plan.candidates) {
        addOnce(lists, &names.of(candidate, roleOf(candidate)));
    }
    NameList everything;
    for (const NameList* list : lists) {
        for (const std::string& name : list->all()) {
            everything.add(name);
        }
    }
    return everything.all();
}

} // namespace gatehouse::sweep
