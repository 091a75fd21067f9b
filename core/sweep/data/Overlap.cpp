// A cohort brings its own scores, so nothing else shows when it is made of the rows that the rules are fitted on.
#include "core/sweep/data/Data.h"

#include <boost/container_hash/hash.hpp>

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace gatehouse::sweep {
namespace {

std::string overlapById(const Populations& all, const Population& cohort) {
    const Population& fit = all.fit();
    Indexes shared;
    std::ranges::copy_if(cohort.part(all.idOfRow), std::back_inserter(shared), [&](std::uint32_t id) {
        return all.firstRowOfId[id] >= fit.begin && all.firstRowOfId[id] < fit.end;
    });
    return shared.empty() ? ""
                          : fmt::format("shares {} with {}, such as {}", counted(shared.size(), "id"), fit.name,
                                        inQuotes(all.ids[shared.front()]));
}

/// One number to a row, for its label and its scores to the nearest 1 ÷ `scale`.
std::vector<std::size_t> printsOf(const Data& data, const Population& population,
                                  const std::vector<const Column*>& columns, double scale) {
    const auto labels = population.part(data.populations.positive);
    std::vector<std::size_t> prints(labels.begin(), labels.end());
    for (const Column* column : columns) {
        for (std::uint32_t i = 0; i < population.size(); ++i) {
            boost::hash_combine(prints[i],
                                std::hash<double>()(std::round(column->scores[population.begin + i] * scale)));
        }
    }
    return prints;
}

/// Coarse scores repeat by chance, so only fit rows whose scores are unique count, and only far beyond chance.
/// Gives nothing if so few rows match that finer scales need no look.
std::optional<std::string> overlapByScores(const Data& data, const Population& cohort, double scale) {
    std::vector<const Column*> columns;
    for (const auto& [name, scores] : cohort.inlineScores) {
        if (const Column& column = data.column(name); column.state == Column::State::Loaded && !column.spec->isFlag) {
            columns.push_back(&column);
        }
    }
    const Population& fit = data.populations.fit();
    const std::vector<std::size_t> ownPrints = printsOf(data, cohort, columns, scale);
    const std::unordered_set<std::size_t> own(ownPrints.begin(), ownPrints.end());
    const std::vector<std::size_t> fitPrints = printsOf(data, fit, columns, scale);
    const std::size_t enough = std::max<std::size_t>(5, std::min(cohort.size(), fit.size()) / 10);
    if (std::cmp_less(std::ranges::count_if(fitPrints, [&](std::size_t print) { return own.contains(print); }),
                      enough)) {
        return std::nullopt;
    }
    std::unordered_map<std::size_t, std::uint32_t> times;
    for (const std::size_t print : fitPrints) {
        ++times[print];
    }
    std::size_t copies = 0;
    double pairs = 1; // one more than were seen, since none seen does not mean none possible
    for (const auto& [print, count] : times) {
        copies += count == 1 && own.contains(print) ? 1 : 0;
        pairs += count == 2 ? 1 : 0;
    }
    // Good and Turing's estimate of how many fresh rows would equal a row that was seen once.
    const double byChance = 2 * pairs * cohort.size() / fit.size();
    return copies < enough || static_cast<double>(copies) < 5 * byChance
               ? ""
               : fmt::format("repeats the labels and scores of {} of {} under other ids", counted(copies, "row"),
                             fit.name);
}

} // namespace

void faultCohortsOnFitRows(const Data& data, Document& plan) {
    for (const Population& cohort : data.populations.list) {
        if (!cohort.spec->isInline || !cohort.defect.empty()) {
            continue;
        }
        std::string overlap = overlapById(data.populations, cohort);
        for (const double scale : {1e2, 1e3, 1e4, 1e6, 1e12}) { // a copy may have been saved with fewer digits
            const auto found = overlap.empty() ? overlapByScores(data, cohort, scale) : std::nullopt;
            if (!found) {
                break;
            }
            overlap = *found;
        }
        if (!overlap.empty()) {
            plan.fault("populations." + cohort.spec->name,
                       fmt::format("{} {}. Nothing may be judged on rows that the rules are fitted on: make the cohort "
                                   "of other rows, with ids of their own.",
                                   cohort.name, overlap));
        }
    }
}

} // namespace gatehouse::sweep
