#include "core/clusters/ClusterKind.h"
#include "core/clusters/corpus/WordBreaks.h"
#include "core/clusters/signals/Words.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

using Scenes = std::vector<SmallClusters::Scene>;

double cosineOf(const std::vector<double>& a, const std::vector<double>& b) {
    const auto inner = [](const auto& x, const auto& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    return inner(a, b) / std::sqrt(inner(a, a) * inner(b, b));
}

/// The mean of `of(a, b)` over the ordered pairs for which `counts(a, b)`.
template <typename Test, typename Value>
double meanOverPairs(const Indexes& members, const Test& counts, const Value& of) {
    double sum = 0;
    double pairs = 0;
    for (const std::uint32_t a : members) {
        for (const std::uint32_t b : members) {
            if (a != b && counts(a, b)) {
                sum += of(a, b);
                ++pairs;
            }
        }
    }
    return sum / pairs;
}

Values naiveGeometry(const Scenes& scenes, const Indexes& members) {
    const auto cosine = [&](auto a, auto b) { return cosineOf(scenes[a].vector, scenes[b].vector); };
    const auto cross = [&](auto a, auto b) { return scenes[a].story != scenes[b].story; };
    Values values;
    const double s1 = meanOverPairs(members, cross, cosine);
    const double same = meanOverPairs(members, std::not_fn(cross), cosine);
    values.set("S1", s1);
    values.set("S2", std::isnan(same) ? 1 : s1 / same);
    values.set("coherence", meanOverPairs(members, [](auto, auto) { return true; }, cosine));
    double weakest = 1;
    std::map<std::string, double> shares;
    for (const std::uint32_t member : members) {
        weakest = std::min(weakest,
                           meanOverPairs(members, [&](auto a, auto b) { return a == member && cross(a, b); }, cosine));
        shares[scenes[member].story] += 1 / static_cast<double>(members.size());
    }
    double simpson = 0;
    for (const auto& [story, share] : shares) {
        simpson += share * share;
        values.set("dominant", std::max(share, values.find("dominant").value_or(0)));
    }
    values.set("MMIN", weakest);
    values.set("stories", static_cast<double>(shares.size()));
    values.set("S3", 1 / simpson / static_cast<double>(members.size()));
    return values;
}

} // namespace

