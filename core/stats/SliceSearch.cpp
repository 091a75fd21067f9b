#include "core/stats/SliceSearch.h"

#include "core/stats/SliceTest.h"
#include "core/stats/Tails.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace gatehouse {
namespace {

/// One pass over every slice of some rows. Each value that is common enough has a slot, and slot 0 takes the rest.
class SlicePass {
public:
    SlicePass(const SliceQuestion& question, std::size_t depth, Job& job)
        : question_(question), fields_(question.fields.size()), depth_(depth), test_(question) {
        dealSlots();
        std::vector<Lookout> lookouts(fields_ * fields_ + 1);
        lookAtSingleFields(lookouts.back());
        job.forEach(depth < 2 ? 0 : fields_ * fields_, [&](std::size_t pair) {
            if (const std::size_t first = pair / fields_, second = pair % fields_;
                first < second && differ(first, second)) {
                lookAtPair(first, second, lookouts[pair]);
            }
        });
        for (Lookout& lookout : lookouts) {
            tried_ += lookout.tried;
            std::ranges::move(lookout.suspects, std::back_inserter(suspects_));
        }
    }

    std::size_t tried() const { return tried_; }
    std::optional<ShownEffect> smallestShown() const { return tried_ == 0 ? std::nullopt : test_.smallestShown(bar()); }

    /// The strongest that survives Bonferroni's correction. One more field must add more than picking it would by
    /// chance, so the simplest slice that explains the excess wins.
    std::optional<FoundSlice> best(Job& job) {
        if (suspects_.empty()) {
            return std::nullopt;
        }
        std::erase_if(suspects_, [least = 0.7 * bar()](const Suspect& suspect) { return suspect.roughly < least; });
        const double priceOfTerm = 2 * std::log(static_cast<double>(termOfSlot_.size() + 1));
        std::ranges::stable_sort(suspects_, std::greater(), [&](const Suspect& suspect) {
            return suspect.deviance - priceOfTerm * static_cast<double>(suspect.picked.size());
        });
        for (std::size_t begin = 0, count = 1; begin < suspects_.size(); begin += count, count *= 4) {
            std::vector<std::uint8_t> survives(std::min(count, suspects_.size() - begin));
            job.forEach(survives.size(), [&](std::size_t i) {
                survives[i] = test_.logChance(rowsOf(suspects_[begin + i].picked)) <= std::log(levelOfOne()) ? 1 : 0;
            });
            if (const auto first = std::ranges::find(survives, 1); first != survives.end()) {
                const Suspect& suspect = suspects_[begin + static_cast<std::size_t>(first - survives.begin())];
                return FoundSlice{termsOf(suspect.picked), std::sqrt(suspect.deviance)};
            }
        }
        return std::nullopt;
    }

private:
    struct Suspect {
        Indexes picked;
        double roughly = 0;
        double deviance = 0;
    };

    struct Lookout {
        std::size_t tried = 0;
        std::vector<Suspect> suspects;
    };

    double levelOfOne() const { return question_.level / static_cast<double>(tried_); }
    double bar() const { return deviationsOfChance(levelOfOne()); }
    bool differ(std::size_t a, std::size_t b) const { return question_.fields[a].source != question_.fields[b].source; }
    const std::uint32_t* slotsAt(std::uint32_t place) const { return slots_.data() + place * fields_; }

