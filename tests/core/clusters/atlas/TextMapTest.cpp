#include "core/clusters/ClusterKind.h"
#include "core/clusters/atlas/OpenTexts.h"
#include "core/clusters/atlas/Picks.h"
#include "core/clusters/corpus/Central.h"
#include "core/io/Records.h"
#include "core/review/ReviewPass.h"
#include "core/stats/Kernels.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"
#include "tests/support/SmallClusters.h"

#include <numbers>
#include <set>

namespace gatehouse::test {
namespace {

using clusters::Colouring;

struct Mapped {
    explicit Mapped(const ClusterStudy& study)
        : atlas(readAtlas(study.study(), job)), places(placesOf(atlas, study / "cache", job)),
          colourings(colouringsOf(atlas, places, job)) {}

    static clusters::Atlas readAtlas(const Path& folder, Job& job) {
        return clusters::readAtlas(clusters::kind(), Study(folder), job);
    }
    const Colouring& by(const std::string& title) const {
        return colourings.at(std::ranges::find(colourings, title, &Colouring::title) - colourings.begin());
    }
    std::string titles() const {
        Names all;
        std::ranges::transform(colourings, std::back_inserter(all), &Colouring::title);
        return joined(all);
    }

    Job job;
    clusters::Atlas atlas;
    clusters::Places places;
    std::vector<Colouring> colourings;
};

TextsByRow textsIn(const Path& folder) {
    Job job;
    return clusters::kind().textsOfRows(Study(folder), job);
}

/// Gives every item more fields.
void addFields(const SmallClusters& small, const std::function<Json(std::size_t item)>& fieldsOf) {
    std::string lines;
    for (std::size_t i = 0; i < small.scenes.size(); ++i) {
        Json line{{"id", small.scenes[i].id}, {"story", small.scenes[i].story}, {"text", small.scenes[i].text}};
        line.update(fieldsOf(i));
        lines += compactJson(line) + "\n";
    }
    small.write("study/scenes.jsonl", lines);
}

void keepFirstCandidate(const SmallClusters& small, const std::string& name) {
    Job job;
    OpenReview review(clusters::kind(), Study(small.study()), job);
    Review decided = proposedReview(review.subject());
    decided.decisions.front() = {.action = "keep", .name = name};
    review.save(decided);
}

Indexes sortedItems(Indexes items) {
    std::ranges::sort(items);
    return items;
}

} // namespace

class TextMapTest : public QObject {
    Q_OBJECT

private slots:
    void findsKeywordsInAnyScript_data() {
        QTest::addColumn<QStringList>("members");
        QTest::addColumn<QString>("other");
        QTest::addColumn<QString>("keywords");
        QTest::newRow("English, with two forms of a word")
            << QStringList{"My Card, my cards, please", "the card and cards please", "a card please"} << "loan please"
            << "card";
        QTest::newRow("English, with two endings")
            << QStringList{"charges charged twice", "the charges charged", "charges twice"} << "loan"
            << "charges, twice";
        QTest::newRow("Russian") << QStringList{"где моя Карта", "где карта", "где новая карта"} << "где кредит"
                                 << "карта";
        QTest::newRow("Chinese") << QStringList{"我的密码错了", "我忘记密码", "我要改密码"} << "我的贷款错了" << "密码";
        QTest::newRow("Korean") << QStringList{"카드를 주세요", "카드를 다시 주세요", "카드가 없다 주세요"}
                                << "대출 주세요" << "카드";
        QTest::newRow("Arabic") << QStringList{"أين بطاقة", "أين بطاقة جديدة", "أين بطاقة قديمة"} << "أين قرض"
                                << "بطاقة";
        QTest::newRow("nothing shared") << QStringList{"one fox", "two owls"} << "loan" << "";
    }

    void findsKeywordsInAnyScript() {
        const QFETCH(QStringList, members);
        const QFETCH(QString, other);
        const QFETCH(QString, keywords);
        Names texts;
        std::ranges::transform(members, std::back_inserter(texts), &QString::toStdString);
        texts.resize(30, other.toStdString());
        Job job;
        QCOMPARE(joined(clusters::Words(texts, "the and", job).keywordsOf(firstIndexes(members.size()))),
                 keywords.toStdString());
    }

