#include "core/sweep/slices/Findings.h"

#include "core/sweep/data/Outputs.h"
#include "core/sweep/table/Metrics.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

const Population& wholePopulationAt(const ValueScope& scope, const LockedSweep& sweep) {
    const RowSubset subset = sweep.shownSubset(scope);
    if (subset.slicing != nullptr) {
        throw Refusal(fmt::format("{} is a slice. Search its whole population, {}.", inQuotes(scope.text()),
                                  subset.population->name));
    }
    return *subset.population;
}

/// One rule's figures, by row from the population's start.
struct RowFigures {
    std::vector<double> amounts;
    std::vector<double> weights;

    explicit RowFigures(std::size_t rows) : amounts(rows), weights(rows, 1) {}

    void takeTerms(const ItemSeries& series) {
        amounts.assign(series.amounts.begin(), series.amounts.end());
        weights.assign(series.others.begin(), series.others.end());
    }
    static double sumOn(const Indexes& rows, const std::vector<double>& numbers) {
        double sum = 0;
        for (const std::uint32_t row : rows) {
            sum += numbers[row];
        }
        return sum;
    }
    /// `amount` for each unit of these rows' weight.
    double perWeight(double amount, const Indexes& rows) const {
        const double weight = sumOn(rows, weights);
        return weight == 0 ? 0 : amount / weight;
    }
    double on(const Indexes& rows) const { return perWeight(sumOn(rows, amounts), rows); }
    double at(std::uint32_t row, double usual) const { return weights[row] == 0 ? usual : amounts[row] / weights[row]; }
    double standardErrorOn(const Indexes& rows) const {
        const double rate = on(rows);
        double squares = 0;
        for (const std::uint32_t row : rows) {
            squares += std::pow(amounts[row] - rate * weights[row], 2);
        }
        return std::abs(perWeight(std::sqrt(squares), rows));
    }
};

/// Widens `kept` to take in `next`, if they differ only by neighbouring bands of one number.
bool joinsBands(Finding& kept, const Finding& next) {
    const auto [ours, theirs] = std::ranges::mismatch(kept.where, next.where);
    if (kept.where.size() != next.where.size() || ours == kept.where.end() || ours->field != theirs->field ||
        !std::equal(ours + 1, kept.where.end(), theirs + 1)) {
        return false;
    }
    if (ours->under && ours->under == theirs->from && (ours->from || theirs->under)) {
        ours->under = theirs->under;
    } else if (ours->from && ours->from == theirs->under && (ours->under || theirs->from)) {
        ours->from = theirs->from;
    } else {
        return false;
    }
    kept.rows.insert(kept.rows.end(), next.rows.begin(), next.rows.end());
    std::ranges::sort(kept.rows);
    return true;
}

/// Their rows count from the population's start.
std::vector<Finding> findingsAmong(const SliceSearch& search, const Indexes& rows, const KeyCuts& cuts) {
    std::vector<Finding> found;
    for (const FoundSlice& slice : search.found) {
        Finding finding{.strength = slice.strength};
        std::ranges::transform(slice.terms, std::back_inserter(finding.where),
                               [&](const SliceTerm& term) { return cuts.terms[term.field][term.value]; });
        std::ranges::copy_if(rows, std::back_inserter(finding.rows),
                             [&](std::uint32_t row) { return slice.holds(row, cuts.fields); });
        if (std::ranges::none_of(found, [&](Finding& kept) { return joinsBands(kept, finding); })) {
            found.push_back(std::move(finding));
        }
    }
    return found;
}

} // namespace

RowQuery Findings::queryOf(const Finding& finding) const {
    const Listing errors = finding.failure == Failure::OfItems
                               ? Listing::Wrong
                               : (finding.failure == Failure::Misses ? Listing::Misses : Listing::FalseAlarms);
    return {.row = row,
            .cell = cellOf(population, metric ? metric->name : ""),
            .against = against,
            .only = finding.rows,
            .preferred =
                against.empty() ? std::vector{errors, Listing::All} : std::vector{Listing::Broken, Listing::Worsened}};
}

SliceFinder::SliceFinder(const LockedSweep& sweep, const ValueScope& population, Job& job)
    : sweep_(sweep), population_(wholePopulationAt(population, sweep)), key_(keyColumnsOf(sweep, population_, job)) {
    Indexes shown = firstIndexes(population_.size());
    std::erase_if(shown, [&](std::uint32_t row) { return sweep.data().populations.isSecret(population_.begin + row); });
    cuts_ = cutsOf(std::move(key_.columns), *population_.spec, shown);
}

