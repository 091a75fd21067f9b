#include "core/clusters/models/BuiltIn.h"

#include "core/io/TableReader.h"
#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "core/stats/vectors/Latent.h"
#include "core/stats/vectors/Nearest.h"
#include "core/stats/vectors/Spaces.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

#include <cmath>

namespace gatehouse::test {
namespace {

using DenseRows = std::vector<std::vector<double>>;

SparseRows randomSparse(std::size_t rows, std::uint32_t columns, Random& random) {
    SparseRows sparse{.columns = columns};
    while (sparse.rows() < rows) {
        for (std::uint32_t left = 1 + random.below(5); left > 0; --left) {
            sparse.entries.push_back({random.below(columns), static_cast<float>(0.5 + random.uniform())});
        }
        sparse.edges.push_back(sparse.entries.size());
    }
    return sparse;
}

DenseRows naiveTfIdf(const SparseRows& words, const SparseRows& grams, std::size_t fitted) {
    DenseRows rows(words.rows(), std::vector<double>(grams.columns));
    for (std::size_t text = 0; text < rows.size(); ++text) {
        for (const SparseRows::Entry& word : words.row(text)) {
            for (const SparseRows::Entry& gram : grams.row(word.column)) {
                rows[text][gram.column] += word.value * gram.value;
            }
        }
    }
    for (std::size_t gram = 0; gram < grams.columns; ++gram) {
        const auto holders =
            std::ranges::count_if(std::span(rows).first(fitted), [&](auto& row) { return row[gram] > 0; });
        for (std::vector<double>& row : rows) {
            row[gram] *= 1 + std::log(static_cast<double>(fitted + 1) / static_cast<double>(holders + 1));
        }
    }
    for (std::vector<double>& row : rows) {
        std::ranges::transform(row, row.begin(), [length = std::sqrt(dot(row, row))](double x) { return x / length; });
    }
    return rows;
}

/// Text t draws four words from topic t % 20, and one that no other has.
Names topicalTexts(std::size_t count, const std::string& preamble = "") {
    Random random(count);
    const auto word = [](std::uint64_t seed) {
        std::string letters(6, ' ');
        std::ranges::generate(letters,
                              [from = Random(seed)]() mutable { return static_cast<char>('a' + from.below(26)); });
        return letters + " ";
    };
    Names texts(count, preamble);
    for (std::size_t t = 0; t < count; ++t) {
        for (int i = 0; i < 4; ++i) {
            texts[t] += word(t % 20 * 5 + random.below(5));
        }
        texts[t] += word(1000 + t);
    }
    return texts;
}

/// As scikit-learn's, with the arithmetic mean.
double mutualInformation(const Partition& groups, const Names& truth) {
    const auto total = static_cast<double>(truth.size());
    const auto entropy = [&](const auto& counts) {
        double sum = 0;
        for (const auto& [key, count] : counts) {
            sum -= count / total * std::log(count / total);
        }
        return sum;
    };
    std::map<std::size_t, double> byGroup;
    std::map<std::string, double> byTruth;
    std::map<std::pair<std::size_t, std::string>, double> byBoth;
    for (std::size_t g = 0; g < groups.size(); ++g) {
        for (const std::uint32_t row : groups[g]) {
            ++byGroup[g];
            ++byTruth[truth[row]];
            ++byBoth[{g, truth[row]}];
        }
    }
    return 2 - 2 * entropy(byBoth) / (entropy(byGroup) + entropy(byTruth));
}

} // namespace

class BuiltInTest : public QObject {
    Q_OBJECT

private slots:
    void keepsEveryCosineWhileThereIsRoom() {
        Job job;
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const std::size_t fitted = 1 + random.below(seed % 2 == 0 ? 40 : 500);
            const SparseRows grams = randomSparse(1 + random.below(200), 1 + random.below(300), random);
            const SparseRows words = randomSparse(fitted + 5, grams.rows(), random);
            const DenseRows naive = naiveTfIdf(words, grams, fitted);
            const Matrix rows = latentRows(words, grams, fitted, seed, job);
            for (std::size_t a = 0; a < rows.rows(); ++a) {
                for (const std::size_t b : {std::min(a, fitted - 1), std::size_t{random.below(fitted)}}) {
                    VERIFY_NEAR(dot(rows.row(a), rows.row(b)), dot(naive[a], naive[b]), 0.005);
                }
            }
        }
    }

    void findsTopicsAlikeOnAnyNumberOfThreads_data() {
        QTest::addColumn<QString>("preamble");
        QTest::newRow("plain") << "";
        QTest::newRow("under a form letter") << QString("To whom it may concern, with kind regards. ").repeated(9);
    }

