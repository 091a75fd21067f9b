#include "core/intake/Roles.h"

#include "core/intake/Pairs.h"
#include "core/intake/Profile.h"
#include "core/io/Cells.h"

#include <cmath>
#include <set>

namespace gatehouse {
namespace {

using Fields = std::vector<const FieldSketch*>;

/// Those that pass `test`, with the most usual names for the role first.
template <typename Test>
Fields fieldsWhere(const TableSketch& sketch, FieldRole role, Test test) {
    Fields found;
    for (const FieldSketch& field : sketch.fields) {
        if (test(field)) {
            found.push_back(&field);
        }
    }
    std::ranges::stable_sort(found, {},
                             [&](const FieldSketch* field) { return rankAs(role, field->name).value_or(SIZE_MAX); });
    return found;
}

/// Takes the first of `plausible` if none of the others is a rival to it.
template <typename IsRival>
void chooseAmong(const Fields& plausible, std::string& role, Names& rivals, IsRival isRival) {
    if (plausible.empty()) {
        return;
    }
    if (std::none_of(plausible.begin() + 1, plausible.end(),
                     [&](const FieldSketch* other) { return isRival(*plausible.front(), *other); })) {
        role = plausible.front()->name;
        return;
    }
    for (const FieldSketch* field : plausible) {
        rivals.push_back(field->name);
    }
}

/// In a file without a header, or with one field beside the id, there is no name to go by or no choice to make.
bool goesByShape(const TableSketch& sketch) {
    const auto isOwn = [&](const FieldSketch& field) {
        return !contains(sketch.idParts(), field.name) && !isRowIndex(field.name);
    };
    return !sketch.spec.header.empty() || std::ranges::count_if(sketch.fields, isOwn) == 1;
}

/// Its values, however they are capitalised, without the blanks.
Names classesIn(const FieldSketch& field) {
    Names classes;
    for (std::size_t i = 0; i < field.values.size() && classes.size() <= mostLabels; ++i) {
        if (!meansNoName(field.values[i]) && !spelledAmong(classes, field.values[i])) {
            classes.push_back(field.values[i]);
        }
    }
    return classes;
}

bool holdsUsualLabels(const FieldSketch& field) {
    const Names classes = field.fractional ? Names{} : classesIn(field);
    return !classes.empty() &&
           std::ranges::all_of(classes, [](const std::string& value) { return usuallyPositive(value).has_value(); });
}

/// Words such as "spoof" say that a field holds classes. 0, 1, yes and no could be any flag.
bool holdsClassWords(const FieldSketch& field) {
    const auto isFlag = [](const std::string& value) { return spelledAmong({"true", "false", "yes", "no"}, value); };
    return !field.numeric && holdsUsualLabels(field) && std::ranges::none_of(field.values, isFlag);
}

/// As the index that pandas or R gives a new table does. It says nothing of which row is which.
bool startsByCounting(const TableSketch& sketch) {
    const double first = numberIn(sketch.firstRows.front().front()).value_or(-1);
    double next = first;
    return (first == 0 || first == 1) &&
           std::ranges::all_of(sketch.firstRows, [&](const Names& row) { return numberIn(row.front()) == next++; });
}

void proposeId(TableSketch& sketch) {
    std::size_t most = 0;
    for (const FieldSketch& field : sketch.fields) {
        most = std::max(most, field.distinct);
    }
    const auto tellsRowsApart = [&](const FieldSketch& field) {
        constexpr std::size_t longestId = 200;
        return !field.fractional && 4 * field.distinct >= 3 * most && field.meanLength < longestId &&
               !holdsClassWords(field) && !rankAs(FieldRole::Text, field.name) &&
               !rankAs(FieldRole::Score, field.name) && !rankAs(FieldRole::Label, field.name);
    };
    const auto where = [&](const auto& test) { return fieldsWhere(sketch, FieldRole::Id, test); };
    Fields plausible = where([&](const FieldSketch& field) {
        return rankAs(FieldRole::Id, field.name) ? field.fractional || tellsRowsApart(field)
                                                 : hintsAt(FieldRole::Id, field.name) && tellsRowsApart(field);
    });
    if (plausible.empty()) {
        plausible = where([](const FieldSketch& field) { return rankAs(FieldRole::Id, field.name); });
    }
    if (plausible.empty()) {
        plausible = where([&](const FieldSketch& field) {
            return !field.numeric && tellsRowsApart(field) && field.distinct == most;
        });
    }
    if (plausible.empty()) {
        plausible = where([&](const FieldSketch& field) { return !field.numeric && tellsRowsApart(field); });
    }
    if (plausible.empty() && !sketch.spec.header.empty()) {
        plausible = where(tellsRowsApart);
        plausible.resize(std::min(plausible.size(), sketch.fields.size() == 2 ? std::size_t{1} : SIZE_MAX));
    }
    if (const FieldSketch& first = sketch.fields.front();
        plausible.empty() && first.name.empty() && tellsRowsApart(first) && !startsByCounting(sketch)) {
        plausible = {&first};
    }
    // Numbers called "id" may only count each file's own rows, and would then join to the wrong rows without a fault.
    chooseAmong(plausible, sketch.spec.fields.id, sketch.rivalIds, [](const FieldSketch& best, const FieldSketch&) {
        return best.numeric || rankAs(FieldRole::Id, best.name) != 0;
    });
}

bool mayBeTheTruth(const TableSketch& sketch, const FieldSketch& field) {
    return !contains(sketch.idParts(), field.name) && !contains(sketch.rivalIds, field.name) && !field.fractional &&
           !isRowIndex(field.name) && !hintsAt(FieldRole::Decision, field.name) &&
           !rankAs(FieldRole::Score, field.name) && !hintsAt(FieldRole::Split, field.name);
}

void proposeLabel(TableSketch& sketch) {
    // Beside a score, a field of 0 and 1 may be the detector's own guess, or a number cut at its decimal comma.
    const bool anyFlagWillDo = goesByShape(sketch) && sketch.measurements().size() <= 1;
    Fields plausible = fieldsWhere(sketch, FieldRole::Label, [&](const FieldSketch& field) {
        return mayBeTheTruth(sketch, field) &&
               (rankAs(FieldRole::Label, field.name) || holdsClassWords(field) ||
                (holdsUsualLabels(field) && (anyFlagWillDo || hintsAt(FieldRole::Label, field.name))));
    });
    if (plausible.empty() && sketch.idParts().size() > 1 && sketch.measurements().empty()) {
        plausible = fieldsWhere(sketch, FieldRole::Label, [&](const FieldSketch& field) {
            return mayBeTheTruth(sketch, field) && classesIn(field).size() == 2;
        });
    }
    const auto isUseless = [](const FieldSketch* field) {
        const std::size_t classes = classesIn(*field).size();
        return classes < 2 || classes > mostLabels;
    };
    if (std::ranges::all_of(plausible, isUseless)) {
        plausible.resize(std::min<std::size_t>(1, plausible.size())); // so that the refusal says what is wrong with it
    } else {
        std::erase_if(plausible, isUseless);
    }
    chooseAmong(plausible, sketch.spec.fields.label, sketch.rivalLabels,
                [](const FieldSketch& best, const FieldSketch& other) {
                    // SASV keys say both whether a trial is spoofed and whether it is the target.
                    return !best.restates(other) || (spelledAmong(other.values, "nontarget") && !other.restates(best) &&
                                                     !rankAs(FieldRole::Source, other.name));
                });
}

/// As a probability and its logit do. Judged on the first rows.
bool orderRowsAlike(const TableSketch& sketch, const FieldSketch& a, const FieldSketch& b) {
    const auto rise = [&](const FieldSketch& field, const Names& from, const Names& to) {
        const auto at = static_cast<std::size_t>(&field - sketch.fields.data());
        return numberIn(to[at]).value_or(NAN) - numberIn(from[at]).value_or(NAN);
    };
    return std::ranges::none_of(sketch.firstRows, [&](const Names& from) {
        return std::ranges::any_of(sketch.firstRows,
                                   [&](const Names& to) { return rise(a, from, to) * rise(b, from, to) < 0; });
    });
}

void proposeScore(TableSketch& sketch) {
    const Names names = sketch.measurements();
    const std::set<std::string_view> measured(names.begin(), names.end());
    const auto where = [&](const auto& test) { return fieldsWhere(sketch, FieldRole::Score, test); };
    const auto varies = [](const FieldSketch& field) { return field.fractional || classesIn(field).size() != 2; };
    // A field called "prediction" often holds the yes or no, beside the score that it was made from.
    Fields numbers = where([&](const FieldSketch& field) {
        return field.numeric && (measured.size() == 1 || varies(field)) && measured.contains(field.name);
    });
    if (!sketch.spec.header.empty() && numbers.size() > 1) { // in the field's layouts, speakers may be numbered
        std::erase_if(numbers, [](const FieldSketch* field) { return !field->fractional; });
    }
    const bool alone = numbers.size() == 1;
    Fields plausible = numbers;
    std::erase_if(plausible, [](const FieldSketch* field) { return !hintsAt(FieldRole::Score, field->name); });
    if (plausible.empty()) {
        const auto isUsual = [](const FieldSketch& field) { return rankAs(FieldRole::Score, field.name) == 0; };
        const bool byShape = alone && goesByShape(sketch) && !hintsAt(FieldRole::Property, numbers.front()->name);
        plausible = byShape ? numbers : where(isUsual);
    } else if (!rankAs(FieldRole::Score, plausible.front()->name) && plausible.size() == 1) {
        // "quality_score" says no more for itself than a field that is called after its detector.
        std::erase_if(numbers, [](const FieldSketch* field) { return hintsAt(FieldRole::Property, field->name); });
        plausible.resize(numbers.size() == 1 ? 1 : 0);
    }
    chooseAmong(plausible, sketch.spec.fields.score, sketch.rivalScores,
                [&](const FieldSketch& best, const FieldSketch& other) {
                    return !rankAs(FieldRole::Score, best.name) || !orderRowsAlike(sketch, best, other);
                });
}

struct ScoreRange {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double score) {
        least = std::min(least, score);
        most = std::max(most, score);
    }
    bool overlaps(const ScoreRange& other) const { return least < other.most && other.least < most; }
    /// The likelier of two classes has at least half the probability, as a share or in percent.
    bool isUpperHalf() const { return (least >= 0.5 && most <= 1) || (least >= 50 && most <= 100); }
};

/// A field with two classes, and the scores in each.
struct TwoClasses {
    const FieldSketch* field;
    std::vector<std::size_t> sideOfValue;
    std::array<ScoreRange, 3> scores; // the last for blanks

