// New Study for feature screens.
#include "core/features/FeaturesKind.h"
#include "core/features/table/Metrics.h"
#include "core/intake/assistant/CommonQuestions.h"

namespace gatehouse::features {
namespace {

/// The labelled table with the most numeric fields; "" if there is none.
std::string likelyRows(const Survey& survey) {
    const Names tables = survey.tablesWhere([](const TableSketch& table) { return !table.measurements().empty(); });
    const auto best = std::ranges::max_element(tables, {}, [&](const std::string& name) {
        const TableSketch& table = survey.table(name);
        return std::tuple(table.hasLabels(), table.measurements().size(), table.rows);
    });
    return best == tables.end() ? "" : *best;
}

int suitabilityOf(const Survey& survey) {
    constexpr std::size_t moreThanDetectors = 12;
    const std::string rows = likelyRows(survey);
    if (rows.empty() || !survey.table(rows).hasLabels() || mentionsAny(rows, {"score", "predict"})) {
        return 0;
    }
    const bool named = mentionsAny((survey.root.filename() / rows).string(), {"feat"});
    return survey.table(rows).measurements().size() >= (named ? 2 : moreThanDetectors) ? 3 : 0;
}

struct Companions {
    std::string twins;
    std::string unlabelled;
};

Companions askCompanions(const Survey& survey, const TableSketch& rows, Interview& interview) {
    const Names columns = rows.measurements();
    const Names alike = survey.tablesWhere([&](const TableSketch& table) {
        return &table != &rows && !columns.empty() &&
               (table.field(columns.front()) != nullptr || table.field(columns.back()) != nullptr);
    });
    Companions likely;
    for (const std::string& name : alike) {
        if (mentionsAny(name, {"twin", "codec"})) {
            likely.twins = name;
        } else if (!survey.table(name).hasLabels()) {
            likely.unlabelled = name;
        }
    }
    Companions chosen{interview.choose("twins", "Codec twins", offersOf(alike, "None"), likely.twins)};
    interview.explain("Some of the same rows after a codec round trip.");
    chosen.unlabelled = interview.choose("unlabelled", "Test domain", offersOf(alike, "None"), likely.unlabelled);
    interview.explain("Rows without labels, to see whether a feature has shifted.");
    return chosen;
}

/// The values that the chosen field has in that class.
Names askCut(const TableSketch& table, const TableSpec& spec, const Classes& classes, bool positive,
             Interview& interview, std::string& field) {
    const Names categories = categoriesOf(table, spec.fields, 1, mostCategories);
    const std::string named = table.named(positive ? FieldRole::Generator : FieldRole::Source);
    field = interview.choose(positive ? "generator" : "source",
                             positive ? "Generator of a positive" : "Source of a negative",
                             offersOf(categories, "None"), contains(categories, named) ? named : "");
    return field.empty()
               ? Names{}
               : valuesByClass(*table.field(field), *table.field(spec.fields.label), classes).at(positive ? 1 : 0);
}

Names askIgnored(const TableSketch& table, const FieldSketch& label, const Names& withRoles, Interview& interview) {
    const Names measured = table.measurements();
    Names offers;
    Names proposed;
    for (const FieldSketch& field : table.fields) {
        if (field.fractional || isRowIndex(field.name) || contains(withRoles, field.name)) {
            continue;
        }
        offers.push_back(field.name);
        if ((!contains(measured, field.name) && !spelledAmong(field.values, "true")) || field.restates(label) ||
            contains(table.rivalLabels, field.name) ||
            (field.values.size() == 2 && hintsAt(FieldRole::Decision, field.name))) {
            proposed.push_back(field.name);
        }
    }
    return offers.empty() ? offers : interview.tick("ignore", "Not features", offers, proposed);
}

struct Cuts {
    std::string generator;
    std::string source;
    Names generators;
    Names sources;
};

Json askKeepRules(const Cuts& cuts, bool hasTwins, Interview& interview) {
    interview.section(Stage::Rules, "A column passes if");
    Names blind;
    if (!cuts.generators.empty()) {
        blind = interview.tick("blind", "It sees one of", cuts.generators, cuts.generators);
        interview.explain("Leave ticked the generators that your model is blind to.");
        if (blind.empty()) {
            interview.fault("Tick at least one.");
        }
    }
    const double apart = interview.number("separation", "with a separation of", 0.15, 0, 0.5);
    interview.explain("The AUC's distance from 0.5: 0 is blind and 0.5 is perfect.");
    Names sees =
        cuts.generators.empty() ? Names{"auc >= " + compact(0.5 + apart), "auc <= " + compact(0.5 - apart)} : Names{};
    for (const std::string& generator : blind == cuts.generators && !blind.empty() ? Names{"*"} : blind) {
        sees.push_back(separationOf(cuts.generator, generator).text() + " >= " + exact(apart));
    }
    Json rules = {{"sees-one", {{"at_least", 1}, {"of", sees}}}};
    if (cuts.sources.size() > 1) {
        rules["corpus"] = "corpus <= " + exact(interview.number("corpus", "Corpus cue at most", 0.15, 0, 0.5));
        interview.explain("The separation between two sources of negatives.");
        rules["sources-agree"] = "source_gap <= " + exact(interview.number("gap", "Source gap at most", 0.1, 0, 1));
        interview.explain("How much its AUC depends on the source.");
    }
    if (hasTwins) {
        rules["codec"] = "twin_shift <= " + exact(interview.number("codec", "Codec shift at most", 0.5, 0, 100));
        interview.explain("In SDs of the clean rows.");
    }
    return rules;
}

void askScreen(const Survey& survey, Interview& interview, DraftPlan& plan, Job& /*job*/) {
    const Names tables = survey.tables();
    const std::string file = interview.choose("rows", "Labelled features", offersOf(tables), likelyRows(survey));
    interview.phrase("Which table holds the labels and the features?");
    if (!contains(tables, file)) {
        return;
    }
    const TableSketch& table = survey.table(file);
    const Companions companions = askCompanions(survey, table, interview);
    interview.section(Stage::Fields, "Features: " + file, file);
    const auto spec = askIdAndLabel(table, interview);
    const Classes classes = spec ? askClasses(table.field(spec->fields.label)->values, interview) : Classes{};
    if (classes.negative.empty()) {
        return;
    }
    Cuts cuts;
    cuts.generators = askCut(table, *spec, classes, true, interview, cuts.generator);
    cuts.sources = askCut(table, *spec, classes, false, interview, cuts.source);
    const Names ignored = askIgnored(table, *table.field(spec->fields.label),
                                     {spec->fields.id, spec->fields.label, cuts.generator, cuts.source}, interview);
    const std::size_t drawn = interview.whole("sample", "Rows from each group", 0, 0, limits::rows);
    interview.explain("A random sample of each generator and source; 0 takes every row.");

    plan.add("rows", tableJson(*spec, TableUse::Labels), "Every field without another role is a feature.");
    plan.add("classes", toJson(classes));
    for (const auto& [key, value] :
         {std::pair{"generator", Json(cuts.generator)}, {"source", cuts.source}, {"ignore", ignored}}) {
        if (!value.empty() && value != Json("")) {
            plan.add(key, value);
        }
    }
    if (drawn > 0) {
        plan.add("sample", {{"per_group", drawn}, {"seed", 1}});
    }
    if (!companions.twins.empty()) {
        const TableSketch& twins = survey.table(companions.twins);
        TableSpec twinSpec = twins.spec;
        twinSpec.fields.id = askJoinedId(twins, spec->fields.id, interview);
        plan.add("twins", tableJson(twinSpec, TableUse::Ids), "The same rows after a codec round trip.");
        askIdRules({{&table, spec->fields.id}, {&twins, twinSpec.fields.id}}, interview, plan);
    }
    Json gates = {{"keep", {{"rules", askKeepRules(cuts, !companions.twins.empty(), interview)}}}};
    if (!companions.unlabelled.empty()) {
        const TableSpec& read = survey.table(companions.unlabelled).spec;
        plan.add("unlabelled", tableJson({.file = read.file, .options = read.options}, TableUse::Ids),
                 "The test domain.");
        interview.section(Stage::Rules, "A column is flagged as shifted if");
        const double distance = interview.number("shift", "Its KS distance is over", 0.3, 0, 1);
        interview.explain("From both classes, with the test median beyond both. A flag drops nothing.");
        gates["shifted"]["rules"] = {{"both", "ks.* > " + exact(distance)}, {"beyond", "beyond_both == 1"}};
    }
    plan.add("gates", gates, "The review proposes to keep the columns that pass.");
    plan.add("gate", "keep");
    if (gates.contains("shifted")) {
        plan.add("flags", Names{"shifted"}, "A flag asks for a look, and drops nothing.");
    }
}

} // namespace

Assistant assistant() {
    return {&kind(), "Feature screen: keep or drop feature columns",
            "Needs one table of ids, labels and features. Codec twins and a test domain are optional.", suitabilityOf,
            askScreen};
}

} // namespace gatehouse::features
