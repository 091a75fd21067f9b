#include "core/catalog/Kinds.h"
#include "core/clusters/method/Amendment.h"
#include "core/clusters/method/Opening.h"
#include "core/clusters/tuning/PlanText.h"
#include "core/clusters/tuning/Tune.h"
#include "core/stats/Random.h"
#include "core/stats/Shares.h"
#include "tests/core/intake/Visit.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

using clusters::MethodStep;

/// 60 situations, of whose k-means clusters a sample is labelled.
struct LabelledOnce : SmallClusters {
    explicit LabelledOnce(int k = 70) : SmallClusters({.situations = 60, .loose = 120, .stories = 40, .length = 48}) {
        amend(R"({"sets": null, "stability": null, "null": {"draws": 20}})");
        amend(
            fmt::format(R"({{"sets": {{"base": {{"kmeans": {}, "seed": 1}}, "some": {{"from": "base", "sample": 20}}}},
            "rounds": {{"first": {{"sets": ["some"], "scale": {{"2": "Mine."}}}}}}, "review": {{"set": "base"}}}})",
                        k));
        edit("study/plan.json", "{", "{ // my remark");
        lock();
        labelRound("first");
    }

    clusters::Amendment ask(MethodStep step, const Json& answers = Json::object()) const {
        return {step, std::make_shared<const clusters::Evidence>(Study(study()), report()), answersIn(answers)};
    }
    void take(MethodStep step, const Json& answers = Json::object(), const std::string& by = "Owner") const {
        Job job;
        ask(step, answers).freeze(by, job);
    }
};

clusters::Opening openingIn(const ClusterStudy& small, const std::string& round) {
    return openingOf(small.result(round), clusters::frozenPlanOf(Study(small.study())),
                     clusters::setSummariesOf(small.report()));
}

clusters::Opening openingFor(const Json& rules) {
    const SmallClusters small;
    small.addRound();
    small.amend(R"({"rounds": {"first": {"success": null}}})");
    small.amend(Json{{"rounds", {{"first", {{"success", rules}}}}}}.dump());
    small.lock();
    small.labelRound("first");
    return openingIn(small, "first");
}

} // namespace

class MethodTest : public QObject {
    Q_OBJECT

private slots:
    void writesIntoAPlanAndKeepsItsComments() {
        const std::string plan =
            "{ // \"b\": {\r\n  \"a\": [{\"b\": \"}/*\"}], /* } */ \"b\": null, \"\\u0063\": {\"d\": 1 // d\r\n}}";
        Random random(1);
        for (int trial = 0; trial < 40; ++trial) {
            std::string text = plan;
            Json expected = parseJson(plan, "");
            for (int edit = 0; edit < 4; ++edit) {
                Names path(1 + random.below(3));
                Json* place = &expected;
                for (std::string& key : path) {
                    key = std::string(1, static_cast<char>('b' + random.below(3)));
                    *place = place->is_object() ? *place : Json::object();
                    place = &(*place)[key];
                }
                *place = edit % 2 == 0 ? Json{{"x", {1, "a\":\"b"}}} : Json(edit);
                text = clusters::withMember(text, path, *place, "why");
                QCOMPARE(parseJson(text, "").dump(), expected.dump());
            }
            VERIFY_CONTAINS(text, "/* } */");
        }
        VERIFY_CONTAINS(clusters::withMember(plan, {"c", "e"}, 2), "1, // d\r\n    \"e\": 2");
    }

    void saysHowManyLabelsAValidationNeeds() {
        QCOMPARE((clusters::Validation{2, 0.5}.needed()), 10U);
        QCOMPARE((clusters::Validation{1, 0.8}.needed()), 16U);
        const clusters::Validation validation{2, 0.6};
        Random random(2);
        for (const std::size_t accepted : {9U, 12U, 40U}) {
            double passes = 0;
            for (int trial = 0; trial < 4000; ++trial) {
                double good = 0;
                for (std::size_t label = 0; label < accepted; ++label) {
                    good += random.below(10) < 8 ? 1 : 0;
                }
                passes += accepted >= 10 && wilsonInterval(good, static_cast<double>(accepted)).low >= 0.6 ? 1 : 0;
            }
            VERIFY_NEAR(validation.chanceOfPassing(accepted, 0.8), passes / 4000, 0.03);
        }
    }

