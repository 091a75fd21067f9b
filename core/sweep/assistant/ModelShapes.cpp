// What tables of models' outputs look like: a model to each, or fields for several.
#include "core/io/Cells.h"
#include "core/sweep/assistant/ModelParts.h"

#include <map>

namespace gatehouse::sweep {
namespace {

constexpr std::string_view fieldMarks = "._- ";

bool isSpending(const std::string& name) {
    return mentionsAny(name, {"cost", "price", "usd", "cents", "dollars", "latency", "seconds"});
}

bool describesTheItem(const FieldSketch& field) {
    return isRowIndex(field.name) || field.countsRows || rankAs(FieldRole::Id, field.name) ||
           hintsAt(FieldRole::Split, field.name) ||
           contains(Names{"input", "question", "prompt", "problem"}, folded(field.name));
}

bool holdsOnlyFlags(const FieldSketch& field) {
    return field.isCategory() && std::ranges::all_of(field.values, [](const std::string& value) {
               return meansNoName(value) || spelledAmong({"0", "1", "true", "false"}, value);
           });
}

bool takesValuesOf(const FieldSketch& field, const FieldSketch& truth) {
    const auto known = std::ranges::count_if(
        field.values, [&](const std::string& value) { return spelledAmong(truth.values, value); });
    return known > 1 && 2 * known > std::ssize(field.values) && 2 * known > std::ssize(truth.values);
}

/// Whether a field could hold attempts at the truth, by its shape alone.
bool couldAnswer(const FieldSketch& field, const FieldSketch& truth, std::size_t rows) {
    if (describesTheItem(field) || field.numeric != truth.numeric || hintsAt(FieldRole::Property, field.name) ||
        isSpending(field.name) ||
        (hintsAt(FieldRole::Score, field.name) && !hintsAt(FieldRole::Decision, field.name))) {
        return false;
    }
    if (field.fractional || truth.fractional) {
        return field.fractional && (truth.fractional || truth.distinct > mostLabels);
    }
    if (truth.isCategory() && 2 * truth.distinct <= rows) {
        return takesValuesOf(field, truth);
    }
    return 2 * field.distinct > truth.distinct && 3 * field.meanLength >= 2 * truth.meanLength &&
           2 * field.meanLength <= 3 * truth.meanLength;
}

/// One model's fields under names that say what they are, with how a plan spells each.
struct OneModel {
    TableSketch table;
    std::map<std::string, std::string> spelling;

    void add(const FieldSketch& field, const std::string& name, const std::string& spelled) {
        if (spelling.emplace(name, spelled).second) {
            FieldSketch copy = field; // which may lie in the list that grows
            copy.name = name;
            table.fields.push_back(std::move(copy));
        }
    }
    std::vector<UsualMetric> metrics(const TableSketch& key, const std::string& truth) const {
        std::vector<UsualMetric> found = usualMetrics(table, key, truth.empty() ? noField : truth);
        for (UsualMetric& metric : found) {
            metric.field = spelling.at(metric.field);
        }
        return found;
    }
};

std::vector<UsualMetric> metricsIfCalled(const std::string& name, const FieldSketch& field, const std::string& spelled,
                                         const TableSketch& key, const std::string& truth) {
    OneModel one;
    one.add(field, name, spelled);
    return one.metrics(key, truth);
}

/// What stands around a model's name in a field's, as in "pred_NAME" or "NAME.is_correct".
struct Affixes {
    std::string before;
    std::string after;

