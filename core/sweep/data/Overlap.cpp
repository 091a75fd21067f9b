// Nothing may be judged on the rows that the rules are fitted on, and nothing shown may hold held-back rows.
#include "core/sweep/data/Data.h"

#include <boost/container_hash/hash.hpp>

#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace gatehouse::sweep {
namespace {

/// A row of the guarded population, and the row of the other that has its id.
using Twins = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// A population that no other may overlap, beside another.
class Overlap {
public:
    Overlap(const Data& data, const Population& guarded, const Population& other)
        : data_(data), all_(data.populations), guarded_(guarded), other_(other) {
        for (std::uint32_t row = other.begin; row < other.end && all_.ids.size() < all_.rowCount(); ++row) {
            for (auto twin = all_.firstRowOfId[all_.idOfRow[row]]; twin != StringIndex::none;
                 twin = all_.nextRowWithId[twin]) {
                if (twin - guarded.begin < guarded.size()) {
                    twins_.emplace_back(twin, row);
                }
            }
        }
    }

    const Twins& twins() const { return twins_; }

    /// Datasets with files of their own may both number their rows from 1. Their labels and scores must then bear out
    /// that these are other rows.
    bool twinsAreTheSameRows() const {
        const auto readsOneFile = [&](const ColumnSpec& column) {
            return column.tableFor(guarded_.spec->exportedAs()).file == column.tableFor(other_.spec->exportedAs()).file;
        };
        return !twins_.empty() && (std::ranges::any_of(data_.plan.columns, readsOneFile) || !idsCouldBeChance() ||
                                   twinsScoreAlike() || someTwinsAreCopies());
    }

    bool twinsLabelsDisagree() const {
        const auto disagreeing = static_cast<std::size_t>(std::ranges::count_if(twins_, [&](const auto& twin) {
            return bothAreLabelled() && all_.positive[twin.first] != all_.positive[twin.second];
        }));
        return disagreeing > 0 && 10 * disagreeing >= twins_.size();
    }

    /// How the other repeats the guarded rows, whatever their ids; empty if it does not.
    std::string copiesInWords() const {
        for (const double scale : {1e2, 1e3, 1e4, 1e6, 1e12}) { // a copy may have been saved with fewer digits
            const std::optional<std::size_t> copies = copiesAt(scale);
            if (!copies) {
                break;
            }
            if (*copies > 0) {
                return fmt::format("repeats the labels and scores of {} of {} under other ids", counted(*copies, "row"),
                                   guarded_.name);
            }
        }
        return "";
    }

private:
    bool bothAreLabelled() const { return guarded_.spec->labelled && other_.spec->labelled; }

    std::vector<const Column*> columnsOfBoth() const {
        std::vector<const Column*> columns;
        for (const Column& column : data_.columns) {
            const auto scores = [&](const Population& population) {
                return std::ranges::any_of(population.part(column.scores), [](double x) { return !std::isnan(x); });
            };
            if (column.state == Column::State::Loaded && !column.spec->isFlag && scores(guarded_) && scores(other_)) {
                columns.push_back(&column);
            }
        }
        return columns;
    }

    /// Labels disagree, or the ids collide wholesale, as two numberings do.
    bool idsCouldBeChance() const {
        constexpr std::size_t enoughToCompare = 20;
        return twinsLabelsDisagree() ||
               (twins_.size() >= enoughToCompare && 2 * twins_.size() >= std::min(guarded_.size(), other_.size()));
    }

