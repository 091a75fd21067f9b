#include "core/stats/Random.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/slices/FindingWords.h"
#include "tests/support/Check.h"
#include "tests/support/PlantedErrors.h"
#include "tests/support/SmallSweep.h"

#include <cmath>

namespace gatehouse::test {
namespace {

/// CURRENT misses half of the short gsm clips. The candidate mends that, and raises false alarms in room 3.
class WeakSpots : public Scratch {
public:
    WeakSpots() {
        Random random(5);
        std::string key = "id,label,set,codec,seconds,room,other_detector,a\n";
        std::string scores = "id,score\n";
        for (int row = 0; row < 6000; ++row) {
            const bool positive = row % 2 == 1;
            const std::uint32_t codec = random.below(3);
            const std::uint32_t room = random.below(4);
            const double seconds = 10 * random.uniform();
            const bool isSecret = row >= 5000;
            const bool wrong = random.uniform() <
                               (isSecret ? (room == 1 ? 1 : 0) : (positive && codec == 0 && seconds < 4 ? 0.5 : 0.03));
            const bool rivalWrong = random.uniform() < (!positive && room == 3 ? 0.3 : 0.03);
            key += fmt::format("c{},{:d},{},{},{:.2f},{},{},{}\n", row, positive, isSecret ? "late" : "early",
                               codec == 0 ? "gsm" : (codec == 1 ? "opus" : "wav"), seconds, room, wrong ? 0.25 : 0.75,
                               positive != wrong ? 1 : -1);
            scores += fmt::format("c{},{}\n", row, positive != rivalWrong ? 1 : -1);
        }
        write("data/key.csv", key);
        write("data/b.csv", scores);
    }

    void lock() const {
        write("study/plan.json", plan.dump());
        const CliResult frozen = runCli({"freeze", study(), "--by", "Owner"});
        if (const CliResult ran = runCli({"run", study()}); ran.status != 0) {
            throw std::runtime_error(frozen.err + ran.err);
        }
    }

    Path study() const { return path() / "study"; }

    sweep::Findings find(const std::string& row, const std::string& against = "",
                         const std::string& population = "dev") const {
        Job job;
        locked.emplace(Study(study()), job);
        return sweep::SliceFinder(*locked, ValueScope::parse(population), job).find(row, against, "", job);
    }

