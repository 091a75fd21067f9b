#include "tests/core/intake/Benchmark.h"
#include "tests/core/intake/Visit.h"

#include <cmath>

namespace gatehouse::test {
namespace {

struct BenchmarkVisit : Visit {
    explicit BenchmarkVisit(const Benchmark& bench = {}) {
        bench.writeTo(*this);
        brought = "bench";
        answers = {{"current", bench.systems.front()}, {"higher", "bonafide"}, {"main", "wild"}};
    }

    MatchCell cell(const std::string& system, const std::string& dataset) {
        const MatchMatrix matches = propose().matches();
        return findNamed(matches.systems, system)
            ->cells.at(static_cast<std::size_t>(findNamed(matches.datasets, dataset) - matches.datasets.data()));
    }
};

std::string bareClipName(const Benchmark::Clip& clip) {
    return clip.name;
}

std::string relativeClipPath(const Benchmark::Clip& clip) {
    return fmt::format("{}/{}/{}.flac", clip.dataset, clip.folder, clip.name);
}

} // namespace

class BenchmarkFoldersTest : public QObject {
    Q_OBJECT

private slots:
    void findsSystemsAndDatasetsInAnyLayout() {
        for (const char* scores : {"scores/{s}/{d}.txt", "{d}/{s}.txt", "out/{s}_{d}.txt", "{d}-{s}.scores.txt",
                                   "runs/{s}/{d}/scores.txt", "{d}/{s}_{d}.txt", "{s}/{s}_{d}.txt", "{s}.txt"}) {
            for (const char* keys : {"keys/{d}.csv", "{d}/meta.csv"}) {
                const Benchmark bench{
                    .systems = {"res", "res_big", "xlsr"}, .rows = 40, .scoreFile = scores, .keyFile = keys};
                BenchmarkVisit visit(bench);
                const Proposal proposal = visit.propose();
                QCOMPARE(namesOf(proposal.matches().systems), bench.systems);
                QCOMPARE(proposal.matches().headline(), "3 systems × 3 datasets. Every row has its score.");
                const Json column = parseJson(proposal.planText(), planFile).at("columns").at("xlsr");
                QCOMPARE(textOf(column, "file"),
                         replacedAll(replacedAll(scores, "{s}", "xlsr"), "{d}", "{population}"));
                QVERIFY(!column.contains("for"));
                QCOMPARE(textOfProblems(proposal.check(visit.job)), "");
            }
        }
    }

    void joinsIdsHoweverTheirOuterFoldersAndExtensionsAreSpelled() {
        const std::vector<Benchmark::Spelling> spellings{Benchmark().inKey, relativeClipPath, bareClipName};
        for (const auto& inKey : spellings) {
            for (const auto& inScores : spellings) {
                for (const bool namesRepeat : {false, true}) {
                    BenchmarkVisit visit(
                        {.rows = 60, .inKey = inKey, .inScores = inScores, .namesRepeat = namesRepeat});
                    QCOMPARE(visit.propose().matches().headline(), "3 systems × 3 datasets. Every row has its score.");
                    QCOMPARE(visit.obstacle(), "");
                }
            }
        }
    }

    void joinsIdsThatWereExportedOnWindows() {
        const auto onWindows = [](const Benchmark::Clip& clip) {
            return replacedAll("D:/data/" + relativeClipPath(clip), "/", "\\");
        };
        BenchmarkVisit visit({.inKey = relativeClipPath, .inScores = onWindows});
        QCOMPARE(visit.plan().at("ids").dump(), R"({"strip_prefixes":["D:/data/"],"replace":{"\\":"/"}})");
        QCOMPARE(visit.obstacle(), "");
    }

    void readsAllOfASystemsFilesOnOneScale() {
        BenchmarkVisit visit({.datasets = {"dev", "wild"}});
        std::string both = "id score logit\n";
        const std::string logits = visit.read("bench/scores/lcnn/dev.txt");
        for (const std::string_view line : linesOf(trimmed(logits))) {
            const std::size_t gap = line.find(' ');
            both += fmt::format("{} {:.6f}{}\n", line.substr(0, gap),
                                1 / (1 + std::exp(-*parseNumber(line.substr(gap + 1)))), line.substr(gap));
        }
        visit.write("bench/scores/lcnn/dev.txt", both);
        visit.write("bench/scores/lcnn/wild.txt", "id logit\n" + visit.read("bench/scores/lcnn/wild.txt"));
        QCOMPARE(visit.plan().at("columns").at("lcnn").dump(),
                 R"({"file":"scores/lcnn/{population}.txt","score":"logit","higher":"negative"})");
    }