    /// A sign test: does a row score closer to its twin than to the next one with the same labels?
    bool twinsScoreAlike() const {
        Twins sorted = twins_;
        std::ranges::stable_sort(sorted, {}, [&](const auto& twin) {
            return std::pair(all_.positive[twin.first], all_.positive[twin.second]);
        });
        return std::ranges::any_of(columnsOfBoth(), [&](const Column* column) {
            const std::vector<double>& scores = column->scores;
            double closer = 0;
            double farther = 0;
            for (std::size_t i = 0; i + 1 < sorted.size(); ++i) {
                const double toTwin = std::abs(scores[sorted[i].first] - scores[sorted[i].second]);
                const double toNext = std::abs(scores[sorted[i].first] - scores[sorted[i + 1].second]);
                closer += toTwin < toNext ? 1 : 0;
                farther += toTwin > toNext ? 1 : 0;
            }
            constexpr double standardErrors = 4;
            return closer - farther > standardErrors * std::sqrt(closer + farther);
        });
    }

    /// One number to a row, for its label and its scores to the nearest 1 ÷ `scale`.
    std::vector<std::size_t> printsOf(const Population& population, double scale) const {
        std::vector<std::size_t> prints(population.size());
        if (bothAreLabelled()) {
            std::ranges::copy(population.part(all_.positive), prints.begin());
        }
        for (const Column* column : columnsOfBoth()) {
            for (std::uint32_t i = 0; i < population.size(); ++i) {
                boost::hash_combine(prints[i],
                                    std::hash<double>()(std::round(column->scores[population.begin + i] * scale)));
            }
        }
        return prints;
    }

    /// Coarse scores repeat by chance, so only guarded rows whose prints are unique count as copied.
    struct Repeats {
        explicit Repeats(const std::vector<std::size_t>& prints) {
            for (const std::size_t print : prints) {
                ++times[print];
            }
            pairs =
                static_cast<double>(std::ranges::count_if(times, [](const auto& entry) { return entry.second == 2; }));
        }

        std::unordered_map<std::size_t, std::uint32_t> times;
        double pairs = 0;
    };

    bool someTwinsAreCopies() const {
        constexpr double finest = 1e12;
        const std::vector<std::size_t> guarded = printsOf(guarded_, finest);
        const std::vector<std::size_t> other = printsOf(other_, finest);
        const Repeats repeats(guarded);
        const auto copies = std::ranges::count_if(twins_, [&](const auto& twin) {
            const std::size_t print = guarded[twin.first - guarded_.begin];
            return print == other[twin.second - other_.begin] && repeats.times.at(print) == 1;
        });
        // By chance, less than one is expected.
        return !columnsOfBoth().empty() && copies >= (repeats.times.size() == guarded.size() ? 1 : 6);
    }

    /// 0 unless they are far beyond chance. Nothing if so few rows match that finer scales need no look.
    std::optional<std::size_t> copiesAt(double scale) const {
        const std::vector<std::size_t> otherPrints = printsOf(other_, scale);
        const std::unordered_set<std::size_t> others(otherPrints.begin(), otherPrints.end());
        const std::vector<std::size_t> prints = printsOf(guarded_, scale);
        const std::size_t enough = std::max<std::size_t>(5, std::min(other_.size(), guarded_.size()) / 10);
        if (std::cmp_less(std::ranges::count_if(prints, [&](std::size_t print) { return others.contains(print); }),
                          enough)) {
            return std::nullopt;
        }
        const Repeats repeats(prints);
        const auto copies = static_cast<std::size_t>(std::ranges::count_if(
            repeats.times, [&](const auto& entry) { return entry.second == 1 && others.contains(entry.first); }));
        // Good and Turing's estimate of how many fresh rows would equal a row that was seen once. It takes one more
        // pair than were seen, since none seen does not mean none possible.
        const double byChance = 2 * (repeats.pairs + 1) * other_.size() / guarded_.size();
        return copies < enough || static_cast<double>(copies) < 5 * byChance ? 0 : copies;
    }

