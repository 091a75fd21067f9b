#include "core/features/table/DomainShift.h"

#include "core/features/table/DomainClassifier.h"
#include "core/features/table/Metrics.h"
#include "core/features/table/SampledRanks.h"

#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace gatehouse::features {
namespace {

constexpr std::size_t rowsOfASide = 2000;
constexpr std::size_t fewestRowsOfASide = 30;
/// An AUC nearer to 0.5 than this is no shift, and no difference between the classes.
constexpr double leastSeparation = 0.05;

/// Adds one side's rows. False if it has too few groups to fill the folds, so that each row had to be its own.
bool addSide(const Indexes& rows, const Indexes& kin, bool isTest, std::map<std::uint64_t, std::uint32_t>& numbers,
             PooledRows& pooled) {
    std::set<std::uint32_t> distinct;
    for (const std::uint32_t row : rows) {
        distinct.insert(kin[row]);
    }
    distinct.erase(StringIndex::none);
    const bool grouped = distinct.size() >= domainFolds;
    for (const std::uint32_t row : rows) {
        const bool alone = !grouped || kin[row] == StringIndex::none;
        const std::uint64_t key = alone ? (std::uint64_t{1} << 32U) + pooled.isTest.size() : kin[row];
        pooled.groupOf.push_back(numbers.try_emplace(key, numbers.size()).first->second);
        pooled.isTest.push_back(isTest ? 1 : 0);
    }
    pooled.groups = numbers.size();
    return grouped;
}

/// How many standard errors noise passes in some column of one table in twenty, at most. Errors that are judged from
/// few groups are themselves unsure, so this is Student's t, by Wallace's approximation.
double sigmasBeyondChance(const PooledRows& pooled, std::size_t columns) {
    std::array<std::vector<double>, 2> sizes{std::vector<double>(pooled.groups), std::vector<double>(pooled.groups)};
    for (std::size_t row = 0; row < pooled.groupOf.size(); ++row) {
        ++sizes[pooled.isTest[row]][pooled.groupOf[row]];
    }
    const auto evenGroups = [](const std::vector<double>& side) {
        return std::pow(std::reduce(side.begin(), side.end()), 2) /
               std::inner_product(side.begin(), side.end(), side.begin(), 0.0);
    };
    const double groups = std::max<double>(domainFolds, std::min(evenGroups(sizes[0]), evenGroups(sizes[1])));
    return std::sqrt(groups * std::expm1(2 * std::log(20.0 * static_cast<double>(columns)) / (groups - 1.5)));
}

/// AUC(test, training) − 0.5, or 0 if that is within `sigmas` standard errors, which count each group once.
double clearMoveOf(const std::vector<float>& ranks, const PooledRows& pooled, double sigmas) {
    std::array<double, 2> counts{};
    std::array<double, 2> sums{};
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (!std::isnan(ranks[i])) {
            ++counts[pooled.isTest[i]];
            sums[pooled.isTest[i]] += ranks[i];
        }
    }
    if (counts[0] == 0 || counts[1] == 0) {
        return 0;
    }
    const std::array means{sums[0] / counts[0], sums[1] / counts[1]};
    const std::array weights{-1 / counts[0], 1 / counts[1]};
    std::vector<double> errors(pooled.groups);
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const std::uint8_t side = pooled.isTest[i];
        errors[pooled.groupOf[i]] += std::isnan(ranks[i]) ? 0 : (ranks[i] - means[side]) * weights[side];
    }
    const double move = means[1] - means[0];
    return move * move > sigmas * sigmas * std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) ? move
                                                                                                                 : 0;
}

/// What else than its level tells a column's test rows from its training rows, as a remark; or "".
std::string reshapingOf(const std::vector<float>& ranks, const PooledRows& pooled, double sigmas) {
    std::vector<float> gaps(ranks.size());
    std::ranges::transform(ranks, gaps.begin(), [](float rank) { return std::isnan(rank) ? 0.5F : 0.0F; });
    if (const double move = clearMoveOf(gaps, pooled, sigmas); std::abs(move) >= leastSeparation) {
        return fmt::format("Has {} gaps in the test domain.", move > 0 ? "more" : "fewer");
    }
    // Distances from the median's rank are spread evenly over 0 to 0.5, so that twice each is nearly its own rank.
    std::vector<float> distances(ranks.size());
    std::ranges::transform(ranks, distances.begin(), [](float rank) { return 2 * std::abs(rank); });
    const double move = clearMoveOf(distances, pooled, sigmas);
    return std::abs(move) < leastSeparation
               ? ""
               : fmt::format("Is {} spread out in the test domain.", move > 0 ? "more" : "less");
}

/// Whether the test rows' mean rank lies between those of the classes. `ranks` begin with the rows of `training`.
bool liesBetweenClasses(const std::vector<float>& ranks, const Indexes& training, const Data& data) {
    std::array<std::vector<double>, 3> parts; // negatives, positives, test rows
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (!std::isnan(ranks[i])) {
            parts.at(i < training.size() ? static_cast<std::size_t>(data.isPositive(training[i])) : 2)
                .push_back(ranks[i]);
        }
    }
    const auto [low, high] = std::minmax({spreadOf(parts[0]).mean, spreadOf(parts[1]).mean});
    const double test = spreadOf(parts[2]).mean;
    return test > low - leastSeparation / 2 && test < high + leastSeparation / 2;
}