    void cutsOneKeyAsTheScoreFilesAreCut() {
        for (const bool namesRepeat : {false, true}) {
            BenchmarkVisit visit({.keyFile = "key.csv", .namesRepeat = namesRepeat});
            QCOMPARE(namesOf(visit.propose().matches().datasets), Benchmark().datasets);
            QCOMPARE(visit.createAndRun().rows.at(2).values.find("wild.rows"), 120.0);
        }
    }

    void cutsOneKeyByAWordOfItsIdsOrSaysThatItCannot() {
        const auto withALetter = [](const Benchmark::Clip& clip) {
            return fmt::format("LA_{}_{}", clip.dataset.front(), clip.name);
        };
        BenchmarkVisit visit({.keyFile = "key.csv", .inKey = withALetter});
        QCOMPARE(visit.plan().at("populations").at("dev").at("where").dump(), R"({"id_word_2":["d"]})");
        QCOMPARE(visit.obstacle(), "");
        VERIFY_CONTAINS(BenchmarkVisit({.keyFile = "key.csv", .inKey = bareClipName}).obstacle(),
                        "give the key a field");
    }

    void gatesNothingOnADatasetOfOneClass() {
        BenchmarkVisit visit;
        visit.write("bench/keys/studio.csv", replacedAll(visit.read("bench/keys/studio.csv"), ",bonafide", ",spoof"));
        QCOMPARE(visit.obstacle(), "");
        VERIFY_CONTAINS(visit.propose().planInWords().at(0).entries.at(1).second, "no rule reads studio");
        QCOMPARE(visit.createAndRun().decision->pick, "rawnet2");
    }

    void namesDatasetsAsTheScoreFilesDo() {
        BenchmarkVisit visit({.keyFile = "keys/{d}_protocol_v2.csv"});
        QCOMPARE(namesOf(visit.propose().matches().datasets), Benchmark().datasets);
        std::filesystem::rename(visit / "bench/scores/lcnn/wild.txt", visit / "bench/scores/lcnn/itw.txt");
        const Json column = visit.plan().at("columns").at("lcnn");
        QCOMPARE(textOf(column, "file"), "scores/lcnn/{population}.txt");
        QCOMPARE(column.at("for").dump(), R"({"wild":"scores/lcnn/itw.txt"})");
        QCOMPARE(visit.obstacle(), "");
    }

    void showsARenamedFolderAndMendsItWhenTold() {
        BenchmarkVisit visit(nineByFour());
        QCOMPARE(visit.obstacle(), "same-folder:wild: Choose one.");
        const MatchCell cell = visit.cell("lcnn", "wild");
        QCOMPARE(cell.text(), "✗ 0");
        QCOMPARE(cell.inKey.differing, "wild/");
        QCOMPARE(cell.inScores.differing, "in_the_wild/");
        visit.answers["same-folder:wild"] = "yes";
        QCOMPARE(visit.obstacle(), "fit: Choose one.");
        visit.answers["fit"] = "asv19";
        const Json plan = visit.plan();
        QCOMPARE(plan.at("ids").dump(), R"({"replace":{"/data/corpora/in_the_wild/":"/data/corpora/wild/"}})");
        QCOMPARE(plan.at("populations").at("wild").dump(),
                 R"({"rows":{"file":"keys/wild.csv","id":"path","derive":{"generator":{"from":"path","part":-2}}},)"
                 R"("slices":{"generator":"positive"},"resample":"speaker"})");
        QCOMPARE(visit.obstacle(), "");
    }

