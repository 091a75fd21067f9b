#include "core/clusters/tuning/Search.h"
#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/Spaces.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {
namespace {

/// Unit vectors around many centres that overlap, as sentence embeddings do.
Matrix embeddings(std::size_t rows, std::size_t length, std::size_t centres) {
    Random random(rows);
    Matrix around(centres + 1, length);
    for (std::size_t centre = 0; centre <= centres; ++centre) {
        std::ranges::generate(around.edit(centre), [&] { return static_cast<float>(random.bell()); });
    }
    Matrix raw(rows, length);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t other = random.below(centres);
        for (std::size_t at = 0; at < length; ++at) {
            const double noise = 2.5 * (random.uniform() - 0.5);
            raw.edit(row)[at] =
                static_cast<float>(around.row(centres)[at] + around.row(row % std::max<std::size_t>(centres, 1))[at] +
                                   0.7 * around.row(other)[at] + noise);
        }
    }
    return parseUnitVectors(QByteArray::fromStdString(npyOf(raw)), "");
}

/// A hundred items to a cluster and ten to a story, with twelve noisy stability runs and 250 labels made elsewhere.
struct LargeClusters : ClusterStudy {
    explicit LargeClusters(std::size_t items) : ClusterStudy("study") {
        const std::size_t clusterCount = items / 100;
        Random random(1);
        std::string lines = "id,story,text\n";
        std::string partitions = "id,main";
        Json runs = Json::array();
        for (int run = 0; run < 12; ++run) {
            partitions += ",run" + std::to_string(run);
            runs.push_back({{"file", "partitions.csv"}, {"field", "run" + std::to_string(run)}});
        }
        for (std::size_t item = 0; item < items; ++item) {
            std::string text;
            for (int word = 0; word < 22; ++word, text += ' ') {
                for (std::uint32_t number = 700 + random.below(1 + random.below(20'000)); number > 0; number /= 26) {
                    text += static_cast<char>('a' + number % 26);
                }
            }
            lines += "s" + std::to_string(item) + ",t" + std::to_string(random.below(items / 10)) + "," + text + "\n";
            situationOfText[std::string(trimmed(text))] = "want " + std::to_string(item % clusterCount);
            // Strays go to the early clusters, so that sizes range widely.
            partitions += "\ns" + std::to_string(item) + "," +
                          std::to_string(random.below(3) == 0 ? random.below(1 + random.below(clusterCount))
                                                              : item % clusterCount);
            for (int run = 0; run < 12; ++run) {
                partitions += "," + std::to_string((item + random.below(3)) % clusterCount);
            }
        }
        write("study/items.csv", lines);
        write("study/partitions.csv", partitions);
        write("study/vectors.npy", npyOf(embeddings(items, 512, clusterCount)));
        write("study/prose.npy", npyOf(embeddings(items, 512, clusterCount / 2)));
        write("study/plan.json", R"({"format": 1, "kind": "clusters", "items": "items.csv", "vectors": "vectors.npy",
            "prose_vectors": "prose.npy",
            "candidate": ["size >= 5", "stories >= 4", "dominant <= 0.4"], "sets": {"main": {"file": "partitions.csv", "field": "main"}},
            "gates": {"g": {"rules": {"a": "S1 >= 0.45"}}}, "gate": "g", "review": {"set": "main"}})");
        amend(compactJson({{"stability", runs}}));
        runCli({"freeze", study(), "--by", "Owner"});
    }

    /// Returns the step that puts the study back as it is now.
    std::function<void()> checkpoint() const {
        namespace fs = std::filesystem;
        const Path copy = path() / "checkpoint";
        const auto link = [](const Path& from, const Path& to) {
            fs::remove_all(to);
            fs::copy(from, to,
                     fs::copy_options::recursive |
                         fs::copy_options::create_hard_links); // files are replaced, never edited
        };
        link(study(), copy);
        return [=, this] { link(copy, study()); };
    }
};

} // namespace