    void opensWithCountsAndAnInterval() {
        const auto shaky = openingFor({{"rules", {{"a", "made.tight.precision1 >= 0.8"}}}});
        QCOMPARE(shaky.finding, "7 of 7 clusters that gate tight accepts were labelled 1 or 2: a precision of "
                                "1.00, with a 95% interval of 0.65 to 1.00.");
        QVERIFY(shaky.isShaky);
        VERIFY_CONTAINS(shaky.context, "Not a comfortable pass");
        VERIFY_CONTAINS(shaky.context, "Accepting everything gives 10 of 14 (0.71)");
        QVERIFY(!openingFor({{"rules", {{"a", "made.tight.precision1 >= 0.6"}}}}).isShaky);
        VERIFY_CONTAINS(openingFor(clusters::Validation{2, 0.5}.rules("made", "tight")).context, "fails on too few");
        VERIFY_CONTAINS(openingFor(nullptr).finding, "7 of 7 clusters that gate tight accepts were labelled 2");
    }

    void measuresLuckAsFishersTestDoes() {
        const auto luck = [](std::size_t labelled, std::size_t good, std::size_t accepted, std::size_t found) {
            return clusters::GateCounts{
                .accepted = accepted, .positives = {0, found}, .available = {0, good}, .labelled = labelled}
                .luck(2);
        };
        VERIFY_NEAR(luck(8, 4, 4, 4), 1.0 / 70, 1e-12); // the lady tasting tea
        VERIFY_NEAR(luck(8, 4, 4, 3), 17.0 / 70, 1e-12);
        VERIFY_NEAR(luck(10, 8, 7, 6), 64.0 / 120, 1e-12);
        VERIFY_NEAR(luck(20'000, 10'000, 9'999, 5'000), 0.5, 1e-9);
        QCOMPARE(luck(30, 30, 12, 12), 1);
        QCOMPARE(luck(30, 10, 0, 0), 1);
        QCOMPARE(luck(0, 0, 0, 0), 1);
    }

    void failsAGateThatIsNoBetterThanAcceptingEverything() {
        const SmallClusters small({.situations = 30});
        small.amend(
            R"({"gates": {"large": {"rules": {"size": "size >= 7"}}}, "rounds": {"first": {"sets": ["other"]}}})");
        small.amend(
            Json{{"rounds", {{"first", {{"success", clusters::Validation{2, 0.5}.rules("other", "large")}}}}}}.dump());
        small.lock();
        small.labelRound("first");
        QCOMPARE(small.value("first", "other.large.precision2"), 1);
        QCOMPARE(joined(small.result("first").row.failed), "success/helps");
        VERIFY_CONTAINS(openingIn(small, "first").context, "a random pick of as many does as well 100% of the time");
        QCOMPARE(small.verified(), "");
    }

    void passesTheExampleOnlyIfItsGateBeatsChance() {
        struct Scenes : ClusterStudy {
            Scenes() : ClusterStudy("scenes") { newExample(exampleNamed("clusters"), study()); }
        };
        const auto failedIfAllAreGoodBut = [](const Names& phrases) {
            const Scenes scenes;
            scenes.lock();
            clusters::Labels labels;
            for (const clusters::SheetCluster& cluster : scenes.sheet("first").clusters) {
                const bool isBad = std::ranges::any_of(phrases, [&](const std::string& phrase) {
                    return joined(cluster.members).find(phrase) != std::string::npos;
                });
                labels[cluster.id] = {isBad ? 0 : 2, isBad ? "" : cluster.id};
            }
            scenes.handIn("first", "Stand-in", labels);
            scenes.unblind("first");
            return joined(scenes.result("first").row.failed);
        };
        QCOMPARE(failedIfAllAreGoodBut({"blue lipstick"}), "success/helps");
        QCOMPARE(failedIfAllAreGoodBut({"blue lipstick", "glass jaw", "hymn book", "jigsaw", "rubber ducks"}), "");
    }