    void findsTopicsAlikeOnAnyNumberOfThreads() {
        QFETCH(const QString, preamble);
        const Names texts = topicalTexts(700, preamble.toStdString());
        Job one(1);
        Job many(5);
        const Matrix vectors = clusters::builtInVectors(texts, one);
        QVERIFY(npyOf(vectors) == npyOf(clusters::builtInVectors(texts, many)));
        const std::vector<NearRows> near = nearestOthers(vectors, firstIndexes(texts.size()), 1, many);
        for (std::size_t t = 0; t < texts.size(); ++t) {
            QCOMPARE(near[t].front().row % 20, t % 20);
        }
    }

    void projectsOthersWithoutMovingTheCorpus() {
        const Names corpus = topicalTexts(400);
        Job job;
        const Matrix all = clusters::builtInProjections(corpus, {corpus[7], "совсем другие слова"}, job);
        QVERIFY(std::ranges::equal(all.row(7), clusters::builtInProjections(corpus, {}, job).row(7)));
        QVERIFY(std::ranges::equal(all.row(400), all.row(7)));
        QCOMPARE(dot(all.row(401), all.row(401)), 0.0);
    }

    void pairsTextsInAnyScript() {
        const Names texts{"Моя карта потерялась",
                          "потерял карту вчера",
                          "我的银行卡丢了",
                          "昨天丢了银行卡怎么办",
                          "パスワードを忘れました",
                          "パスワードの変更",
                          "배송이 너무 늦어요",
                          "배송은 언제 오나요",
                          "ฉันลืมรหัสผ่าน",
                          "เปลี่ยนรหัสผ่านอย่างไร",
                          "मेरा पासवर्ड खो गया",
                          "पासवर्ड कैसे बदलें",
                          "فقدت البطاقة أمس",
                          "أين البطاقة الجديدة",
                          "STRASSE ｃａｆé",
                          "Straße, cafe\u0301!",
                          "👍🎉",
                          "🎉 party"};
        Job job;
        const auto near = nearestOthers(clusters::builtInVectors(texts, job), firstIndexes(texts.size()), 1, job);
        for (std::uint32_t t = 0; t < texts.size(); ++t) {
            QVERIFY2(near[t].front().row == (t ^ 1U) && near[t].front().cosine > 0.05, texts[t].c_str());
        }
        VERIFY_NEAR(near[14].front().cosine, 1, 1e-4);
    }

    void givesEveryTextADirection() {
        Names many = topicalTexts(600);
        many.insert(many.end(), {"?!", " ", "\u00ad", "\xff\x80", "\x80", "\u0301", "猫"});
        Job job;
        for (const Names& texts : {Names{"a"}, Names{"?", "!"}, Names(300, "the same"), many}) {
            const Matrix vectors = clusters::builtInVectors(texts, job);
            for (std::size_t t = 0; t < texts.size(); ++t) {
                VERIFY_NEAR(dot(vectors.row(t), vectors.row(t)), 1, 1e-5);
            }
        }
    }

    void embedsAStudyWithNoIdsAndNoServer() {
        const Scratch scratch;
        scratch.write("study/texts.csv", "text\nmy card is lost\nI lost a card\nreset the password\nnew password\n");
        scratch.write("study/plan.json", R"({"format": 1, "kind": "clusters", "candidate": ["size >= 2"],
            "items": {"file": "texts.csv", "id": null}, "vectors": {"file": "v.npy", "model": "built-in"},
            "sets": {"two": {"kmeans": 2}}})");
        const CliResult before = runCli({"check", scratch / "study"});
        VERIFY_CONTAINS(before.out + before.err, "Use embed to get it from the built-in model");
        VERIFY_CONTAINS(runCli({"embed", scratch / "study"}).out, "4 vectors from the built-in model");
        const Matrix vectors = parseUnitVectors(readFile(scratch / "study/v.npy"), "");
        QVERIFY(dot(vectors.row(0), vectors.row(1)) > dot(vectors.row(0), vectors.row(2)) + 0.3);
        QCOMPARE(runCli({"check", scratch / "study"}).status, 0);
    }

    void recoversTheReferenceIntents() {
        const Path data = referenceFolder() / "data/intents";
        if (!std::filesystem::exists(data)) {
            QSKIP("The reference data is not beside the project.");
        }
        TableReader queries(readFile(data / "queries.jsonl"), "", {});
        TableReader truth(readFile(data / "truth.csv"), "", {});
        Names texts;
        Names intents;
        for (const std::size_t text = queries.require("text"); queries.next() && truth.next();) {
            texts.emplace_back(queries.cell(text));
            intents.emplace_back(truth.cell(1));
        }
        Job job;
        const Matrix vectors = clusters::builtInVectors(texts, job);
        const double nmi = mutualInformation(kMeansOfRows(vectors, firstIndexes(texts.size()), 77, 0, job), intents);
        QVERIFY2(nmi >= 0.59, qPrintable(QString::number(nmi)));
    }
};

GATEHOUSE_TEST(BuiltInTest)

} // namespace gatehouse::test

#include "BuiltInTest.moc"