    void ordersMembersByTheirMeanCosineToAll() {
        const SmallClusters small;
        const Matrix vectors = parseUnitVectors(readFile(small / "study/vectors.npy"), "");
        Random random(3);
        for (int trial = 0; trial < 20; ++trial) {
            Indexes members = firstIndexes(vectors.rows());
            random.shuffle(members);
            members.resize(1 + random.below(20));
            const Indexes ordered = clusters::centralFirst(vectors, members);
            QCOMPARE(sortedItems(ordered), sortedItems(members));
            double before = 1e9;
            for (const std::uint32_t one : ordered) {
                double sum = 0;
                for (const std::uint32_t other : members) {
                    sum += dot(vectors.row(one), vectors.row(other));
                }
                QVERIFY(sum <= std::exchange(before, sum) + 1e-5);
            }
        }
    }

    void givesEachRowItsTextsAndLeavesTheReportAlone() {
        const SmallClusters small;
        const Report report = small.lock();
        const FolderContents before = small.contents();
        const TextsByRow texts = textsIn(small.study());
        QCOMPARE(texts.size(), report.rows.size());
        const RowTexts& first = texts.at("made/0");
        QCOMPARE(first.keywords.front(), "lantern");
        QCOMPARE(first.members, 7U);
        QCOMPARE(first.central.size(), 5U);
        QCOMPARE(first.name, "");
        QVERIFY(std::ranges::all_of(
            first.central, [&](const std::string& text) { return small.situationOfText.at(text) == "want 1"; }));
        const CliResult shown = runCli({"show", small.study(), "made/0"});
        VERIFY_CONTAINS(shown.out, "Keywords: lantern");
        VERIFY_CONTAINS(shown.out, first.central.front());
        QVERIFY(small.contents() == before);
        QVERIFY(small.read("study/report.json").find("Someone asks") == std::string::npos);

        small.edit("study/scenes.jsonl", "lantern", "candle");
        VERIFY_REFUSES(textsIn(small.study()), "scenes.jsonl");
        VERIFY_CONTAINS(runCli({"show", small.study(), "made/0"}).out, "made/0: ");
    }

    void namesARowByItsLabelAndThenByItsSituation() {
        const SmallClusters small;
        small.amend(R"({"rounds": {"first": {"sets": ["made"]}}})");
        small.lock();
        small.labelRound("first");
        QCOMPARE(textsIn(small.study()).at("made/1").name, "want 2");
        QCOMPARE(textsIn(small.study()).at("other/2").name, "");
        keepFirstCandidate(small, "A debt");
        const TextsByRow texts = textsIn(small.study());
        QCOMPARE(texts.at("made/1").name, "A debt");
        QCOMPARE(texts.at("other/2").name, "A debt");
    }

    void coloursBySetVerdictSituationAndField() {
        const SmallClusters small;
        addFields(small, [](std::size_t i) {
            return Json{{"year", 1900 + i / 2}, {"tone", i % 3 == 0 ? "" : "grim"}, {"prose", fmt::format("p{}", i)}};
        });
        const Report report = small.lock();
        const Mapped before(small);
        QCOMPARE(before.titles(), "Set made, Verdict on made, Set other, Verdict on other, What is uncovered, "
                                  "Field story, Field year, Field tone");
        for (const auto& [label, members] : small.stored("other")) {
            const Colouring& bySet = before.by("Set other");
            QCOMPARE(bySet.groups.at(bySet.groupOf[members.front()]).row, "other/" + label);
            QCOMPARE(bySet.groups.at(bySet.groupOf[members.front()]).members, sortedItems(members));
        }
        std::set<std::uint32_t> passing;
        for (const clusters::Atlas::Candidate& candidate : before.atlas.candidates) {
            QCOMPARE(candidate.verdict, findNamed(report.rows, candidate.row)->verdict);
            if (candidate.verdict == Verdict::Pass) {
                passing.insert(candidate.members.begin(), candidate.members.end());
            }
            if (const Colouring& verdicts = before.by("Verdict on made"); candidate.set == "made") {
                QCOMPARE(verdicts.groups.at(verdicts.groupOf[candidate.members.front()]).verdict, candidate.verdict);
            }
        }
        QCOMPARE(before.by("What is uncovered").rest.members, Indexes(passing.begin(), passing.end()));
        const Colouring& years = before.by("Field year");
        QCOMPARE(joined(namesOf(years.groups)), "1900 to 1913, 1914 to 1926, 1927 to 1940, 1941 to 1953, 1954 to 1966");
        QCOMPARE(before.by("Field tone").rest.members.size(), 45U);

        keepFirstCandidate(small, "A debt");
        Mapped after(small);
        QCOMPARE(after.colourings.front().sentence, "1 situation covers 6% of the 134 texts.");
        const Colouring& gaps = after.by("What is uncovered");
        QCOMPARE(gaps.sentence, "126 texts are in no situation: 94% of the corpus.");
        QCOMPARE(gaps.rest.members, after.atlas.situations.front().members);
        QCOMPARE(pickMatching(after.atlas, gaps, "asks", after.job).items.size(), 126U);
        const std::array<MapPoint, 3> all{{{-1e4, -1e4}, {1e4, -1e4}, {0, 1e4}}};
        QCOMPARE(itemsInside(after.places, gaps, all).size(), 126U);
    }