    void refusesToValidateAGateThatRejectsNothing() {
        const LabelledOnce small;
        QVERIFY(!small.result("first").row.values.find("some.tight.luck2")); // no rule names it
        small.amend(R"({"gates": {"lax": {"rules": {"size": "size >= 1"}}}})");
        small.lock();
        VERIFY_REFUSES(small.take(MethodStep::Validate, {{"gate", "lax"}}), "Choose a stricter gate");
    }

    void proposesNoGateForTheReviewThatPassedPostHoc() {
        const LabelledOnce small;
        small.amend(R"({"gates": {"late": {"rules": {"size": "size >= 1"}}},
                        "rounds": {"first": {"success": {"rules": {"p": "some.late.precision1 >= 0.1"}}}}})");
        small.lock();
        QCOMPARE(verdictsInWords(small.result("first")), "PASS (post hoc)");
        QCOMPARE(small.ask(MethodStep::Adopt).questions().front().answerInWords(), "tight");
        QCOMPARE(small.ask(MethodStep::Adopt, {{"gate", "late"}}).questions().front().help,
                 "Round first: PASS (post hoc).");
    }

    void samplesNoTwinOfWhatIsExcepted() {
        const SmallClusters small;
        small.amend(R"({"sets": {"few": {"from": "made", "sample": 5}, "both": {"union": ["made", "other"]},
            "rest": {"from": "both", "sample": 99, "except": ["few"]}}})");
        small.lock();
        std::vector<Indexes> all;
        for (const char* set : {"few", "rest"}) {
            const auto stored = small.stored(set);
            std::ranges::copy(std::views::values(stored), std::back_inserter(all));
        }
        QVERIFY(all.size() >= 14);
        for (std::size_t a = 0; a < all.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const auto shared =
                    std::ranges::count_if(all[a], [&](std::uint32_t item) { return contains(all[b], item); });
                QVERIFY(2 * static_cast<std::size_t>(shared) < std::max(all[a].size(), all[b].size()));
            }
        }
        const auto before = small.stored("rest");
        small.amend(R"({"sets": {"few": {"seed": 4}}})");
        small.lock();
        QVERIFY(small.stored("rest") != before);
        small.amend(R"({"sets": {"few": {"except": ["rest"]}}})");
        VERIFY_CONTAINS(small.problems(), "List that set above this one");
    }

    void tunesValidatesAndAdopts() {
        const LabelledOnce small;
        const auto next = [&](const char* round) {
            return stepAfter(small.result(round), clusters::frozenPlanOf(Study(small.study())));
        };
        QVERIFY(next("first") == MethodStep::Tune);
        small.take(MethodStep::Tune);
        QVERIFY(next("first") == MethodStep::Validate);
        QVERIFY(!clusters::recordedTuning(Study(small.study()), "tuned").value().leaders.empty());
        const auto doubtful = std::make_shared<clusters::Evidence>(Study(small.study()), small.report());
        doubtful->searches.front().crossValidated = {};
        doubtful->searches.front().crossValidated.set("precision2", 0.7);
        const auto warns = [&](const char* bar, const char* gate = "tuned/1") {
            const clusters::Amendment asked(MethodStep::Validate, doubtful, answersIn({{"bar", bar}, {"gate", gate}}));
            return std::ranges::any_of(asked.questions(),
                                       [](const Question& one) { return one.help.ends_with("probably fail."); });
        };
        QVERIFY(warns("0.95") && !warns("0.5") && !warns("0.95", "tight"));
        const auto words = small.ask(MethodStep::Validate).inWords();
        VERIFY_CONTAINS(words.front().entries.front().second, "fails on fewer than 10");
        QCOMPARE(std::ranges::count(words, "Round first", &PlanSection::heading), 0);
        QCOMPARE(std::ranges::count(words, "Round validation", &PlanSection::heading), 1);
        small.take(MethodStep::Validate);
        QCOMPARE(small.verified(), "");
        QCOMPARE(small.sheet("validation").scale.at(2), "Mine.");
        VERIFY_REFUSES(small.take(MethodStep::Recover), "still sealed");
        small.labelRound("validation");
        QCOMPARE(verdictsInWords(small.result("validation")), "PASS");
        QCOMPARE(small.value("validation", "pooled.tuned.spent"), 0);
        QVERIFY(next("validation") == MethodStep::Adopt);
        small.take(MethodStep::Adopt);
        QVERIFY(!next("validation"));
        VERIFY_CONTAINS(small.report().headline, "Gate tuned accepts");
        VERIFY_REFUSES(small.take(MethodStep::Adopt), "already");
        VERIFY_CONTAINS(small.read("study/plan.json"), "// my remark");
        QCOMPARE(small.verified(), "");
    }

    void triesEachRecoveryMethod_data() {
        QTest::addColumn<QString>("method");
        for (const char* method : {"recluster", "prune", "grow", "consensus"}) {
            QTest::newRow(method) << method;
        }
    }
    void triesEachRecoveryMethod() {
        QFETCH(QString, method);
        const LabelledOnce small(method == "grow" ? 70 : 45);
        const Json answers = {{"method", method.toStdString()}, {"k", "70"}, {"size", "8"}};
        small.take(MethodStep::Recover, answers);
        small.labelRound("recovery");
        QCOMPARE(verdictsInWords(small.result("recovery")), "PASS");
        const std::string context = openingIn(small, "recovery").context;
        VERIFY_CONTAINS(context, "The set accepted-sample gives");
        VERIFY_CONTAINS(context, "In all, recovered has");
        QCOMPARE(small.ask(MethodStep::Tune).questions().front().answerInWords(), "first");
        small.take(MethodStep::Adopt);
        QCOMPARE(small.json("study/plan.json")["review"]["set"], "recovered");
        QCOMPARE(small.verified(), "");
    }

    void leavesTheStudyAloneOnAnyRefusal() {
        const LabelledOnce small;
        small.amend(R"({"owner": "Owner"})");
        VERIFY_REFUSES(small.ask(MethodStep::Tune), "not frozen");
        small.lock();
        const FolderContents before = small.contents();
        VERIFY_REFUSES(small.take(MethodStep::Tune, Json::object(), "Somebody"), "Only the owner");
        VERIFY_REFUSES(small.take(MethodStep::Tune, {{"signals", Names{}}}), "Tick at least one");
        VERIFY_REFUSES(small.take(MethodStep::Tune, {{"reason", " "}}), "Give a reason");
        VERIFY_REFUSES(small.take(MethodStep::Validate, {{"sample", "9"}}), "it needs 10");
        VERIFY_REFUSES(small.take(MethodStep::Recover, {{"size", "500"}}), "could not pass");
        for (const MethodStep step : {MethodStep::Tune, MethodStep::Validate}) {
            Job stopped;
            stopped.cancel();
            QVERIFY_THROWS_EXCEPTION(Cancelled, small.ask(step).freeze("Owner", stopped));
        }
        QVERIFY(small.contents() == before);

        const clusters::Amendment asked = small.ask(MethodStep::Tune);
        small.amend(R"({"title": "Edited meanwhile"})");
        Job job;
        VERIFY_REFUSES(asked.freeze("Owner", job), "has changed meanwhile");
        VERIFY_CONTAINS(small.read("study/plan.json"), "Edited meanwhile");
    }
};

GATEHOUSE_TEST(MethodTest)

} // namespace gatehouse::test

#include "MethodTest.moc"