    explicit TwoClasses(const FieldSketch* own) : field(own) {
        const Names classes = classesIn(*own);
        for (const std::string& value : own->values) {
            sideOfValue.push_back(meansNoName(value) ? 2 : (sameCell(value, classes.front()) ? 0 : 1));
        }
    }
    bool isCutFromScore() const { return !scores[0].overlaps(scores[1]); }
};

/// Stops as soon as no later row could change what is concluded from the ranges.
ScoreRange readRanges(TableReader& table, std::size_t scoreField, std::vector<TwoClasses>& fields, Job& job) {
    constexpr std::size_t rowsAtATime = 1024;
    ScoreRange all;
    for (std::size_t row = 0; table.next(); ++row) {
        if (const auto score = numberIn(table.cell(scoreField)); score && std::isfinite(*score)) {
            all.add(*score);
            for (TwoClasses& two : fields) {
                two.scores.at(two.sideOfValue[two.field->valueOfRow[row]]).add(*score);
            }
        }
        if (row % rowsAtATime == rowsAtATime - 1) {
            job.checkpoint();
            if (!all.isUpperHalf() && std::ranges::none_of(fields, &TwoClasses::isCutFromScore)) {
                break;
            }
        }
    }
    return all;
}

/// A label that may be the detector's own decision is not the truth while another field could be.
void doubtLabel(TableSketch& sketch, const std::vector<TwoClasses>& fields, const ScoreRange& all) {
    std::string& label = sketch.spec.fields.label;
    const auto own = std::ranges::find(fields, label, [](const TwoClasses& two) { return two.field->name; });
    if (own == fields.end() || !(own->isCutFromScore() || all.isUpperHalf())) {
        return;
    }
    for (const TwoClasses& other : fields) {
        if (mayBeTheTruth(sketch, *other.field) && !other.field->restates(*own->field)) {
            sketch.rivalLabels.push_back(other.field->name);
        }
    }
    if (!sketch.rivalLabels.empty()) {
        sketch.rivalLabels.insert(sketch.rivalLabels.begin(), std::exchange(label, noField));
    }
}

/// A score gives its decision by a threshold. The confidence in a decision is high for either class.
void doubtScore(TableSketch& sketch, const std::vector<TwoClasses>& fields, const ScoreRange& all) {
    std::string& score = sketch.spec.fields.score;
    const auto isDecision = [](const TwoClasses& two) { return hintsAt(FieldRole::Decision, two.field->name); };
    if (std::ranges::any_of(fields, [&](const TwoClasses& two) { return isDecision(two) && two.isCutFromScore(); })) {
        return;
    }
    auto decision = std::ranges::find_if(fields, isDecision);
    const bool saysSo = all.isUpperHalf() && mentionsAny(score, {"conf", "max"});
    if (decision == fields.end() && all.isUpperHalf() && !saysSo) {
        decision = std::ranges::find_if_not(fields, &TwoClasses::isCutFromScore);
    }
    if (decision != fields.end() || saysSo) {
        sketch.confidence = {std::exchange(score, noField), decision == fields.end() ? "" : decision->field->name};
    }
}

void doubtPredictions(TableSketch& sketch, TableReader& table, Job& job) {
    const FieldSketch* score = findNamed(sketch.fields, sketch.spec.fields.score);
    if (score == nullptr) {
        return;
    }
    const Fields withTwoClasses = fieldsWhere(sketch, FieldRole::Label, [&](const FieldSketch& field) {
        return &field != score && !field.fractional && classesIn(field).size() == 2 &&
               (hintsAt(FieldRole::Decision, field.name) || mayBeTheTruth(sketch, field));
    });
    std::vector<TwoClasses> fields(withTwoClasses.begin(), withTwoClasses.end());
    const ScoreRange all = readRanges(table, static_cast<std::size_t>(score - sketch.fields.data()), fields, job);
    doubtLabel(sketch, fields, all);
    // The truth may go by any name and words. A decision looks like one, or like a label.
    std::erase_if(fields, [](const TwoClasses& two) {
        return !hintsAt(FieldRole::Decision, two.field->name) && !hintsAt(FieldRole::Label, two.field->name) &&
               !holdsUsualLabels(*two.field);
    });
    doubtScore(sketch, fields, all);
}

} // namespace

void proposeRoles(TableSketch& sketch, TableReader& table, Job& job) {
    proposeId(sketch);
    if (const Names pair = proposePair(sketch, table, job); !pair.empty()) {
        sketch.spec.fields.setId(pair);
        sketch.rivalIds.clear();
    }
    proposeLabel(sketch);
    proposeScore(sketch);
    doubtPredictions(sketch, table, job);
}

} // namespace gatehouse