    void dealSlots() {
        const Indexes& rows = question_.rows;
        slots_.resize(rows.size() * fields_);
        for (std::uint32_t f = 0; f < fields_; ++f) {
            const SearchedField& field = question_.fields[f];
            Indexes counts(field.values + 1);
            for (const std::uint32_t row : rows) {
                ++counts[std::min(field.values, field.valueOfRow[row])];
            }
            Indexes slotOfValue(field.values + 1);
            for (std::uint32_t value = 0; value < field.values; ++value) {
                if (counts[value] >= fewestRowsInSlice && counts[value] < rows.size()) {
                    slotOfValue[value] = static_cast<std::uint32_t>(termOfSlot_.size());
                    termOfSlot_.push_back({f, value});
                    placesInSlot_.emplace_back().reserve(counts[value]);
                }
            }
            firstSlot_.push_back(static_cast<std::uint32_t>(termOfSlot_.size()));
            for (std::uint32_t place = 0; place < rows.size(); ++place) {
                if (const std::uint32_t slot = slotOfValue[std::min(field.values, field.valueOfRow[rows[place]])]) {
                    slots_[place * fields_ + f] = slot;
                    placesInSlot_[slot].push_back(place);
                }
            }
        }
        residuals_.resize(rows.size());
        std::ranges::transform(rows, residuals_.begin(), [&](std::uint32_t row) { return test_.residual(row); });
    }

    SliceSums sumsOf(const Indexes& places) const {
        SliceSums sums;
        for (const std::uint32_t place : places) {
            sums.add(residuals_[place]);
        }
        return sums;
    }

    void look(std::initializer_list<std::uint32_t> picked, const SliceSums& sums, Lookout& lookout) const {
        ++lookout.tried;
        if (const double roughly = test_.roughDeviations(sums); roughly > 1) {
            lookout.suspects.push_back({picked, roughly, test_.deviance(sums)});
        }
    }

    void lookAtSingleFields(Lookout& lookout) const {
        if (question_.isPaired) {
            look({}, sumsOf(firstIndexes(residuals_.size())), lookout);
        }
        for (std::uint32_t slot = 1; slot < termOfSlot_.size(); ++slot) {
            look({slot}, sumsOf(placesInSlot_[slot]), lookout);
        }
    }

    /// Every slice of these two fields, and of a later third. A field that takes no row away makes no new slice.
    void lookAtPair(std::size_t first, std::size_t second, Lookout& lookout) const {
        std::vector<Indexes> cells(firstSlot_[second + 1]);
        std::vector<SliceSums> thirds(termOfSlot_.size());
        for (std::uint32_t a = firstSlot_[first]; a < firstSlot_[first + 1]; ++a) {
            std::ranges::for_each(cells, [](Indexes& cell) { cell.clear(); });
            for (const std::uint32_t place : placesInSlot_[a]) {
                cells[slotsAt(place)[second]].push_back(place);
            }
            for (std::uint32_t b = firstSlot_[second]; b < cells.size(); ++b) {
                const Indexes& cell = cells[b];
                if (cell.size() >= fewestRowsInSlice &&
                    cell.size() < std::min(placesInSlot_[a].size(), placesInSlot_[b].size())) {
                    look({a, b}, sumsOf(cell), lookout);
                    lookInCell(a, b, cell, thirds, lookout);
                }
            }
        }
    }

    void lookInCell(std::uint32_t a, std::uint32_t b, const Indexes& cell, std::vector<SliceSums>& thirds,
                    Lookout& lookout) const {
        const std::size_t next = depth_ < 3 ? fields_ : termOfSlot_[b].field + 1;
        for (const std::uint32_t place : cell) {
            const std::uint32_t* picked = slotsAt(place);
            const double residual = residuals_[place];
            for (std::size_t third = next; third < fields_; ++third) {
                thirds[picked[third]].add(residual);
            }
        }
        for (std::uint32_t c = firstSlot_[next]; c < thirds.size(); ++c) {
            const std::size_t third = termOfSlot_[c].field;
            if (const auto rows = static_cast<std::size_t>(thirds[c].rows);
                rows >= fewestRowsInSlice && rows < std::min(cell.size(), placesInSlot_[c].size()) &&
                differ(third, termOfSlot_[a].field) && differ(third, termOfSlot_[b].field)) {
                look({a, b, c}, thirds[c], lookout);
            }
            thirds[c] = {};
        }
    }

