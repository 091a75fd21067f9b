#include "core/sweep/table/Assessor.h"

#include "core/sweep/table/Coverage.h"

namespace gatehouse::sweep {

namespace {

std::string currentFailsInWords(const Plan& plan, const std::string& why) {
    return fmt::format("CURRENT cannot be {}: {}", plan.isOfItems() ? "measured" : "scored", why);
}

} // namespace

Row unmeasuredRow(const Candidate& candidate) {
    return {.name = candidate.name, .description = inWords(candidate.rule), .note = candidate.note};
}

Assessor::Assessor(const Data& data, const Recall& recall, Job& job)
    : data_(data), recall_(recall), job_(job), names_(data), sets_(data) {}

Row Assessor::current() {
    const Candidate current = plan().candidateOfRow(currentName);
    Row row = unmeasuredRow(current);
    row.verdict = Verdict::Current;
    const Names columns = plan().columnsOf(current);
    if (const auto obstacle = obstacleToCurrent(names_, data_, sets_)) {
        row.reason = currentFailsInWords(plan(), obstacle->reason);
        return row;
    }
    Problems unfitted; // the measurement below meets the same refusal, and reports it
    collectRefusal(unfitted, [&] { sets_.checkTripwires(); });
    const RowSet& rows = sets_.of(columns);
    // Ranked side by side now, since every rule would otherwise queue for the same column's ranks in turn.
    job_.forEach(columns.size(), [&](std::size_t i) { rows.ranks(data_.column(columns[i])); });
    // The candidates are measured now too, to keep every thread busy. If the self-check fails, none is shown.
    const std::vector<ValueKey>& derived = names_.derivedFor(current, RowRole::Current);
    measurements_.want(current.rule, rows, {true, extrasFor(derived).resampled});
    for (const Candidate& candidate : plan().candidates) {
        Row unused;
        prepare(candidate, current.rule, unused);
    }
    measurements_.takeAll(job_);
    const Measured& measured = measurements_.of(current.rule, rows);
    row.values = measured.values;
    row.remarks = remarksOn(current, rows);
    if (!measured.failure.empty()) {
        row.reason = currentFailsInWords(plan(), measured.failure);
        return row;
    }
    setDerived(derived, measured, measured, data_, row.values);
    addEvidence(current.evidence, Relation::Own, row.values);
    recall_.setLooks(current, row.values);
    row.inSample = inSampleFor(current.rule);
    if (!plan().selfCheck.rules.empty()) {
        const GateResult& check =
            row.gates.emplace_back(evaluate(plan().selfCheck, names_.of(current, RowRole::Current), row.values));
        Names failed;
        for (const RuleResult& rule : check.rules) {
            if (!rule.passed) {
                failed.push_back(rule.name);
            }
        }
        row.reason =
            check.passed() ? "" : "CURRENT fails its self-check: " + listed(failed.empty() ? check.missing : failed, 3);
    }
    return row;
}

const RowSet* Assessor::prepare(const Candidate& candidate, const Rule& baseline, Row& row) {
    if (const auto obstacle = obstacleTo(candidate, baseline, names_, data_, sets_)) {
        row.verdict = obstacle->verdict;
        row.reason = obstacle->reason;
        return nullptr;
    }
    const RowSet& rows = sets_.of(plan().columnsOf(candidate));
    const Extras extras = extrasFor(names_.derivedFor(candidate, roleOf(candidate)));
    measurements_.want(candidate.rule, rows, {true, extras.resampled});
    measurements_.want(baseline, rows, extras);
    return &rows;
}

void Assessor::addEvidence(const std::string& file, Relation relation, Values& values) const {
    for (std::size_t i = 0; !file.empty() && i < data_.evidence.at(file).values.size(); ++i) {
        const Values& measured = data_.evidence.at(file).values;
        values.set(ValueKey::parse(measured.name(i)).as(relation), measured.number(i));
    }
}

std::set<ValueKey> Assessor::luckCellsOf(const Candidate& candidate) const {
    std::set<ValueKey> cells;
    for (const ValueKey& key : names_.derivedFor(candidate, roleOf(candidate))) {
        if (key.statistic == Statistic::Luck || key.statistic == Statistic::SmallestGain) {
            cells.insert(key.base());
        }
    }
    return cells;
}

void Assessor::compare(const Candidate& candidate, const Rule& baseline, const RowSet& rows, Row& row) const {
    const Measured& own = measurements_.of(candidate.rule, rows);
    const Measured& base = measurements_.of(baseline, rows);
    if (!own.failure.empty() || !base.failure.empty()) {
        row.verdict = Verdict::Invalid;
        row.reason =
            own.failure.empty() ? "on its rows, the rule that it is compared with fails: " + base.failure : own.failure;
        return;
    }
    row.values = own.values;
    row.remarks = remarksOn(candidate, rows);
    row.inSample = inSampleFor(candidate.rule);
    for (const std::string& why :
         setDerived(names_.derivedFor(candidate, roleOf(candidate)), own, base, data_, row.values)) {
        row.remarks.push_back(why);
    }
    if (candidate.probe) {
        row.values.setAll(measureProbe(*candidate.probe, rows));
    }
    addEvidence(candidate.evidence, Relation::Own, row.values);
    addEvidence(plan().currentEvidence, Relation::Current, row.values);
    recall_.setLooks(candidate, row.values);
}

std::string Assessor::inSampleFor(const Rule& rule) const {
    const std::string fitted = inSampleOn(rule, data_.populations.fit());
    Names populations;
    for (const PopulationSpec& spec : plan().populations) {
        if (spec.name == fitted || (!spec.isHeldBack && !plan().trainedOn(plan().columnsOf(rule), spec).empty())) {
            populations.push_back(spec.name);
        }
    }
    return joined(populations);
}

Names Assessor::remarksOn(const Candidate& candidate, const RowSet& rows) const {
    Names remarks;
    for (const Population& population : data_.populations.list) {
        const std::string trouble = sets_.troubleWith(population, plan().columnsOf(candidate));
        const std::uint32_t count = rows.countIn(population);
        if (!trouble.empty()) {
            addOnce(remarks, fmt::format("No values for {}: {}.", population.spec->name, trouble));
        } else if (count < population.size()) {
            remarks.push_back(fmt::format("{} fewer in {}: {} of {}.", counted(population.size() - count, "row"),
                                          population.name, count, population.size()));
            if (const auto gives = [](const ItemMetric& metric) { return metric.missing.has_value(); };
                std::ranges::any_of(plan().metrics, gives)) {
                addOnce(remarks, std::ranges::all_of(plan().metrics, gives)
                                     ? R"("missing" does not stand in for ids that seem not to join.)"
                                     : R"("missing" keeps an item only if every metric that it lacks has it.)");
            }
        } else if (population.spec->isInline && !population.hasBothClasses()) {
            remarks.push_back(fmt::format("{} has a single class, and so no costs.", population.name));
        }
    }
    for (const std::string& name : plan().columnsOf(candidate.rule)) {
        for (const Population& population : data_.populations.list) {
            if (const auto& unanswered = data_.column(name).unanswered; unanswered.contains(population.name)) {
                remarks.push_back(fmt::format("No answer to {} of {}, counted as the plan says.",
                                              counted(unanswered.at(population.name), "item"), population.name));
            }
        }
    }
    if (!candidate.evidence.empty() && !data_.evidence.at(candidate.evidence).trouble.empty()) {
        remarks.push_back("No evidence: " + data_.evidence.at(candidate.evidence).trouble);
    }
    return remarks;
}

std::vector<Values> Assessor::onCommonRows(const std::vector<const Candidate*>& rivals,
                                           const std::vector<ValueKey>& keys) {
    Names columns;
    for (const Candidate* rival : rivals) {
        for (const std::string& column : plan().columnsOf(*rival)) {
            addOnce(columns, column);
        }
    }
    const RowSet& rows = sets_.of(columns);
    std::vector<Values> common(rivals.size());
    if (!rows.canBeFitted()) {
        return common;
    }
    const Extras extras = extrasFor(keys);
    for (const Candidate* rival : rivals) {
        measurements_.want(rival->rule, rows, extras);
    }
    measurements_.takeAll(job_);
    std::set<ValueScope> thin;
    for (const auto& shortfalls : {thinPopulations(rows), thinSlices(rows)}) {
        std::ranges::transform(shortfalls, std::inserter(thin, thin.end()), &Shortfall::scope);
    }
    Names covered;
    for (const ValueKey& key : keys) {
        if (!thin.contains(key.scope) && !thin.contains({key.scope.name})) {
            covered.push_back(key.text());
        }
    }
    job_.forEach(rivals.size(), [&](std::size_t i) {
        const Values& measured = measurements_.of(rivals[i]->rule, rows).values;
        for (const std::string& name : covered) {
            common[i].set(name, measured.find(name).value_or(std::nan("")));
        }
    });
    return common;
}

void Assessor::addGaps(const std::vector<const Candidate*>& rivals, const std::vector<Row*>& rows) {
    // A rival that lacks a population, or was trained on it, sets no standard there.
    std::map<std::string, Indexes> runnersOn;
    for (const PopulationSpec& spec : plan().populations) {
        for (std::uint32_t i = 0; i < rivals.size(); ++i) {
            if (firstLacking(plan().columnsOf(*rivals[i]), spec, data_) == nullptr &&
                plan().trainedOn(plan().columnsOf(rivals[i]->rule), spec).empty()) {
                runnersOn[spec.name].push_back(i);
            }
        }
    }
    std::map<Indexes, std::vector<ValueKey>> cellsOfRunners;
    for (const ValueKey& cell : names_.cells()) {
        cellsOfRunners[runnersOn[cell.scope.name]].push_back(cell);
    }
    for (const auto& [runners, cells] : cellsOfRunners) {
        std::vector<const Candidate*> field(runners.size());
        std::ranges::transform(runners, field.begin(), [&](std::uint32_t i) { return rivals[i]; });
        const std::vector<Values> common = onCommonRows(field, cells);
        for (const ValueKey& cell : cells) {
            constexpr double absent = std::numeric_limits<double>::infinity();
            const std::string name = cell.text();
            const std::string gap = cell.as(Relation::Gap).text();
            const auto lossIn = [&](const Values& values) {
                return values.find(name) ? asLoss(cell, *values.find(name), plan().declared) : absent;
            };
            double best = absent;
            for (const Values& values : common) {
                best = std::min(best, lossIn(values));
            }
            for (std::size_t i = 0; i < common.size(); ++i) {
                rows[runners[i]]->values.set(gap, rounded(lossIn(common[i]) - best, plan().decimals));
            }
        }
    }
}

void Assessor::applyGates(const Candidate& candidate, RowRole role, Row& row) const {
    if (row.values.empty()) {
        return;
    }
    const NameList& names = names_.of(candidate, role);
    for (const std::string& gate : candidate.gates) {
        row.gates.push_back(
            evaluate(*findNamed(plan().gates, gate), names_.deciding().of(candidate, role), row.values));
    }
    for (const std::string& gate : candidate.recorded) {
        row.gates.emplace_back(evaluate(*findNamed(plan().gates, gate), names, row.values)).decides = false;
    }
    if (!candidate.known.rules.empty()) {
        row.gates.emplace_back(evaluate(candidate.known, names, row.values)).decides = false;
    }
    row.judgeByGates();
    const auto lacksAGap = [](const GateResult& gate) {
        return std::ranges::any_of(
            gate.missing, [](const std::string& name) { return ValueKey::parse(name).relation == Relation::Gap; });
    };
    if (std::ranges::any_of(row.gates, lacksAGap)) {
        row.remarks.emplace_back("A gap needs min_coverage on the rows that all the gated candidates have.");
    }
    if (row.verdict == Verdict::Invalid && !row.remarks.empty()) {
        row.reason += ". " + joined(row.remarks, " "); // they say why a value is lacking
    }
}

std::vector<Row> Assessor::candidates() {
    std::vector<const Candidate*> all;
    for (const auto* list : {&plan().candidates, &plan().ablations}) {
        std::ranges::transform(*list, std::back_inserter(all), [](const Candidate& candidate) { return &candidate; });
    }
    std::vector<Row> rows;
    std::vector<const RowSet*> rowSets;
    rowSets.reserve(all.size());
    for (const Candidate* candidate : all) {
        rowSets.push_back(prepare(*candidate, plan().current, rows.emplace_back(unmeasuredRow(*candidate))));
    }
    measurements_.takeAll(job_);
    job_.forEach(all.size(), [&](std::size_t i) {
        if (rowSets[i] != nullptr) {
            compare(*all[i], plan().current, *rowSets[i], rows[i]);
        }
    });
    std::vector<const Candidate*> rivals;
    std::vector<Row*> rivalRows;
    std::vector<Contest> contests;
    std::set<ValueKey> luckCells;
    for (std::size_t i = 0; i < all.size(); ++i) {
        std::set<ValueKey> own = luckCellsOf(*all[i]);
        if (!rows[i].values.empty() && (!own.empty() || !all[i]->gates.empty())) {
            contests.push_back({&all[i]->rule, &plan().current, rowSets[i], &rows[i].values, !all[i]->gates.empty()});
            luckCells.merge(own);
        }
        if (roleOf(*all[i]) == RowRole::Competing && !rows[i].values.empty()) {
            rivals.push_back(all[i]);
            rivalRows.push_back(&rows[i]);
        }
    }
    addGaps(rivals, rivalRows);
    addLuck(contests, luckCells, job_);
    job_.forEach(all.size(), [&](std::size_t i) { applyGates(*all[i], roleOf(*all[i]), rows[i]); });
    return rows;
}

Row Assessor::judged(const Candidate& candidate, const Rule& baseline, const std::string& remark) {
    Row row = unmeasuredRow(candidate);
    if (const RowSet* rows = prepare(candidate, baseline, row)) {
        measurements_.takeAll(job_);
        compare(candidate, baseline, *rows, row);
        addLuck({{&candidate.rule, &baseline, rows, &row.values}},
                row.values.empty() ? std::set<ValueKey>{} : luckCellsOf(candidate), job_);
        if (!remark.empty()) {
            row.remarks.push_back(remark);
        }
        applyGates(candidate, RowRole::Compared, row);
    }
    return row;
}

Row Assessor::against(const Candidate& candidate, const Candidate& pick) {
    return judged(candidate, pick.rule, fmt::format("Its deltas are against {}, not CURRENT.", pick.name));
}

std::pair<Row, Values> Assessor::alone(const Candidate& candidate) {
    sets_.checkTripwires();
    const RowSet& rows = sets_.of(plan().columnsOf(plan().current));
    measurements_.want(plan().current, rows, {.calibration = true});
    Row row = judged(candidate, plan().current, "");
    Values current = row.values.empty() ? Values() : measurements_.of(plan().current, rows).values;
    recall_.setLooks({.rule = plan().current}, current);
    return {std::move(row), std::move(current)};
}

} // namespace gatehouse::sweep
