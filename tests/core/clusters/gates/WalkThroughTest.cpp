#include "core/clusters/models/Judge.h"
#include "core/clusters/tuning/Tune.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

/// The steps of docs/tuning.md. `numbers` fills in what depends on the corpus.
void walkThrough(const ClusterStudy& study, const std::map<std::string, std::string>& numbers) {
    const auto amend = [&](std::string patch) {
        for (const auto& [name, number] : numbers) {
            patch = replacedAll(patch, name, number);
        }
        study.amend(patch);
        study.lock();
    };
    Job job;
    study.amend(
        R"({"sets": null, "gates": null, "gate": null, "rounds": null, "review": null, "null": {"draws": 20}})");
    amend(
        R"({"sets": {"partition": {"kmeans": $K, "seed": 1}, "dev": {"from": "partition", "sample": 60}}, "rounds": {"develop": {"sets": ["dev"]}},
        "tuning": {"tuned": {"rounds": ["develop"], "objective": {"maximise": "precision2", "recall2": $RECALL},
                             "terms": [{"signal": "S1", "direction": ">="}, {"signal": "MMIN", "direction": ">=", "optional": true}]}}})");
    study.labelRound("develop");
    clusters::tune(study.study(), "tuned", job);
    clusters::proposeGate(study.study(), "tuned", 0);
    amend(R"({"gate": "tuned", "sets": {"fresh": {"kmeans": $K, "seed": 2}, "held": {"from": "fresh", "sample": 60}},
        "rounds": {"test": {"sets": ["held"], "success": {"rules": {"precise": "held.tuned.precision1 >= 0.8"}}}}})");
    study.labelRound("test");

    Json methods;
    for (const std::string method : {"M1", "M2", "M3"}) {
        methods[method]["rules"] = {{"clusters", method + ".all.accepted >= 2 * B.all.accepted"},
                                    {"situations", method + ".all.situations >= 2 * B.all.situations"},
                                    {"precise", method + ".all.precision1 >= 0.8"}};
    }
    amend(
        R"({"stability": [{"kmeans": $FINE, "seed": 11}, {"kmeans": $FINE, "seed": 12}, {"kmeans": $FINE, "seed": 13}],
        "sets": {"base": {"kmeans": $K, "seed": 3}, "agreed": {"consensus": $FINE}, "pruned": {"from": "base", "prune": "tuned", "floor": $FLOOR},
                 "B": {"from": "base", "accept": "tuned"}, "M1": {"from": "base", "recluster": "tuned", "mean_size": $MEAN},
                 "M2": {"from": "agreed", "accept": "tuned"}, "M3": {"from": "pruned", "grow": "tuned", "cap": $CAP}},
        "rounds": {"methods": {"sets": ["B", "M1", "M2", "M3"], "success": )" +
        compactJson(methods) + "}}}");
    study.labelRound("methods");

    amend(R"({"bands": {"small": [5, $SMALL], "large": [$LARGE]},
        "sets": {"last": {"kmeans": $FINE, "seed": 4}, "V": {"from": "last", "sample": 60}, "G": {"from": "V", "grow": "tuned", "cap": $CAP}},
        "rounds": {"sizes": {"sets": ["V", "G"], "success": {"small": {"rules": {"precise": "V[size=small].tuned.precision1 >= 0.8"}},
            "large": {"rules": {"precise": "V[size=large].tuned.precision1 >= 0.8"}}, "grown": {"rules": {"precise": "G.all.precision1 >= 0.8"}}}}}})");
    study.labelRound("sizes");

    FakeOllama server;
    server.answer = [&](const FakeOllama::Request& request) { return truthfulReply(study, request); };
    amend(R"({"judges": {"model": {"endpoint": ")" + server.endpoint() + R"(", "model": "small", "sets": ["dev"]}},
        "gates": {"judged": {"rules": {"fit": "FIT.model >= 0.7"}}},
        "rounds": {"judge": {"labels_from": ["develop", "test"], "success": {"rules": {"precise": "pooled.judged.precision2 >= 0.8"}}}}})");
    clusters::judgeClusters(study.study(), {}, job);
}

