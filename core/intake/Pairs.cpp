#include "core/intake/Pairs.h"

#include "core/intake/Profile.h"
#include "core/io/Cells.h"
#include "core/io/StringIndex.h"

#include <array>
#include <cstdint>

namespace gatehouse {
namespace {

using Positions = std::vector<std::size_t>;

bool holdsOnlyLabels(const FieldSketch& field) {
    return field.isCategory() && std::ranges::all_of(field.values, [](const std::string& value) {
               return meansNoName(value) || usuallyPositive(value).has_value();
           });
}

/// The first few fields that could name one side of a trial.
Positions possibleSides(const TableSketch& sketch) {
    constexpr std::size_t mostSides = 5;
    const bool hasHeader = sketch.spec.header.empty();
    const bool wholeNumbersMayName = std::ranges::any_of(
        sketch.fields, [](const FieldSketch& field) { return field.fractional || holdsOnlyLabels(field); });
    const bool modelsAreEnrolled = holdsNontargets(sketch) || sketch.field("segment") != nullptr;
    const auto isCalledASide = [&](const std::string& name) {
        return (hintsAt(FieldRole::TrialSide, name) || hintsAt(FieldRole::Id, name) ||
                (modelsAreEnrolled && sameIgnoringCase(name, "model"))) &&
               !hintsAt(FieldRole::Property, name) && !hintsAt(FieldRole::Score, name) &&
               !rankAs(FieldRole::RowNumber, name) && !mentionsAny(name, {"model_name", "system", "detector", "run"});
    };
    Positions sides;
    for (std::size_t i = 0; i < sketch.fields.size() && sides.size() < mostSides; ++i) {
        const FieldSketch& field = sketch.fields[i];
        const bool isMade = field.name == sketch.spec.fields.id && sketch.idParts().size() > 1;
        if (!isMade && !field.fractional && !holdsOnlyLabels(field) && field.emptyCells == 0 &&
            (hasHeader ? isCalledASide(field.name) : !field.numeric || wholeNumbersMayName)) {
            sides.push_back(i);
        }
    }
    return sides;
}

/// A field's values by number, or those of several fields together.
struct Numbered {
    Positions fields;
    std::vector<std::uint32_t> ofRow;
    std::size_t distinct = 0;
};

std::vector<Numbered> numberValues(const Positions& sides, const TableReader& table, Job& job) {
    constexpr std::size_t rowsToACheckpoint = 1024;
    std::vector<StringIndex> values(sides.size());
    std::vector<Numbered> numbered(sides.size());
    std::size_t row = 0;
    for (TableReader rows = table.again(); rows.next(); ++row) {
        if (row % rowsToACheckpoint == 0) {
            job.checkpoint();
        }
        for (std::size_t i = 0; i < sides.size(); ++i) {
            numbered[i].ofRow.push_back(values[i].add(rows.cell(sides[i])));
        }
    }
    for (std::size_t i = 0; i < sides.size(); ++i) {
        numbered[i].fields = {sides[i]};
        numbered[i].distinct = values[i].size();
    }
    return numbered;
}

Numbered together(const Numbered& a, const Numbered& b) {
    Numbered both{a.fields};
    both.fields.push_back(b.fields.front());
    StringIndex pairs;
    for (std::size_t row = 0; row < a.ofRow.size(); ++row) {
        const std::array pair{a.ofRow[row], b.ofRow[row]};
        both.ofRow.push_back(pairs.add({reinterpret_cast<const char*>(pair.data()), sizeof pair}));
    }
    both.distinct = pairs.size();
    return both;
}

/// The two that tell most rows apart; of equals, those with most values, so that a label is not taken for a side.
Numbered bestPair(const std::vector<Numbered>& sides) {
    Numbered best;
    std::size_t mostValues = 0;
    for (auto a = sides.begin(); a != sides.end(); ++a) {
        for (auto b = a + 1; b != sides.end(); ++b) {
            Numbered both = together(*a, *b);
            if (std::pair(both.distinct, a->distinct + b->distinct) > std::pair(best.distinct, mostValues)) {
                best = std::move(both);
                mostValues = a->distinct + b->distinct;
            }
        }
    }
    return best;
}

Names namesAt(const TableSketch& sketch, const Positions& positions) {
    Names names;
    std::ranges::transform(positions, std::back_inserter(names), [&](std::size_t i) { return sketch.fields[i].name; });
    return names;
}

Names firstCellsOf(const TableSketch& sketch, const std::string& name) {
    const auto at = static_cast<std::size_t>(sketch.field(name) - sketch.fields.data());
    Names cells;
    std::ranges::transform(sketch.firstRows, std::back_inserter(cells), [&](const Names& row) { return row[at]; });
    return cells;
}

/// Whether the first rows show that `table` has the two sides the other way round.
bool isSwapped(const TableSketch& table, const Names& own, const TableSketch& other, const Names& theirs) {
    const std::array ours{firstCellsOf(table, own[0]), firstCellsOf(table, own[1])};
    const std::array known{firstCellsOf(other, theirs[0]), firstCellsOf(other, theirs[1])};
    std::array<std::size_t, 2> sameTrials{};
    std::array<std::size_t, 2> sameSides{};
    for (std::size_t swap = 0; swap < 2; ++swap) {
        for (std::size_t row = 0; row < ours[0].size(); ++row) {
            for (std::size_t theirRow = 0; theirRow < known[0].size(); ++theirRow) {
                sameTrials.at(swap) +=
                    ours.at(swap)[row] == known[0][theirRow] && ours.at(1 - swap)[row] == known[1][theirRow] ? 1 : 0;
            }
            sameSides.at(swap) += contains(other.field(theirs[0])->values, ours.at(swap)[row]) ? 1 : 0;
            sameSides.at(swap) += contains(other.field(theirs[1])->values, ours.at(1 - swap)[row]) ? 1 : 0;
        }
    }
    return sameTrials[0] == 0 && (sameTrials[1] == ours[0].size() || (sameSides[0] == 0 && sameSides[1] > 0));
}

/// Whether a field is named for a trial's test side or for its enrolled one. Nothing if its name does not tell.
std::optional<bool> isTestSide(std::string_view name) {
    if (mentionsAny(name, {"enrol", "model", "gallery", "template"})) {
        return false;
    }
    return mentionsAny(name, {"test", "segment", "probe"}) ? std::optional(true) : std::nullopt;
}

/// Whether the names show that two fields are the same side, as "speaker" and "speaker_id" do.
bool nameOneSide(const std::string& a, const std::string& b) {
    const auto stem = [](const std::string& name) {
        std::string word = folded(name);
        std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' '; });
        return word.ends_with("id") ? word.substr(0, word.size() - 2) : word;
    };
    return stem(a) == stem(b) || (isTestSide(a).has_value() && isTestSide(a) == isTestSide(b));
}

} // namespace

