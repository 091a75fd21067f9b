#include "core/catalog/Kinds.h"
#include "core/data/Layouts.h"
#include "core/study/Lifecycle.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

#include <QProcess>

#include <set>

namespace gatehouse::test {
namespace {

using KeySets = std::set<std::set<std::string>>;

constexpr const char* strangeKey = "zzzzzzzzzzzzzzzz";

Json jsonAt(const Path& file) {
    return parseJson(viewOf(readFile(file)), file.string());
}

Path schemaOf(const std::string& name) {
    return sourceFolder() / "resources/schemas" / (name + ".schema.json");
}

/// The names of the instances that Python's jsonschema accepts.
Names validAmong(const std::map<std::string, Json>& instances, const std::string& schema) {
    const Scratch scratch;
    QStringList arguments{"-m", "jsonschema", "--output", "pretty", schemaOf(schema).c_str()};
    const auto fileOf = [&](const std::string& name) { return (scratch / fileNameFor(name)).string(); };
    for (const auto& [name, json] : instances) {
        scratch.write(fileNameFor(name), json.dump());
        arguments << "--instance" << fileOf(name).c_str();
    }
    QProcess validator;
    validator.start(qEnvironmentVariable("GATEHOUSE_TEST_PYTHON", "/usr/bin/python3"), arguments);
    validator.waitForFinished(-1);
    const QByteArray said = validator.readAllStandardOutput();
    Names valid;
    for (const auto& [name, json] : instances) {
        if (said.contains(("[SUCCESS]===(" + fileOf(name) + ")").c_str())) {
            valid.push_back(name);
        }
    }
    return valid;
}

Names namesIn(const std::map<std::string, Json>& instances) {
    Names names;
    for (const auto& [name, json] : instances) {
        names.push_back(name);
    }
    return names;
}

void forEachObject(const Json& json, const Json::json_pointer& at,
                   const std::function<void(const Json::json_pointer&)>& visit) {
    if (json.is_object()) {
        visit(at);
    }
    for (const auto& [key, value] : json.items()) {
        if (json.is_structured()) {
            forEachObject(value, at / key, visit);
        }
    }
}

/// The keys that the product says it would take in place of the strange one; none where it takes any name.
std::set<std::string> keysOffered(const Json& plan) {
    const Scratch scratch;
    scratch.write(planFile, plan.dump());
    Job job(1);
    std::set<std::string> keys;
    for (const Problem& problem :
         checkPlan(kindNamed(plan.at("kind")), Study(scratch.path()), plan.dump(), job).problems) {
        if (const QString message = problem.message.c_str(); message.contains("The keys here are ")) {
            for (const QString& key : message.section("The keys here are ", 1).chopped(1).split(", ")) {
                keys.insert(key.toStdString());
            }
        }
    }
    return keys;
}

std::string differenceOf(const KeySets& these, const KeySets& others) {
    std::string text;
    for (const auto& keys : these) {
        text += others.contains(keys) ? "" : compactJson(keys);
    }
    return text;
}

void fillInAndApply(const Scratch& scratch, const std::string& study) {
    runCli({"review", scratch / study});
    Json review = scratch.json(study + "/review.json");
    review["reviewer"] = "Reviewer";
    for (Json& decision : review.at("decisions")) {
        decision.update({{"action", "keep"}, {"reason", "worth a try"}});
        if (decision.contains("name")) {
            decision["name"] = decision.at("id");
        }
    }
    scratch.write(study + "/filled.json", review.dump());
    std::filesystem::rename(scratch / (study + "/review.json"), scratch / (study + "/blank.json"));
    std::filesystem::copy(scratch / (study + "/filled.json"), scratch / (study + "/review.json"));
    runCli({"apply", scratch / study});
}

} // namespace

class SchemasTest : public QObject {
    Q_OBJECT

private slots:
    void thePlanSchemaHasExactlyTheKeysThatTheProductTakes() {
        KeySets inProduct;
        std::map<std::string, Json> plans;
        Names whole;
        for (const std::string name : {"sweep", "models", "clusters", "features"}) {
            const Json plan = plans[name] = jsonAt(sourceFolder() / "tests/core/schemas" / (name + ".json"));
            whole.push_back(name);
            Document document = planDocument(plan.dump());
            QCOMPARE(refusalOf([&] { kindNamed(PlanHeading(document).kind).describe(document); }), "(no refusal)");
            forEachObject(plan, Json::json_pointer(), [&](const Json::json_pointer& at) {
                Json mistyped = plan;
                mistyped[at][strangeKey] = 1;
                if (const auto keys = keysOffered(mistyped); !keys.empty()) {
                    inProduct.insert(keys);
                    plans[name + " at " + at.to_string()] = mistyped;
                }
            });
        }
        std::ranges::sort(whole);
        QCOMPARE(validAmong(plans, "plan"), whole);

        const Json schema = jsonAt(schemaOf("plan"));
        KeySets inSchema;
        forEachObject(schema, Json::json_pointer(), [&](const Json::json_pointer& at) {
            if (memberOf(schema[at], "additionalProperties") == false) {
                std::set<std::string> keys;
                for (const auto& [key, value] : schema[at].at("properties").items()) {
                    keys.insert(key);
                }
                inSchema.insert(keys);
            }
        });
        QCOMPARE(differenceOf(inProduct, inSchema), "");
        QCOMPARE(differenceOf(inSchema, inProduct), "");
        QCOMPARE(schema.at("$defs").at("layout").at("enum").get<Names>(), layoutNames());
    }

    void whatTheExamplesWriteFitsTheSchemas() {
        const Scratch scratch;
        std::map<std::string, Json> plans;
        for (const std::string& name : namesOf(allExamples())) {
            const std::string study = scratch / name;
            runCli({"example", name, study});
            runCli({"freeze", study, "--by", "Owner"});
            runCli({"run", study});
            plans[name] = scratch.json(name + "/plan.json");
        }
        std::error_code absent;
        for (const auto& study : std::filesystem::directory_iterator(referenceFolder() / "studies", absent)) {
            plans[study.path().filename()] = jsonAt(study.path() / planFile);
        }
        QCOMPARE(validAmong(plans, "plan"), namesIn(plans));

        runCli({"keep", scratch / "sweep", "--by", "Owner", "--report-sha256",
                Study(scratch / "sweep").recordedHash(reportFile)});
        std::map<std::string, Json> reviews{{"sweep", scratch.json("sweep/review.json")}};
        for (const std::string study : {"clusters", "features"}) {
            fillInAndApply(scratch, study);
            reviews[study] = scratch.json(study + "/filled.json");
            reviews[study + ", blank"] = scratch.json(study + "/blank.json");
        }
        const Names written = namesIn(reviews);
        (reviews["a merged column"] = reviews["features"])["decisions"][0]["action"] = "merge";
        QCOMPARE(validAmong(reviews, "review"), written);
        for (const auto& [study, output] : {std::pair{"clusters/", "situations"}, {"features/", "columns"}}) {
            Json anonymous = scratch.json(study + std::string(output) + ".json");
            const Json whole = anonymous;
            anonymous.erase("reviewer");
            QCOMPARE(validAmong({{"whole", whole}, {"unsigned", anonymous}}, output), Names{"whole"});
        }
    }
};

GATEHOUSE_TEST(SchemasTest)

} // namespace gatehouse::test

#include "SchemasTest.moc"