/// Each method's verdict, worked out from the clusters that the round lists.
std::string verdictsByCounting(const clusters::RoundResult& result) {
    std::map<std::string, std::vector<const clusters::Entry*>> bySet;
    for (const clusters::Entry& entry : result.entries) {
        if (entry.spent.size() < result.gates.size()) {
            bySet[entry.set].push_back(&entry);
        }
    }
    const auto situations = [&](const std::string& set) {
        std::set<std::string> names{""};
        std::ranges::transform(bySet[set], std::inserter(names, names.end()),
                               [](const auto* entry) { return entry->given.name; });
        return names.size() - 1;
    };
    Names verdicts;
    for (const std::string method : {"M1", "M2", "M3"}) {
        const std::size_t positives =
            std::ranges::count_if(bySet[method], [](const auto* entry) { return entry->given.label > 0; });
        const bool passes = bySet[method].size() >= 2 * bySet["B"].size() &&
                            situations(method) >= 2 * situations("B") && 5 * positives >= 4 * bySet[method].size();
        verdicts.push_back(method + (passes ? " PASS" : " FAIL"));
    }
    return joined(verdicts);
}

/// On few items, later rounds have twins of earlier ones' clusters, so their verdicts may be post hoc.
std::string bareVerdicts(const clusters::RoundResult& result) {
    return replacedAll(verdictsInWords(result), " (post hoc)", "");
}

void checkTheOutcome(const ClusterStudy& study) {
    qInfo("%s", study.report().headline.c_str());
    QCOMPARE(verdictsInWords(study.result("test")), "PASS");
    QCOMPARE(bareVerdicts(study.result("methods")), verdictsByCounting(study.result("methods")));
    QCOMPARE(study.value("methods", "M1.all.overlap"), 0);
    QVERIFY(study.value("methods", "M1.all.coverage") > study.value("methods", "B.all.coverage"));
    QVERIFY(study.value("methods", "M3.all.gate_stopped") > 0);
    // Growing keeps generated situations pure, and dilutes real intents: the round must say which happened.
    const bool grownArePrecise =
        study.value("sizes", "G.all.positives1") >= 0.8 * study.value("sizes", "G.all.accepted");
    QCOMPARE(bareVerdicts(study.result("sizes")),
             std::string("small PASS, large PASS, grown ") + (grownArePrecise ? "PASS" : "FAIL"));
    QCOMPARE(verdictsInWords(study.result("judge")), "PASS (post hoc)");
    QCOMPARE(study.verified(), "");
}

} // namespace

class WalkThroughTest : public QObject {
    Q_OBJECT

private slots:
    void onGeneratedScenes() {
        const SmallClusters small({.situations = 36, .loose = 60, .length = 16});
        walkThrough(small, {{"$K", "22"},
                            {"$RECALL", "0.8"},
                            {"$FINE", "42"},
                            {"$MEAN", "9"},
                            {"$FLOOR", "5"},
                            {"$CAP", "14"},
                            {"$SMALL", "8"},
                            {"$LARGE", "9"}});
        checkTheOutcome(small);
        VERIFY_CONTAINS(verdictsInWords(small.result("methods")), "M1 PASS");
    }

    void onRealSupportQueries() {
        const IntentStudy intents;
        if (!intents.isPresent() || qEnvironmentVariableIsEmpty("GATEHOUSE_LONG_TESTS")) {
            QSKIP("It needs the reference studies, and GATEHOUSE_LONG_TESTS=1.");
        }
        walkThrough(intents, {{"$K", "120"},
                              {"$RECALL", "0.5"},
                              {"$FINE", "400"},
                              {"$MEAN", "25"},
                              {"$FLOOR", "10"},
                              {"$CAP", "100"},
                              {"$SMALL", "24"},
                              {"$LARGE", "25"}});
        checkTheOutcome(intents);
    }
};

GATEHOUSE_TEST(WalkThroughTest)

} // namespace gatehouse::test

#include "WalkThroughTest.moc"