    void takesNoFolderOfBothClassesForAGenerator() {
        Benchmark bench;
        bench.inKey = bench.inScores = [](const Benchmark::Clip& clip) {
            return fmt::format("batch{}/{}.wav", clip.name.back(), clip.name);
        };
        QVERIFY(!BenchmarkVisit(bench).plan().at("populations").at("wild").contains("slices"));
    }

    void letsACandidateLackADatasetButNotCurrent() {
        BenchmarkVisit visit;
        std::filesystem::remove(visit / "bench/scores/lcnn/studio.txt");
        QCOMPARE(visit.cell("lcnn", "studio").text(), "✗ no file");
        const Report report = visit.createAndRun();
        QVERIFY(findNamed(report.rows, "lcnn")->verdict != Verdict::Pass);
        QCOMPARE(report.decision->pick, "rawnet2");
        visit.answers["current"] = "lcnn";
        QCOMPARE(visit.obstacle(), "without:studio: Choose one.");
        visit.answers["without:studio"] = "yes";
        QCOMPARE(visit.obstacle(), "");
        QVERIFY(!visit.plan().at("populations").contains("studio"));
    }

    void countsMissingRowsAndShowsOne() {
        BenchmarkVisit visit;
        visit.edit("bench/scores/lcnn/wild.txt", "clip00245", "clip99999");
        const MatchCell cell = visit.cell("lcnn", "wild");
        QCOMPARE(cell.text(), "! 119");
        VERIFY_CONTAINS(cell.inKey.text(), "clip00245");
        VERIFY_CONTAINS(cell.inScores.text(), "clip99999");
    }

    void refusesADirectionThatNoDetectorHas() {
        BenchmarkVisit visit;
        visit.answers["higher"] = "spoof";
        VERIFY_CONTAINS(visit.obstacle(), "every detector would do worse than chance on the fit rows");
    }

    void holdsBackOnlyWhenAskedAndThenConfirms() {
        BenchmarkVisit visit({.rows = 300});
        QCOMPARE(visit.propose().nextQuestion()->key, "hold-back");
        QVERIFY(!visit.plan().at("decision").contains("confirm"));

        visit.answers["hold-back"] = "studio";
        QVERIFY(visit.propose().nextQuestion() == nullptr);
        QCOMPARE(textOf(visit.plan().at("populations").at("studio"), "role"), "held_back");
        QCOMPARE(visit.plan().at("gates").at("confirmation").at("rules"), Json::parse(R"({
            "gain": "delta.studio.asvspoof5 > 0", "not-luck": "delta.studio.asvspoof5.luck <= 0.05",
            "ships": ["studio.asvspoof5.actual < 1", "studio.asvspoof5.actual <= current.studio.asvspoof5.actual + 0.05"]})"));
        QCOMPARE(visit.obstacle(), "");

        visit.answers["main"] = "studio";
        QCOMPARE(visit.propose().nextQuestion()->key, "hold-back");

        visit.answers["main"] = "wild";
        visit.answers["hold-back"] = "a share";
        QCOMPARE(visit.plan().at("populations").at("wild").at("hold_back").dump(),
                 R"({"name":"final","share":0.33,"seed":1})");
        const Report report = visit.createAndRun();
        QCOMPARE(report.decision->pick, "rawnet2");
        QCOMPARE(report.pick()->values.find("wild.rows"), 200.0);
        visit.answers["hold-back-share"] = "0.1";
        VERIFY_CONTAINS(visit.obstacle(), "fewer than 6 groups");
    }

    void showsThePartOfALongIdThatDiffers() {
        const std::string root = "/mnt/a/very/long/way/down/to/the/corpora/";
        QCOMPARE(shownBeside(root + "wild/x.wav", root + "itw/x.wav").text(), "…the/corpora/[wild/]x.wav");
        QCOMPARE(shownBeside("a/x.wav", "a/x.flac").text(), "a/[x.wav]");
        QCOMPARE(differingParts({"s/a_dev.x", "s/b_dev.x"}, wordMarks), (Names{"a", "b"}));
        QCOMPARE(differingParts({"s/a", "s/a_b"}, wordMarks), (Names{"a", "a_b"}));
    }
};

GATEHOUSE_TEST(BenchmarkFoldersTest)

} // namespace gatehouse::test

#include "BenchmarkFoldersTest.moc"
