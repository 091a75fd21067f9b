#include "core/data/PlanBasics.h"
#include "core/io/Sha256.h"
#include "core/io/StringIndex.h"
#include "core/io/TableReader.h"
#include "core/stats/Bootstrap.h"
#include "core/stats/Random.h"
#include "tests/bench/sweep/LargeSweep.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/PlantedErrors.h"
#include "tests/support/Simulation.h"
#include "tests/support/Stopwatch.h"

#include <iostream>
#include <numeric>

namespace gatehouse::test {

namespace {

double firstRunMs(const LargeSweep& sweep, const Json& plan) {
    return cliMs({"run", sweep.study()}, 3, [&] {
        std::filesystem::remove_all(sweep.study());
        sweep.write("study/plan.json", plan.dump());
        runCli({"freeze", sweep.study(), "--by", "Bench"});
    });
}

} // namespace

class SweepBench : public QObject {
    Q_OBJECT

private slots:
    void bootstrap() {
        const LargeSweep sweep(71'237);
        TableReader key(readFile(sweep.files()[0]), "key", {});
        TableReader file(readFile(sweep.files()[1]), "scores", {});
        std::vector<double> scores;
        std::vector<std::uint8_t> positive;
        StringIndex speakers;
        Indexes speakerOfRow;
        while (key.next() && file.next()) {
            scores.push_back(file.number(1).value());
            positive.push_back(key.cell(1) == "spoof" ? 1 : 0);
            speakerOfRow.push_back(speakers.add(key.cell(4)));
        }
        Job job;
        std::vector<double> costs;
        const double ours = medianMs(9, [&] {
            const Trials trials = sortedTrials(scores, positive);
            costs = gatehouse::bootstrap(trials, {groupsOf(trials, speakerOfRow), {10'000, 0}},
                                         std::vector<Cost>{{"asv5", 0.05, 1, 10}}, job)
                        .cells[0];
        });
        printFigure("speaker bootstrap, 71,237 trials x 10,000 replicates", ours);
        const Json peers = timePeers({"bootstrap", sweep.files()[0], sweep.files()[1], "10000"});
        printRatio(peers, "numba", ours, 10);
        if (!peers.is_null()) {
            VERIFY_NEAR(std::reduce(costs.begin(), costs.end()) / 10'000, peers.at("mean_cost").get<double>(), 5e-4);
        }
    }

    void models() {
        const Scratch scratch;
        Json plan = Json::parse(R"({
          "format": 1, "kind": "sweep", "data": "..", "metrics": {"accuracy": {"mean": "correct", "better": "higher"}},
          "populations": {"test": {"rows": "m0.csv"}}, "current": {"column": "m0"}, "decision": {"best": "test.accuracy"},
          "gates": {"gate": {"rules": {"sure": "delta.test.accuracy.p5 > 0", "luck": "delta.test.accuracy.luck <= 0.05"}}}})");
        Names peer{"paired", "2000"};
        Random random(1);
        for (int model = 0; model <= 20; ++model) {
            const std::string name = fmt::format("m{}", model);
            std::string table = "id,correct\n";
            for (int item = 0; item < 50'000; ++item) {
                table += fmt::format("item-{},{:d}\n", item, random.uniform() < 0.7);
            }
            scratch.write(name + ".csv", table);
            peer.push_back(scratch / (name + ".csv"));
            plan["columns"][name] = name + ".csv";
            plan["candidates"][name] = {{"column", name}, {"gates", {"gate"}}};
        }
        plan["candidates"].erase("m0");
        const double ours = cliMs({"run", scratch / "study"}, 7, [&] {
            std::filesystem::remove_all(scratch / "study");
            scratch.write("study/plan.json", plan.dump());
            runCli({"freeze", scratch / "study", "--by", "Bench"});
        });
        printFigure("run with intervals and luck, 21 models x 50,000 items", ours);
        printRatio(timePeers(peer), "polars and NumPy", ours, 2);
    }

    void slices() {
        for (const ErrorScenario& scenario :
             {ErrorScenario{.planted = 2}, {.planted = 2, .speakers = 60}, {.rows = 1'000'000, .planted = 2}}) {
            const Scratch scratch;
            PlantedErrors(scenario).writeStudy(scratch);
            runCli({"run", scratch / "study"});
            const double ours = cliMs({"slices", scratch / "study", "CURRENT"});
            printFigure(fmt::format("slices, {} x 10 fields, {}", counted(scenario.rows, "row"),
                                    counted(scenario.speakers, "speaker")),
                        ours);
            if (scenario.speakers == 0 && scenario.rows == 100'000) {
                printRatio(timePeers({"slices", scratch / "errors.csv"}), "NumPy", ours, 5);
            }
        }
    }

    void neighbours() {
        const Scratch scratch;
        const Path first = scratch / "weeks/0";
        runCli({"example", "sweep", first});
        Json plan = planDocument(scratch.read("weeks/0/plan.json")).json();
        const std::string scores = scratch.read("weeks/0/data/scores/selfsup.csv");
        // Each week has a new export and a new blend, on the same rows.
        const auto prepare = [&](const std::string& folder, std::uint64_t week) {
            std::filesystem::remove_all(scratch / folder);
            Random random(week);
            std::string retrained = "id,score\n";
            for (TableReader table(QByteArray::fromStdString(scores), "scores", {}); table.next();) {
                retrained += fmt::format("{},{:.5f}\n", table.cell(0),
                                         table.number(table.require("score")).value() + 0.2 * random.bell());
            }
            const Path data = (first / "data").lexically_relative(scratch / folder);
            scratch.write(fmt::format("weeks/0/data/{}.csv", week), retrained);
            plan["data"] = data.string();
            plan["title"] = folder;
            plan["columns"]["selfsup"] = fmt::format("{}.csv", week);
            plan["candidates"]["add prosody"]["blend"]["prosody"] = 0.1 + 0.001 * static_cast<double>(week);
            scratch.write(folder + "/plan.json", plan.dump());
            runCli({"freeze", scratch / folder, "--by", "Bench"});
        };
        constexpr std::uint64_t weeks = 200;
        for (std::uint64_t week = 1; week <= weeks; ++week) {
            prepare(fmt::format("weeks/{}", week), week);
            QCOMPARE(runCli({"run", scratch / fmt::format("weeks/{}", week)}).status, 0);
        }
        const auto runMs = [&](const std::string& folder) {
            return cliMs({"run", scratch / folder}, 11, [&] { prepare(folder, weeks + 1); });
        };
        const double alone = runMs("alone/next");
        printFigure("the example's first run, alone", alone);
        printFigure("what 200 neighbours add", runMs("weeks/next") - alone, 100);
        printFigure("history of 200 studies", cliMs({"history", scratch / "weeks"}, 5));
    }

    void luck() {
        const Scratch scratch;
        const Scenario scenario{.rivals = 20, .rows = 70'000, .speakers = 67};
        scratch.write("all.csv", simulatedTable(scenario));
        Json plan = Json::parse(R"({
          "format": 1, "kind": "sweep", "data": "..", "classes": {"positive": "spoof", "negative": "bonafide"},
          "costs": {"asv5": {"prior": 0.05, "false_alarm": 1, "miss": 10}}, "bootstrap": {"replicates": 2000},
          "populations": {"all": {"role": "fit", "rows": "all.csv", "resample": "speaker"}},
          "current": {"column": "d0"}, "decision": {"best": "all.asv5"}})");
        for (std::size_t d = 0; d <= scenario.rivals; ++d) {
            const std::string name = fmt::format("d{}", d);
            plan["columns"][name] = {{"file", "all.csv"}, {"score", name}};
            plan["candidates"][name] = {{"column", name}, {"gates", {"gate"}}};
        }
        plan["candidates"].erase("d0");
        const auto runMs = [&](const std::string& rule) {
            plan["gates"]["gate"]["rules"]["rule"] = rule;
            return cliMs({"run", scratch / "study"}, 7, [&] {
                std::filesystem::remove_all(scratch / "study");
                scratch.write("study/plan.json", plan.dump());
                runCli({"freeze", scratch / "study", "--by", "Bench"});
            });
        };
        const double without = runMs("delta.all.asv5 >= 0.01");
        const double added = runMs("delta.all.asv5.luck <= 0.05") - without;
        printFigure("run without luck, 20 rivals x 70,000 rows", without);
        printFigure("what luck adds, 2,000 trials", added);
        const Json peers = timePeers({"swaps", scratch / "all.csv", "2000"});
        printRatio(peers, "numba", added, 2);
        if (!peers.is_null()) {
            const Json values = scratch.json("study/report.json").at("rows").at("d1").at("values");
            VERIFY_NEAR(values.at("delta.all.asv5.luck").get<double>(), peers.at("first_luck").get<double>(), 0.06);
        }
    }

    void millionRows() {
        for (const bool inKeyOrder : {true, false}) {
            const LargeSweep sweep(1'000'000, inKeyOrder);
            const double ours = cliMs({"run", sweep.study()}, 7, [&] { sweep.reset(); });
            printFigure(std::string("run, 1,000,000 rows x 4 columns, ") +
                            (inKeyOrder ? "in the key's order" : "shuffled"),
                        ours);
            Names arguments = sweep.files();
            arguments.insert(arguments.begin(), "join");
            printRatio(timePeers(arguments), "polars", ours, 2);
            sweep.reset();
            std::cout << "MEMORY  " << fixed(cliPeakMegabytes({"run", sweep.study()}), 0) << " MB (target 600)\n";
        }
    }

    void manyCandidates() {
        const LargeSweep sweep(25'000);
        Json plan = sweep.json("frozen/plan.json");
        plan["populations"]["holdout"]["resample"] = "speaker";
        plan["gates"]["gain"]["rules"]["better"] = "delta.holdout.brief.p5 > 0";
        for (int i = 1; i <= 3000; ++i) {
            const double weight = i / 10'000.0;
            appendMember(
                plan["candidates"], fmt::format("blend {}", i),
                {{"blend", {{"a", 0.5 - weight}, {"b", 0.25}, {"c", 0.25}, {"d", weight}}}, {"gates", {"gain"}}});
        }
        printFigure("run, 3,000 candidates with a bootstrap", firstRunMs(sweep, plan), 5000);
        printFigure("the same, when nothing has changed", cliMs({"run", sweep.study()}, 3));
    }

    void manyPopulations() {
        const LargeSweep sweep(250'000);
        Json plan = sweep.json("frozen/plan.json");
        printFigure("run, 250,000 rows, 2 populations", firstRunMs(sweep, plan));
        for (int i = 0; i < 67 * 5; ++i) {
            plan["populations"][fmt::format("part{}", i)] = {{"rows", "key.csv"},
                                                             {"where",
                                                              {{"speaker", fmt::format("LA_{}", i / 5)},
                                                               {"attack", {"-", fmt::format("A{}", i % 5)}},
                                                               {"fold", {"3", "4"}}}}};
        }
        printFigure("with 335 more from the same key", firstRunMs(sweep, plan));
    }

    void strictGate() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("strict-gate")) {
            QSKIP("The reference studies are not beside the project.");
        }
        const Path study = scratch / "studies/strict-gate";
        const auto startAfresh = [&] {
            for (const char* name : {"ledger.jsonl", "report.json", "kept"}) {
                std::filesystem::remove_all(study / name);
            }
            runCli({"freeze", study, "--by", "Bench"});
        };
        printFigure("run, strict-gate, whole process", cliMs({"run", study}, 15, startAfresh), 100);
    }

    void everyCommand() {
        for (const std::uint32_t rows : {25'000, 250'000, 2'500'000}) {
            const LargeSweep sweep(rows);
            const auto time = [&](const Names& line, const std::function<void()>& prepare = {}) {
                printFigure(line[0] + (line[0] == "export" ? " " + std::string(baseName(line.back())) : "") + ", " +
                                counted(rows, "row"),
                            cliMs(line, 3, prepare));
            };
            time({"check", sweep.study()});
            time({"run", sweep.study()}, [&] { sweep.reset(); });
            time({"verify", sweep.study()});
            time({"export", sweep.study(), "--to", sweep / "all.csv"});
            time({"export", sweep.study(), "--to", sweep / "all.zip"});
            const std::string pick = sweep.json("study/report.json").at("decision").at("pick");
            time({"ratify", sweep.study(), "--candidate", pick, "--by", "Bench", "--reason", "timing",
                  "--report-sha256", sha256(sweep.read("study/report.json"))},
                 [&] {
                     sweep.reset();
                     runCli({"run", sweep.study()});
                 });
        }
    }
};

GATEHOUSE_TEST(SweepBench)

} // namespace gatehouse::test

#include "SweepBench.moc"