class SignalsTest : public QObject {
    Q_OBJECT

private slots:
    void equalTheReferenceImplementation() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("scene-signals")) {
            QSKIP("The reference studies are absent.");
        }
        Job job;
        freeze(clusters::kind(), scratch / "studies/scene-signals", "Owner", "", job);
        const Report report = run(clusters::kind(), scratch / "studies/scene-signals", job).report;
        QCOMPARE(joined(differencesFromExpected(scratch.json("studies/scene-signals/expected.json"), toJson(report))),
                 "");
        QCOMPARE(report.rows.size(), 145U);
    }

    void equalTheirDefinitionsOverPairs() {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            const SmallClusters small({.stories = 5 * seed + 2, .seed = seed});
            small.amend(
                R"({"prose_vectors": "vectors.npy", "stability": ["other", "k"], "sets": {"k": {"kmeans": 9}}})");
            const Report report = small.lock();
            const double corpus = *naiveGeometry(small.scenes, firstIndexes(small.scenes.size())).find("S1");
            std::vector<double> coherences;
            for (const auto& [label, members] : small.stored("made")) {
                coherences.push_back(*naiveGeometry(small.scenes, members).find("coherence"));
            }
            std::ranges::sort(coherences);
            const std::array runs{small.stored("other"), small.stored("k")};
            const auto together = [&](std::uint32_t a, std::uint32_t b) {
                const auto hasBoth = [&](const auto& cell) {
                    return contains(cell.second, a) && contains(cell.second, b);
                };
                return static_cast<double>(std::ranges::count_if(runs[0], hasBoth) +
                                           std::ranges::count_if(runs[1], hasBoth)) /
                       2;
            };
            for (const auto& [label, members] : small.stored("made")) {
                Values naive = naiveGeometry(small.scenes, members);
                const bool candidate = *naive.find("stories") >= 4 && *naive.find("dominant") <= 0.4 + 1e-9;
                QCOMPARE(findNamed(report.rows, "made/" + label) != nullptr, candidate);
                naive.set("S4", *naive.find("S1") - corpus);
                naive.set("S5", meanOverPairs(members, [](auto, auto) { return true; }, together));
                naive.set("coherence_gap", *naive.find("coherence") - percentile(coherences, 50));
                for (std::size_t i = 0; candidate && i < naive.size(); ++i) {
                    VERIFY_NEAR(valueOf(report, "made/" + label, std::string(naive.name(i))), naive.number(i),
                                2e-6 * std::max(1.0, std::abs(naive.number(i)) * 50));
                }
            }
        }
    }

    void compareWithRandomCandidatesOfTheSameSize() {
        const SmallClusters small;
        small.amend(R"({"null": {"draws": 600}, "candidate": ["size >= 5", "dominant <= 0.3"]})");
        const Report report = small.lock();
        const Indexes members = small.stored("made").at("1");
        std::vector<double> sample;
        Random random(3);
        for (Indexes order = firstIndexes(small.scenes.size()); sample.size() < 300;) {
            random.shuffle(order);
            if (const Values values = naiveGeometry(small.scenes, {order.begin(), order.begin() + std::ssize(members)});
                values.find("dominant") <= 0.3) {
                sample.push_back(*values.find("S1"));
            }
        }
        const double z = (valueOf(report, "made/1", "S1") - spreadOf(sample).mean) / spreadOf(sample).deviation;
        VERIFY_NEAR(valueOf(report, "made/1", "Z1"), z, 0.2 * z);
        QCOMPARE(valueOf(report, "made/1", "PCT"), 1);

        small.amend(R"({"sets": {"other": null, "k": {"kmeans": 3}}})");
        QCOMPARE(valueOf(small.lock(), "made/1", "Z1"), valueOf(report, "made/1", "Z1"));
    }

    void haveNoZScoreWhereRandomCandidatesCannotBeFound() {
        SmallClusters small;
        for (std::size_t i = 0; i < small.scenes.size(); ++i) {
            small.scenes[i].story = i >= 39 && i < 47 ? small.scenes[i].id : "one";
        }
        small.writeCorpus();
        small.amend(
            R"({"candidate": ["size >= 5", "dominant < 0.15"], "gates": {"tight": {"rules": {"evidence": "Z1 > 2"}}}})");
        const Row row = rowOf(small.lock(), "made/1");
        QCOMPARE(row.verdict, Verdict::Invalid);
        VERIFY_CONTAINS(row.reason, "needs Z1");
    }

    void tellAWordFromASituation() {
        const SmallClusters small;
        const Report report = small.lock();
        QCOMPARE(valueOf(report, "made/0", "W"), 1);
        QCOMPARE(valueOf(report, "made/0", "S6"), 1);
        QCOMPARE(rowOf(report, "made/0").failed, Names{"tight/word"});
        QCOMPARE(valueOf(report, "made/1", "W"), 0); // "asks" is in every member, and in every other item too
        small.write("study/stop.txt", "LANTERN\r\nthe\r\n");
        small.amend(R"({"stopwords": "stop.txt"})");
        QCOMPARE(valueOf(small.lock(), "made/0", "W"), 0);
    }

    void findWordsInAnyScript() {
        Names texts(60, "filler");
        std::ranges::fill_n(texts.begin(), 5, "ab, O'Éclair2 x");
        texts[0] = "e\u0301CLAIR éclair";
        Job job;
        QCOMPARE(clusters::Words(texts, "", job).signalsOf({0, 1, 2, 3, 4}).dominant, "éclair");
    }

    void splitEachScriptIntoItsWords() {
        for (const auto& [text, expected] : std::vector<std::pair<QString, QString>>{
                 {"it's a well-known 3rd o'clock, 1ºa naïve", "well known clock naïve"},
                 {"他把自行车卖了", "他 把 自行 车 卖 了"},
                 {"猫がコーヒーを飲む", "猫 コーヒー 飲む"},
                 {"买了iphone手机ok", "买 了 iphone 手机"},
                 {"ผมขี่จักรยานไปตลาด", "ผม ขี่ จักรยาน ไป ตลาด"},
                 {"집에 자전거를", "집에 집 자전거를 자전거"},
                 {"वह घर में किताब", "वह घर में किताब"}}) {
            QStringList words;
            clusters::forEachWord(text, [&](QStringView word) { words << word.toString(); });
            QCOMPARE(words.join(' '), expected);
        }
    }

    void findTheWordThatAClusterSharesWithoutSpaces() {
        for (const auto& [word, around] :
             std::vector<std::pair<std::string, Names>>{{"医院", {"他在", "我们去", "里等", "看朋友"}},
                                                        {"猫", {"黒い", "あの", "が好き", "を見た"}},
                                                        {"จักรยาน", {"ผมขี่", "เขาซื้อ", "ใหม่", "ไปตลาด"}},
                                                        {"ໂຮງຮຽນ", {"ຂ້ອຍໄປ", "ລາວມັກ", "ໃຫມ່", "ທຸກມື້"}},
                                                        {"សៀវភៅ", {"ខ្ញុំអាន", "គាត់ទិញ", "ថ្មី", "ច្រើន"}},
                                                        {"ကျောင်း", {"သူ", "ငါ", "သွား", "ကို"}},
                                                        {"고양이", {"검은 ", "작은 ", "가 잔다", "를 본다"}},
                                                        {"घर", {"वह ", "मेरा ", " गया", " में"}}}) {
            Names texts(80, "filler");
            for (std::size_t i = 0; i < 8; ++i) {
                texts[i] = around[i % 2] + word + around[2 + i / 4];
            }
            Job job;
            const clusters::WordSignals found = clusters::Words(texts, "", job).signalsOf(firstIndexes(8));
            QCOMPARE(found.dominant, word);
            QCOMPARE(found.w, 1);
            QCOMPARE(found.s6, 1);
            QVERIFY(clusters::Words(texts, word, job).signalsOf(firstIndexes(8)).w < 1);
        }
    }

    void areDefinedOnDegenerateData() {
        SmallClusters small;
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.vector = small.scenes[0].vector;
        }
        small.writeCorpus();
        small.amend(R"({"sets": {"k": {"kmeans": 4}}})");
        const Report same = small.lock();
        QCOMPARE(small.stored("k").size(), 1U);
        QCOMPARE(valueOf(same, "k/0", "S1"), 1);
        QCOMPARE(valueOf(same, "made/1", "PCT"), 0);
        QVERIFY(!rowOf(same, "made/1").values.find("Z1"));

        small.scenes.resize(1);
        small.writeCorpus();
        small.amend(
            R"({"candidate": null, "review": null, "sets": {"made": null, "other": null, "k": {"kmeans": 1}}})");
        QCOMPARE(rowOf(small.lock(), "k/0").verdict, Verdict::Invalid);
        QCOMPARE(small.verified(), "");
    }
};

GATEHOUSE_TEST(SignalsTest)

} // namespace gatehouse::test

#include "SignalsTest.moc"
