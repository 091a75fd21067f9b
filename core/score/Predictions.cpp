#include "core/score/Predictions.h"

#include "core/io/Cells.h"

#include <cmath>

namespace gatehouse::score {
namespace {

/// The scored trials that have one value of a field.
struct ValueTrials {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    std::array<bool, 2> hasClass{};

    bool hasBothClasses() const { return hasClass[0] && hasClass[1]; }
};

bool holdsClasses(const FieldSketch& field, const Conventions& conventions) {
    const auto hasOneOf = [&](const Names& labels) {
        return std::ranges::any_of(labels, [&](const std::string& label) { return spelledAmong(field.values, label); });
    };
    const FieldNames& roles = conventions.scores.fields;
    return field.isCategory() && field.values.size() <= mostLabels && !field.fractional && field.name != roles.score &&
           !contains(conventions.scores.idParts(), field.name) &&
           (field.name == roles.label || rankAs(FieldRole::Label, field.name) ||
            hintsAt(FieldRole::Decision, field.name) ||
            (!field.numeric && hasOneOf(conventions.classes.positive) && hasOneOf(conventions.classes.negative)));
}

/// In rising order of score, without the blanks.
std::vector<ValueTrials> trialsByValue(const FieldSketch& field, const JoinedTrials& joined) {
    std::vector<std::size_t> firstSpelling;
    for (const std::string& value : field.values) {
        const auto first =
            std::ranges::find_if(field.values, [&](const std::string& other) { return sameCell(value, other); });
        firstSpelling.push_back(
            static_cast<std::size_t>((meansNoName(value) ? field.values.end() : first) - field.values.begin()));
    }
    std::vector<ValueTrials> values(field.values.size() + 1); // the last for blanks
    for (std::size_t row = 0; row < field.valueOfRow.size(); ++row) {
        const std::uint32_t trial = joined.trialOfScoreRow.at(row);
        if (trial != StringIndex::none && !std::isnan(joined.scores[trial])) {
            ValueTrials& own = values[firstSpelling[field.valueOfRow[row]]];
            own.least = std::min(own.least, joined.scores[trial]);
            own.most = std::max(own.most, joined.scores[trial]);
            own.hasClass.at(joined.positive[trial]) = true;
        }
    }
    values.pop_back();
    std::erase_if(values, [](const ValueTrials& own) { return own.least > own.most; });
    std::ranges::sort(values, {}, [](const ValueTrials& own) { return std::pair(own.least, own.most); });
    return values;
}

} // namespace

void refuseConfidence(const TableSketch& scores, const JoinedTrials& joined, const Conventions& conventions) {
    const FieldSketch* decision = nullptr;
    for (const FieldSketch& field : scores.fields) {
        const auto values =
            holdsClasses(field, conventions) ? trialsByValue(field, joined) : std::vector<ValueTrials>{};
        if (values.size() < 2 || std::ranges::none_of(values, &ValueTrials::hasBothClasses)) {
            continue; // it only repeats the truth, in whatever words
        }
        const auto overlap = [](const ValueTrials& lower, const ValueTrials& upper) {
            return upper.least < lower.most;
        };
        if (std::ranges::adjacent_find(values, overlap) == values.end()) {
            return; // the score gives this decision
        }
        decision = &field;
    }
    if (decision != nullptr) {
        throw Refusal(conventions.scores.file,
                      fmt::format("{0} may be the confidence in whichever class {1} names: {1} disagrees with the true "
                                  "label, and no threshold on {0} gives it. Export one class's score, or name the "
                                  "score with --score-field.",
                                  inQuotes(conventions.scores.fields.score), inQuotes(decision->name)));
    }
}

bool isCutFromScore(const Trials& trials) {
    const auto lowestPositive = std::ranges::find(trials.positive, 1) - trials.positive.begin();
    for (auto i = static_cast<std::size_t>(lowestPositive); i < trials.size(); ++i) {
        if (trials.positive[i] == 0 && trials.scores[i] > trials.scores[static_cast<std::size_t>(lowestPositive)]) {
            return false;
        }
    }
    return true;
}

} // namespace gatehouse::score
