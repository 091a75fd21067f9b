#include "core/score/Conventions.h"

#include "core/data/Layouts.h"
#include "core/io/Cells.h"
#include "core/io/Problem.h"

#include <QStringList>

namespace gatehouse::score {
namespace {

std::string listedInQuotes(Names names) {
    std::ranges::transform(names, names.begin(), inQuotes);
    return listed(names);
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

void settleIds(const Request& request, const TableSketch& scores, const TableSketch& key, Conventions& settled,
               Problems& faults) {
    for (const std::string& name : request.idFields) {
        requireField(scores.field(name) != nullptr ? scores : key, name);
    }
    std::string& ofScores = settled.scores.fields.id;
    std::string& ofKey = settled.key.fields.id;
    // Whichever of its ids is taken, a table joins to itself in the same way.
    if (request.scores == request.key && !key.rivalIds.empty()) {
        ofKey = key.rivalIds.front();
    }
    ofScores = ofScores == noField ? scores.idBeside(ofKey) : ofScores;
    ofKey = ofKey == noField ? key.idBeside(ofScores) : ofKey;
    for (const auto& [table, role] : {std::pair{&scores, &ofScores}, {&key, &ofKey}}) {
        const auto id = std::ranges::find_if(
            request.idFields, [sketch = table](const std::string& name) { return sketch->field(name) != nullptr; });
        collectRefusal(faults, [&, sketch = table, own = role] {
            settleRole(*own, id == request.idFields.end() ? "" : *id, *sketch,
                       whyOpen(sketch->rivalIds, "id") + " Name it with --id-field.");
        });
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
    for (const QString& part : QString::fromStdString(asked).split(',')) {
        parts.push_back(parseNumber(trimmed(part.toStdString())).value_or(0));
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