    void namesRegionsThatNestAndHoldEveryText() {
        const SmallClusters small({.situations = 60, .loose = 20});
        const Mapped draft(small);
        QCOMPARE(draft.colourings.front().sentence, "No cluster is shown among the 530 texts yet.");
        Indexes coarse;
        std::size_t finer = 0;
        const auto& regions = *draft.by("Field story").regions;
        for (const clusters::Region& region : regions) {
            QVERIFY(
                std::ranges::any_of(region.members, [&](auto item) { return draft.places[item] == region.middle; }));
            if (region.level == 0) {
                coarse.insert(coarse.end(), region.members.begin(), region.members.end());
                continue;
            }
            ++finer;
            QVERIFY(std::ranges::any_of(regions, [&](const clusters::Region& above) {
                return above.level == region.level - 1 &&
                       std::ranges::includes(sortedItems(above.members), sortedItems(region.members));
            }));
        }
        QCOMPARE(sortedItems(coarse), firstIndexes(530));
        QVERIFY(finer > 20);
        QVERIFY(std::ranges::any_of(regions, [](const auto& region) { return contains(region.keywords, "lantern"); }));
    }

    void leadsFromALassoASearchAndAPointToTheTexts() {
        const SmallClusters small;
        small.lock();
        Mapped map(small);
        const Colouring& shown = map.colourings.front();
        for (const int turns : {1, 2, -1}) {
            const MapPoint centre = map.places[40];
            const auto away = [&](std::uint32_t item) {
                return std::hypot(map.places[item].x - centre.x, map.places[item].y - centre.y);
            };
            Indexes byDistance = firstIndexes(map.places.size());
            std::ranges::sort(byDistance, {}, away);
            const float radius = (away(byDistance[29]) + away(byDistance[30])) / 2;
            clusters::Places circle;
            for (int step = 0; step < 2000; ++step) {
                const float angle = static_cast<float>(turns * step) * std::numbers::pi_v<float> / 1000;
                circle.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
            }
            byDistance.resize(30);
            QCOMPARE(itemsInside(map.places, shown, circle), sortedItems(byDistance));
        }
        const clusters::PickedTexts found = pickMatching(map.atlas, shown, " LANTERN  someone", map.job);
        QCOMPARE(sortedItems(found.items), sortedItems(small.stored("made").at("0")));
        QCOMPARE(pickMatching(map.atlas, shown, "item1007", map.job).items, Indexes{7});
        QCOMPARE(pickMatching(map.atlas, shown, "lantern zebra", map.job).title, R"(No text with "lantern zebra")");

        Indexes nearest = firstIndexes(map.places.size());
        const Matrix& vectors = map.atlas.vectors;
        std::ranges::sort(nearest, {}, [&](std::uint32_t item) { return -dot(vectors.row(item), vectors.row(50)); });
        nearest.resize(16);
        QCOMPARE(pickAround(map.atlas, shown, 50, map.job).items, nearest);
    }

    void keepsAMapUntilItsVectorsChange() {
        SmallClusters small;
        const auto laysOut = [&](clusters::Places& places) {
            Job reading;
            Job job;
            places = placesOf(Mapped::readAtlas(small.study(), reading), small / "cache", job);
            return !job.timings().empty();
        };
        clusters::Places first;
        clusters::Places again;
        QVERIFY(laysOut(first));
        small.lock();
        QVERIFY(!laysOut(again));
        QVERIFY(again == first);
        const Path kept = std::filesystem::directory_iterator(small / "cache")->path();
        writeFile(kept, readFile(kept).replace(8, 4, "oops").toStdString());
        QVERIFY(laysOut(again));
        QVERIFY(again == first);
        small.scenes[3].vector[0] += 1;
        small.writeCorpus();
        small.lock();
        QVERIFY(laysOut(again));
    }