bool holdsNontargets(const TableSketch& sketch) {
    return std::ranges::any_of(sketch.fields, [](const FieldSketch& field) {
        return field.values.size() <= mostLabels && std::ranges::any_of(field.values, [](const std::string& value) {
                   return spelledAmong({"nontarget", "non-target", "non_target"}, value);
               });
    });
}

Names proposePair(const TableSketch& sketch, const TableReader& table, Job& job) {
    const Positions sides = possibleSides(sketch);
    const bool saysSo = holdsNontargets(sketch);
    const FieldSketch* id = sketch.field(sketch.spec.fields.id);
    const bool hasUsualId =
        id != nullptr && rankAs(FieldRole::Id, id->name) && id->distinct == std::min(sketch.rows, rowsSampled);
    if (sides.size() < 2 || sketch.field("id") != nullptr || (hasUsualId && !saysSo)) {
        return {};
    }
    const std::vector<Numbered> numbered = numberValues(sides, table, job);
    const std::size_t alone = std::ranges::max_element(numbered, {}, &Numbered::distinct)->distinct;
    if (alone == sketch.rows) {
        // A short list, such as "1 a.wav b.wav", may use each file only once.
        const bool isBareList = !sketch.spec.header.empty() && sketch.fields.size() == 3 && sides.size() == 2 &&
                                sketch.rivalIds.size() == 2 && std::ranges::any_of(sketch.fields, holdsOnlyLabels);
        return isBareList ? namesAt(sketch, sides) : Names{};
    }
    Numbered best = bestPair(numbered);
    for (std::size_t i = 0; i < numbered.size() && sketch.spec.header.empty() && best.distinct < sketch.rows; ++i) {
        if (Numbered more = together(best, numbered[i]); more.distinct > best.distinct) {
            best = std::move(more);
        }
    }
    // A field with a few repeats is more likely an id with a fault than one side of a trial.
    const bool isNeeded = saysSo ? alone < best.distinct : 10 * alone <= 9 * best.distinct;
    std::ranges::sort(best.fields);
    return isNeeded && 4 * best.distinct >= 3 * sketch.rows ? namesAt(sketch, best.fields) : Names{};
}

Names partsLike(const TableSketch& table, const TableSketch& other) {
    const Names theirs = other.idParts();
    if (theirs.size() < 2) {
        return {};
    }
    const bool bothNamed = table.spec.header.empty() && other.spec.header.empty();
    Names own;
    for (const std::string& name : bothNamed ? theirs : Names{}) {
        if (const FieldSketch* namesake = table.field(name)) {
            own.push_back(namesake->name);
        }
    }
    if (own.size() == theirs.size()) {
        return own;
    }
    own = table.idParts().size() == theirs.size() ? table.idParts() : namesAt(table, possibleSides(table));
    if (own.size() < theirs.size()) {
        return {};
    }
    own.resize(theirs.size());
    if (own.size() != 2) {
        return own;
    }
    // Where everyone is tried against everyone, either order joins, and only the names tell.
    const bool straight = bothNamed && (nameOneSide(own[0], theirs[0]) || nameOneSide(own[1], theirs[1]));
    const bool crossed = bothNamed && (nameOneSide(own[0], theirs[1]) || nameOneSide(own[1], theirs[0]));
    if (straight == crossed ? isSwapped(table, own, other, theirs) : crossed) {
        std::swap(own[0], own[1]);
    }
    return own;
}

} // namespace gatehouse