    Json plan = Json::parse(R"({
      "format": 1, "kind": "sweep", "data": "../data", "classes": {"positive": "1", "negative": "0"},
      "costs": {"even": {"prior": 0.5, "false_alarm": 1, "miss": 1}},
      "populations": {"dev": {"role": "fit", "rows": "key.csv", "where": {"set": "early"}}},
      "columns": {"a": {"file": "key.csv", "score": "a"}, "b": "b.csv"}, "current": {"column": "a", "threshold": 0},
      "candidates": {"b": {"column": "b", "threshold": 0, "gates": ["gain"]}},
      "gates": {"gain": {"rules": {"held": "delta.dev.even >= -0.5"}}}})");
    mutable std::optional<sweep::LockedSweep> locked;
};

Names slicesInWords(const sweep::Findings& findings) {
    Names words(findings.found.size());
    std::ranges::transform(findings.found, words.begin(),
                           [](const sweep::Finding& found) { return sweep::termsInWords(found.where); });
    return words;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void searchesUndeclaredFieldsAndJoinsNeighbouringBands() {
        const WeakSpots spots;
        spots.lock();
        const sweep::Findings findings = spots.find("CURRENT");
        QCOMPARE(joined(slicesInWords(findings)), "codec is gsm and seconds is under 4");
        QCOMPARE(findings.fields, (Names{"codec", "seconds", "room"}));
        QCOMPARE(findings.outputs, Names{"other_detector"});
        const sweep::Finding& found = findings.found.front();
        QVERIFY(found.failure == sweep::Failure::Misses);
        VERIFY_NEAR(found.own, 0.5, 0.08);
        VERIFY_NEAR(found.other, 0.03, 0.015);
        const sweep::SubsetRows rows = sweep::rowsOfSubset(*spots.locked, findings.queryOf(found));
        QCOMPARE(rows.list(sweep::Listing::All).size(), found.rows.size());
        VERIFY_NEAR(static_cast<double>(rows.list(rows.mostTelling).size()),
                    found.own * static_cast<double>(found.rows.size()), 1e-6);
    }

    void saysWhereOneRuleIsWorseThanAnother() {
        const WeakSpots spots;
        spots.lock();
        const FolderContents before = spots.contents();
        VERIFY_CONTAINS(sweep::findingsInWords(spots.find("b", "CURRENT")), "b is worse where room is 3: ");
        QCOMPARE(joined(slicesInWords(spots.find("CURRENT", "b"))), "codec is gsm and seconds is under 4");
        Job job;
        const std::string brief = sweep::briefForTerminal(sweep::briefOf(*spots.locked, "b", job));
        VERIFY_CONTAINS(brief, "it is worse where room is 3");
        const Json printed = Json::parse(runCli({"slices", spots.study(), "b", "--population", "dev", "--json"}).out);
        QCOMPARE(printed["slices"][0]["where"].dump(), R"({"room":"3"})");
        QCOMPARE(printed["slices"][0]["value"].get<std::string>(), "p_fa");
        QVERIFY(spots.contents() == before);
    }

    void showsALongValueShortAndGivesItWholeInJson() {
        const std::string transcript = "Please call Stella.\nAsk her to bring these things with her from the store: "
                                       "six spoons of fresh snow peas, and a café crème";
        sweep::Findings findings;
        findings.found.emplace_back().where.emplace_back().field = "said";
        findings.found[0].where[0].text = transcript;
        QCOMPARE(sweep::tableOfFindings(findings).lines[1][0],
                 "said is Please call Stella. Ask her to bring the…nd a café crème");
        QCOMPARE(sweep::toJson(findings)["slices"][0]["where"]["said"].get<std::string>(), transcript);
    }

    void saysWhatWouldHaveShownWhereNothingDoes() {
        const Scratch scratch;
        PlantedErrors({.rows = 6000, .fields = 4, .speakers = 60}).writeStudy(scratch);
        runCli({"run", scratch / "study"});
        const CliResult printed = runCli({"slices", scratch / "study", "CURRENT"});
        VERIFY_CONTAINS(printed.out,
                        "Nothing stands out. A slice would most likely have shown if it were 60 rows with");
        VERIFY_CONTAINS(printed.out, "Rows of one speaker may fail together");
    }

    void neverSearchesHeldBackOrUnlabelledRows() {
        for (const bool isHeldBack : {true, false}) {
            WeakSpots spots;
            Json& populations = spots.plan["populations"];
            populations["secret"] = {{"rows", "key.csv"}, {"where", {{"set", "late"}}}};
            if (isHeldBack) {
                populations["secret"]["role"] = "held_back";
                spots.plan["gates"]["sure"]["rules"]["gain"] = "delta.secret.even > 0";
                spots.plan["decision"]["confirm"] = Names{"sure"};
            } else {
                populations["secret"]["labelled"] = false;
                populations["all"] = {{"rows", "key.csv"}, {"where", {{"set", "late"}}}};
            }
            spots.lock();
            VERIFY_REFUSES(spots.find("CURRENT", "", "secret"), isHeldBack ? "never shown" : "secret");
            const sweep::Findings findings = spots.find("CURRENT", "", isHeldBack ? "dev" : "all");
            QCOMPARE(findings.searched.at(0).rows + findings.searched.at(1).rows, isHeldBack ? 5000 : 0);
            QCOMPARE(findings.found.size(), isHeldBack ? 1 : 0);
        }
    }

    void refusesWhatIsNoQuestion() {
        WeakSpots spots;
        spots.plan["populations"]["dev"]["slices"] = {{"room", "both"}};
        spots.lock();
        VERIFY_REFUSES(spots.find("b", "b"), "worse than itself");
        VERIFY_REFUSES(spots.find("nobody"), "no values");
        VERIFY_REFUSES(spots.find("b", "", "dev[room=3]"), "is a slice");
        VERIFY_CONTAINS(runCli({"slices", spots.study(), "b", "--metric", "even"}).err, "no metrics");
    }

    void searchesItemsByTheirMetric() {
        WeakSpots spots;
        spots.plan = Json::parse(R"({
          "format": 1, "kind": "sweep", "data": "../data", "metrics": {"credit": {"mean": "other_detector", "better": "higher"}},
          "populations": {"dev": {"rows": "key.csv", "where": {"set": "late"}}}, "columns": {"a": "key.csv", "b": "key.csv"},
          "current": {"column": "a"}, "candidates": {"b": {"column": "b"}}})");
        spots.lock();
        QCOMPARE(sweep::findingsInWords(spots.find("CURRENT")),
                 "CURRENT fails most where room is 1: mean credit 0.25, against 0.75 elsewhere.");
    }

