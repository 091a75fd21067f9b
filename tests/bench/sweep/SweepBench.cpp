#include "core/io/Sha256.h"
#include "core/io/StringIndex.h"
#include "core/io/TableReader.h"
#include "core/stats/Bootstrap.h"
#include "tests/bench/sweep/LargeSweep.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/Stopwatch.h"

#include <iostream>
#include <numeric>

namespace gatehouse::test {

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
                        .minCosts[0];
        });
        printFigure("speaker bootstrap, 71,237 trials x 10,000 replicates", ours);
        const Json peers = timePeers({"bootstrap", sweep.files()[0], sweep.files()[1], "10000"});
        printRatio(peers, "numba", ours, 10);
        if (!peers.is_null()) {
            VERIFY_NEAR(std::reduce(costs.begin(), costs.end()) / 10'000, peers.at("mean_cost").get<double>(), 5e-4);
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
            printRatio(timePeers(arguments), "polars", ours, 1);
            std::cout << "MEMORY  " << fixed(cliPeakMegabytes({"run", sweep.study()}), 0) << " MB (target 600)\n";
        }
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
            time({"ratify", sweep.study(), "--candidate", pick, "--by", "Bench", "--report-sha256",
                  sha256(sweep.read("study/report.json"))},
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
