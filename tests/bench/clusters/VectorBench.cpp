#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/Scratch.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {
namespace {

/// Twelve words each: half from the text's topic, and half from a vocabulary in which few are common.
std::string inventedQueries(std::size_t count) {
    Random random(1);
    std::string lines;
    for (std::size_t item = 0; item < count; ++item) {
        const std::uint32_t topic = random.below(static_cast<std::uint32_t>(count / 130));
        std::string text;
        for (int word = 0; word < 12; ++word, text += ' ') {
            Random letters(word % 2 == 0 ? 100'000 + 12 * topic + random.below(12)
                                         : random.below(1 + random.below(5000)));
            for (std::uint32_t left = 3 + letters.below(6); left > 0; --left) {
                text += static_cast<char>('a' + letters.below(26));
            }
        }
        lines += compactJson({{"id", std::to_string(item)}, {"text", text}}) + "\n";
    }
    return lines;
}

struct QueryStudy : Scratch {
    explicit QueryStudy(const std::string& lines) {
        write("study/queries.jsonl", lines);
        write("study/plan.json", R"({"format": 1, "kind": "clusters", "items": "queries.jsonl",
            "vectors": {"file": "vectors.npy", "model": "built-in"}, "sets": {"all": {"kmeans": 77}}})");
    }

    double embedMs(int runs) const {
        return cliMs({"embed", path() / "study"}, runs, [&] { std::filesystem::remove(path() / "study/vectors.npy"); });
    }
    double mapMs(int runs) const { return cliMs({"map", path() / "study", "--to", path() / "map.csv"}, runs); }
};

} // namespace

class VectorBench : public QObject {
    Q_OBJECT

private slots:
    void besidePeers() {
        const Path real = referenceFolder() / "data/intents";
        const bool isReal = std::filesystem::exists(real);
        const QueryStudy study(isReal ? readFile(real / "queries.jsonl").toStdString() : inventedQueries(10'003));
        const double embedMs = study.embedMs(5);
        printFigure("embed with the built-in model, 10,003 texts", embedMs);
        printRatio(timePeers({"embed", study / "study/queries.jsonl"}), "scikit-learn", embedMs, 2);
        if (isReal) {
            study.write("study/vectors.npy", viewOf(readFile(real / "vectors.npy")));
        }
        const double mapMs = study.mapMs(3);
        printFigure(isReal ? "map, 10,003 x 512" : "map, 10,003 x 256", mapMs);
        printRatio(timePeers({"map", study / "study/vectors.npy"}), "umap-learn", mapMs, 2);
    }

    void aHundredThousandTexts() {
        const QueryStudy study(inventedQueries(100'000));
        printFigure("embed with the built-in model, 100,000 texts", study.embedMs(1));
        printFigure("map, 100,000 x 256", study.mapMs(1), 60'000);
    }
};

GATEHOUSE_TEST(VectorBench)

} // namespace gatehouse::test

#include "VectorBench.moc"
