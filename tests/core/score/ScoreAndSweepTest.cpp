#include "core/score/Score.h"
#include "core/stats/Random.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {
namespace {

constexpr const char* planOfOneColumn = R"({
  "format": 1, "kind": "sweep", "decimals": 10, "min_coverage": 0.5,
  "ids": {"strip_prefixes": ["audio/"], "strip_suffixes": [".wav"]},
  "classes": {"positive": "fake", "negative": "real"},
  "costs": {"brief": {"prior": 0.3, "false_alarm": 4, "miss": 1}},
  "populations": {"all": {"role": "fit", "rows": "key",
                          "slices": {"generator": "positive", "source": "negative", "codec": "both"}}},
  "columns": {"s": "scores"}, "current": {"column": "s"}, "candidates": {}, "gates": {}
})";

/// A key and a score file whose order, separators, gaps and spelling of ids depend on the seed.
struct GeneratedFiles : Scratch {
    Random random;
    std::vector<Names> key;
    std::vector<Names> scores;
    Job job;

    explicit GeneratedFiles(std::uint64_t seed) : random(seed) {
        const auto maybe = [&](const char* text) { return std::string(random.below(2) == 0 ? text : ""); };
        const auto oneOfThree = [&](const char* stem) { return stem + std::to_string(random.below(3)); };
        const std::string keyPrefix = maybe("audio/");
        const std::string scorePrefix = maybe("audio/");
        const std::string scoreSuffix = maybe(".wav");
        for (std::uint32_t row = 0, rows = 80 + random.below(600); row < rows; ++row) {
            const bool positive = random.below(2) == 0;
            const std::string id = "clip" + std::to_string(row);
            key.push_back(
                {keyPrefix + id, positive ? "fake" : "real", oneOfThree("g"), oneOfThree("s"), oneOfThree("c")});
            const std::string score = fixed(random.bell() + (positive ? 1.5 : 0), 1);
            const std::uint32_t fate = row < 20 ? 9 : random.below(40);
            if (fate > 0) {
                scores.push_back(
                    {fmt::format("{}{}{}", scorePrefix, id, scoreSuffix), fate == 1 ? maybe("NA") : score});
            }
            if (fate == 2) {
                scores.push_back({"stray" + id, score});
            }
        }
        if (random.below(2) == 0) {
            random.shuffle(scores);
        }
        write(planFile, planOfOneColumn);
    }

    void save(const std::string& name, const Names& header, const std::vector<Names>& rows) {
        const char* const separator = std::array{",", "\t", ";"}.at(random.below(3));
        const char* const newline = random.below(2) == 0 ? "\n" : "\r\n";
        std::string text = joined(header, separator) + newline;
        for (const Names& row : rows) {
            text += joined(row, separator) + newline;
        }
        write(name, text);
    }
    void save() {
        save("key", {"id", "label", "generator", "source", "codec"}, key);
        save("scores", {"id", "score"}, scores);
    }

    score::Scorecard scorecard() {
        return score::scoreFile({.scores = path() / "scores",
                                 .key = path() / "key",
                                 .idFields = {"id"},
                                 .positive = {"fake"},
                                 .cost = "0.3,4,1",
                                 .slices = {"generator=positive", "source=negative", "codec=both"},
                                 .ids = {{"audio/"}, {".wav"}},
                                 .allowMissing = true,
                                 .bootstrap = {0, 0}},
                                job);
    }
    Row swept() {
        freeze(sweep::kind(), path(), "Owner", "", job);
        return run(sweep::kind(), path(), job).report.rows.at(0);
    }
};

} // namespace

class ScoreAndSweepTest : public QObject {
    Q_OBJECT

private slots:
    void giveTheSameValues() {
        for (std::uint64_t seed = 0; seed < 15; ++seed) {
            GeneratedFiles files(seed);
            files.save();
            const score::Scorecard card = files.scorecard();
            const Values values = files.swept().values;
            const auto valueOf = [&](const ValueScope& scope, const char* metric) {
                return values.find({.scope = scope, .metric = metric}).value_or(-1);
            };
            const ValueScope all{"all"};
            QCOMPARE(valueOf(all, "rows"), static_cast<double>(card.pooled.positives + card.pooled.negatives));
            VERIFY_NEAR(valueOf(all, "eer"), card.pooled.equalErrorRate.value, 1e-9);
            VERIFY_NEAR(valueOf(all, "auc"), card.pooled.area.value, 1e-9);
            VERIFY_NEAR(valueOf(all, "brief"), card.pooled.minCost.value, 1e-9);
            QCOMPARE(card.slices.size(), 9U);
            for (const score::Metrics& slice : card.slices) {
                VERIFY_NEAR(valueOf(all.slicedBy(slice.field, slice.value), "brief"), slice.minCost.value, 1e-9);
            }
        }
    }

    void refuseTheSameFaults_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("field");
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* file, int field, const char* cell, const char* message) {
            QTest::addRow("%s %d %s", file, field, cell) << file << field << cell << message;
        };
        add("scores", 0, "", "this row has no id");
        add("scores", 0, "audio/.wav", "this row has no id");
        add("scores", 1, "inf", R"(the score "inf" is not a finite number)");
        add("scores", 1, "high", R"(the score "high" is not a finite number)");
        add("key", 0, "", "this row has no id");
        add("key", 1, "", "this row has no label");
    }
    void refuseTheSameFaults() {
        QFETCH(QString, file);
        QFETCH(int, field);
        QFETCH(QString, cell);
        QFETCH(QString, message);
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            GeneratedFiles files(seed);
            std::vector<Names>& rows = file == "key" ? files.key : files.scores;
            const std::uint32_t row = files.random.below(static_cast<std::uint32_t>(rows.size()));
            rows[row].back() = file == "key" ? rows[row].back() : "0.5"; // a line with no cell at all is skipped
            rows[row].at(static_cast<std::size_t>(field)) = cell.toStdString();
            files.save();
            const std::string expected = fmt::format("{}:{}: {}", file.toStdString(), row + 2, message.toStdString());
            VERIFY_REFUSES(files.scorecard(), expected);
            VERIFY_REFUSES(throw Refusal(files.swept().reason), expected);
        }
    }

    void refuseAnIdWhoseRowsDiffer() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            GeneratedFiles files(seed);
            std::vector<Names>& rows = seed % 2 == 0 ? files.key : files.scores;
            rows.push_back(rows[files.random.below(static_cast<std::uint32_t>(rows.size()))]);
            rows.back()[seed % 2 == 0 ? 2 : 1] = "99";
            files.save();
            VERIFY_REFUSES(files.scorecard(), "appears twice");
            VERIFY_REFUSES(throw Refusal(files.swept().reason), "appears twice");
        }
    }
};

GATEHOUSE_TEST(ScoreAndSweepTest)

} // namespace gatehouse::test

#include "ScoreAndSweepTest.moc"