    void writesTheMapThatThePageShows() {
        const SmallClusters small;
        QCOMPARE(runCli({"map", small.study(), "--to", small / "draft.csv", "--threads", "1"}).status, 0);
        small.lock();
        VERIFY_CONTAINS(runCli({"map", small.study(), "--to", small / "map.csv"}).out, "134 texts");
        QCOMPARE(small.read("map.csv"), small.read("draft.csv"));
        const Mapped map(small);
        TableReader table(readFile(small / "map.csv"), "map.csv", {});
        QCOMPARE(joined(table.fields()), "id, x, y");
        for (std::size_t item = 0; item < small.scenes.size(); ++item) {
            QVERIFY(table.next());
            QCOMPARE(table.cell(0), small.scenes[item].id);
            QCOMPARE(static_cast<float>(*parseNumber(table.cell(1))), map.places[item].x);
            QCOMPARE(static_cast<float>(*parseNumber(table.cell(2))), map.places[item].y);
        }
        QVERIFY(!table.next());
        const FolderContents before = small.contents();
        VERIFY_CONTAINS(runCli({"map", small.study(), "--to", small / "study/partitions.csv"}).err, "own files");
        VERIFY_CONTAINS(runCli({"map", small.study(), "--to", small / "map.png"}).err, "must end in .csv");
        QVERIFY(small.contents() == before);
    }

    void mapsOneTextAndTextsThatAreAllAlike() {
        for (const std::size_t count : {1, 2, 40}) {
            SmallClusters small;
            small.scenes.resize(count);
            for (SmallClusters::Scene& scene : small.scenes) {
                scene = {scene.id, scene.story, "Same", {1, 0}};
            }
            small.writeCorpus();
            small.amend(R"({"sets": {"made": {"file": null, "field": null, "kmeans": 1}, "other": null}})");
            Mapped map(small);
            QCOMPARE(map.places.size(), count);
            QCOMPARE(pickAround(map.atlas, map.colourings.front(), 0, map.job).items.size(),
                     std::min<std::size_t>(count, 16));
        }
    }

    void showsNothingOfASealedSetNorOfAFieldThatCopiesIt() {
        const SmallClusters small;
        TableReader partitions(readFile(small / "study/partitions.csv"), "partitions.csv", {});
        addFields(small, [&](std::size_t i) {
            partitions.next();
            return Json{{"topic", fmt::format("t{}", partitions.cell(1))}, {"Made", i % 2}, {"tone", i % 3}};
        });
        small.lock();
        VERIFY_CONTAINS(Mapped(small).titles(), "Field topic, Field Made");
        small.addRound();
        Job job;
        freeze(clusters::kind(), small.study(), "Owner", "a round", job);
        QCOMPARE(Mapped(small).titles(), "What is uncovered, Field story, Field tone"); // the report is withheld
        QVERIFY(textsIn(small.study()).empty());
        small.lock();
        const Mapped sealed(small);
        QCOMPARE(sealed.titles(), "Set other, Verdict on other, What is uncovered, Field story, Field tone");
        QCOMPARE(sealed.atlas.sealedSets, Names{"made"});
        QCOMPARE(textsIn(small.study()).size(), 12U);
        QVERIFY(!textsIn(small.study()).contains("made/0"));
    }

    void waitsWhileASheetIsOutHereOrBeforeOrNextDoor() {
        const SmallClusters small;
        Job job;
        // The neighbour lists the clusters first, so no seal takes them off its table.
        small.write("beside/plan.json", replacedAll(small.read("study/plan.json"), R"("title": "Small scenes")",
                                                    R"("title": "Beside", "data": "../study")"));
        freeze(clusters::kind(), small / "beside", "Owner", "", job);
        run(clusters::kind(), small / "beside", job);
        small.addRound();
        small.lock();
        QVERIFY(textsIn(small / "beside").contains("made/0"));
        small.sheet("first");
        const Scratch far;
        newStudyFrom(clusters::kind(), Study(small.study()), far / "next", job);
        VERIFY_CONTAINS(clusters::whyTextsWait(Study(far / "next")), "the study that this one follows");
        for (const Path& folder : {small.study(), small / "beside", far / "next"}) {
            VERIFY_REFUSES(textsIn(folder), R"(The sheet of round "first" is out)");
            VERIFY_REFUSES(Mapped::readAtlas(folder, job), "is out");
            VERIFY_REFUSES(clusters::writeMap(clusters::kind(), Study(folder), small / "map.csv", job), "is out");
        }
        QVERIFY(!small.has("map.csv"));
        small.labelRound("first");
        QVERIFY(textsIn(small.study()).contains("made/0"));
        QVERIFY(textsIn(small / "beside").contains("made/0"));
    }
};

GATEHOUSE_TEST(TextMapTest)

} // namespace gatehouse::test

#include "TextMapTest.moc"