    void doesNotTakeLongClipsForBadOnes() {
        WeakSpots spots;
        Random random(2);
        std::string key = "id,said,length,room\n";
        std::string heard = "id,heard\n";
        for (int row = 0; row < 1200; ++row) {
            const std::uint32_t room = random.below(4);
            std::string said;
            heard += fmt::format("c{},", row);
            for (int word = 0; word < (row % 2 == 0 ? 4 : 30); ++word) {
                said += fmt::format("w{} ", row + word);
                heard += random.uniform() < (room == 2 ? 0.2 : 0.1) ? "what " : fmt::format("w{} ", row + word);
            }
            key += fmt::format("c{},{},{},{}\n", row, said, row % 2 == 0 ? "short" : "long", room);
            heard += '\n';
        }
        spots.write("data/key.csv", key);
        spots.write("data/b.csv", heard);
        spots.plan = Json::parse(R"({
          "format": 1, "kind": "sweep", "data": "../data", "fields": {"label": "said"}, "metrics": {"wer": {"wer": "heard"}},
          "populations": {"dev": {"rows": "key.csv", "slices": ["room"]}}, "columns": {"a": "b.csv", "b": "b.csv"},
          "current": {"column": "a"}, "candidates": {"b": {"column": "b"}}})");
        spots.lock();
        const sweep::Findings findings = spots.find("CURRENT");
        QCOMPARE(joined(slicesInWords(findings)), "room is 2");
        VERIFY_NEAR(findings.found[0].own, valueOf(spots.locked->report(), "CURRENT", "dev[room=2].wer"), 1e-4);
        VERIFY_NEAR(findings.found[0].standardError, std::sqrt(0.2 * 0.8 / (300 * 17)), 0.001);
        VERIFY_CONTAINS(sweep::findingsInWords(findings), "room is 2: wer 0.");
    }

    void takesNumberedClassesOneByOneAndSaysWhenItStops() {
        WeakSpots spots;
        std::string key = "id,label,said\n";
        for (int row = 0; row < 4000; ++row) {
            key += fmt::format("c{},{},{}\n", row, row % 100, row % 100 >= 80 || row % 23 == 0 ? 100 : row % 100);
        }
        spots.write("data/key.csv", key);
        spots.plan = Json::parse(R"({
          "format": 1, "kind": "sweep", "data": "../data", "metrics": {"top1": {"accuracy": "said"}},
          "populations": {"dev": {"rows": "key.csv"}}, "columns": {"a": "key.csv", "b": "key.csv"},
          "current": {"column": "a"}, "candidates": {"b": {"column": "b"}}})");
        spots.lock();
        const sweep::Findings findings = spots.find("CURRENT");
        QCOMPARE(findings.found.at(0).rows.size(), 40U);
        VERIFY_CONTAINS(sweep::searchInWords(findings), "only the strongest");
    }

    void promisesNoSliceWhereThereIsNoField() {
        const WeakSpots spots;
        std::string key = "id,label,set,a\n";
        std::string scores = "id,score\n";
        for (int row = 0; row < 2000; ++row) {
            key += fmt::format("c{},{},early,{}\n", row, row % 2, (row % 2 == 1) == (row % 11 != 0) ? 1 : -1);
            scores += fmt::format("c{},{}\n", row, (row % 2 == 1) == (row % 11 != 1) ? 1 : -1);
        }
        spots.write("data/key.csv", key);
        spots.write("data/b.csv", scores);
        spots.lock();
        QCOMPARE(sweep::findingsInWords(spots.find("b", "CURRENT")), "The key has no field to slice these rows by.");
    }

    void keepsGuardsApartWhoseNamesAreAlike() {
        const WeakSpots spots;
        spots.lock();
        spots.write("found.json", R"({"population": "dev", "slices": [
          {"terms": {"codec": "c++"}, "value": "p_miss"}, {"terms": {"codec": "c--"}, "value": "p_miss"},
          {"terms": {"codec": "c--"}, "value": "p_miss"}, {"terms": {"seconds": {"from": -3}}, "value": "p_fa"}]})");
        const CliResult made =
            runCli({"new", spots / "next", "--from", spots.study(), "--guard", spots / "found.json"});
        QVERIFY2(made.status == 0, made.err.c_str());
        const Json rules = planDocument(spots.read("next/plan.json")).json().at("gates").at("gain").at("rules");
        QCOMPARE(rules.size(), 4U);
        VERIFY_CONTAINS(rules.dump(), "seconds_minus_3_or_more");
    }

    void guardsAFindingInTheNextStudy() {
        const WeakSpots spots;
        spots.lock();
        for (const auto& [row, verdict, next] :
             {std::tuple("b", Verdict::Fail, "rooms"), {"CURRENT", Verdict::Pass, "codecs"}}) {
            spots.write("found.json", runCli({"slices", spots.study(), row, "--json"}).out);
            const CliResult made =
                runCli({"new", spots / next, "--from", spots.study(), "--guard", spots / "found.json"});
            QVERIFY2(made.status == 0, made.err.c_str());
            runCli({"freeze", spots / next, "--by", "Owner"});
            const CliResult ran = runCli({"run", spots / next});
            QVERIFY2(ran.status == 0, ran.err.c_str());
            const Report report = Study(spots / next).lockedReport();
            QVERIFY(rowOf(report, "b").verdict == verdict);
            const std::string slice = verdict == Verdict::Fail ? "room_3" : "codec_gsm_seconds_under_4";
            QCOMPARE(valueOf(report, "b", fmt::format("dev[{}=yes].rows", slice)),
                     spots.json("found.json")["slices"][0]["rows"].get<double>());
        }
        spots.write("found.json", "{}");
        VERIFY_CONTAINS(runCli({"new", spots / "other", "--from", spots.study(), "--guard", spots / "found.json"}).err,
                        "must hold what");
    }

    void refusesTermsThatCannotHold() {
        for (const auto& [where, fault] : {std::pair("{}", "name a field"),
                                           {R"({"seconds": {"from": 2, "under": 2}})", "the lower"},
                                           {R"({"codec": {"from": 2}})", "is no number"}}) {
            WeakSpots spots;
            spots.plan["populations"]["dev"]["rows"] = {{"file", "key.csv"},
                                                        {"derive", {{"weak", {{"where", Json::parse(where)}}}}}};
            VERIFY_REFUSES(spots.lock(), fault);
        }
    }

    void findsTheKnownWeakSpotsOfPublishedDetectors() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("published-eer") || !scratch.copyReferenceStudy("text-detectors")) {
            QSKIP("The reference studies are absent.");
        }
        const auto strongestIn = [&](const std::string& name, const std::string& row) {
            const std::string file = fmt::format("studies/{}/plan.json", name);
            Json plan = planDocument(scratch.read(file)).json();
            plan["populations"].front().erase("slices");
            plan["gates"].back()["rules"].erase(plan["gates"].back()["rules"].contains("gain") ? "no-source-worse"
                                                                                               : "no-attack-worse");
            scratch.write(file, plan.dump());
            const Path study = scratch / ("studies/" + name);
            runCli({"freeze", study, "--by", "Owner"});
            runCli({"run", study});
            return Json::parse(runCli({"slices", study, row, "--json"}).out)["slices"].dump();
        };
        VERIFY_CONTAINS(strongestIn("published-eer", "oc_softmax"), R"([{"where":{"attack":"A17"})");
        VERIFY_CONTAINS(strongestIn("text-detectors", "CURRENT"), R"({"source":"TOEFL_real_91"})");
    }
};

GATEHOUSE_TEST(FindingsTest)

} // namespace gatehouse::test

#include "FindingsTest.moc"