    std::vector<SliceTerm> termsOf(const Indexes& picked) const {
        std::vector<SliceTerm> terms(picked.size());
        std::ranges::transform(picked, terms.begin(), [&](std::uint32_t slot) { return termOfSlot_[slot]; });
        return terms;
    }

    Indexes rowsOf(const Indexes& picked) const {
        if (picked.empty()) {
            return question_.rows;
        }
        const auto rarest =
            std::ranges::min(picked, {}, [&](std::uint32_t slot) { return placesInSlot_[slot].size(); });
        Indexes rows;
        for (const std::uint32_t place : placesInSlot_[rarest]) {
            if (std::ranges::all_of(
                    picked, [&](std::uint32_t slot) { return slotsAt(place)[termOfSlot_[slot].field] == slot; })) {
                rows.push_back(question_.rows[place]);
            }
        }
        return rows;
    }

    const SliceQuestion& question_;
    std::size_t fields_;
    std::size_t depth_;
    SliceTest test_;
    /// By place among the question's rows; the slots by place and then field.
    std::vector<double> residuals_;
    Indexes slots_;
    /// By field, and one more.
    Indexes firstSlot_{1};
    std::vector<SliceTerm> termOfSlot_{SliceTerm{}};
    std::vector<Indexes> placesInSlot_{Indexes{}};
    std::size_t tried_ = 0;
    std::vector<Suspect> suspects_;
};

std::size_t affordableDepth(const SliceQuestion& question) {
    constexpr double mostSteps = 1e9;
    const auto fields = static_cast<double>(question.fields.size());
    const double pairs = static_cast<double>(question.rows.size()) * fields * (fields - 1) / 2;
    return pairs > mostSteps ? 1 : (pairs * (fields - 2) / 3 > mostSteps ? 2 : 3);
}

/// Once the worst rows are set aside, even a good slice may stand out among the rest. It is worth a mention only if it
/// is worse than all rows together, or holds a twentieth of their loss while most rows are left that
/// do better.
bool matters(const Indexes& rows, std::size_t left, const SliceQuestion& whole) {
    const double least =
        whole.losses[std::ranges::min(whole.rows, {}, [&](std::uint32_t row) { return whole.losses[row]; })];
    const auto lossOf = [&](const Indexes& some) {
        double loss = 0;
        for (const std::uint32_t row : some) {
            loss += whole.losses[row] - least;
        }
        return loss;
    };
    const double share = static_cast<double>(rows.size()) / static_cast<double>(whole.rows.size());
    return lossOf(rows) > lossOf(whole.rows) * (2 * left > whole.rows.size() ? std::min(0.05, share) : share);
}

} // namespace

SliceSearch searchSlices(const SliceQuestion& question, Job& job) {
    constexpr std::size_t mostPasses = 8;
    SliceSearch search{.depth = affordableDepth(question)};
    SliceQuestion rest = question;
    for (std::size_t passes = 0; passes < mostPasses && rest.rows.size() >= fewestRowsInSlice; ++passes) {
        SlicePass pass(rest, search.depth, job);
        if (passes == 0) {
            search.tried = pass.tried();
            search.smallestShown = pass.smallestShown();
        }
        const std::optional<FoundSlice> best = pass.best(job);
        search.isCutShort = best && passes + 1 == mostPasses;
        if (!best) {
            break;
        }
        if (best->terms.empty()) { // worse throughout, so what is left to ask is where it is worse still
            rest.isPaired = false;
            search.found.push_back(*best);
            continue;
        }
        Indexes inside;
        Indexes outside;
        std::ranges::partition_copy(rest.rows, std::back_inserter(inside), std::back_inserter(outside),
                                    [&](std::uint32_t row) { return best->holds(row, question.fields); });
        if (rest.isPaired || matters(inside, outside.size(), question)) {
            search.found.push_back(*best);
        }
        rest.rows = std::move(outside);
    }
    return search;
}

} // namespace gatehouse