class ClusterBench : public QObject {
    Q_OBJECT

private slots:
    void kMeans() {
        const Scratch scratch;
        const Path real = referenceFolder() / "data/intents/vectors.npy";
        scratch.write("vectors.npy", std::filesystem::exists(real) ? readFile(real).toStdString()
                                                                   : npyOf(embeddings(10'003, 512, 300)));
        const Matrix vectors = parseUnitVectors(readFile(scratch / "vectors.npy"), "");
        Partition groups;
        const double ms = medianMs(5, [&] {
            Job job;
            groups = kMeansOfRows(vectors, firstIndexes(vectors.rows()), 400, 0, job);
        });
        auto inertia = static_cast<double>(vectors.rows());
        for (const Indexes& group : groups) {
            std::vector<double> sum(vectors.columns());
            std::ranges::for_each(group, [&](std::uint32_t row) { addTo(sum, vectors.row(row)); });
            inertia -= dot(sum, sum) / static_cast<double>(group.size());
        }
        printFigure("k-means, 10,003 x 512, k = 400, to an inertia of " + fixed(inertia, 1), ms);
        const Json peers = timePeers({"kmeans", scratch / "vectors.npy", "400"});
        printRatio(peers, "faiss", ms, 2);
        qInfo("The peers' inertia: %s", compactJson(memberOf(peers, "inertia")).c_str());
    }

    void wholeProcesses_data() {
        QTest::addColumn<int>("items");
        QTest::newRow("usual") << 1000;
        QTest::newRow("a hundred times") << 100'000;
    }

    void wholeProcesses() {
        QFETCH(const int, items);
        const LargeClusters large(items);
        const std::string study = large.study();
        const std::string of = ", " + counted(items, "text") + " x 512";
        const auto frozen = large.checkpoint();
        printFigure("run with all signals" + of, cliMs({"run", study}, 3, frozen), 3000);
        frozen();
        qInfo("run holds %.0f MB; the vectors and prose vectors are %.0f MB", cliPeakMegabytes({"run", study}),
              2 * items * 512 * 4 / 1e6);
        printFigure("review" + of, cliMs({"review", study}, 1));
        Json review = large.json("study/review.json");
        review["reviewer"] = "Owner";
        for (Json& decision : review["decisions"]) {
            decision.update({{"action", "keep"}, {"name", decision["id"]}});
        }
        large.write("study/review.json", review.dump());
        printFigure("apply, keeping every cluster" + of, cliMs({"apply", study}, 3, large.checkpoint()));

        large.amend(R"({"sets": {"some": {"from": "main", "sample": 250}}, "rounds": {"r": {"sets": ["some"]}},
            "tuning": {"t": {"rounds": ["r"], "objective": {"maximise": "precision2", "recall2": 0.7}, "terms": [{"signal": "S1", "direction": ">="},
                {"signal": "Z1", "direction": ">="}, {"signal": "S5", "direction": ">="}, {"signal": "MMIN", "direction": ">="}]}}})");
        large.lock();
        printFigure("sheet" + of,
                    cliMs({"sheet", study, "--round", "r", "--to", large / "sheet.zip"}, 3, large.checkpoint()));
        large.handIn("r", "Ann", large.trueLabels("r"));
        printFigure("unblind" + of, cliMs({"unblind", study, "--round", "r", "--by", "Owner"}, 1));
        printFigure("tune" + of, cliMs({"tune", study, "t"}, 3));
    }

    void consensus() {
        const LargeClusters large(100'000);
        large.amend(
            R"({"sets": {"main": null, "agreed": {"consensus": 1000}}, "review": null, "prose_vectors": null})");
        runCli({"freeze", large.study(), "--by", "Owner", "--reason", "consensus"});
        double megabytes = 0;
        printFigure("run with a consensus of 12 runs, 100,000 texts, k = 1,000",
                    medianMs(1, [&] { megabytes = cliPeakMegabytes({"run", large.study()}); }));
        qInfo("It holds %.0f MB beyond the vectors (target 1,000 MB)", megabytes - 100'000 * 512 * 4 / 1e6);
    }

    void tuner() {
        using Aim = clusters::Objective::Aim;
        for (const auto& [name, strength, positives] :
             {std::tuple{"telling signals", 1.0, 5U}, {"noise", 0.0, 5U}, {"noise, 80% positive", 0.0, 8U}}) {
            Random random(1);
            std::vector<clusters::Example> examples(250);
            for (clusters::Example& example : examples) {
                example.label = random.below(10) < positives ? 1 + static_cast<int>(random.below(2)) : 0;
                for (int term = 0; term < 4; ++term) {
                    example.values.emplace_back(rounded(0.5 * strength * example.label + random.bell(), 6));
                }
            }
            for (const Aim aim : {Aim::MostPositives, Aim::HighestPrecision}) {
                const clusters::TuningSpec search{.terms = std::vector<clusters::TermSpec>(4, {.optional = true}),
                                                  .objective = {aim, 0.85},
                                                  .maxTerms = 4,
                                                  .folds = 5};
                printFigure(std::string("four terms at every midpoint of 250 labels, with the frontier and 5 folds; ") +
                                name + "; " + search.objective.text(),
                            medianMs(5,
                                     [&] {
                                         Job job;
                                         searchAndValidate(search, examples, job);
                                     }),
                            100);
            }
        }
    }
};

GATEHOUSE_TEST(ClusterBench)

} // namespace gatehouse::test

#include "ClusterBench.moc"