void noteMove(double move, bool isBetween, Row& row, DomainShift& shift) {
    const double lean = row.values.find(keys::auc).value_or(0.5) - 0.5;
    const bool leans = std::abs(lean) >= leastSeparation;
    shift.shifted.push_back(row.name);
    if (leans && lean * move > 0) {
        shift.towardsPositive.push_back(row.name);
    }
    if (leans && isBetween) {
        shift.betweenClasses.push_back(row.name);
    }
    row.remarks.push_back(
        fmt::format("Moves {} in the test domain (AUC {} against the training rows), towards {}.{}",
                    move > 0 ? "up" : "down", fixed(0.5 + move, 2),
                    !leans ? "neither class" : (lean * move > 0 ? "the positive class" : "the negative class"),
                    leans && isBetween ? " Another mix of the classes could explain that." : ""));
}

} // namespace

std::optional<DomainShift> measureDomainShift(const Data& data, std::vector<Row>& rows, Job& job) {
    // Not the plan's sample, whose even groups would differ from a test domain that is mixed just as the table is.
    const Indexes training = sampleOfRows(firstIndexes(data.labelled().rows()), rowsOfASide);
    const Indexes test = sampleOfRows(firstIndexes(data.unlabelledRows()), rowsOfASide);
    Indexes columns = firstIndexes(rows.size());
    std::erase_if(columns,
                  [&](std::uint32_t column) { return rows[column].values.empty() || !data.unlabelled().has(column); });
    if (columns.empty() || std::min(training.size(), test.size()) < fewestRowsOfASide) {
        return std::nullopt;
    }
    job.stage("Measuring the domain shift");
    DomainShift shift;
    PooledRows pooled;
    std::map<std::uint64_t, std::uint32_t> numbers;
    shift.trainingGroups = addSide(training, data.kinship.ofLabelled, false, numbers, pooled) ? data.kinship.field : "";
    shift.testGroups = addSide(test, data.kinship.ofUnlabelled, true, numbers, pooled) ? data.kinship.field : "";

    const double sigmas = sigmasBeyondChance(pooled, columns.size());
    std::vector<std::vector<float>> ranks(columns.size());
    std::vector<double> moves(columns.size());
    Names reshapings(columns.size());
    job.forEach(columns.size(), [&](std::size_t i) {
        std::vector<double> cells = data.labelled().cellsAt(training, columns[i]);
        std::ranges::copy(data.unlabelled().cellsAt(test, columns[i]), std::back_inserter(cells));
        ranks[i] = centredRanks(cells);
        moves[i] = clearMoveOf(ranks[i], pooled, sigmas);
        reshapings[i] = reshapingOf(ranks[i], pooled, sigmas);
    });
    const FoldedAucs folded = crossValidatedAucs(ranks, pooled, job);
    shift.aucByFold = folded.byFold;
    shift.mostByChance = rounded(std::min(folded.mostByChance, 1.0), valueDecimals);
    if (shift.aucByFold.empty()) {
        return std::nullopt;
    }
    shift.auc = rounded(spreadOf(shift.aucByFold).mean, valueDecimals);
    for (double& auc : shift.aucByFold) {
        auc = rounded(auc, valueDecimals);
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (std::abs(moves[i]) >= leastSeparation) {
            noteMove(moves[i], liesBetweenClasses(ranks[i], training, data), rows[columns[i]], shift);
        } else if (!reshapings[i].empty()) {
            shift.reshaped.push_back(rows[columns[i]].name);
            rows[columns[i]].remarks.push_back(reshapings[i]);
        }
    }
    for (const Row& row : rows) {
        if (row.values.empty()) {
            shift.leftOut.push_back(row.name);
        }
    }
    return shift;
}

std::string inWords(const DomainShift& shift) {
    const std::string& field = shift.trainingGroups.empty() ? shift.testGroups : shift.trainingGroups;
    const std::string folds =
        field.empty() ? "row" : field + (shift.trainingGroups == shift.testGroups ? "" : " where known");
    std::string text =
        fmt::format("{}{}: AUC {} for telling test rows from training rows (chance gives up to {}; folds by {}).",
                    shift.auc > shift.mostByChance ? "Domain shift" : "No clear domain shift",
                    shift.leftOut.empty() ? "" : ", leaving out " + counted(shift.leftOut.size(), "invalid column"),
                    fixed(shift.auc, 2), fixed(shift.mostByChance, 2), folds);
    if (!shift.shifted.empty()) {
        text +=
            fmt::format(" Columns that move: {}, of which {} ({}%) towards the positive class{}.", shift.shifted.size(),
                        shift.towardsPositive.size(), fixed(100 * shift.shareTowardsPositive(), 0),
                        shift.betweenClasses.empty() ? ""
                                                     : fmt::format("; another mix of the classes could explain {}",
                                                                   shift.betweenClasses.size()));
    }
    return text + (shift.reshaped.empty() ? "" : " Changed in spread or gaps: " + listed(shift.reshaped, 3) + ".");
}

} // namespace gatehouse::features
