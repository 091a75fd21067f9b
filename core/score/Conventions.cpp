#include "core/score/Conventions.h"

#include "core/data/Layouts.h"
#include "core/intake/Pairs.h"
#include "core/intake/Profile.h"
#include "core/io/Cells.h"
#include "core/io/Problem.h"

namespace gatehouse::score {
namespace {

std::string listedInQuotes(Names names) {
    std::ranges::transform(names, names.begin(), inQuotes);
    constexpr std::size_t mostShown = 30;
    return listed(names, mostShown);
}

std::string fieldsInWords(const TableSketch& table) {
    return fmt::format("Its fields are {}.", listedInQuotes(namesOf(table.fields)));
}

const FieldSketch& requireField(const TableSketch& table, const std::string& name) {
    const FieldSketch* field = table.field(name);
    if (field == nullptr) {
        throw Refusal(table.spec.file, fmt::format("has no field {}. {}", inQuotes(name), fieldsInWords(table)));
    }
    return *field;
}

void settleRole(std::string& role, const std::string& asked, const TableSketch& table, const std::string& advice) {
    if (!asked.empty()) {
        role = requireField(table, asked).name;
    } else if (role == noField) {
        throw Refusal(table.spec.file, advice + " " + fieldsInWords(table));
    }
}

std::string whyOpen(const Names& rivals, const std::string& role) {
    return rivals.empty() ? fmt::format("no field is plainly the {}.", role)
                          : fmt::format("more than one field could be the {}: {}.", role, listedInQuotes(rivals));
}

/// What an --id-field names in this table: one field, or several with commas between. Empty if it lacks any.
Names fieldsCalled(const std::string& option, const TableSketch& table) {
    Names found;
    for (const std::string& name : table.field(option) != nullptr ? Names{option} : splitAtCommas(option)) {
        if (table.field(name) == nullptr) {
            return {};
        }
        found.push_back(table.field(name)->name);
    }
    return found;
}

/// A pair on one side only is of no use, so the other takes it up, or else it is left to the user.
void matchPairs(const TableSketch& scores, const TableSketch& key, Conventions& settled) {
    if (const Names parts = partsLike(scores, key); !parts.empty() && settled.scores.layout == nullptr) {
        settled.scores.fields.setId(parts);
    } else if (const Names ofKey = partsLike(key, scores); !ofKey.empty() && key.idParts().size() == 1) {
        settled.key.fields.setId(ofKey);
    }
    for (const auto& [own, other] : {std::pair{&settled.scores, &settled.key}, {&settled.key, &settled.scores}}) {
        if (own->fields.idParts().size() > 1 && other->idParts().size() == 1) {
            own->fields.id = noField;
        }
    }
}

/// Whichever of its ids is taken, a table joins to itself in the same way, and it needs none.
void joinToItself(const TableSketch& key, Conventions& settled) {
    const FieldSketch* id = key.field(key.rivalIds.empty() ? key.spec.fields.id : key.rivalIds.front());
    const bool isChance = id != nullptr && key.idParts().size() == 1 && !hintsAt(FieldRole::Id, id->name) &&
                          id->distinct < std::min(key.rows, rowsSampled);
    if (id == nullptr || isChance) {
        settled.key.fields.setId({});
        settled.scores.fields.setId({});
    } else if (!key.rivalIds.empty()) {
        settled.scores.fields.id = settled.key.fields.id = id->name;
    }
}

std::string adviceOnId(const TableSketch& table) {
    const Names rivals = table.idParts().size() > 1 ? table.idParts() : table.rivalIds;
    return fmt::format(
        "{} Name it with --id-field{}, or give --by-row if both files have the same rows in the same order. {}",
        whyOpen(rivals, "id"), table.fields.front().name.empty() ? " ('' for the first)" : "", fieldsInWords(table));
}

void settleIds(const Request& request, const TableSketch& scores, const TableSketch& key, Conventions& settled,
               Problems& faults) {
    for (const std::string& option : request.idFields) {
        for (const std::string& name : fieldsCalled(option, scores).empty() && fieldsCalled(option, key).empty()
                                           ? splitAtCommas(option)
                                           : Names{}) {
            requireField(key, name);
        }
    }
    request.scores == request.key ? joinToItself(key, settled) : matchPairs(scores, key, settled);
    std::string& ofScores = settled.scores.fields.id;
    std::string& ofKey = settled.key.fields.id;
    ofScores = ofScores == noField && scores.idParts().size() == 1 ? scores.idBeside(ofKey) : ofScores;
    ofKey = ofKey == noField && key.idParts().size() == 1 ? key.idBeside(ofScores) : ofKey;
    for (const auto& [table, fields] : {std::pair{&scores, &settled.scores.fields}, {&key, &settled.key.fields}}) {
        const auto asked = std::ranges::find_if(request.idFields, [sketch = table](const std::string& option) {
            return !fieldsCalled(option, *sketch).empty();
        });
        if (request.byRow) {
            fields->setId({});
        } else if (asked != request.idFields.end()) {
            fields->setId(fieldsCalled(*asked, *table));
        } else if (fields->id == noField) {
            faults.push_back({table->spec.file, adviceOnId(*table)});
        }
    }
}

std::string adviceOnScore(const TableSketch& scores) {
    if (!scores.confidence) {
        return fmt::format("{} Name it with --score-field{}", whyOpen(scores.rivalScores, "score"),
                           scores.rivalScores.empty() ? ", and give the scores before the key." : ".");
    }
    const auto& [field, decision] = *scores.confidence;
    return fmt::format("{} looks like the confidence in whichever class {}, which is high for both classes. Export one "
                       "class's score, or name the score with --score-field.",
                       inQuotes(field), decision.empty() ? "was predicted" : inQuotes(decision) + " names");
}

void settleFields(const Request& request, const TableSketch& scores, const TableSketch& key, Conventions& settled) {
    Problems faults;
    settleIds(request, scores, key, settled, faults);
    collectRefusal(faults, [&] {
        settleRole(settled.key.fields.label, request.labelField, key,
                   whyOpen(key.rivalLabels, "true label") + " Name it with --label-field.");
    });
    // A field that is the truth here is no prediction, so the score is not the confidence in it.
    if (scores.confidence && request.scores == request.key && key.rivalLabels.empty() &&
        scores.confidence->decision == settled.key.fields.label) {
        settled.scores.fields.score = scores.confidence->field;
    }
    collectRefusal(faults,
                   [&] { settleRole(settled.scores.fields.score, request.scoreField, scores, adviceOnScore(scores)); });
    refuseOnErrors(faults);
}

Classes settleClasses(const Request& request, const std::string& file, const FieldSketch& label) {
    if (!label.isCategory()) {
        throw Refusal(file, inQuotes(label.name) + " has too many values to be a label. Name one with --label-field.");
    }
    Names labels = label.values;
    std::erase_if(labels, meansNoName); // refused later, with its line
    Classes classes = request.positive.empty() ? usualClasses(labels) : Classes{request.positive};
    const auto inNeitherClass = [&](const std::string& value) {
        return !spelledAmong(classes.positive, value) && !spelledAmong(classes.negative, value);
    };
    for (const std::string& value : request.positive.empty() ? Names{} : labels) {
        if (inNeitherClass(value)) {
            classes.negative.push_back(value);
        }
    }
    const std::string found =
        labels.empty() ? "its labels are all empty. " : fmt::format("its labels are {}. ", listedInQuotes(labels));
    for (const std::string& asked : request.positive) {
        if (!spelledAmong(labels, asked)) {
            throw Refusal(file, fmt::format("{}None is {}, which --positive names.", found, inQuotes(asked)));
        }
    }
    if (classes.positive.empty() || classes.negative.empty()) {
        throw Refusal(file, found + (labels.size() < 2 || !request.positive.empty()
                                         ? "Error rates need both classes."
                                         : "Say which is the positive class with --positive."));
    }
    if (const auto third = std::ranges::find_if(labels, inNeitherClass); third != labels.end()) {
        throw Refusal(
            file, fmt::format("{}Correct {}, or name every positive label with --positive.", found, inQuotes(*third)));
    }
    return classes;
}

void settleDirection(const Request& request, Conventions& settled) {
    if (!request.higher.empty()) {
        const auto names = [&](const Names& labels, const char* side) {
            return spelledAmong(labels, request.higher) || sameIgnoringCase(request.higher, side);
        };
        settled.higherIsPositive = names(settled.classes.positive, "positive");
        settled.directionCause = "as --higher says";
        if (!settled.higherIsPositive && !names(settled.classes.negative, "negative")) {
            throw Refusal(fmt::format("--higher takes positive, negative, {} or {}, not {}.",
                                      settled.classes.positive.front(), settled.classes.negative.front(),
                                      inQuotes(request.higher)));
        }
        return;
    }
    const NamedLayout* layout = settled.scores.layout != nullptr ? settled.scores.layout : settled.key.layout;
    settled.higherIsPositive = layout == nullptr || risesWithPositives(*layout, settled.classes);
    settled.directionCause =
        layout == nullptr ? "the default for a plain table" : "by the convention of " + layout->title;
}

Cost settleCost(const std::string& asked, const Classes& classes) {
    if (const UsualCost* usual = asked.empty() ? &usualCostFor(classes) : findNamed(usualCosts(), folded(asked))) {
        return {usual->title, usual->prior, usual->falseAlarm, usual->miss};
    }
    constexpr double least = 1e-9;
    std::vector<double> parts;
    for (const std::string& part : splitAtCommas(asked)) {
        parts.push_back(parseNumber(part).value_or(0));
    }
    const auto inRange = [](double part) { return part >= least && part <= 1 / least; };
    if (parts.size() != 3 || !std::ranges::all_of(parts, inRange) || parts[0] > 1 - least) {
        throw Refusal(fmt::format("--cost takes {}, or PRIOR,FALSE_ALARM,MISS such as 0.3,4,1, with a prior between 0 "
                                  "and 1 and costs above 0; not {}.",
                                  joined(namesOf(usualCosts())), inQuotes(asked)));
    }
    return {"Your own", parts[0], parts[1], parts[2]};
}

RowFilter settleSubset(const std::string& asked, const TableSketch& key) {
    const bool official = key.spec.layout != nullptr && contains(key.spec.layout->fields, "subset");
    const std::string wanted = asked.empty() && official ? "eval" : asked;
    if (wanted.empty() || sameIgnoringCase(wanted, "all")) {
        return {};
    }
    const FieldSketch& field =
        requireField(key, key.named(FieldRole::Split).empty() ? "subset" : key.named(FieldRole::Split));
    if (!spelledAmong(field.values, wanted)) {
        throw Refusal(key.spec.file, fmt::format("has no {} {}. Give --subset one of {}, or all.", field.name,
                                                 inQuotes(wanted), listed(field.values)));
    }
    return {{{field.name, {wanted}}}};
}

/// That field's name, or "".
std::string speakerOfEveryTrial(const TableSketch& key) {
    const std::string name = key.named(FieldRole::Speaker);
    return !name.empty() && key.field(name)->emptyCells == 0 ? name : "";
}

void settleSlices(const Request& request, const TableSketch& key, Conventions& settled) {
    const FieldSketch& label = requireField(key, settled.key.fields.label);
    for (const std::string& name : request.slices.empty() ? usualSlices(key) : Names{}) {
        if (const auto cut = likelyCut(requireField(key, name), label, settled.classes)) {
            settled.slices.emplace_back(name, *cut);
        }
    }
    for (const std::string& slice : request.slices == Names{"none"} ? Names{} : request.slices) {
        const std::size_t sign = std::min(slice.rfind('='), slice.size());
        const FieldSketch& field = requireField(key, slice.substr(0, sign));
        if (!field.isCategory()) {
            throw Refusal(key.spec.file, fmt::format("{} has more than the limit of {} to slice by.",
                                                     inQuotes(field.name), counted(mostCategories, "value")));
        }
        const auto cut = sign == slice.size() ? likelyCut(field, label, settled.classes).value_or(Cut::Both)
                                              : spelledAs<Cut>(folded(slice.substr(sign + 1)));
        if (!cut) {
            throw Refusal(fmt::format("--slice takes FIELD, or FIELD=positive, FIELD=negative or FIELD=both; not {}.",
                                      inQuotes(slice)));
        }
        settled.slices.emplace_back(field.name, *cut);
    }
}

} // namespace

Conventions settleConventions(const Request& request, const TableSketch& scores, const TableSketch& key) {
    Conventions settled{.scores = request.scoreField.empty() ? specBeside(scores, key) : scores.spec, .key = key.spec};
    settled.scoresLayout = settled.scores.layout != nullptr ? settled.scores.layout->title : scores.layoutInWords();
    settled.keyLayout = key.layoutInWords();
    settleFields(request, scores, key, settled);
    settled.classes = settleClasses(request, key.spec.file, requireField(key, settled.key.fields.label));
    settleDirection(request, settled);
    settled.cost = settleCost(request.cost, settled.classes);
    settled.subset = settleSubset(request.subset, key);
    settleSlices(request, key, settled);
    if (request.resample != "trials") {
        settled.resample =
            request.resample.empty() ? speakerOfEveryTrial(key) : requireField(key, request.resample).name;
    }
    return settled;
}

} // namespace gatehouse::score