    auto operator<=>(const Affixes&) const = default;
    std::string around(std::string_view name) const { return before + std::string(name) + after; }
    std::string role() const { return after.empty() ? before.substr(0, before.size() - 1) : after.substr(1); }
};

std::map<Affixes, Names> namesByAffixes(const std::vector<const FieldSketch*>& fields) {
    std::map<Affixes, Names> found;
    for (const FieldSketch* field : fields) {
        const std::string& name = field->name;
        for (std::size_t at = name.find_first_of(fieldMarks, 1); at < name.size() - 1 && !name.empty();
             at = name.find_first_of(fieldMarks, at + 1)) {
            found[{name.substr(0, at + 1), ""}].push_back(name.substr(at + 1));
            found[{"", name.substr(at)}].push_back(name.substr(0, at));
            if (const std::size_t dot = name.find('.'); dot + 1 < at && dot != std::string::npos) {
                found[{name.substr(0, dot + 1), name.substr(at)}].push_back(name.substr(dot + 1, at - dot - 1));
            }
        }
    }
    return found;
}

bool namesAPart(const std::string& name) {
    return rankAs(FieldRole::Label, name) || rankAs(FieldRole::Score, name) ||
           contains(Names{"id", "idx", "index", "name", "text", "proba", "conf", "confidence", "mean", "std"},
                    folded(name));
}

/// The models whose fields say both whose they are and what they hold.
Names modelsByAffixes(const std::vector<const FieldSketch*>& fields, const TableSketch& table, const TableSketch& key,
                      const std::string& truth, OneModel& one) {
    const std::map<Affixes, Names> all = namesByAffixes(fields);
    // Of "NAME.is_correct" the role is all that follows the dot, and of "pred_gpt_4" only the first word.
    const auto merit = [](const Affixes& affixes, const Names& names) {
        const auto before = std::ssize(affixes.before);
        return std::tuple(names.size(), affixes.after.size(), affixes.after.empty() ? -before : before);
    };
    Names models;
    decltype(merit({}, {})) best{1, SIZE_MAX, 0};
    for (const auto& [affixes, names] : all) {
        if (merit(affixes, names) > best && std::ranges::none_of(names, namesAPart)) {
            const auto metrics =
                metricsIfCalled(affixes.role(), *table.field(affixes.around(names.front())), "", key, truth);
            if (!metrics.empty() && !metrics.front().isCost) {
                best = merit(affixes, names);
                models = names;
            }
        }
    }
    for (const auto& [affixes, names] : all) {
        if (!models.empty() &&
            std::ranges::all_of(models, [&own = names](const std::string& model) { return contains(own, model); })) {
            one.add(*table.field(affixes.around(models.front())), affixes.role(), affixes.around(columnMark));
        }
    }
    return models;
}

/// The models of a table whose fields have only their names.
Names modelsByShape(std::vector<const FieldSketch*> fields, const TableSketch& key, const std::string& truth,
                    OneModel& one) {
    const FieldSketch* known = truth.empty() ? nullptr : key.field(truth);
    const auto answers = [&](const FieldSketch* field) {
        return known != nullptr && couldAnswer(*field, *known, key.rows);
    };
    const bool areAnswers = std::ranges::count_if(fields, answers) > 1;
    std::erase_if(fields, [&](const FieldSketch* field) {
        return areAnswers ? !answers(field)
                          : describesTheItem(*field) || hintsAt(FieldRole::Property, field->name) ||
                                isSpending(field->name) || !(field->numeric || holdsOnlyFlags(*field));
    });
    Names models;
    std::ranges::transform(fields, std::back_inserter(models), &FieldSketch::name);
    if (models.size() < 2) {
        return {};
    }
    one.add(*fields.front(), areAnswers ? "prediction" : "score", std::string(columnMark));
    return models;
}

void offerMetric(ModelShape& shape, UsualMetric metric) {
    const auto isSame = [&](const UsualMetric& other) {
        return other.form == metric.form && other.field == metric.field;
    };
    if (std::ranges::none_of(shape.metrics, isSame)) {
        Names taken = namesOf(shape.metrics);
        metric.name = freshName(metric.name, taken);
        shape.metrics.push_back(std::move(metric));
    }
}

/// Whole numbers may be classes or amounts, and short texts classes or transcripts.
void offerOtherMetrics(ModelShape& shape, const OneModel& one, const TableSketch& key, const std::string& truth) {
    using enum ItemMetric::Form;
    for (const UsualMetric& first : std::vector(shape.metrics)) {
        if (!first.truth.empty()) {
            for (const auto form :
                 key.field(truth)->numeric ? std::vector{Mae, Rmse, Accuracy} : std::vector{Accuracy, Wer}) {
                offerMetric(shape, {std::string(spellingOf(form)), form, first.field, truth, form == Accuracy});
            }
        }
    }
    for (const FieldSketch& field : one.table.fields) {
        const auto reads = [&](const UsualMetric& metric) { return metric.field == one.spelling.at(field.name); };
        if ((field.numeric || holdsOnlyFlags(field)) && !describesTheItem(field) && field.name != truth &&
            std::ranges::none_of(shape.metrics, reads)) {
            offerMetric(shape, {field.name, Mean, one.spelling.at(field.name)});
        }
    }
}

ModelShape shapeOfOne(const OneModel& one, const TableSketch& key, const std::string& truth) {
    ModelShape shape{.metrics = one.metrics(key, truth)};
    const bool isAnswered =
        std::ranges::any_of(shape.metrics, [](const UsualMetric& metric) { return !metric.truth.empty(); });
    for (const FieldSketch& field : one.table.fields) {
        const std::string& spelled = one.spelling.at(field.name);
        if (!isAnswered && !truth.empty() && field.name != truth && couldAnswer(field, *key.field(truth), key.rows)) {
            for (const UsualMetric& metric : metricsIfCalled("prediction", field, spelled, key, truth)) {
                offerMetric(shape, metric);
            }
        } else if (field.numeric && isSpending(field.name)) {
            offerMetric(shape, {field.name, ItemMetric::Form::Mean, spelled, "", false, true});
        }
    }
    std::ranges::stable_partition(shape.metrics, [](const UsualMetric& metric) { return !metric.isCost; });
    shape.usual = shape.metrics.size();
    offerOtherMetrics(shape, one, key, truth);
    return shape;
}

bool looksLikeDetection(const Survey& survey) {
    const auto hasTwoClasses = [&](const std::string& file) {
        const TableSketch& key = survey.table(file);
        const FieldSketch* label = key.field(key.rivalLabels.empty() ? key.spec.fields.label : key.rivalLabels.front());
        return label != nullptr &&
               (label->values.size() <= 2 ||
                std::ranges::count_if(label->values,
                                      [](const std::string& value) { return usuallyPositive(value).has_value(); }) *
                        2 >
                    std::ssize(label->values));
    };
    const auto hasScores = [](const TableSketch& table) {
        // A second field of two labels is as likely another truth as an answer.
        return !table.rivalLabels.empty() || std::ranges::any_of(table.measurements(), [&](const std::string& name) {
            const FieldSketch& field = *table.field(name);
            return (field.fractional || field.distinct > mostLabels) && !hintsAt(FieldRole::Property, name) &&
                   !isSpending(name);
        });
    };
    return std::ranges::any_of(likelyKeys(survey), hasTwoClasses) && !survey.tablesWhere(hasScores).empty();
}

Holding guessHolding(const Survey& survey) {
    const Names lists = likelyItemLists(survey);
    const Names plain = survey.tablesWhere([&](const TableSketch& table) {
        const TableSketch& key = lists.empty() ? table : survey.table(lists.front());
        // A table of predictions may call its truth anything.
        const bool saysSo = mentionsAny(table.spec.file, {"pred"}) && !table.hasLabels() && lists.empty() &&
                            table.measurements().size() > 2;
        return !contains(lists, table.spec.file) &&
               (saysSo || shapeOf(table, key, likelyTruth(key, table), true).isPlain());
    });
    if (looksLikeDetection(survey)) {
        // The confidence in a decision is no score, but there may be one beside it.
        const bool decides = std::ranges::any_of(
            plain, [&](const std::string& file) { return survey.table(file).confidence.has_value(); });
        return decides ? Holding::Unclear : Holding::Scores;
    }
    if (!plain.empty()) {
        return Holding::Outputs;
    }
    return likelyKeys(survey).empty() ? Holding::Unclear : Holding::Scores;
}

} // namespace

Names ModelShape::fieldsOf(const UsualMetric& metric) const {
    Names fields;
    for (const std::string& model : models.empty() ? Names{""} : models) {
        fields.push_back(replacedAll(metric.field, columnMark, model));
    }
    return fields;
}

ModelShape shapeOf(const TableSketch& table, const TableSketch& key, const std::string& truth, bool mayBeWide) {
    OneModel own{{.spec = table.spec}};
    std::vector<const FieldSketch*> fields;
    for (const FieldSketch& field : table.fields) {
        if (field.name != table.spec.fields.id || !hintsAt(FieldRole::Id, field.name)) {
            own.add(field, field.name, field.name);
            fields.push_back(&field);
        }
    }
    std::erase_if(fields, [&](const FieldSketch* field) { return field->name == truth; });
    OneModel one;
    Names models = mayBeWide ? modelsByAffixes(fields, table, key, truth, one) : Names{};
    if (mayBeWide && models.empty() && own.metrics(key, truth).empty()) {
        models = modelsByShape(fields, key, truth, one);
    }
    ModelShape shape = shapeOfOne(models.empty() ? own : one, key, truth);
    shape.models = std::move(models);
    return shape;
}

std::string likelyTruth(const TableSketch& key, const TableSketch& outputs) {
    if (std::string named = usualTruth(key); !named.empty() || key.spec.file == outputs.spec.file) {
        return named;
    }
    Names answered;
    for (const FieldSketch& truth : key.fields) {
        const auto answers = [&](const FieldSketch& field) {
            return key.field(field.name) == nullptr && couldAnswer(field, truth, key.rows);
        };
        if (!describesTheItem(truth) && truth.name != key.spec.fields.id &&
            std::ranges::any_of(outputs.fields, answers)) {
            answered.push_back(truth.name);
        }
    }
    // Beside classes that the outputs take, a text is the input.
    if (answered.size() > 1) {
        std::erase_if(answered, [&](const std::string& name) { return rankAs(FieldRole::Text, name).has_value(); });
    }
    return answered.size() == 1 ? answered.front() : "";
}

Names likelyItemLists(const Survey& survey) {
    using Merit = std::array<bool, 4>;
    std::map<std::string, Merit> merits;
    std::map<Names, int> tablesOfShape;
    for (const std::string& file : survey.tables()) {
        ++tablesOfShape[namesOf(survey.table(file).fields)];
    }
    for (const std::string& file : survey.tables()) {
        const TableSketch& table = survey.table(file);
        const std::string truth = usualTruth(table);
        const bool saysSo = std::ranges::any_of(
            Names{"key", "keys", "ref", "refs", "reference", "references", "gold", "truth", "labels", "items"},
            [&](const std::string& word) { return !placesOfPart(folded(file), word, wordMarks).empty(); });
        const bool holdsOutputs = shapeOf(table, table, truth, true).isPlain() ||
                                  std::ranges::any_of(table.fields, [](const FieldSketch& field) {
                                      return hintsAt(FieldRole::Decision, field.name);
                                  });
        merits[file] =
            holdsOutputs
                ? Merit{}
                : Merit{saysSo,
                        !truth.empty() && !contains(Names{"text", "label", "answer", "transcript"}, folded(truth)),
                        tablesOfShape.size() > 1 && tablesOfShape[namesOf(table.fields)] == 1, !truth.empty()};
    }
    Merit best{};
    for (const auto& [file, merit] : merits) {
        best = std::max(best, merit);
    }
    const Names lists =
        survey.tablesWhere([&](const TableSketch& table) { return merits.at(table.spec.file) == best; });
    return best == Merit{} || lists.size() == merits.size() ? Names{} : lists;
}

Holding likelyHolding(const Survey& survey) {
    if (!survey.logs().empty()) {
        return Holding::Outputs;
    }
    Names readings;
    std::ranges::transform(survey.tables(), std::back_inserter(readings), [&](const std::string& file) {
        return compactJson(tableJson(survey.table(file).spec, TableUse::Ids));
    });
    return *survey.memo->recall("holding" + compactJson(readings), [&] { return guessHolding(survey); });
}

} // namespace gatehouse::sweep