    const Data& data_;
    const Populations& all_;
    const Population& guarded_;
    const Population& other_;
    Twins twins_;
};

std::string sharedRowsInWords(const Data& data, const Overlap& overlap, const Population& guarded,
                              const Population& other) {
    if (other.spec->isInline ? !overlap.twins().empty() : overlap.twinsAreTheSameRows()) {
        const std::uint32_t row = overlap.twins().front().second;
        const Populations& all = data.populations;
        const auto [earlier, later] = std::minmax({&guarded, &other});
        return fmt::format("{} and {} share rows{}", later->name, earlier->name,
                           all.isSecret(row) ? "" : ", such as " + inQuotes(all.ids[all.idOfRow[row]]));
    }
    const std::string copies = guarded.spec->isHeldBack || !overlap.twins().empty() ? overlap.copiesInWords() : "";
    return copies.empty() ? "" : other.name + " " + copies;
}

std::string adviceOn(const Overlap& overlap, const PopulationSpec& guarded, const PopulationSpec& other) {
    const std::string advice = guarded.isFit
                                   ? "Nothing may be judged on rows that the rules are fitted on: make them disjoint."
                                   : "Held-back rows may be in no other population: make them disjoint.";
    return advice +
           (!guarded.isHeldBack && !other.isSecret() && overlap.twinsLabelsDisagree()
                ? R"( If these are other rows under the same ids, give every column a file for each, as in "{population}.csv".)"
                : "");
}

bool mustBeApart(const PopulationSpec& guarded, const PopulationSpec& other) {
    return guarded.isFit ? !other.isInline && !other.isFit : guarded.isHeldBack && !other.isHeldBack && !other.isFit;
}

/// A column was also trained on any population that holds some of the same rows under another name.
void spreadInSample(const Data& data, const std::string& trained, Names& inSample) {
    for (const Population& source : data.populations.list) {
        for (const Population& other : data.populations.list) {
            if (source.spec->exportedAs() == trained && !contains(inSample, other.spec->exportedAs()) &&
                !other.spec->isInline && Overlap(data, source, other).twinsAreTheSameRows()) {
                inSample.push_back(other.spec->exportedAs());
            }
        }
    }
}

} // namespace

void settleSharedIds(Data& data) {
    Problems faults;
    for (const Population& guarded : data.populations.list) {
        for (Population& other : data.populations.list) {
            const bool hidesItsRows = guarded.spec->isSecret() && !other.spec->isSecret() && !other.spec->isInline;
            if (!other.defect.empty() || (!hidesItsRows && !mustBeApart(*guarded.spec, *other.spec))) {
                continue;
            }
            const Overlap overlap(data, guarded, other);
            const std::string shared =
                mustBeApart(*guarded.spec, *other.spec) ? sharedRowsInWords(data, overlap, guarded, other) : "";
            if (!shared.empty()) {
                faults.push_back(
                    {other.spec->rows.file, shared + ". " + adviceOn(overlap, *guarded.spec, *other.spec)});
            } else if (hidesItsRows && !overlap.twins().empty() && !overlap.twinsAreTheSameRows()) {
                other.namesakes.push_back(guarded.name);
            }
        }
    }
    refuseOnErrors(faults);
    for (ColumnSpec& column : data.plan.columns) {
        for (const std::string& trained : Names(column.inSample)) {
            spreadInSample(data, trained, column.inSample);
        }
    }
}

void faultCohortsOnFitRows(const Data& data, Document& plan) {
    const Populations& all = data.populations;
    for (const Population& cohort : all.list) {
        if (!cohort.spec->isInline || !cohort.defect.empty()) {
            continue;
        }
        const Overlap overlap(data, all.fit(), cohort);
        const Twins& twins = overlap.twins();
        const std::string shared =
            twins.empty() ? overlap.copiesInWords()
                          : fmt::format("shares {} with {}, such as {}", counted(twins.size(), "id"), all.fit().name,
                                        inQuotes(all.ids[all.idOfRow[twins.front().second]]));
        if (!shared.empty()) {
            plan.fault("populations." + cohort.spec->name,
                       fmt::format("{} {}. Nothing may be judged on rows that the rules are fitted on: make the cohort "
                                   "of other rows, with ids of their own.",
                                   cohort.name, shared));
        }
    }
}

} // namespace gatehouse::sweep