Findings SliceFinder::find(const std::string& row, const std::string& against, const std::string& metric,
                           Job& job) const {
    if (row == against) {
        throw Refusal(inQuotes(row) + " cannot be worse than itself. Name another row to hold it against.");
    }
    if (!metric.empty() && !sweep_.data().plan.isOfItems()) {
        throw Refusal("This plan has no metrics: a detector's misses and false alarms are both searched.");
    }
    const SubsetRows listed =
        rowsOfSubset(sweep_, {.row = row, .cell = cellOf(population_.scope, metric), .against = against});
    Findings findings{.row = row,
                      .against = against,
                      .population = population_.scope,
                      .metric = listed.metric == nullptr ? std::nullopt : std::optional(*listed.metric),
                      .isRightOrWrong = listed.isRightOrWrong,
                      .fields = cuts_.names,
                      .groups = population_.spec->resample.groups,
                      .outputs = key_.outputs,
                      .unread = key_.unread};
    std::vector<Failure> failures{Failure::OfItems};
    if (listed.metric == nullptr) {
        failures = {Failure::Misses, Failure::FalseAlarms};
        std::erase_if(failures, [&](Failure failure) {
            return !contains(population_.part(sweep_.data().populations.positive), failure == Failure::Misses ? 1 : 0);
        });
    }
    constexpr double level = 0.05;
    for (const Failure failure : failures) {
        search(failure, listed, level / static_cast<double>(failures.size()), findings, job);
    }
    std::ranges::stable_sort(findings.found, std::greater(), &Finding::strength);
    return findings;
}

void SliceFinder::search(Failure failure, const SubsetRows& listed, double level, Findings& findings, Job& job) const {
    const bool isPaired = !findings.against.empty();
    const double towardsLoss = !listed.isRightOrWrong && listed.metric->higherIsBetter ? -1 : 1;
    RowFigures own(population_.size());
    RowFigures other(population_.size());
    Indexes rows;
    for (const ListedRow& row : listed.list(Listing::All)) {
        if ((failure == Failure::OfItems || row.positive == (failure == Failure::Misses)) &&
            !sweep_.data().populations.isSecret(row.row)) {
            const std::uint32_t at = rows.emplace_back(row.row - population_.begin);
            own.amounts[at] = listed.isRightOrWrong ? static_cast<double>(row.wrong) : row.score;
            other.amounts[at] = listed.isRightOrWrong ? static_cast<double>(row.baselineWrong) : row.baselineScore;
        }
    }
    std::ranges::sort(rows);
    if (findings.isOfRatio()) { // a long clip has more wrong words without being worse
        const Plan& plan = sweep_.data().plan;
        const auto metric = static_cast<std::size_t>(listed.metric - plan.metrics.data());
        own.takeTerms(seriesOf(sweep_.modelOf(findings.row), plan, metric, population_));
        other.takeTerms(seriesOf(sweep_.modelOf(listed.baselineName), plan, metric, population_));
    }
    const double usual = own.on(rows);
    std::vector<double> losses(population_.size());
    for (const std::uint32_t at : rows) {
        losses[at] = towardsLoss * (own.at(at, usual) - (isPaired ? other.at(at, usual) : 0));
    }
    const SliceSearch search =
        searchSlices({rows, losses, findings.groups.empty() ? std::span<const std::uint32_t>() : population_.groups,
                      cuts_.fields, isPaired, level},
                     job);
    findings.searched.push_back({failure, rows.size(), usual, search.smallestShown});
    findings.tried += search.tried;
    findings.isCutShort = findings.isCutShort || search.isCutShort;
    findings.depth = std::min(findings.depth, search.depth);

    std::vector<Finding> found = findingsAmong(search, rows, cuts_);
    std::erase_if(rows, [&](std::uint32_t row) {
        return std::ranges::any_of(
            found, [&](const Finding& finding) { return std::ranges::binary_search(finding.rows, row); });
    });
    for (Finding& finding : found) {
        finding.failure = failure;
        finding.own = own.on(finding.rows);
        finding.other = isPaired ? other.on(finding.rows) : own.on(rows);
        finding.standardError = own.standardErrorOn(finding.rows);
        for (std::uint32_t& row : finding.rows) {
            row += population_.begin;
        }
        // It stood out among the rows that others left, which need not make all of its rows worse.
        if (towardsLoss * (finding.own - finding.other) > 0) {
            findings.found.push_back(std::move(finding));
        }
    }
}

} // namespace gatehouse::sweep
